"""A simulation's report in words, with a bar for each share."""

from saveends.analysis.reports import DRAW, MOST_ROUNDS, Comparison, Estimate, Report
from saveends.engine.state.messages import words


@words.register
def _report(report: Report) -> str:
    return f"{_findings(report)}\n\n{_caveats(report.not_modelled)}"


@words.register
def comparison_text(both: Comparison, change: str = "Changed") -> str:
    """Both reports and their difference. `change` names the second, as `Without dazed`."""
    rows = {f"{side} win": _interval(gain, "+.1%") for side, gain in both.win_rates.items()}
    rows["rounds"] = _interval(both.mean_rounds, "+.2f")
    return "\n\n".join(
        [
            f"As written: {_findings(both.before)}",
            f"{change}: {_findings(both.after)}",
            _section(f"{change}, less as written, with 95% intervals", rows),
            _caveats(list(dict.fromkeys(both.before.not_modelled + both.after.not_modelled))),
        ]
    )


def _findings(report: Report) -> str:
    """Everything but what was not modelled."""
    cut = ", interrupted" if report.interrupted else ""
    wins = {side: _interval(rate, ".1%") for side, rate in report.win_rates.items()}
    draws = f"{report.draws / report.fights:.1%} (nobody left, or {MOST_ROUNDS} rounds)"
    sections = {
        "Wins, with 95% intervals": wins | ({DRAW: draws} if report.draws else {}),
        f"Rounds: {_interval(report.mean_rounds, '.2f')} on average": _histogram(report),
        "Drops, in this share of fights": _bars(report.drops),
        "Conditions, at the start of this share of turns": _bars(report.uptime),
    }
    head = f"{report.fights:,} fights, {report.turns:,} turns, seed {report.seed}{cut}."
    return "\n\n".join([head, *(_section(*pair) for pair in sections.items() if pair[1])])


def _histogram(report: Report) -> dict[str, str]:
    least, most = min(report.rounds), max(report.rounds)
    step = (most - least) // 15 + 1
    bins = {
        f"{start}-{start + step - 1}" if step > 1 else str(start): range(start, start + step)
        for start in range(least, most + 1, step)
    }
    counts = {label: sum(report.rounds.get(n, 0) for n in span) for label, span in bins.items()}
    shares = {label: count / report.fights for label, count in counts.items()}
    return _bars(shares, max(shares.values()))


def _interval(estimate: Estimate, form: str) -> str:
    return f"{estimate.value:{form}} ({estimate.low:{form}} to {estimate.high:{form}})"


def _bars(shares: dict[str, float], full: float = 1) -> dict[str, str]:
    return {key: f"{it:6.1%} {'█' * round(30 * it / full)}".rstrip() for key, it in shares.items()}


def _section(title: str, rows: dict[str, str]) -> str:
    width = max(map(len, rows))
    return "\n".join([title, *(f"  {key:<{width}}  {text}" for key, text in rows.items())])


def _caveats(lines: list[str]) -> str:
    return "\n".join(["Not modelled", *(f"  {line}" for line in lines)])
