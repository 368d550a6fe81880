"""Potencies: an effect lands only if its target's characteristic is below a number."""

from msgspec.structs import replace

from saveends.engine.play import effects
from saveends.engine.play.triggers import fire
from saveends.engine.state.messages import AppliedRule, message
from saveends.engine.state.situation import Situation, modified
from saveends.games.draw_steel.sheet import CHARACTERISTICS, Creature, Fight, best
from saveends.rules.language import Modify

BELOW_HIGHEST = {"weak": 2, "average": 1, "strong": 0}


def takes_hold(
    fight: Fight, user: Creature | None, target: Creature, stat: str, needs: int, at: Situation
) -> bool:
    """Test a potency, with whatever changes it, and say how that went."""
    at = replace(at, target=target.name)
    changes = _changes(fight, user, target, at)
    if user and "potency-tested" in fight.subjects[user.name]:
        fire(fight, user, "potency-tested", at)
    needs, score = int(modified(needs, changes)), fight.need(target, stat)
    test = message("draw-steel.potency-test", letter=stat[0], needs=needs)
    said = message(
        "draw-steel.potency", target, test=test, stat=stat, score=score, holds=score < needs
    )
    fight.note(said, *changes)
    # One that is good for a single ability must last for all of that ability's targets.
    for it in changes:
        if user and it.rule.uses_up and it.effect:
            fight.subjects.lend(user.name, it.feature or it.condition, [it.rule])
    effects.use_up(fight, changes)
    return bool(score < needs)


def would_hold(fight: Fight, user: Creature, stat: str, word: str, at: Situation) -> bool:
    """Whether a potency would take hold on `at.target`. Nothing is said, and nothing used up."""
    target = fight.creatures[at.target or ""]
    needs = modified(needed(fight, user, word), _changes(fight, user, target, at))
    return bool(fight.need(target, stat) < int(needs))


def _changes(
    fight: Fight, user: Creature | None, target: Creature, at: Situation
) -> list[AppliedRule[Modify]]:
    own = fight.rules(Modify, user, "potency", at) if user else []
    return own + fight.rules(Modify, target, "incoming-potency", at)


def needed(fight: Fight, user: Creature | None, word: int | str) -> int:
    """The number that a potency is, which for a hero may be `weak`, `average` or `strong`."""
    if word not in BELOW_HIGHEST:
        return int(word)
    entered = tuple(it for it in CHARACTERISTICS if getattr(user, it, None) is not None)
    highest = best(fight, user, entered or CHARACTERISTICS) if user else 0
    return highest - BELOW_HIGHEST[str(word)]


def potency_adjustments(change: int) -> list[Modify]:
    """The table's own change to an action's potencies, as a rule of its target."""
    return (
        [Modify(says=f"{change:+} potency.", on="incoming-potency", add=change)] if change else []
    )
