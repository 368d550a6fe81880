"""Addressing a reaction to those whom a sentence means."""

from collections.abc import Iterator

from msgspec.structs import replace

from saveends.rules.language import React
from saveends.rules.prose.frames import Frame, restricted
from saveends.rules.prose.parts import (
    EVERYWHERE,
    THIS_WAY,
    Check,
    Rules,
    Terms,
    UnclearError,
    Who,
    mentions,
    negated,
)


def without(terms: Terms, known: Terms) -> Terms:
    """The facts, less those that go without saying."""
    return tuple(term for term in terms if term not in known)


def addressed(
    reaction: React, who: Who, checks: tuple[Check, ...], frame: Frame, known: Terms = ()
) -> Rules:
    """The reaction, addressed to its recipients. What is asked of them is asked of each."""
    own = [c for c in checks if c.who and c.who.identity == who.identity and not c.place]
    tests = without(who.tests, known) + tuple(term for check in own for term in check.terms)
    to = frame.role(who) or _crowd(who)
    if who.place and who.role == "target" and to != "bearer":
        to = "named"
    reaction = restricted(reaction, frame.checks(c for c in checks if c not in own))
    # An offer asks `only` as it is taken up, by when a note that is kept for it has been wiped.
    asked_first = reaction.once or (reaction.optional and any(check.upkeep for check in own))
    if asked_first and to in ("bearer", "actor", "affected"):
        return (restricted(replace(reaction, to=to), frame.tests(tests, to)),)
    if to == "named" and who.up_to:
        # Those who are not placed by the speaker may be placed by each of its targets.
        reaction = replace(reaction, up_to=who.up_to, per_target=who.place == "elsewhere")
    then = tuple(it if it.to == "named" else replace(it, to=to) for it in reaction.then)
    return tuple(
        replace(reaction, to=to, only=only, then=then) for only in _cases(frame.tests(tests))
    )


def _crowd(who: Who) -> str:
    if who.role not in ("any", "each", "some"):
        raise UnclearError
    if who.place or who.role == "some" or mentions(who.tests, THIS_WAY):
        return "named"
    if mentions(who.tests, "given:collision"):
        raise UnclearError  # That may happen to any of them, at any time.
    if (
        EVERYWHERE in who.tests
        or (who.role == "each" and who.tests)
        or mentions(who.tests, "held:")
    ):
        return "everyone"
    raise UnclearError


def _cases(terms: Terms) -> Iterator[tuple[str, ...]]:
    """Lists of facts, of which just one holds whenever the terms do."""
    facts = [term for term in terms if isinstance(term, str)]
    choices = [term for term in terms if not isinstance(term, str)]
    if len(choices) > 1:
        raise UnclearError
    if not choices:
        yield tuple(facts)
    for choice in choices:
        for place, fact in enumerate(choice):
            yield (*facts, *map(negated, choice[:place]), fact)
