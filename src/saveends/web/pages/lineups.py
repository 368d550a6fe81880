"""Telling prepared fights apart by their foes, where nobody has given them names."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import islice

from saveends.basics.names import stem_of
from saveends.games import game_names, load_game
from saveends.store import DamagedFight, Entry
from saveends.store.pool import PooledStore

_MOST_FIGHTS = 12
"""Each has to be opened."""
_MOST_FOES = 3


def lineups(store: PooledStore, entries: Iterable[Entry]) -> dict[int, str]:
    """The first few kinds of foe in each such fight, by its id."""
    found = {}
    for entry in islice(filter(_needs_one, entries), _MOST_FIGHTS):
        with suppress(DamagedFight):
            foes = (it.name for it in store.fight(entry.id) if it.side != "heroes")
            kinds = [*dict.fromkeys(map(stem_of, foes))]
            more = "…" if len(kinds) > _MOST_FOES else ""
            found[entry.id] = ", ".join(kinds[:_MOST_FOES]) + more
    return found


def _needs_one(entry: Entry) -> bool:
    is_prepared = entry.phase == "preparing" and entry.game in game_names()
    return is_prepared and entry.name.rstrip("0123456789 ") == load_game(entry.game).title
