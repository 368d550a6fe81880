"""Taking homebrew and imported creatures into a fight, which from then on carries them."""

from collections.abc import Sequence

from msgspec.structs import replace

from saveends.engine.commands.abilities import attack_from
from saveends.engine.conditions import refresh
from saveends.engine.errors import InvalidCommand, InvalidFile
from saveends.engine.fight import AnyFight
from saveends.engine.forms import form_of
from saveends.engine.names import listed, require_name
from saveends.engine.sheets import find_block
from saveends.engine.state import Block


def overlay_rules(fight: AnyFight, name: str, text: str) -> None:
    """Put a rules file on top of the others, or in place of an earlier one of its name."""
    old = fight.book.conditions
    again = ", in place of its earlier text" if name in fight.roster.homebrew else ""
    fight.homebrew[name] = text
    fight.roster.homebrew = tuple(dict.fromkeys([*fight.roster.homebrew, name]))
    fight.reread_rules()
    new = fight.book.conditions
    creatures = fight.where(lambda _: True)
    for creature in creatures:
        held = [n for it in creature.effects for n in (*it.conditions, *it.after, *it.failed)]
        if lost := [each for each in (*creature.conditions, *held) if each not in new]:
            raise InvalidFile(f"{name} no longer has {lost[0]}. Take it off {creature.name} first.")
    changes: dict[str, list[str]] = {"adds": [], "amends": [], "removes": []}
    for key, condition in new.items():
        if condition != old.get(key):
            verb = "removes" if condition.remove else "amends" if key in old else "adds"
            changes[verb].append(key)
    summary = "; ".join(f"{verb} {listed(names)}" for verb, names in changes.items() if names)
    fight.note(None, f"{name} is in play{again}" + (f": it {summary}." if summary else "."))
    for creature in creatures:
        refresh(fight, creature)


def shelve(fight: AnyFight, blocks: Sequence[Block], origin: str) -> list[Block]:
    """Make creatures available to `add`, having checked that each could be. Return them."""
    kept = {}
    for block in blocks:
        try:
            kept[block.key] = fight.blocks[block.key] = _complete(fight, block)
        except InvalidCommand as error:
            raise InvalidFile(f"{origin}: {block.name}: {error}") from None
    single = [block for block in kept.values() if not block.members]
    what = listed(it.name for it in single) if len(single) < 9 else f"{len(single):,} creatures"
    fight.note(None, f"Imported {what} from {origin}.")
    if repeats := len(blocks) - len(kept):
        fight.note(None, f"{repeats} had the name and level of a later one, which is the one kept.")
    for roster in (block for block in kept.values() if block.members):
        fight.note(None, f'Add one by its name, or all of them as "{roster.name}".')
    if report := fight.game.automation(fight.book, single):
        fight.note(None, report)
    return list(kept.values())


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
