"""The games: those that are built in, and any in the entry point group `saveends.games`."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from saveends.basics.forms import as_key
from saveends.basics.names import pick
from saveends.engine.game import AnyGame

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

_BUILT_IN = ("dnd5e", "draw-steel", "gamma-world", "glass-empires", "l5r")
"""Each is the `GAME` of a package here."""


@cache
def _plugged_in() -> "dict[str, EntryPoint]":
    """Other packages' games. The search is slow, and a built-in game does not wait for it."""
    from importlib.metadata import entry_points

    return {point.name: point for point in entry_points(group="saveends.games")}


def is_game(name: str) -> bool:
    """Whether a game of just this name is installed."""
    return name in _BUILT_IN or name in _plugged_in()


def game_names() -> list[str]:
    """The name of every installed game."""
    return sorted({*_BUILT_IN, *_plugged_in()})


def games_by_title() -> dict[str, AnyGame]:
    """Every installed game, loaded, in the order to offer them. The first is the default."""
    return dict(sorted(((it, load_game(it)) for it in game_names()), key=lambda it: it[1].title))


def load_game(name: str) -> AnyGame:
    """The game of this name, or the only one that it could be short for."""
    key = as_key(name) if is_game(as_key(name)) else pick("game", as_key(name), game_names())
    package = f"{__name__}.{key.replace('-', '_')}"
    game: AnyGame = import_module(package).GAME if key in _BUILT_IN else _plugged_in()[key].load()
    return game
