"""Taking imported creatures into a fight: first checking them, which is slow, then filing them."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from saveends.engine.commands.abilities import attack_from
from saveends.engine.errors import InvalidCommand, InvalidFile
from saveends.engine.fight import AnyFight
from saveends.engine.forms import form_of
from saveends.engine.names import listed, require_name
from saveends.engine.sheets import find_block
from saveends.engine.state import Block


class Checked(Struct, frozen=True):
    """Creatures that `add` could use, where they came from, and what to tell the table."""

    blocks: list[Block]
    origin: str
    notes: list[str]


def check(fight: AnyFight, blocks: Sequence[Block], origin: str) -> Checked:
    """Make sure that each creature could be added. The caller puts the fight back afterwards."""
    kept = {}
    for block in blocks:
        try:
            kept[block.key] = fight.blocks[block.key] = _complete(fight, block)
        except InvalidCommand as error:
            raise InvalidFile(f"{origin}: {block.name}: {error}") from None
    single = [block for block in kept.values() if not block.members]
    what = listed(it.name for it in single) if len(single) < 9 else f"{len(single):,} creatures"
    notes = [f"Imported {what} from {origin}."]
    if repeats := len(blocks) - len(kept):
        notes.append(f"{repeats} had the name and level of a later one, which is the one kept.")
    for roster in (block for block in kept.values() if block.members):
        notes.append(f'Add one by its name, or all of them as "{roster.name}".')
    if report := fight.game.automation(fight.book, single):
        notes.append(report)
    return Checked(list(kept.values()), origin, notes)


def shelve(fight: AnyFight, checked: Checked) -> list[Block]:
    """Make checked creatures available to `add`. Return them."""
    for block in checked.blocks:
        fight.blocks[block.key] = block
    for note in checked.notes:
        fight.note(None, note)
    return checked.blocks


def _complete(fight: AnyFight, block: Block) -> Block:
    require_name(block.name)
    level = block.fields.get("level")
    if block.like and (base := find_block(fight, block.like, level, exact=False)):
        fields, traits = base.fields | block.fields, base.traits + block.traits
        block = replace(block, like=None, fields=fields, abilities=base.abilities, traits=traits)
    form_of(fight.game.creature).read(block.fields)
    for options in block.abilities.values():
        attack_from(fight, options, who="", targets=()).check(fight)
    return block
