"""A sentence together with one that goes on from it, or that says what happens in its place."""

from msgspec.structs import replace

from saveends.rules.language import Modify, React
from saveends.rules.prose.english.adjuncts import checking, govern, is_apart, lasting
from saveends.rules.prose.english.clauses import said_of
from saveends.rules.prose.english.effects import Measure
from saveends.rules.prose.parts import (
    FRESH,
    ME,
    TARGET,
    THEY,
    Aside,
    Becomes,
    Changes,
    Check,
    Do,
    Has,
    Statement,
    Statements,
    Who,
    do,
    is_done_at_once,
    is_unqualified,
    opposite,
)
from saveends.rules.prose.phrases import Phrases

_UNDOING = ("end", "end-effect", "end-condition", "heal", "stand")
"""The reactions that may make their own condition false."""
_LOW = (("has:winded",), ("has:bloodied",), ("has:dying",))


def add_phrases(phrases: Phrases) -> None:
    """Add to `sentence`."""
    add = phrases.add
    add("sentence", "{usual:clauses} . if {any_condition} {special:clauses}", _in_its_place)
    add("sentence", "{usual:clauses} or if {any_condition} {special:clauses}", _unless_so)
    add(
        "sentence",
        "if {any_condition} {special:clauses} (.|;) otherwise {usual:clauses}",
        lambda **parts: _unless_so(**parts, first=True),
    )
    add("variant", "{predicate}")
    add(
        "variant",
        "({effect:harm}|{effect:cushion}|{effect:status}|{effect:having}) [{until:duration}]",
        lambda effect, until=None: Statement(effect, until=until),
    )
    add("variant", "{quantum}", lambda quantum: Statement(do("heal", **dict(quantum))))
    add("variant", "[{_:gets}] {change}|[deals?] {extra}|{distance}")
    add(
        "clauses",
        "{usual:full_clause} or ({variant} [instead] (if|when) {any_condition}"
        "|if {any_condition} {_:comma} {variant} [instead])",
        _varied,
    )
    add("sentence", "{clauses} instead of [being] [made|knocked] {imposable}", _in_place_of)
    add("hurt_by_it", "who takes (this damage|damage this way)", ())
    add(
        "sentence",
        "{clauses} . (a|an|any|each) {noun} {hurt_by_it} and [who] {facts} {predicates}",
        _of_the_same,
    )
    add("sentence", "{clauses} . if any [adjacent] {noun} {facts} they {predicates}", _of_the_same)
    add("sentence", "{clauses} . this effect ends [early] (if|when) {downfall}", _or_sooner)
    add(
        "sentence",
        "{clauses} . (this|these) (effects?|benefits?|bonuses|{word}) lasts? {duration}",
        lambda clauses, duration, word=None: (
            None if word and clauses[1:] else govern(lasting(duration), clauses)
        ),
    )
    add("sentence", "{continued}")
    add("continued", "{clauses} . then [before taking {its} turn] they {predicates}", _and_then)
    add("sentence", "choose {who} . {person} {predicates}", _chosen)


def _in_its_place(
    usual: Statements, any_condition: Check, special: Statements
) -> Statements | None:
    """`The target takes 4 damage. If they are prone, they take 8 damage instead.`"""
    if not any(it.instead for it in special):
        return None
    return _unless_so(usual, any_condition, tuple(replace(it, instead=False) for it in special))


def _unless_so(
    usual: Statements, any_condition: Check, special: Statements, *, first: bool = False
) -> Statements | None:
    """One thing or another, by a condition. The special one runs first, lest the usual meet it."""
    denied = None if any_condition.place else opposite(any_condition.terms)
    running = [it for it in usual if not isinstance(it.effect, Aside)]
    if not denied or any(it.moments for it in usual + special):
        return None
    if any(isinstance(it.effect, Do) and it.effect.reaction.do in _UNDOING for it in special):
        return None
    if not first:
        if (
            len(usual) != 1
            or not running
            or usual[0].checks
            or _kind(usual[0]) != _kind(special[0])
        ):
            return None
        special = tuple(_about(it, usual[0].who) for it in special)
        if any_condition.who and any_condition.who.role == "they":
            any_condition = replace(any_condition, who=usual[0].who)
    then = govern(checking((any_condition,)), special)
    otherwise = govern(checking((replace(any_condition, terms=denied),)), usual)
    return then and otherwise and then + otherwise


