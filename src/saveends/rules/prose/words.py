"""Cutting printed text into sentences, and sentences into words."""

import re
from collections.abc import Collection, Iterable
from typing import NamedTuple

SPEAKER = "<speaker>"
"""The one word that stands for any way in which a creature's text names it."""
STATE = "~"
"""What is put before a word such as `burning`, if the creature's text invents that state."""

Span = tuple[int, int]
"""From one word up to another, by their places in the sentence."""

_SENTENCE_END = re.compile(
    r"(?=[ \n])"  # This only saves trying the rest at every letter.
    r"(?:(?:(?<=[.!?])|(?<=[.!?]\*\*)) +(?=[A-Z*])(?!\w+! trait)|\n+"
    # The full stop was left out.
    r"|(?:(?<= turn)|(?<= squares)|(?<= encounter)|(?<= ends\)))"
    r" (?=(?:Additionally|However|Any|Each|If|Whenever|While|At the)\b))"
)
_WORD = re.compile(r"[+-]?\d*d\d+(?:[+-]\d+)?\b|[+-]?\d+\w*|'s\b|\w+(?:-\w+|'(?!s\b)\w+)*|[^\s*_]")
_REMARK = re.compile(r"\((?:see [^()]*|no action required)\)|; see [^()]*(?=\))")
"""What is printed in brackets and changes nothing."""
_WHOEVER_ACTS = re.compile(r"\b(?:[Aa]n?|[Oo]ne) (?:[a-z]+ ){1,2}acting this turn")
"""How a feature that many creatures share speaks of its user."""
_PLAIN = str.maketrans("’−–", "'--")
_NEXT_WORD = re.compile(r" (\w+)")
_CONTRACTIONS = {
    f"{who}'{short}": (who, verb)
    for who in ("they", "you")
    for short, verb in (("re", "are"), ("ve", "have"))
}
_ALWAYS = 3
_NOT_NAMES = frozenset({"the", "of", "a", "an", "and", "target", "creature", "enemy", "ally"})


class Words(NamedTuple):
    """A sentence in lower case, without its commas and its full stop."""

    words: tuple[str, ...]
    commas: frozenset[int]
    """The places of the words that come after a comma."""
    printed: tuple[str, ...] = ()
    """Each word as it was printed, by which a name can be told."""
    names: frozenset[str] = frozenset()
    """The words of the speaker's name."""


def sentences(text: str) -> list[str]:
    """The sentences of a passage, as printed."""
    return [sentence for part in _SENTENCE_END.split(text) if (sentence := part.strip())]


def split(text: str, name: str, states: Collection[str]) -> tuple[Words, list[Span]]:
    """The words of a text that belongs to `name`, and the characters that each takes up."""
    names = set(_WORD.findall(name.translate(_PLAIN).lower())) - _NOT_NAMES
    words: list[str] = []
    places: list[Span] = []
    commas = set()
    plain = _REMARK.sub(lambda it: " " * len(it[0]), text.translate(_PLAIN))
    whoever = {it.start(): it.end() for it in _WHOEVER_ACTS.finditer(plain)}
    for match in _WORD.finditer(plain.rstrip(". *")):
        word, (start, end) = match[0].lower(), match.span()
        if places and start < places[-1][1]:
            continue
        if start in whoever:
            word, end = SPEAKER, whoever[start]
        if word == ",":
            commas.add(len(words))
            continue
        if word == "the" and words[-1:] == [word]:
            continue
        if word in _CONTRACTIONS:
            first, word = _CONTRACTIONS[word]
            words.append(first)
            places.append((start, start + len(first)))
            start += len(first)
        if word in names:
            if words and words[-1] in ("the", SPEAKER) and len(words) not in commas:
                words.pop()
                word, start = SPEAKER, places.pop()[0]
            elif match[0][0].isupper():
                word = SPEAKER
        words.append(STATE + word if word in states else word)
        places.append((start, end))
    if words[-1:] == ["the"]:
        words[-1] = "them"  # No sentence ends so, but a misprint may.
    printed = tuple(text[start:end] for start, end in places)
    return Words(tuple(words), frozenset(commas), printed, frozenset(names)), places


def full_name(name: str, passages: Iterable[str]) -> str:
    """The name, with a word that its text always adds: the Marauder's `the marauder lord`."""
    mentions = " ".join(passages).lower().split(f"the {name.rpartition(' ')[2].lower()}")[1:]
    after = [found[1] if (found := _NEXT_WORD.match(it)) else "" for it in mentions]
    always = len(after) >= _ALWAYS and len(set(after)) == 1 and not after[0].endswith("s")
    return f"{name} {after[0]}" if always and after[0] not in _NOT_NAMES | {"can"} else name


def names_another(words: Iterable[str]) -> bool:
    """Whether these words speak of any creature but the speaker."""
    return any(word.startswith(("target", "creature", "enem", "ally", "allies")) for word in words)
