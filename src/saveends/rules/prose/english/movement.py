"""Forced movement, which runs, and other movement, which is shown."""

from collections.abc import Iterator

from saveends.rules.prose.english.effects import Measure, modify
from saveends.rules.prose.parts import Aside, Do, Has, Statement, do
from saveends.rules.prose.phrases import Match, Phrases
from saveends.rules.prose.words import SPEAKER, Words

_RELATING = frozenset({"before", "after", "during", "between", "on"})
_LAST_TEXT = """
    ability power strike strikes attack attacks roll maneuver action effect damage target movement
    turn used made resolved resolves use uses it
"""
_LAST_OF_AN_ACTION = frozenset(_LAST_TEXT.split())
_BEFORE_TEXT = """
    or and as part of this that the a each their his her your triggering free first second they he
    she you it is are use uses using make makes making striking resolving
"""
_OF_AN_ACTION = _RELATING | _LAST_OF_AN_ACTION | {SPEAKER, *_BEFORE_TEXT.split()}


def add_phrases(phrases: Phrases) -> None:
    """Add the effects and the clauses that move a creature."""
    _add_forced(phrases)
    _add_willing(phrases)


def _add_forced(phrases: Phrases) -> None:
    add = phrases.add
    for way, verb, done in (
        ("push", "push|pushes", "pushed"),
        ("pull", "pulls?", "pulled"),
        ("slide", "slides?", "slid"),
    ):
        add("forces", verb, way)
        add("forced", done, way)
    add("reach", "{squares}", lambda squares: (("amount", squares),))
    add("reach", "[up to] a number of squares equal to {measure}")
    add("distance", "[(toward|away from) {person}] {reach} [{heading}]", lambda reach, **_: reach)
    add(
        "heading",
        "(toward|away from|into|along|through) {whereabouts}|in (any|the same|a random) direction",
        (),
    )
    add("heading", "closer [to {person}]|away|back|backward|in a direction of {whose} choice", ())
    add("heading", "in a straight line [away from {person}]|straight (up|upward|down)", ())
    add("effect", "(is|are|be) [then] {way:forced} [back|away|backward] {distance}", force)
    add("effect", "{way:slides} {distance}", force)
    add("slides", "slides?", "slide")
    add("can", "can [then|also|each]", True)
    add(
        "clause",
        "[any|all] forced movement (against|imposed on) {who} {shift}",
        lambda who, shift: (Statement(Has((modify("incoming-forced", add=shift),)), who),),
    )


def force(way: str, distance: Measure) -> Do:
    """A push, a pull or a slide."""
    return do("force", text=way, **dict(distance))


def _add_willing(phrases: Phrases) -> None:
    add = phrases.add
    add(
        "travels",
        "shifts?|moves?|fly|flies|teleports?|jumps?|leaps?|burrows?|climbs?|swims?|hides?"
        "|attempts? to hide|(turns?|becomes?|is|are) (invisible|visible|teleported)"
        "|ignores? difficult terrain|treats? all terrain|(is|are) difficult terrain"
        "|(has|have) line of (effect|sight) [only]|(can't|cannot) (hide|be hidden|communicate)"
        "|swaps? (places|positions)|rises?|sinks?|floats?|(doesn't|don't) need line of effect"
        "|(can't|cannot) search|(doesn't|don't) provoke opportunity attacks"
        "|(can't|cannot) [willingly] move (closer|toward|away|more|further|farther|out)",
    )
    add(
        "while_moving",
        "([at any (point|time)] during|[before [during] or|during or] after|at the end of"
        "|as part of) (the|this|that|{whose}) {journey}",
        (),
    )
    add("travels", "(is|are) {forced} (adjacent to|into)|(doesn't|don't) need to", ())
    add("travels", "((doesn't|don't) take|takes? no) damage from (being force moved|colliding)", ())
    add("travels", "{forces} {who} (adjacent to|into an unoccupied)", ())
    add(
        "timing", "[in] this way|(before|after) (taking the damage|the damage is (dealt|taken))", ()
    )
    add("timing", "as (a|a free) {deed}|(even if|even while) observed", ())
    add("timing", "without (provoking|triggering) opportunity attacks", ())
    phrases.scan("point_in_an_action", _point_in_an_action, *_RELATING, "or", "as")
    add("timing", "{point_in_an_action}|{in_passing}")
    add(
        "effect",
        "{start:here} [{can} [immediately]] {travels} [or {travels}] [{route}]"
        " [{timing} [{more:timing}]] {end:here}",
        lambda start, end, can=False, route=None, **_: Aside(
            (start, end), optional=can, names=route and route.names
        ),
    )
    add(
        "effect",
        "{start:here} [can] (uses?|takes? (the|an additional|their)) {free_text} {end:here}",
        lambda start, end, free_text: Aside((start, end), scenery=False),
    )


def _point_in_an_action(sentence: Words, start: int) -> Iterator[Match]:
    """Finds when a move is made, as in `before or after making the strike`."""
    words = sentence.words
    if words[start] not in _RELATING and words[start + 1 : start + 2] not in (
        ("between",),
        ("part",),
    ):
        return
    for end, word in enumerate(words[start:], start + 1):
        if word not in _OF_AN_ACTION or (word in ("makes", "uses") and words[end - 2] == "target"):
            return
        if word in _LAST_OF_AN_ACTION:
            yield end, ()
