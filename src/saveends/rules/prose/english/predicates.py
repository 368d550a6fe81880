"""Effects with what trails them, and lists of those that share a subject.

A condition or a trigger governs the effect that it trails, and a duration also reaches back to the
lasting effects before it. Where that might not be what is meant, the list is turned down.
"""

from msgspec.structs import replace

from saveends.rules.prose.english.adjuncts import afterwards, is_apart, offered
from saveends.rules.prose.english.effects import unable
from saveends.rules.prose.english.triggers import Moments
from saveends.rules.prose.parts import (
    SUBJECT,
    Aside,
    Becomes,
    Check,
    Do,
    Duration,
    Effect,
    Statement,
    Statements,
)
from saveends.rules.prose.phrases import Phrases


def add_phrases(phrases: Phrases) -> None:
    """Add `predicates`."""
    add = phrases.add
    for adjuncts in (
        "[{duration}] [{checks}]",
        "{checks} {duration}",
        "[{duration}] {moments} [{checks}]",
        "{moments} {during:duration}",
    ):
        add("predicate", f"{{effect}} {adjuncts} {{end:here}}", _timed)
    add("predicate", "{effect} after {triggering} (resolves|is resolved)", _afterwards_only)
    add(
        "predicate",
        "{effect} {while_moving}",
        lambda effect, while_moving: offered(Statement(effect)),
    )
    add(
        "predicate",
        "{effect} after the forced movement is resolved",
        lambda effect: offered(Statement(effect)),
    )
    add("predicates", "[can] [either] {predicate} or {rest:predicates}", _alternatives)
    add(
        "predicates",
        "{predicate} {flourish}",
        lambda predicate, flourish: (predicate, Statement(flourish)),
    )
    add(
        "predicates",
        "{start:here} (can't|cannot) communicate {end:here} or use {deeds}",
        lambda start, end, deeds: (
            (ban := unable(deeds)) and (Statement(Aside((start, end))), Statement(ban))
        ),
    )
    add("predicates", "{predicate}", lambda predicate: (predicate,))
    add("predicates", "{predicate} [{join}] {rest:predicates}", _listed)
    add("predicates", "{predicate} [and] {rest:elided}", _listed)
    add(
        "elided",
        "({effect:status}|{effect:having}) [{duration}] [and] {rest:predicates}",
        lambda rest, **first: _listed(_elided(**first)[0], rest),
    )
    add("elided", "({effect:status}|{effect:having}) [{duration}]", _elided)
    add(
        "elided",
        "{effect:status} [and] {rest:elided}",
        lambda effect, rest: _listed(Statement(effect), rest),
    )


def _timed(
    effect: Effect,
    duration: Duration | None = None,
    checks: tuple[Check, ...] = (),
    moments: Moments = (),
    during: Duration | None = None,
    end: int | None = None,
) -> Statement | None:
    if isinstance(effect, Aside) and end:
        effect = replace(effect, span=(effect.span[0], end))
    if (duration and isinstance(effect, Do)) or (during and not isinstance(effect, Do)):
        return None
    return Statement(effect, SUBJECT, checks, moments, duration, during)


def _elided(effect: Effect, duration: Duration | None = None) -> Statements:
    """An effect that shares the verb before it: `is dazed and slowed`."""
    return (Statement(effect, until=duration),)


def _afterwards_only(effect: Effect, triggering: object) -> Statement | None:
    return afterwards(Statement(effect))


def _listed(predicate: Statement, rest: Statements, join: object = None) -> Statements | None:
    effect, following = predicate.effect, rest[0]
    if isinstance(effect, Aside):
        return (predicate, *rest) if effect.scenery else None
    if following.checks and not predicate.checks:
        return None
    if isinstance(effect, Do):
        unsure = following.moments or (is_apart(predicate) and not is_apart(following))
        return None if unsure else (predicate, *rest)
    if not (predicate.until or (isinstance(effect, Becomes) and effect.timeless)):
        predicate = replace(predicate, until=following.until)
    return (predicate, *rest)


def _alternatives(predicate: Statement, rest: Statements) -> Statements | None:
    """Of things that are each only offered or shown, the table takes whichever it likes."""
    return (predicate, *rest) if all(map(is_apart, (predicate, *rest))) else None
