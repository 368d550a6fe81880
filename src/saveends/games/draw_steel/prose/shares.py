"""Draw Steel's words for an amount that comes from another: a share of a blow, or a count."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from saveends.rules.language import SAME_TYPE, Modify, React
from saveends.rules.prose.english.adjuncts import checking, govern
from saveends.rules.prose.english.effects import HALF_DAMAGE, TRIGGERING, modify
from saveends.rules.prose.english.modifiers import own
from saveends.rules.prose.english.terms import on_this
from saveends.rules.prose.parts import (
    ANYONE,
    ME,
    THEY,
    UNHURT,
    Aside,
    Changes,
    Check,
    Do,
    Duration,
    Has,
    Moment,
    Statement,
    Statements,
    UnclearError,
    Who,
    do,
)
from saveends.rules.prose.phrases import Match, Phrases
from saveends.rules.prose.words import Words
from saveends.rules.prose.writing import applying

_SPARED = Statement(Changes(UNHURT.rules[0], TRIGGERING))
_HALF_HEALING = Changes(modify("healing", scale=0.5), TRIGGERING, defends=True)
_THIS_WAY = re.compile(
    r"(?!.*\b(?:if|unless|up|maximum|turn|round|time|malice|damage|stamina|or|and|not)\b)"
    r"(?:\S+ ){1,3}(?:(?:is|are|was|were) )?[a-z]+(?:ed|en|slid)"
    r"(?: through)?(?: this way| by this (?:ability|feature))?"
)
_LONGEST_COUNT = 9


def add_phrases(phrases: Phrases) -> None:
    """Add to the clauses, the sentences and the tallies."""
    _add_shares(phrases)
    add = phrases.add
    add("that_type", "the (triggering|same) damage type|(that|the same) type of damage", ())
    add("that_type", "that damage type|damage of (that|the same) type", ())
    add(
        "full_clause",
        "[{duration}] {who} {gets} [damage] {defense} {digits} (to|against) {that_type}"
        " [{later:duration}]",
        _attuned,
    )
    add("detail", "targeted by the ability", Who("target"))
    add(
        "predicate",
        "regains? stamina equal to (any|the) {type} damage [{person} deals?|dealt]",
        lambda type, person=ME: (
            Statement(
                do("heal", amount=1, times="dealt"),
                moments=(Moment("dealt-damage", (f"type:{type}",), ME),),
            )
            if person in (ME, THEY)
            else None
        ),
    )
    phrases.scan("affected_ones", _affected_ones)
    add("tally", "{affected_ones}", "count")
    add("measure", "the number of {tallied}", (("amount", 1), ("times", "count")))
    add(
        "clause", "{aspects} {shift} {tally:for_each}|{tally:for_each} {aspects} {shift}", _by_count
    )
    add(
        "sentence",
        "{clauses} . (this|the) [damage] {defense} increases by {digits} each time {speaker} uses"
        " this (ability|feature) [(in|during) (the same|an|the) encounter]",
        _growing,
    )
    add("tally", "condition (affecting|on) {person}", "count")
    add(
        "effect",
        "(deals? {change:extra_each}|{gets} {change}) (on|with|to) {action} {tally:for_each}",
        lambda change, action, tally, gets=None: (it := _times(change, tally)) and own(it, action),
    )
    add(
        "verdict",
        "{gets} {change} {tally:for_each}",
        lambda gets, change, tally: (it := _times(change, tally)) and (it, None),
    )


def _add_shares(phrases: Phrases) -> None:
    add = phrases.add
    add(
        "the_rest", "the (other half|rest|remainder) [of the damage]|(the|any) remaining damage", ()
    )
    add(
        "share",
        "[if {any_condition}] {who} takes {the_rest}",
        lambda who, the_rest, any_condition=None: _share(who, any_condition),
    )
    add("sentence", "{clauses} (.|and) {share}", _shared)
    add(
        "sentence",
        "{who} regains? [only] half (the|as much) stamina and {speaker} regains"
        " the (remaining stamina|other half|rest)",
        lambda who, speaker: (
            Statement(_HALF_HEALING, who),
            Statement(do("heal", amount=1, times="other-half"), ME),
        ),
    )
    add(
        "clauses",
        "{full_clause} and {speaker} regains (an equal amount of stamina|that much stamina"
        "|stamina equal to the damage (dealt|taken))",
        _drinking,
    )
    add(
        "predicates",
        "(takes? no|ignores? the) damage (and|but) [instead] regains?"
        " (the same amount of|that much|an equal amount of) stamina [instead]",
        (_SPARED, Statement(do("heal", amount=1, times="taken"))),
    )
    add(
        "clause",
        "{speaker} takes the [triggering] damage (instead of|in place of) {who}",
        lambda speaker, who: (
            replace(_SPARED, who=who),
            Statement(do("damage", amount=1, times="taken", type=SAME_TYPE), ME),
        ),
    )


def _share(who: Who, condition: Check | None) -> Statements | None:
    """The share of a creature that the text settles."""
    if condition and condition.who == ANYONE and who == Who("that"):
        who, condition = replace(ANYONE, tests=condition.terms), None
    if who.place or who.role in ("some", "each"):
        return None
    rest = (Statement(do("share", amount=1, times="other-half"), who),)
    return govern(checking((condition,)), rest) if condition else rest


def _shared(clauses: Statements, share: Statements) -> Statements | None:
    """Only a triggered action still knows how much there was before it was halved."""
    halved = [it for it in clauses if not isinstance(it.effect, Aside)]
    match halved:
        case [Statement(effect=Changes(rule=rule, action=action), moments=(), checks=())]:
            return clauses + share if rule == HALF_DAMAGE and action.scope == "trigger" else None
    return None


def _drinking(full_clause: Statements, speaker: Who) -> Statements | None:
    """At a turn's edge or on entering, the speaker regains what this one rule has dealt."""
    match full_clause:
        case (Statement(effect=Do(reaction=React(do="damage")), who=Who(role="that")) as harm,):
            drinks = replace(harm, effect=do("heal", amount=1, times="inflicted"), who=ME)
            return (harm, drinks) if harm.moments and not harm.checks else None
    return None


