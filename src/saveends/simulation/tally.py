"""What is counted in a simulated fight. All but the turns is read off the state it ends in."""

from collections import Counter
from collections.abc import Iterable
from operator import add

from msgspec import Struct, field
from msgspec.structs import astuple

from saveends.engine.play.fight import AnyFight


class Tally(Struct):
    """Counts over many fights. They only add up, so the order of the fights does not matter."""

    turns: int = 0
    held: Counter[tuple[str, ...]] = field(default_factory=Counter)
    """How many turns began with each set of conditions on the creature."""
    winners: Counter[str] = field(default_factory=Counter)
    rounds: Counter[int] = field(default_factory=Counter)
    drops: Counter[str] = field(default_factory=Counter)

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*map(add, astuple(self), astuple(other)))

    def count_fight(
        self, fight: AnyFight, winner: str, rounds: int, dropped: Iterable[str]
    ) -> None:
        """Count a fight that has just ended. `dropped` were out of it at some point."""
        self.winners[winner] += 1
        self.rounds[rounds] += 1
        self.drops.update(dropped)
