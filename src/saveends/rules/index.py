"""A game's conditions, homebrew included, indexed so that a question costs one lookup."""

from collections.abc import Collection, Mapping
from functools import cached_property, lru_cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from saveends.basics.names import fold, pick
from saveends.rules.facts import HEARS, Fact, read_fact
from saveends.rules.language import (
    EVERYONE,
    GIVEN,
    KINDS,
    AnyRule,
    Condition,
    Imply,
    React,
    Situational,
    While,
    Words,
)
from saveends.rules.vocabulary import StatReader, Vocabulary

Clauses = tuple[tuple[Fact, ...], ...]
"""What is still to be worked out for a rule: in each clause, one fact must be as it is wanted."""

HAS = "has:"
GAINING = "gaining:"
_CACHE = 1 << 16


Candidate = tuple[Any, str, frozenset[str], Clauses]
"""A rule, its condition, the conditions held that supply that, and what must still hold."""


class Range(Struct, frozen=True):
    """A `while` rule, ready to test. A bound or a stat that nobody entered is None."""

    condition: str
    rule: While
    stat: StatReader
    above: StatReader | None
    at_most: StatReader | None


@lru_cache(maxsize=1024)
def gaining(names: tuple[str, ...]) -> frozenset[str]:
    """The facts that say which conditions a creature is being given."""
    return frozenset(GAINING + name for name in names)


def implications(conditions: Mapping[str, Condition]) -> dict[str, list[str]]:
    """What each condition directly implies."""
    return {
        name: [rule.condition for rule in condition.rules if isinstance(rule, Imply)]
        for name, condition in conditions.items()
    }


class Rulebook:
    """The conditions in play, and the game's other overlayable `tables`."""

    def __init__(
        self,
        conditions: dict[str, Condition],
        tables: dict[str, Any],
        vocabulary: Vocabulary,
        states: Collection[str] = (),
    ) -> None:
        self.phrases: dict[str, Condition] = {}
        """What each phrase in its files was read as."""
        self.states = states
        """The states that its rules apply by name, which a later file may speak of."""
        self.conditions = conditions
        self.tables = tables
        self.vocabulary = vocabulary
        self.removed = tuple(name for name, it in conditions.items() if it.remove)
        self.names = tuple(
            sorted(
                n
                for n, it in conditions.items()
                if not (it.remove or it.role or it.feature or n == EVERYONE)
            )
        )
        """The conditions that can be applied."""
        self.linking = frozenset(name for name, it in conditions.items() if it.link)
        self.ranked = frozenset(name for name, it in conditions.items() if it.repeat == "highest")
        self.overhearing = frozenset(
            name
            for name, it in conditions.items()
            if any(isinstance(rule, React) and rule.of != "bearer" for rule in it.rules)
        )
        """The conditions with a rule that answers what happens to others."""
        self.features: dict[str, tuple[AnyRule, ...]] = {}
        """The rules that homebrew gives to traits and abilities, by their folded names."""
        for it in conditions.values():
            if feature := fold(it.feature or ""):
                self.features[feature] = self.features.get(feature, ()) + it.rules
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
        self.ranges_of = {
            kind: [it for it in self.ranges if kind in it.rule.kinds] for kind in KINDS
        }
        """Those that each kind of creature can be in."""
        self.implied = implications(conditions)
        self._implying: dict[str, list[str]] = {}
        for name, implied in self.implied.items():
            for other in implied:
                self._implying.setdefault(other, []).append(name)
        self.closure = lru_cache(_CACHE)(self._closure)
        self.labels = lru_cache(_CACHE)(self._labels)
        self.subjects = lru_cache(_CACHE)(self._subjects)
        self.candidates = lru_cache(_CACHE)(self._candidates)
        self._clauses = lru_cache(_CACHE)(self._unsettled)

    def _bound(self, bound: int | str | None) -> StatReader | None:
        if isinstance(bound, int):
            return lambda _: bound
        return None if bound is None else self.vocabulary.stats[bound]

    @cached_property
    def without_rules(self) -> "Rulebook":
        """The same book with no rules in any condition, to show what the conditions change."""
        bare = {name: replace(it, rules=()) for name, it in self.conditions.items()}
        return Rulebook(bare | {EVERYONE: self.conditions[EVERYONE]}, self.tables, self.vocabulary)

    @cached_property
    def for_text(self) -> "Rulebook":
        """The same book with only the conditions that printed text can mean."""
        meant = {name: it for name, it in self.conditions.items() if it.in_text}
        whole = len(meant) == len(self.conditions)
        return self if whole else Rulebook(meant, self.tables, self.vocabulary, self.states)

    def find(self, word: str) -> str:
        """The condition that a typed word stands for."""
        return word if word in self.names else pick("condition", word, self.names)

    def _labels(self, names: tuple[str, ...]) -> tuple[str, ...]:
        """How each of these conditions reads on a creature."""
        return tuple(self.conditions[name].label or name for name in names)

    def suppliers(self, name: str, among: set[str]) -> frozenset[str]:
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

    def _subjects(self, held: Words) -> frozenset[str]:
        """All that the rules of these conditions, and those for everyone, bear on."""
        rules = (rule for name in (*held, EVERYONE) for rule in self.conditions[name].rules)
        return frozenset(
            on for rule in rules if isinstance(rule, Situational) for on in rule.subjects
        )

    def _candidates(
        self, kind: type[Situational], held: tuple[str, ...], on: str, facts: frozenset[str]
    ) -> tuple[Candidate, ...]:
        """The rules of these conditions that the stated facts do not rule out."""
        among = set(held)
        return tuple(
            (rule, name, self.suppliers(name, among), clauses)
            for name in (*held, EVERYONE)
            for rule in self.conditions[name].rules
            if isinstance(rule, kind) and on in rule.subjects
            if (clauses := self.clauses(rule, held, facts)) is not None
        )

    def clauses(
        self, rule: Situational, held: Words, facts: frozenset[str], heard: bool = False
    ) -> Clauses | None:
        """What is left to work out for a rule, or None if the stated facts rule it out.

        If its event has been `heard` already, it does not matter to whom that happened.
        """
        when = HEARS[rule.of] + rule.when if isinstance(rule, React) and not heard else rule.when
        if not (when or rule.any or rule.unless):
            return ()
        return self._clauses(when, rule.any, rule.unless, held, facts)

    def clauses_of(self, words: Words, held: Words, facts: frozenset[str]) -> Clauses | None:
        """The same for some facts that must all be true."""
        return self._clauses(words, (), (), held, facts)

    def _unsettled(
        self, when: Words, any_of: Words, unless: Words, held: Words, facts: frozenset[str]
    ) -> Clauses | None:
        facts = facts | {HAS + name for name in held}
        clauses = [[read_fact(text)] for text in when]
        clauses += [[replace(it := read_fact(text), wanted=not it.wanted)] for text in unless]
        clauses += [[*map(read_fact, any_of)]] if any_of else []
        unsettled = [
            tuple(filter(self._is_worked_out, clause))
            for clause in clauses
            if not any(
                not self._is_worked_out(it) and (it.stated in facts) == it.wanted for it in clause
            )
        ]
        # What only the table knows comes last, so that it is assumed only where it would matter.
        unsettled.sort(key=lambda clause: any(fact.name == GIVEN for fact in clause))
        return tuple(unsettled) if all(unsettled) else None

    def _is_worked_out(self, fact: Fact) -> bool:
        if fact.name == "has" and not fact.role and fact.argument in self.for_text.conditions:
            return False
        words = self.vocabulary
        return fact.name == GIVEN or fact.name in words.tests or fact.name in words.probes
