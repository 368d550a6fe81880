"""Forced movement, which runs, and other movement, which is shown."""

from saveends.rules.prose.english.effects import Measure, modify
from saveends.rules.prose.parts import Aside, Do, Has, Statement, do
from saveends.rules.prose.phrases import Phrases


def add_phrases(phrases: Phrases) -> None:
    """Add the effects and the clauses that move a creature."""
    _add_forced(phrases)
    _add_willing(phrases)


def _add_forced(phrases: Phrases) -> None:
    add = phrases.add
    for way, verb, doing, done in (
        ("push", "push|pushes", "pushing", "pushed"),
        ("pull", "pulls?", "pulling", "pulled"),
        ("slide", "slides?", "sliding", "slid"),
    ):
        add("forcing", doing, way)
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
    add("heading", "in a straight line [away from {person}]|straight (up|upward|down)", ())
    add("effect", "(is|are|be) [also|then] {way:forced} {distance}", force)
    add("effect", "{way:slides} {distance}", force)
    add("slides", "slides?", "slide")
    add("can", "can [then|also]", True)
    add(
        "clause",
        "[any|all] forced movement (against|imposed on) {who} {shift}",
        lambda who, shift: (Statement(Has((modify("incoming-forced", add=shift),)), who),),
    )
    add("effect", "doubles? {its} speed", Has((modify("speed", scale=2),)))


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
        "|(can't|cannot) search|(doesn't|don't) provoke opportunity attacks",
    )
    add(
        "while_moving",
        "([at any (point|time)] during|[before [during] or|during or] after|at the end of"
        "|as part of) (the|this|that|{whose}) {journey}",
        (),
    )
    add("travels", "(is|are) {forced} (adjacent to|into)", ())
    add("travels", "((doesn't|don't) take|takes? no) damage from (being force moved|colliding)", ())
    add("travels", "{forces} {who} (adjacent to|into an unoccupied)", ())
    add("timing", "this way", ())
    add("timing", "[or] between (striking each target|each {deed})", ())
    add("timing", "as (a|a free) {deed}|after striking the (first|second) target", ())
    add("around", "before|after|before (or|and) after", ())
    add("timing", "{around} [using|making|{person} (uses?|makes?)] (this|the|a) {deed}", ())
    add("timing", "after the triggering (effect|{deed}) (resolves|is resolved)", ())
    add(
        "timing",
        "(even if|even while) observed|(as part of|during) (this|{its}) (movement|turn)",
        (),
    )
    add("timing", "(before|after) (this|the) {deed} is (used|made|resolved)")
    add(
        "effect",
        "{start:here} [{can} [immediately]] {travels} [or {travels}] [{route}]"
        " [{timing} [{more:timing}]] {end:here}",
        lambda start, end, can=False, **_: Aside((start, end), optional=can),
    )
    add(
        "effect",
        "{start:here} [can] (uses?|takes? (the|an additional|their)) {free_text} {end:here}",
        lambda start, end, free_text: Aside((start, end), scenery=False),
    )
