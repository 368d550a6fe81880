"""Draw Steel's words for moves as triggers, and for what changes forced movement."""

from msgspec.structs import replace

from saveends.rules.language import Forbid, Modify
from saveends.rules.prose.english.adjuncts import beforehand
from saveends.rules.prose.english.clauses import said_of
from saveends.rules.prose.english.effects import TRIGGERING, Measure, modify
from saveends.rules.prose.english.modifiers import measured
from saveends.rules.prose.english.terms import THIS
from saveends.rules.prose.parts import (
    ME,
    TARGET,
    Action,
    Aside,
    Changes,
    Check,
    Do,
    Has,
    Moment,
    Statement,
    Statements,
    do,
)
from saveends.rules.prose.phrases import Phrases

_MOVED = Moment("moved")
_HALF_AS_FAR = modify("incoming-forced", scale=0.5)


def add_phrases(phrases: Phrases) -> None:
    """Add to the events, the effects and the clauses."""
    _add_events(phrases)
    add = phrases.add
    add("further", "{bonus}", lambda bonus: modify("forced-distance", add=bonus))
    add("further", "a bonus equal to {measure}", _by_measure)
    for action in (THIS, Action(scope="trigger")):
        add(
            "clause",
            "the forced movement distance gains {further} [instead]",
            lambda further, action=action: _further(further, action),
        )

    add("this_push", "(the [triggering]|that) (forced movement [distance]|push|pull|slide)", ())
    add("shorter", "by {number} [squares?]", lambda number: modify("incoming-forced", add=-number))
    add("shorter", "to 0", modify("incoming-forced", scale=0))
    add("effect", "reduces? [the distance of] {_:this_push} {shorter}", _resisting)
    add("effect", "halves? [the distance of] {_:this_push}", _resisting(_HALF_AS_FAR))
    add("shortened", "is reduced {shorter}")
    add("shortened", "is halved", _HALF_AS_FAR)
    add(
        "clause",
        "[the distance of] the triggering (forced movement|push|pull|slide) {shortened}",
        lambda shortened: (Statement(_resisting(shortened), ME),),
    )
    add(
        "clause",
        "[the distance of] (any|all) forced movement ((against|affecting|targeting) {who}"
        "|[that] {who} ({_:be} subjected to|suffers?)) {shortened}",
        lambda who, shortened: (Statement(Has((shortened,)), who),),
    )
    add(
        "effect",
        "(ignores?|negates?) {this_push}",
        Changes(Forbid(says="", on="forced-move"), TRIGGERING),
    )
    add(
        "effect",
        "reduces? [the distance of] (any|all) forced movement [against them] {shorter}",
        lambda shorter: Has((shorter,)),
    )
    add(
        "clause",
        "{start:here} {whose} movement [immediately] ends {end:here}",
        lambda start, whose, end: (Statement(Aside((start, end)), whose),),
    )

    add(
        "trait",
        "(when|whenever) {speaker} force moves a creature [or object] {person} can [force] move"
        " (them|that creature|the creature|the target) [up to]"
        " ({number} additional|an additional {number}) squares?",
        lambda number, **_: (Statement(Has((modify("forced-distance", add=number),)), ME),),
    )
    add("predicate", "{act} before making the strike", lambda act: beforehand(act))

    add(
        "condition",
        "(one or more targets|any target|a target) {be} {forced} adjacent to {person}",
        Check(("given:moved-adjacent",)),
    )
    add("scene", "{person} can {story_words} as a free maneuver", ())
    add(
        "scene",
        "[{whose} movement can provoke opportunity attacks but] {person} can't [otherwise] be moved"
        " (in a way that would harm them|{story_words})",
        (),
    )
    add(
        "clause",
        "(any|all) forced movement that (affects|targets) {who} has its distance {shift}",
        lambda who, shift: (Statement(Has((modify("incoming-forced", add=shift),)), who),),
    )
    add(
        "lead",
        "(when|after|before|as) {person} (lands?|reappears?|emerges?|teleports?|arrives?)"
        "|(upon|after|before) (landing|reappearing|emerging|teleporting|moving|shifting)",
        lambda **_: _when_named,
    )
    # An enhancement may be worded as a tier is.
    add(
        "as_a_tier",
        "{forces} {digits}",
        lambda forces, digits: (Statement(do("force", text=forces, amount=digits), TARGET),),
    )
    add(
        "as_a_tier",
        "{potency} [the target] {bare}",
        lambda potency, bare: said_of(0, replace(TARGET, tests=potency.tests), 0, bare),
    )
    add(
        "sentence",
        "{as_a_tier} [{join} {clauses}]",
        lambda as_a_tier, join=None, clauses=(): as_a_tier + clauses,
    )


def _add_events(phrases: Phrases) -> None:
    """Only a trigger may leave out where to, as whoever takes up its offer can see that."""
    add = phrases.add
    add("event", "[willingly] moves? {digits} or more squares", _far)
    add(
        "event",
        "[willingly] moves? {digits} or more squares (on|during) {_:its} turn",
        lambda digits: Moment("moved", (f"has-moved:{digits}", "own-turn")),
    )
    add("goes", "[willingly] (moves?|fly|flies|comes?) [or shifts?]", (_MOVED,))
    add("goes", "[willingly] shifts?", (Moment("moved", ("shift",)),))
    add("goes", "{be} (force|forced) moved", (Moment("force-moved"),))
    add("goes", "[willingly] moves? or {be} (force|forced) moved", (_MOVED, Moment("force-moved")))
    add(
        "whither",
        "(away from|toward|adjacent to|[directly] (above|over|past)|through) ({who}|{who} 's space)"
        "|[to] within ({number} squares?|distance) [of {who}]",
        (),
    )
    add(
        "trigger",
        "{who} {goes} {whither}",
        lambda who, goes, whither: tuple(replace(it, who=who) for it in goes),
    )
    add("trigger", "{first:happening} or {second:happening}", lambda first, second: first + second)


def _when_named(it: Statement) -> Statement | None:
    """What waits for the table to say whom it reaches can be done at any point in a move."""
    return it if it.who.place and isinstance(it.effect, Do) and not it.moments else None


def _far(digits: int) -> Moment:
    return Moment("moved", (f"amount-at-least:{digits}",))


def _by_measure(measure: Measure) -> Modify | None:
    return measured("forced-distance", measure)


def _further(rule: Modify, action: Action) -> Statements:
    """More forced movement. An enhancement's bonus takes the place of the usual one."""
    return (Statement(Changes(replace(rule, stacking="farther"), action), ME),)


def _resisting(shorter: Modify) -> Changes:
    return Changes(shorter, TRIGGERING, defends=True)
