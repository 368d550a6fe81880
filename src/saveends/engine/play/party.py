"""Bringing a party into a fight, and keeping its heroes there as the party has them."""

from collections.abc import Collection, Sequence
from operator import sub

from msgspec.structs import replace

from saveends.basics import limits
from saveends.basics.errors import InvalidCommand
from saveends.basics.names import fold, listed
from saveends.engine.play import areas, health
from saveends.engine.play.conditions import refresh
from saveends.engine.play.fight import AnyFight
from saveends.engine.play.heroes import arriving, gather, heroes_in, moved
from saveends.engine.play.homebrew import overlay, versions_of
from saveends.engine.play.triggers import effect_of
from saveends.engine.state import Creature
from saveends.engine.state.events import Joined
from saveends.engine.state.messages import message
from saveends.engine.state.records import Effect

_OF_THE_FIGHT = ("name", "effects", "pending", "conditions", "timers", "begun", "score", "marks")
"""The attributes that are never simply copied over a hero who is already there."""


def bring(fight: AnyFight, origin: AnyFight) -> None:
    """Add another fight's living heroes as they would leave it, with their homebrew."""
    party = gather(origin)
    here = {fold(name) for name in fight.roster.names}
    if doubles := [it.name for it in party.living() if fold(it.name) in here]:
        raise InvalidCommand(f"This fight already has {listed(doubles)}. Dismiss them first.")
    require_heroes(party)
    take(fight, party)


def require_heroes(party: AnyFight) -> None:
    """Refuse a party in which nobody is alive."""
    if not party.living():
        raise InvalidCommand(
            "That fight has no living heroes. A hero is a creature whose kind is pc."
        )


def take(fight: AnyFight, party: AnyFight, *, only: Collection[str] | None = None) -> None:
    """Bring in a gathered party, or some of it. Those who are here already become as it has them.

    In a fight under way, they keep whatever would have ended with it.
    """
    if party.game is not fight.game:
        raise InvalidCommand(f"That party plays {party.game.title}, not {fight.game.title}.")
    names = party.roster.names if only is None else [*only]
    spelled = {fold(name): name for name in heroes_in(fight)}
    for name in names:
        if fold(name) in spelled and name not in spelled.values():
            dismiss(fight, fight.creatures[spelled[fold(name)]])
    _take_homebrew(fight, party, None)
    _merge(fight, party, _as_it_stands(fight), names, whole=only is None, returning=True)


def follow(fight: AnyFight, party: AnyFight, before: AnyFight) -> None:
    """Make the changes that have turned `before` into this party. Those made here meanwhile stay.

    A hero who was dismissed here stays away.
    """
    gone = [name for name in before.roster.names if name not in party.roster.names]
    part_with(fight, gone)
    _take_homebrew(fight, party, before)
    _merge(fight, party, before, party.roster.names, whole=True, returning=False)


def mirror(record: AnyFight, party: AnyFight) -> None:
    """Make a party's own record the same as the gathered party, with its dead."""
    before = gather(record)
    _take_homebrew(record, party, before)
    _merge(record, party, before, party.roster.names, whole=True, with_dead=True)


def part_with(fight: AnyFight, names: Collection[str]) -> None:
    """Take out whichever of these heroes are here, as they are not of the party."""
    for name in [it for it in heroes_in(fight) if it in names]:
        fight.note(message("party.left", name))
        dismiss(fight, fight.creatures[name])


def dismiss(fight: AnyFight, creature: Creature) -> None:
    """Take a creature out of the fight."""
    if creature.is_of_the_party and (fight.scene.round or fight.scene.finished):
        creature.left = "dead" if creature.dead else "alive"
    health.withdraw(fight, creature, message("ended.left", creature))
    creature.gone = True
    fight.revise_roster(names=tuple(it for it in fight.roster.names if it != creature.name))


def _as_it_stands(fight: AnyFight) -> AnyFight:
    """The fight's own heroes, gathered, with all that the command under way has done."""
    scratch: AnyFight = type(fight)(fight.game, fight.ledger.records)
    for name, records in fight.ledger.sets.items():
        scratch.ledger.sets[name].update(records)
    scratch.commit()
    return gather(scratch)


