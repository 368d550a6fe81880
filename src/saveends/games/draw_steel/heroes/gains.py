"""How heroic resources rise, and what goes with the fight."""

from collections.abc import Iterable

from saveends.engine.play import effects, health, sheets
from saveends.engine.play.counters import set_counter
from saveends.engine.play.dice import AmountRoll
from saveends.engine.play.reactions import amount_of
from saveends.engine.state.messages import AppliedRule, Reason, message
from saveends.engine.state.situation import PLAIN, Situation
from saveends.games.draw_steel.sheet import SURGES, Creature, Fight
from saveends.rules.amounts import Amount, read_amount
from saveends.rules.language import Forbid, React

PERSISTENT = "persistent"
RETURNS_AT = 30
"""The drama with which a dead troubadour may return."""
PRAYER_EFFECT = " Prayer Effect"
_ANSWERED = "prayer"


def floors(hero: Creature) -> dict[str, int]:
    """A hero's own counters, and the least that each can be."""
    least = -1 - (hero.reason or 0) if hero.resource == "clarity" else 0
    return ({hero.resource: min(0, least)} if hero.resource else {}) | {SURGES: 0}


def add(fight: Fight, hero: Creature, amount: int, *why: Reason) -> None:
    """Give a hero more of its resource. Outside a fight it gains none."""
    if not (hero.resource and fight.scene.round):
        return
    if amount > 0 and (bans := fight.rules(Forbid, hero, "gain-resource")):
        fight.note(message("rule", hero, rule=bans[0]))
        return
    value = hero.counters.get(hero.resource, 0) + amount
    set_counter(fight, hero, hero.resource, value, *why, cause=message("draw-steel.gains", hero))


def open_fight(fight: Fight, hero: Creature) -> None:
    """A hero's Victories, as the fight starts."""
    if hero.victories and not hero.dead:
        add(fight, hero, hero.victories, message("draw-steel.for-victories"))


def close_fight(fight: Fight, creatures: Iterable[Creature]) -> None:
    """Resources and surges go with the fight."""
    for creature in creatures:
        for name in filter(None, (creature.resource, SURGES)):
            if creature.counters.get(name):
                cause = message("draw-steel.goes-with-the-fight", creature)
                set_counter(fight, creature, name, 0, cause=cause)
            creature.counters.pop(name, None)


def gain(fight: Fight, hero: Creature, reason: AppliedRule[React], at: Situation) -> None:
    """The reaction `gain`."""
    if not hero.resource:
        fight.hand_over(message("rule", hero, rule=reason))
    elif fight.scene.round:
        add(fight, hero, amount_of(fight, hero, reason, at), reason)


def upkeep(hero: Creature) -> int:
    """What the abilities that an elementalist maintains take off each turn's essence."""
    return sum(it.amount or 0 for it in effects.having(hero, PERSISTENT))


def gain_less_upkeep(
    fight: Fight, hero: Creature, reason: AppliedRule[React], at: Situation
) -> None:
    """The reaction `gain-upkept`."""
    kept = upkeep(hero)
    why = [message("draw-steel.upkeep", amount=kept)] if kept else []
    add(fight, hero, max(0, amount_of(fight, hero, reason, at) - kept), reason, *why)


def pray(fight: Fight, conduit: Creature, reason: AppliedRule[React], at: Situation) -> None:
    """The reaction `pray`: the turn's gain, and if the conduit prays first, what its die brings."""
    amount = read_amount(str(reason.rule.amount))
    asked = message("draw-steel.ask-pray", conduit)
    if not amount.dice or not fight.confirms("pray", asked):
        gain(fight, conduit, reason, at)
        return
    purpose = message("roll.amount", what=reason.feature)
    total = fight.roll(AmountRoll(conduit, purpose, amount.dice, amount.flat)).total or 0
    die = min(3, max(1, total - amount.flat))
    level = fight.need(conduit, "level") if die == 1 else 0
    harm = fight.amount(conduit, "the gods' anger", Amount((6,), level)) if die == 1 else 0
    more = 2 if die == 3 else 1
    add(fight, conduit, total + more, reason, message("draw-steel.prayed", die=die, more=more))
    if harm:
        why = message("draw-steel.angered")
        health.hurt(fight, conduit, health.Harm(harm, "psychic", PLAIN, [why], fixed=True))
    elif die == 3:
        names = tuple(it for it in sheets.abilities(fight, conduit) if it.endswith(PRAYER_EFFECT))
        conduit.marks[_ANSWERED] = fight.scene.turns
        fight.hand_over(message("draw-steel.prayer-effect", conduit, names=names))


def use_prayer(fight: Fight, conduit: Creature) -> None:
    """A prayer that was answered is good for one effect, in the turn that it began."""
    if conduit.marks.pop(_ANSWERED, None) != fight.scene.turns or not fight.scene.acting:
        fight.refuse(message("draw-steel.prayer-unanswered", conduit))


def return_to_life(
    fight: Fight, troubadour: Creature, reason: AppliedRule[React], _: Situation
) -> None:
    """The reaction `return`."""
    if troubadour.dead:
        fight.note(message("rule", troubadour, rule=reason))
        troubadour.health = None if troubadour.health is None else 1
        health.revive(fight, troubadour)
        health.check_death(fight, troubadour)


def pay_for_return(fight: Fight, troubadour: Creature) -> None:
    """However a troubadour with drama enough comes back, that takes all of it."""
    if troubadour.counters.get("drama", 0) >= RETURNS_AT:
        troubadour.pending = [it for it in troubadour.pending if it.rule.do != "return"]
        health.check_death(fight, troubadour)  # so that coming back winded earns it nothing
        set_counter(fight, troubadour, "drama", 0)
