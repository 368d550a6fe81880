"""Words about the map or the story, and what can be known of a sentence that does not run."""

import re
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from saveends.rules.prose.english import participles
from saveends.rules.prose.english.clauses import said_of
from saveends.rules.prose.parts import (
    ANYONE,
    ME,
    TARGET,
    Aside,
    Becomes,
    Duration,
    Statement,
    Statements,
    Who,
    is_done_at_once,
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
    glow shine glisten sparkle flicker shimmer crackle smolder howl roar scream screech shriek
    cackle laugh growl hiss sing chant whisper shout bellow wail emit exude ooze drip spew spit
    spray shed grow sprout swell spin twirl dance leap dive lunge lash slam stomp swing hurl
    throw toss breathe exhale unleash let point gesture stare glare look assess flex shudder
    tremble shake pulse radiate vanish fade dissolve melt burst coat cover wreathe explode erupt
    collapse crumble shatter appear reappear disappear emerge land drop hover soar swoop glide
    walk run rush dash crawl slither scurry tumble stumble stagger recoil duck crouch brace dig
    tunnel surface squeeze pass occupy stop leave create conjure form raise lower lift open close
    shrink expand stretch harden wither bloom rot ignite flare blaze flash
    draw drink inhale cough belch vomit sweep smash crash crush break whirl flap wave
    catch clutch gasp flail flinch writhe reel smoke steam sizzle
    call cry yell snarl speak recite pray hum resemble
"""
_SHOWY = frozenset(form for verb in _SHOWY_TEXT.split() for form in (verb, f"{verb}s", f"{verb}es"))
"""Verbs that describe a thing, and are no rule unless the words after them are."""
_QUALIFYING = frozenset({"including", "excluding", "counting", "providing", "assuming", "ending"})
"""What starts a closing part that changes the rule before it."""
_LEAVING = frozenset({"leaving", "creating", "filling", "covering", "scattering", "turning"})
_NO_THING = frozenset(
    {"attacker", "hero", "minion", "character", "rider", "other", "first", "second"}
)
_NO_SUBJECT_TEXT = """
    they he she it you each any one two three four five up in on at as for from with within during
    after before then additionally against upon through by to if when but only except
"""
NO_SUBJECT = frozenset(_NO_SUBJECT_TEXT.split())
_LOOKS_TEXT = """
    covered coated surrounded wreathed encased shrouded filled bathed wrapped enveloped engulfed
    drenched splattered outlined illuminated lifted carried dragged splashed doused showered
    sprayed pelted blasted buffeted overcome overwhelmed wracked infused imbued
"""
_LOOKS = frozenset(_LOOKS_TEXT.split())
_NO_OVERTURE = frozenset({"long", "if", "though", "part", "soon", "no", "least", "more", "free"})
"""What shows `as ...` or `with ...` to be a condition or a cost."""


def add_phrases(phrases: Phrases) -> None:
    """Add the asides, and `scene`, `opening`, `prelude` and `about_speaker`."""
    add = phrases.add
    participles.add_phrases(phrases)
    phrases.scan("flourish", _flourish(phrases.scanners["long_scenery"]))
    phrases.scan("in_passing", _in_passing(phrases.scanners["scenery"]))
    phrases.scan("story", _story(phrases.scanners["story_part"]))
    add("full_clause", "{story} (and|then|and then) {predicates}", _after_own_story)
    phrases.scan(
        "flavor", _flavor(phrases.scanners["story_part"]), "is", "are", "can", "can't", *_SHOWY
    )
    add("step", "{flavor}", lambda flavor: Statement(flavor))
    phrases.scan("meanwhile", _meanwhile(phrases.scanners["story_part"]), "as", "with")
    add("clauses", "{meanwhile} {comma} {clauses}", _set_off)
    add("sentence", "{clauses} {meanwhile}", _set_off)
    phrases.scan("sequel", _sequel)
    add("first_part", "{clauses} {sequel}", _with_sequel)
    phrases.scan("own_story", _of_nobody_else(phrases.scanners["story"]))
    add(
        "clauses",
        "{own_story} {causing}",
        lambda own_story, causing: (Statement(own_story, ME), *causing),
    )
    phrases.scan("own_change", _own_change(phrases.scanners["story_part"]), SPEAKER, "the", "each")
    add("clauses", "{own_change} ({clauses:causing}|and {clauses})", _after_own_change)
    add("clauses", "{story:scenery} {clauses:dealing}", _after_story)
    add(
        "clauses",
        "{story:story_part} {pause} {clauses:causing}",
        lambda story, pause, clauses: _after_story(story, clauses),
    )
    add("clauses", "{story} {join} {clauses}", _after_story)
    add(
        "full_clause",
        "{own_story} {duration} {end:here}",
        lambda own_story, duration, end: _scene(own_story, end, duration, ME),
    )
    phrases.scan("happening_around", _around(phrases.scanners["story_part"]))
    add("full_clause", "{happening_around} [{duration}] {end:here}", _scene)
    add(
        "full_clause",
        "{happening_around} and (becomes?|is|are) {more:story_part} [{duration}] {end:here}",
        lambda more, **scene: None if more.names else _scene(**scene),
    )
    add(
        "opening",
        "[additionally] [once {period}|{checks}] ({moments}|if {moments:happening}) {rest}",
        lambda moments, **_: moments,
    )
    phrases.scan("rest", _after_a_comma)

    add("about_speaker", f"{SPEAKER} {{alone}}")
    add("about_target", "(the|each) target {alone}")
    add("only_the_target", "(the|each) target {_:all_alone}")
    phrases.scan("all_alone", lambda it, at: [] if SPEAKER in it.words else _naming_nobody(it, at))
    phrases.scan("alone", _naming_nobody)
    add(
        "prelude",
        "({moments}|if {moments:happening}) {long_scenery} [(burst|cube) [{more:long_scenery}]]",
        lambda moments, **_: moments,
    )
    add("scene", "{prelude}")
    add("scene", "{only_the_map}")
    add("scene", "[whenever] {story_words}")
    add("scene", "{bare}", lambda bare: all(is_scenery(it) for it in bare) or None)
    add("scene", "{story_words} {duration} [and] [{more:story_words}]")
    add("scene", "{long_scenery} but can't end {its} turn inside {more:long_scenery}")
    add("scene", "{who} can (use this ability|do so|make {deeds}) as if {story_words}", ())
    add("scene", "{duration} {story_words}")
    add("some_object", "[a|an|any|each|the|all] [{ailment}|{plain_word}|target] objects? [{place}]")
    add("scene", "{some_object} {predicates}")
    add(
        "full_clause",
        "{start:here} {_:some_object} (is|are) {story_part} {_:comma}",
        lambda start, story_part: (
            None if story_part.names else _scene(Aside((start, start)), story_part.span[1])
        ),
    )


def _story(scenery: Scanner) -> Scanner:
    """Finds something that the speaker does, with no rule in it: `the ogre roars`."""

    def scan(sentence: Words, place: int) -> Iterable[Match]:
        match sentence.words[place : place + 2]:
            case (subject, verb) if subject == SPEAKER and re.fullmatch("[a-z]+s", verb):
                return scenery(sentence, place)
        return ()

    return scan


def _own_change(story: Scanner) -> Scanner:
    """Finds what befalls a part of a creature, with no rule in it: `the ogre's hide hardens`."""

    def scan(sentence: Words, place: int) -> Iterator[Match]:
        head = sentence.words[place : place + 3]
        who = (
            ME if head[:2] == (SPEAKER, "'s") else TARGET if head[1:] == ("target", "'s") else None
        )
        for end, aside in story(sentence, place) if who else ():
            rest = sentence.words[place + 2 : end]
            if end in sentence.commas and not names_another(rest) and SPEAKER not in rest:
                yield end, Statement(aside, who or ME)

    return scan


def _after_own_change(own_change: Statement, clauses: Statements) -> Statements:
    """With nobody else named, a first `them` who is given something is that creature."""
    first = clauses[0]
    harms_itself = own_change.who == ME and isinstance(first.effect, Becomes)
    if first.who.role == "that" and first.agent and not harms_itself:
        first = replace(first, who=own_change.who, agent=None)
    return (own_change, first, *clauses[1:])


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
        bare = place == 0 and head[0].isalpha() and head[0] not in NO_SUBJECT
        # With no article to mark it as a subject, only a comma shows it to be a whole clause.
        whole = (
            it for it in found if it[0] in sentence.commas or "until" in sentence.words[it[0] :][:1]
        )
        return whole if owned or bare else ()

    return scan


def _scene(
    happening_around: Aside, end: int, duration: Duration | None = None, who: Who = ANYONE
) -> Statements:
    aside = replace(happening_around, span=(happening_around.span[0], end))
    return (Statement(aside, who, until=duration),)


def _flavor(story: Scanner) -> Scanner:
    """Finds something that a creature does, with no rule in it: `glows briefly`."""

    def scan(sentence: Words, place: int) -> Iterable[Match]:
        words = (*sentence.words, "")
        verb, after = words[place : place + 2]
        if verb in ("can", "can't"):
            # In `can drink it and regain 5`, the second verb is under the `can` too.
            found = story(sentence, place) if after in _SHOWY else ()
            return [
                (end, replace(aside, optional=True))
                for end, aside in found
                if not words[end]
                or (words[end] == "and" and words[end + 1].endswith("s") and end in sentence.commas)
            ]
        agrees = verb.endswith("s") or "they" in words[:place]
        fits = after in _LOOKS if verb in ("is", "are") else agrees and after != "of"
        return story(sentence, place) if fits else ()

    return scan


def _meanwhile(story: Scanner) -> Scanner:
    """Finds how a thing looks as it is done: `with a wave of her staff`, `as the ice cracks`."""

    def scan(sentence: Words, place: int) -> Iterator[Match]:
        for end, aside in story(sentence, place):
            words = sentence.words[place:end]
            plain = _NO_OVERTURE.isdisjoint(words) and not names_another(words)
            opens = (words[0] == "with") == (words[1:2] in (("a",), ("an",)))
            opens = opens and (place == 0 or words[0] == "as")
            if plain and opens and words[3:] and words[1] not in ("they", "he", "she", SPEAKER):
                yield end, aside

    return scan


def _set_off(meanwhile: Aside, clauses: Statements, comma: object = None) -> Statements | None:
    """To anything that lasts or waits, those words might be a limit."""
    if not all(is_done_at_once(it) and not (it.moments or it.checks) for it in clauses):
        return None
    return (*clauses, Statement(meanwhile, ANYONE))


def _of_nobody_else(story: Scanner) -> Scanner:
    """Finds a story that names no other creature, so that a later `they` is the speaker."""
    return lambda sentence, place: [
        it for it in story(sentence, place) if not names_another(sentence.words[place : it[0]])
    ]


def _flourish(scenery: Scanner) -> Scanner:
    """Finds a closing part with no rule in it: `, scattering ash`."""

    def scan(sentence: Words, place: int) -> Iterable[Match]:
        word = "".join(sentence.words[place : place + 1])
        listed = sentence.words[place - 1] == "and" and word in _LEAVING
        if not (place in sentence.commas or listed) or word[-3:] != "ing" or word in _QUALIFYING:
            return ()
        return [it for it in scenery(sentence, place) if it[0] == len(sentence.words)]

    return scan


def _in_passing(scenery: Scanner) -> Scanner:
    """Finds how a move is made, between commas: `, ignoring difficult terrain,`."""

    def scan(sentence: Words, place: int) -> Iterable[Match]:
        word = "".join(sentence.words[place : place + 1])
        if place not in sentence.commas or word[-3:] != "ing" or word in _QUALIFYING:
            return ()
        return [it for it in scenery(sentence, place) if it[0] in sentence.commas]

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
    unsure = clauses[0].who.role in ("they", "that") and not (
        clauses[0].checks or story.names == TARGET
    )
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
