"""What many simulated fights come to, with 95% confidence intervals."""

from collections import Counter
from math import sqrt

from msgspec import Struct

from saveends.engine.state.messages import words

MOST_ROUNDS = 100
"""A fight that lasts longer is a draw."""
DRAW = "draw"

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
    """The share of fights in which each creature was out of the fighting at some point."""
    uptime: dict[str, float]
    """The share of standing creatures' turns that began under each condition."""
    not_modelled: list[str]

    def __str__(self) -> str:
        return words(self)


class Comparison(Struct, frozen=True, rename="kebab"):
    """Two versions of a fight, and the second less the first."""

    before: Report
    after: Report
    win_rates: dict[str, Estimate]
    mean_rounds: Estimate

    @classmethod
    def of(
        cls, before: Report, after: Report, pairs: Counter[tuple[str, str]], longer: Counter[int]
    ) -> "Comparison":
        """The intervals are of differences between fights that shared a seed."""
        gains = {}
        for side in before.wins | after.wins:
            samples: Counter[int] = Counter()
            for (first, second), count in pairs.items():
                samples[(second == side) - (first == side)] += count
            gains[side] = Estimate.mean(samples)
        return cls(before, after, gains, Estimate.mean(longer))

    def __str__(self) -> str:
        return words(self)
