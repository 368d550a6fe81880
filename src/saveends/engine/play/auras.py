"""The areas that may bear on a creature, though nobody has put it inside them."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from saveends.basics.names import title
from saveends.engine.play.readings import AURAS
from saveends.engine.state.messages import AppliedRule
from saveends.engine.state.records import Creature, Effect, Until, Zone
from saveends.rules.language import EVERYONE, AnyRule, Area, Forbid, Modify

if TYPE_CHECKING:
    from saveends.engine.play.fight import AnyFight


def auras_of(fight: "AnyFight", owner: Creature) -> Iterator[Zone]:
    """Those that a creature has from its traits and its conditions."""
    rules: dict[tuple[str, str | None], tuple[AnyRule, ...]] = {}
    traits = fight.readings.traits(owner).get(AURAS, ()) if owner.like or owner.traits else ()
    sources: list[tuple[str, str | None, AnyRule]] = [(it.feature, None, it.rule) for it in traits]
    sources += [
        (title(name), name, it)
        for name in owner.conditions
        for it in fight.book.conditions[name].rules
    ]
    for name, condition, rule in sources:
        if isinstance(rule, Area):
            rules[name, condition] = rules.get((name, condition), ()) + rule.rules
    for (name, condition), inner in rules.items():
        yield Zone(name, owner.name, inner, (Until("down", owner.name),), condition, aura=True)


def is_own_aura(creature: Creature, zone: Zone) -> bool:
    """Whether an area is one that goes round this creature, who so cannot enter it."""
    return zone.aura and creature.name == zone.owner


def listed_under(fight: "AnyFight", subject: str) -> Iterator[Zone]:
    """The areas that have been made, and the auras of those whom the roster lists for a subject."""
    yield from fight.scene.zones
    for owner in fight.creatures.peek_all(fight.roster.listeners.get(subject, ())):
        if not owner.dead:
            for aura in fight.subjects.auras(owner):
                if aura not in fight.scene.zones:
                    yield aura


def asks_outsiders(rule: AnyRule) -> bool:
    """Whether an area's rule is one that a single `given=` could settle for someone outside."""
    return isinstance(rule, (Modify, Forbid)) and not rule.givens


def rules_if_inside(fight: "AnyFight", creature: Creature, on: str) -> Iterator[AppliedRule[Any]]:
    """The modifiers and bans on a subject that a creature would have in the areas it is outside."""
    for zone in listed_under(fight, on):
        for rule in zone.rules:
            if on in getattr(rule, "subjects", ()) and _may_reach(fight, zone, rule, creature):
                effect = Effect(0, source=zone.owner)
                yield AppliedRule(rule, EVERYONE, creature.name, effect, zone.name)


def _may_reach(fight: "AnyFight", zone: Zone, rule: Any, creature: Creature) -> bool:
    """Most areas are for one side, and that is the quickest of their facts to rule out."""
    if zone.owner is None or is_own_aura(creature, zone):
        return False
    is_ally = fight.creatures.peek(zone.owner).side == creature.side
    if ("source-enemy" if is_ally else "source-ally") in rule.when:
        return False
    inside = (it.origin for it in creature.effects if it.inside)
    return asks_outsiders(rule) and zone.name not in inside
