"""The API for one seat. Its token takes the place of the game master's key."""

from collections.abc import Callable
from typing import Annotated, Any

import msgspec
from litestar import Response, Router, delete, get, post
from litestar.di import NamedDependency
from litestar.exceptions import ServiceUnavailableException
from litestar.params import FromQuery, JSONBody, QueryParameter
from litestar.response import ServerSentEvent
from msgspec import Struct

from saveends.basics.errors import InvalidCommand
from saveends.basics.forms import doc
from saveends.seats.player import Player
from saveends.store.pool import PooledStore
from saveends.store.seats import Seat
from saveends.views.wording import sentence
from saveends.web.api.description import problems
from saveends.web.api.retries import RetryKey, carry_out
from saveends.web.api.shapes import Suggestion
from saveends.web.guard import bearer_token
from saveends.web.pages.desk import moves
from saveends.web.pages.desk.desk import Desk, at_the_desk
from saveends.web.pages.foresight import Foreseen
from saveends.web.problems import AnyRequest, AskedQuestion
from saveends.web.seats import forms
from saveends.web.seats.access import BODY_BYTES, Door, discreetly, require_revision, still_there
from saveends.web.seats.state import SeatState, ToldStep, states_of, told

_ENVELOPE = ("revision", "request")


class SeatRequest(Struct, forbid_unknown_fields=True):
    """Asking for a hero."""

    link: Annotated[str, doc("The secret in the players' link.")]
    hero: str


class NewSeat(Struct):
    """A seat that waits to be admitted."""

    token: Annotated[str, doc("Its bearer token. It is not given out again.")]
    hero: str
    code: str


class SeatCommand(Struct):
    """`text`, or `verb` with that command's own keys beside it, or the id of an `offer`."""

    text: str | None = None
    verb: str | None = None
    offer: str | None = None
    revision: Annotated[int | None, doc("Do it only at this one of the seat's.")] = None
    request: Annotated[bool, doc("If it is refused, ask the game master.")] = False


class SeatAnswer(Struct, forbid_unknown_fields=True):
    """The reply to the seat's open question."""

    question: Annotated[int, doc("Its `id`.")]
    answer: str | int = ""


class SeatPreview(Struct):
    """What a command would meet, as far as the player knows."""

    refusal: str | None
    notes: list[str]
    roll: Annotated[AskedQuestion | None, doc("Its first, if that comes first.")]


async def _command(request: AnyRequest, data: SeatCommand) -> str | dict[str, Any]:
    given = (await request.json()).items()
    own = {key: it for key, it in given if key not in _ENVELOPE and it is not None}
    if data.verb is not None:
        return own
    if len(own) != 1 or (data.text is None and data.offer is None):
        raise InvalidCommand('Send {"text": …}, {"offer": …}, or a typed command with its "verb".')
    return data.text or ""


async def _change(
    door: Door, request: AnyRequest, key: str | None, work: Callable[[Desk, Seat], None]
) -> Response[SeatState]:
    """Do something for the seat, once however often it is sent, and answer with its state."""
    seat = await door.let_in(bearer_token(request))

    def change(store: PooledStore) -> SeatState:
        with at_the_desk(store) as desk:
            work(desk, still_there(desk, seat))
        desk = Desk(store)
        return states_of(desk, [still_there(desk, seat)])[seat.id]

    with discreetly():
        return await carry_out(door.live, request, key and f"{seat.digest} {key}", change)


@post("/", security=[{}], responses=problems(404, 413, 415, 429))
async def ask_for_a_seat(
    door: NamedDependency[Door], request: AnyRequest, data: JSONBody[SeatRequest]
) -> NewSeat:
    """Ask for a hero. The seat can do nothing until the game master admits it."""
    seat, token = await door.ask(request, data.link, data.hero)
    return NewSeat(token, seat.hero, seat.code)


@get("/", responses=problems(429))
async def read_seat(door: NamedDependency[Door], request: AnyRequest) -> SeatState:
    """The seat, and the fight as its player may know it."""
    return await door.state(await door.let_in(bearer_token(request)))


@delete("/", responses=problems(429))
async def leave_seat(door: NamedDependency[Door], request: AnyRequest) -> None:
    """Give up the seat."""
    await door.leave(bearer_token(request))


