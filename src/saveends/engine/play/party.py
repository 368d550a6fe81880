"""Carrying the heroes of one fight into another."""

from msgspec.structs import replace

from saveends.basics import limits
from saveends.basics.errors import InvalidCommand
from saveends.basics.names import fold, listed
from saveends.engine.play import effects, health, turns
from saveends.engine.play.conditions import refresh
from saveends.engine.play.fight import AnyFight, Fight
from saveends.engine.play.homebrew import overlay, versions_of
from saveends.engine.state import Creature
from saveends.engine.state.events import Joined
from saveends.engine.state.messages import message
from saveends.engine.state.records import Effect


def bring(fight: AnyFight, origin: AnyFight) -> None:
    """Add another fight's living heroes as they would leave it, with their homebrew."""
    if origin.game is not fight.game:
        raise InvalidCommand(f"That party plays {origin.game.title}, not {fight.game.title}.")
    old: AnyFight = Fight(origin.game, origin.ledger.records)
    heroes = _leave(old)
    limits.within(len(fight.roster.names) + len(heroes), limits.CREATURES, "creatures")
    here = {fold(name) for name in fight.roster.names}
    if doubles := [hero.name for hero in heroes if fold(hero.name) in here]:
        raise InvalidCommand(f"This fight already has {listed(doubles)}. Dismiss them first.")
    for name in old.roster.homebrew:
        if not versions_of(fight, name, old.homebrew[name]):
            overlay(fight, name, old.homebrew[name])
    names = tuple(hero.name for hero in heroes)
    for hero in heroes:
        hero.effects = [_moved(effect, old, fight) for effect in hero.effects]
        hero.pending = [
            replace(due, effect=due.effect and due.effect + fight.scene.effects)
            for due in hero.pending
        ]
        hero.timers = tuple(name for name in hero.timers if name in names)
        if hero.like and not fight.blocks.has(hero.like):
            fight.blocks[hero.like] = old.blocks[hero.like]
        fight.creatures[hero.name] = hero
    fight.scene.effects += old.scene.effects
    for attribute in fight.game.sheets.carried:
        setattr(fight.scene, attribute, getattr(old.scene, attribute))
    fight.roster.names += names
    fight.roster.order = (*(name for name in fight.roster.order if name not in names), *names)
    fight.tell(Joined(None, names, party=True))
    fight.events += [event for event in old.events if event.who in names]
    for hero in heroes:
        fight.subjects.note_all(hero)
        refresh(fight, hero)


def _leave(old: AnyFight) -> list[Creature]:
    """Finish a scratch copy of the fight, and cut the heroes' ties to everyone else."""
    if old.scene.round:
        turns.finish(old, ())
    effects.close_zones(old, every=True)
    heroes = old.where(lambda it: it.kind == "pc" and not it.dead)
    if not heroes:
        raise InvalidCommand(
            "That fight has no living heroes. A hero is a creature whose kind is pc."
        )
    for other in old.where(lambda it: it.kind != "pc"):
        health.withdraw(old, other, message("ended.left-behind", other))
    names = {"", *(hero.name for hero in heroes)}
    for hero in heroes:
        effects.lapse(
            old, hero, lambda until: until.who not in names, message("ended.source-left-behind")
        )
    return heroes


def _moved(effect: Effect, old: AnyFight, new: AnyFight) -> Effect:
    """An effect with an id and a clock that suit the new fight."""
    shift = new.scene.time - old.scene.time
    ends = tuple(replace(it, at=it.at + shift) if it.kind == "time" else it for it in effect.until)
    return replace(effect, id=effect.id + new.scene.effects, until=ends)
