"""The list of saved fights."""

import time
from collections.abc import Iterable

from saveends.cli import board
from saveends.cli.narration import say
from saveends.store import DamagedFight, Entry, Store


def show_fights(store: Store, *, deleted: bool = False) -> None:
    """List the fights, or the deleted ones."""
    if entries := store.fights(deleted=deleted):
        board.show(board.rows((entry.name, describe(entry)) for entry in entries))
    else:
        say(f"There are no {'deleted' if deleted else 'saved'} fights in {store.folder}.")


def describe(entry: Entry) -> str:
    """A fight's game, length and date."""
    played = time.strftime("%Y-%m-%d %H:%M", time.localtime(entry.played))
    return f"{entry.game}, {entry.steps:,} step{'s' * (entry.steps != 1)}, last played {played}"


def last_readable(store: Store, entries: Iterable[Entry]) -> Entry | None:
    """The first of these fights that opens. Say which are passed over, and why."""
    for entry in entries:
        try:
            store.open(entry.id)
        except DamagedFight as error:
            say(str(error), "warning")
        else:
            return entry
    return None