def _merge(
    fight: AnyFight,
    party: AnyFight,
    before: AnyFight,
    names: Sequence[str],
    *,
    whole: bool,
    returning: bool = True,
    with_dead: bool = False,
) -> None:
    for attribute in fight.game.sheets.carried:
        value = getattr(party.scene, attribute)
        if whole and value != getattr(before.scene, attribute):
            setattr(fight.scene, attribute, value)
    here, taken = heroes_in(fight), {fold(name) for name in fight.roster.names}
    namesakes = any(name in here and not before.creatures.has(name) for name in names)
    own_heroes = _as_it_stands(fight) if namesakes else before
    joined, changed, ids = [], [], _shared_ids(fight, party)
    for hero in map(party.creatures.peek, names):
        name = hero.name
        old = before.creatures.peek(name) if before.creatures.has(name) else None
        if hero.dead and not with_dead:
            if name in here and not (old and old.dead):
                fight.note(message("party.died", name))
                fight.creatures[name].dead = True
                dismiss(fight, fight.creatures[name])
        elif name in here:
            own = fight.creatures[name]
            was = old or own_heroes.creatures.peek(name)
            sheet = _take_block(fight, party, before, hero)
            if _update(fight, own, hero, was, party, ids) or sheet:
                changed.append(name)
        elif fold(name) in taken:
            fight.note(message("party.namesake", name=name))
        elif returning or not old or old.dead:
            _take_block(fight, party, None, hero)
            fight.creatures[name] = arriving(hero, party, fight, ids)
            joined.append(name)
    limits.within(len(fight.roster.names) + len(joined), limits.CREATURES, "creatures")
    if joined:
        fight.enrol(joined)
        fight.scene.cursor = 0
        fight.tell(Joined(None, tuple(joined), party=True))
        fight.events += [event for event in party.events if event.who in joined]
    if changed:
        fight.note(message("party.updated", names=tuple(changed)))
    for hero in map(fight.creatures.__getitem__, [*joined, *changed]):
        _retie(fight, hero)
        fight.subjects.note_all(hero)
        refresh(fight, hero)
    _drop_loose_ends(fight)
    areas.close_lost_auras(fight)


def _shared_ids(fight: AnyFight, party: AnyFight) -> dict[int, int]:
    """For each of the party's effects that is here already, its id here. Others may hang on it."""
    ids = {}
    for name in (it for it in heroes_in(fight) if party.creatures.has(it)):
        own = {_kind_of(it): it.id for it in fight.creatures.peek(name).effects}
        for effect in party.creatures.peek(name).effects:
            if _kind_of(effect) in own:
                ids[effect.id] = own.pop(_kind_of(effect))
    return ids


def _take_homebrew(fight: AnyFight, party: AnyFight, before: AnyFight | None) -> None:
    """A file that is here in another version stays, unless the party's is newer or is needed."""
    held = (it for hero in party.where(lambda _: True) for it in hero.effects)
    used = {name for it in held for name in (*it.supplies, *it.after, *it.failed)}
    for name in party.roster.homebrew:
        file = party.homebrew.peek(name)
        is_newer = before and not (before.homebrew.has(name) and before.homebrew.peek(name) == file)
        is_needed = not used <= fight.book.conditions.keys()
        if is_newer or is_needed or not versions_of(fight, name, file):
            overlay(fight, name, file)


def _take_block(fight: AnyFight, party: AnyFight, before: AnyFight | None, hero: Creature) -> bool:
    """Copy a hero's stat block, unless one imported here is newer. Return whether it differed."""
    if not (key := hero.like):
        return False
    block, has = party.blocks.peek(key), fight.blocks.has(key)
    unchanged = before is not None and before.blocks.has(key) and before.blocks.peek(key) == block
    if has and (unchanged or fight.blocks.peek(key) == block):
        return False
    fight.blocks[key] = block
    return True


