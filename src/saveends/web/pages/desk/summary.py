"""The seats and the open steps, as the game master sees them."""

from typing import Annotated, Literal

from msgspec import Struct

from saveends.basics.forms import doc
from saveends.notation import parse
from saveends.store.pool import PooledStore
from saveends.store.seats import OpenStep
from saveends.web.pages.desk.desk import Desk
from saveends.web.pages.desk.rulings import waiting


class SeatSummary(Struct, frozen=True):
    """A phone that has a hero, or has asked for one."""

    id: int
    hero: str
    admitted: bool
    code: Annotated[str, doc("What the phone shows while it waits to be admitted.")]


class StepSummary(Struct, frozen=True):
    """A step that has yet to take effect."""

    id: int
    fight: int
    hero: Annotated[str | None, doc("Whose player began it; else the game master.")]
    title: str
    command: str
    waits_for: Literal["answer", "approval", "ruling", "mistake"]
    says: Annotated[str, doc("Its question, or why it cannot be taken.")]
    lines: Annotated[tuple[str, ...], doc("What it would do, as far as is known.")]
    asked_of: Annotated[str | None, doc("The hero whose phone has its question.")]
    also_asked: Annotated[list[str], doc("Those who have a later one meanwhile.")]


class DeskSummary(Struct, frozen=True):
    """Everything about seats."""

    confirm: Annotated[bool, doc("Whether a player's step waits to be allowed.")]
    roll_for_foes: Annotated[bool, doc("Whether foes' dice in it are not asked for.")]
    seats: list[SeatSummary]
    steps: list[StepSummary]
    stamp: Annotated[str, doc("The `seats` of a fight's `change` event.")]

    @property
    def seated(self) -> list[str]:
        """The heroes who have a phone."""
        return [it.hero for it in self.seats if it.admitted]


def summary_of(store: PooledStore) -> DeskSummary:
    """How things stand."""
    desk = Desk(store)
    seating = desk.seating
    seats = [SeatSummary(it.id, it.hero, it.admitted, it.code) for it in seating.seats]
    steps = [_step(desk, it) for it in waiting(desk)] if seating.steps else []
    return DeskSummary(seating.confirm, seating.roll_for_foes, seats, steps, seating.stamp)


def _step(desk: Desk, step: OpenStep) -> StepSummary:
    assert desk.fight
    own, wait = desk.seating.with_id(step.seat), step.wait
    asked = desk.seating.with_id(step.asking.seat) if step.asking else None
    return StepSummary(
        *(step.id, step.fight, own.hero if own else None, step.title),
        parse.spell(parse.from_data(desk.fight.game, step.command)),
        *(wait.kind, wait.says, wait.lines, asked.hero if asked else None),
        [seat.hero for it in step.ahead if (seat := desk.seating.with_id(it.seat))],
    )
