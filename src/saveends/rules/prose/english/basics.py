"""Numbers, damage types, durations, and words that are only about the map or the story."""

import re
from collections.abc import Callable, Iterator

from msgspec.structs import replace

from saveends.rules.index import Rulebook
from saveends.rules.prose.parts import (
    ANYONE,
    ME,
    SAME_TIME,
    TARGET,
    THEY,
    Aside,
    Duration,
    Who,
    either,
)
from saveends.rules.prose.phrases import NUMBER, Match, Phrases, Scanner
from saveends.rules.prose.words import SPEAKER, STATE, Words, names_another

RULE_WORDS = """
    if unless when whenever while until instead except only but otherwise after before once who
    whose which must may cannot choose chooses chosen choice either each time times every per
    damage damaged damages deal deals dealing dealt take takes taking gain gains regain regains
    lose loses use uses using used make makes making attack attacks roll rolls rolled bonus penalty
    save saves saving effect effects condition conditions action actions trait traits feature
    die dies dying dead kills killed immune immunity resist vulnerable push pushes pushed pull pulls
    pulled slide slides slid summon summons targeting triggering increase increases decrease
    decreases reduced double doubles doubled halved additional extra turn turns round rounds
    following same way : ; < . restrains slows weakens frightens taunts dazes restraining slowing
    weakening taunting dazing marks
"""
"""Words that no part about the map or the story has, since they bring a rule or a limit."""

