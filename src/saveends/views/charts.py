"""A simulation's result, laid out for drawing. Each list has an entry for each version."""

from collections.abc import Iterator, Sequence
from math import ceil, floor
from statistics import fmean
from typing import Self

from msgspec import Struct

from saveends.analysis.reports import Comparison, Estimate, Report
from saveends.basics.names import stem_of
from saveends.views.reports import HEROES, how_tried, round_spans, share_ending_in

_COLUMNS = 11
_ROWS = 16
"""The most rows for one side. Heroes with one name share a row only past this."""


class Fall(Struct, frozen=True):
    """The shares of fights in which someone drops, and dies."""

    drops: float
    dies: float
    already_down: bool = False


class Loss(Struct, frozen=True):
    """How much is lost of a pool, on average, and how much there was to lose."""

    lost: float
    had: float

    @property
    def share(self) -> float:
        """How much of a bar it fills."""
        return max(0, self.lost) / self.had if self.had else 0


class Row(Struct, frozen=True):
    """A whole side, a creature, or the average of those of one name. None where it is absent."""

    name: str
    falls: list[Fall | None]
    losses: dict[str, list[Loss | None]]


class Toll(Struct, frozen=True):
    """What the fight does to one side."""

    whole: Row
    rows: list[Row]
    several: bool
    """Whether it has more than one member, so that `whole` says more than a row does."""
    unlisted: int
    """How many more rows there would be."""


class Charts(Struct, frozen=True):
    """All that is drawn. The first of `tolls` is the side whose chances lead."""

    titles: list[str]
    reports: list[Report]
    tolls: list[Toll]
    rounds: dict[str, list[float]]
    """The share of fights that end in each round, or span of rounds."""
    verdict: list[str]
    """What a change comes to."""
    tried: dict[str, list[str]]
    """Whether each changed condition came up, with its rules that never fired."""
    not_modelled: list[str]

    @classmethod
    def of(cls, result: Report | Comparison, change: str = "") -> Self:
        """A change that never came into play is given no charts of its own."""
        both = result if isinstance(result, Comparison) else None
        reports = [result] if isinstance(result, Report) else [result.before, result.after]
        left_out = list(dict.fromkeys(line for it in reports for line in it.not_modelled))
        if both and both.is_untried:
            reports.pop()
        named = dict.fromkeys(side for it in reports for side in it.sides)
        sides = sorted(named, key=lambda it: it != HEROES)
        spans = round_spans(*reports, most=_COLUMNS)
        return cls(
            titles=["As it stands", change][: len(reports)],
            reports=reports,
            tolls=[_toll(reports, side) for side in sides],
            rounds={key: [share_ending_in(r, it) for r in reports] for key, it in spans.items()},
            verdict=list(_verdict(both, sides[0])) if both and reports[1:] else [],
            tried=how_tried(both) if both else {},
            not_modelled=left_out,
        )


def percent(share: float) -> str:
    """A whole percentage, which is 0% or 100% only if it is exactly so."""
    if 0 < share < 0.005 or 0.995 <= share < 1:
        return "<1%" if share < 0.5 else ">99%"
    return f"{share:.0%}"


def give_or_take(share: Estimate) -> str:
    """A share's interval: `± 3 points`, or its one telling end if that would pass none or all."""
    reach = ceil(100 * max(share.high - share.value, share.value - share.low))
    if 100 * share.value + reach > 100 and share.value >= 0.5:
        return f"likely {floor(100 * share.low)}% or more"
    if 100 * share.value < reach:
        return f"likely {ceil(100 * share.high)}% or less"
    return f"± {reach} {'point' if reach == 1 else 'points'}"


def _verdict(both: Comparison, side: str) -> Iterator[str]:
    gain, longer = both.win_rates[side], both.mean_rounds
    low, high = 100 * gain.low, 100 * gain.high
    if low > 0 or high < 0:
        least, most = sorted(map(abs, (low, high)))
        way = "rises" if low > 0 else "falls"
        by = f"{100 * abs(gain.value):.1f} points (between {least:.1f} and {most:.1f})"
        yield f"The chance that the {side} win {way} by {by}."
    else:
        lead = "No clear difference in who wins" if both.differed else "No fight ended differently"
        yield f"{lead}: the chance that the {side} win moves by {low:+.1f} to {high:+.1f} points."
    if (longer.low > 0 or longer.high < 0) and abs(longer.value) >= 0.05:
        yield f"It is {abs(longer.value):.1f} rounds {'longer' if longer.low > 0 else 'shorter'}."


def _toll(reports: Sequence[Report], name: str) -> Toll:
    sides = [report.sides.get(name) for report in reports]
    pools = dict.fromkeys(pool for side in sides if side for pool in side.costs)
    whole = Row(
        name,
        [Fall(side.anyone_drops, side.anyone_dies) if side else None for side in sides],
        {
            pool: [
                Loss(it.lost, it.had) if side and (it := side.costs.get(pool)) else None
                for side in sides
            ]
            for pool in pools
        },
    )
    members = dict.fromkeys(member for side in sides if side for member in side.members)
    bands: dict[str, list[str]] = {}
    for member in members:
        alone = name == HEROES and len(members) <= _ROWS
        bands.setdefault(member if alone else stem_of(member).strip(), []).append(member)
    rows = [
        Row(
            f"Each {stem}" if band[1:] else band[0],
            [_fall(report, name, band) for report in reports],
            {pool: [_loss(report, band, pool) for report in reports] for pool in pools},
        )
        for stem, band in list(bands.items())[:_ROWS]
    ]
    return Toll(whole, rows, len(members) > 1, len(bands) - len(rows))


def _fall(report: Report, side: str, band: Sequence[str]) -> Fall | None:
    if not (here := [name for name in band if name in report.costs]):
        return None
    drops, dies = (fmean(it[name] for name in here) for it in (report.drops, report.deaths))
    return Fall(drops, dies, set(here) <= set(report.sides[side].already_down))


def _loss(report: Report, band: Sequence[str], pool: str) -> Loss | None:
    costs = [report.costs[name][pool] for name in band if pool in report.costs.get(name, ())]
    return Loss(fmean(it.lost for it in costs), fmean(it.had for it in costs)) if costs else None
