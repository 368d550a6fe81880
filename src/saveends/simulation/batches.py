"""Playing some of the fights of a simulation: of one version, or of two in pairs."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct, field

from saveends.analysis.reports import Pair
from saveends.engine.play.fight import Fight
from saveends.games import load_game
from saveends.simulation.arena import Arena, Setup
from saveends.simulation.omissions import not_modelled
from saveends.simulation.tally import Tally
from saveends.simulation.watching import WatchedArena, differences
from saveends.views.wording import sentence


class Batch(Struct):
    """Some fights of each version. Fights of one number share a seed, so are compared in pairs."""

    tallies: list[Tally]
    pairs: Counter[Pair] = field(default_factory=Counter)
    omissions: Sequence[list[str]] = ()
    """What each version's fights went without. Only whoever has played them knows it cheaply."""

    @classmethod
    def empty(cls, setups: Sequence[Setup]) -> "Batch":
        """No fights yet."""
        return cls([Tally() for _ in setups])

    @property
    def fights(self) -> int:
        """How many of each version have been played."""
        return self.pairs.total()

    def __add__(self, other: "Batch") -> "Batch":
        tallies = [mine + its for mine, its in zip(self.tallies, other.tallies, strict=True)]
        return Batch(tallies, self.pairs + other.pairs, self.omissions or other.omissions)


class Versions:
    """An arena for each version. One that has rules of its own is watched."""

    def __init__(self, setups: Sequence[Setup]) -> None:
        books = [Fight(load_game(it.game), it.records).book for it in setups]
        self.arenas = [
            WatchedArena(setup) if differences(book, other) else Arena(setup)
            for setup, book, other in zip(setups, books, reversed(books), strict=True)
        ]
        self._omissions = [
            [sentence(it, tips=False) for it in not_modelled(arena)] for arena in self.arenas
        ]

    def play(self, seed: int, runs: range) -> Batch:
        """Play the fights of these numbers."""
        for arena in self.arenas:
            arena.tally = Tally()
        batch = Batch([arena.tally for arena in self.arenas], omissions=self._omissions)
        for run in runs:
            ends = [arena.play(seed, run) for arena in self.arenas]
            batch.pairs[Pair(ends[0][0], ends[-1][0], ends[-1][1] - ends[0][1])] += 1
        return batch
