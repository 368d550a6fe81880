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

from saveends.rules.prose.words import STATE, Words

Match = tuple[int, Any]
"""Where a phrase ends, and what it means."""
Scanner = Callable[[Words, int], Iterable[Match]]
"""Finds phrases that no template could list, such as numbers, at a place in a sentence."""

HERE = "here"
"""The category of no words at all, whose meaning is its place in the sentence."""
NUMBER = "0"
"""Among the words that a scanner's phrases start with: any number, or any dice."""

_PIECE = re.compile(r"\{[\w:]+\}|\\.|[\[\]()|]|[^\s\[\]()|{\\]+")
_FILLER_TEXT = "also additionally automatically immediately instantly magically simply suddenly"
_FILLERS = frozenset(_FILLER_TEXT.split())
"""Adverbs that change no rule, and so may stand anywhere in a phrase."""
_MOST_MEANINGS = 4
"""How many meanings are kept for one run of words."""


class _Step:
    """A point in some templates, and the ways on from it."""

    __slots__ = ("builders", "slots", "starts", "surveyed", "words")

    def __init__(self, *alternatives: "_Step") -> None:
        self.words: dict[str, list[_Step]] = {}
        self.slots: dict[str, list[tuple[str, _Step]]] = {}
        self.builders: list[Callable[..., Any]] = []
        self.starts: frozenset[str] | None = None
        """The words with which some way goes on from here, if those are known."""
        self.surveyed = False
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
        self._scanned: dict[str, frozenset[str]] = {}
        self.scan(HERE, lambda sentence, place: ((place, place),))

    def add(self, category: str, template: str, meaning: Any = None) -> None:
        """Add a phrase. `meaning` is a builder or a constant; by default, that of its one slot."""
        end = _Step()
        if meaning is None:
            end.builders.append(lambda **slots: next(iter(slots.values()), ()))
        else:
            end.builders.append(meaning if callable(meaning) else lambda **_: meaning)
        self.templates[category].include(_compile(reversed(_PIECE.findall(template)), end))

    def scan(self, category: str, scanner: Scanner, *starts: str) -> None:
        """Add a category whose phrases a function finds, which is asked only at any `starts`."""
        self.scanners[category] = scanner
        if starts:
            self._scanned[category] = frozenset(map(_key, starts))

    @cached_property
    def first_words(self) -> dict[str, frozenset[str]]:
        """The words that each category can start with, if known. Ask once all have been added."""
        starts = {
            category: self._starts(category) for category in [*self.templates, *self._scanned]
        }
        return {category: words for category, words in starts.items() if words is not None}

    def _starts(self, category: str) -> frozenset[str] | None:
        if category in self.scanners:
            return self._scanned.get(category)
        return self.survey(self.templates[category])

    def survey(self, step: _Step) -> frozenset[str] | None:
        """The words that can come next at a step; None if that could be any."""
        if not (step.surveyed or step.builders):
            step.surveyed = True
            inner = [self._starts(it) for it in step.slots if it != HERE]
            inner += [self.survey(after) for _, after in step.slots.get(HERE, ())]
            if None not in inner:
                step.starts = _FILLERS.union(map(_key, step.words), *filter(None, inner))
        return step.starts


def _key(word: str) -> str:
    """A word, or the stand-in for every number and roll of dice, or that for every state."""
    return NUMBER if word[-1:].isdigit() else STATE if word.startswith(STATE) else word


class Matcher:
    """The phrases that are in one sentence."""

    def __init__(self, phrases: Phrases, sentence: Words) -> None:
        self._phrases = phrases
        self._first_words = phrases.first_words
        self._sentence = sentence
        self._words = (*sentence.words, "")
        self._keys = tuple(map(_key, self._words))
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
        word, key = self._words[place], self._keys[place]
        if not (step.surveyed or step.builders):
            self._phrases.survey(step)
        if word in _FILLERS and (step.words or step.slots):
            self._follow(step, place + 1, slots, found)
        for after in step.words.get(word, ()):
            if after.starts is None or self._keys[place + 1] in after.starts:
                self._follow(after, place + 1, slots, found)
        for category, ways in step.slots.items():
            if category in self._first_words and key not in self._first_words[category]:
                continue
            matches = self._found.get((category, place))
            for end, meaning in self.at(category, place) if matches is None else matches:
                for name, after in ways:
                    if after.starts is None or self._keys[end] in after.starts:
                        self._follow(after, end, {**slots, name: meaning}, found)
        for build in step.builders:
            rivals = [meaning for end, meaning in found if end == place]
            if len(rivals) < _MOST_MEANINGS:
                meaning = build(**slots)
                if meaning is not None and meaning not in rivals:
                    found.append((place, meaning))
