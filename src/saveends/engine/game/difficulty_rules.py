"""How a game rates a fight before it is fought."""

import math
from collections.abc import Sequence
from typing import Generic

from saveends.engine.play.fight import C, Fight, S
from saveends.engine.state.events import Band, Rated


class DifficultyRules(Generic[C, S]):
    """Each foe is worth so much, and the party sets the totals that earn each word."""

    unit: str
    """What foes are worth so much of, such as XP."""

    def worth(self, foe: C) -> float | None:
        """What one foe adds to the total; None if its sheet does not say."""
        raise NotImplementedError

    def bands(self, party: Sequence[C]) -> Sequence[Band]:
        """The game's words, easiest first, for the one or more creatures on the heroes' side."""
        raise NotImplementedError

    def rate(self, fight: Fight[C, S]) -> Rated:
        """The fight as it was built: fallen foes still count, and those dismissed do not."""
        present = [fight.creatures.peek(name) for name in fight.roster.names]
        party = [it for it in present if it.side == "heroes" and not it.dead]
        worths = {it.name: self.worth(it) for it in present if it.side != "heroes"}
        total = math.ceil(sum(filter(None, worths.values())))
        bands = tuple(self.bands(party)) if party else ()
        word = next((it.word for it in bands if it.most is None or total <= it.most), None)
        uncounted = tuple(name for name, worth in worths.items() if worth is None)
        return Rated(None, word, total, self.unit, bands, uncounted)
