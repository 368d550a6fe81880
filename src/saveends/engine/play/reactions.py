"""What a rule can do in any game. Each is given a recipient, who need not be its bearer."""

from typing import Any

from msgspec.structs import replace

from saveends.basics.forms import as_key
from saveends.basics.names import fold, title
from saveends.engine.play import (
    actions,
    areas,
    effects,
    forced_saves,
    health,
    matching,
    movement,
    saving_throws,
)
from saveends.engine.play.conditions import refresh
from saveends.engine.play.counters import least, set_counter
from saveends.engine.play.durations import refer_to, schedule
from saveends.engine.play.fight import AnyFight
from saveends.engine.play.triggers import NOTHING
from saveends.engine.state.events import Corrected, ForTheTable
from saveends.engine.state.messages import AppliedRule, because, message
from saveends.engine.state.records import Creature, Effect
from saveends.engine.state.situation import PLAIN, Situation
from saveends.rules.amounts import Amount, read_amount
from saveends.rules.language import (
    EVERYONE,
    OFFER,
    UNREDUCED,
    Forbid,
    Imply,
    Modify,
    React,
    as_words,
)
from saveends.rules.vocabulary import Reaction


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


def _is_spared(fight: AnyFight, recipient: Creature, reason: AppliedRule[React]) -> bool:
    """Whether it ignores all but the damage of the ability whose rider this is."""
    at = fight.now.blows.get(recipient.name)
    if at is None or reason.feature != fight.now.ability or reason.bearer == recipient.name:
        return False
    return bool(fight.rules(Forbid, recipient, "effects", at))


def _held(recipient: Creature, reason: AppliedRule[React]) -> list[Effect]:
    """The recipient's effects that a reaction names; else the one that brought the rule."""
    rule = reason.rule
    if rule.text:
        return [it for it in recipient.effects if fold(it.text or "") == fold(rule.text)]
    if rule.condition is None and reason.condition == EVERYONE:
        return [it for it in recipient.effects if reason.effect and it.id == reason.effect.id]
    return effects.having(recipient, rule.condition or reason.condition)


def _end(fight: AnyFight, recipient: Creature, reason: AppliedRule[React], _: Situation) -> None:
    name = reason.rule.condition or reason.condition
    own = reason.rule.each and reason.effect and name == reason.condition
    for effect in _held(recipient, reason):
        if not own or (reason.effect and effect.id == reason.effect.id):
            effects.end(
                fight, recipient, effect, reason, only=name if name in effect.conditions else None
            )


def _use_up(fight: AnyFight, bearer: Creature, reason: AppliedRule[React], _: Situation) -> None:
    if reason.effect:
        effects.end(fight, bearer, reason.effect, effects.USED_UP)


def apply_condition(
    fight: AnyFight, recipient: Creature, reason: AppliedRule[React], at: Situation
) -> None:
    """The reaction `apply`: a condition, or a state with rules of its own."""
    rule = reason.rule
    if _is_spared(fight, recipient, reason):
        return
    source = cause_of(recipient, reason) or at.actor
    details: dict[str, Any] = {"text": rule.text, "type": rule.type, "rules": rule.rules}
    names: tuple[str, ...] = ()
    if rule.condition or not rule.text:
        implied = (it.condition for it in rule.rules if isinstance(it, Imply))
        names = (rule.condition or reason.condition, *implied)
        riding = tuple(it for it in rule.rules if not isinstance(it, Imply))
        details |= {"text": None, "rules": riding}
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
    for effect in _held(recipient, reason):
        if (recipient.name, effect.id) in fight.now.imposed:
            conditions = tuple(dict.fromkeys(effect.conditions + more))
            fresh = tuple(it for it in rules if it not in effect.rules)
            changed = replace(
                effect, conditions=conditions, rules=effect.rules + fresh, origin=reason.feature
            )
            effects.store(recipient, effect, changed)
            cite(fight, recipient, reason)
            fight.subjects.note_rules(recipient, rules)
            refresh(fight, recipient)


def _end_effect(
    fight: AnyFight, recipient: Creature, reason: AppliedRule[React], at: Situation
) -> None:
    own = (reason.feature, reason.bearer) if reason.feature else None
    for _ in range(1 if reason.rule.amount is None else amount_of(fight, recipient, reason, at)):
        found = endable(fight, recipient, reason.rule.text)
        # An ability does not take away what it has itself given.
        if not (open_to := [it for it in found if (it.origin, it.source) != own]):
            return
        effect = saving_throws.choose_effect(
            fight, recipient, open_to, "end", message("ask.which-end", recipient)
        )
        if until := as_words(reason.rule.until):
            ends = schedule(fight, until, recipient, effect.source, ())
            effects.store(recipient, effect, sooner := replace(effect, until=ends))
            cite(fight, recipient, reason)
            name = next(iter(effect.conditions), effect.text or "")
            fight.tell(Corrected(recipient.name, name, refer_to(fight, recipient, sooner)))
        else:
            effects.end(fight, recipient, effect, reason)


