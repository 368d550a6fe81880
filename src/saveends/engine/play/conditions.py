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
        return _after_death(fight, creature)
    names: tuple[str, ...] = ()
    for effect in creature.effects:
        names += effect.supplies if effect.rules else effect.conditions
    for held in _in_range(fight, creature):
        names += (held.condition,)
    if creature.waived:
        _forget_waivers(creature, fight.book.closure(names, creature.immune))
    return fight.book.closure(names, creature.immune + creature.waived)


def _after_death(fight: AnyFight, creature: Creature) -> tuple[str, ...]:
    return tuple([it for it in creature.conditions if fight.book.conditions[it].after_death])


def _forget_waivers(creature: Creature, supplied: tuple[str, ...]) -> None:
    """A condition stays waived only for as long as something supplies it."""
    creature.waived = tuple(name for name in creature.waived if name in supplied)


def refresh(fight: AnyFight, creature: Creature, told: tuple[str, ...] = ()) -> None:
    """Update a creature's conditions, log the changes not yet `told`, and react to them."""
    if (now := derive(fight, creature)) != creature.conditions:
        _change(fight, creature, now, told)


def _change(
    fight: AnyFight, creature: Creature, now: tuple[str, ...], told: tuple[str, ...]
) -> None:
    was, creature.conditions = creature.conditions, now
    fight.subjects.note_conditions(creature)
    if creature.pending:
        creature.pending = [
            it for it in creature.pending if not it.rule.fleeting or it.condition in now
        ]
    for name in was:
        if name not in now and name not in told:
            fight.tell(Ended(creature.name, (name,)))
    fresh: tuple[str, ...] = ()
    for name in now:
        if name not in was:
            fresh += (name,)
            if name not in told:
                fight.tell(Gained(creature.name, (name,), implied_by=_implying(fight, name, now)))
    if fresh:
        for reason in fight.rules(React, creature, "gained"):
            if reason.condition in fresh:
                react(fight, creature, reason)
        if "became" in fight.subjects[creature.name]:
            fire(fight, creature, "became", Situation(gaining(fresh)))
    fire(fight, creature, "changed")


def _implying(fight: AnyFight, name: str, held: tuple[str, ...]) -> str | None:
    for other in held:
        if name in fight.book.implied[other]:
            return other
    return None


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
