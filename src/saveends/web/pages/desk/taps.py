"""The taps of the game master's page that are about seats and open steps.

A tap sends one field, `desk.WHAT`, whose value is the number of a seat or a step, or yes or no.
"""

from saveends.basics.errors import InvalidCommand
from saveends.basics.forms import read_whole
from saveends.store.pool import PooledStore
from saveends.web.pages.desk import rulings
from saveends.web.pages.desk.desk import Desk, at_the_desk
from saveends.web.pages.desk.relay import Relay
from saveends.web.pages.submission import Submission

_REPLIES = ("reply.", "rolling", "postponing", "defaults", "again")


def at_a_tap(store: PooledStore, tap: Submission) -> Relay | None:
    """Do what a tap says. If that leaves a question before the game master, return its exchange."""
    what, (value, *_) = next(iter(tap.under("desk").items()))
    with at_the_desk(store) as desk:
        match what:
            case "confirm":
                rulings.set_options(desk, value == "yes", None)
            case "roll-for-foes":
                rulings.set_options(desk, None, value == "yes")
            case "admit":
                desk.seating.admit(rulings.seat_numbered(desk, read_whole(what, value)))
            case "unseat":
                desk.seating.remove(rulings.seat_numbered(desk, read_whole(what, value)))
            case _:
                return _about_a_step(desk, what, read_whole(what, value), tap)
    return None


def _about_a_step(desk: Desk, what: str, number: int, tap: Submission) -> Relay | None:
    step = rulings.step_numbered(desk, number)
    match what:
        case "allow":
            rulings.allow(desk, step)
        case "decline":
            rulings.decline(desk, step)
        case "move-on":
            if rulings.move_on(desk, step) is None and step.wait.kind == "answer":
                return _about_a_step(desk, "answer", number, tap)  # the next is the game master's
        case "answer":
            entered = [it for it in tap.fields if it[0].startswith(_REPLIES)]
            was_asked = step.asking and step.asking.seat
            desk.advance(relay := rulings.answering(desk, step, entered))
            # One who has begun to answer for a player goes on. Another player's turn to answer
            # closes the dialog.
            is_passed_on = step.asking and step.asking.seat != was_asked
            return relay if relay.stopped and not is_passed_on else None
        case _:
            raise InvalidCommand(f'There is no tap "{what}".')
    return None
