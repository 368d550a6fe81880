"""The reactions that change a creature's health or counters, move it or make it save."""

from msgspec.structs import replace

from saveends.basics.forms import as_key
from saveends.basics.names import fold
from saveends.engine.play import (
    forced_saves,
    health,
    movement,
)
from saveends.engine.play.counters import least, set_counter
from saveends.engine.play.fight import AnyFight
from saveends.engine.play.reactions.reminding import remind
from saveends.engine.play.reactions.terms import (
    AMOUNT,
    TOLERATED,
    amount_of,
    cause_of,
    cite,
    is_spared,
    type_of,
)
from saveends.engine.state.messages import AppliedRule, because, message
from saveends.engine.state.records import Creature
from saveends.engine.state.situation import Situation
from saveends.rules.language import (
    UNREDUCED,
    Forbid,
    React,
    as_words,
)
from saveends.rules.vocabulary import Reaction


def _damage(
    fight: AnyFight, recipient: Creature, reason: AppliedRule[React], at: Situation
) -> None:
    kind = type_of(fight, recipient, reason, at) or (reason.effect.type if reason.effect else None)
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


def _reduce(
    fight: AnyFight, recipient: Creature, reason: AppliedRule[React], at: Situation
) -> None:
    left = amount_of(fight, recipient, reason, at)
    if recipient.health is None:
        remind(fight, recipient, reason, at)
    elif recipient.health > left:
        health.hurt(
            fight, recipient, health.Harm(recipient.health - left, reasons=[reason], loss=True)
        )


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


def _survive(
    fight: AnyFight, recipient: Creature, reason: AppliedRule[React], at: Situation
) -> None:
    recipient.health = left = max(1, amount_of(fight, recipient, reason, at))
    cite(fight, recipient, reason)
    fight.note(message("survives", recipient, left=left, pool=fight.game.health.word))


def _drop(fight: AnyFight, recipient: Creature, _: AppliedRule[React], __: Situation) -> None:
    health.drop(fight, recipient, message("ended.down", recipient))


def _die(fight: AnyFight, recipient: Creature, reason: AppliedRule[React], _: Situation) -> None:
    cite(fight, recipient, reason)
    health.kill(fight, recipient)


def _force(fight: AnyFight, recipient: Creature, reason: AppliedRule[React], at: Situation) -> None:
    if not is_spared(fight, recipient, reason):
        distance = amount_of(fight, recipient, reason, at)
        cite(fight, recipient, reason)
        how = reason.rule.text or "push"
        movement.force_if_able(fight, recipient, how, distance, cause_of(recipient, reason), None)


def _force_save(
    fight: AnyFight, victim: Creature, reason: AppliedRule[React], at: Situation
) -> None:
    dc, cause = amount_of(fight, victim, reason, at), reason.feature or reason.condition
    if reason.feature:
        cite(fight, victim, reason)
    facts = as_words(reason.rule.save)
    forced_saves.force(fight, cause_of(victim, reason), cause, victim, facts, dc)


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


REACTIONS: dict[str, Reaction] = {
    "damage": _damage,
    "lose": _lose,
    "reduce": _reduce,
    "heal": _heal,
    "temp": _temp,
    "survive": _survive,
    "drop": _drop,
    "die": _die,
    "force": _force,
    "teleport": movement.teleport,
    "force-save": _force_save,
    "mark": _mark,
    "unmark": _unmark,
    "counter": _counter,
}
DETAILS: dict[str, tuple[str, ...]] = {
    "damage": (*TOLERATED, *AMOUNT, "text"),
    **dict.fromkeys(("lose", "heal"), (*TOLERATED, *AMOUNT)),
    **dict.fromkeys(("reduce", "temp", "survive"), AMOUNT),
    "drop": TOLERATED,
    "die": (),
    **dict.fromkeys(("force", "counter"), (*AMOUNT, "text")),
    "teleport": ("amount",),
    "force-save": (*AMOUNT, "save"),
    **dict.fromkeys(("mark", "unmark"), ("text",)),
}
