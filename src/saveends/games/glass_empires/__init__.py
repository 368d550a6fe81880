"""Glass Empires, by Saki."""

from saveends.games.glass_empires.game import GlassEmpires

GAME = GlassEmpires()
