"""Draw Steel, by MCDM Productions."""

from saveends.games.draw_steel.game import DrawSteel

GAME = DrawSteel()
