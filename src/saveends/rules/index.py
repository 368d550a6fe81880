"""A game's conditions, homebrew included, indexed so that a question costs one lookup."""

from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from msgspec.structs import replace

from saveends.basics.names import pick
from saveends.rules.language import EVERYONE, Condition, Imply, Situational, While
from saveends.rules.vocabulary import StatReader, Test, Vocabulary

Clauses = tuple[tuple[tuple[Test, bool], ...], ...]

HAS = "has:"
GAINING = "gaining:"
_CACHE = 1 << 16


class Candidate(NamedTuple):
    """A rule that applies if, in each of `clauses`, some test gives the wanted answer."""

    rule: Any
    condition: str
    suppliers: frozenset[str]
    clauses: Clauses


class Range(NamedTuple):
    """A `while` rule, ready to test. A bound or a stat that nobody entered is None."""

    condition: str
    rule: While
    stat: StatReader
    above: StatReader | None
    at_most: StatReader | None


def implications(conditions: Mapping[str, Condition]) -> dict[str, list[str]]:
    """What each condition directly implies."""
    return {
        name: [rule.condition for rule in condition.rules if isinstance(rule, Imply)]
        for name, condition in conditions.items()
    }


class Rulebook:
    """The conditions in play, and the game's other overlayable `tables`."""

    def __init__(
        self, conditions: dict[str, Condition], tables: dict[str, Any], vocabulary: Vocabulary
    ) -> None:
        self.conditions = conditions
        self.tables = tables
        self.vocabulary = vocabulary
        self.removed = tuple(name for name, it in conditions.items() if it.remove)
        self.names = tuple(
            sorted(n for n, it in conditions.items() if not (it.remove or it.role or n == EVERYONE))
        )
        """The conditions that can be applied."""
        self.linking = frozenset(name for name, it in conditions.items() if it.link)
        self.ranked = frozenset(name for name, it in conditions.items() if it.repeat == "highest")
        self.ranges = [
            Range(
                name,
                rule,
                vocabulary.stats[rule.stat],
                self._bound(rule.above),
                self._bound(rule.at_most),
            )
            for name, condition in conditions.items()
            for rule in condition.rules
            if isinstance(rule, While)
        ]
        self.implied = implications(conditions)
        self._implying: dict[str, list[str]] = {}
        for name, implied in self.implied.items():
            for other in implied:
                self._implying.setdefault(other, []).append(name)
        self.closure = lru_cache(_CACHE)(self._closure)
        self.candidates = lru_cache(_CACHE)(self._candidates)

    def _bound(self, bound: int | str | None) -> StatReader | None:
        if isinstance(bound, int):
            return lambda _: bound
        return None if bound is None else self.vocabulary.stats[bound]

    @cached_property
    def without_rules(self) -> "Rulebook":
        """The same book with no rules in any condition, to show what the conditions change."""
        bare = {name: replace(it, rules=()) for name, it in self.conditions.items()}
        return Rulebook(bare | {EVERYONE: self.conditions[EVERYONE]}, self.tables, self.vocabulary)

    def find(self, word: str) -> str:
        """The condition that a typed word stands for."""
        return word if word in self.names else pick("condition", word, self.names)

    def labels(self, names: tuple[str, ...]) -> tuple[str, ...]:
        """How each of these conditions reads on a creature."""
        return tuple(self.conditions[name].label or name for name in names)

    def _suppliers(self, name: str, among: set[str]) -> frozenset[str]:
        """Those of these conditions that are, or imply, the named one."""
        found, waiting = {name}, [name]
        for each in waiting:
            fresh = [it for it in self._implying.get(each, ()) if it in among and it not in found]
            found.update(fresh)
            waiting += fresh
        return frozenset(found & among)

    def _closure(self, names: tuple[str, ...], barred: tuple[str, ...]) -> tuple[str, ...]:
        """These conditions and all that they imply, less the barred."""
        found = {*barred, *self.removed}
        kept = []
        waiting = list(names)
        while waiting:
            name = waiting.pop()
            if name not in found:
                found.add(name)
                kept.append(name)
                waiting += self.implied[name]
        return tuple(sorted(kept))

    def _candidates(
        self, kind: type[Situational], held: tuple[str, ...], on: str, facts: frozenset[str]
    ) -> tuple[Candidate, ...]:
        """The rules of these conditions that the stated facts do not rule out."""
        facts = facts | {HAS + name for name in held}
        among = set(held)
        tests, found = self.vocabulary.tests, []
        for name in (*held, EVERYONE):
            for rule in self.conditions[name].rules:
                if not isinstance(rule, kind) or on not in rule.hooks:
                    continue
                clauses = [[(fact, True)] for fact in rule.when]
                clauses += [[(fact, False)] for fact in rule.unless]
                clauses += [[(fact, True) for fact in rule.any]] if rule.any else []
                unsettled = tuple(
                    tuple((tests[f], wanted) for f, wanted in clause if f in tests)
                    for clause in clauses
                    if not any(f not in tests and (f in facts) == w for f, w in clause)
                )
                if all(unsettled):
                    found.append(Candidate(rule, name, self._suppliers(name, among), unsettled))
        return tuple(found)