def _attuned(
    who: Who,
    defense: str,
    digits: int,
    duration: Duration | None = None,
    later: Duration | None = None,
    **_: object,
) -> Statements | None:
    """An effect's own type narrows the immunity or weakness that it gives."""
    time = duration or later
    if not time or (duration and later) or who.place or who.role == "some":
        return None
    try:
        time = replace(time, whose=who) if time.whose == THEY else time
        gain = applying((modify(defense, add=digits),), time, who)
    except UnclearError:
        return None
    return (Statement(Do(replace(gain, type=SAME_TYPE, text=f"{defense} {digits}")), who),)


def _affected_ones(sentence: Words, start: int) -> Iterator[Match]:
    """Finds what the table can count as an ability ends: `minion destroyed this way`."""
    words = sentence.words
    for end in range(start + 2, min(len(words), start + _LONGEST_COUNT) + 1):
        if end == len(words) or end in sentence.commas or words[end] == ".":
            if _THIS_WAY.fullmatch(" ".join(words[start:end])) and words[start] != "square":
                yield end, ()
            return


def _by_count(aspects: tuple[str | Aside, ...], shift: int, tally: str) -> Statements | None:
    if tally not in ("count", "targets") or not all(isinstance(it, str) for it in aspects):
        return None
    return tuple(it for on in aspects for it in on_this(str(on), add=shift, times=tally))


def _growing(clauses: Statements, defense: str, digits: int, speaker: Who) -> Statements | None:
    """A defense that grows by its own size is that much for each use."""
    base = Has((modify(defense, add=digits),))
    growing = [it for it in clauses if it.effect == base and it.who == ME and not it.moments]
    if len(growing) != 1 or growing[0].until != Duration("encounter"):
        return None
    gain = applying((modify(defense, add=digits, times="uses"),), growing[0].until, ME)
    named = Do(replace(gain, text=f"{defense} {digits} for each use"))
    others = (it for it in clauses if it not in growing)
    return (Statement(do("count-use"), ME), *others, replace(growing[0], effect=named, until=None))


def _times(change: Modify, tally: str) -> Modify | None:
    adds = change.add and isinstance(change.add, int) and change.on in ("extra-damage", "own-roll")
    return replace(change, times=tally) if adds and tally == "count" else None
