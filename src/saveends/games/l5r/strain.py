"""Fatigue and strife, going up and coming down."""

from collections.abc import Sequence

from saveends.engine.play.conditions import refresh
from saveends.engine.play.health import Harm
from saveends.engine.play.reactions import amount_of
from saveends.engine.play.triggers import fire
from saveends.engine.state.events import CounterChanged, Healed, Health, Hurt
from saveends.engine.state.messages import AppliedRule, Message, Reason, message
from saveends.engine.state.situation import Situation
from saveends.games.l5r.sheet import DERIVED, LIMITS, Creature, Fight, composure, endurance
from saveends.rules.language import React


def ask_limit(fight: Fight, who: Creature, stat: str) -> None:
    """Ask for an endurance or a composure that neither the sheet nor its rings give."""
    if DERIVED[stat](who) is None:
        setattr(who, stat, fight.ask_limit(who, stat, stat))


def take_fatigue(fight: Fight, who: Creature, harm: Harm) -> None:
    """Add fatigue that nothing further will reduce."""
    ask_limit(fight, who, "endurance")
    who.fatigue += harm.amount
    fight.tell(Hurt(who.name, harm.amount, _fatigue(who), harm.type, harm.reasons, harm.loss))
    refresh(fight, who)


def _fatigue(who: Creature) -> Health:
    return Health(who.fatigue, "fatigue", counts_up=True, limit=endurance(who))


def take_strife(fight: Fight, who: Creature, amount: int, reasons: Sequence[Reason]) -> None:
    """Add strife."""
    ask_limit(fight, who, "composure")
    _change_strife(fight, who, max(0, amount), message("counter.takes", who), reasons)


def _change_strife(
    fight: Fight, who: Creature, change: int, cause: Message, why: Sequence[Reason]
) -> None:
    who.strife += change
    fight.tell(CounterChanged(who.name, "strife", change, who.strife, cause, composure(who), why))
    refresh(fight, who)


def strife_reaction(fight: Fight, who: Creature, reason: AppliedRule[React], _: Situation) -> None:
    """The reaction `strife`."""
    take_strife(fight, who, amount_of(fight, who, reason), [reason])


def calm_reaction(fight: Fight, who: Creature, reason: AppliedRule[React], _: Situation) -> None:
    """The reaction `calm`, which takes strife off."""
    less = min(who.strife, amount_of(fight, who, reason))
    _change_strife(fight, who, -less, message("counter.sheds", who), [reason])


def ease(fight: Fight, who: Creature, pool: str, amount: int) -> None:
    """Take fatigue or strife off, down to 0."""
    amount = min(amount, getattr(who, pool))
    if pool == "strife":
        _change_strife(fight, who, -amount, message("counter.sheds", who), ())
        return
    who.fatigue -= amount
    fight.tell(Healed(who.name, amount, _fatigue(who)))
    refresh(fight, who)
    fire(fight, who, "healed")


def end_scene(fight: Fight, who: Creature) -> None:
    """Bring fatigue and strife down to half their limits, rounded up."""
    for pool, stat in LIMITS.items():
        limit = DERIVED[stat](who)
        if limit is not None and (excess := getattr(who, pool) - (limit + 1) // 2) > 0:
            ease(fight, who, pool, excess)
