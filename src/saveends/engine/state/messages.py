"""What the engine has to say, as data: a code, the creatures concerned, details and reasons.

The engine holds no sentence. `views` has one for each code, and puts these values into words.
"""

from collections.abc import Iterable
from functools import singledispatch
from typing import Generic, TypeVar

from msgspec import Struct, field

from saveends.engine.state.records import Creature, Effect
from saveends.rules.language import AnyRule, Rule

R_co = TypeVar("R_co", bound=Rule, covariant=True)


@singledispatch
def words(value: object) -> str:
    """A value as the game master reads it. `views.wording` registers how, for each type."""
    raise NotImplementedError(f"There is no wording for {type(value).__name__}.")


class Told(Struct, frozen=True, omit_defaults=True, tag_field="kind", gc=False):
    """A value that can be written as JSON, and that `str()` puts into words.

    A history keeps thousands. None is part of a cycle, so the garbage collector may skip them.
    """

    def __str__(self) -> str:
        return words(self)


class EffectRef(Told, frozen=True, tag="effect"):
    """An effect as it stood at one moment, with what is needed to name it and tell its end."""

    bearer: str
    effect: Effect
    labels: tuple[str, ...] = ()
    """How each of its conditions reads, with blanks: `frightened of {source}`."""
    waits: tuple[int, ...] = ()
    """For each of its ways to end, the turns still to begin or the seconds still to pass."""
    has_rules: bool = False
    """Whether it carries rules of its own, which are left out here."""


class AppliedRule(Told, Generic[R_co], frozen=True, tag="rule"):
    """A rule that `bearer` has, from a condition or a `feature`, and the effect that brought it."""

    rule: R_co
    condition: str
    bearer: str
    effect: Effect | None = None
    feature: str = ""
    """The trait, ability or area that it comes from. Its `condition` is then `everyone`."""

    @property
    def source(self) -> str | None:
        """Who or what imposed the condition."""
        return self.effect.source if self.effect else None

    @property
    def owner(self) -> str | None:
        """Whose rule it is: its effect's source's or, if no effect brought it, its bearer's."""
        return self.effect.source if self.effect else self.bearer


class Message(Told, frozen=True, tag="message"):
    """One thing to say. Its `code` is stable, whatever its sentence becomes."""

    code: str
    who: str | None = None
    others: tuple[str, ...] = ()
    """Any further creatures that it speaks of."""
    details: dict[str, "Detail"] = field(default_factory=dict)
    why: tuple["Reason", ...] = ()


Reason = AppliedRule[AnyRule] | Message
"""Why something happened, or came out as it did."""

Detail = (
    str | int | float | bool | tuple[str, ...] | EffectRef | AppliedRule[AnyRule] | Message | None
)


def message(
    code: str, who: Creature | str | None = None, *others: Creature | str, **details: Detail
) -> Message:
    """A message about these creatures."""
    names = tuple([it if isinstance(it, str) else it.name for it in others]) if others else ()
    return Message(code, who if who is None or isinstance(who, str) else who.name, names, details)


def because(said: Message, reasons: Iterable[Reason]) -> Message:
    """The same message, with reasons."""
    return Message(said.code, said.who, said.others, said.details, tuple(reasons))
