"""What a simulation leaves out."""

from collections.abc import Iterator

from saveends.basics.names import roll_call
from saveends.engine.state.messages import Message, message
from saveends.simulation.arena import Arena


def not_modelled(arena: Arena) -> Iterator[Message]:
    """A sentence for each kind of thing that this arena's fights go without."""
    fight, tactics = arena.fight, arena.tactics
    yield message("simulation.no-map")
    creatures = fight.living()
    abilities = {
        (it.like or it.name, a.name): a for it in creatures for a in tactics.known[it.name]
    }
    used = [attack for attack in abilities.values() if tactics.is_usable(attack)]
    partial = sum(not tactics.is_automated(fight, attack) for attack in used)
    traits = sum(
        not fight.readings.of_trait(creature, trait).runs_unaided
        for creature in {(it.like, it.traits, it.muted): it for it in creatures}.values()
        for trait in fight.readings.printed_traits(creature)
    )
    idle = len(abilities) - len(used)
    yield message("simulation.abilities", count=len(abilities), idle=idle, partial=partial)
    yield message("simulation.traits", count=traits)
    if unarmed := [it.name for it in creatures if not tactics.attacks[it.name]]:
        yield message("simulation.unarmed", names=roll_call(unarmed))
    if endless := [it.name for it in creatures if not tactics.can_drop(it)]:
        pool = fight.game.health.word
        yield message("simulation.endless", pool=pool, names=roll_call(endless))
