"""When to show a sentence that does not run, going by the words in it."""

import re
import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from saveends.rules.language import Note, React, Whom, Words
from saveends.rules.prose.parts import Rules
from saveends.rules.prose.writing import OCCASION

_THIS_WAY = re.compile(r"\b(\w+) (?:this way|(?:by|from) this ability)\b")
_LEANS = re.compile(r"\bthis (?:way|damage|movement|ability|space)\b|^(?:That|If any|If they) ")
_OF_TARGETS = re.compile(r"(?:^|, )(?:the|each|a) target\b", re.IGNORECASE)
_STANDING = re.compile(r"\b(?:until|has|have|gains?|who|any)\b", re.IGNORECASE)
_LONGEST_LABEL = 60
_LATER = re.compile(r"\b(?:while|whenever|each time|can't|at the (?:start|end))\b", re.IGNORECASE)


class Hint(NamedTuple):
    """A sentence that has these words is shown at these moments."""

    words: re.Pattern[str]
    moments: tuple[React, ...]


def hint(words: str, *moments: React) -> Hint:
    """A hint, from a pattern. One that is empty fits any sentence."""
    return Hint(re.compile(words, re.IGNORECASE), moments)


def at(event: str, *facts: str, of: str = "bearer", once: str | None = "turn") -> React:
    """A moment at which to show a sentence."""
    return replace(React(says="", do="remind", on=event, when=facts), of=of, once=once)


def hinted(text: str, hints: Sequence[Hint], earlier: Rules = ()) -> Rules:
    """The reminders of the first hint that fits, or those of the sentence that it leans on."""
    if text.count(" ") < 2:
        return ()
    follows = tuple(_at_the_moment_of(it) for it in earlier if isinstance(it, React))[:1]
    for words, moments in hints:
        if words.search(text):
            leans = moments and (_LEANS.search(text) or not words.pattern)
            return tuple(replace(it, says=text) for it in (leans and follows) or moments)
    return ()


def _at_the_moment_of(rule: React) -> React:
    return replace(at(""), **{key: getattr(rule, key) for key in OCCASION})


def on_an_effect(text: str, hints: Sequence[Hint]) -> Rules:
    """The same for a sentence that an effect carries, which is always about its bearer."""
    moments = (it for it in hinted(text, hints) if isinstance(it, React))
    return tuple(replace(it, of="bearer", when=()) for it in moments)


def riding(text: str, conditions: frozenset[str], hints: Sequence[Hint]) -> Rules:
    """What an ability says of `a target slowed this way` is shown again while it is slowed."""
    found = _THIS_WAY.search(text)
    if not (found and found[1] in conditions and _LATER.search(text)):
        return ()
    attach = React(says=text, on="used", do="attach", to="targets", condition=found[1])
    return (replace(attach, rules=rules),) if (rules := on_an_effect(text, hints)) else ()


def may_last(text: str) -> bool:
    """Whether a sentence could bear on later turns, and is not over at once."""
    return bool(_LATER.search(text) or _STANDING.search(text))


def lasting(texts: Sequence[str], until: str | Words, hints: Sequence[Hint]) -> React:
    """An effect that carries what an ability says, unread, for as long as that lasts."""
    rules = (rule for text in texts for rule in (Note(says=text), *on_an_effect(text, hints)))
    label = textwrap.shorten(texts[-1], _LONGEST_LABEL, placeholder="...")
    to: Whom = "targets" if _OF_TARGETS.search(texts[0]) else "bearer"
    return React(
        says=texts[0], on="used", do="apply", to=to, text=label, rules=tuple(rules), until=until
    )
