"""Taking the last step again, with something changed."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from saveends.basics.errors import InvalidCommand
from saveends.basics.forms import as_key, form_of
from saveends.engine.commands import Command, Retake, TakeTriggered
from saveends.engine.play.fight import AnyFight
from saveends.engine.play.retaking import ANYONE
from saveends.engine.play.table import Thrown
from saveends.engine.state.messages import message
from saveends.engine.state.questions import Refused
from saveends.history.steps import Attempt, History
from saveends.notation import parse


def last_attempt(history: History) -> Attempt:
    """What the last step needs to be taken again. It is refused if it cannot be."""
    last = history.last
    if last is None or last.attempt is None:
        raise Refused(message("cannot-retake", command=last.command if last else None))
    return last.attempt


def response_meant(fight: AnyFight, attempt: Attempt, retake: Retake) -> int:
    """Which response a retake changes, from 1: the latest that has all its options, or else 0."""
    count = len(attempt.responses)
    if retake.response is not None:
        if retake.response > count:
            raise InvalidCommand(f"The last step has no response {retake.response}.")
        return retake.response
    if not retake.options:
        return 0
    for place in range(count, 0, -1):
        command = parse.from_data(fight.game, attempt.responses[place - 1].command)
        if _keys_of(fight, command, attempt).issuperset(map(as_key, retake.options)):
            return place
    return 0


def _keys_of(fight: AnyFight, response: Command, attempt: Attempt) -> set[str]:
    """A response's options. A triggered action with no roll has none that would bear on one."""
    forms = parse.forms_for(fight.game, type(response))
    keys = {key for form in forms for key in (*form.fields, *form.bare)}
    if not isinstance(response, TakeTriggered):
        return keys
    if not any(it.who == response.who for it in attempt.throws):
        keys -= {key for key, it in forms[-1].fields.items() if it.per_target}
    return keys - {"targets"}  # its own are its `target`


def wind_back(fight: AnyFight, history: History, retake: Retake) -> Attempt:
    """Put the fight where it was before the last step, and return the attempt to make instead.

    Nothing is committed, so a retake that fails or asks a question leaves the step as it was.
    """
    attempt, done, rolled = last_attempt(history), history.done, fight.scene.rolled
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
