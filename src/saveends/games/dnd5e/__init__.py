"""Fifth edition, from SRD 5.2.1."""

from saveends.games.dnd5e.game import FifthEdition

GAME = FifthEdition()