_JOINS = ("and", "or", "then")
_PAUSES = (*_JOINS, "as", "between", "without")
_VERBS = frozenset({"is", "are", "has", "have", "can", "can't", "fall", "falls", "and"})
_EVENTS = frozenset({"moves", "enters", "starts", "ends", "comes", "leaves", "shifts", "touches"})
_LIMITS = frozenset({"if", "unless", "when", "whenever", "while", "instead", "but", "damage", "."})
_OF_TURNS = frozenset({"turn", "each", "hidden", "distance", "captain"})
_OF_ROUTES = frozenset({"each", "while", "who", "whose", "which", "same", "distance", "hidden"})
_OF_AIMS = _OF_ROUTES | {"way", "chosen", "ability", "choice"}
_OF_STORIES = _OF_ROUTES | {
    *("if", "when", "before", "after", "but", "only", "except", "either", "every", "hidden"),
    *("cube", "burst", "summons", "turns", "using", "making", "chosen"),
}
_BEFORE_A_STATE = frozenset({"is", "are", "be", "and", "or", "also", "while", "becomes", "longer"})
_PLACES = frozenset({"area", "ground", "wall", "map", "space", "square", "terrain"})
_BEFORE_A_NOUN = frozenset({"their", "its", "his", "her", "your", "'s", "two", "consecutive"})
_FORCING = frozenset({"pushing", "pulling", "sliding", "killing"})
_RULE_ONLY_AFTER = {
    "time": {"first", "second", "next", "each", "every", "that", "this", "a", "one", "any", "same"},
    "marks": {SPEAKER, "and", "then", "she", "he"},
    "way": {"this", "that", "any", "a", "same", "either", "no"},
}
_IDIOM = re.compile(
    r"(?:takes?|taking) (?:up (?:an?|their|his|her)|flight|root|aim|shape|to the|a deep)\b"
    r"|(?:takes?|taking) (?:on )?(?:an?|the) (?:\w+ )?(?:stance|posture|form|shape|guise)\b"
    r"|(?:makes?|making) an? (?:\w+ )?(?:noise|sound|gesture|sign|show)\b"
    r"|surges? (?:forward|outward|up|upward|through|toward|across|into|out|around|over)\b"
    r"|strikes (?:the (?:ground|earth|floor)|a pose)\b"
    r"|(?:rolls?|slides) (?:up to (?:their|his|her)|across|along|forward|over|through|around)\b"
    r"|(?:pulls?|pushes) (?:off|out an?|themself|himself|herself)\b"
    r"|turn the (?:sky|air|ground|area|water|earth)\b"
    r"|edges? of (?:the|an?)\b"
    r"|(?:makes?|making) (?:it (?:look|resemble|seem|appear)|(?:their|his|her) way)\b"
)
_IMPOSING = {
    **{verb: f"{verb}ed" for verb in ("restrain", "slow", "weaken", "frighten", "taunt")},
    "grab": "grabbed",
    "daze": "dazed",
}
_LOGIC_TEXT = """
    if unless when whenever while until only except but before after once who whose which may
    cannot choose chooses choice either each every same time times distance cube burst
"""
_LOGIC = frozenset(_LOGIC_TEXT.split())
"""The words of rules that may as well say when or how something moves."""
_ON_THE_MAP = re.compile(
    r"\b(?:squares?|spaces?|terrain|walls?|ground|line of (?:effect|sight)|shifts?|teleports?"
    r"|moves?|movement|fly|flies|burrows?|climbs?|swims?|jumps?|light|darkness)\b"
)
_OFF_THE_MAP = re.compile(r"\bforced?\b|\bchoo?se.*\b(?:creature|target|enem|all[yi])")
"""How far a creature is forced, and who is picked, are rules."""
_ONLY_WHEN = re.compile(
    r"(?:(?:start|end) of (?:\S+ ){1,5}?|(?:starts?|ends?|on|during) (?:their|its|his|her|this) "
    r"|(?:once|time) (?:per|each|in a|on a|a) )(?:turns?|round)\b"
    r"|(?:uses?|using) this (?:ability|feature)|(?:to use|when using)"
    r" (?:their |his |her )?abilities"
    r"|additional (?:squares?|movement)|provok\w+ opportunity attacks|line of effect"
)
"""Words of the rules that do no more than say when, or how far."""
_IN_TITLES = frozenset({"of", "the", "and", "to", "'s"})
COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def add_phrases(phrases: Phrases, book: Rulebook, rule_words: frozenset[str]) -> None:
    """Add the smallest phrases, of which the others are built."""
    add = phrases.add
    conditions = frozenset(book.names) | {"who"}
    phrases.scan("pause", _pause)
    phrases.scan("digits", _word(r"\d{1,4}", int), NUMBER)
    phrases.scan("signed", _word(r"[+-]\d{1,4}", int), NUMBER)
    phrases.scan("dice", _word(r"[1-9]?\d?d[1-9]\d?\d?(?:[+-]\d{1,3})?", str), NUMBER)
    phrases.scan("word", _word(r"[a-z][a-z-]*", str))
    phrases.scan("state", _word(rf"{STATE}.+", lambda word: word.removeprefix(STATE)), STATE)
    phrases.scan("scenery", _scenery(rule_words, _JOINS))
    phrases.scan("long_scenery", _scenery(rule_words, ()))
    phrases.scan("whereabouts", _scenery(rule_words | _VERBS, ("and", "then")))
    phrases.scan("occasion", _scenery(rule_words - _OF_TURNS, ("and", "then")))
    phrases.scan("occasion_with_conditions", _scenery(rule_words - conditions, ("and", "then")))
    phrases.scan(
        "plain_words", _scenery((rule_words - conditions - _OF_AIMS) | _VERBS, ("and", "then"))
    )
    phrases.scan("route", _scenery(rule_words - _OF_ROUTES, _JOINS))
    phrases.scan("aim", _scenery((rule_words - conditions - _OF_AIMS) | {"can"}, ("and", "then")))
    phrases.scan("capitals", _title)
    add(
        "title", "{capitals}", lambda capitals: None if capitals.lower() in rule_words else capitals
    )
    phrases.scan("story_words", _scenery(rule_words - _OF_STORIES, ()))
    phrases.scan("story_part", _scenery(rule_words - _OF_STORIES | _LIMITS, ("and", "then")))
    phrases.scan("only_the_map", _only_the_map(rule_words - _LOGIC))
    phrases.scan("free_text", _scenery(_LIMITS, ("then",)))

    phrases.scan("plain_word", _word(r"[a-z][a-z-]*", lambda it: None if it in rule_words else it))
    add("number", "{digits}")
    for count, word in enumerate(COUNTS, 1):
        add("number", word, count)
    add("amount", "{digits}|{dice}")
    add("amount", "{dice} + {digits}", lambda dice, digits: f"{dice}+{digits}")
    add("squares", "[up to] {number} squares?")
    add("be", "is|are")
    add("this_one", "this (ability|[villain] action|attack|feature|maneuver|power|strike)")
    add("by_this", "[in] this way|(by|from) {_:this_one}")
    add("its", "their|its|his|her|your")

    for name in book.vocabulary.damage_types:
        add("type", name, name)
    add("types", "{type}", lambda type: (f"type:{type}",))
    add(
        "types",
        "{type} [damage] [or] {types}",
        lambda type, types: either((f"type:{type}",), types),
    )
    # Nothing imposes a condition that follows from a stat, so no rule can wait for that.
    by_stats = {it.condition for it in book.ranges}
    for name in book.names:
        if "-" not in name and not book.conditions[name].has_details:
            add("named", name, name)
            if name not in by_stats:
                add("imposable", name, name)
    for verb, name in _IMPOSING.items():
        if name in book.names:
            add("imposes", f"{verb}s?", name)
    add("imposed", "{imposable}", lambda imposable: (f"gaining:{imposable}",))
    add("ills", "{imposed}")
    add("ills", "{imposed} [or] {ills}", lambda imposed, ills: either(imposed, ills))

    add("whose", "their|its", THEY)
    add("whose", "his|her|your", ME)
    add("whose", "{person} ('s|')")
    add("whose", "{group} 's", lambda group: group if group.role in ("each", "target") else None)
    add("edge", "start|beginning", "start")
    add("edge", "end", "end")
    add("duration", r"\( save ends [both] \)", Duration("save"))
    add("duration", "[all|both|made|(that|which) lasts?] {term}")
    add("duration", "during (that|this) time", SAME_TIME)
    add("term", "until the end of the (encounter|fight|combat)", Duration("encounter"))
    add(
        "term",
        "(before the end|for the (rest|remainder|duration)) of (the|this) (encounter|combat)"
        "|until the (encounter|combat) ends",
        Duration("encounter"),
    )
    add("term", "(until|before) the end of (the|this) [current] round", Duration("round"))
    add("term", "for the (rest|remainder) of (the|this) round|this round", Duration("round"))
    add("term", "until the start of the next round", Duration("round"))
    add("term", "until the end of the next round", Duration("next-round"))
    add(
        "term",
        "(until|before) the {edge} of {whose} next turn",
        lambda edge, whose: Duration(edge, whose),
    )
    add(
        "downfall",
        "{person} (dies?|{be} (dying|killed|destroyed|reduced to 0 {health}))",
        lambda person, **_: person == ME or None,
    )
    add(
        "duration",
        "[(that|which) lasts?] ({term} or until {downfall}|until {downfall} or {term})",
        lambda term, downfall: replace(term, or_down=True),
    )


