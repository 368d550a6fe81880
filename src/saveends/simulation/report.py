"""What many simulated fights come to, with 95% confidence intervals."""

from collections import Counter
from collections.abc import Iterator
from math import sqrt

from msgspec import Struct

from saveends.basics.names import roll_call
from saveends.simulation.bouts import DRAW, MOST_ROUNDS, Arena, Tally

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

    def text(self, form: str) -> str:
        """The value, then its interval, each in this format."""
        return f"{self.value:{form}} ({self.low:{form}} to {self.high:{form}})"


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

    @classmethod
    def of(cls, arena: Arena, tally: Tally, seed: int, asked: int) -> "Report":
        """The report on a tally of this arena's fights."""
        fights, book = tally.winners.total(), arena.fight.book
        uptime: Counter[str] = Counter()
        for conditions, turns in sorted(tally.held.items()):
            uptime.update({name: turns for name in conditions if name in book.names})
        wins = {side: tally.winners[side] for side in arena.sides}
        return cls(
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
            not_modelled=list(_not_modelled(arena)),
        )

    def findings(self) -> str:
        """Everything but what was not modelled."""
        cut = ", interrupted" if self.interrupted else ""
        wins = {side: rate.text(".1%") for side, rate in self.win_rates.items()}
        draws = f"{self.draws / self.fights:.1%} (nobody left, or {MOST_ROUNDS} rounds)"
        sections = {
            "Wins, with 95% intervals": wins | ({DRAW: draws} if self.draws else {}),
            f"Rounds: {self.mean_rounds.text('.2f')} on average": self._histogram(),
            "Drops, in this share of fights": _bars(self.drops),
            "Conditions, at the start of this share of turns": _bars(self.uptime),
        }
        head = f"{self.fights:,} fights, {self.turns:,} turns, seed {self.seed}{cut}."
        return "\n\n".join([head, *(_section(*pair) for pair in sections.items() if pair[1])])

    def _histogram(self) -> dict[str, str]:
        least, most = min(self.rounds), max(self.rounds)
        step = (most - least) // 15 + 1
        bins = {
            f"{start}-{start + step - 1}" if step > 1 else str(start): range(start, start + step)
            for start in range(least, most + 1, step)
        }
        counts = {label: sum(self.rounds.get(n, 0) for n in span) for label, span in bins.items()}
        shares = {label: count / self.fights for label, count in counts.items()}
        return _bars(shares, max(shares.values()))

    def __str__(self) -> str:
        return f"{self.findings()}\n\n{_caveats(self.not_modelled)}"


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

    def told(self, change: str) -> str:
        """Both reports and their difference. `change` names the second, as `Without dazed`."""
        rows = {f"{side} win": gain.text("+.1%") for side, gain in self.win_rates.items()}
        rows["rounds"] = self.mean_rounds.text("+.2f")
        return "\n\n".join(
            [
                f"As written: {self.before.findings()}",
                f"{change}: {self.after.findings()}",
                _section(f"{change}, less as written, with 95% intervals", rows),
                _caveats(list(dict.fromkeys(self.before.not_modelled + self.after.not_modelled))),
            ]
        )

    def __str__(self) -> str:
        return self.told("Changed")


def _bars(shares: dict[str, float], full: float = 1) -> dict[str, str]:
    return {key: f"{it:6.1%} {'█' * round(30 * it / full)}".rstrip() for key, it in shares.items()}


def _section(title: str, rows: dict[str, str]) -> str:
    width = max(map(len, rows))
    return "\n".join([title, *(f"  {key:<{width}}  {text}" for key, text in rows.items())])


def _caveats(lines: list[str]) -> str:
    return "\n".join(["Not modelled", *(f"  {line}" for line in lines)])


def _not_modelled(arena: Arena) -> Iterator[str]:
    fight, tactics = arena.fight, arena.tactics
    yield "There is no map, so conditions that only hinder movement are undervalued."
    creatures = fight.living()
    abilities = {
        (it.like or it.name, a.name): a for it in creatures for a in tactics.known[it.name]
    }
    used = [attack for attack in abilities.values() if tactics.is_usable(attack)]
    partial = sum(not tactics.is_automated(fight, attack) for attack in used)
    traits = sum(len(fight.blocks.peek(key).traits) for key in {it.like for it in creatures} if key)
    idle = len(abilities) - len(used)
    yield f"Abilities: {len(abilities)}. Never used: {idle}. Used, not all automated: {partial}."
    yield f"Traits that are not automated: {traits}."
    if unarmed := [it.name for it in creatures if not tactics.attacks[it.name]]:
        yield f"With no ability to use, these do not attack: {roll_call(unarmed)}."
    if endless := [it.name for it in creatures if not tactics.can_drop(it)]:
        pool = fight.game.health.word
        yield f"With no {pool} limit entered, these never drop: {roll_call(endless)}."
