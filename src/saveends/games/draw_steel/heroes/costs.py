"""Paying for an ability from a heroic resource."""

from collections.abc import Iterable, Iterator
from functools import partial

from saveends.engine.play.counters import set_counter
from saveends.engine.state.messages import Message, Reason, because, message
from saveends.engine.state.situation import Situation, modified
from saveends.games.draw_steel.heroes.gains import floors
from saveends.games.draw_steel.potency import would_hold
from saveends.games.draw_steel.sheet import Creature, Fight
from saveends.rules.facts import Fact, read_fact
from saveends.rules.language import AnyRule, Modify, React, Situational


def is_strained_by(fight: Fight, talent: Creature, cost: int) -> bool:
    """Whether a talent's clarity is below 0 once it has paid this. Outside a fight it pays none."""
    return talent.counters.get("clarity", 0) < (cost if fight.scene.round else 0)


def pay(fight: Fight, hero: Creature, cost: int, spend: int, at: Situation) -> None:
    """Pay an ability's cost, as the rules change it, and its enhancement."""
    if not fight.scene.round:
        return
    now = fight.now
    why = fight.rules(Modify, hero, "cost", at) if cost else []
    if not (total := max(0, int(modified(cost, why))) + spend):
        if hero.resource and any(it.rule.add for it in why):
            fight.note(message("draw-steel.pays-nothing", hero, resource=hero.resource), *why)
    elif not hero.resource:
        fight.hand_over(message("draw-steel.hero-pays", hero, cost=total))
    elif (
        now.held_back is not None and now.answering and now.answering.amount and _lacks(hero, total)
    ):
        # The damage that it answers may itself earn what it lacks.
        now.held_back.append(partial(_pay_later, fight, hero, total, why, forced=fight.forced))
    else:
        _take(fight, hero, total, why)


def _lacks(hero: Creature, total: int) -> Message | None:
    name = hero.resource or ""
    has, least = hero.counters.get(name, 0), floors(hero)[name]
    if has - total >= least:
        return None
    return message("draw-steel.cannot-pay", hero, cost=total, resource=name, has=has, least=least)


def _take(fight: Fight, hero: Creature, total: int, why: Iterable[Reason]) -> None:
    name = hero.resource or ""
    if refusal := _lacks(hero, total):
        fight.refuse(because(refusal, why))
    has = hero.counters.get(name, 0)
    left = max(has - total, min(has, floors(hero)[name]))
    set_counter(fight, hero, name, left, *why, cause=message("draw-steel.pays", hero))


def _pay_later(
    fight: Fight, hero: Creature, total: int, why: Iterable[Reason], *, forced: bool
) -> None:
    outer, fight.forced = fight.forced, forced
    _take(fight, hero, total, why)
    fight.forced = outer


def is_resisted(
    fight: Fight, hero: Creature, enhancement: Iterable[AnyRule], blows: Iterable[Situation]
) -> bool:
    """Whether all that an enhancement does hangs on potencies, and every target resists them."""
    potencies = [[*_potencies_of(rule)] for rule in enhancement]
    return (
        bool(potencies)
        and all(potencies)
        and not any(
            all(_holds(fight, hero, fact, at) for fact in facts)
            for at in blows
            for facts in potencies
        )
    )


def _potencies_of(rule: AnyRule) -> Iterator[Fact]:
    """The potencies without which a rule does nothing."""
    if not isinstance(rule, Situational):
        return
    sequels = rule.then if isinstance(rule, React) else ()
    if all([*_potencies_of(it)] for it in sequels):
        facts = map(read_fact, (*rule.when, *getattr(rule, "only", ())))
        yield from (it for it in facts if it.name == "potency" and it.wanted)


def _holds(fight: Fight, hero: Creature, potency: Fact, at: Situation) -> bool:
    stat, _, needs = potency.argument.partition(":")
    return would_hold(fight, hero, stat, needs, at)
