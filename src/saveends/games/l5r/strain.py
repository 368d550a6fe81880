"""Fatigue and strife, going up and coming down."""

from collections.abc import Sequence

from saveends.engine import vocabulary
from saveends.engine.conditions import refresh
from saveends.engine.events import Healed, Hurt
from saveends.engine.health import Harm
from saveends.engine.reasons import Reason, Situation
from saveends.engine.rules import React
from saveends.engine.triggers import fire
from saveends.games.l5r.sheet import DERIVED, LIMITS, Character, Skirmish, composure, endurance


def out_of(amount: int, limit: int | None) -> str:
    """`3/8`, or just `3` where nobody entered the limit."""
    return str(amount) if limit is None else f"{amount}/{limit}"


class Strained(Hurt, frozen=True):
    """Fatigue or strife went up. `left` is how much of it there now is."""

    limit: int | None = None

    @property
    def is_damage(self) -> bool:
        return self.pool == "fatigue"

    def __str__(self) -> str:
        now = out_of(self.left, self.limit)
        head = f"{self.who} takes {self.amount or 'no'} {self.pool}: now {now}."
        return "\n  ".join([head, *map(str, self.rules)])


class Eased(Healed, frozen=True):
    """Fatigue or strife came down. `left` is how much of it there now is."""

    limit: int | None = None

    def __str__(self) -> str:
        return f"{self.who} sheds {self.amount} {self.pool}: now {out_of(self.left, self.limit)}."


def take_fatigue(fight: Skirmish, who: Character, harm: Harm) -> None:
    """Add fatigue that nothing further will reduce."""
    who.fatigue += harm.amount
    fight.events.append(
        Strained(
            *(who.name, harm.amount, who.fatigue, "fatigue"),
            *(harm.type, harm.reasons, harm.loss, endurance(who)),
        )
    )
    refresh(fight, who)


def take_strife(fight: Skirmish, who: Character, amount: int, reasons: Sequence[object]) -> None:
    """Add strife."""
    amount = max(0, amount)
    who.strife += amount
    fight.events.append(
        Strained(who.name, amount, who.strife, "strife", None, reasons, True, composure(who))
    )
    refresh(fight, who)


def strife_reaction(fight: Skirmish, who: Character, reason: Reason[React], _: Situation) -> None:
    """The reaction `strife`."""
    take_strife(fight, who, vocabulary.amount_of(fight, who, reason), [reason])


def ease(fight: Skirmish, who: Character, pool: str, amount: int) -> None:
    """Take fatigue or strife off, down to 0."""
    amount = min(amount, getattr(who, pool))
    setattr(who, pool, left := getattr(who, pool) - amount)
    fight.events.append(Eased(who.name, amount, left, pool, DERIVED[LIMITS[pool]](who)))
    refresh(fight, who)
    if pool == "fatigue":
        fire(fight, who, "healed")


def end_scene(fight: Skirmish, who: Character) -> None:
    """Bring fatigue and strife down to half their limits, rounded up."""
    for pool, stat in LIMITS.items():
        limit = DERIVED[stat](who)
        if limit is not None and (excess := getattr(who, pool) - (limit + 1) // 2) > 0:
            ease(fight, who, pool, excess)
