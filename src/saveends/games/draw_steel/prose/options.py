"""Draw Steel's words for a list of choices, and for what a trait allows for an action."""

from msgspec.structs import replace

from saveends.rules.prose.parts import (
    ME,
    TARGET,
    Aside,
    Choice,
    Do,
    Moment,
    Statement,
    Statements,
    Who,
    do,
    is_done_at_once,
)
from saveends.rules.prose.phrases import Phrases

_OWN_TURN = (Moment("turn-start", who=ME),)
_HIDING = (Statement(do("apply", condition="hidden")),)


def add_phrases(phrases: Phrases) -> None:
    """Add to the sentences."""
    _add_lists(phrases)
    add = phrases.add
    add("outlay", "{effort}")
    add("outlay", "a free maneuver", "free-maneuver")
    add("allowed", "{predicate}", lambda predicate: (predicate,))
    add("allowed", "hide|attempt to hide|use the hide maneuver", _HIDING)
    add(
        "trait",
        "[on {its} turn] (as {outlay} {speaker} can {allowed}|{speaker} can {allowed} as {outlay}"
        "|{speaker} can (use|spend) {outlay} to {allowed})",
        _for_an_action,
    )
    add(
        "trait",
        "{speaker} can use {spare} as a free maneuver [once (per|on each of {its}) turns?]",
        lambda speaker, spare, its=None: (
            Statement(do("extra-action", text=spare, optional=True), ME, moments=_OWN_TURN),
        ),
    )


def _add_lists(phrases: Phrases) -> None:
    add = phrases.add
    add("one_of", "one [of (the following|these) [effects|benefits|options]] :", ())
    add("entry", "{predicate}", lambda predicate: (predicate,))
    add("entries", "{entry} [;] or {last:entry}", lambda entry, last: (entry, last))
    add("entries", "{entry} ({comma}|;) {entries}", lambda entry, entries, **_: (entry, *entries))
    add("sentence", "{who} [must] chooses? {one_of} {entries}", _choosing)
    add("target_entry", "the target {predicate}", lambda predicate: (predicate,))
    add(
        "sentence",
        "{speaker} chooses {one_of} {first:target_entry} [({comma}|;) {second:target_entry}] [;] or"
        " {last:target_entry}",
        lambda first, last, second=None, **_: _one_of(TARGET, (first, second or (), last)),
    )
    add(
        "predicates",
        "takes? {harm} unless they [choose to] {submission}",
        lambda harm, submission: (Statement(Choice(((Statement(harm),), (submission,)))),),
    )


def _choosing(who: Who, one_of: object, entries: tuple[Statements, ...]) -> Statements | None:
    """`The target chooses one: take 5 damage or fall prone.`"""
    return _one_of(who, entries) if who.role in ("target", "each") else None


def _one_of(who: Who, entries: tuple[Statements, ...]) -> Statements | None:
    options = tuple(filter(None, entries))
    each = [it for option in options for it in option]
    if any(it.agent or isinstance(it.effect, Aside | Choice) for it in each):
        return None
    return (Statement(Choice(options), who),) if all(map(is_done_at_once, each)) else None


def _for_an_action(outlay: str, allowed: Statements, **_: object) -> Statements | None:
    """It is offered as each of the speaker's turns starts, and takes that action."""
    (it,) = allowed
    plain = not (it.agent or it.moments or it.checks or it.price)
    if not plain or isinstance(it.effect, Aside | Choice) or not is_done_at_once(it):
        return None
    if isinstance(it.effect, Do) and (it.effect.offers or it.effect.against or it.effect.riders):
        return None
    bought = replace(it, who=ME, price=do("act", text=outlay).reaction)
    rises = isinstance(it.effect, Do) and it.effect.reaction.do == "stand"
    return (replace(bought, moments=(replace(_OWN_TURN[0], terms=("has:prone",) * rises),)),)
