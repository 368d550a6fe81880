"""The games. Each is found through the entry point group `saveends.games`."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points

from saveends.basics.forms import as_key
from saveends.basics.names import pick
from saveends.engine.game import AnyGame


@cache
def _installed() -> dict[str, EntryPoint]:
    return {point.name: point for point in entry_points(group="saveends.games")}


def game_names() -> list[str]:
    """The name of every installed game."""
    return sorted(_installed())


def games_by_title() -> dict[str, AnyGame]:
    """Every installed game, loaded, in the order to offer them. The first is the default."""
    return dict(sorted(((it, load_game(it)) for it in game_names()), key=lambda it: it[1].title))


def load_game(name: str) -> AnyGame:
    """The game of this name, or the only one that it could be short for."""
    game: AnyGame = _installed()[pick("game", as_key(name), game_names())].load()
    return game
