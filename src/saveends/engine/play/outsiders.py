"""Areas that would act as a turn starts or ends, on a creature that nobody has put inside."""

from saveends.basics.names import fold
from saveends.engine.play import areas, auras, matching
from saveends.engine.play.fight import AnyFight
from saveends.engine.play.readings import AURAS
from saveends.engine.state.events import Flip
from saveends.engine.state.messages import AppliedRule, message
from saveends.engine.state.records import Creature, Effect, Zone
from saveends.engine.state.situation import PLAIN
from saveends.rules.facts import read_fact
from saveends.rules.language import EVERYONE, React

_FRIENDLY = frozenset({"source-ally", "is-source"})
_SIFTING = _FRIENDLY | {"source-enemy", "keyword", "has", "pc", "npc", "minion"}
"""Facts that say whom a rule is for, and that can be asked with nothing told or assumed."""
_MOST_TAPS = 6


def assume_outside(fight: AnyFight, creature: Creature, event: str) -> None:
    """Report that it is taken to be outside each such area, unless `given=` says that it is in."""
    if creature.dead or not fight.takes("given"):
        return
    alike: dict[str, list[tuple[Zone, React]]] = {}
    for zone in auras.listed_under(fight, AURAS):
        if rule := _rule_for(fight, zone, creature, event):
            alike.setdefault(zone.name, []).append((zone, rule))
    for name, found in alike.items():
        words = {_word(zone, creature, shared=len(found) > 1): zone for zone, _ in found}
        for word in fight.now.given:
            if meant := next((it for it in words if fold(it) == fold(word)), None):
                fight.now.used_givens.add(word)
                areas.put_inside(fight, creature, words[meant])
        is_inside = any(areas.membership(creature, zone) for zone in words.values())
        if not is_inside and _speaks_for_its_squad(fight, creature):
            flips = [Flip("given", it, who=words[it].owner if found[1:] else None) for it in words]
            said = message("assumed.outside", creature, name=name, text=found[0][1].says)
            fight.assume(said, *flips[:_MOST_TAPS])


def _word(zone: Zone, creature: Creature, *, shared: bool) -> str:
    """What `given=` takes, to put a creature inside. It is a list, so it can hold no comma."""
    whose = f":{zone.owner}" if shared else ""
    return f"{zone.name.replace(',', '')}{whose}@{creature.name}"


def _rule_for(fight: AnyFight, zone: Zone, creature: Creature, event: str) -> React | None:
    """A rule that would act. A side keeps out of its own hazards, and needs no word of them."""
    owner = fight.creature(zone.owner)
    if owner is None or auras.is_own_aura(creature, zone):
        return None
    for rule in zone.rules:
        if isinstance(rule, React) and event in rule.subjects and rule.of == "bearer":
            facts = tuple(it for it in rule.when if read_fact(it).name in _SIFTING)
            if owner.side == creature.side and not _FRIENDLY.intersection((*facts, *rule.any)):
                continue
            applied = AppliedRule(rule, EVERYONE, creature.name, Effect(0, source=owner.name))
            clauses = fight.book.clauses_of(facts, creature.conditions, PLAIN.facts)
            if matching.passes(fight, clauses, applied, creature, PLAIN):
                return rule
    return None


def _speaks_for_its_squad(fight: AnyFight, creature: Creature) -> bool:
    """Once is enough for a squad, whose other members the table can put inside by hand."""
    crew = (it for it in map(fight.creatures.peek, fight.scene.acting) if not it.dead)
    first = next((it for it in crew if it.squad == creature.squad), creature)
    return not creature.squad or first.name == creature.name
