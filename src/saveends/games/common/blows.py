"""The phrases of the games in which an attack either hits or misses."""

from msgspec.structs import replace

from saveends.rules.prose.english.effects import modify
from saveends.rules.prose.parts import (
    ANYONE,
    SUBJECT,
    Action,
    Changes,
    Has,
    Moment,
    Statement,
    Statements,
    Terms,
    Who,
    alternatives,
    do,
)
from saveends.rules.prose.phrases import Phrases


def add_phrases(phrases: Phrases) -> None:
    """Add being hit and missed, and ways to take less from a blow."""
    add = phrases.add
    add("event", "(is|are) hit [by {one_deed}]", lambda one_deed=(): Moment("was-hit", one_deed))
    add("event", "hits? {who} [with {one_deed}]", hitting)
    add("event", "hits? with {one_deed}", hitting)
    add("event", "(miss|misses) {who} [with {one_deed}]", missing)
    add("event", "(miss|misses) with {one_deed}", lambda one_deed: missing(ANYONE, one_deed))
    add("passive", "damaged by {one_deed}", lambda one_deed: Moment("damaged", one_deed))
    add(
        "happening",
        "{one_deed} hits {who}",
        lambda one_deed, who: (Moment("was-hit", one_deed, who),),
    )
    add(
        "happening",
        "{one_deed} misses {who}|{who} (is|are) missed by {one_deed}",
        lambda one_deed, who: (Moment("missed", one_deed, ANYONE, who, "target"),),
    )
    add("effect", "takes? [only] half [damage from] {types} [damage]", _halved)
    add("effect", "takes? {digits} less damage [from {action}]", _lessened)
    add("clause", "{triggering} targets {person} instead", _redirected)


def add_characters(phrases: Phrases) -> None:
    """Add for a game that speaks of characters, and of rolls that `are at -1`."""
    add = phrases.add
    add("noun", "characters?", ANYONE)
    add("group", "anyone", ANYONE)
    add("person", "the character", Who("that"))
    add("verdict", "{be} [made] [at] {change}", lambda be, change: (change, None))


def hitting(who: Who = ANYONE, one_deed: Terms = ()) -> Moment:
    """The subject hits someone."""
    return Moment("was-hit", one_deed, who, SUBJECT, other_first=True)


def missing(who: Who, one_deed: Terms = ()) -> Moment:
    """The subject misses someone."""
    return Moment("missed", one_deed, other=who, other_role="target")


def _halved(types: Terms) -> Has:
    return Has((modify("damage-taken", scale=0.5, any=alternatives(types[0])),))


def _lessened(digits: int, action: Action | None = None) -> Has | Changes | None:
    less = modify("damage-taken", add=-digits)
    if action is None:
        return Has((less,))
    return None if action.against else Changes(less, replace(action, against=SUBJECT))


def _redirected(triggering: Terms, person: Who) -> Statements:
    return (Statement(do("redirect"), person),)
