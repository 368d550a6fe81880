"""Making creatures, from fields and from imported stat blocks, and changing their sheets."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from msgspec.structs import replace

from saveends.basics import limits
from saveends.basics.errors import InvalidCommand
from saveends.basics.forms import as_text, form_of
from saveends.basics.names import (
    fold,
    listed,
    require_creature_name,
    require_name,
    stem_of,
)
from saveends.engine.play import blocks, effects, health
from saveends.engine.play.fight import AnyFight
from saveends.engine.play.readings import AURAS
from saveends.engine.play.triggers import fire
from saveends.engine.state import Creature
from saveends.engine.state.events import Joined
from saveends.engine.state.messages import message
from saveends.engine.state.records import Arrival, Block


def add(
    fight: AnyFight, name: str, count: int | None, like: str | None, fields: Mapping[str, object]
) -> None:
    """Bring new creatures into the fight, last in the order."""
    name, before = require_creature_name(name), len(fight.roster.names)
    values = form_of(fight.game.creature).read(fields)
    if like:
        key: str | None = blocks.find_key(fight, like, fields.get("level"))
    else:
        key = blocks.key_for_name(fight, name, values)
    if key is None:
        _make(fight, _new_names(fight, name, count), values, None)
    elif not (block := blocks.fetch(fight, key)).members:
        _add_from(fight, block, name if like else None, count, fields)
    elif like:
        raise InvalidCommand(
            f"{block.name} is a whole roster. Give like= one creature.",
            plain=f"{block.name} is a whole roster. Pick one creature to copy.",
        )
    elif block.places:
        for _ in range(count or 1):
            _add_encounter(fight, block, fields)
    else:
        _add_roster(fight, block, count, fields)
    blocks.fetch_shared(fight, fight.creatures.peek_all(fight.roster.names[before:]))


def _add_from(
    fight: AnyFight, block: Block, name: str | None, count: int | None, fields: Mapping[str, object]
) -> None:
    """Add creatures from a stat block, under its name unless given another."""
    form, arrival = form_of(fight.game.creature), block.arrival or Arrival()
    values = _overridden(form.read(block.fields | arrival.fields), form.read(fields))
    numbered = name is None and values.get("kind") != "pc"
    if name is None:
        name, count = block.name, count or block.count
    made = _make(fight, _new_names(fight, name, count, numbered=numbered), values, block)
    for creature in made:
        _afflict(fight, creature, arrival)
    _show_traits(fight, made[-1], name, block)


def _add_roster(
    fight: AnyFight, roster: Block, count: int | None, fields: Mapping[str, object]
) -> None:
    """Add a roster's creatures, but for its heroes who are here and any that are no longer kept."""
    keys = {name: "".join(blocks.keys_named(fight, name)[:1]) for name in roster.members}
    members = [blocks.fetch(fight, key) for key in keys.values() if key]
    if lost := [name for name, key in keys.items() if not key]:
        if not members:
            raise InvalidCommand(f"The library no longer has {listed(lost)}.")
        fight.note(message("import.lacks", names=listed(lost)))
    typed = form_of(fight.game.creature).read(fields)
    stated = {key for it in members for key in it.fields} | typed.keys()
    if not (stated & {"kind", "side"} or any(it.abilities for it in members)):
        side = fight.choose("roster", message("ask.roster", name=roster.name), ("foes", "heroes"))
        fields = {**fields, "kind": "pc"} if side == "heroes" else fields
    here = {fold(it.name) for it in fight.where(lambda it: it.kind == "pc")}
    if present := [it.name for it in members if fold(it.name) in here]:
        fight.note(message("import.present", names=listed(present)))
    for block in members:
        if block.name not in present:
            _add_from(fight, block, None, count, fields)


def _show_traits(fight: AnyFight, creature: Creature, owner: str, block: Block) -> None:
    """Put a new creature's unread traits before the table. A hero's player knows them already."""
    unread = {}
    for trait in block.traits:
        reading = fight.readings.of_trait(creature, trait)
        # A sentence with rules, even one that only reminds, is shown when they act.
        if text := " ".join(it.shown for it in reading.sentences if it.shown and not it.rules):
            unread[trait.name] = text
    if unread and block.arrival and creature.kind == "pc":
        fight.note(message("import.on-card", creature, names=listed(unread)))
        return
    for name, text in unread.items():
        fight.hand_over(message("trait", creature, owner=owner, name=name, text=text))
    for name in dict.fromkeys(it.feature for it in fight.readings.traits(creature).get(AURAS, ())):
        fight.note(message("area-made", owner, name=name))


