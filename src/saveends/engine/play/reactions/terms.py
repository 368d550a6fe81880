"""What reactions share: how much, who is behind one, and telling the table of it."""

from saveends.basics.names import fold
from saveends.engine.play import (
    effects,
    matching,
)
from saveends.engine.play.fight import AnyFight
from saveends.engine.state.events import Hurt
from saveends.engine.state.messages import AppliedRule, message
from saveends.engine.state.records import Creature, Effect
from saveends.engine.state.situation import PLAIN, Situation
from saveends.rules.amounts import Amount, read_amount
from saveends.rules.language import (
    EVERYONE,
    SAME_TYPE,
    Forbid,
    React,
)

AMOUNT = ("amount", "plus", "times", "scale", "least", "most")
"""The keys that `amount_of` reads."""
TOLERATED = ("amount", "plus", "type", "condition", "until")
"""Saved fights carry files that give these keys to some reactions in vain, and must still open."""


def amount_of(
    fight: AnyFight, recipient: Creature, reason: AppliedRule[React], at: Situation = PLAIN
) -> int:
    """A reaction's amount: its own, else its effect's. Dice are rolled once for all recipients."""
    rule, plus, thrown = reason.rule, 0, fight.now.thrown
    if rule.plus:
        plus = matching.measure(fight, rule.plus, fight.creatures[reason.bearer], reason, at)
    if rule.amount is None:
        amount = Amount((), (reason.effect and reason.effect.amount) or 0)
    else:
        amount = read_amount(str(rule.amount).removeprefix("-" if rule.do == "counter" else ""))
    if not amount.dice or id(rule) not in thrown:
        roller = fight.creatures[reason.bearer]
        thrown[id(rule)] = fight.amount(roller, reason.feature or reason.condition, amount, plus)
    times = matching.measure(fight, rule.times, recipient, reason, at) if rule.times else 1
    total = int(thrown[id(rule)] * times * rule.scale)
    if rule.least is not None:
        total = max(rule.least, total)
    return total if rule.most is None else min(rule.most, total)


def type_of(
    fight: AnyFight, recipient: Creature, reason: AppliedRule[React], at: Situation
) -> str | None:
    """A reaction's own type of damage. For `same`, that of the damage which it follows."""
    if reason.rule.type != SAME_TYPE:
        return reason.rule.type
    stated = [it.removeprefix("type:") for it in at.facts if it.startswith("type:")]
    hurt = at.affected or recipient.name
    last = (it.type for it in reversed(fight.events) if isinstance(it, Hurt) and it.who == hurt)
    return None if stated == ["none"] else stated[0] if stated else next(last, None)


def cause_of(recipient: Creature, reason: AppliedRule[React]) -> str | None:
    """Who is behind a reaction: its effect's source or, if it reaches another, its bearer."""
    if recipient.name == reason.bearer and (reason.effect or not reason.feature):
        return reason.source
    return reason.bearer


def cite(fight: AnyFight, recipient: Creature, reason: AppliedRule[React]) -> None:
    """Say which rule is acting, unless that is the sentence that was last cited."""
    if reason.feature:
        if fight.now.cited == (cited := (reason.bearer, reason.rule.says)):
            return
        fight.now.cited = cited
    fight.note(message("rule", recipient, rule=reason))


def is_spared(fight: AnyFight, recipient: Creature, reason: AppliedRule[React]) -> bool:
    """Whether it ignores all but the damage of the ability whose rider this is."""
    at = fight.now.blows.get(recipient.name)
    if at is None or reason.feature != fight.now.ability or reason.bearer == recipient.name:
        return False
    return bool(fight.rules(Forbid, recipient, "effects", at))


def effects_meant(recipient: Creature, reason: AppliedRule[React]) -> list[Effect]:
    """The recipient's effects that a reaction names; else the one that brought the rule."""
    rule = reason.rule
    if rule.text:
        return [it for it in recipient.effects if fold(it.text or "") == fold(rule.text)]
    if rule.condition is None and reason.condition == EVERYONE:
        return [it for it in recipient.effects if reason.effect and it.id == reason.effect.id]
    return effects.having(recipient, rule.condition or reason.condition)