def _title(sentence: Words, start: int) -> Iterator[Match]:
    """Finds the name of an ability, by its capital letters."""
    if not start:
        return  # any sentence begins with a capital
    printed = (*sentence.printed, "")
    for place in range(start, len(sentence.printed)):
        if printed[place][0].isupper():
            lone = place == start and sentence.words[place] == SPEAKER
            if not (lone or printed[place + 1][:1].isupper()):
                yield place + 1, re.sub(" (?=['’]s)", "", " ".join(printed[start : place + 1]))
        elif place == start or not _IN_TITLES.issuperset(sentence.words[place : place + 1]):
            if place == start or not printed[place].split()[-1][0].isupper():
                return
            yield place + 1, " ".join(printed[start : place + 1])


def _pause(sentence: Words, place: int) -> list[Match]:
    """No words, at a place where a clause may begin."""
    begins = place == 0 or place in sentence.commas or sentence.words[place - 1] in _JOINS
    return [(place, place)] if begins else []


def _word(pattern: str, convert: Callable[[str], object]) -> Scanner:
    fits = re.compile(pattern).fullmatch

    def scan(sentence: Words, place: int) -> Iterator[Match]:
        if place < len(sentence.words) and fits(word := sentence.words[place]):
            yield from ((place + 1, it) for it in [convert(word)] if it is not None)

    return scan


def _scenery(rule_words: frozenset[str], joins: tuple[str, ...]) -> Scanner:
    """Finds runs of words with no rule in them. With `joins`, a run stops at one or at a comma."""

    def scan(sentence: Words, start: int) -> Iterator[Match]:
        words = sentence.words
        for place in range(start, len(words)):
            word, end = words[place], place + 1
            if word in joins or _is_a_rule(words, place, rule_words):
                return
            if word == "or" and "is" in rule_words and _EVENTS.issuperset(words[end : end + 1]):
                return  # A place has no verb in it.
            paused = end in sentence.commas
            if word not in _JOINS and (
                paused or end == len(words) or words[end] in rule_words or words[end] in _PAUSES
            ):
                yield end, Aside((start, end), names=_named_in(words[start:end]))
            if paused and joins:
                return

    return scan


def _named_in(words: tuple[str, ...]) -> Who | None:
    named = [words[: place + 1][-2:] for place, it in enumerate(words) if names_another((it,))]
    if not named:
        return None
    return TARGET if {*named} <= {("the", "target"), ("each", "target")} else ANYONE


def _only_the_map(rule_words: frozenset[str]) -> Scanner:
    """Finds a whole sentence about where things are, whatever its ifs and whens."""

    def scan(sentence: Words, start: int) -> list[Match]:
        text = " ".join(sentence.words)
        words = tuple(_ONLY_WHEN.sub("-", text).split())
        ruled = any(_is_a_rule(words, place, rule_words) for place in range(len(words)))
        mapped = _ON_THE_MAP.search(text) and not _OFF_THE_MAP.search(text)
        return [(len(sentence.words), ())] if mapped and not ruled else []

    return scan


def _is_a_rule(words: tuple[str, ...], place: int, rule_words: frozenset[str]) -> bool:
    """Whether a word brings a rule where it stands. In `line of effect`, none does."""
    word, before = words[place], words[max(0, place - 2) : place]
    if word.startswith(STATE):
        said = not before or (before[-1] in _BEFORE_A_STATE and before[0] not in _PLACES)
        return said or names_another(words[place + 1 :][:1])
    if word == "speed" and "".join(words[place + 1 : place + 2]).isdigit():
        return True
    if word in _FORCING and before[-1:] not in (("before",), ("after",)):
        return names_another(words[place + 1 : place + 3]) or "them" in words[place + 1 :][:1]
    if word == "turns" and not _BEFORE_A_NOUN.isdisjoint(before[-1:]):
        return True
    if word not in rule_words or (*before, word) == ("line", "of", "effect"):
        return False
    if word in _RULE_ONLY_AFTER:
        return not before or before[-1] in _RULE_ONLY_AFTER[word] or before[-1].isdigit()
    return not _IDIOM.match(" ".join(words[place : place + 5]))
