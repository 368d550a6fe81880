"""Words about the map or the story, and what can be known of a sentence that does not run."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from saveends.rules.prose.english.clauses import said_of
from saveends.rules.prose.parts import (
    ANYONE,
    ME,
    Aside,
    Becomes,
    Statement,
    Statements,
    do,
    is_scenery,
)
from saveends.rules.prose.phrases import Match, Phrases, Scanner
from saveends.rules.prose.words import SPEAKER, Words, names_another

_LIMITING = """
    if unless instead but only otherwise until while save eot all both . ; : each every additional
    extra when whenever long after before
"""
_LIMITS = frozenset(_LIMITING.split())
_SHOWY_TEXT = """
    glow shine glisten sparkle flicker shimmer crackle smolder howl roar scream screeche shriek
    cackle laugh growl hisse sing chant whisper shout bellow wail emit exude ooze drip spew spit
    spray shed grow sprout swell spin twirl dance leap dive lunge lashe slam stomp swing hurl
    throw toss tosse breathe exhale unleashe let point gesture stare glare look assesse flexe
    shudder tremble shake pulse radiate vanishe fade dissolve melt burst coat cover wreathe
    explode erupt collapse crumble shatter
"""
_SHOWY = frozenset(_SHOWY_TEXT.split())
"""Verbs, without their last `s`, that describe a thing and are never a rule."""
_QUALIFYING = frozenset({"including", "excluding", "counting", "providing", "assuming", "ending"})
"""What starts a closing part that changes the rule before it."""
_NO_THING = frozenset(
    {"attacker", "hero", "minion", "character", "rider", "other", "first", "second"}
)
_NO_SUBJECT_TEXT = """
    they he she it you each any one two three four five up in on at as for from with within during
    after before then additionally against upon through by to
