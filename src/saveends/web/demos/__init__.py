"""A fight under way in each game: the `.fight` scripts beside this file."""

from pathlib import Path

from saveends.engine.names import fold
from saveends.script import Script
from saveends.store import Store


def add_demos(store: Store) -> None:
    """Save each demo that is not among the fights. One that is keeps its progress."""
    taken = {fold(entry.name) for entry in store.fights()}
    for path in sorted(Path(__file__).parent.glob("*.fight"), reverse=True):
        name = f"Demo: {path.stem.replace('-', ' ')}"
        if fold(name) not in taken:
            script = Script(path)
            list(script.play())
            store.add(script.fight, name)
