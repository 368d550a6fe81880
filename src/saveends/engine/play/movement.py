"""Moving, being moved and teleporting. There is no map: only how far, and what it sets off."""

from msgspec.structs import replace

from saveends.basics.forms import read_choice
from saveends.engine.play.effects import use_up
from saveends.engine.play.fight import AnyFight
from saveends.engine.play.triggers import fire
from saveends.engine.state import Creature
from saveends.engine.state.events import Flip, ForceMoved, Teleported
from saveends.engine.state.messages import AppliedRule, Message, because, message
from saveends.engine.state.situation import Situation, modified
from saveends.rules.language import UNRESISTED, Forbid, Modify, React

MODES = ("walk", "shift", "climb", "swim", "jump", "fly", "teleport")
_COVERED, _COVERED_IN = "covered", "covered/turn"


def travel(fight: AnyFight, mover: Creature, distance: float, at: Situation) -> None:
    """Cover a distance with what is left of the move action under way."""
    if "teleport" in at.facts:
        mover.moved = None
        fire(fight, mover, "teleported", at)
        return
    slowing = fight.rules(Modify, mover, "speed", at)
    dearer = fight.rules(Modify, mover, "step-cost", at)
    speed = fight.game.sheets.rounded(modified(fight.need(mover, "speed"), slowing))
    allowed = min(speed, 1) if "shift" in at.facts else speed
    used, step = mover.moved or 0, modified(1, dearer)
    if used + distance * step > allowed:
        left = fight.game.sheets.rounded(max(0, allowed - used) / (step or 1))
        shift = "shift" in at.facts
        too_far = message("too-far", mover, shift=shift, left=left, used=used, distance=distance)
        fight.refuse(because(too_far, [*slowing, *dearer]))
    mover.moved = None if "shift" in at.facts else used + distance * step
    use_up(fight, [*slowing, *dearer])
    mover.marks[_COVERED] = covered(fight, mover) + int(distance)
    mover.marks[_COVERED_IN] = fight.scene.turns
    fire(fight, mover, "moved", replace(at, amount=int(distance)))


def covered(fight: AnyFight, mover: Creature) -> int:
    """How far a creature has moved in this turn."""
    is_current = fight.scene.round and mover.marks.get(_COVERED_IN) == fight.scene.turns
    return mover.marks.get(_COVERED, 0) if is_current else 0


def teleport(fight: AnyFight, mover: Creature, reason: AppliedRule[React], _: Situation) -> None:
    """The reaction `teleport`."""
    fight.note(message("rule", mover, rule=reason))
    fight.tell(Teleported(mover.name))
    fire(fight, mover, "teleported", Situation(frozenset({"teleport"}), mover.name))


def cannot_be_forced(fight: AnyFight, target: Creature, by: str | None) -> Message | None:
    """Why a creature cannot be force moved by this one, if it cannot."""
    bans = fight.rules(Forbid, target, "forced-move", Situation(actor=by, target=target.name))
    return because(message("cannot.be-forced", target), bans) if bans else None


def force(
    fight: AnyFight,
    target: Creature,
    how: str,
    distance: float,
    by: str | None,
    apart: bool | None,
    *facts: str,
) -> None:
    """Push, pull or slide a creature. `apart` is whether that parts it from any it is linked to."""
    unresisted, how = how.endswith(UNRESISTED), how.removesuffix(UNRESISTED)
    at = Situation(frozenset((*how.split(), *facts)), by, target.name)
    changes = (
        fight.rules(Modify, mover, "forced-distance", at) if (mover := fight.creature(by)) else []
    )
    changes += fight.rules(Modify, target, "incoming-forced", at)
    distance = (
        max(0, fight.game.sheets.rounded(modified(distance, changes))) if changes else distance
    )
    went, why = (
        (distance, []) if unresisted else fight.game.budget.resist_force(fight, target, distance)
    )
    why = [*changes, *why]
    fight.tell(ForceMoved(target.name, how, went, by, why))
    use_up(fight, why)
    if not went:
        return
    if "force-moved" in fight.subjects[target.name]:
        fire(fight, target, "force-moved", replace(at, amount=int(went)))
    if apart is None and fight.rules(React, target, "parted", at):
        apart = _parts(fight, target)
    if apart is not False:
        fire(fight, target, "parted", at)


def _parts(fight: AnyFight, target: Creature) -> bool:
    """Whether a forced move parts it from another. A command with no `apart` has it as a choice."""
    if stated := fight.table.stated("apart"):
        return read_choice("apart", stated, ("yes", "no")) == "yes"
    flip = Flip("apart", "no") if fight.takes("apart") else Flip("choose", "no", "apart")
    fight.assume(message("assumed.parted", target), flip)
    return True


def force_if_able(
    fight: AnyFight,
    target: Creature,
    how: str,
    distance: float,
    by: str | None,
    apart: bool | None,
    *facts: str,
) -> None:
    """Force movement as part of something larger, which stands even if this is forbidden."""
    if why := cannot_be_forced(fight, target, by):
        fight.note(
            because(message("move-skipped", target, how=how.removesuffix(UNRESISTED)), [why])
        )
    elif not target.dead:
        force(fight, target, how, distance, by, apart, *facts)
