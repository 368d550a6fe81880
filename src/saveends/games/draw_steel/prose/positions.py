"""Draw Steel's words for what only the table can see: who is where, and who is like what."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from saveends.rules.language import Modify
from saveends.rules.prose.english.clauses import said_of
from saveends.rules.prose.english.conditions import declared_fact
from saveends.rules.prose.english.effects import counted, modify
from saveends.rules.prose.parts import (
    EVERYWHERE,
    Changes,
    Effect,
    Has,
    Moment,
    Statement,
    Statements,
    Terms,
    Who,
    being,
    mentions,
)
from saveends.rules.prose.phrases import Match, Phrases, Scanner
from saveends.rules.prose.words import SPEAKER, Words

_INSIDE, _BESIDE = being(place="area"), being(place="adjacent")
_SUBJECTS = frozenset({SPEAKER, "the", "they", "he", "she", "you", "a", "an", "that", "there"})
_KNOWN_TEXT = """
    size level larger smaller minion minions leader solo hero heroes ally allies flying alive turn
    acted score might agility reason intuition presence chooses wants wishes refuses accepts does do
    so fails succeeds wins able critical health
"""
_KNOWN = frozenset(_KNOWN_TEXT.split())
"""The words of a fact that the engine ought to know, or of a choice: neither is for `given`."""
_STATES = frozenset({"is", "are", "was", "were", "isn't", "aren't", "can", "can't", "cannot"})
_STATIVE = _STATES | {"has", "have", "know", "knows", "doesn't", "don't", "wasn't", "weren't"}
"""The verbs of what is so now, and is not yet to happen."""
_PARTICIPLES_TEXT = """
    wearing holding carrying wielding touching riding standing swimming climbing facing caught
    covered submerged hiding mounted struck
