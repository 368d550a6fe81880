"""Auras and zones. There is no map, so the table says who is inside."""

from collections.abc import Sequence
from typing import Any

from saveends.basics import limits
from saveends.basics.errors import InvalidCommand, unknown
from saveends.basics.names import fold, listed, matches, pick
from saveends.engine.play import durations, effects
from saveends.engine.play.auras import auras_of, is_own_aura
from saveends.engine.play.fight import AnyFight
from saveends.engine.play.triggers import react
from saveends.engine.state.messages import message
from saveends.engine.state.questions import Refused
from saveends.engine.state.records import Creature, Effect, Zone
from saveends.rules.durations import read_duration
from saveends.rules.language import AnyRule, React

_AURA_LASTS = ("down:source",)


class NoSuchArea(Refused, InvalidCommand):
    """No area of that name is in play. It may have ended, or the name may be a slip."""

    def __init__(self, text: str) -> None:
        super().__init__(message("text", text=text))
        self._plain = text


def make(
    fight: AnyFight,
    name: str,
    owner: Creature | None,
    rules: tuple[AnyRule, ...],
    until: tuple[str, ...],
    *,
    aura: bool,
) -> None:
    """Make an area, in the place of any of that name that its owner had made."""
    until += _AURA_LASTS if aura else ()
    scene, maker = fight.scene, owner.name if owner else None
    limits.within(len(scene.zones) + 1, limits.CREATURES, "areas")
    if any(read_duration(it)[0] == "save" for it in until):
        raise InvalidCommand("No save can end an area.")
    # A clock notes whose effects it times. An area is nobody's effect, so the clock's own will do.
    acting = fight.creature(next(iter(scene.acting), None))
    bearer = owner or acting or next(iter(fight.living()), None)
    ends = durations.schedule(fight, until, bearer, maker, ()) if bearer else ()
    for old in [it for it in scene.zones if (fold(it.name), it.owner) == (fold(name), maker)]:
        effects.end_zone(fight, old)
    scene.zones += (Zone(name, maker, rules, ends, aura=aura),)
    if owner:
        fight.subjects.note_area(owner, rules)
    fight.note(message("area-made", maker, name=name))


def open_to(fight: AnyFight) -> list[Zone]:
    """Every area that can be entered: those that were made, and the auras of the living."""
    found = {(zone.name, zone.owner): zone for zone in fight.scene.zones}
    for owner in map(fight.creatures.peek, fight.roster.names):
        if not owner.dead:
            for zone in auras_of(fight, owner):
                found.setdefault((zone.name, zone.owner), zone)
    return list(found.values())


def find(fight: AnyFight, word: str, owner: str | None, among: Sequence[Zone]) -> Zone:
    """The area that a typed name, and perhaps its owner's, stand for."""
    names = tuple(dict.fromkeys(zone.name for zone in among))
    if not matches(word, names):
        raise NoSuchArea(unknown("area", word, names))
    name = pick("area", word, names)
    owners = {creature.name for creature in fight.find_group(owner)} if owner else None
    found = [it for it in among if it.name == name and (owners is None or it.owner in owners)]
    if not found:
        raise NoSuchArea(f"{owner} has no area called {name}.")
    if found[1:]:
        whose = listed([zone.owner or "nobody" for zone in found[:8]], "or")
        raise InvalidCommand(
            f"Say whose {name}, with of= {whose}.", plain=f"Say whose {name}: {whose}."
        )
    return found[0]


def close_aura(fight: AnyFight, owner: Creature, trait: str) -> None:
    """Put everyone out of a trait's aura, as the trait no longer says what it did."""
    effects.put_out(fight, trait, owner.name, message("ended.area", name=trait))


def close_lost_auras(fight: AnyFight) -> None:
    """Put everyone out of any aura that its owner has lost with a change of sheet or of rules."""
    everyone = fight.creatures.peek_all(fight.roster.names)
    entered = {(it.origin, it.source): None for one in everyone for it in one.effects if it.inside}
    there = {(it.name, it.owner) for it in open_to(fight)} if entered else set()
    for name, owner in entered:
        if name and (name, owner) not in there:
            effects.put_out(fight, name, owner, message("ended.area", name=name))


def membership(creature: Creature, zone: Zone) -> Effect | None:
    """The effect that says that a creature is inside an area, if it is."""
    inside = (it for it in creature.effects if it.inside)
    return next((it for it in inside if (it.origin, it.source) == (zone.name, zone.owner)), None)


def enter(fight: AnyFight, creature: Creature, zone: Zone) -> None:
    """Put a creature inside an area, and set off what entering it does."""
    if membership(creature, zone):
        fight.note(message("already-inside", creature, name=zone.name))
        return
    if is_own_aura(creature, zone):
        fight.refuse(message("own-aura", creature, name=zone.name))
    for effect in put_inside(fight, creature, zone):
        for reason in fight.rules(React, creature, "entered"):
            if reason.effect and reason.effect.id == effect.id:
                react(fight, creature, reason)


def put_inside(fight: AnyFight, creature: Creature, zone: Zone) -> list[Effect]:
    """Give a creature the effect that says that it is inside an area."""
    if zone.condition and zone not in fight.scene.zones:
        fight.scene.zones += (zone,)
    details: dict[str, Any] = {
        "text": f"inside {zone.name}",
        "rules": zone.rules,
        "origin": zone.name,
        "inside": True,
    }
    until = _AURA_LASTS if zone.aura else ()
    return effects.apply(fight, creature, (), zone.owner, until, **details)
