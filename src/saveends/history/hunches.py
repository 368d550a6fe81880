"""When a trigger that the grammar cannot read may have been met, judged by its verbs alone.

A hunch runs nothing. It only puts the printed trigger before the table at a likely moment.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from saveends.engine.play.fight import AnyFight
from saveends.engine.state.progress import Moment
from saveends.engine.state.records import Creature

_ANYONE = frozenset({"self", "ally", "enemy"})

_VERBS = (
    (r"reduced to 0|\bdies\b", ("dropping", "dropped", "died"), "affected"),
    (r"takes?\b.*\bdamage|made winded|reduced below|is bloodied", ("damaged",), "affected"),
    (r"deals?\b.*\bdamage", ("damaged",), "actor"),
    (r"\bis (?:targeted|hit|missed|attacked)", ("targeted",), "affected"),
    (r"\b(?:targets|makes an?|obtains|attacks|hits|misses)\b", ("targeted",), "actor"),
    (r"\b(?:uses an?|spends)\b", ("acted",), "affected"),
    (r"forced? moved", ("force-moved",), "affected"),
    (r"\b(?:moves|shifts|flies|comes within|leaves|enters)\b", ("moved",), "affected"),
    (r"\bis (?:made|knocked|subjected) (?!winded)", ("imposed",), "affected"),
    (r"\b(?:grabs|marks)\b", ("imposed",), "actor"),
    (r"starts (?:their|its) turn", ("turn-start",), "affected"),
    (r"ends (?:their|its) turn", ("turn-end",), "affected"),
)
"""Some words, the events that they may mean, and the part that their subject has in those."""

_PREAMBLE = re.compile(r"^(?:while|if|when(?:ever)?)\b(?:[^,]*, | )")
_ASIDE = re.compile(r" (?:with an?|after|while|that|who has|whether|using)\b")


class _Sign(NamedTuple):
    """Some events, and how each of their parties may stand to the one who would react."""

    events: tuple[str, ...]
    actor: frozenset[str]
    affected: frozenset[str]


def likely_moments(
    fight: AnyFight, reactor: Creature, trigger: str, moments: Sequence[Moment]
) -> list[Moment]:
    """Those of an action's moments that a trigger may be about."""

    def standing(name: str | None) -> str:
        if name == reactor.name:
            return "self"
        other = fight.creature(name)
        return "ally" if other and other.side == reactor.side else "enemy"

    signs = _signs(trigger, fight.readings.speaker(reactor).name)
    return [
        moment
        for moment in moments
        if any(
            moment.event in it.events
            and standing(moment.at.actor) in it.actor
            and standing(moment.at.affected) in it.affected
            for it in signs
        )
    ]


@lru_cache(maxsize=1024)
def _signs(trigger: str, own_name: str) -> tuple[_Sign, ...]:
    text = _PREAMBLE.sub("", trigger.lower())
    own = {"you", *re.findall(r"\w\w+", own_name.lower())} - {"the", "of"}
    return tuple(sign for part in re.split(r", or (?=an? |the )", text) for sign in _in(part, own))


def _in(clause: str, own: set[str]) -> Iterator[_Sign]:
    found = [
        (verb, events, role) for words, events, role in _VERBS if (verb := re.search(words, clause))
    ]
    if not found:
        return
    first = min(verb.start() for verb, *_ in found)
    subject = _meant(clause[:first], own, otherwise=_ANYONE - {"self"})
    for verb, events, role in found:
        if verb.start() > first and not clause[: verb.start()].endswith((" or ", " or is ")):
            continue  # it is part of a proviso, as in "that doesn't reduce it to 0"
        if role == "affected":
            yield _Sign(events, _ANYONE, subject)
        else:
            victim = _ASIDE.split(clause[verb.start() :])[0]
            yield _Sign(events, subject, _meant(victim, own, otherwise=_ANYONE))


def _meant(phrase: str, own: set[str], otherwise: frozenset[str]) -> frozenset[str]:
    """How those whom a phrase names may stand to the speaker."""
    words = set(re.findall(r"\w+", re.sub(r" of (?:the )?\w+", "", phrase)))
    named = {"ally", "enemy"} & words
    if words & own:
        named.add("ally" if phrase.startswith(("a ", "an ")) and not named else "self")
    return frozenset(named) or otherwise
