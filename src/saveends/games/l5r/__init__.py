"""Legend of the Five Rings, 5th edition, with the Inflicting Actions house rule."""

from saveends.games.l5r.game import FiveRings

GAME = FiveRings()
