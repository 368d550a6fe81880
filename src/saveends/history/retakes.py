"""Taking the last step again, with something changed."""

from saveends.engine.commands import Retake
from saveends.engine.play.fight import AnyFight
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
    command = parse.amended(parse.from_data(fight.game, attempt.command), retake)
    steps = history.steps(max(0, done - 1 - attempt.retakes), done)
    fight.take_back([change for step in steps for change in step.changes])
    fight.scene.rolled = rolled  # a roll that is new to this attempt gets dice of its own
    return Attempt(command, attempt.throws, attempt.choices, attempt.retakes + 1)
