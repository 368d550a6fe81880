"""Working out which conditions are in force, from a creature's effects and its sheet."""

from saveends.engine.play.fight import AnyFight
from saveends.engine.play.triggers import fire, react
from saveends.engine.state import Creature
from saveends.engine.state.events import Ended, Gained
from saveends.engine.state.messages import AppliedRule
from saveends.engine.state.situation import Situation
from saveends.rules.index import Range, gaining
from saveends.rules.language import EVERYONE, AnyRule, Imply, React


def derive(fight: AnyFight, creature: Creature) -> tuple[str, ...]:
    """The conditions that effects, stats and implications supply right now."""
    if creature.dead:
        return tuple(
            name for name in creature.conditions if fight.book.conditions[name].after_death
        )
    names: tuple[str, ...] = ()
    for effect in creature.effects:
        names += effect.supplies
    for held in _in_range(fight, creature):
        names += (held.condition,)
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
    if creature.pending:
        creature.pending = [
            it for it in creature.pending if not it.rule.fleeting or it.condition in now
        ]
    for name in was:
        if name not in now and name not in told:
            fight.tell(Ended(creature.name, (name,)))
    for name in now:
        if name not in was:
            fight.subjects.note_condition(creature, name)
            if name not in told:
                implying = [other for other in now if name in fight.book.implied[other]]
                fight.tell(Gained(creature.name, (name,), implied_by=next(iter(implying), None)))
    subjects = fight.subjects[creature.name]
    for reason in fight.rules(React, creature, "gained") if "gained" in subjects else ():
        if reason.condition not in was and reason.condition in now:
            react(fight, creature, reason)
    if "became" in subjects and (fresh := tuple(it for it in now if it not in was)):
        fire(fight, creature, "became", Situation(gaining(fresh)))
    fire(fight, creature, "changed")


def supplier(fight: AnyFight, creature: Creature, name: str) -> AppliedRule[AnyRule] | None:
    """The rule that keeps a condition in force with no effect of its own, if one does."""
    for held in _in_range(fight, creature):
        if held.condition == name:
            return AppliedRule(held.rule, name, creature.name)
    for other in creature.conditions:
        for implication in fight.book.conditions[other].rules:
            if isinstance(implication, Imply) and implication.condition == name:
                return AppliedRule(implication, other, creature.name)
    for effect in creature.effects:
        for rule in effect.rules:
            if isinstance(rule, Imply) and rule.condition == name:
                return AppliedRule(rule, EVERYONE, creature.name, effect, effect.origin or "")
    return None


def _in_range(fight: AnyFight, creature: Creature) -> list[Range]:
    """The `while` rules that hold."""
    found = []
    for each in fight.book.ranges_of[creature.kind]:
        if (value := each.stat(creature)) is None:
            continue
        if each.at_most and ((most := each.at_most(creature)) is None or value > most):
            continue
        if each.above and ((floor := each.above(creature)) is None or value <= floor):
            continue
        found.append(each)
    return found
