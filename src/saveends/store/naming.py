"""Finding something by its whole name, as whatever deletes or replaces must."""

from collections.abc import Iterable

from saveends.basics.errors import InvalidCommand, unknown
from saveends.basics.names import fold, listed, matches


def pick_whole_name(what: str, typed: str, names: Iterable[str]) -> str:
    """The name that was typed in full, in any case. A near match is only suggested."""
    known = tuple(names)
    if typed in known:
        return typed
    near = matches(typed, known)
    if len(near) == 1 and fold(near[0]) == fold(typed):
        return near[0]
    if not near:
        raise InvalidCommand(unknown(what, typed, known))
    suggested = listed((f'"{name}"' for name in near[:5]), "or")
    raise InvalidCommand(f'Unknown {what} "{typed}". Did you mean {suggested}? Type all of it.')
