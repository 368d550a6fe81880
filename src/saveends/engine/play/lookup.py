"""Which creature, group or thing a typed word stands for. One that could be two is an error."""

from collections.abc import Sequence

from saveends.basics.errors import InvalidCommand, nearest
from saveends.basics.names import fold, matches, only, require_name
from saveends.engine.state import Creature


def one(word: str, everyone: Sequence[Creature]) -> str:
    """The name of one creature. `everyone` includes those who have left: they keep their names."""
    found = several(word, everyone)
    return only("creature", word, found, ())


def several(word: str, everyone: Sequence[Creature], *, dead_too: bool = False) -> list[str]:
    """The name of one creature, or those of the living members of a group, a squad or a side."""
    present = {it.name: it for it in everyone if not it.gone}
    fitting = matches(word, tuple(it.name for it in everyone))
    found = [name for name in fitting if name in present]
    exact = bool(fitting) and fold(fitting[0]) == fold(word)
    bands = {} if exact else _bands(list(present.values()))
    if band := bands.get(fold(word)) or bands.get(fold(word).removesuffix("s")):
        return _members(band, dead_too=dead_too)
    if fitting and not found:
        raise InvalidCommand(f"{fitting[0]} has left the fight.")
    if exact:
        return found
    groups = tuple(dict.fromkeys(filter(None, (it.group for it in present.values()))))
    named = matches(word, groups) or matches(fold(word).removesuffix("s"), groups)
    outside = [name for name in found if present[name].group not in named]
    if len(named) == 1 and not outside and len(found) != 1:
        return _members(bands[fold(named[0])], dead_too=dead_too)
    rivals = (
        [f"the group {group}" for group in matches(word, groups)] if outside or not found else []
    )
    return [only("creature", word, [*found, *rivals], present)]


def source(word: str, everyone: Sequence[Creature], *, forced: bool) -> str:
    """The name of a creature, present or not, or else of a thing such as `the web`."""
    names = tuple(it.name for it in everyone)
    sources = (effect.source for it in everyone for effect in it.effects)
    things = tuple(dict.fromkeys(it for it in sources if it and it not in names))
    fitting = matches(word, (*names, *things))
    if not fitting and (" " in word or forced or not nearest(word, names, 0.7)):
        return require_name(word)
    gone = {it.name for it in everyone if it.gone}
    return only("creature", word, [it for it in fitting if it not in gone] or fitting, names)


def _bands(present: Sequence[Creature]) -> dict[str, list[Creature]]:
    """The members of each side, squad and group. Where they share a name, the last has it."""
    bands: dict[str, list[Creature]] = {}
    for attribute in ("side", "squad", "group"):
        found: dict[str, list[Creature]] = {}
        for creature in present:
            if name := getattr(creature, attribute):
                found.setdefault(fold(name), []).append(creature)
        bands |= found
    return bands


def _members(members: Sequence[Creature], *, dead_too: bool) -> list[str]:
    return [it.name for it in members if dead_too or not it.dead] or [members[0].name]
