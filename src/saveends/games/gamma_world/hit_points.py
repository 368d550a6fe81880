"""Damage on its way in, dying, and getting hit points back."""

from typing import Annotated

from saveends.basics.forms import about
from saveends.engine import commands
from saveends.engine.play import actions, effects, health
from saveends.engine.play.dice import SavingThrow
from saveends.engine.play.health import Harm
from saveends.engine.play.triggers import mark
from saveends.engine.state.events import ForTheTable
from saveends.engine.state.reasons import AppliedRule, Situation, modified
from saveends.games.gamma_world.rolls import D20
from saveends.games.gamma_world.sheet import Creature, Fight, bloodied_value
from saveends.rules.language import Modify, React

SAVES_ON = 10
WAKES_ON = 20
FATAL_FAILURES = 3


def mitigate(fight: Fight, creature: Creature, harm: Harm) -> None:
    """The highest resistance and the highest vulnerability first, and any halving last."""
    if harm.amount and (creature.resist or creature.vulnerable):
        more = health.meet(harm, "vulnerable", creature.vulnerable)
        less = health.meet(harm, "resist", creature.resist, harm.amount + more)
        harm.amount += more - less
        if less:
            harm.reasons.append(f"Resistance takes off {less}.")
        if more:
            harm.reasons.append(f"Vulnerability adds {more}.")
    rules = fight.rules(Modify, creature, "damage-taken", harm.at)
    if dealer := fight.creature(harm.at.actor):
        rules = fight.rules(Modify, dealer, "damage-dealt", harm.at) + rules
    if rules:
        harm.amount = max(0, int(modified(harm.amount, rules)))
        harm.reasons += rules


def death_save(fight: Fight, hero: Creature, _: AppliedRule[React], __: Situation) -> None:
    """The reaction `death-save`."""
    rules = fight.rules(Modify, hero, "save", Situation(frozenset({"death-save"})))
    bonus = int(modified(0, rules))
    roll = fight.roll(SavingThrow(hero, "death save", D20, bonus, SAVES_ON, reasons=rules))
    if roll.result == "failure":
        hero.failures += 1
        fight.note(hero, f"{hero.name} has failed {hero.failures} of {FATAL_FAILURES} death saves.")
        if hero.failures >= FATAL_FAILURES:
            hero.failures = 0
            health.kill(fight, hero)
    elif (roll.total or 0) >= WAKES_ON:
        _recover(fight, hero)


def _recover(fight: Fight, creature: Creature) -> None:
    """Heal the bloodied value, which only the table knows if no hit points were entered."""
    value = bloodied_value(creature)
    if value is None:
        text = f"{creature.name} regains half of its maximum hit points."
        fight.events.append(ForTheTable(creature.name, text))
    health.heal_if_able(fight, creature, value or 0)


class Damage(commands.Damage, frozen=True, kw_only=True):
    """Deal damage."""

    half: Annotated[bool, about("halve it, after resistance and vulnerability")] = False

    def facts(self) -> frozenset[str]:
        return frozenset(["half"] * self.half)


class SecondWind(commands.ActionCommand, frozen=True, kw_only=True):
    """Once a fight, as a minor action: heal the bloodied value, and gain +2 on all defenses."""

    def run(self, fight: Fight) -> None:
        creature, facts = fight.find(self.who), frozenset({"second-wind", "encounter"})
        with actions.take(fight, creature, "minor", "takes a second wind", facts, by=self.by):
            if not mark(creature, "second-wind", 0):
                fight.refuse(f"{creature.name} has had a second wind, and gets one a fight.")
            _recover(fight, creature)
            effects.apply(fight, creature, ("second-wind",))


class Rest(commands.Command, frozen=True, kw_only=True):
    """Between fights: regain all hit points, and forget failed death saves."""

    args = ("who",)
    who: Annotated[tuple[str, ...], about("who rests; else everyone", names="creature")] = ()

    def run(self, fight: Fight) -> None:
        if fight.scene.round:
            fight.refuse("Nobody can rest during a fight. End it first, with: finish")
        fight.note(None, "A rest.")
        for creature in commands.creatures.living(fight, self.who) or fight.living():
            creature.failures, creature.marks = 0, {}
            lost = creature.tally + (creature.max_health or 0) - (creature.health or 0)
            if lost > 0 or "dying" in creature.conditions:
                health.heal_if_able(fight, creature, lost)
