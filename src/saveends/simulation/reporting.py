"""Turning the counts from many fights into a report."""

from collections import Counter
from collections.abc import Sequence

from saveends.analysis.reports import DRAW, Comparison, Cost, Estimate, Report, Side
from saveends.engine.state import Creature
from saveends.simulation.arena import Arena
from saveends.simulation.batches import Batch
from saveends.simulation.tally import Tally
from saveends.simulation.watching import compared


class Reporter:
    """How an arena's fight stands before it is played, which its tallies are set against."""

    def __init__(self, arena: Arena) -> None:
        fight = arena.fight
        self.book, self._names = fight.book, fight.roster.names
        self._sides, self._pools = arena.sides, fight.game.health.pools()
        self._living: list[Creature] = fight.living()
        self._down = {it.name for it in self._living if arena.tactics.is_out(it)}

    def report(self, tally: Tally, omissions: list[str], seed: int, asked: int) -> Report:
        """The report on a tally of at least one fight."""
        fights = tally.winners.total()
        uptime: Counter[str] = Counter()
        for conditions, turns in sorted(tally.held.items()):
            uptime.update({name: turns for name in conditions if name in self.book.names})
        wins = {side: tally.winners[side] for side in self._sides}
        costs = {it.name: self._costs(tally, [it]) for it in self._living}
        return Report(
            seed=seed,
            fights=fights,
            interrupted=fights < asked,
            turns=tally.turns,
            wins=wins,
            draws=tally.winners[DRAW],
            win_rates={side: Estimate.share(count, fights) for side, count in wins.items()},
            mean_rounds=Estimate.mean(tally.rounds),
            rounds=dict(sorted(tally.rounds.items())),
            drops={it: 1.0 if it in self._down else tally.drops[it] / fights for it in self._names},
            uptime={name: turns / tally.held.total() for name, turns in uptime.most_common()},
            not_modelled=omissions,
            deaths={name: tally.deaths[name] / fights for name in self._names},
            costs=costs,
            sides={side: self._side(tally, side) for side in self._sides},
        )

    def _side(self, tally: Tally, side: str) -> Side:
        members, fights = [it for it in self._living if it.side == side], tally.winners.total()
        down = [it.name for it in members if it.name in self._down]
        return Side(
            members=[it.name for it in members],
            already_down=down,
            anyone_drops=1.0 if down else tally.sides_with_drops[side] / fights,
            anyone_dies=tally.sides_with_deaths[side] / fights,
            costs=self._costs(tally, members),
        )

    def _costs(self, tally: Tally, creatures: Sequence[Creature]) -> dict[str, Cost]:
        """What these creatures lose between them, of each pool that any of them has."""
        costs = {}
        for pool in self._pools:
            had = most = left = 0
            for creature in creatures:
                if (own := pool.left(creature)) is not None:
                    had += own
                    most += max(own, (pool.most and pool.most(creature)) or 0)
                    left += tally.left[creature.name, pool.name]
            if most:
                costs[pool.name] = Cost(had - left / tally.winners.total(), had, most)
        return costs


def result_of(
    reporters: Sequence[Reporter], batch: Batch, seed: int, asked: int
) -> Report | Comparison:
    """The report on one version, or the comparison of two."""
    versions = zip(reporters, batch.tallies, batch.omissions, strict=True)
    first, *second = (it.report(tally, left_out, seed, asked) for it, tally, left_out in versions)
    if not second:
        return first
    conditions = list(compared([it.book for it in reporters], batch.tallies))
    return Comparison.of(first, second[0], batch.pairs, conditions)
