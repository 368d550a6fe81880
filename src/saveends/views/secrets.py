"""Telling whether text that a user typed speaks of a creature that the players have not seen.

This is the only place where text is searched. It errs on the side of saying nothing.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from saveends.basics.names import fold, stem_of, without_accents
from saveends.engine.state.records import Block, Creature

_COMMON = re.compile("a|an|and|at|by|de|for|from|in|of|on|the|to|with|squad")
"""Words in a name that give nothing away."""

_ENDINGS = ((r"men$", "man"), (r"(?<=..)[es]+$", ""), (r"y$", "i"), (r"v$", "f"))
"""In turn, these bring a singular and its plural to one stem: `wolf`, `harpi`, `sorcer`."""

_TELLING_LENGTH = 4
"""A stem this long is recognised at the start of a longer word too, as in `lichbane`."""


class Secrets:
    """The names of unseen creatures, of their groups and of their stat blocks."""

    def __init__(
        self, unseen: Sequence[Creature], seen: Sequence[Creature], aliases: Mapping[str, str]
    ) -> None:
        known = {title for creature in seen for title in _titles(creature)}
        titles = {title for creature in unseen for title in _titles(creature)} - known
        self._phrases = [title for title in titles if title]
        familiar = {word for title in known for word in title}
        words = {word for title in titles for word in title if word.isalpha()} - familiar
        self._words = {word for word in words if not _COMMON.fullmatch(word)}
        self._words |= {"".join(title) for title in titles if title[1:]}
        self._aliases = {fold(name): alias for name, alias in aliases.items()}
        names = sorted((it.name for it in seen if unseen), key=len, reverse=True)
        either = "|".join(map(re.escape, names)) or "(?!)"
        self._seen = re.compile(rf"(?<!\w)(?:{either})(?!\w)", re.IGNORECASE)
        self._longer = [
            it for it in self._phrases if any(_holds(it, name) for name in known if name)
        ]

    def vet(self, text: str) -> str | None:
        """The text, with creatures under the names that players know; None if it tells too much."""
        if not self._phrases:
            return text
        whole, rest = _words(text), _words(self._seen.sub(" . ", text))
        named = any(_is_in(secret, word) for word in rest for secret in self._words)
        if named or any(_holds(rest, it) for it in self._phrases):
            return None
        # "Rat King" is a secret even where a visible Rat accounts for half of it.
        if any(_holds(whole, it) for it in self._longer):
            return None
        return self._seen.sub(lambda name: self._aliases.get(fold(name[0]), name[0]), text)


def _titles(creature: Creature) -> Iterator[tuple[str, ...]]:
    """Everything that a creature could be called."""
    block = creature.like and Block.name_in(creature.like)
    side = None if creature.side in ("heroes", "foes") else creature.side
    for title in (creature.name, stem_of(creature.name), creature.group, block, side):
        if title:
            yield _words(title)


@lru_cache(maxsize=4096)
def _words(text: str) -> tuple[str, ...]:
    """The stems of the words, and the numbers, without case, accents or possessives."""
    spaced = fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text))
    bare = without_accents(spaced)
    return tuple(map(_stem, re.findall(r"\d+|[^\W\d_]+|[^\w\s'-]", re.sub(r"'s\b", "", bare))))


def _stem(word: str) -> str:
    if _COMMON.fullmatch(word):
        return word
    for ending, replacement in _ENDINGS:
        word = re.sub(ending, replacement, word)
    return word


def _is_in(secret: str, word: str) -> bool:
    if not secret.isascii():  # many scripts inflect a name, or put no space after it
        return secret in word
    return word.startswith(secret) if len(secret) >= _TELLING_LENGTH else word == secret


def _holds(words: Sequence[str], phrase: tuple[str, ...]) -> bool:
    return any(tuple(words[start : start + len(phrase)]) == phrase for start in range(len(words)))