"""
_NO_SUBJECT = frozenset(_NO_SUBJECT_TEXT.split())
_LOOKS = frozenset({"covered", "coated", "surrounded", "wreathed", "encased", "shrouded", "filled"})


def add_phrases(phrases: Phrases) -> None:
    """Add the asides, and `scene`, `opening`, `prelude` and `about_speaker`."""
    add = phrases.add
    phrases.scan("flourish", _flourish(phrases.scanners["long_scenery"]))
    phrases.scan("story", _story(phrases.scanners["story_part"]))
    add("full_clause", "{story} (and|then|and then) {predicates}", _after_own_story)
    phrases.scan("flavor", _flavor(phrases.scanners["story_part"]))
    phrases.scan("sequel", _sequel)
    add("first_part", "{clauses} {sequel}", _with_sequel)
    phrases.scan("own_story", _of_nobody_else(phrases.scanners["story"]))
    add(
        "clauses",
        "{own_story} {causing}",
        lambda own_story, causing: (Statement(own_story, ME), *causing),
    )
    add(
        "own_gain",
        "gaining {effect:boon} [{until:duration}]",
        lambda effect, until=None: Statement(effect, ME, until=until),
    )
    add(
        "own_gain",
        "regaining {quantum}",
        lambda quantum: Statement(do("heal", **dict(quantum)), ME),
    )
    add(
        "clauses",
        "{own_story} {own_gain}",
        lambda own_story, own_gain: (Statement(own_story, ME), own_gain),
    )
    phrases.scan("own_change", _own_change(phrases.scanners["story_part"]))
    add("clauses", "{own_change} ({clauses:causing}|and {clauses})", _after_own_change)
    add(
        "predicates",
        "{predicate} {pause} gaining {boon} [{until:duration}]",
        lambda predicate, pause, boon, until=None: (
            (predicate, Statement(boon, until=until))
            if is_scenery(predicate) and not (predicate.checks or predicate.moments)
            else None
        ),
    )
    add("clauses", "{story:scenery} {clauses:dealing}", _after_story)
    add(
        "clauses",
        "{story:story_part} {pause} {clauses:causing}",
        lambda story, pause, clauses: _after_story(story, clauses),
    )
    add("clauses", "{story} {join} {clauses}", _after_story)
    phrases.scan("happening_around", _around(phrases.scanners["story_part"]))
    add("full_clause", "{happening_around} [{duration}] {end:here}", _scene)
    add(
        "opening",
        "[additionally] [once {period}|{checks}] ({moments}|if {moments:happening}) {rest}",
        lambda moments, **_: moments,
    )
    phrases.scan("rest", _after_a_comma)

    add("about_speaker", f"{SPEAKER} {{alone}}")
    phrases.scan("alone", _naming_nobody)
    add(
        "prelude",
        "({moments}|if {moments:happening}) {long_scenery}",
        lambda moments, long_scenery: moments,
    )
    add("scene", "{prelude}")
    add("scene", "[whenever] {story_words}")
    add("scene", "{bare}", lambda bare: all(is_scenery(it) for it in bare) or None)
    add("scene", "{story_words} {duration} [and] [{more:story_words}]")
    add("scene", "{long_scenery} but can't end {its} turn inside {more:long_scenery}")
    add("scene", "{who} can (use this ability|do so|make {deeds}) as if {story_words}", ())
    add("scene", "{duration} {story_words}")
    add("scene", "(a|an|any|each|the) [{ailment}] objects? {predicates}")


def _story(scenery: Scanner) -> Scanner:
    """Finds something that the speaker does, with no rule in it: `the ogre roars`."""

    def scan(sentence: Words, place: int) -> Iterable[Match]:
        match sentence.words[place : place + 2]:
            case (subject, verb) if subject == SPEAKER and re.fullmatch("[a-z]+s", verb):
                return scenery(sentence, place)
        return ()

    return scan


def _own_change(story: Scanner) -> Scanner:
    """Finds what befalls a part of the speaker, with no rule in it: `the ogre's hide hardens`."""

    def scan(sentence: Words, place: int) -> Iterable[Match]:
        if sentence.words[place : place + 2] != (SPEAKER, "'s"):
            return ()
        whole = (it for it in story(sentence, place) if it[0] in sentence.commas)
        return [it for it in whole if not names_another(sentence.words[place : it[0]])]

    return scan


def _after_own_change(own_change: Aside, clauses: Statements) -> Statements:
    """With nobody else named, a first `them` who is given something is the speaker."""
    first = clauses[0]
    if first.who.role == "that" and first.agent and not isinstance(first.effect, Becomes):
        first = replace(first, who=ME, agent=None)
    return (Statement(own_change, ME), first, *clauses[1:])


def _around(story: Scanner) -> Scanner:
    """Finds a clause with no rule in it, about a thing and not a creature: `the ground shakes`."""

    def scan(sentence: Words, place: int) -> Iterable[Match]:
        head = sentence.words[place : place + 4]
        begins = place == 0 or place in sentence.commas or sentence.words[place - 1] == "and"
        if not begins or len(head) < 3 or names_another(head) or not _NO_THING.isdisjoint(head):
            return ()
        found = [it for it in story(sentence, place) if it[0] > place + 2]
        if head[0] in ("the", "this", "a", "an", "its", "all"):
            return () if head[1] == SPEAKER else found
        owned = head[:2] == (SPEAKER, "'s")
        bare = place == 0 and head[0].isalpha() and head[0] not in _NO_SUBJECT
        # With no article to mark it as a subject, only a comma shows it to be a whole clause.
        return [it for it in found if it[0] in sentence.commas] if owned or bare else ()

    return scan


def _scene(happening_around: Aside, end: int, duration: object = None) -> Statements:
    return (Statement(Aside((happening_around.span[0], end)), ANYONE),)


def _flavor(story: Scanner) -> Scanner:
    """Finds something that a creature does, with no rule in it: `glows briefly`."""

    def scan(sentence: Words, place: int) -> Iterable[Match]:
        verb, after = (*sentence.words[place : place + 2], "", "")[:2]
        looks = verb in ("is", "are") and after in _LOOKS
        agrees = verb.endswith("s") or sentence.words[:place][-1:] == ("they",)
        if not (looks or (agrees and verb.removesuffix("s") in _SHOWY)):
            return ()
        return story(sentence, place)

    return scan


def _of_nobody_else(story: Scanner) -> Scanner:
    """Finds a story that names no other creature, so that a later `they` is the speaker."""
    return lambda sentence, place: [
        it for it in story(sentence, place) if not names_another(sentence.words[place : it[0]])
    ]


def _flourish(scenery: Scanner) -> Scanner:
    """Finds a closing part with no rule in it: `, scattering ash`."""

    def scan(sentence: Words, place: int) -> Iterable[Match]:
        if place not in sentence.commas or not "".join(sentence.words[place : place + 1]).endswith(
            "ing"
        ):
            return ()
        if sentence.words[place] in _QUALIFYING:
            return ()
        return [it for it in scenery(sentence, place) if it[0] == len(sentence.words)]

    return scan


def _sequel(sentence: Words, place: int) -> list[Match]:
    """Finds a closing `, and ...` or `, then ...` that puts no limit on what came before it."""
    words = sentence.words[place:]
    if place not in sentence.commas or words[:1] not in (("and",), ("then",)):
        return []
    end = len(sentence.words)
    return [(end, Aside((place, end), scenery=False))] if _LIMITS.isdisjoint(words) else []


def _with_sequel(clauses: Statements, sequel: Aside) -> Statements | None:
    """The sequel is shown as the rest is done, so that must be now, and whatever else holds."""
    if any(it.moments or it.checks or it.during for it in clauses):
        return None
    if any(isinstance(it.effect, Aside) and not it.effect.scenery for it in clauses):
        return None
    if any(isinstance(it.effect, Becomes) and not it.until for it in clauses):
        return None
    leads = clauses[-1].setting[:-1]
    return (*clauses, Statement(sequel, ANYONE, setting=leads))


def _after_story(story: Aside, clauses: Statements, join: object = None) -> Statements | None:
    """`The ogre roars, and each target is dazed.` A pronoun might mean anything in the story."""
    unsure = clauses[0].who.role in ("they", "that") and not clauses[0].checks
    return None if unsure else (Statement(story, ME), *clauses)


def _after_own_story(story: Aside, predicates: Statements) -> Statements:
    """`The ogre roars and regains 5 hit points.`"""
    start = story.span[0]
    return (Statement(story, ME), *said_of(start, ME, start + 1, predicates))


def _naming_nobody(sentence: Words, place: int) -> list[Match]:
    """The rest of a sentence, if it names no other creature for a later `they` to mean."""
    return [] if names_another(sentence.words[place:]) else [(len(sentence.words), ())]


def _after_a_comma(sentence: Words, place: int) -> list[Match]:
    """The rest of a sentence, whatever it says."""
    return [(len(sentence.words), ())] if place in sentence.commas else []
