"""Taking homebrew and imported creatures into a fight, which from then on carries them."""

from collections.abc import Sequence

from saveends.engine.commands.abilities import attack_from
from saveends.engine.conditions import refresh
from saveends.engine.errors import InvalidCommand, InvalidFile
from saveends.engine.fight import AnyFight
from saveends.engine.forms import form_of
from saveends.engine.names import listed, require_name
from saveends.engine.state import Block


def overlay_rules(fight: AnyFight, name: str, text: str) -> None:
    """Put a rules file on top of the others, or in place of an earlier one of its name."""
    old = fight.book.conditions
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
    fight.note(None, f"{name} is in play" + (f": it {summary}." if summary else "."))
    for creature in creatures:
        refresh(fight, creature)


def shelve(fight: AnyFight, blocks: Sequence[Block], origin: str) -> None:
    """Make creatures available to `add`, having checked that each could be added."""
    for block in blocks:
        try:
            require_name(block.name)
            form_of(fight.game.creature).read(block.fields)
            for options in block.abilities.values():
                attack_from(fight, options, who="", targets=()).check(fight)
        except InvalidCommand as error:
            raise InvalidFile(f"{origin}: {block.name}: {error}") from None
        fight.blocks[block.key] = block
    distinct = list({block.key: block for block in blocks}.values())
    what = listed(it.name for it in distinct) if len(distinct) < 6 else f"{len(distinct)} creatures"
    fight.note(None, f"Imported {what} from {origin}.")
    if repeats := len(blocks) - len(distinct):
        fight.note(None, f"{repeats} had the name and level of a later one, which is the one kept.")
    if report := fight.game.automation(fight.book, distinct):
        fight.note(None, report)
