"""Effects with what trails them, and lists of those that share a subject.

A condition or a trigger governs the effect that it trails, and a duration also reaches back to the
lasting effects before it. Where that might not be what is meant, the list is turned down.
"""

from msgspec.structs import replace

from saveends.rules.prose.english.adjuncts import (
    Adjunct,
    beforehand,
    checking,
    govern,
    is_apart,
)
from saveends.rules.prose.english.effects import ONLY_GOOD
from saveends.rules.prose.english.triggers import Moments
from saveends.rules.prose.parts import (
    Aside,
    Becomes,
    Changes,
    Check,
    Choice,
    Do,
    Duration,
    Effect,
    Has,
    Statement,
    Statements,
    is_done_at_once,
    is_offer,
    is_scenery,
)
from saveends.rules.prose.phrases import Phrases


def add_phrases(phrases: Phrases) -> None:
    """Add `predicates`."""
    add = phrases.add
    add("step", "{effect}", lambda effect: Statement(effect))
    add("step", "{act}")
    for adjuncts in (
        "[{duration}] [{checks}]",
        "{checks} {duration}",
        "[{duration}] {moments} [{checks}]",
        "{moments} {during:duration}",
    ):
        add("predicate", f"{{step}} {adjuncts} {{end:here}}", _timed)
    add(
        "predicate",
        "{step} {moments} [{second:moments}] or {last:moments}",
        lambda step, moments, last, second=(): _timed(step, moments=moments + second + last),
    )
    add("predicate", "{step} [{duration}] {timely}", _timely)
    add("predicate", "{step} [{duration}] {timely:awaited}", _timely)
    add(
        "predicate",
        "{step} (that|which) {_:person} can use immediately",
        lambda step: beforehand(step),
    )
    add(
        "predicate",
        "{effect} [{moments}] until ((that|this|the) condition|the grab) ends",
        lambda effect, moments=(): (
            None if isinstance(effect, Becomes) else Statement(effect, moments=moments)
        ),
    )
    add(
        "predicate",
        "takes? an (extra|additional) {harm_each} {moments}",
        lambda harm_each, moments: Statement(harm_each, moments=moments),
    )
    add("predicate", "instead {predicate}|{effect} [{duration}] instead", _instead)
    add("predicate", "(is|are) instead {effect:status} [{duration}]", _instead)
    add("predicates", "[can] [either] {predicate} or {rest:predicates}", _alternatives)
    add(
        "predicates",
        "(is|are) instead {effect:status} and {rest:predicates}",
        lambda effect, rest: _listed(Statement(effect, instead=True), rest),
    )
    _add_choices(phrases)
    add(
        "predicates",
        "{predicate} [and] {flourish}",
        lambda predicate, flourish: (predicate, Statement(flourish)),
    )
    add(
        "predicates",
        "(falls?|lands?|{be} knocked) prone {start:here} in (a|an|the nearest) unoccupied"
        " (space|square) [{route}] {end:here}",
        lambda start, end, **_: (
            Statement(Becomes("prone", timeless=True)),
            Statement(Aside((start - 2, end))),
        ),
    )
    add("predicates", "{_:gets} the following (benefits|effects) : {elided}")
    add("predicates", "{predicate}", lambda predicate: (predicate,))
    add("predicates", "{predicate} [{join}] {rest:predicates}", _listed)
    add("predicates", "{predicate} ([and] then|{comma} and) {rest:predicates}", _in_turn)
    phrases.scan(
        "finite", lambda it, at: [(at, ())] if "".join(it.words[at : at + 1])[-1:] == "s" else []
    )
    add("predicates", "{predicate} and {finite} {rest:predicates}", _besides)
    add("predicates", "{predicate} and {rest:elided} {checks}", _both_if)
    add("predicates", "{predicate} but {rest:predicates}", _but)
    add("predicates", "{several} [{join} {rest:predicates}]", _after_several)
    add("predicates", "{predicate} and {rest:elided}", _listed)
    # An aside may end anywhere, as in `moves with each creature they have grabbed`.
    add(
        "predicates",
        "{predicate} {rest:elided}",
        lambda predicate, rest: (
            None if isinstance(predicate.effect, Aside) else _listed(predicate, rest)
        ),
    )
    add(
        "elided",
        "({effect:status}|{effect:having}) [{duration}] [and|but] {rest:predicates}",
        lambda rest, **first: _listed(_elided(**first)[0], rest),
    )
    add("elided", "({effect:status}|{effect:having}) [{duration}]|{effect:cushion}", _elided)
    add(
        "elided",
        "({effect:status}|{effect:having}) [and] {rest:elided}",
        lambda effect, rest: _listed(Statement(effect), rest),
    )


