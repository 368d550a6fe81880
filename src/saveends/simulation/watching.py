"""Seeing whether the rules in which two versions of a fight differ ever come into play."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from saveends.analysis.reports import Compared
from saveends.engine.commands import Command
from saveends.engine.state.events import Gained
from saveends.engine.state.messages import AppliedRule
from saveends.rules.blanks import in_general
from saveends.rules.index import Rulebook
from saveends.rules.language import EVERYONE, AnyRule, Area, Imply, Note, While
from saveends.simulation.arena import Arena, Setup
from saveends.simulation.tally import Tally

Differences = dict[str, list[tuple[str, AnyRule]]]
"""For each condition that differs, the rules that only one version has, each with its table."""


def differences(book: Rulebook, other: Rulebook) -> Differences:
    """What a book has that another lacks, or has otherwise."""
    found: Differences = {}
    for name, condition in book.conditions.items():
        if not condition.remove and condition != other.conditions.get(name):
            theirs = _rules_of(other, name)
            found[name] = [it for it in _rules_of(book, name) if it not in theirs]
    return found


def _rules_of(book: Rulebook, name: str) -> list[tuple[str, AnyRule]]:
    """A condition's rules, and those that its source has meanwhile."""
    if (condition := book.conditions.get(name)) is None or condition.remove:
        return []
    tables = dict.fromkeys((name, condition.link or name))
    rules = [(table, rule) for table in tables for rule in book.conditions[table].rules]
    return [it for it in rules if not isinstance(it[1], Note)]  # a note has no moment to fire at


class WatchedArena(Arena):
    """An arena that also tallies which conditions come up, and which rules apply."""

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._at_start = {name for it in self.fight.living() for name in it.conditions}
        self._came_up: set[str] = set()
        self._fired: set[tuple[str, str]] = set()
        find = self.fight.rules

        def find_and_note(*question: Any, **more: Any) -> Sequence[AppliedRule[Any]]:
            found = find(*question, **more)
            for it in found:
                self._fired.add((it.condition, it.rule.says))
            return found

        self.fight.rules = find_and_note  # type: ignore[method-assign, assignment]

    def play(self, seed: int, run: int) -> tuple[str, int]:
        self._came_up, self._fired = set(self._at_start), set()
        ending = super().play(seed, run)
        self.tally.came_up.update(self._came_up)
        self.tally.fired.update(self._fired)
        return ending

    def do(self, command: Command) -> bool:
        if done := super().do(command):
            for event in self.fight.events:
                if type(event) is Gained:
                    self._came_up.update(event.conditions)
        return done


def compared(books: Sequence[Rulebook], tallies: Sequence[Tally]) -> Iterator[Compared]:
    """How far the fights of two versions tried each condition in which they differ."""
    watched = (differences(books[0], books[1]), differences(books[1], books[0]))
    conditions = books[0].conditions | books[1].conditions
    for name in sorted(watched[0].keys() | watched[1].keys()):
        versions = [
            (it[name], tally) for it, tally in zip(watched, tallies, strict=True) if name in it
        ]
        fights = max(tally.came_up[name] for _, tally in versions)
        counts: Counter[str] = Counter()
        for rules, tally in versions:
            for table, rule in rules:
                says = in_general(rule)
                counts[says] = max(counts[says], _firings(tally, table, rule))
        if name == EVERYONE:
            fights = tallies[0].winners.total()
        elif conditions[name].feature:  # nobody gains a trait, so it shows only by its rules
            fights = max(counts.values(), default=0)
        fired = [says for says, count in counts.items() if count]
        unfired = [says for says, count in counts.items() if not count]
        yield Compared(conditions[name].feature or name, fights, fired, unfired)


def _firings(tally: Tally, table: str, rule: AnyRule) -> int:
    """In how many fights a rule applied. One that an effect or a trait carries is everyone's."""
    match rule:
        case While():
            return tally.came_up[table]
        case Imply():
            return min(tally.came_up[table], tally.came_up[rule.condition])
        case Area():
            return max((_firings(tally, EVERYONE, it) for it in rule.rules), default=0)
    return tally.fired[table, rule.says] or tally.fired[EVERYONE, rule.says]
