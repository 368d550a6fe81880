"""What many simulated fights come to, with 95% confidence intervals."""

from collections import Counter
from math import inf, sqrt
from typing import Literal, NamedTuple

from msgspec import Struct

from saveends.engine.state.messages import words

MOST_ROUNDS = 100
"""A fight that lasts longer is a draw."""
DRAW = "draw"

TrialStatus = Literal["running", "done", "out of time", "cancelled", "abandoned", "failed"]
"""How a simulation in the background stands."""

_Z = 1.959964


class Estimate(Struct, frozen=True):
    """A measured value, and the interval that holds the true one 95 times in 100."""

    value: float
    low: float
    high: float

    @classmethod
    def share(cls, count: int, trials: int) -> "Estimate":
        """Wilson's interval, which stays honest near none and all."""
        share, pull = count / trials, _Z**2 / trials
        middle = (share + pull / 2) / (1 + pull)
        margin = _Z * sqrt(share * (1 - share) / trials + pull / trials / 4) / (1 + pull)
        return cls(share, max(0.0, middle - margin), min(1.0, middle + margin))

    @classmethod
    def mean(cls, samples: Counter[int]) -> "Estimate":
        """The normal interval for the mean of counted values."""
        count = samples.total()
        mean = sum(value * n for value, n in samples.items()) / count
        squares = sum((value - mean) ** 2 * n for value, n in sorted(samples.items()))
        margin = _Z * sqrt(squares / max(1, count - 1) / count)
        return cls(mean, mean - margin, mean + margin)

    @classmethod
    def difference(cls, samples: Counter[int], most: float = inf) -> "Estimate":
        """The mean of the differences within pairs, none of which can be larger than `most`.

        The interval is Bonett and Price's. It counts one more pair that differs each way, so it
        has a width even when no pair differed.
        """
        value = sum(it * n for it, n in samples.items()) / samples.total()
        padded = samples + Counter((-1, 1))
        count = padded.total()
        middle = sum(it * n for it, n in padded.items()) / count
        margin = _Z * sqrt(sum((it - middle) ** 2 * n for it, n in sorted(padded.items()))) / count
        low, high = min(value, middle - margin), max(value, middle + margin)
        return cls(value, max(-most, low), min(most, high))

    @property
    def margin(self) -> float:
        """Half the width of the interval."""
        return (self.high - self.low) / 2


class Cost(Struct, frozen=True):
    """What a fight takes out of one pool, such as health."""

    lost: float
    """How much lower it ends than it starts, on average. It is negative if more is regained."""
    had: int
    most: int


class Side(Struct, frozen=True, rename="kebab"):
    """What a fight does to one side."""

    members: list[str]
    """Those who are alive as it starts."""
    already_down: list[str]
    anyone_drops: float
    anyone_dies: float
    """The shares of fights in which that happened to at least one of them."""
    costs: dict[str, Cost]
    """What they lose between them, by pool."""


class Report(Struct, frozen=True, rename="kebab"):
    """The result of a simulation. `str()` sets it out for reading."""

    seed: int
    fights: int
    interrupted: bool
    turns: int
    wins: dict[str, int]
    draws: int
    win_rates: dict[str, Estimate]
    mean_rounds: Estimate
    rounds: dict[int, int]
    """How many fights ended in each round."""
    drops: dict[str, float]
    """The share of fights in which each creature went down at some point."""
    uptime: dict[str, float]
    """The share of standing creatures' turns that began under each condition."""
    not_modelled: list[str]
    deaths: dict[str, float]
    """The share of fights in which each creature died."""
    costs: dict[str, dict[str, Cost]]
    """What each living creature loses, by pool."""
    sides: dict[str, Side]

    def __str__(self) -> str:
        return words(self)


class Pair(NamedTuple):
    """How the two versions of one fight ended."""

    first_winner: str
    second_winner: str
    longer: int
    """By how many rounds the second was."""


class Compared(Struct, frozen=True, rename="kebab"):
    """How far the fights tried a condition in which two versions differ."""

    condition: str
    came_up: int
    """In how many fights someone had it."""
    fired: list[str]
    never_fired: list[str]
    """The rules that only one version has, by whether they ever applied."""

    @property
    def is_untried(self) -> bool:
        """Whether it never came up, or did with none of those rules firing."""
        return not self.came_up or (bool(self.never_fired) and not self.fired)


class Comparison(Struct, frozen=True, rename="kebab"):
    """Two versions of a fight, and the second less the first."""

    before: Report
    after: Report
    win_rates: dict[str, Estimate]
    mean_rounds: Estimate
    differed: int
    """How many pairs had another winner, or another length."""
    conditions: list[Compared]

    @classmethod
    def of(
        cls, before: Report, after: Report, pairs: Counter[Pair], conditions: list[Compared]
    ) -> "Comparison":
        """The intervals are of differences between fights that shared a seed."""
        gains: dict[str, Counter[int]] = {side: Counter() for side in before.wins | after.wins}
        longer: Counter[int] = Counter()
        differed = 0
        for (first, second, rounds), count in pairs.items():
            longer[rounds] += count
            differed += count if rounds or first != second else 0
            for side, samples in gains.items():
                samples[(second == side) - (first == side)] += count
        win_rates = {side: Estimate.difference(it, most=1) for side, it in gains.items()}
        return cls(before, after, win_rates, Estimate.difference(longer), differed, conditions)

    @property
    def is_untried(self) -> bool:
        """Whether the change never came into play, so that the fights say nothing about it."""
        idle = bool(self.conditions) and all(it.is_untried for it in self.conditions)
        return idle and not self.differed

    def __str__(self) -> str:
        return words(self)
