"""What a game tells the engine. `Game` names one part for each job that it does its own way."""

from saveends.engine.game.definition import AnyGame, Game

__all__ = ["AnyGame", "Game"]
