"""Draw Steel's words for how many can be held, and for what lessens healing or a resource."""

from msgspec.structs import replace

from saveends.rules.language import Modify
from saveends.rules.prose.english.effects import modify
from saveends.rules.prose.english.terms import for_this_action
from saveends.rules.prose.parts import (
    ANYONE,
    ME,
    SUBJECT,
    TARGET,
    Has,
    Moment,
    Statement,
    Statements,
    Who,
    do,
)
from saveends.rules.prose.phrases import Phrases
from saveends.rules.prose.writing import incoming
from saveends.rules.vocabulary import COUNTER


def add_phrases(phrases: Phrases) -> None:
    """Add to the effects, the clauses and the sentences."""
    add = phrases.add
    add("at_most", "(up to|only|no more than|at most|a maximum of) {number}")
    add("at_once", "at (once|a time|one time|the same time)|simultaneously", ())
    add("captive", "{imposable}", lambda imposable: ("condition", imposable))
    add("captive", "{state}", lambda state: ("text", state))
    add(
        "holding",
        "{holder:person} can [only] (have|keep|hold) ({at_most}|{at_most:number}) {described}"
        " {captive} [this way] [{at_once}]"
        "|{holder:person} can (grab|hold) {at_most} {described} {at_once}",
        _holding,
    )
    add("clause", "{holding}")
    add("trait", "{holding}", _whenever_imposed)

    add("less_healing", "regains? [only] half (the|as much) {health}", modify("healing", scale=0.5))
    add(
        "less_healing",
        "regains? [only] half (the [expected|usual|normal] amount|as much) [of {health}]",
        modify("healing", scale=0.5),
    )
    add(
        "less_healing",
        "regains? {digits} (less|fewer) {health}",
        lambda digits, health: modify("healing", add=-digits),
    )
    add("effect", "{less_healing}", lambda less_healing: Has((less_healing,)))
    add(
        "full_clause",
        "{group} who regains? {health} [while] [{place}] {less_healing}"
        "|whenever {group} regains? {health} [while] [{place}] they {less_healing}",
        _healing_less,
    )
    add(
        "sentence",
        "{speaker} regains? the same amount of {health}",
        (Statement(do("heal", amount=1, times="taken"), ME),),
    )
    add("quantum", "(an equal amount of|that much) {health}", (("amount", 1), ("times", "dealt")))

    add(
        "effect",
        "loses? {amount} [of {its}] heroic resources? [{floor}]",
        lambda amount, **_: do("drain", amount=amount),
    )
    add("effect", "loses? a surge", do("counter", text="surges", amount="-1"))
    add(
        "effect",
        "loses? (all|any) surges",
        do("counter", text="surges", amount="-1", times=f"{COUNTER}surges"),
    )
    add(
        "sentence",
        "(the|each) target takes {extra_each} for each surge they have",
        lambda extra_each: (
            for_this_action(
                Has((replace(incoming(extra_each), times=f"{COUNTER}surges"),)), TARGET
            ),
        ),
    )
    add("dearer", "{shift} [{floor}]", lambda shift, floor=None: modify("cost", add=shift))
    add(
        "clause",
        "(each of {whose} heroic abilities has its [heroic resource] cost"
        "|the [heroic resource] cost of [each of] {whose} heroic abilities) {dearer}",
        lambda whose, dearer: (Statement(Has((dearer,)), whose),),
    )


def _holding(
    holder: Who,
    at_most: int,
    described: Who,
    captive: tuple[str, str] = ("condition", "grabbed"),
    at_once: object = None,
) -> Statements | None:
    """A limit for creatures of one size is taken for a limit on them all."""
    sized = all(str(it).startswith("size-") for it in described.tests)
    if holder.role not in ("speaker", "they") or described.place or not sized:
        return None
    return (Statement(do("keep", amount=at_most, **dict([captive])), ME),)


def _whenever_imposed(holding: Statements) -> Statements | None:
    name = getattr(holding[0].effect, "reaction").condition  # noqa: B009
    imposing = Moment("imposed", (f"gaining:{name}",), ANYONE, ME, other_first=True)
    return (replace(holding[0], moments=(imposing,)),) if name else None


def _healing_less(
    group: Who, health: object, less_healing: Modify, place: Who = SUBJECT
) -> Statements | None:
    who = group.that_is(place)
    return (Statement(Has((less_healing,)), who),) if who else None
