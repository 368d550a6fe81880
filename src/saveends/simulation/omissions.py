"""What a simulation leaves out, by name."""

from collections.abc import Iterator
from typing import Any

from saveends.basics.names import roll_call
from saveends.engine.play import sheets
from saveends.engine.state.messages import Message, message
from saveends.engine.state.records import Block
from saveends.simulation.arena import Arena


def not_modelled(arena: Arena) -> Iterator[Message]:
    """A sentence for each kind of thing that this arena's fights go without."""
    fight, tactics, cast = arena.fight, arena.tactics, arena.chooser.appraisal.cast
    yield message("simulation.no-map")
    creatures = [*map(cast.sheet, cast.kinds)]
    owners: dict[tuple[tuple[str, ...], ...], list[Any]] = {}
    for name, kind in cast.kinds.items():
        if name == kind[0] and any(gaps := _gaps(arena, cast.sheet(name))):
            owners.setdefault(gaps, []).extend(map(cast.sheet, kind))
    for (unused, abilities, traits), alike in owners.items():
        names = (Block.name_in(it.like) if it.like and not it.is_hero else it.name for it in alike)
        owner = roll_call(dict.fromkeys(names))
        gaps_by_code = {"unused": unused, "in-part": abilities, "traits": traits}
        for code, features in gaps_by_code.items():
            if features:
                yield message(f"simulation.{code}", owner=owner, names=features)
    harmless = [it.name for it in creatures if not tactics.is_armed(cast.fight, it)]
    if harmless:
        yield message("simulation.unarmed", names=roll_call(harmless))
    if endless := [it.name for it in creatures if not tactics.can_drop(it)]:
        pool = fight.game.health.word
        yield message("simulation.endless", pool=pool, names=roll_call(endless))


def _gaps(arena: Arena, creature: Any) -> tuple[tuple[str, ...], ...]:
    """Its abilities that are never used, those that run in part, and traits that do not all run."""
    tactics, fight = arena.tactics, arena.chooser.appraisal.cast.fight
    used = arena.chooser.repertoire(creature).names
    if arena.reactors:
        used |= {it.attack.name for it in arena.reactors.watches.of(fight, creature)}
    own = sheets.own_abilities(fight, creature)
    common = fight.game.sheets.common_abilities(creature).keys() - own
    attacks = [it for it in tactics.abilities(fight, creature) if it.name not in common]
    if arena.setup.policy:
        used = {it.name for it in attacks}
    readings = fight.readings
    traits = ((it, readings.of_trait(creature, it)) for it in readings.printed_traits(creature))
    return (
        tuple(it.name for it in attacks if it.name not in used),
        tuple(it.name for it in attacks if it.name in used and not tactics.is_automated(fight, it)),
        tuple(it.name for it, reading in traits if reading.sentences and not reading.runs_whole),
    )