def _add_encounter(fight: AnyFight, encounter: Block, fields: Mapping[str, object]) -> None:
    """Add every creature of a prepared encounter, each as it stood."""
    form, made = form_of(fight.game.creature), []
    if lost := [it.key for it in encounter.places if not blocks.keys_named(fight, it.key)]:
        raise InvalidCommand(f"The library no longer has {listed(dict.fromkeys(lost))}.")
    for place in encounter.places:
        block = blocks.fetch(fight, blocks.keys_named(fight, place.key)[0])
        count = len(place.arrivals)
        _add_from(fight, block, None, count if count > 1 else None, place.fields | dict(fields))
        made.append([fight.creatures[name] for name in fight.roster.names[-count:]])
    for place, creatures in zip(encounter.places, made, strict=True):
        for creature, arrival in zip(creatures, place.arrivals, strict=True):
            change(fight, creature, form.read(arrival.fields))
            _afflict(fight, creature, arrival)
        ties = {key: made[where][which].name for key, (where, which) in place.ties.items()}
        fight.game.sheets.organize(fight, creatures, form.read(ties))


def _afflict(fight: AnyFight, creature: Creature, arrival: Arrival) -> None:
    """Give a new creature the temporary health and the conditions that it had in its file."""
    if arrival.temp:
        health.give_temp(fight, creature, arrival.temp)
    for it in arrival.afflictions:
        named = [it.condition] if it.condition else []
        effects.apply(fight, creature, named, None, (it.until,), text=it.text)


def update(fight: AnyFight, creature: Creature, old: Block, new: Block) -> None:
    """Give a creature what has changed on its block's sheet. It keeps its wounds.

    So a pool such as its health moves by as much as its maximum does.
    """
    form = form_of(type(creature))
    before, after = form.read(old.fields), form.read(new.fields)
    clear(creature, before.keys() - after.keys())
    values = {key: value for key, value in after.items() if before.get(key) != value}
    for key, most in list(values.items()):
        pool = key.removeprefix("max_")
        left, had = getattr(creature, pool, None), getattr(creature, key, None)
        if pool != key and left is not None and had is not None and not creature.dead:
            values[pool] = max(left + most - had, min(left, 0))
    fight.subjects.note_all(creature)
    change(fight, creature, values)


def _overridden(printed: dict[str, Any], typed: dict[str, Any]) -> dict[str, Any]:
    """A stat block's attributes under those that were typed. An unhurt creature stays unhurt."""
    full = printed.get("max_health") or printed.get("health")
    if "max_health" in typed and printed.get("health") == full:
        printed.pop("health", None)
    elif "max_health" not in typed and full and typed.get("health", 0) > full:
        printed.pop("max_health", None)
    return printed | typed


def _make(
    fight: AnyFight, names: list[str], values: Mapping[str, Any], block: Block | None
) -> list[Creature]:
    made = [fight.game.creature(name=name, like=block.key if block else None) for name in names]
    for creature in made:
        if old := fight.creature(creature.name):
            creature.begun, creature.timers = old.begun, old.timers
        fight.creatures[creature.name] = creature
    fight.enrol(names)
    fight.tell(Joined(None, tuple(names), block.key if block and block.abilities else None))
    for creature in made:
        fight.subjects.note_all(creature)
        change(fight, creature, values)
    fight.game.sheets.organize(fight, made, values)
    return made


def as_block(fight: AnyFight, creature: Creature) -> Block:
    """A creature as it would start a new fight: its sheet at full health, and its abilities.

    One that was only numbered from a stat block goes by that block's name and level.
    """
    fresh = replace(creature, health=creature.max_health, side="", group=None)
    form, blank = form_of(type(creature)), type(creature)(name="")
    values = {
        key: value
        for key, field in form.fields.items()
        if (value := getattr(fresh, field.name)) != getattr(blank, field.name)
        and field.names != "creature"
    }
    values |= getattr(creature, form.rest.name) if form.rest else {}
    values |= {"side": creature.side} if creature.side != _side_of(creature) else {}
    fields = {key: as_text(value) for key, value in values.items()}
    traits = fight.readings.printed_traits(creature)
    name, level = creature.name, None
    origin = fight.blocks.peek(creature.like) if creature.like else None
    if origin and origin.name in (name, stem_of(name)):
        name, level = origin.name, origin.level and fields.get("level")
    return Block(name, fields, own_abilities(fight, creature), traits, level)


