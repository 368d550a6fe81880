"""The reactions that end an effect, or wear one down."""

from msgspec.structs import replace

from saveends.engine.play import (
    effects,
    saving_throws,
)
from saveends.engine.play.durations import refer_to, schedule
from saveends.engine.play.fight import AnyFight
from saveends.engine.play.reactions.terms import AMOUNT, TOLERATED, amount_of, cite, effects_meant
from saveends.engine.state.events import Corrected
from saveends.engine.state.messages import AppliedRule, message
from saveends.engine.state.records import Creature, Effect
from saveends.engine.state.situation import Situation
from saveends.rules.language import (
    ENDS_IT,
    React,
    as_words,
)
from saveends.rules.vocabulary import Reaction


def _end(fight: AnyFight, recipient: Creature, reason: AppliedRule[React], _: Situation) -> None:
    name = reason.rule.condition or reason.condition
    own = reason.rule.each and reason.effect and name == reason.condition
    for effect in effects_meant(recipient, reason):
        if not own or (reason.effect and effect.id == reason.effect.id):
            effects.end(
                fight, recipient, effect, reason, only=name if name in effect.conditions else None
            )


def _use_up(fight: AnyFight, bearer: Creature, reason: AppliedRule[React], _: Situation) -> None:
    if reason.effect:
        why = reason if reason.rule.id == ENDS_IT else effects.USED_UP
        effects.end(fight, bearer, reason.effect, why)


def _lower(fight: AnyFight, recipient: Creature, reason: AppliedRule[React], at: Situation) -> None:
    by = 1 if reason.rule.amount is None else amount_of(fight, recipient, reason, at)
    for effect in effects_meant(recipient, reason):
        effects.set_level(fight, recipient, effect, (effect.amount or 0) - by)


def _end_effect(
    fight: AnyFight, recipient: Creature, reason: AppliedRule[React], at: Situation
) -> None:
    own = (reason.feature, reason.bearer) if reason.feature else None
    count = 1 if reason.rule.amount is None else amount_of(fight, recipient, reason, at)
    for left in range(count, 0, -1):
        found = endable(fight, recipient, reason.rule.text)
        # An ability does not take away what it has itself given.
        if not (open_to := [it for it in found if (it.origin, it.source) != own]):
            return
        among = open_to if open_to[left:] else open_to[:1]  # If all will go, nobody need choose.
        effect = saving_throws.choose_effect(
            fight, recipient, among, "end", message("ask.which-end", recipient)
        )
        if until := as_words(reason.rule.until):
            ends = schedule(fight, until, recipient, effect.source, ())
            recipient.store(effect, sooner := replace(effect, until=ends))
            cite(fight, recipient, reason)
            fight.tell(Corrected(recipient.name, effect.name, refer_to(fight, recipient, sooner)))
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
        effects.end_condition(fight, recipient, name, reason)


REACTIONS: dict[str, Reaction] = {
    "end": _end,
    "use-up": _use_up,
    "lower": _lower,
    "end-effect": _end_effect,
    "end-condition": _end_condition,
    "save": saving_throws.turn_end_save,
}
DETAILS: dict[str, tuple[str, ...]] = {
    "end": (*TOLERATED, "text"),
    "use-up": TOLERATED,
    "lower": (*AMOUNT, "condition", "text"),
    "end-effect": (*AMOUNT, "until", "text"),
    "end-condition": AMOUNT,
    "save": TOLERATED,
}
