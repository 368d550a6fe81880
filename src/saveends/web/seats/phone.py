"""A seated player's page. It speaks to its routes as the game master's page does to its own."""

from litestar import Response, Router, get, post
from litestar.datastructures import Cookie
from litestar.di import NamedDependency
from litestar.exceptions import ServiceUnavailableException
from litestar.params import FromPath, FromQuery, JSONBody
from litestar.response import ServerSentEvent
from markupsafe import Markup

from saveends.basics.errors import InvalidCommand
from saveends.basics.forms import read_whole
from saveends.seats.allowance import Forbidden, SeatRefused
from saveends.store.seats import Seat
from saveends.views.display import display_of
from saveends.web.guard import COOKIE_SECONDS
from saveends.web.pages.controls import about
from saveends.web.pages.desk import moves
from saveends.web.pages.desk.desk import Desk
from saveends.web.pages.exchange import lone_reply
from saveends.web.pages.submission import Sent, Submission
from saveends.web.problems import AnyRequest
from saveends.web.rendering import page, render
from saveends.web.seats import forms
from saveends.web.seats.access import AWAY, BODY_BYTES, Door, require_revision
from saveends.web.seats.parts import parts_of
from saveends.web.seats.state import told

COOKIE = "saveends-seat"


def token_of(request: AnyRequest) -> str:
    """The seat's token that a browser holds for this link."""
    return request.cookies.get(COOKIE, "")


def _html(text: str) -> Response[str]:
    return Response(text, media_type="text/html")


@post("/", status_code=200)
async def ask_for_seat(
    door: NamedDependency[Door], request: AnyRequest, secret: FromPath[str], data: JSONBody[Sent]
) -> Response[str]:
    """Ask for a hero. The phone keeps its token in a cookie, for this link alone."""
    _, token = await door.ask(request, secret, Submission(data.fields).one("hero"))
    path = f"/watch/{secret}"
    cookie = Cookie(COOKIE, path, token, max_age=COOKIE_SECONDS, httponly=True)
    return Response("", cookies=[cookie])


@get("/")
async def seat_page(
    door: NamedDependency[Door], request: AnyRequest, secret: FromPath[str]
) -> Response[str]:
    """The page, or for a phone with no seat the way back."""
    if await door.seat(token_of(request)) is None:
        return page("seat/ended.html", 401, secret=secret, had_seat=COOKIE in request.cookies)
    state = await door.state(await door.let_in(token_of(request)))
    return page("seat/page.html", secret=secret, hero=state.hero, parts=Markup(parts_of(state)))


@get("/events")
async def seat_page_events(door: NamedDependency[Door], request: AnyRequest) -> ServerSentEvent:
    """The page's parts, each time that they look different."""
    seat = await door.let_in(token_of(request))

    async def parts() -> str:
        try:
            return parts_of(await door.state(seat))
        except ServiceUnavailableException:
            return render("seat/away.html", message=AWAY)

    return door.live.stream("seat", parts)


@post("/board", status_code=200)
async def seat_board(door: NamedDependency[Door], request: AnyRequest) -> Response[str]:
    """The page's parts, now."""
    return _html(parts_of(await door.state(await door.let_in(token_of(request)))))


@post("/do", status_code=200)
async def seat_do(
    door: NamedDependency[Door], request: AnyRequest, data: JSONBody[Sent]
) -> Response[str]:
    """The page's parts after a tap, or else the refusal that it met."""
    seat, submission = await door.let_in(token_of(request)), Submission(data.fields)
    try:
        await door.change(seat, lambda desk, it: _do(desk, it, submission, data.revision))
    except SeatRefused as refusal:
        fields = submission.fields if submission.one("verb") else None
        return page("seat/refusal.html", refusal=str(refusal), fields=fields)
    except Forbidden:
        raise
    except InvalidCommand as mistake:
        raise InvalidCommand(mistake.plain) from None
    return _html(parts_of(await door.state(seat)))


def _do(desk: Desk, seat: Seat, submission: Submission, revision: int | None) -> None:
    _, reply = lone_reply(submission)
    if number := submission.one("question"):
        moves.answer(desk, seat, read_whole("question", number), reply)
    elif submission.one("withdraw"):
        moves.withdraw(desk, seat)
    elif offer := submission.one("offer"):
        require_revision(seat, revision)
        moves.take_offer(desk, seat, offer, submission.all("target"))
    else:
        require_revision(seat, revision)
        command = forms.command_from(moves.player_of(desk, seat), submission)
        moves.send(desk, seat, command, roll=reply, is_request=bool(submission.one("request")))


@post("/leave", status_code=200)
async def leave_page(door: NamedDependency[Door], request: AnyRequest) -> Response[str]:
    """Give up the seat."""
    await door.leave(token_of(request))
    return Response("")


@post("/preview", status_code=200)
async def seat_preview(
    door: NamedDependency[Door], request: AnyRequest, data: JSONBody[Sent]
) -> Response[str]:
    """The foot of a form."""

    def foot(desk: Desk, seat: Seat) -> Response[str]:
        player = moves.player_of(desk, seat)
        seen = forms.foresee_form(player, Submission(data.fields))
        return page("preview.html", display=display_of(player.game), seen=seen, for_player=True)

    return await door.look(await door.let_in(token_of(request)), foot)


@get("/panels/form")
async def seat_form(
    door: NamedDependency[Door],
    request: AnyRequest,
    verb: FromQuery[str],
    ability: FromQuery[str | None] = None,
) -> Response[str]:
    """A command's form."""

    def fill(desk: Desk, seat: Seat) -> Response[str]:
        player = moves.player_of(desk, seat)
        form = forms.form_for(player, verb, ability)
        seen = forms.foresee_form(player, Submission.of_form(form.verb, form.given))
        return page(
            "panels/form.html",
            display=display_of(player.game),
            form=form,
            summary=about(form.kind),
            seen=seen,
            for_player=True,
        )

    return await door.look(await door.let_in(token_of(request)), fill)


@get("/panels/log")
async def seat_whole_log(door: NamedDependency[Door], request: AnyRequest) -> Response[str]:
    """All of the fight so far."""

    def fill(desk: Desk, seat: Seat) -> Response[str]:
        return page("seat/log.html", log=told(moves.player_of(desk, seat).room.log(None)))

    return await door.look(await door.let_in(token_of(request)), fill)


ROUTER = Router(
    "/watch/{secret:str}/seat",
    route_handlers=[
        *(ask_for_seat, seat_page, seat_page_events, seat_board, seat_do, leave_page),
        *(seat_preview, seat_form, seat_whole_log),
    ],
    request_max_body_size=BODY_BYTES,
)
