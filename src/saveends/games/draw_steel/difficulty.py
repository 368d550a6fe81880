"""Encounter value, against the party's strength."""

import re
from collections.abc import Sequence

from saveends.engine.game.difficulty_rules import DifficultyRules
from saveends.engine.state.events import Band
from saveends.games.draw_steel.sheet import Creature, Scene

_MINIONS_TO_AN_EV = 4
_EV = re.compile(
    r"\s*(?:ev )?(?P<value>\d{1,6})(?![\d.])(?: for (?P<count>[1-9]\d?) )?", re.IGNORECASE
)


class EncounterValue(DifficultyRules[Creature, Scene]):
    """A hero's strength is 4 plus twice its level, and every 2 Victories count as another hero."""

    unit = "EV"

    def worth(self, foe: Creature) -> float | None:
        if not (printed := _EV.match(foe.ev or "")):
            return None
        buys = int(printed["count"] or _MINIONS_TO_AN_EV) if foe.kind == "minion" else 1
        return int(printed["value"]) / buys

    def bands(self, party: Sequence[Creature]) -> Sequence[Band]:
        together = sum(4 + 2 * (1 if it.level is None else it.level) for it in party)
        one = together // len(party)
        victories = [it.victories for it in party if it.kind == "pc"] or [0]
        strength = together + one * (sum(victories) // len(victories) // 2)
        return (
            Band("trivial", strength - one - 1),
            Band("easy", strength - 1),
            Band("standard", strength + one),
            Band("hard", strength + 3 * one),
            Band("extreme"),
        )
