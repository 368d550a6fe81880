"""A fight under way in each game: the `.fight` scripts beside this file."""

from pathlib import Path

from saveends.basics.names import fold
from saveends.script import Script
from saveends.store import Store


def add_demos(store: Store) -> list[int]:
    """Save each demo that is not among the fights, and return their ids."""
    taken = {fold(entry.name) for entry in store.fights()}
    added = []
    for path in sorted(Path(__file__).parent.glob("*.fight"), reverse=True):
        name = f"Demo: {path.stem.replace('-', ' ')}"
        if fold(name) not in taken:
            script = Script(path)
            list(script.play())
            added.append(store.add(script.fight, name).id)
    return added
