"""A rule that applies here and now, and the sentence that says so."""

from collections.abc import Iterable, Sequence
from typing import Generic, TypeVar

from msgspec import Struct

from saveends.engine.state.records import Effect
from saveends.rules.language import BLANK, EVERYONE, Modify, Rule

R_co = TypeVar("R_co", bound=Rule, covariant=True)


class Situation(Struct, frozen=True, gc=False):
    """What is going on, for rules to be tested against."""

    facts: frozenset[str] = frozenset()
    actor: str | None = None
    """Who is doing it."""
    target: str | None = None
    """Who it is being worked out for, or moving toward."""
    targets: tuple[str, ...] = ()


PLAIN = Situation()


class AppliedRule(Struct, Generic[R_co], frozen=True):
    """A rule of a condition that `bearer` has, and the effect that brought it, if one did."""

    rule: R_co
    condition: str
    bearer: str
    effect: Effect | None = None

    @property
    def source(self) -> str | None:
        """Who or what imposed the condition."""
        return self.effect.source if self.effect else None

    @property
    def says(self) -> str:
        """The rule's sentence, with its blanks filled."""
        return fill(self.rule.says, self.bearer, self.effect)

    def __str__(self) -> str:
        if self.condition == EVERYONE:
            return self.says
        return f"{title(self.condition)} ({self.bearer}): {self.says}"


Modifiers = Sequence[AppliedRule[Modify]]


def title(condition: str) -> str:
    """A condition's name at the head of a line."""
    return condition.replace("cant-", "can't-").replace("-", " ").capitalize()


def fill(sentence: str, bearer: str, effect: Effect | None) -> str:
    """Put names into a sentence's blanks. Nothing in it is evaluated."""
    known = effect or Effect(0)
    values = {
        "bearer": bearer,
        "source": known.source or "the source",
        "amount": "" if known.amount is None else str(known.amount),
        "type": known.type or "",
        "text": known.text or "",
    }
    return BLANK.sub(lambda blank: (v := values[blank[1]]) and v + blank[2], sentence).strip()


def addition(reason: AppliedRule[Modify]) -> int:
    """What one modifier adds."""
    add = reason.rule.add
    if add == "amount":
        return (reason.effect and reason.effect.amount) or 0
    return add


def modified(base: float, reasons: Modifiers) -> float:
    """A number after its modifiers: additions, then scales, then caps."""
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


def because(sentence: str, reasons: Iterable[object]) -> str:
    """A sentence followed by its reasons."""
    return " ".join([sentence, *map(str, reasons)])
