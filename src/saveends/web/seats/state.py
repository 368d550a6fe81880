"""All that one seat is told, which its phone shows and the API sends."""

from typing import Annotated, Literal

from msgspec import Struct

from saveends.basics.forms import doc
from saveends.seats.view import HeroView, hero_view, table_view
from saveends.store.seats import Seat
from saveends.views.log import LogEntry
from saveends.views.players import PlayersView
from saveends.web.pages.desk.desk import Desk
from saveends.web.problems import AskedQuestion

LOG_STEPS = 12


class ToldLine(Struct, frozen=True):
    """One event, in words."""

    kind: str
    sentence: str
    reasons: list[str]


class ToldStep(Struct, frozen=True):
    """One step, as the players may know it."""

    taken_by: str | None
    lines: list[ToldLine]


class OwnStep(Struct, frozen=True):
    """A step of the seat's that has yet to take effect."""

    title: str
    waits_for: Literal["you", "the table"]
    can_withdraw: bool


class SeatQuestion(Struct, frozen=True):
    """A question for this seat, of its own step or of anyone's."""

    id: int
    question: AskedQuestion
    so_far: tuple[str, ...]
    is_own: Annotated[bool, doc("Whether it is of the seat's own step.")]


class SeatState(Struct, frozen=True):
    """A seat, and the fight from it. Until it is admitted, it has only what the link shows."""

    hero: str
    admitted: bool
    code: Annotated[str, doc("What the game master sees beside its request.")]
    revision: Annotated[int, doc("Rises with each step that this seat begins.")]
    table: PlayersView
    you: Annotated[HeroView | None, doc("None if its hero is not in the fight.")] = None
    step: OwnStep | None = None
    question: SeatQuestion | None = None
    notice: Annotated[str, doc("Why its last step came to nothing.")] = ""
    log: Annotated[list[ToldStep], doc("The latest steps, the last first.")] = []


def told(entries: list[LogEntry]) -> list[ToldStep]:
    """Steps in words alone."""
    return [
        ToldStep(it.taken_by, [ToldLine(to.kind, to.sentence, to.reasons) for to in it.lines])
        for it in entries
    ]


def states_of(desk: Desk, seats: list[Seat]) -> dict[int, SeatState]:
    """The state of each of these seats."""
    room = desk.room
    log = told(room.log(LOG_STEPS)) if room and any(it.admitted for it in seats) else []
    return {seat.id: _state(desk, seat, log) for seat in seats}


def _state(desk: Desk, seat: Seat, log: list[ToldStep]) -> SeatState:
    head = seat.hero, seat.admitted, seat.code, seat.revision
    notice = desk.notice_for(seat)
    if (player := desk.players.get(seat.id)) is None:
        table = desk.room.table if desk.room else PlayersView()
        return SeatState(*head, table, notice=notice, log=log if seat.admitted else [])
    table, own = table_view(player), desk.step_of(seat)
    step = question = None
    for it in sorted(desk.steps, key=lambda it: it is not own):
        if not question and (asking := next((q for q in it.on_phones if q.seat == seat.id), None)):
            asked = AskedQuestion.of(asking.question)
            question = SeatQuestion(asking.number, asked, asking.so_far, it is own)
    if own:
        is_asked = question is not None and question.is_own
        step = OwnStep(own.title, "you" if is_asked else "the table", bool(own.draft))
    return SeatState(*head, table, hero_view(player, table), step, question, notice, log)