def _varied(
    usual: Statements, variant: Statement | Modify | Measure, any_condition: Check
) -> Statements | None:
    """`The target takes 4 damage, or 8 damage if they are prone.`"""
    last, *more = usual
    match variant, last.effect:
        case Statement(checks=(), moments=(), agent=None) as other, _ if not last.agent:
            if last.until and not other.until and isinstance(other.effect, Becomes | Has):
                other = replace(other, until=last.until)
            special = replace(last, effect=other.effect, until=other.until)
            if isinstance(other.effect, Changes) and other.effect.action.scope == "unsaid":
                return None
        case Modify() as rule, Changes() as change:
            special = replace(last, effect=replace(change, rule=rule))
        case tuple(distance), Do(reaction=React(do="force", times=None) as move):
            special = replace(last, effect=Do(replace(move, **dict(distance))))
        case _:
            return None
    if more or last.instead or is_apart(last) or is_apart(special):
        return None
    if isinstance(last.effect, Changes) and any_condition.who == THEY and last.who == ME:
        return None  # That may be its target.
    heals = _kind(last) == _kind(special) == "heal" and not last.checks
    if heals and any_condition.terms in _LOW and (fit := opposite(any_condition.terms)):
        # Healing may end that, and never bring it about, so the usual amount goes first.
        denied = replace(any_condition, terms=fit)
        return replace(last, checks=(denied,)), replace(special, checks=(any_condition,))
    return _unless_so((last,), any_condition, (special,))


def _in_place_of(clauses: Statements, imposable: str) -> Statements | None:
    """`The target is dazed (save ends) instead of slowed` takes back what the roll imposed."""
    it, *more = clauses
    if more or it.who.role != "target" or it.moments or not isinstance(it.effect, Becomes):
        return None
    if not is_done_at_once(it) or it.effect.name == imposable:
        return None
    swapped = replace(it, checks=(*it.checks, Check((FRESH + imposable,), TARGET)))
    return swapped, replace(swapped, effect=do("take-back", condition=imposable), until=None)


def _kind(it: Statement) -> object:
    """What two statements have in common, if one can be told to replace the other."""
    match it.effect:
        case Do(reaction=reaction):
            return reaction.do
        case Changes(rule=rule):
            return getattr(rule, "on", None)
    return type(it.effect)


def _about(it: Statement, who: Who) -> Statement:
    return replace(it, who=who) if it.who.role == "they" else it


def _of_the_same(
    clauses: Statements, noun: Who, facts: Who, predicates: Statements, hurt_by_it: object = None
) -> Statements | None:
    """`Each adjacent enemy takes 3 damage. Any enemy who takes this damage and is prone...`"""
    last = clauses[-1]
    hurts = isinstance(last.effect, Do) and last.effect.reaction.do == "damage"
    if not (hurts and last.who.place) or noun.role != "any" or facts.place:
        return None
    if not all(map(is_unqualified, predicates)):
        return None
    check = Check(
        tuple(it for it in noun.tests if it not in last.who.tests) + facts.tests, last.who
    )
    more = (
        replace(last, effect=it.effect, until=it.until, checks=(*last.checks, check))
        for it in predicates
    )
    return (*clauses, *more)


def _and_then(clauses: Statements, predicates: Statements, its: object = None) -> Statements | None:
    """More that the same creature does at the same moment."""
    last = clauses[-1]
    if not all(
        isinstance(it.effect, Do | Aside) and not (it.moments or it.agent) for it in predicates
    ):
        return None
    return (
        *clauses,
        *(replace(last, effect=it.effect, checks=last.checks + it.checks) for it in predicates),
    )


def _or_sooner(clauses: Statements, downfall: object) -> Statements | None:
    if not all(it.until for it in clauses):
        return None
    return tuple(replace(it, until=it.until and replace(it.until, or_down=True)) for it in clauses)


def _chosen(who: Who, person: Who, predicates: Statements) -> Statements | None:
    """`Choose one ally. That ally...`"""
    named = who.role == "some" and person.role == "that" and person != ME
    return said_of(0, who, 0, predicates) if named else None
