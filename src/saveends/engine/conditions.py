"""Working out which conditions are in force, from a creature's effects and its sheet."""

from saveends.engine.events import Ended, Gained
from saveends.engine.fight import AnyFight
from saveends.engine.reasons import Reason
from saveends.engine.rules import Imply, React, Rule, While
from saveends.engine.state import Creature
from saveends.engine.triggers import fire, react


def derive(fight: AnyFight, creature: Creature) -> tuple[str, ...]:
    """The conditions that effects, stats and implications supply right now."""
    if creature.dead:
        return ()
    names: tuple[str, ...] = ()
    for effect in creature.effects:
        names += effect.conditions
    for name, rule in fight.book.whiles:
        if _holds(fight, creature, rule):
            names += (name,)
    if creature.waived:
        supplied = fight.book.closure(names, creature.immune)
        creature.waived = tuple(name for name in creature.waived if name in supplied)
    return fight.book.closure(names, creature.immune + creature.waived)


def refresh(fight: AnyFight, creature: Creature, told: tuple[str, ...] = ()) -> None:
    """Update a creature's conditions, log the changes not yet `told`, and react to them."""
    was, now = creature.conditions, derive(fight, creature)
    if now == was:
        return
    creature.conditions = now
    if creature.due:
        creature.due = [it for it in creature.due if not it.rule.fleeting or it.condition in now]
    for name in was:
        if name not in now and name not in told:
            fight.events.append(Ended(creature.name, (name,), name))
    gained = [name for name in now if name not in was]
    for name in gained:
        if name not in told:
            why = supplier(fight, creature, name)
            fight.events.append(Gained(creature.name, (name,), name, _cause(why)))
    if gained:
        for reason in fight.rules(React, creature, "gained"):
            if reason.condition in gained:
                react(fight, creature, reason)
    fire(fight, creature, "changed")


def supplier(fight: AnyFight, creature: Creature, name: str) -> Reason[Rule] | None:
    """The rule that keeps a condition in force with no effect of its own, if one does."""
    for held, rule in fight.book.whiles:
        if held == name and _holds(fight, creature, rule):
            return Reason(rule, name, creature.name)
    for other in creature.conditions:
        for implication in fight.book.conditions[other].rules:
            if isinstance(implication, Imply) and implication.condition == name:
                return Reason(implication, other, creature.name)
    return None


def _cause(reason: Reason[Rule] | None) -> str:
    return f"while {reason.condition}" if reason and isinstance(reason.rule, Imply) else ""


def _holds(fight: AnyFight, creature: Creature, rule: While) -> bool:
    measures = fight.game.measures
    if creature.kind not in rule.kinds or (value := measures[rule.stat](creature)) is None:
        return False
    if rule.at_most is not None:
        most = measures[rule.at_most](creature) if isinstance(rule.at_most, str) else rule.at_most
        if most is None or value > most:
            return False
    if rule.above is not None:
        floor = measures[rule.above](creature) if isinstance(rule.above, str) else rule.above
        if floor is None or value <= floor:
            return False
    return True