def _new_names(
    fight: AnyFight, name: str, count: int | None, *, numbered: bool = False
) -> list[str]:
    """The names for one `add`. Later ones continue the numbering."""
    limits.within(len(fight.roster.names) + (count or 1), limits.CREATURES, "creatures")
    taken = any(fold(other) == fold(name) for other in fight.roster.names)
    pattern = re.compile(re.escape(fold(name)) + r"(\d{1,9})")
    numbers = [int(m[1]) for it in fight.creatures.names() if (m := pattern.fullmatch(fold(it)))]
    if count is None and not (numbered and (taken or numbers)):
        if taken:
            raise InvalidCommand(
                f"{name} is already here. Use another name, or count= for more.",
                plain=f"{name} is already here. Use another name, or say how many more.",
            )
        return [name]
    first = max(numbers, default=int(taken)) + 1
    return [f"{name}{number}" for number in range(first, first + (count or 1))]


def change(fight: AnyFight, creature: Creature, values: Mapping[str, Any]) -> None:
    """Set attributes of a sheet, and see what follows from them."""
    form = form_of(type(creature))
    # An attribute that names another creature is for the game's `organize` to check and set.
    rest, relations = form.rest, [it.name for it in form.fields.values() if it.names == "creature"]
    usual_side = creature.side in ("", _side_of(creature))
    for attribute, value in values.items():
        if rest and attribute == rest.name:
            getattr(creature, attribute).update(value)
        elif attribute not in relations:
            setattr(creature, attribute, dict(value) if isinstance(value, dict) else value)
    if "side" in values:
        creature.side = fold(require_name(creature.side))
    elif usual_side:
        creature.side = _side_of(creature)
    if "group" in values:
        creature.group = _group(fight, creature)
    if "immune" in values:
        creature.immune = tuple(fight.book.find(word) for word in creature.immune)
    fight.game.sheets.changed(fight, creature, values)
    _complete_health(creature)
    _keep_health_within_maximum(fight, creature, values)
    if creature.dead and "health" in values and not fight.game.health.is_slain(creature):
        health.revive(fight, creature)
    for name in creature.immune:
        effects.end_condition(fight, creature, name, message("ended.immune"))
    health.check_death(fight, creature)
    fire(fight, creature, "changed")
    fight.scene.cursor = 0


def clear(creature: Creature, attributes: Iterable[str]) -> None:
    """Make attributes as they are on a sheet where nobody entered them."""
    blank = type(creature)(name="")
    for attribute in attributes:
        setattr(creature, attribute, getattr(blank, attribute))


def _side_of(creature: Creature) -> str:
    return "heroes" if creature.is_of_the_party else "foes"


def _group(fight: AnyFight, creature: Creature) -> str | None:
    """The creature's group, spelled as its other members spell it."""
    if fold(creature.group or "") in ("", "none"):
        return None
    typed = require_name(creature.group or "")
    mates = fight.where(lambda it: it is not creature and fold(it.group or "") == fold(typed))
    return str(mates[0].group) if mates else typed


def _complete_health(creature: Creature) -> None:
    """Whichever of current and maximum health was entered first stands for both."""
    if creature.health is None and creature.max_health is not None:
        creature.health = creature.max_health - creature.tally
    elif creature.max_health is None and creature.health is not None:
        creature.max_health = max(1, creature.health)
    if creature.health is not None:
        creature.tally = 0


def _keep_health_within_maximum(
    fight: AnyFight, creature: Creature, changed: Mapping[str, Any]
) -> None:
    """A maximum that was just entered stands. Otherwise it rises to the health that was."""
    if creature.health is None or creature.health <= (most := creature.max_health or 0):
        return
    if "max_health" in changed:
        creature.health = most
        fight.note(message("health-capped", creature, pool=fight.game.health.word, most=most))
    elif "health" in changed:
        creature.max_health = most = creature.health
        fight.note(message("maximum-raised", creature, pool=fight.game.health.word, most=most))


def abilities(fight: AnyFight, creature: Creature) -> dict[str, dict[str, str]]:
    """All that a creature can `use`: its own abilities, then those that it shares with others."""
    found, rules = own_abilities(fight, creature), fight.game.sheets
    for key in fight.roster.shared and rules.shared_with(creature, fight.roster.shared):
        block = fight.blocks.peek(key)
        for name, options in block.abilities.items():
            # A stat block may print a shared ability again, or have another of the same name.
            is_new_or_same = name not in found or found[name].items() <= options.items()
            found[name if is_new_or_same else f"{name} ({block.name})"] = options
    for name, options in rules.common_abilities(creature).items():
        found.setdefault(name, options)
    return found


def own_abilities(fight: AnyFight, creature: Creature) -> dict[str, dict[str, str]]:
    """A creature's abilities, imported and stored, as options of `attack`."""
    imported = fight.blocks.peek(creature.like).abilities if creature.like else {}
    return imported | creature.abilities
