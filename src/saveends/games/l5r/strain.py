"""Fatigue and strife, going up and coming down."""

from collections.abc import Sequence

from saveends.engine.play import standard
from saveends.engine.play.conditions import refresh
from saveends.engine.play.health import Harm
from saveends.engine.play.triggers import fire
from saveends.engine.state.events import Healed, Hurt
from saveends.engine.state.reasons import AppliedRule, Situation
from saveends.games.l5r.sheet import DERIVED, LIMITS, Creature, Fight, composure, endurance
from saveends.rules.language import React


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


def take_fatigue(fight: Fight, who: Creature, harm: Harm) -> None:
    """Add fatigue that nothing further will reduce."""
    who.fatigue += harm.amount
    fight.events.append(
        Strained(
            *(who.name, harm.amount, who.fatigue, "fatigue"),
            *(harm.type, harm.reasons, harm.loss, endurance(who)),
        )
    )
    refresh(fight, who)


def take_strife(fight: Fight, who: Creature, amount: int, reasons: Sequence[object]) -> None:
    """Add strife."""
    amount = max(0, amount)
    who.strife += amount
    fight.events.append(
        Strained(who.name, amount, who.strife, "strife", None, reasons, True, composure(who))
    )
    refresh(fight, who)


def strife_reaction(fight: Fight, who: Creature, reason: AppliedRule[React], _: Situation) -> None:
    """The reaction `strife`."""
    take_strife(fight, who, standard.amount_of(fight, who, reason), [reason])


def ease(fight: Fight, who: Creature, pool: str, amount: int) -> None:
    """Take fatigue or strife off, down to 0."""
    amount = min(amount, getattr(who, pool))
    setattr(who, pool, left := getattr(who, pool) - amount)
    fight.events.append(Eased(who.name, amount, left, pool, DERIVED[LIMITS[pool]](who)))
    refresh(fight, who)
    if pool == "fatigue":
        fire(fight, who, "healed")


def end_scene(fight: Fight, who: Creature) -> None:
    """Bring fatigue and strife down to half their limits, rounded up."""
    for pool, stat in LIMITS.items():
        limit = DERIVED[stat](who)
        if limit is not None and (excess := getattr(who, pool) - (limit + 1) // 2) > 0:
            ease(fight, who, pool, excess)
