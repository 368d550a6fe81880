"""Draw Steel's words for a crowd that the table picks out, and for a test that anyone may try."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from saveends.rules.language import Modify
from saveends.rules.prose.english.clauses import said_of
from saveends.rules.prose.english.terms import THIS
from saveends.rules.prose.parts import (
    ME,
    Changes,
    Check,
    Do,
    Statement,
    Statements,
    Who,
    being,
    do,
    is_done_at_once,
    is_unqualified,
)
from saveends.rules.prose.phrases import Match, Phrases, Scanner
from saveends.rules.prose.words import STATE, Words

_OPENING = ("in", "on", "at", "inside", "within", "adjacent", "under", "beneath", "along", "whose")
_JOINING = frozenset({"and", "or", "when", "before", "after", "who", "whose", "each", "distance"})
"""The words of rules that may as well say where a creature is."""
_OF_THE_MAP = re.compile(r"\b(?:area|spaces?|squares?|line|path|ground|adjacent|spread|distance)\b")
_VERBS = frozenset({"takes", "take", "makes", "must", "is", "are", "falls", "slides", "regains"})
_WAITING = frozenset({"enters", "starts", "ends", "moves", "leaves", "can", "can't", "has", "have"})
"""What may be yet to come, or be for the engine to say."""
_LONGEST = 24
_ANYWHERE = being(place="elsewhere")


def add_phrases(phrases: Phrases) -> None:
    """Add to the clauses and the sentences."""
    add = phrases.add
    phrases.scan("wherever", _wherever(phrases.scanners["plain_word"]), *_OPENING)
    add(
        "full_clause",
        "{start:here} (each|any|every) {described} {wherever} {end:here} {predicates}",
        _of_a_crowd,
    )
    add(
        "sentence",
        "{this_ability} deals {extra_each} to (the|each) target and [to] {start:here} {group}"
        " {end:here}",
        _splashing,
    )
    add("scene", "the [{deed} 's] spread is the distance {story_words}", ())
    add("left_by_it", "(who|that) {be} made winded", being("just-winded"))
    add("left_by_it", "(who|that) {be} reduced to 0 stamina", being("spent"))
    add(
        "sentence",
        "{clauses} . (a|an|any|each) {noun} {left_by_it} (by this damage|this way) {predicates}",
        _of_the_hurt,
    )
    _add_attempts(phrases)
    add(
        "sentence",
        "if the target {be} (force moved|{forced}) into (another|a) creature [or object]"
        " (both|they both|both creatures|each of them) takes? {harm_each}",
        lambda harm_each, **_: _colliding(harm_each),
    )


def _add_attempts(phrases: Phrases) -> None:
    add = phrases.add
    add("skill", "(has|have) the {plain_word} [or {other:plain_word}] skill", ())
    add("fitness", "who ({skill}|can burrow) [or who ({skill}|can burrow)]|{site}", ())
    add("in_reach", "while {site}", ())
    add("as_an_action", "as {effort}")
    add(
        "sentence",
        "[additionally] [{in_reach}] (a|any) (creature|hero|enemy) [{fitness}]"
        " can (make|attempt) {tests} test [{as_an_action}] [{again:in_reach}] to"
        " {story_words}",
        _attempt,
    )


def _wherever(plain_word: Scanner) -> Scanner:
    """Finds all that says where some creatures are, up to what happens to them."""

    def scan(sentence: Words, start: int) -> Iterator[Match]:
        words = sentence.words
        for place, word in enumerate(words[start : start + _LONGEST], start):
            # In `in the area when it is made`, that verb is not yet the crowd's.
            inner = words[place - 1] in ("it", "they", "ability", "who", "that")
            if word in _VERBS and not inner:
                if _OF_THE_MAP.search(" ".join(words[start:place])):
                    yield place, ()
                return
            plain = not word[0].isalpha() and word not in ".;:<(" and not word.startswith(STATE)
            if word in _WAITING or (place > start and place in sentence.commas):
                return
            if not (plain or word in _JOINING or any(plain_word(sentence, place))):
                return

    return scan


def _of_a_crowd(
    start: int, described: Who, wherever: object, end: int, predicates: Statements
) -> Statements | None:
    """What is done at one moment waits for the table to say who was there."""
    crowd = described.that_is(_ANYWHERE) if described.role == "any" else None
    if not crowd or not all(is_done_at_once(it) and not it.moments for it in predicates):
        return None
    return said_of(start, replace(crowd, role="each"), end, predicates)


def _splashing(
    this_ability: object, extra_each: Modify, start: int, group: Who, end: int
) -> Statements | None:
    """The target has it as part of the blow, and those near have it by itself."""
    if not group.place or group.role == "target":
        return None
    harm = do("damage", amount=extra_each.add, type=extra_each.type)
    near = Statement(harm, group, setting=((start, end),))
    return (Statement(Changes(extra_each, THIS), ME), near) if extra_each.type else None


def _of_the_hurt(
    clauses: Statements, noun: Who, left_by_it: Who, predicates: Statements
) -> Statements | None:
    """`Each adjacent enemy takes 3 damage. Any enemy who is made winded by this damage...`"""
    harms = [
        it for it in clauses if isinstance(it.effect, Do) and it.effect.reaction.do == "damage"
    ]
    if len(harms) != 1 or not harms[0].who.place or harms[0].checks or noun.role != "any":
        return None
    if not all(map(is_unqualified, predicates)):
        return None
    fits = (Check(noun.tests + left_by_it.tests, harms[0].who),)
    more = (replace(harms[0], effect=it.effect, until=it.until, checks=fits) for it in predicates)
    return (*clauses, *more)


def _attempt(tests: str, as_an_action: str | None = None, **_: object) -> Statements:
    """A badge is there as each enemy's turn starts. The table says who tries, if anyone."""
    step = do("test", text=tests, to="named").reaction
    if as_an_action:
        step = do("act", text=as_an_action, to="named", then=(step,)).reaction
    offer = replace(step, on="turn-start", of="enemy")
    return (Statement(do("apply", text="a test to try", rules=(offer,), until="encounter"), ME),)


def _colliding(harm: Do) -> Statements:
    """One tap names both, or nobody."""
    return (Statement(harm, Who("each", place="elsewhere")),)
