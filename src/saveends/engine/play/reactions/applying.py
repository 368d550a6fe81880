"""The reactions that put an effect on a creature, or alter one that is there."""

from typing import Any

from msgspec.structs import replace

from saveends.basics.names import title
from saveends.engine.play import (
    areas,
    effects,
    forced_saves,
    links,
)
from saveends.engine.play.conditions import refresh
from saveends.engine.play.durations import refer_to, schedule
from saveends.engine.play.fight import AnyFight
from saveends.engine.play.reactions.terms import (
    AMOUNT,
    TOLERATED,
    amount_of,
    cause_of,
    cite,
    effects_meant,
    is_spared,
    type_of,
)
from saveends.engine.play.triggers import effect_of
from saveends.engine.state.events import Ended, Gained
from saveends.engine.state.messages import AppliedRule, message
from saveends.engine.state.records import SAVE, Creature, Effect
from saveends.engine.state.situation import Situation
from saveends.rules.language import (
    EVERYONE,
    SAME_TYPE,
    Imply,
    React,
    as_words,
)
from saveends.rules.vocabulary import Reaction


def apply_condition(
    fight: AnyFight, recipient: Creature, reason: AppliedRule[React], at: Situation
) -> None:
    """The reaction `apply`: a condition, or a state with rules of its own."""
    rule = reason.rule
    kind = rule.type and type_of(fight, recipient, reason, at)
    if is_spared(fight, recipient, reason) or (rule.type and not kind):
        return
    if rule.rules and reason.feature and not (rule.condition or rule.text):
        rule = replace(rule, text=reason.feature)  # Unread text goes by its ability's name.
    source = cause_of(recipient, reason) or at.actor
    details: dict[str, Any] = {"text": rule.text, "type": kind, "rules": rule.rules}
    names: tuple[str, ...] = ()
    if rule.condition or not rule.text:
        implied = (it.condition for it in rule.rules if isinstance(it, Imply))
        names = (rule.condition or reason.condition, *implied)
        riding = tuple(it for it in rule.rules if not isinstance(it, Imply))
        details |= {"text": None, "rules": riding}
    elif rule.type == SAME_TYPE:
        details["text"] = f"{kind} {rule.text}"
    if gives_its_name(reason):
        details |= {"text": rule.text, "named": True}
    if rule.amount is not None:
        details["amount"] = amount_of(fight, recipient, reason, at)
    if rule.dc is not None:
        details |= {"save": as_words(rule.save), "dc": rule.dc}
    elif fight.now.saves and "save" in as_words(rule.until):
        made = forced_saves.made_by(fight, recipient, reason)
        details |= {"save": made.facts, "dc": made.dc} if made else {}
    if details["rules"] or "named" in details or not names:
        details["origin"] = reason.feature or None
    if reason.feature and not rule.text:
        cite(fight, recipient, reason)
    effects.apply(fight, recipient, names, source, _timed(fight, rule, source), **details)


def gives_its_name(reason: AppliedRule[React]) -> bool:
    """Whether a reaction puts on an effect that the table has named."""
    return bool(reason.effect and reason.effect.named) and reason.rule.text == reason.feature


def _timed(fight: AnyFight, rule: React, source: str | None) -> tuple[str, ...]:
    """A reaction's duration. A source that is no creature has no turns, so the bearer's count."""
    if fight.creatures.has(source):
        return as_words(rule.until)
    instead = {"start:source": "start:bearer", "end:source": "end:bearer", "down:source": "removed"}
    return tuple(instead.get(it, it) for it in as_words(rule.until))


def _attach(fight: AnyFight, recipient: Creature, reason: AppliedRule[React], _: Situation) -> None:
    implied = [it.condition for it in reason.rule.rules if isinstance(it, Imply)]
    more = tuple(it for it in implied if it not in recipient.immune)
    rules = tuple(it for it in reason.rule.rules if not isinstance(it, Imply))
    for effect in effects_meant(recipient, reason):
        if (recipient.name, effect.id) in fight.now.imposed:
            conditions = tuple(dict.fromkeys(effect.conditions + more))
            fresh = tuple(it for it in rules if it not in effect.rules)
            changed = replace(
                effect, conditions=conditions, rules=effect.rules + fresh, origin=reason.feature
            )
            recipient.store(effect, changed)
            effects.drop_repeated(fight, recipient, changed)
            cite(fight, recipient, reason)
            fight.subjects.note_rules(recipient, rules)
            refresh(fight, recipient)


