"""Every way in which a request can come to nothing, as one shape of answer."""

import logging
from typing import Annotated, Any, Self

from litestar import Request, Response
from litestar.exceptions import HTTPException
from msgspec import Struct, field
from msgspec.structs import asdict

from saveends.basics.errors import InvalidCommand, SaveEndsError
from saveends.basics.forms import doc
from saveends.engine.state.questions import NeedsInput, Question, Refusal, Refused
from saveends.history.steps import Line
from saveends.seats.allowance import Forbidden, SeatRefused
from saveends.store import StaleRevision, StoreError
from saveends.store.pool import NoSuchFight
from saveends.web.rendering import page

AnyRequest = Request[Any, Any, Any]


class BoundedRequest(AnyRequest):
    """Takes JSON that is nested past all reason for a mistake, where Litestar would fail."""

    async def json(self) -> Any:
        try:
            return await super().json()
        except RecursionError:
            raise InvalidCommand("That JSON is nested too deeply.") from None


KINDS = {
    400: ("invalid", "The request or its command cannot be understood."),
    401: ("unauthorized", "The key is missing or wrong."),
    403: ("forbidden", "The Host or Origin header is foreign, or a seat may not do that."),
    404: ("not-found", "There is no such thing."),
    409: ("stale", "The fight is no longer at the revision given."),
    413: ("too-large", "The body is past its limit."),
    415: ("unsupported-type", "The body has the wrong Content-Type."),
    422: ("refused", "The rules forbid the command."),
    428: ("question", "The command needs one more entry in `answers`."),
    429: ("too-many", "A seat has sent too many requests."),
    500: ("fault", "Save Ends has a bug."),
    503: ("unsaved", "The saves cannot be read or written."),
}
_NO_BODY = {"message": "'data'", "key": "data", "source": "body"}
"""Litestar's words for it."""
_STATUSES: dict[type[Exception], int] = {
    Forbidden: 403,
    InvalidCommand: 400,
    NoSuchFight: 404,
    StaleRevision: 409,
    Refused: 422,
    SeatRefused: 422,
    NeedsInput: 428,
    StoreError: 503,
}


class AskedQuestion(Question, frozen=True, kw_only=True, omit_defaults=False):
    """A question, with its words beside its data."""

    worded: str = field(name="text")
    worded_reasons: tuple[str, ...] = field(name="reasons")

    @classmethod
    def of(cls, question: Question) -> Self:
        """This question, as the API sends it."""
        return cls(**asdict(question), worded=question.text, worded_reasons=question.reasons)


class Problem(Struct, omit_defaults=True):
    """Why nothing was done. The fight is unchanged."""

    error: Annotated[str, doc("The kind of problem: one word for each status.")]
    message: str
    forceable: Annotated[bool | None, doc("Whether `force` would do it.")] = None
    refusal: Refusal | None = None
    question: AskedQuestion | None = None
    so_far: Annotated[list[str] | None, doc("What leads up to the question.")] = None
    events: Annotated[list[Line] | None, doc("`so_far`, as data.")] = None


def answer(request: AnyRequest, error: SaveEndsError | HTTPException) -> Response[Any]:
    """A page for someone who is browsing, and JSON for anything else."""
    if isinstance(error, HTTPException):
        status, message = error.status_code, _explain(error)
    else:
        status = next((code for kind, code in _STATUSES.items() if isinstance(error, kind)), 400)
        message = str(error)
    if "text/html" in request.headers.get("accept", ""):
        home = status != 401 and not request.scope["path"].startswith("/watch")
        return page("problem.html", status=status, message=message, home=home)
    problem = Problem(KINDS.get(status, KINDS[400])[0], message)
    if isinstance(error, Refused):
        problem.forceable, problem.refusal = error.forceable, error.refusal
    elif isinstance(error, NeedsInput):
        problem.question = AskedQuestion.of(error.question)
        problem.events = [Line.of(event) for event in error.so_far]
        problem.so_far = [line.text for line in problem.events]
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else {}
    headers |= getattr(error, "headers", None) or {}
    return Response(problem, status_code=status, headers=headers, media_type="application/json")


def report_fault(error: Exception) -> str:
    """What to say of a bug. Its details go to the terminal, as they may hold secrets."""
    logging.getLogger("saveends").error("A request failed.", exc_info=error)
    return "Something went wrong in Save Ends itself. Its terminal has the details."


def fault(request: AnyRequest, error: Exception) -> Response[Any]:
    """The answer to a request that met a bug."""
    return answer(request, HTTPException(report_fault(error), status_code=500))


def _explain(error: HTTPException) -> str:
    if error.status_code == 413:
        return (
            "That is past the limit: 1 GB for a fight, 20 MB for a file, 512 KB for a trial,"
            " 8 KB from a player's seat, 64 KB for the rest."
        )
    if error.extra == [_NO_BODY]:
        return "This needs a JSON object as its body."
    if isinstance(error.extra, list):
        return " ".join(f"{it.get('key', 'body')}: {it['message']}." for it in error.extra)
    return error.detail