def endable(fight: AnyFight, bearer: Creature, kind: str | None) -> list[Effect]:
    """The effects that a save would end; with `eot`, its turn's end too; with `any`, all."""
    savable = saving_throws.save_ends(bearer)
    if kind == "eot":
        ends = [(it, until) for it in bearer.effects for until in it.until]
        timed = (it for it, until in ends if (until.kind, until.who) == ("end", bearer.name))
        return savable + [it for it in timed if it not in savable]
    if kind == "any":
        roles = {name for name in bearer.conditions if fight.book.conditions[name].role}
        return [it for it in bearer.effects if not it.inside and roles.isdisjoint(it.conditions)]
    return savable


def _end_condition(
    fight: AnyFight, recipient: Creature, reason: AppliedRule[React], at: Situation
) -> None:
    """End as many conditions as the amount says, by the table's choice, or with none, all."""
    known, prompt = fight.book.conditions, message("ask.which-end", recipient)
    held = dict.fromkeys(name for it in recipient.effects for name in it.conditions)
    names = [name for name in held if not known[name].minor and not known[name].role]
    count = len(names) if reason.rule.amount is None else amount_of(fight, recipient, reason, at)
    for left in range(min(count, len(names)), 0, -1):
        name = fight.choose("end", prompt, tuple(names)) if len(names) > left else names[0]
        names.remove(name)
        for effect in effects.having(recipient, name):
            effects.end(fight, recipient, effect, reason, only=name)


def _damage(
    fight: AnyFight, recipient: Creature, reason: AppliedRule[React], at: Situation
) -> None:
    kind = reason.rule.type or (reason.effect.type if reason.effect else None)
    amount, dealer = amount_of(fight, recipient, reason, at), cause_of(recipient, reason)
    if reason.rule.times == "count" and not amount:
        return
    harm = health.Harm(
        amount, kind, Situation(actor=None if dealer == recipient.name else dealer), [reason]
    )
    harm.fixed = reason.rule.text == UNREDUCED
    if "rolled-save" in reason.rule.only and (
        made := forced_saves.made_by(fight, recipient, reason)
    ):
        facts = {*made.facts, "halvable", "failure" if made.short else "success"}
        harm.at = replace(harm.at, facts=harm.at.facts | facts)
        if not made.short:
            harm.amount //= 2
            harm.reasons.append(message("halved-by-save"))
    fight.game.health.hurt_together(fight, [(recipient, harm)])


def _lose(fight: AnyFight, recipient: Creature, reason: AppliedRule[React], at: Situation) -> None:
    harm = health.Harm(amount_of(fight, recipient, reason, at), reasons=[reason], loss=True)
    health.hurt(fight, recipient, harm)


def _heal(fight: AnyFight, recipient: Creature, reason: AppliedRule[React], at: Situation) -> None:
    amount = amount_of(fight, recipient, reason, at)
    cite(fight, recipient, reason)
    health.heal_if_able(fight, recipient, amount)


def _temp(fight: AnyFight, recipient: Creature, reason: AppliedRule[React], at: Situation) -> None:
    amount, pool = amount_of(fight, recipient, reason, at), fight.game.health.word
    cite(fight, recipient, reason)
    if bans := fight.rules(Forbid, recipient, "temp"):
        fight.note(because(message("cannot.gain-temp", recipient, pool=pool), bans))
    else:
        health.give_temp(fight, recipient, amount)


def _force(fight: AnyFight, recipient: Creature, reason: AppliedRule[React], at: Situation) -> None:
    if not _is_spared(fight, recipient, reason):
        distance = amount_of(fight, recipient, reason, at)
        cite(fight, recipient, reason)
        how = reason.rule.text or "push"
        movement.force_if_able(fight, recipient, how, distance, cause_of(recipient, reason), None)


def _survive(
    fight: AnyFight, recipient: Creature, reason: AppliedRule[React], at: Situation
) -> None:
    recipient.health = left = max(1, amount_of(fight, recipient, reason, at))
    cite(fight, recipient, reason)
    fight.note(message("survives", recipient, left=left, pool=fight.game.health.word))


def _mark(fight: AnyFight, recipient: Creature, reason: AppliedRule[React], _: Situation) -> None:
    recipient.marks[f"mark/{fold(reason.rule.text or '')}"] = 1


def _unmark(fight: AnyFight, recipient: Creature, reason: AppliedRule[React], _: Situation) -> None:
    recipient.marks.pop(f"mark/{fold(reason.rule.text or '')}", None)


def _counter(
    fight: AnyFight, recipient: Creature, reason: AppliedRule[React], at: Situation
) -> None:
    name = as_key(reason.rule.text or reason.condition)
    sign = -1 if str(reason.rule.amount).startswith("-") else 1
    change = sign * amount_of(fight, recipient, reason, at)
    value = recipient.counters.get(name, 0) + change
    set_counter(fight, recipient, name, max(least(fight, recipient, name), value), reason)


def _act(fight: AnyFight, actor: Creature, reason: AppliedRule[React], _: Situation) -> None:
    actions.take(fight, actor, reason.rule.text or "").finish()


