"""Gamma World, 7th edition, by Wizards of the Coast."""

from saveends.games.gamma_world.game import GammaWorld

GAME = GammaWorld()
