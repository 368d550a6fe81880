"""A simulation's report in words, with a bar for each share."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate

from saveends.analysis.reports import (
    DRAW,
    MOST_ROUNDS,
    Comparison,
    Cost,
    Estimate,
    Report,
)
from saveends.basics.names import listed
from saveends.engine.state.messages import words
from saveends.rules.language import EVERYONE
from saveends.views.sentences import capitalised

HEROES = "heroes"
_USUAL_SHARE = 0.98


def change_title(
    more: Sequence[str] = (),
    fewer: Sequence[str] = (),
    without: Sequence[str] = (),
    rules: Sequence[str] = (),
) -> str:
    """What to call the second version of a fight, as `With one more Troll, without dazed`."""
    having = [*_counted(more, "more"), *_counted(fewer, "fewer"), *rules]
    parts = {"with": having, "without": without}
    return capitalised(", ".join(f"{word} {listed(it)}" for word, it in parts.items() if it))


def _counted(names: Sequence[str], word: str) -> Iterator[str]:
    for name in dict.fromkeys(names):
        count = names.count(name)
        yield f"{'one' if count == 1 else count} {word} {name}"


def how_tried(both: Comparison) -> dict[str, list[str]]:
    """Sentences on whether the compared conditions came up, each with rules that never fired."""
    fights, found = both.before.fights, {}
    if absent := [it.condition for it in both.conditions if not it.came_up]:
        whose = "their" if absent[1:] else "its"
        said = f"never came up in {fights:,} fights, so {whose} worth here is not known."
        found[capitalised(f"{listed(absent)} {said}")] = list[str]()
    for it in (each for each in both.conditions if each.came_up):
        said = f"{capitalised(it.condition)} came up in {it.came_up:,} of {fights:,} fights"
        if it.condition == EVERYONE:
            said = "The rules for everyone differ"
        if it.is_untried:
            said += ", but none of these rules ever fired, so their worth here is not known:"
        else:
            said += ". These rules never fired:" if it.never_fired else "."
        found[said] = it.never_fired
    return found


@words.register
def _report(report: Report) -> str:
    return f"{_findings(report)}\n\n{_caveats(report.not_modelled)}"


@words.register
def comparison_text(both: Comparison, change: str = "Changed") -> str:
    """Both reports and their difference. `change` names the second, as `Without dazed`."""
    if both.is_untried:
        parts = [f"As written: {_findings(both.before)}", _tried(both, change)]
    else:
        rows = {f"{side} win": _interval(it, "+.1%") for side, it in both.win_rates.items()}
        rows["rounds"] = _interval(both.mean_rounds, "+.2f")
        same = "" if both.differed else ". No pair of fights ended differently"
        parts = [
            f"As written: {_findings(both.before)}",
            f"{change}: {_findings(both.after)}",
            _section(f"{change}, less as written, with 95% intervals{same}", rows),
            *([_tried(both, "What was compared")] if both.conditions else []),
        ]
    left_out = list(dict.fromkeys(both.before.not_modelled + both.after.not_modelled))
    return "\n\n".join([*parts, _caveats(left_out)])


def _tried(both: Comparison, heading: str) -> str:
    lines = [heading]
    for said, rules in how_tried(both).items():
        lines += [f"  {said}", *(f"    {rule}" for rule in rules)]
    return "\n".join(lines)


def _findings(report: Report) -> str:
    """Everything but what was not modelled."""
    cut = ", interrupted" if report.interrupted else ""
    wins = {side: _interval(rate, ".1%") for side, rate in report.win_rates.items()}
    draws = f"{report.draws / report.fights:.1%} (nobody left, or {MOST_ROUNDS} rounds)"
    sections = {
        "Wins, with 95% intervals": wins | ({DRAW: draws} if report.draws else {}),
        f"Rounds: {_interval(report.mean_rounds, '.2f')} on average": _histogram(report),
        "Drops, and deaths, in this share of fights": _falls(report),
        "Costs, on average, out of what they start with": _costs(report),
        "Conditions, at the start of this share of turns": _bars(report.uptime),
    }
    head = f"{report.fights:,} fights, {report.turns:,} turns, seed {report.seed}{cut}."
    return "\n\n".join([head, *(_section(*pair) for pair in sections.items() if pair[1])])


def _falls(report: Report) -> dict[str, str]:
    shares = {}
    for name, side in report.sides.items():
        shares[f"any of the {name}"] = side.anyone_drops, side.anyone_dies
        shares |= {f"  {it}": (report.drops[it], report.deaths[it]) for it in side.members}
    down = {f"  {name}" for side in report.sides.values() for name in side.already_down}
    return {
        name: f"{'down' if name in down else f'{drops:.1%}':>6} {dies:6.1%} "
        f"{'█' * round(30 * dies):░<{round(30 * drops)}}".rstrip()
        for name, (drops, dies) in shares.items()
    }


def _costs(report: Report) -> dict[str, str]:
    """Each side's, and under the heroes' each hero's."""
    rows = {}
    for name, side in report.sides.items():
        rows[f"all the {name}"] = side.costs
        rows |= {f"  {it}": report.costs[it] for it in side.members if name == HEROES}
    return {name: _pools(costs) for name, costs in rows.items() if costs}


def _pools(costs: dict[str, Cost]) -> str:
    cells = (f"{pool} {it.lost:5.1f} of {it.had:<4}" for pool, it in costs.items())
    return " ".join(cells).rstrip()


def round_spans(*reports: Report, most: int = 15) -> dict[str, range]:
    """The rounds in which fights ended, in up to so many spans. The last takes any stragglers."""
    counts = sum((Counter(report.rounds) for report in reports), Counter[int]())
    ends, first, last = sorted(counts), min(counts), max(counts)
    so_far = zip(ends, accumulate(counts[it] for it in ends), strict=True)
    usual = next(end for end, count in so_far if count >= _USUAL_SHARE * counts.total())
    step = (usual - first) // (most - 1) + 1
    starts = range(first, usual + 1, step)
    spans = {
        f"{it}-{it + step - 1}" if step > 1 else str(it): range(it, it + step) for it in starts
    }
    if (rest := starts[-1] + step) <= last:
        spans[f"{rest}+" if rest < last else str(rest)] = range(rest, last + 1)
    return spans


def share_ending_in(report: Report, span: range) -> float:
    """The share of fights that ended in these rounds."""
    return sum(report.rounds.get(number, 0) for number in span) / report.fights


def _histogram(report: Report) -> dict[str, str]:
    shares = {label: share_ending_in(report, it) for label, it in round_spans(report).items()}
    return _bars(shares, max(shares.values()))


def _interval(estimate: Estimate, form: str) -> str:
    """With more digits than `form` has, if they are needed to show that the interval has width."""
    sign, digits, kind = form[:-3], int(form[-2]), form[-1]
    while 0 < estimate.margin * (100 if kind == "%" else 1) < 10**-digits / 2:
        digits += 1
    form = f"{sign}.{digits}{kind}"
    return f"{estimate.value:{form}} ({estimate.low:{form}} to {estimate.high:{form}})"


def _bars(shares: dict[str, float], full: float = 1) -> dict[str, str]:
    return {key: f"{it:6.1%} {'█' * round(30 * it / full)}".rstrip() for key, it in shares.items()}


def _section(title: str, rows: dict[str, str]) -> str:
    width = max(map(len, rows))
    return "\n".join([title, *(f"  {key:<{width}}  {text}" for key, text in rows.items())])


def _caveats(lines: list[str]) -> str:
    return "\n".join(["Not modelled", *(f"  {line}" for line in lines)])
