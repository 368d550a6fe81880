"""Hooks: a creature's rules on one subject, narrowed once for each occasion that asks for them.

Its conditions' rules come from the `Rulebook`, and its traits' from `Readings`. A hook has none
of the fight's state, so it outlasts commands. `Subjects` says which hooks a creature has now.
"""

from collections.abc import Mapping
from typing import Any

from saveends.engine.state.messages import AppliedRule
from saveends.rules.index import Candidate, Clauses, Rulebook
from saveends.rules.language import Situational, Words

BySubject = Mapping[str, tuple[AppliedRule[Any], ...]]

Occasion = tuple[type[Situational], Words, frozenset[str]]
"""The kind of rule that is wanted, the conditions that its bearer has, and the stated facts."""

Sifted = tuple[tuple[Candidate, ...], tuple[tuple[AppliedRule[Any], Clauses], ...]]
"""The conditions' rules and the traits' that may apply, each with what must still hold."""


class Hook(dict[Occasion, Sifted]):
    """The rules on one subject, such as `own-roll` or `damaged`."""

    __slots__ = ("book", "carried", "on", "overheard", "traits")

    def __init__(
        self,
        book: Rulebook,
        on: str,
        traits: tuple[AppliedRule[Any], ...],
        carried: bool,
        overheard: bool,
    ) -> None:
        self.book, self.on, self.traits = book, on, traits
        self.carried = carried
        """Whether an effect, or the action under way, may have rules of its own on it too."""
        self.overheard = overheard
        """Whether another creature's reaction, or its area, may have a rule on it."""

    def __missing__(self, occasion: Occasion) -> Sifted:
        kind, held, facts = occasion
        traits = tuple(
            (it, clauses)
            for it in self.traits
            if type(it.rule) is kind
            if (clauses := self.book.clauses(it.rule, held, facts)) is not None
        )
        self[occasion] = sifted = self.book.candidates(kind, held, self.on, facts), traits
        return sifted


class HookCache(dict[tuple[Words, frozenset[str], frozenset[str]], dict[str, Hook]]):
    """For a creature with these traits, a hook on each subject that matters to it.

    The key is its conditions, the events that others overhear, and the subjects of carried rules.
    """

    def __init__(self, book: Rulebook, traits: BySubject) -> None:
        self.book, self.traits = book, traits
        self._made: dict[tuple[str, bool, bool], Hook] = {}

    def __missing__(self, key: tuple[Words, frozenset[str], frozenset[str]]) -> dict[str, Hook]:
        held, overheard, carried = key
        subjects = self.book.subjects(held).union(self.traits, overheard, carried)
        self[key] = hooks = {on: self._hook(on, on in carried, on in overheard) for on in subjects}
        return hooks

    def _hook(self, on: str, carried: bool, overheard: bool) -> Hook:
        if (key := (on, carried, overheard)) not in self._made:
            self._made[key] = Hook(self.book, on, self.traits.get(on, ()), carried, overheard)
        return self._made[key]
