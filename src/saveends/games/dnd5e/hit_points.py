"""Damage on its way in, dying, and resting."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec.structs import replace

from saveends.basics.forms import about
from saveends.basics.names import listed
from saveends.engine.game.health_rules import HealthRules
from saveends.engine.play import effects, health, turns
from saveends.engine.play.health import Harm
from saveends.engine.play.triggers import fire
from saveends.engine.state import Scene
from saveends.engine.state.events import CounterChanged, TimePassed
from saveends.engine.state.messages import AppliedRule, because, message
from saveends.engine.state.situation import Situation
from saveends.games.common.resting import RestCommand, health_lost
from saveends.games.dnd5e import d20
from saveends.games.dnd5e.sheet import Creature, Fight
from saveends.games.dnd5e.turns import RECHARGE
from saveends.rules.language import Forbid, Modify, React

_ENOUGH = 3
_DEATH_SAVE_DC = 10
_REST_SECONDS = {"short": 3600, "long": 8 * 3600}


class HitPoints(HealthRules[Creature, Scene]):
    """A blow of several types is reduced type by type, and then lands as one."""

    word = "hp"

    def hurt_together(self, fight: Fight, harms: Sequence[tuple[Creature, Harm]]) -> None:
        by_victim: dict[str, list[Harm]] = {}
        for creature, harm in harms:
            by_victim.setdefault(creature.name, []).append(harm)
        for name, parts in by_victim.items():
            self.ask_limit(fight, creature := fight.creatures[name])
            raw = [replace(it.at, amount=it.amount) for it in parts]
            for part in parts:
                self.mitigate(fight, creature, part)
                fight.now.taken[name, part.type] = part.amount
            whole = _joined(parts) if parts[1:] else parts[0]
            fight.now.taken[name, None] = whole.amount
            whole.at = replace(
                whole.at, amount=whole.amount, facts=as_it_was(creature, whole.at.facts)
            )
            if not creature.dead:
                health.land(fight, (creature,), whole)
            for at in raw:
                fire(fight, creature, "subjected", at)

    def mitigate(self, fight: Fight, creature: Creature, harm: Harm) -> None:
        if harm.type in creature.immunities:
            harm.amount = 0
            harm.reasons.append(message("dnd5e.immunity", type=harm.type))
            return
        health.apply_modifiers(fight, creature, harm)
        defenses = (("resistance", creature.resist, 0.5), ("vulnerability", creature.vulnerable, 2))
        for defense, types, scale in defenses:
            if (rules := fight.rules(Modify, creature, defense, harm.at)) or harm.type in types:
                harm.amount = int(harm.amount * scale)
                harm.reasons += rules[:1] or [message(f"dnd5e.meets-{defense}", type=harm.type)]

    def wound(self, fight: Fight, creature: Creature, harm: Harm) -> None:
        had = creature.health
        left_over = 0 if had is None else harm.amount - had
        health.wound(fight, creature, harm, floor=0)
        if creature.kind == "pc" and left_over >= (creature.max_health or 1) and not creature.dead:
            fight.note(message("dnd5e.massive", creature, left=left_over))
            health.kill(fight, creature, harm.at)

    def heal(self, fight: Fight, creature: Creature, amount: int) -> None:
        if amount:
            creature.successes = creature.failures = 0
            super().heal(fight, creature, amount)

    def is_slain(self, creature: Creature) -> bool:
        return creature.kind != "pc" and super().is_slain(creature)

    def left_or_returned(self, fight: Fight, creature: Creature) -> None:
        creature.successes = creature.failures = 0

    def down(self, fight: Fight, creature: Creature) -> None:
        if creature.kind == "pc" and creature.health is None:
            effects.apply(fight, creature, ("dying",))
        else:
            super().down(fight, creature)


def as_it_was(victim: Creature, facts: frozenset[str]) -> frozenset[str]:
    """The facts of a blow, with what the rules should know of its victim before it."""
    return facts | {"already-down"} if victim.health == 0 and victim.kind == "pc" else facts


def _joined(parts: list[Harm]) -> Harm:
    """One harm, which has the facts of each type that got through."""
    dealt = [it for it in parts if it.amount] or parts[:1]
    whole = replace(dealt[0], amount=sum(it.amount for it in parts))
    whole.type = listed([it.type or "untyped" for it in dealt]) if dealt[1:] else whole.type
    whole.at = replace(whole.at, facts=frozenset().union(*(it.at.facts for it in dealt)))
    shares = tuple(f"{it.amount} {it.type or 'untyped'}" for it in parts)
    why = [reason for it in parts for reason in it.reasons]
    whole.reasons = [it for n, it in enumerate(why) if it not in why[:n]]
    whole.reasons.append(message("dnd5e.shares", shares=shares))
    return whole


def death_save(fight: Fight, hero: Creature, _: AppliedRule[React], __: Situation) -> None:
    """The reaction `death-save`."""
    rules = d20.save_modifiers(fight, hero, Situation(frozenset({"save", "death-save"}), hero.name))
    test = d20.d20(DeathSave, hero, message("dnd5e.death-save"), 0, _DEATH_SAVE_DC, rules)
    roll = fight.roll(test)
    if (natural := test.natural_of(roll)) == 20:
        health.heal_if_able(fight, hero, 1)
    elif roll.result == "success":
        _count(fight, hero, "successes", 1)
    else:
        _count(fight, hero, "failures", 2 if natural == 1 else 1)


class DeathSave(d20.Save):
    """A 1 fails and a 20 succeeds, whatever the total."""

    landmarks = (20,)

    def judge(self, natural: int | None, total: int) -> str:
        return {1: "failure", 20: "success"}.get(natural or 0) or super().judge(natural, total)


def fail_death_save(fight: Fight, hero: Creature, _: AppliedRule[React], at: Situation) -> None:
    """The reaction `fail-death-save`."""
    _count(fight, hero, "failures", 2 if "crit" in at.facts else 1)


def _count(fight: Fight, hero: Creature, tally: str, more: int) -> None:
    setattr(hero, tally, count := min(_ENOUGH, getattr(hero, tally) + more))
    cause = message("dnd5e.death-saves", hero)
    fight.tell(CounterChanged(hero.name, tally, more, count, cause, _ENOUGH))
    if hero.failures >= _ENOUGH:
        health.kill(fight, hero)
    elif hero.successes >= _ENOUGH:
        steady(fight, hero)


def steady(fight: Fight, hero: Creature) -> None:
    """Make a dying hero stable."""
    hero.successes = hero.failures = 0
    effects.apply(fight, hero, ("stable",))
    effects.end_condition(fight, hero, "dying", message("dnd5e.steadied"))


def maximum_due(fight: Fight, creature: Creature) -> int | None:
    """Its maximum hit points, as its conditions would have them."""
    most = creature.max_health
    return most and max(0, int(fight.value(creature, "max-hp", most + creature.reduced)))


def fit_maximum(fight: Fight, creature: Creature, _: AppliedRule[React], __: Situation) -> None:
    """The reaction `fit-maximum`. A maximum of 0 kills."""
    old, due = creature.max_health or 1, maximum_due(fight, creature) or 0
    creature.max_health, creature.health = max(1, due), min(creature.health or 0, due)
    creature.reduced += old - creature.max_health
    fight.note(message("dnd5e.maximum", creature, most=due))
    if due:
        health.check_death(fight, creature)
    else:
        health.kill(fight, creature)


def drain(fight: Fight, victim: Creature, reason: AppliedRule[React], _: Situation) -> None:
    """The reaction `drain`: lower a maximum by the damage just taken, or by that of one type.

    With a `text`, the rule's bearer regains as much.
    """
    amount = fight.now.taken.get((victim.name, reason.rule.type), 0)
    effects.apply(fight, victim, ("drained",), reason.bearer, amount=amount)
    if reason.rule.text:
        health.heal_if_able(fight, fight.creatures[reason.bearer], amount)


class Rest(RestCommand, frozen=True, kw_only=True):
    """Between fights. Any rest recharges; a long one also restores hit points and daily uses."""

    args = ("length", "who")

    length: Annotated[Literal["short", "long"], about("an hour, or a night")]

    def run(self, fight: Fight) -> None:
        resting = self.resting(fight)
        fight.note(message("dnd5e.rest", length=self.length))
        fight.tell(TimePassed(None, _REST_SECONDS[self.length]))
        turns.wait(fight, _REST_SECONDS[self.length])
        for creature in resting:
            if creature.health == 0:
                fight.note(message("dnd5e.no-rest", creature))
            elif bans := fight.rules(Forbid, creature, f"{self.length}-rest"):
                fight.note(because(message("unaffected", creature), bans))
            else:
                self._refresh(fight, creature)

    def _refresh(self, fight: Fight, creature: Creature) -> None:
        RECHARGE.ready_all(creature)
        fire(fight, creature, f"{self.length}-rest")
        if self.length == "long":
            creature.marks, creature.temp = {}, 0
            health.heal_if_able(fight, creature, health_lost(creature))
