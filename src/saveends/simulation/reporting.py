"""Turning the counts from many fights into a report."""

from collections import Counter

from saveends.analysis.reports import DRAW, Estimate, Report
from saveends.simulation.arena import Arena
from saveends.simulation.omissions import not_modelled
from saveends.simulation.tally import Tally


def report_on(arena: Arena, tally: Tally, seed: int, asked: int) -> Report:
    """The report on a tally of this arena's fights."""
    fights, book = tally.winners.total(), arena.fight.book
    uptime: Counter[str] = Counter()
    for conditions, turns in sorted(tally.held.items()):
        uptime.update({name: turns for name in conditions if name in book.names})
    wins = {side: tally.winners[side] for side in arena.sides}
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
        drops={name: tally.drops[name] / fights for name in arena.fight.roster.names},
        uptime={name: turns / tally.held.total() for name, turns in uptime.most_common()},
        not_modelled=[str(caveat) for caveat in not_modelled(arena)],
    )
