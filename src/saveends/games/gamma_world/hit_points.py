"""Damage on its way in, dying, and getting hit points back."""

from typing import Annotated

from msgspec.structs import replace

from saveends.basics.forms import about
from saveends.engine import commands
from saveends.engine.commands.players import ForPlayers
from saveends.engine.game.dice_rules import DiceRules
from saveends.engine.game.health_rules import HealthRules
from saveends.engine.play import actions, effects, health
from saveends.engine.play.dice import SavingThrow
from saveends.engine.play.health import Harm
from saveends.engine.play.triggers import mark
from saveends.engine.state.events import CounterChanged
from saveends.engine.state.messages import AppliedRule, message
from saveends.engine.state.situation import Situation, addition, modified
from saveends.games.common.defenses import add_weakness, subtract_resistance
from saveends.games.common.resting import RestCommand, health_lost
from saveends.games.gamma_world.rolls import D20
from saveends.games.gamma_world.sheet import Creature, Fight, Scene, bloodied_value
from saveends.rules.language import Modify, React

SAVES_ON = 10
WAKES_ON = 20
FATAL_FAILURES = 3


def mitigate(fight: Fight, creature: Creature, harm: Harm) -> None:
    """The highest resistance and the highest vulnerability first, and any halving last."""
    if harm.type and " and " in harm.type:
        rules = _meet_two_types(fight, creature, harm, harm.type)
    else:
        subjects = fight.subjects[creature.name]
        if creature.vulnerable or "vulnerable" in subjects:
            add_weakness(harm, _joined(fight, creature, harm, "vulnerable"), "Vulnerability")
        if creature.resist or "resist" in subjects:
            subtract_resistance(harm, _joined(fight, creature, harm, "resist"), "Resistance")
        rules = fight.rules(Modify, creature, "damage-taken", harm.at)
    if dealer := fight.creature(harm.at.actor):
        rules = fight.rules(Modify, dealer, "damage-dealt", harm.at) + rules
    if rules:
        health.change(harm, rules)


def _meet_two_types(
    fight: Fight, creature: Creature, harm: Harm, types: str
) -> list[AppliedRule[Modify]]:
    """A vulnerability to either counts, and only a defense against both. Return its other rules."""
    halves = [Harm(harm.amount, kind, harm.at) for kind in types.split(" and ")]

    def against(half: Harm, subject: str) -> int:
        table = _joined(fight, creature, half, subject)
        return max(table.get(half.type or "all", 0), table.get("all", 0))

    add_weakness(harm, {types: max(against(it, "vulnerable") for it in halves)}, "Vulnerability")
    subtract_resistance(harm, {types: min(against(it, "resist") for it in halves)}, "Resistance")
    first, second = (fight.rules(Modify, creature, "damage-taken", it.at) for it in halves)
    immune = all(any(it.rule.scale == 0 for it in rules) for rules in (first, second))
    harm.at = replace(harm.at, facts=halves[0].at.facts | halves[1].at.facts)
    return first if immune else [it for it in first if it in second]


def _joined(fight: Fight, creature: Creature, harm: Harm, subject: str) -> dict[str, int]:
    """The sheet's `resist` or `vulnerable`, with each rule that raises it against this harm."""
    table: dict[str, int] = getattr(creature, subject)
    for reason in fight.rules(Modify, creature, subject, harm.at):
        typed = f"type:{harm.type}" in (*reason.rule.when, *reason.rule.any)
        kind = harm.type if harm.type and typed else "all"
        if addition(reason) > table.get(kind, 0):
            table = table | {kind: addition(reason)}
            harm.reasons.append(reason)
    return table


class DeathSave(SavingThrow):
    """A save that, if it is high enough, also wakes the hero."""

    landmarks = (WAKES_ON,)


def death_save(fight: Fight, hero: Creature, _: AppliedRule[React], __: Situation) -> None:
    """The reaction `death-save`."""
    rules = fight.rules(Modify, hero, "save", Situation(frozenset({"death-save"})))
    bonus = int(modified(0, rules))
    purpose = message("gamma-world.death-save")
    roll = fight.roll(DeathSave(hero, purpose, D20, bonus, SAVES_ON, reasons=rules))
    if roll.result == "failure":
        hero.failures += 1
        cause = message("gamma-world.death-save-failed", hero)
        fight.tell(CounterChanged(hero.name, "failures", 1, hero.failures, cause, FATAL_FAILURES))
        if hero.failures >= FATAL_FAILURES:
            hero.failures = 0
            health.kill(fight, hero)
    elif (roll.total or 0) >= WAKES_ON:
        _recover(fight, hero)


def _recover(fight: Fight, creature: Creature) -> None:
    """Heal the bloodied value, which only the table knows if no hit points were entered."""
    value = bloodied_value(creature)
    if value is None:
        fight.hand_over(message("gamma-world.regains-half", creature))
    health.heal_if_able(fight, creature, value or 0)


class Damage(commands.Damage, frozen=True, kw_only=True):
    """Deal damage."""

    half: Annotated[bool, about("halve it, after resistance and vulnerability", states="half")] = (
        False
    )


class SecondWind(commands.ActionCommand, frozen=True, kw_only=True):
    """Once a fight, as a minor action: heal the bloodied value, and gain +2 on all defenses."""

    for_players = ForPlayers()

    def run(self, fight: Fight) -> None:
        creature, facts = fight.find(self.who), frozenset({"second-wind", "encounter"})
        with actions.take(
            fight, creature, "minor", message("gamma-world.second-wind"), facts, by=self.by
        ):
            if not mark(creature, "second-wind", 0):
                fight.refuse(message("gamma-world.second-wind-used", creature))
            _recover(fight, creature)
            effects.apply(fight, creature, ("second-wind",))


class Rest(RestCommand, frozen=True, kw_only=True):
    """Between fights: regain all hit points, forget failed death saves, and get up."""

    args = ("who",)

    def run(self, fight: Fight) -> None:
        resting = self.resting(fight)
        fight.note(message("gamma-world.rest"))
        for creature in resting:
            creature.failures, creature.marks = 0, {}
            lost = health_lost(creature)
            if lost > 0 or "dying" in creature.conditions:
                health.heal_if_able(fight, creature, lost)
            for effect in effects.having(creature, "prone"):
                if not (effect.until or "unconscious" in creature.conditions):
                    effects.end(fight, creature, effect, message("gamma-world.rested"), "prone")


class HitPoints(HealthRules[Creature, Scene]):
    """Healing counts up from 0, and a hero dies at minus its bloodied value."""

    word = "hp"
    mitigate = staticmethod(mitigate)

    def heal(self, fight: Fight, creature: Creature, amount: int) -> None:
        if amount and creature.health is not None:
            creature.health = max(0, creature.health)
        super().heal(fight, creature, amount)

    def left_or_returned(self, fight: Fight, creature: Creature) -> None:
        for zone in fight.scene.zones:
            if creature.dead and zone.owner == creature.name:
                effects.end_zone(fight, zone)

    def is_slain(self, creature: Creature) -> bool:
        if creature.health is None or creature.health > 0:
            return False
        return creature.kind != "pc" or creature.health <= -(bloodied_value(creature) or 0)


class Dice(DiceRules[Creature, Scene]):
    """A save is a d20."""

    save_dice = D20

    def save_target(self, creature: Creature) -> int:
        return SAVES_ON