"""
_PARTICIPLES = frozenset(_PARTICIPLES_TEXT.split())
_PASSIVE = re.compile(r"[a-z]+(?:ed|own|ung|ught|uck|ken|ven)")
_PAST = re.compile(
    r"(?!.*\b(?:this way|by this|and|or|if|while|until|instead|takes?|gains?|is|are|acted)\b)"
    r"(?!.*[<~])"
    r"(?=.*\b(?:this (?:round|turn|encounter)|previously|already|earlier|since|before using)\b)"
    r"(?:\S+ ){1,3}(?:previously |already )?"
    r"(?:dealt|took|taken|made|used|moved|shifted|targeted|damaged|struck|teleported|regained) .*"
)
_PREDICATES = frozenset({"is", "are", "can", "can't", "has", "have", "falls", "who"})


def add_phrases(phrases: Phrases) -> None:
    """Add to the events, the conditions and the ways to pick creatures out."""
    add = phrases.add
    phrases.scan("story_fact", _story_fact(phrases.scanners["occasion"]), *_SUBJECTS)
    add("any_condition", "{story_fact}")
    phrases.scan("past", _past, *_SUBJECTS, "another", "any", "who")
    add(
        "any_condition",
        "{past}",
        lambda past: declared_fact(past) if past[0] != "who" else None,
    )
    add(
        "detail",
        "{past}",
        lambda past: being(*declared_fact(past).terms) if past[0] in ("who", SPEAKER) else None,
    )
    phrases.scan(
        "singling_out", _singling_out(phrases.scanners["route"]), "who", "that", *_PARTICIPLES
    )
    add("detail", "{singling_out}", being(place="elsewhere"))

    add("touched", "teleported|force moved|{forced}|damaged|affected|hit", ())
    add(
        "detail",
        "([who {be}] {touched} by|who takes? {damage} from) {_:this_one}",
        being(place="elsewhere"),
    )

    add("site", "{position}|(adjacent to|inside or adjacent to|on) {zone}", ())
    add(
        "site",
        "adjacent to an affected (square|area)|in (one of (the|these|those)|any of the) {word}",
    )
    add("event", "{turn_edge} {site}", lambda turn_edge, site: Moment(turn_edge, who=_INSIDE))
    add(
        "event",
        "{turn_edge} (in the encounter|on the [encounter] map)",
        lambda turn_edge: Moment(turn_edge, who=being(EVERYWHERE)),
    )
    add("entering", "enters?|(moves?|steps?|{be} (force moved|{forced})) (into|onto)", ())
    add(
        "event",
        "{entering} ((a|an|any) (square|space) (with|containing|of) {whereabouts}"
        "|the {plain_word} 's (square|space|area)|one of (the|these|those) {plain_word})"
        "|{entering} {zone}|(comes?|moves?) (adjacent to|within {number} squares? of) {thing}",
        Moment("entered", who=_INSIDE),
    )
    add("place", "inside or adjacent to {zone}", _INSIDE)
    add("zone", "the area of {thing}|{speaker} 's (aura|area)|(his|her) (aura|area)", ())
    add(
        "full_clause",
        "{whenever} {start:here} {group} {end:here} enters? [a|any] square (in|of) {zone}"
        " (they|that creature) takes? {harm_each}",
        lambda start, group, end, harm_each, **_: said_of(
            start, group, end, (Statement(counted(harm_each, "squares")),)
        ),
    )

    add("position", "who (makes?|made) an opportunity attack against {person} {during_it}", ())
    add(
        "scene",
        "{group} {story_words} [{duration}]",
        lambda group, **_: (group.role == "each" and mentions(group.tests, "has:")) or None,
    )

    phrases.scan("own_kind", _own_kind)
    add("per_neighbor", "for each {own_kind} adjacent to them", ())
    add("full_clause", "{group} {effect} {per_neighbor}", _for_each_neighbor)
    add(
        "full_clause",
        "{group} who makes a saving throw {gets} {bonus} (to|on) the (saving throw|roll)"
        " [{per_neighbor}]",
        lambda group, gets, bonus, per_neighbor=None: _for_each_neighbor(
            group, Has((modify("save", add=bonus),)), per_neighbor
        ),
    )
    add(
        "full_clause",
        "(when|whenever|each time) {group} takes? {damage} they take {extra_each} {per_neighbor}",
        _hurt_more,
    )
    add("scene", "{person} [then] makes? (one|a single) power roll (against|that targets) {aim}")


def _story_fact(scenery: Scanner) -> Scanner:
    """Finds a whole condition with no word of the rules in it: `the target has a shadow`."""

    def scan(sentence: Words, start: int) -> Iterator[Match]:
        for end in [end for end, _ in scenery(sentence, start)][-1:]:
            words = sentence.words[start:end]
            whole = end == len(sentence.words) or end in sentence.commas
            holds = words[0] in _SUBJECTS and not _STATIVE.isdisjoint(words[1:-1])
            # One word such as `cursed` may be a state that the creature has from elsewhere.
            state = words[-2:-1] in (("is",), ("are",)) and words[-1].endswith(("ed", "ing"))
            elided = words[-1] in ("any", "one", "some", "it", "them")
            if whole and holds and not (state or elided) and _KNOWN.isdisjoint(words):
                yield end, declared_fact(words)

    return scan


def _past(sentence: Words, start: int) -> Iterator[Match]:
    """Finds a whole clause about what has happened, which the engine keeps no note of."""
    words = sentence.words
    ends = (
        end
        for end in range(start + 3, len(words) + 1)
        if end in sentence.commas or end == len(words) or words[end] == "."
    )
    end = next(ends, start)
    if _PAST.fullmatch(" ".join(words[start:end])):
        yield end, words[start:end]


def _singling_out(route: Scanner) -> Scanner:
    """Finds what the table can see of some creatures now: `who are asleep`, `holding a torch`."""

    def scan(sentence: Words, start: int) -> Iterator[Match]:
        first, second = (*sentence.words[start : start + 2], "", "")[:2]
        relative = first in ("who", "that") and second in _STATES
        if not (relative or first in _PARTICIPLES):
            return
        if second in ("is", "are") and _PASSIVE.fullmatch("".join(sentence.words[start + 2 :][:1])):
            return  # `Whoever is blown away` may be yet to come.
        last = max((end for end, _ in route(sentence, start)), default=start)
        for end in range(start + 2 + relative, last + 1):
            if end == last or sentence.words[end] in _PREDICATES:
                if _KNOWN.isdisjoint(sentence.words[start:end]):
                    yield end, ()
                return

    return scan


def _own_kind(sentence: Words, start: int) -> Iterator[Match]:
    """Finds the words by which the speaker's text calls any creature like it."""
    for end, word in enumerate(sentence.words[start:], start + 1):
        if word not in sentence.names:
            return
        yield end, ()


def _for_each_neighbor(group: Who, effect: Effect, per_neighbor: object) -> Statements | None:
    """Each such creature has an aura of its own, and a number from several of them adds up."""
    rules = effect.rules if isinstance(effect, Has) else (getattr(effect, "rule", None),)
    adds = all(isinstance(it, Modify) and it.add and it.on in _ADDING for it in rules)
    who = group if per_neighbor is None else group.that_is(_BESIDE)
    lasts = not isinstance(effect, Changes) or effect.action.scope == "any"
    return (Statement(effect, who),) if who and who.role == "any" and adds and lasts else None


_ADDING = ("own-roll", "save", "speed", "stability", "extra-damage", "damage-taken")


def _hurt_more(
    group: Who, damage: Terms, extra_each: Modify, per_neighbor: object
) -> Statements | None:
    """More of the same type is added to the damage itself."""
    facts = tuple(it for it in damage if isinstance(it, str))
    if facts != damage or (extra_each.type and facts != (f"type:{extra_each.type}",)):
        return None
    more = replace(extra_each, on="damage-taken", type=None, when=facts)
    return _for_each_neighbor(group, Has((more,)), per_neighbor)
