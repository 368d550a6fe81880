"""What is going on when rules are consulted, and what their modifiers come to."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from saveends.engine.state.messages import AppliedRule
from saveends.rules.language import Modify


class Situation(Struct, frozen=True, gc=False):
    """What is going on, for rules to be tested against."""

    facts: frozenset[str] = frozenset()
    actor: str | None = None
    """Who is doing it."""
    target: str | None = None
    """Who it is being worked out for, or moving toward."""
    targets: tuple[str, ...] = ()
    affected: str | None = None
    """To whom it is happening, if that is not the bearer of the rule."""
    triggerer: str | None = None
    """Who set off the triggered action that is being taken."""
    amount: int = 0
    """How much damage it is about."""


PLAIN = Situation()


@lru_cache(maxsize=4096)
def joined(facts: frozenset[str], *more: str) -> frozenset[str]:
    """These facts and some more. The same set is given each time, so rules are quick to look up."""
    return facts.union(more)


Modifiers = Sequence[AppliedRule[Modify]]


def addition(reason: AppliedRule[Modify]) -> int:
    """What one modifier adds."""
    add = reason.rule.add
    if add == "amount":
        return (reason.effect and reason.effect.amount) or 0
    return (
        add * ((reason.effect and reason.effect.amount) or 1)
        if reason.rule.times == "amount"
        else add
    )


def strongest_only(reasons: Modifiers) -> list[AppliedRule[Modify]]:
    """These modifiers, less each that a stronger one with the same `stacking` outranks."""
    best: dict[object, AppliedRule[Modify]] = {}
    for place, reason in enumerate(reasons):
        amount, word = addition(reason), reason.rule.stacking
        key = (word, amount < 0) if word else place
        if key not in best or abs(amount) > abs(addition(best[key])):
            best[key] = reason
    return list(best.values())


def modified(base: float, reasons: Modifiers) -> float:
    """A number after its modifiers: additions, then scales, then caps."""
    if not reasons:
        return base
    for reason in reasons:
        base += addition(reason)
    for reason in reasons:
        base *= reason.rule.scale
    for reason in reasons:
        if reason.rule.cap is not None and reason.rule.cap < base:
            base = reason.rule.cap
    return base


def counted(reasons: Modifiers, counter: str) -> int:
    """How many of one of the game's own kinds of modifier apply."""
    total = 0
    for reason in reasons:
        total += reason.rule.counts.get(counter, 0)
    return total
