"""Phrases written as templates, and the matcher that finds every way in which they fit.

    takes? {amount} [{type}] damage (to|against) {victim:who}

`[...]` may be left out, `(a|b)` is a choice, and `takes?` is `take` or `takes`. `{amount}` is any
phrase of that category. Its meaning goes to the template's builder as the argument `amount`, or
under the name before the colon. A builder turns a match down by returning None.

English is ambiguous, so the matcher keeps alternatives where a parser library would commit to the
first. It works out each category at each place once, which bounds its time.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import Any

from saveends.rules.prose.words import Words

Match = tuple[int, Any]
"""Where a phrase ends, and what it means."""
Scanner = Callable[[Words, int], Iterable[Match]]
"""Finds phrases that no template could list, such as numbers, at a place in a sentence."""

_PIECE = re.compile(r"\{[\w:]+\}|\\.|[\[\]()|]|[^\s\[\]()|{\\]+")
_MOST_MEANINGS = 4
"""How many meanings are kept for one run of words."""


class _Step:
    """A point in some templates, and the ways on from it."""

    __slots__ = ("builders", "slots", "words")

    def __init__(self, *alternatives: "_Step") -> None:
        self.words: dict[str, list[_Step]] = {}
        self.slots: dict[str, list[tuple[str, _Step]]] = {}
        self.builders: list[Callable[..., Any]] = []
        for other in alternatives:
            self.include(other)

    def include(self, other: "_Step") -> None:
        for word, steps in other.words.items():
            self.words.setdefault(word, []).extend(steps)
        for category, slots in other.slots.items():
            self.slots.setdefault(category, []).extend(slots)
        self.builders += other.builders


def _compile(pieces: Iterator[str], after: _Step) -> _Step:
    """The first step of a template or a bracket, whose pieces are given from last to first."""
    choices, step = [], after
    for piece in pieces:
        if piece in ("(", "["):
            break
        if piece == "|":
            choices.append(step)
            step = after
        elif piece == ")":
            step = _compile(pieces, step)
        elif piece == "]":
            step = _Step(_compile(pieces, step), step)
        else:
            step = _before(piece, step)
    return _Step(step, *reversed(choices)) if choices else step


def _before(piece: str, after: _Step) -> _Step:
    step = _Step()
    if piece.startswith("{"):
        name, _, category = piece[1:-1].partition(":")
        step.slots[category or name] = [(name, after)]
    elif piece.endswith("s?"):
        step.words = {piece[:-2]: [after], piece[:-1]: [after]}
    else:
        step.words[piece.removeprefix("\\")] = [after]
    return step


class Phrases:
    """A grammar: categories, each with its phrases."""

    def __init__(self) -> None:
        self.templates: dict[str, _Step] = defaultdict(_Step)
        self.scanners: dict[str, Scanner] = {}
        self._first_words: dict[str, frozenset[str] | None] = {}

    def add(self, category: str, template: str, meaning: Any = None) -> None:
        """Add a phrase. `meaning` is a builder or a constant; by default, that of its one slot."""
        end = _Step()
        if meaning is None:
            end.builders.append(lambda **slots: next(iter(slots.values()), ()))
        else:
            end.builders.append(meaning if callable(meaning) else lambda **_: meaning)
        self.templates[category].include(_compile(reversed(_PIECE.findall(template)), end))

    def scan(self, category: str, scanner: Scanner) -> None:
        """Add a category whose phrases a function finds."""
        self.scanners[category] = scanner

    @cached_property
    def first_words(self) -> dict[str, frozenset[str]]:
        """The words that each category can start with, if known. Ask once all have been added."""
        starts = {category: self._starts(category) for category in list(self.templates)}
        return {category: words for category, words in starts.items() if words is not None}

    def _starts(self, category: str) -> frozenset[str] | None:
        """The words that a category's phrases start with; None if that could be any."""
        if category not in self._first_words:
            self._first_words[category] = None
            first = self.templates[category]
            if not (category in self.scanners or first.builders):
                inner = [self._starts(it) for it in first.slots]
                if None not in inner:
                    self._first_words[category] = frozenset(first.words).union(*filter(None, inner))
        return self._first_words[category]


class Matcher:
    """The phrases that are in one sentence."""

    def __init__(self, phrases: Phrases, sentence: Words) -> None:
        self._phrases = phrases
        self._first_words = phrases.first_words
        self._sentence = sentence
        self._words = (*sentence.words, "")
        self._found: dict[tuple[str, int], list[Match]] = {}

    def whole(self, category: str) -> list[Any]:
        """Each meaning that the sentence has, read to its last word as one such phrase."""
        last = len(self._sentence.words)
        return [meaning for end, meaning in self.at(category, 0) if end == last]

    def at(self, category: str, place: int) -> list[Match]:
        """Each such phrase that starts at this place."""
        found = self._found.get((category, place))
        if found is None:
            found = self._found[category, place] = []
            if scanner := self._phrases.scanners.get(category):
                found += scanner(self._sentence, place)
            else:
                self._follow(self._phrases.templates[category], place, {}, found)
        return found

    def _follow(self, step: _Step, place: int, slots: dict[str, Any], found: list[Match]) -> None:
        word = self._words[place]
        for after in step.words.get(word, ()):
            self._follow(after, place + 1, slots, found)
        for category, ways in step.slots.items():
            if category in self._first_words and word not in self._first_words[category]:
                continue
            matches = self._found.get((category, place))
            for end, meaning in self.at(category, place) if matches is None else matches:
                for name, after in ways:
                    self._follow(after, end, {**slots, name: meaning}, found)
        for build in step.builders:
            rivals = [meaning for end, meaning in found if end == place]
            if len(rivals) < _MOST_MEANINGS:
                meaning = build(**slots)
                if meaning is not None and meaning not in rivals:
                    found.append((place, meaning))
