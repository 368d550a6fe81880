"""Heroes between fights, gathered from wherever each was last played.

They are held in a scratch fight of their own. Its clock and its counts start from nothing, so
two such fights have the same records whenever their heroes are the same.
"""

from collections.abc import Collection, Mapping

from msgspec import json
from msgspec.structs import replace

from saveends.engine.play import effects, health, lapsing, turns
from saveends.engine.play.fight import ONLY, AnyFight, Fight
from saveends.engine.play.homebrew import overlay, versions_of
from saveends.engine.state import Creature
from saveends.engine.state.ledger import Records
from saveends.engine.state.messages import message
from saveends.engine.state.records import Effect, Until


def heroes_in(fight: AnyFight) -> list[str]:
    """The names of the players' characters in a fight and their companions, dead or alive."""
    return [name for name in fight.roster.names if fight.creatures.peek(name).is_of_the_party]


def gather(latest: AnyFight, origins: Mapping[str, AnyFight] | None = None) -> AnyFight:
    """Each hero as it would leave its fight now, which by default is `latest` for all of them.

    What belongs to the whole party, such as hero tokens, comes from `latest`.
    """
    origins = dict.fromkeys(heroes_in(latest), latest) if origins is None else origins
    blank: Records = {"scene": {ONLY: json.encode(latest.game.scene())}, "roster": {ONLY: b"{}"}}
    party: AnyFight = Fight(latest.game, blank)
    told = []
    for origin in dict.fromkeys([latest, *origins.values()]):
        names = [name for name, it in origins.items() if it is origin]
        old = _leave(origin, names)
        told += [event for event in old.events if event.who in names]
        for name in old.roster.homebrew:
            if not versions_of(party, name, old.homebrew[name]):
                overlay(party, name, old.homebrew[name])
        if origin is latest:
            for attribute in party.game.sheets.carried:
                setattr(party.scene, attribute, getattr(old.scene, attribute))
        ids: dict[int, int] = {}
        for hero in map(old.creatures.__getitem__, names):
            party.creatures[hero.name] = arriving(hero, old, party, ids)
            if hero.like:
                party.blocks[hero.like] = old.blocks[hero.like]
    party.enrol(tuple(origins))
    party.commit()
    party.events += told
    return party


def _leave(origin: AnyFight, names: Collection[str]) -> AnyFight:
    """Finish a scratch copy of a fight, and cut these heroes' ties to everyone else."""
    old: AnyFight = Fight(origin.game, origin.ledger.records)
    if old.scene.round:
        turns.finish(old, ())
    effects.close_zones(old, every=True)
    for other in old.where(lambda it: it.name not in names):
        health.withdraw(old, other, message("ended.left-behind", other))
    why = message("ended.source-left-behind")
    for hero in map(old.creatures.__getitem__, names):
        if hero.gone:
            hero.gone, hero.dead, hero.left, hero.marks = False, hero.left == "dead", None, {}
        lapsing.lapse(old, hero, lambda until: until.who not in ("", *names), why)
        hero.timers = tuple(name for name in hero.timers if name in names)
    return old


def arriving(hero: Creature, old: AnyFight, new: AnyFight, ids: dict[int, int]) -> Creature:
    """A copy of a hero whose effects suit another fight. `ids` collects their new ids."""
    copy = json.decode(json.encode(hero), type=type(hero))
    copy.effects = [moved(effect, old, new, ids) for effect in hero.effects]
    copy.pending = [replace(due, effect=ids.get(due.effect or 0)) for due in hero.pending]
    copy.begun, copy.score = _begun(new, hero.name), None
    if new.creatures.has(hero.name):  # It was here before, and effects may still be timed on it.
        copy.timers = tuple(dict.fromkeys((*new.creatures.peek(hero.name).timers, *hero.timers)))
    return copy


def moved(effect: Effect, old: AnyFight, new: AnyFight, ids: dict[int, int]) -> Effect:
    """An effect with an id and a clock that suit another fight."""

    def shifted(until: Until) -> Until:
        if until.kind == "time":
            return replace(until, at=until.at + new.scene.time - old.scene.time)
        if until.kind in ("start", "end"):
            return replace(until, at=until.at + _begun(new, until.who) - _begun(old, until.who))
        return replace(until, at=renumbered(until.at)) if until.kind == "while" else until

    def renumbered(number: int) -> int:
        if number not in ids:
            ids[number] = new.scene.effects = new.scene.effects + 1
        return ids[number]

    return replace(effect, id=renumbered(effect.id), until=tuple(map(shifted, effect.until)))


def _begun(fight: AnyFight, name: str) -> int:
    return int(fight.creatures.peek(name).begun) if fight.creatures.has(name) else 0
