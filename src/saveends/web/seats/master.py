"""The game master's API for seats: admitting phones, and ruling on what waits."""

from collections.abc import Callable

from litestar import delete, get, patch, post
from litestar.di import NamedDependency
from litestar.params import FromPath, JSONBody
from msgspec import Struct

from saveends.basics.errors import InvalidCommand
from saveends.engine.play.table import TableDice
from saveends.store.pool import PooledStore
from saveends.web.api.description import problems
from saveends.web.live import Live
from saveends.web.pages.desk import rulings
from saveends.web.pages.desk.desk import Desk, at_the_desk
from saveends.web.pages.desk.summary import DeskSummary, summary_of

SEAT, STEP = "/seats/{id:int}", "/seats/steps/{id:int}"


class SeatOptions(Struct, forbid_unknown_fields=True):
    """How the table plays. What is left out stays as it is."""

    confirm: bool | None = None
    roll_for_foes: bool | None = None


class NewStep(Struct, forbid_unknown_fields=True):
    """A step of the game master's. `table_dice` says whose dice to ask for, besides the seats'."""

    text: str
    table_dice: TableDice = "none"


class StepAnswer(Struct, forbid_unknown_fields=True):
    """The reply to an open step's question."""

    answer: str | int


async def _change(live: Live, work: Callable[[Desk], object]) -> DeskSummary:
    def change(store: PooledStore) -> DeskSummary:
        with at_the_desk(store) as desk:
            work(desk)
        return summary_of(store)

    return await live.run(change)


@get("/seats", responses=problems())
async def read_seats(live: NamedDependency[Live]) -> DeskSummary:
    """Who is seated or asks to be, and the steps that wait."""
    return await live.run(summary_of)


@patch("/seats", responses=problems(413, 415))
async def set_seat_options(live: NamedDependency[Live], data: JSONBody[SeatOptions]) -> DeskSummary:
    """Choose whether players' steps wait to be allowed, and who rolls the foes' dice in them."""
    return await _change(live, lambda it: rulings.set_options(it, data.confirm, data.roll_for_foes))


@post(f"{SEAT}/admit", status_code=200, responses=problems(409))
async def admit_seat(live: NamedDependency[Live], id: FromPath[int]) -> DeskSummary:
    """Give a phone the hero that it asked for, in place of any other."""
    return await _change(live, lambda it: it.seating.admit(rulings.seat_numbered(it, id)))


@delete(SEAT, status_code=200, responses=problems(409))
async def end_seat(live: NamedDependency[Live], id: FromPath[int]) -> DeskSummary:
    """Unseat a phone, or turn it away."""
    return await _change(live, lambda it: it.seating.remove(rulings.seat_numbered(it, id)))


@post("/seats/steps", status_code=200, responses=problems(409, 413, 415))
async def begin_step(live: NamedDependency[Live], data: JSONBody[NewStep]) -> DeskSummary:
    """Take a step in the players' fight. Its questions for seated heroes go to their phones."""
    return await _change(live, lambda it: rulings.begin(it, data.text, data.table_dice))


@post(f"{STEP}/allow", status_code=200, responses=problems(409))
async def allow_step(live: NamedDependency[Live], id: FromPath[int]) -> DeskSummary:
    """Approve a step, or let it go against the rules."""
    return await _change(live, lambda it: rulings.allow(it, rulings.step_numbered(it, id)))


@post(f"{STEP}/answer", status_code=200, responses=problems(409, 413, 415))
async def answer_step(
    live: NamedDependency[Live], id: FromPath[int], data: JSONBody[StepAnswer]
) -> DeskSummary:
    """Answer a step's question, whoever it was put to."""

    def answer(desk: Desk) -> None:
        step = rulings.step_numbered(desk, id)
        relay = rulings.answering(desk, step, [(f"answered.{step.wait.slot}", str(data.answer))])
        desk.advance(relay)
        if relay.stopped and relay.stopped.mistake:
            raise InvalidCommand(relay.stopped.mistake)

    return await _change(live, answer)


@post(f"{STEP}/move-on", status_code=200, responses=problems(409))
async def move_step_on(live: NamedDependency[Live], id: FromPath[int]) -> DeskSummary:
    """Wait for no phone: leave saves for later, roll other dice, and take the usual choices."""
    return await _change(live, lambda it: rulings.move_on(it, rulings.step_numbered(it, id)))


@delete(STEP, status_code=200, responses=problems(409))
async def decline_step(live: NamedDependency[Live], id: FromPath[int]) -> DeskSummary:
    """Call a step off."""
    return await _change(live, lambda it: rulings.decline(it, rulings.step_numbered(it, id)))


ROUTES = (
    *(read_seats, set_seat_options, admit_seat, end_seat),
    *(begin_step, allow_step, answer_step, move_step_on, decline_step),
)