def extend(fight: AnyFight, bearer: Creature, reason: AppliedRule[React], _: Situation) -> None:
    """Give rules, endings or a DC to the last effect imposed, or to that with some condition."""
    rule = reason.rule
    imposed = (effect_of(bearer, it) for name, it in fight.now.imposed if name == bearer.name)
    fitting = [
        it
        for it in filter(None, imposed)
        if (rule.condition in it.conditions if rule.condition else not _is_posture(fight, it))
    ]
    for effect in fitting[-1:]:
        ends = schedule(fight, as_words(rule.until), bearer, effect.source, effect.conditions)
        changed = replace(
            effect,
            until=tuple(dict.fromkeys(effect.until + ends)),
            rules=effect.rules + tuple(it for it in rule.rules if it not in effect.rules),
            origin=reason.feature or None,
            dc=effect.dc if rule.dc is None else rule.dc,
        )
        if SAVE in ends and (made := forced_saves.made_by(fight, bearer, reason)):
            changed = replace(changed, save=made.facts, dc=made.dc)
        cite(fight, bearer, reason)
        effects.drop_repeated(fight, bearer, changed)
        _put(fight, bearer, effect, changed)


def _is_posture(fight: AnyFight, effect: Effect) -> bool:
    """Whether it is such as being prone, which only standing up ends."""
    return any("stand" in fight.book.conditions[it].offers for it in effect.conditions)


def _change(fight: AnyFight, bearer: Creature, reason: AppliedRule[React], _: Situation) -> None:
    """Alter the rule's own effect in place, so that it still hangs on whatever it did."""
    rule = reason.rule
    if not (old := effect_of(bearer, reason.effect.id if reason.effect else None)):
        return
    ends = schedule(fight, as_words(rule.until), bearer, old.source, old.conditions)
    kept = (it for it in old.until if it != SAVE and (it.kind == "while" or not ends))
    new = replace(old, until=(*ends, *kept), rules=old.rules + rule.rules)
    if rule.condition in bearer.immune:
        fight.note(message("immune", bearer, condition=rule.condition))
        effects.end(fight, bearer, old, reason)
    elif rule.condition:
        links.unlink(fight, old)
        new = replace(new, conditions=(rule.condition,), rules=rule.rules, linked=False)
        why = message("ended.worsens")
        fight.tell(Ended(bearer.name, old.conditions, refer_to(fight, bearer, old), why))
        fight.tell(Gained(bearer.name, new.conditions, refer_to(fight, bearer, new)))
        _put(fight, bearer, old, new, told=old.conditions + new.conditions)
    else:
        _put(fight, bearer, old, new)


def _put(
    fight: AnyFight, bearer: Creature, old: Effect, new: Effect, told: tuple[str, ...] = ()
) -> None:
    bearer.store(old, new)
    fight.subjects.note_rules(bearer, new.rules)
    refresh(fight, bearer, told)


def _area(fight: AnyFight, recipient: Creature, reason: AppliedRule[React], _: Situation) -> None:
    rule = reason.rule
    is_aura = rule.text == "aura"
    unnamed = "aura" if is_aura else "area"
    name = reason.feature or title(unnamed if reason.condition == EVERYONE else reason.condition)
    if not (recipient.dead and is_aura):
        areas.make(fight, name, recipient, rule.rules, as_words(rule.until), aura=is_aura)


REACTIONS: dict[str, Reaction] = {
    "apply": apply_condition,
    "attach": _attach,
    "extend": extend,
    "change": _change,
    "area": _area,
}
DETAILS: dict[str, tuple[str, ...]] = {
    "apply": (*TOLERATED, *AMOUNT, "text", "rules", "save", "dc"),
    "attach": ("condition", "text", "rules"),
    "extend": ("condition", "rules", "until", "dc"),
    "change": ("condition", "rules", "until"),
    "area": ("text", "rules", "until"),
}