@post("/commands", status_code=200, responses=problems(409, 413, 415, 422, 429))
async def send_seat_command(
    door: NamedDependency[Door],
    request: AnyRequest,
    data: JSONBody[SeatCommand],
    retry: RetryKey = None,
) -> Response[SeatState]:
    """Begin a step of the hero's. It has taken effect if the answer has no `step`."""
    command = await _command(request, data)

    def send(desk: Desk, seat: Seat) -> None:
        require_revision(seat, data.revision)
        if data.offer is not None and data.verb is None:
            moves.take_offer(desk, seat, data.offer)
        else:
            moves.send(desk, seat, command, is_request=data.request)

    return await _change(door, request, retry, send)


@post("/answers", status_code=200, responses=problems(409, 413, 415, 422, 429))
async def answer_seat_question(
    door: NamedDependency[Door],
    request: AnyRequest,
    data: JSONBody[SeatAnswer],
    retry: RetryKey = None,
) -> Response[SeatState]:
    """Answer the seat's `question`."""

    def answer(desk: Desk, seat: Seat) -> None:
        moves.answer(desk, seat, data.question, str(data.answer))

    return await _change(door, request, retry, answer)


@delete("/step", status_code=200, responses=problems(429))
async def withdraw_seat_step(
    door: NamedDependency[Door], request: AnyRequest
) -> Response[SeatState]:
    """Take back the seat's step, if it `can_withdraw`."""
    return await _change(door, request, None, moves.withdraw)


@post("/preview", status_code=200, responses=problems(413, 415, 429))
async def preview_seat_command(
    door: NamedDependency[Door], request: AnyRequest, data: JSONBody[SeatCommand]
) -> SeatPreview:
    """What a command would meet before its first roll. It changes nothing."""
    seat = await door.let_in(bearer_token(request))
    if data.offer is not None:
        raise InvalidCommand("An offer has no preview.")
    command = await _command(request, data)
    return await door.look(seat, lambda desk, it: preview_of(moves.player_of(desk, it), command))


def preview_of(player: Player, command: str | dict[str, Any]) -> SeatPreview:
    """What a player's command would meet."""
    found = Foreseen("", {}, [], set())
    forms.foresee(player, player.read(command), found)
    return SeatPreview(
        sentence(found.refusal) if found.refusal else None,
        [it.sentence for it in found.lines],
        AskedQuestion.of(found.question) if found.question else None,
    )


@get("/completions", responses=problems(429))
async def complete_seat_line(
    door: NamedDependency[Door], request: AnyRequest, line: FromQuery[str] = ""
) -> list[Suggestion]:
    """What could finish the last word of a half-typed command."""
    seat = await door.let_in(bearer_token(request))
    found = await door.look(seat, lambda *at: moves.player_of(*at).complete(line))
    return [Suggestion(*it) for it in found]


@get("/log", responses=problems(429))
async def read_seat_log(
    door: NamedDependency[Door],
    request: AnyRequest,
    limit: Annotated[int, QueryParameter(ge=1, le=10_000)] = 100,
) -> list[ToldStep]:
    """The latest steps as the players may know them, the last first."""
    seat = await door.let_in(bearer_token(request))
    return await door.look(seat, lambda *at: told(moves.player_of(*at).room.log(limit)))


@get("/events", media_type="text/event-stream", responses=problems(429))
async def follow_seat(door: NamedDependency[Door], request: AnyRequest) -> ServerSentEvent:
    """Server-sent events: `seat`, with its state, at once and whenever that differs.

    While the fight cannot be read, the state is null.
    """
    seat = await door.let_in(bearer_token(request))

    async def state() -> str:
        try:
            return msgspec.json.encode(await door.state(seat)).decode()
        except ServiceUnavailableException:
            return "null"

    return door.live.stream("seat", state)


ROUTER = Router(
    "/seat",
    route_handlers=[
        *(ask_for_a_seat, read_seat, leave_seat, send_seat_command, answer_seat_question),
        *(withdraw_seat_step, preview_seat_command, complete_seat_line, read_seat_log, follow_seat),
    ],
    request_max_body_size=BODY_BYTES,
    security=[{"seat": []}],
)
