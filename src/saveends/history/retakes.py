"""Taking the last step again, with something changed."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from saveends.basics.errors import InvalidCommand
from saveends.basics.forms import form_of
from saveends.engine.commands import Command, Retake
from saveends.engine.play.fight import AnyFight
from saveends.engine.play.retaking import ANYONE
from saveends.engine.play.table import Thrown
from saveends.engine.state.messages import message
from saveends.engine.state.questions import Refused
from saveends.history.steps import Attempt, History
from saveends.notation import parse


def wind_back(fight: AnyFight, history: History, retake: Retake) -> Attempt:
    """Put the fight where it was before the last step, and return the attempt to make instead.

    Nothing is committed, so a retake that fails or asks a question leaves the step as it was.
    """
    done = history.done
    last = history.steps(done - 1, done)[0] if done else None
    if last is None or last.attempt is None:
        raise Refused(message("cannot-retake", command=last.command if last else None))
    attempt, rolled = last.attempt, fight.scene.rolled
    before = parse.from_data(fight.game, attempt.command)
    command = parse.amended(fight.game, before, retake)
    steps = history.steps(max(0, done - 1 - attempt.retakes), done)
    fight.take_back([change for step in steps for change in step.changes])
    fight.scene.rolled = rolled  # a roll that is new to this attempt gets dice of its own
    throws = _reassigned(attempt.throws, _named_by(fight, before), _named_by(fight, command))
    return Attempt(command, throws, attempt.choices, attempt.retakes + 1, attempt.responses)


def _reassigned(throws: Sequence[Thrown], before: set[str], now: set[str]) -> list[Thrown]:
    """Free the throws by or against anyone whom the command names no longer, for their stand-in."""
    return [
        replace(
            thrown,
            who=ANYONE if thrown.who in before - now else thrown.who,
            against=thrown.against if thrown.against in now else None,
        )
        for thrown in throws
    ]


def _named_by(fight: AnyFight, command: Command) -> set[str]:
    names: set[str] = set()
    for field in form_of(type(command)).fields.values():
        given = getattr(command, field.name) if field.names == "creature" else None
        for word in [given] if isinstance(given, str) else given or ():
            with suppress(InvalidCommand):  # a thing, or a mistake that the command will report
                names.update(creature.name for creature in fight.find_group(word))
    return names
