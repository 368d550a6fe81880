"""Gamma World's words for an attack: who makes it, and what comes of it."""

from collections.abc import Iterator

from saveends.games.common import blows
from saveends.games.gamma_world.prose import monsters
from saveends.rules.prose.parts import (
    ME,
    SUBJECT,
    Becomes,
    Effect,
    Moment,
    Statement,
    Statements,
    Who,
    being,
    do,
    either,
)
from saveends.rules.prose.phrases import Match, Phrases, Scanner
from saveends.rules.prose.words import Words

_NO_NAMES = """
    target targets creature creatures enemy enemies ally allies attacker triggering aura zone area
    burst blast wall power next first last start end the a an and or of to in on at by from with
    its your it is are has have can can't never not no also then that this doesn't within
"""
_LONGEST_NAME = 3
_PRONE = Becomes("prone", timeless=True)


def add_phrases(phrases: Phrases, rule_words: frozenset[str]) -> None:
    """Add to the ways to name an attacker, an attack and its results."""
    add = phrases.add
    no_names = frozenset(_NO_NAMES.split())
    phrases.scan("monster", _monster(rule_words | no_names))
    monsters.add_phrases(phrases, no_names)
    add("person", "the {monster}")
    add("health", "hit points?|hp")
    add("deed", "attacks?|attack rolls?", ("attack",))
    add("deed", "opportunity (attacks?|actions?)", ("opportunity",))
    for kind in ("standard", "move", "minor", "immediate"):
        add("deed", f"{kind} actions?", (kind,))
    for reach in ("close", "area"):
        add("kind", reach, (reach,))
    add("kinds", "{first:kind} and {second:kind}", either)

    blows.add_phrases(phrases)
    add(
        "event",
        "attacks? {who}",
        lambda who: Moment("targeted", ("attack",), who, SUBJECT, other_first=True),
    )
    add("event", "enters?", Moment("entered", who=being(place="area")))
    add("status", "{named} by the {monster}", lambda named, monster: Becomes(named))
    add("event", "drops? to 0 {health}", Moment("dropping"))

    add("clause", "{person} knocks? {who} prone", lambda person, who: _done(person, who, _PRONE))
    add(
        "clause", "{person} marks? {who}", lambda person, who: _done(person, who, Becomes("marked"))
    )
    add(
        "clause",
        "{person} {forces} {who} {squares} and knocks? (it|the target) prone",
        lambda person, forces, who, squares: _done(
            person, who, do("force", text=forces, amount=squares), _PRONE
        ),
    )
    add("bare", "{forces} {squares}|{forces} {squares:digits}", _forced)
    add("bare", "{harm}", lambda harm: (Statement(harm),))


def _forced(forces: str, squares: int) -> Statements:
    return (Statement(do("force", text=forces, amount=squares)),)


def _done(person: Who, who: Who, *effects: Effect) -> Statements | None:
    return tuple(Statement(effect, who) for effect in effects) if person == ME else None


def _monster(others: frozenset[str]) -> Scanner:
    """Finds what a stat block calls its own creature, which may be any noun."""

    def scan(sentence: Words, start: int) -> Iterator[Match]:
        for place, word in enumerate(sentence.words[start : start + _LONGEST_NAME], start):
            if word in others or not word.replace("-", "").isalpha() or place in sentence.commas:
                return
            yield place + 1, ME

    return scan
