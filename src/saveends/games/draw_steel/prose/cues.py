"""Draw Steel's words for the trigger of a triggered action."""

from msgspec.structs import replace

from saveends.rules.prose.english.triggers import Moments
from saveends.rules.prose.parts import SUBJECT, Moment, Terms, Who, being, either
from saveends.rules.prose.phrases import Phrases


def add_phrases(phrases: Phrases) -> None:
    """Add to the events, and to the triggers."""
    add = phrases.add
    add("boost", "(gains|has) an edge [or] [has a double edge]", ("edged",))
    add("boost", "(takes|has) a bane [or] [has a double bane]", ("baned",))
    add("boost", "uses a surge", ("surged",))
    add("one_deed", "(a|an) {deeds} that {boost} [or] {other:boost}", _either_boost)
    add(
        "event",
        "spends? {its} heroic resources? (to use|on) an ability",
        Moment("acted", ("has-cost",), being("pc")),
    )
    add(
        "event",
        "{be} reduced to 0 stamina (but|and) (doesn't|don't) die",
        Moment("damaged", who=being("just-spent", "!dead")),
    )
    add(
        "event",
        "takes? damage that doesn't reduce {person} to 0 stamina",
        Moment("damaged", who=being("!spent")),
    )
    add(
        "event",
        "{be} [made|knocked] {ills} by {who}",
        lambda be, ills, who: Moment("imposed", ills, other=who),
    )
    for verb, name in (("marks?", "marked"), ("judges?", "judged"), ("taunts?", "taunted")):
        add("brands", verb, (f"gaining:{name}",))
    add(
        "event",
        "{brands} {who}",
        lambda brands, who: Moment("imposed", brands, who, SUBJECT, other_first=True),
    )
    add(
        "event",
        "(makes?|uses?) {one_deed} {aimed} that isn't a critical hit",
        lambda one_deed, aimed: Moment(
            "rolled-against", (*one_deed, "!critical"), aimed, SUBJECT, other_first=True
        ),
    )
    add(
        "events",
        "{first:limited} {comma} {second:limited} or {events}",
        lambda first, comma, second, events: (first, second, *events),
    )
    add("trigger", "while {being} {happening}", _while)
    # Where it happens, and who can see it, is left to whoever takes up the offer.
    add("in_sight", "within distance|(who|that) {speaker} (has line of effect to|can see)", ())
    add("trigger", "{happening} {in_sight}", lambda happening, in_sight: happening)
    add(
        "trigger",
        "{first:happening} {in_sight} or {second:happening} [{again:in_sight}]",
        lambda first, second, **_: first + second,
    )
    add(
        "trigger",
        "{happening} after charging or moving {digits} or more squares [in a straight line]"
        " [toward {person}]",
        lambda happening, **_: happening,
    )


def _either_boost(deeds: Terms, boost: Terms, other: Terms) -> Terms | None:
    terms = either(boost, other)
    return terms and deeds + terms


def _while(being: Who, happening: Moments) -> Moments | None:
    """`While flying, the dragon moves.`"""
    if being.place or any(it.other for it in happening):
        return None
    return tuple(replace(it, who=it.who.that_is(being) or it.who) for it in happening)