def _lower(fight: AnyFight, recipient: Creature, reason: AppliedRule[React], at: Situation) -> None:
    by = 1 if reason.rule.amount is None else amount_of(fight, recipient, reason, at)
    for effect in _held(recipient, reason):
        effects.set_level(fight, recipient, effect, (effect.amount or 0) - by)


def _area(fight: AnyFight, recipient: Creature, reason: AppliedRule[React], _: Situation) -> None:
    rule = reason.rule
    until = as_words(rule.until) + ("down:source",) * (rule.text == "aura")
    name = reason.feature or title(reason.condition)
    if not (recipient.dead and rule.text == "aura"):
        areas.make(fight, name, recipient, rule.rules, until)


def _amend(fight: AnyFight, recipient: Creature, reason: AppliedRule[React], at: Situation) -> None:
    """Lend it rules for the action that is answered. Any that adds `amount` adds this one's."""
    rules = reason.rule.rules
    if reason.rule.amount is not None:
        add = amount_of(fight, recipient, reason, at)
        rules = tuple(
            replace(it, add=add) if isinstance(it, Modify) and it.add == "amount" else it
            for it in rules
        )
    fight.subjects.lend(recipient.name, reason.feature, rules)


def _redirect(
    fight: AnyFight, recipient: Creature, reason: AppliedRule[React], at: Situation
) -> None:
    if at.affected and at.affected != recipient.name:
        fight.now.redirects[at.affected] = recipient.name
        fight.note(message("redirected", recipient, at.affected), reason)
        if fight.now.answering:
            fight.now.answering = replace(fight.now.answering, affected=recipient.name)


def _reduce(
    fight: AnyFight, recipient: Creature, reason: AppliedRule[React], at: Situation
) -> None:
    left = amount_of(fight, recipient, reason, at)
    if recipient.health is None:
        _remind(fight, recipient, reason, at)
    elif recipient.health > left:
        health.hurt(
            fight, recipient, health.Harm(recipient.health - left, reasons=[reason], loss=True)
        )


def _drop(fight: AnyFight, recipient: Creature, _: AppliedRule[React], __: Situation) -> None:
    health.drop(fight, recipient, message("ended.down", recipient))


def _die(fight: AnyFight, recipient: Creature, reason: AppliedRule[React], _: Situation) -> None:
    cite(fight, recipient, reason)
    health.kill(fight, recipient)


def _remind(fight: AnyFight, recipient: Creature, reason: AppliedRule[React], _: Situation) -> None:
    event = ForTheTable(recipient.name, message("rule", recipient, rule=reason))
    # Each minion of a squad has the same text, and once is enough.
    if not reason.feature or (key := f"shown/{reason.rule.says}") not in fight.fired:
        fight.fired += (key,) if reason.feature else ()
        fight.tell(event)


REACTIONS: dict[str, Reaction] = {
    NOTHING: lambda fight, recipient, reason, at: None,
    "say": lambda fight, recipient, reason, at: cite(fight, recipient, reason),
    "remind": _remind,
    "apply": apply_condition,
    "attach": _attach,
    "end": _end,
    "end-effect": _end_effect,
    "end-condition": _end_condition,
    "use-up": _use_up,
    "lower": _lower,
    "save": saving_throws.turn_end_save,
    "damage": _damage,
    "lose": _lose,
    "heal": _heal,
    "temp": _temp,
    "force": _force,
    "survive": _survive,
    "drop": _drop,
    "die": _die,
    "mark": _mark,
    "unmark": _unmark,
    "counter": _counter,
    "area": _area,
    "act": _act,
    OFFER: lambda fight, recipient, reason, at: None,
    "amend": _amend,
    "redirect": _redirect,
    "reduce": _reduce,
}

AMOUNT = ("amount", "plus", "times", "scale", "least", "most")
"""The keys that `amount_of` reads."""

_ALWAYS = ("amount", "plus", "type", "condition", "until")
"""Saved fights carry files that give these keys to some reactions in vain, and must still open."""

DETAILS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys((NOTHING, "say", "remind", "use-up", "save", "drop"), _ALWAYS),
    **dict.fromkeys(("lose", "heal"), (*_ALWAYS, *AMOUNT)),
    "damage": (*_ALWAYS, *AMOUNT, "text"),
    **dict.fromkeys(("temp", "survive", "reduce", "end-condition"), AMOUNT),
    **dict.fromkeys(("force", "counter"), (*AMOUNT, "text")),
    **dict.fromkeys(("mark", "unmark"), ("text",)),
    **dict.fromkeys(("die", "redirect"), ()),
    "apply": (*_ALWAYS, *AMOUNT, "text", "rules", "save", "dc"),
    "attach": ("condition", "text", "rules"),
    "end": (*_ALWAYS, "text"),
    "end-effect": (*AMOUNT, "until", "text"),
    "lower": (*AMOUNT, "condition", "text"),
    "area": ("text", "rules", "until"),
    "amend": (*AMOUNT, "rules"),
    "act": ("text",),
    OFFER: ("text", "rules"),
}