def _add_choices(phrases: Phrases) -> None:
    add = phrases.add
    add("doing", "taking {harm}|(having|taking|gaining) {having}|(be|being|becoming) {status}")
    add("option", "{effect:doing} [{duration}]", _elided)
    add("option", "{predicate}", lambda predicate: (predicate,))
    add(
        "predicates",
        "([must|can] chooses? (between|[whether] to [either]|either)|must either)"
        " {first:option} or [to] {second:option}",
        _choice,
    )
    add("predicates", "(can|must) [either] {first:option} or [can] {second:option}", _either_or)
    add("lasting_status", "{effect:status} {duration}", _elided)
    add("predicates", "(is|are) either {first:lasting_status} or {second:lasting_status}", _choice)
    add("predicates", "[either] {first:option} or {second:option}", _either_boon)
    add("whose_choice", r"\( {_:whose} choice \)")
    add("predicates", "[either] {first:option} or {second:option} {_:whose_choice}", _choice)
    add(
        "predicates",
        "(is|are) [either] {first:status} or {second:status} [{duration}] [{_:whose_choice}]",
        lambda first, second, duration=None: _choice(
            *(_elided(it, None if it.timeless else duration) for it in (first, second))
        ),
    )


def _choice(first: Statements, second: Statements) -> Statements | None:
    if first[0].until is None and not _is_momentary(first[0]):
        first = (replace(first[0], until=second[0].until),)
    left = any(isinstance(it.effect, Aside) and not it.effect.scenery for it in first + second)
    if left or all(isinstance(it.effect, Aside) for it in first + second):
        return None
    asides = (it for it in first + second if isinstance(it.effect, Aside))
    return (Statement(Choice((first, second))), *asides)


def _either_or(first: Statements, second: Statements) -> Statements | None:
    """One of two things that are good for the subject, of which one would be taken unasked."""
    kinds = [it.effect for it in first + second]
    if all(map(is_apart, first + second)) or not all(isinstance(it, Do | Aside) for it in kinds):
        return None
    return _choice(first, second)


def _either_boon(first: Statements, second: Statements) -> Statements | None:
    """`ends one effect or regains 5 hit points` can only be the subject's choice."""
    good = (
        isinstance(it.effect, Do) and it.effect.reaction.do in ONLY_GOOD for it in first + second
    )
    return _choice(first, second) if all(good) else None


def _is_momentary(it: Statement) -> bool:
    if isinstance(it.effect, Changes):
        return it.effect.action.scope in ("this", "trigger") and not it.effect.may_last
    return isinstance(it.effect, Do | Aside) or (
        isinstance(it.effect, Becomes) and it.effect.timeless
    )


def _instead(
    predicate: Statement | None = None,
    effect: Effect | None = None,
    duration: Duration | None = None,
) -> Statement | None:
    said = predicate or (effect and _timed(Statement(effect), duration))
    return replace(said, instead=True) if said else None


def _timed(
    step: Statement,
    duration: Duration | None = None,
    checks: tuple[Check, ...] = (),
    moments: Moments = (),
    during: Duration | None = None,
    end: int | None = None,
) -> Statement | None:
    effect = step.effect
    if isinstance(effect, Aside) and end:
        effect = replace(effect, span=(effect.span[0], end))
    if checks and isinstance(effect, Do) and effect.riders:
        return None  # In `strikes it, dealing more if it is prone`, the strike is made anyway.
    if (duration and isinstance(effect, Do | Choice)) or (during and not isinstance(effect, Do)):
        return None
    return replace(
        step, effect=effect, checks=checks, moments=moments, until=duration, during=during
    )


