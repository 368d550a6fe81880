"""The named reactions: Saves that the rules call for, and what Mortality Saves lead to."""

from saveends.engine.play import effects, health
from saveends.engine.play.reactions import amount_of, apply_condition
from saveends.engine.play.saving_throws import SAVED
from saveends.engine.play.triggers import fire
from saveends.engine.state.messages import AppliedRule, Message, message
from saveends.engine.state.records import Effect
from saveends.engine.state.situation import Situation
from saveends.games.glass_empires import rolls
from saveends.games.glass_empires.sheet import Creature, Fight, need_power
from saveends.rules.index import HAS
from saveends.rules.language import Forbid, React
from saveends.rules.vocabulary import Reaction


class Occasion(Situation, frozen=True):
    """An event that the table declared, with its bonus for any Save that this calls for."""

    bonus: int = 0


def _save(
    fight: Fight, who: Creature, what: Message, why: AppliedRule[React], at: Situation
) -> str:
    bonus = at.bonus if isinstance(at, Occasion) else 0
    peril = {f"gaining:{_condition_of(why)}"} if why.rule.do == "save-or-apply" else ()
    save = rolls.prepare(fight, who, what, Situation(frozenset(peril), who.name), bonus, (why,))
    return fight.roll(save).result


def _makes_save(
    fight: Fight, who: Creature, what: Message, why: AppliedRule[React], at: Situation
) -> bool:
    return _save(fight, who, what, why, at) in rolls.SUCCESSES


def _condition_of(reason: AppliedRule[React]) -> str:
    return reason.rule.condition or reason.condition


def _save_or_damage(fight: Fight, who: Creature, why: AppliedRule[React], at: Situation) -> None:
    what = message("glass-empires.save-against", what=why.feature or why.condition)
    if _makes_save(fight, who, what, why, at):
        return
    if why.rule.plus == "power":
        need_power(fight, who)
    amount = amount_of(fight, who, why)
    health.hurt(fight, who, health.Harm(amount, why.rule.type, Situation(actor=why.source)))


def _save_or_apply(fight: Fight, who: Creature, why: AppliedRule[React], at: Situation) -> None:
    name = _condition_of(why)
    if name in who.conditions or name in who.immune or name in fight.book.removed:
        return
    bans = fight.rules(Forbid, who, "gain", Situation(frozenset({f"gaining:{name}"})))
    if any(not (it.rule.once or it.rule.uses_up) for it in bans):
        return
    # A Save left as a badge can be overtaken by a condition that would have spared it.
    if any(HAS + held in why.rule.unless for held in who.conditions):
        return
    what = message("glass-empires.save-against-being", condition=name)
    if not _makes_save(fight, who, what, why, at):
        apply_condition(fight, who, why, at)


def _save_or_end(fight: Fight, who: Creature, why: AppliedRule[React], at: Situation) -> None:
    name = _condition_of(why)
    if not _makes_save(fight, who, message("glass-empires.save-to-keep", condition=name), why, at):
        effects.end_condition(fight, who, name, message("glass-empires.task-failed"))


def _save_to_end(fight: Fight, who: Creature, why: AppliedRule[React], at: Situation) -> None:
    name = _condition_of(why)
    if _makes_save(fight, who, message("glass-empires.save-to-end", condition=name), why, at):
        effects.end_condition(fight, who, name, SAVED)


def _mortality_save(fight: Fight, who: Creature, why: AppliedRule[React], at: Situation) -> None:
    result = _save(fight, who, message("glass-empires.mortality-save"), why, at)
    fire(fight, who, "mortality", Situation(frozenset({result})))


def _wake(fight: Fight, who: Creature, why: AppliedRule[React], _: Situation) -> None:
    fight.note(message("rule", who, rule=why))
    if who.health is not None and who.health < 1:
        fight.game.health.heal(fight, who, 1 - who.health)
    effects.end_condition(fight, who, why.condition, message("glass-empires.awake"))


def _outlast(fight: Fight, who: Creature, why: AppliedRule[React], _: Situation) -> None:
    """Give an implied condition an effect of its own. The log has already announced it."""
    name = _condition_of(why)
    if name in who.conditions and all(effect.until for effect in effects.having(who, name)):
        fight.scene.effects += 1
        who.effects.append(Effect(fight.scene.effects, (name,)))


def _armor(fight: Fight, who: Creature, why: AppliedRule[React], _: Situation) -> None:
    """Armor Points are spent as they absorb, so a change to them has no end of its own."""
    change = why.rule.amount if isinstance(why.rule.amount, int) else amount_of(fight, who, why)
    who.armor_points = max(0, who.armor_points + change)
    fight.note(message("glass-empires.armor-now", who, points=who.armor_points), why)


REACTIONS: dict[str, Reaction] = {
    "save-or-damage": _save_or_damage,
    "save-or-apply": _save_or_apply,
    "save-or-end": _save_or_end,
    "save-to-end": _save_to_end,
    "mortality-save": _mortality_save,
    "armor": _armor,
    "wake": _wake,
    "outlast": _outlast,
}
