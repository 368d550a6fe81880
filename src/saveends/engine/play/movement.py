"""Moving, being moved and teleporting. There is no map: only how far, and what it sets off."""

from saveends.basics.forms import as_text
from saveends.engine.play.fight import AnyFight
from saveends.engine.play.triggers import fire
from saveends.engine.state import Creature
from saveends.engine.state.reasons import Situation, because, modified
from saveends.rules.language import Forbid, Modify, React

MODES = ("walk", "shift", "climb", "swim", "jump", "fly", "teleport")


def travel(fight: AnyFight, mover: Creature, distance: float, at: Situation) -> None:
    """Cover a distance with what is left of the move action under way."""
    if "teleport" in at.facts:
        mover.moved = None
        fire(fight, mover, "teleported", at)
        return
    slowing = fight.rules(Modify, mover, "speed", at)
    dearer = fight.rules(Modify, mover, "step-cost", at)
    speed = fight.game.rounded(modified(fight.need(mover, "speed"), slowing))
    allowed = min(speed, 1) if "shift" in at.facts else speed
    used, step = mover.moved or 0, modified(1, dearer)
    if used + distance * step > allowed:
        left = as_text(fight.game.rounded(max(0, allowed - used) / (step or 1)))
        verb = "shift" if "shift" in at.facts else "move"
        sentence = f"{mover.name} can {verb} {left}{' more' * bool(used)}, not {as_text(distance)}."
        fight.refuse(because(sentence, [*slowing, *dearer]))
    mover.moved = None if "shift" in at.facts else used + distance * step
    fire(fight, mover, "moved", at)


def cannot_be_forced(fight: AnyFight, target: Creature, by: str | None) -> str | None:
    """Why a creature cannot be force moved by this one, if it cannot."""
    bans = fight.rules(Forbid, target, "forced-move", Situation(actor=by))
    return because(f"{target.name} cannot be force moved.", bans) if bans else None


def force(
    fight: AnyFight, target: Creature, how: str, distance: float, by: str | None, apart: bool | None
) -> None:
    """Push, pull or slide a creature. `apart` is whether that parts it from any it is linked to."""
    went, why = fight.game.resist_force(fight, target, distance)
    verb = how.replace("vertical", "vertically").replace("slide", "slid")
    verb = verb.replace("push", "pushed").replace("pull", "pulled")
    moved = f"is {verb} {as_text(went)}" if went else "is not moved"
    fight.note(target, f"{target.name} {moved}{f' ({why})' if why else ''}.")
    if not went:
        return
    at = Situation(actor=by)
    fire(fight, target, "force-moved", at)
    if apart is None and fight.rules(React, target, "parted", at):
        fight.assume(target, f"this parts {target.name} from whoever it is held with.", "apart=no")
    if apart is not False:
        fire(fight, target, "parted", at)


def force_if_able(
    fight: AnyFight, target: Creature, how: str, distance: float, by: str | None, apart: bool | None
) -> None:
    """Force movement as part of something larger, which stands even if this is forbidden."""
    if why := cannot_be_forced(fight, target, by):
        fight.note(target, f"The {how} is skipped. {why}")
    elif not target.dead:
        force(fight, target, how, distance, by, apart)