def _timely(step: Statement, timely: Adjunct, duration: Duration | None = None) -> Statement | None:
    timed = _timed(step, duration) if duration else step
    return timed and timely(timed)


def _elided(effect: Effect, duration: Duration | None = None) -> Statements:
    """An effect that shares the verb before it: `is dazed and slowed`."""
    return (Statement(effect, until=duration),)


def _listed(predicate: Statement, rest: Statements, join: object = None) -> Statements | None:
    unsure = rest[0].checks and not predicate.checks and not isinstance(predicate.effect, Aside)
    return None if unsure else _in_turn(predicate, rest)


def _besides(predicate: Statement, finite: object, rest: Statements) -> Statements | None:
    """In `can use Bite and regains 5 hit points`, the second verb is not under the `can`."""
    effect = predicate.effect
    free = isinstance(effect, Do) and effect.reaction.do not in ("damage", "lose")
    if not (free and is_offer(predicate)) or predicate.price or predicate.checks:
        return None
    return (predicate, *rest) if all(map(_needs_nothing, rest)) else None


def _needs_nothing(it: Statement) -> bool:
    if isinstance(it.effect, Do):
        return it.effect.reaction.do in ONLY_GOOD and not (it.effect.reaction.times or it.checks)
    return isinstance(it.effect, Has | Changes) and is_done_at_once(it) and not it.checks


def _both_if(
    predicate: Statement, rest: Statements, checks: tuple[Check, ...]
) -> Statements | None:
    """Two things share a verb, and so the condition: `has speed 3 and stability 2 while prone`."""
    if (
        predicate.until
        or predicate.checks
        or predicate.moments
        or type(predicate.effect) is not type(rest[0].effect)
    ):
        return None
    both = _listed(predicate, rest)
    return both and govern(checking(checks), both)


def _but(predicate: Statement, rest: Statements) -> Statements | None:
    """What a creature `can` do, but something, may be a price for doing it."""
    sure = all(map(is_scenery, rest)) or not any(map(is_apart, (predicate, *rest)))
    return _listed(predicate, rest) if sure else None


def _after_several(
    several: Statements, join: object = None, rest: Statements = ()
) -> Statements | None:
    """One verb has given several effects, as in `is no longer dazed or slowed`."""
    more = _listed(several[-1], rest) if rest else several[-1:]
    return more and several[:-1] + more


def _in_turn(predicate: Statement, rest: Statements, comma: object = None) -> Statements | None:
    """After a `then` or a comma, a condition is that of the later effect alone."""
    effect, following = predicate.effect, rest[0]
    if isinstance(effect, Aside):
        unsure = effect.optional and following.agent and not is_apart(following)
        return (predicate, *rest) if effect.scenery and not unsure else None
    if is_apart(predicate) and not is_apart(following):
        return None
    if isinstance(effect, Do | Choice):
        return None if following.moments else (predicate, *rest)
    if following.until and not (predicate.until or _is_momentary(predicate)):
        if isinstance(effect, Changes) and effect.may_last:
            return None
        predicate = replace(predicate, until=following.until)
    return (predicate, *rest)


def _alternatives(predicate: Statement, rest: Statements) -> Statements | None:
    """Of things that are each only offered or shown, the table takes one."""
    if not all(map(is_apart, (predicate, *rest))):
        return None
    others = tuple(filter(is_offer, rest))
    if not (is_offer(predicate) and others):
        return (predicate, *rest)
    if any(isinstance(it.effect, Do) and it.effect.against for it in (predicate, *others)):
        return None  # Whom it was aimed at is not kept while the choice waits.
    first = others[0].effect
    options = first.options if isinstance(first, Choice) and not others[1:] else (others,)
    asides = (it for it in rest if not is_offer(it))
    return (Statement(Choice(((predicate,), *options), optional=True)), *asides)
