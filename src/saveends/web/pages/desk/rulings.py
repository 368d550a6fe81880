"""What the game master does at the desk: admits phones, and rules on open steps."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from saveends.basics.errors import InvalidCommand
from saveends.engine.commands import Redo, Undo
from saveends.engine.play.table import TableDice
from saveends.history.steps import Outcome
from saveends.notation import parse
from saveends.store import StaleRevision
from saveends.store.seats import OpenStep, Seat
from saveends.web.pages.desk.desk import Desk
from saveends.web.pages.desk.relay import MOVING_ON, Relay


def set_options(desk: Desk, confirm: bool | None, roll_for_foes: bool | None) -> None:
    """Change how the table plays. None leaves an option as it is."""
    seating = desk.seating
    seating.confirm = seating.confirm if confirm is None else confirm
    seating.roll_for_foes = seating.roll_for_foes if roll_for_foes is None else roll_for_foes


def seat_numbered(desk: Desk, number: int) -> Seat:
    """A seat that is still there."""
    if seat := desk.seating.with_id(number):
        return seat
    raise StaleRevision("That phone is no longer here.")


def step_numbered(desk: Desk, number: int) -> OpenStep:
    """A step that the game master can still do something about."""
    if step := next((it for it in waiting(desk) if it.id == number), None):
        return step
    raise StaleRevision("That is no longer waiting.")


def waiting(desk: Desk) -> list[OpenStep]:
    """The open steps, but for those that their players are still only thinking of."""
    return [it for it in desk.steps if it.is_out]


def begin(desk: Desk, line: str, dice: TableDice) -> None:
    """Take a step of the game master's own, or keep it open if it has a question."""
    if desk.fight is None:
        raise InvalidCommand("The players see no fight.")
    if desk.step_of(None):
        raise StaleRevision("An earlier step of yours is still open.")
    command = parse.parse(desk.fight.game, line, [it.name for it in desk.fight])
    if isinstance(command, Undo | Redo):
        raise InvalidCommand(f"{command.verb()} asks nothing, so send it as any other command.")
    step = desk.open(command)
    step.dice = dice
    if desk.advance(desk.relay(step)) is None and step.wait.kind == "mistake":
        raise InvalidCommand(step.wait.says)


def allow(desk: Desk, step: OpenStep) -> Outcome | None:
    """Approve a step, or let it go against the rules."""
    assert desk.fight
    if step.wait.kind not in ("approval", "ruling"):
        raise StaleRevision("That is not waiting to be allowed.")
    if step.wait.kind == "ruling":
        command = parse.from_data(desk.fight.game, step.command)
        step.command = msgspec.to_builtins(replace(command, force=True))
    else:
        step.in_own_words = False
    step.allowed, step.draft = True, None
    return desk.advance(desk.relay(step))


def decline(desk: Desk, step: OpenStep) -> None:
    """Call a step off."""
    desk.close(step, f"The game master said no to {step.title}.")


def answering(desk: Desk, step: OpenStep, entered: Sequence[tuple[str, str]] = ()) -> Relay:
    """The exchange about a step's question, whoever it was put to, with something more said."""
    if step.wait.kind != "answer":
        raise StaleRevision("That has no question open.")
    return desk.relay(step, entered)


def move_on(desk: Desk, step: OpenStep) -> Outcome | None:
    """Wait for no phone: leave saves for later, roll other dice here, and take usual choices."""
    return desk.advance(answering(desk, step, [(MOVING_ON, "yes")]))
