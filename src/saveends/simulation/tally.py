"""What is counted in a simulated fight. All but the turns is read off the state it ends in."""

from collections import Counter
from collections.abc import Collection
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
    deaths: Counter[str] = field(default_factory=Counter)
    sides_with_drops: Counter[str] = field(default_factory=Counter)
    sides_with_deaths: Counter[str] = field(default_factory=Counter)
    left: Counter[tuple[str, str]] = field(default_factory=Counter)
    """For each creature and pool, the sum of what was left at the ends of the fights."""
    came_up: Counter[str] = field(default_factory=Counter)
    """In how many watched fights someone had each condition."""
    fired: Counter[tuple[str, str]] = field(default_factory=Counter)
    """In how many watched fights each rule applied, by its condition and what it says."""

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*map(add, astuple(self), astuple(other)))

    def count_fight(
        self, fight: AnyFight, winner: str, rounds: int, dropped: Collection[str]
    ) -> None:
        """Count a fight that has just ended. `dropped` went down at some point in it."""
        self.winners[winner] += 1
        self.rounds[rounds] += 1
        creatures, left = fight.creatures, self.left
        health, *others = fight.game.health.pools()
        with_drops, with_deaths = set(), set()
        for name, at_start in creatures.saved.items():
            creature = creatures[name]
            if name in dropped:
                self.drops[name] += 1
                with_drops.add(creature.side)
            if not creature.dead:
                left[name, health.name] += health.left(creature) or 0
            elif name in dropped or not creatures.decode(at_start).dead:
                self.deaths[name] += 1
                with_deaths.add(creature.side)
            for pool in others:
                if amount := pool.left(creature):
                    left[name, pool.name] += amount
        self.sides_with_drops.update(with_drops)
        self.sides_with_deaths.update(with_deaths)
