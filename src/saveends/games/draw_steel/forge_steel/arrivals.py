"""The conditions that a creature has in its file."""

from collections.abc import Iterable

from saveends.basics import limits
from saveends.engine.state.records import Affliction
from saveends.games.draw_steel.forge_steel.elements import squeezed
from saveends.games.draw_steel.forge_steel.shapes import Condition
from saveends.games.draw_steel.forge_steel.wording import prose

_CONDITIONS = (
    *("bleeding", "dazed", "frightened", "grabbed", "prone"),
    *("restrained", "slowed", "taunted", "weakened"),
)
_UNTIL = {"endofturn": "eot", "saveends": "save"}


def afflictions(conditions: Iterable[Condition]) -> tuple[Affliction, ...]:
    """The game's own by name, and any other as a tag with its text."""
    found = []
    for it in conditions:
        until = _UNTIL.get(squeezed(it.ends), "removed")
        if (name := squeezed(it.type)) in _CONDITIONS:
            found.append(Affliction(name, until=until))
        else:
            found.append(Affliction(text=prose(it.text) or prose(it.type) or "?", until=until))
    limits.within(len(found), limits.EFFECTS, "effects on a creature")
    return tuple(found)
