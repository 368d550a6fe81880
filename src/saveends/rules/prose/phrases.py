"""Phrases written as templates, and the matcher that finds every way in which they fit.

    takes? {amount} [{type}] damage (to|against) {victim:who}

`[...]` may be left out, `(a|b)` is a choice, and `takes?` is `take` or `takes`. `{amount}` is any
phrase of that category. Its meaning goes to the template's builder as the argument `amount`, or
under the name before the colon, or nowhere if that is `_`. A builder turns a match down by
returning None.

English is ambiguous, so the matcher keeps alternatives where a parser library would commit to the
first. It works out each category at each place once, which bounds its time.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import chain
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
_FILLER_TEXT = """
    also additionally automatically immediately instantly likewise magically simply still suddenly
"""
_FILLERS = frozenset(_FILLER_TEXT.split())
"""Adverbs that change no rule, and so may stand anywhere in a phrase."""
_MOST_MEANINGS = 8
"""How many meanings are kept for one run of words."""

_Keys = frozenset[str] | None
"""The words that could come at some point, each as its `_key`; None if any could."""
_Opening = tuple[str, _Keys, _Keys, list[tuple[str, "_Step"]]]
"""A slot's category, what can start such a phrase, what can follow it, and the ways on."""


class _Step:
    """A point in some templates, and the ways on from it."""

    __slots__ = ("builders", "openings", "slots", "starts", "surveyed", "words")

    def __init__(self, *alternatives: "_Step") -> None:
        self.words: dict[str, list[_Step]] = {}
        self.slots: dict[str, list[tuple[str, _Step]]] = {}
        self.builders: list[Callable[..., Any]] = []
        self.starts: _Keys = None
        """The words with which some way goes on from here."""
        self.surveyed = False
        self.openings: list[_Opening] | None = None
        """The slots as the matcher uses them, from the first time that it comes here."""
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

    def openings(self, step: _Step) -> list[_Opening]:
        """A step's slots, with the words by which to rule each out. Ask once all are added."""
        for after in chain.from_iterable(step.words.values()):
            self._survey(after)
        return [
            (category, self._starts(category), _either([self._survey(it) for _, it in ways]), ways)
            for category, ways in step.slots.items()
        ]

    def _starts(self, category: str) -> _Keys:
        if category in self.scanners:
            return self._scanned.get(category)
        return self._survey(self.templates[category])

    def _survey(self, step: _Step) -> _Keys:
        if not (step.surveyed or step.builders):
            step.surveyed = True
            inner = [self._starts(it) for it in step.slots if it != HERE]
            inner += [self._survey(after) for _, after in step.slots.get(HERE, ())]
            step.starts = _either([_FILLERS.union(map(_key, step.words)), *inner])
        return step.starts


def _either(choices: list[_Keys]) -> _Keys:
    """The words of them all."""
    if len(choices) == 1:
        return choices[0]
    return None if None in choices else frozenset().union(*filter(None, choices))


@lru_cache(maxsize=4096)
def _key(word: str) -> str:
    """A word, or the stand-in for every number and roll of dice, or that for every state."""
    return NUMBER if word[-1:].isdigit() else STATE if word.startswith(STATE) else word


class Matcher:
    """The phrases that are in one sentence."""

    def __init__(self, phrases: Phrases, sentence: Words) -> None:
        self._phrases = phrases
        self._sentence = sentence
        self._words = (*sentence.words, "")
        self._keys = tuple(map(_key, self._words))
        self._found: list[dict[str, list[Match]]] = [{} for _ in self._words]

    def whole(self, category: str) -> list[Any]:
        """Each meaning that the sentence has, read to its last word as one such phrase."""
        last = len(self._sentence.words)
        return [meaning for end, meaning in self.at(category, 0) if end == last]

    def at(self, category: str, place: int) -> list[Match]:
        """Each such phrase that starts at this place."""
        found = self._found[place].get(category)
        if found is None:
            found = self._found[place][category] = []
            if scanner := self._phrases.scanners.get(category):
                found += scanner(self._sentence, place)
            else:
                self._follow(self._phrases.templates[category], place, {}, found)
        return found

    def _follow(self, step: _Step, place: int, slots: dict[str, Any], found: list[Match]) -> None:
        word, keys = self._words[place], self._keys
        if step.openings is None:
            step.openings = self._phrases.openings(step)
        if word in _FILLERS and (step.words or step.slots):
            self._follow(step, place + 1, slots, found)
        if word in step.words:
            for after in step.words[word]:
                if after.starts is None or keys[place + 1] in after.starts:
                    self._follow(after, place + 1, slots, found)
        for category, starts, sequels, ways in step.openings:
            if starts is not None and keys[place] not in starts:
                continue
            if (matches := self._found[place].get(category)) is None:
                if sequels is not None and sequels.isdisjoint(keys[place:]):
                    continue
                matches = self.at(category, place)
            for end, meaning in matches:
                for name, after in ways:
                    if after.starts is None or keys[end] in after.starts:
                        filled = slots if name == "_" else {**slots, name: meaning}
                        self._follow(after, end, filled, found)
        for build in step.builders:
            rivals = [meaning for end, meaning in found if end == place] if found else []
            if len(rivals) < _MOST_MEANINGS:
                meaning = build(**slots)
                if meaning is not None and meaning not in rivals:
                    found.append((place, meaning))