def _update(
    fight: AnyFight,
    own: Creature,
    hero: Creature,
    was: Creature,
    party: AnyFight,
    ids: dict[int, int],
) -> bool:
    """Do to `own` whatever has turned `was` into `hero`. Return whether there was anything."""
    copy = arriving(replace(hero, effects=[]), party, fight, ids)
    differing = [
        name
        for name in hero.__struct_fields__
        if name not in _OF_THE_FIGHT and getattr(hero, name) != getattr(was, name)
    ]
    pools = {name: _left_in(name, own, hero, was) for name in differing}
    for name in differing:
        old, new, mine = (getattr(it, name) for it in (was, copy, own))
        if isinstance(new, dict):
            kept = {key: it for key, it in mine.items() if key in new or key not in old}
            new = kept | {key: it for key, it in new.items() if it != old.get(key)}
        setattr(own, name, new if pools[name] is None else pools[name])
    if own.health is not None and own.max_health is not None:
        own.health = min(own.health, own.max_health)
    ended, begun = _lacking(was.effects, hero.effects), _lacking(hero.effects, was.effects)
    stale = [_kind_of(it) for it in (*ended, *begun)]
    own.effects = [it for it in own.effects if _kind_of(it) not in stale]
    own.effects += [moved(it, party, fight, ids) for it in hero.effects if _kind_of(it) in stale]
    own.timers = tuple(dict.fromkeys((*own.timers, *hero.timers)))
    held = {None, *(it.id for it in own.effects)}
    own.pending = [due for due in own.pending if due.effect in held]
    return bool(differing or stale)


def _left_in(pool: str, own: Creature, hero: Creature, was: Creature) -> int | None:
    """What is left of a pool such as health, going by wounds, as its maximum may change."""
    lefts = [getattr(it, pool) for it in (own, hero, was)]
    mosts = [getattr(it, f"max_{pool}", None) for it in (own, hero, was)]
    if None in (*lefts, *mosts):
        return None
    mine, theirs, before = map(sub, mosts, lefts)
    most = mosts[0] if mosts[1] == mosts[2] else mosts[1]
    lost, left = (mine, lefts[0]) if theirs == before else (theirs, lefts[1])
    return int(max(most - lost, min(left, 0)))


def _lacking(effects: Sequence[Effect], others: Sequence[Effect]) -> list[Effect]:
    """The effects that are not among the others, whatever their ids."""
    known = [replace(it, id=0) for it in others]
    return [it for it in effects if replace(it, id=0) not in known]


def _kind_of(effect: Effect) -> tuple[object, ...]:
    return effect.conditions, effect.text, effect.source, effect.type, effect.origin, effect.linked


def _retie(fight: AnyFight, hero: Creature) -> None:
    """Tie a hero's effects to those who are here, and drop any that need someone else."""

    def is_here(name: str | None) -> bool:
        return not name or name in fight.roster.names

    hero.timers = tuple(filter(fight.creatures.has, hero.timers))
    hero.effects = [
        it
        for it in hero.effects
        if all(is_here(until.who) for until in it.until) and (is_here(it.source) or not it.linked)
    ]
    for until in (until for it in hero.effects for until in it.until):
        if until.who and until.kind != "while":
            clock = fight.creatures[until.who]
            clock.timers = tuple(dict.fromkeys((*clock.timers, hero.name)))


def _drop_loose_ends(fight: AnyFight) -> None:
    """Drop each half of a link, and whatever hangs on an effect, whose other end has been lost."""

    def is_tied(bearer: Creature, effect: Effect) -> bool:
        for until in (it for it in effect.until if it.kind == "while"):
            held = effect_of(fight.creatures.peek(until.who), until.at)
            if not (held and bearer.name in held.holds):
                return False
        other = fight.creatures.peek(effect.source or "") if effect.linked else None
        return other is None or effect_of(other, effect.id) is not None

    for creature in fight.where(lambda one: not all(is_tied(one, it) for it in one.effects)):
        creature.effects = [it for it in creature.effects if is_tied(creature, it)]
        refresh(fight, creature)
