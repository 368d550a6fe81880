"""Creatures that were typed by name into a form, such as `Ogre, Goblin x4`."""

import re

from msgspec.structs import replace

from saveends.basics.errors import InvalidCommand
from saveends.basics.names import fold
from saveends.encounter import Encounter
from saveends.engine.commands import Add
from saveends.store import SavedEncounter

_COUNTED = re.compile(r"(?P<name>.+?)\s+[x×]\s?(?P<count>\d{1,9})", re.IGNORECASE)


def as_typed(fight: Encounter, add: Add) -> Add:
    """What a form means: `x3` is a count, and one who is not marked as a hero is not one."""
    if counted := _COUNTED.fullmatch(add.name):
        if add.count not in (None, count := int(counted["count"])):
            raise InvalidCommand(f"Is that {count} or {add.count}? Give how many just once.")
        add = replace(add, name=counted["name"], count=count)
    if "kind" in add.fields or not isinstance(fight, SavedEncounter) or fight.is_party:
        return add
    keys = fight.library.spellings().get(fold(add.name), ())
    if any(fight.library[key].is_hero for key in keys):
        return replace(add, fields={**add.fields, "kind": "npc"})
    return add


def add_names(fight: SavedEncounter, heroes: str, foes: str) -> None:
    """Add two lists of names. A hero who has come with a party or a file is not added again."""
    here = {fold(it.name) for it in fight if it.kind == "pc"}
    for names, fields in ((heroes, {"kind": "pc"}), (foes, {})):
        for name in filter(None, map(str.strip, names.split(","))):
            if not (fields and fold(name) in here):
                add = as_typed(fight, Add(name=name, fields=dict(fields)))
                fight.do(add, table_dice="none", asks=False)
