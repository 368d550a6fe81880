"""Taking imported creatures into a fight: first checking them, which is slow, then filing them."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from saveends.basics.errors import InvalidCommand, InvalidFile
from saveends.basics.forms import form_of
from saveends.basics.names import fold, require_creature_name, some_of
from saveends.engine.commands.abilities import attack_from
from saveends.engine.play.areas import close_lost_auras
from saveends.engine.play.blocks import find_block, keep_block
from saveends.engine.play.fight import AnyFight
from saveends.engine.play.sheets import add, change, update
from saveends.engine.state.events import Imported
from saveends.engine.state.messages import Message, message
from saveends.engine.state.records import Arrival, Block

_MOST_NAMED = 60


class NoCreature(InvalidCommand):
    """A block is sound, but is of something else, such as terrain. The message says of what."""


class Checked(Struct, frozen=True):
    """Creatures that `add` could use, where they came from, and what to tell the table."""

    blocks: list[Block]
    origin: str
    notes: list[Message]


def check(fight: AnyFight, blocks: Sequence[Block], origin: str) -> Checked:
    """Keep the creatures that could be added. The caller puts the fight back afterwards."""
    kept: dict[str, Block] = {}
    faults, repeats = [], []
    for block in blocks:
        try:
            whole = fight.blocks[block.key] = _complete(fight, block)
        except InvalidCommand as error:
            faults.append(f"{origin}: {block.name}: {error}")
            continue
        repeats += [block.key] if fold(block.key) in kept else []
        kept[fold(block.key)] = whole
    rosters = [block for block in blocks if block.members]
    if faults and (rosters or not kept):  # a roster that lacks a member is another roster
        raise InvalidFile(*first_of(faults))
    single = [block for block in kept.values() if not block.members]
    notes = [
        message("import.encounter" if it.places else "import.roster", name=it.name)
        for it in rosters
    ]
    layout = fight.game.stat_blocks
    if layout and (report := layout.automation(fight, single)):
        notes.append(message("import.automation", text=report))
    if repeats:
        notes.append(message("import.repeats", names=some_of(list(dict.fromkeys(repeats)))))
    notes += [message("import.fault", fault=fault) for fault in first_of(faults)]
    return Checked(list(kept.values()), origin, notes)


def file_blocks(fight: AnyFight, checked: Checked) -> list[Block]:
    """Make checked creatures available to `add`, and say which they replace. Return them."""
    keys = {fold(key): key for key in fight.blocks.names()}
    filed, replaced, retrained, revised = [], [], set(), {}
    for block in checked.blocks:
        new = block
        if key := keys.get(fold(block.key)):
            old = fight.blocks.peek(key)
            # Creatures and rosters know a block by its key, so that keeps its spelling.
            new = replace(block, name=old.name, level=old.level)
            replaced += [key] if new != old else []
            if new.arrival and replace(new, arrival=old.arrival) != old:
                revised[key] = old
            elif (new.abilities, new.traits) != (old.abilities, old.traits):
                retrained.add(key)
        keep_block(fight, new)
        filed.append(new)
    if creatures := tuple(it.name for it in filed if not (it.members or it.shared_by)):
        fight.tell(Imported(None, checked.origin, creatures))
    if kinds := list(dict.fromkeys(it.shared_by for it in filed if it.shared_by)):
        fight.note(message("import.shared", origin=checked.origin, kinds=some_of(kinds)))
    for note in checked.notes:
        fight.note(note)
    if replaced:
        fight.note(message("import.replaces", names=some_of(replaced), count=len(replaced)))
    if retrained and (users := [it.name for it in fight.where(lambda it: it.like in retrained)]):
        fight.note(message("import.retrains", names=some_of(users)))
    if revised:
        for creature in fight.where(lambda it: it.like in revised):
            fight.note(message("import.updates", creature))
            update(fight, creature, old := revised[creature.like], fight.blocks.peek(old.key))
    _give_sheets(fight, filed)
    close_lost_auras(fight)
    return filed


def _give_sheets(fight: AnyFight, blocks: Sequence[Block]) -> None:
    """A hero who was entered by hand takes the imported sheet of their name."""
    sheets = {fold(it.name): it for it in blocks if it.is_hero and it.arrival}
    if not sheets:
        return
    for hero in fight.where(lambda it: it.kind == "pc" and not it.like):
        if (block := sheets.get(fold(hero.name))) and block.arrival:
            pools = form_of(type(hero)).read(block.arrival.fields)
            blank = {key: it for key, it in pools.items() if getattr(hero, key) is None}
            hero.like = block.key
            fight.note(message("import.updates", hero))
            update(fight, hero, Block(block.name), block)
            change(fight, hero, {key: it for key, it in blank.items() if key != "health"})


def enlist(party: AnyFight, blocks: Sequence[Block]) -> None:
    """Add imported heroes to a party. The rows of a roster that gives no kinds are all heroes."""
    creatures = [it for it in blocks if not (it.members or it.shared_by)]
    is_plain = not any(it.abilities or it.level or "kind" in it.fields for it in creatures)
    here = {fold(name) for name in party.roster.names}
    for block in creatures:
        if (block.is_hero or block.is_companion or is_plain) and fold(block.name) not in here:
            add(party, block.key, None, None, {} if block.is_companion else {"kind": "pc"})


def first_of(faults: Sequence[str]) -> list[str]:
    """Faults, a line each, or the first of hundreds."""
    more = len(faults) - _MOST_NAMED
    return [*faults[:_MOST_NAMED], f"{more:,} more that have faults."] if more > 1 else [*faults]


def try_sheet(fight: AnyFight, values: Mapping[str, Any]) -> None:
    """Complain of attributes that no creature could have. The caller puts the fight back."""
    fight.forced = True
    blank = fight.creatures[""] = fight.game.creature(name="")
    change(fight, blank, values)


def _complete(fight: AnyFight, block: Block) -> Block:
    require_creature_name(block.name)
    level = block.fields.get("level")
    if block.like:
        base = find_block(fight, block.like, level)
        fields, traits = base.fields | block.fields, base.traits + block.traits
        block = replace(block, like=None, fields=fields, abilities=base.abilities, traits=traits)
    values = form_of(fight.game.creature).read(block.fields | (block.arrival or Arrival()).fields)
    if block.arrival:  # a hero's fields bear on each other, as a monster's seldom do
        try_sheet(fight, values)
    for name, options in block.abilities.items():
        try:
            attack_from(fight, options, who="", targets=()).check(fight)
        except InvalidCommand as error:
            raise InvalidCommand(f"{name}: {error}") from None
    return block
