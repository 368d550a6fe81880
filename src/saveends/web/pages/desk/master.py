"""What the game master does at the desk: admits phones, and rules on open steps."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from saveends.history.steps import Outcome
from saveends.notation import parse
from saveends.store import StaleRevision
from saveends.store.seats import OpenStep, Seat
from saveends.web.pages.desk.desk import Desk
from saveends.web.pages.desk.relay import Relay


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
    relay = answering(desk, step)
    relay.is_moving_on = True
    return desk.advance(relay)
