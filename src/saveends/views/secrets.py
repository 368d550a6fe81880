"""Telling whether text that a user typed speaks of a creature that the players have not seen.

This is the only place where text is searched. It errs on the side of saying nothing.
"""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence

from saveends.basics.names import fold, stem_of
from saveends.engine.state.records import Block, Creature

_COMMON = frozenset(
    {
        "a",
        "an",
        "and",
        "at",
        "by",
        "de",
        "for",
        "from",
        "in",
        "of",
        "on",
        "the",
        "to",
        "with",
        "squad",
    }
)
_PLURALS = ((r"ves$", "f"), (r"ies$", "y"), (r"men$", "man"), (r"(?<=...)(?:es|s|e)$", ""))


class Secrets:
    """The names of unseen creatures, of their groups and of their stat blocks."""

    def __init__(
        self, unseen: Sequence[Creature], seen: Sequence[Creature], aliases: Mapping[str, str]
    ) -> None:
        known = {title for creature in seen for title in _titles(creature)}
        titles = {title for creature in unseen for title in _titles(creature)} - known
        self._phrases = [title for title in titles if title]
        familiar = {word for title in known for word in title} | _COMMON
        self._words = {word for title in titles for word in title if word.isalpha()} - familiar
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
        if not self._words.isdisjoint(rest) or any(_holds(rest, it) for it in self._phrases):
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


def _words(text: str) -> tuple[str, ...]:
    """Words and numbers, without case, accents, possessives or plurals."""
    bare = "".join(
        it for it in unicodedata.normalize("NFKD", fold(text)) if not unicodedata.combining(it)
    )
    return tuple(map(_singular, re.findall(r"\d+|[^\W\d_]+|[^\w\s'-]", re.sub(r"'s\b", "", bare))))


def _singular(word: str) -> str:
    for ending, replacement in _PLURALS if word not in _COMMON else ():
        if (changed := re.sub(ending, replacement, word)) != word:
            return changed
    return word


def _holds(words: Sequence[str], phrase: tuple[str, ...]) -> bool:
    return any(tuple(words[start : start + len(phrase)]) == phrase for start in range(len(words)))
