"""What comes back as a turn starts: hit points by regeneration, and powers by a recharge roll."""

from saveends.engine.play import sheets
from saveends.engine.play.dice import Check
from saveends.engine.play.triggers import react
from saveends.engine.state.messages import AppliedRule, message
from saveends.engine.state.situation import Situation, addition
from saveends.games.gamma_world.sheet import Creature, Fight
from saveends.rules.language import EVERYONE, Modify, React

USED = "used/"
"""Before a spent power's name, the mark of it. Its value is what recharges it, or else 0."""


def regenerate(fight: Fight, creature: Creature) -> None:
    """Heal a creature that is hurt, and still up, by its highest regeneration."""
    hurt = creature.tally or 0 < (creature.health or 0) < (creature.max_health or 0)
    if not hurt or "dying" in creature.conditions:
        return
    if rules := fight.rules(Modify, creature, "regeneration"):
        best = max(rules, key=addition)
        heal = React(says=best.rule.says, do="heal", amount=addition(best))
        react(
            fight,
            creature,
            AppliedRule(heal, best.condition, best.bearer, best.effect, best.feature),
        )


def roll_recharges(fight: Fight, creature: Creature) -> None:
    """Roll for each spent power that recharges, in the order that they were stored."""
    spent = [
        key.removeprefix(USED) for key, it in creature.marks.items() if it and key.startswith(USED)
    ]
    stored = [name for name in sheets.abilities(fight, creature) if name in spent] if spent else []
    for name in dict.fromkeys([*stored, *spent]):
        says = str(
            message("gamma-world.recharges-on", name=name, least=creature.marks[USED + name])
        )
        rule = React(says=says, do="recharge", text=name)
        react(fight, creature, AppliedRule(rule, EVERYONE, creature.name))


def recharge(fight: Fight, creature: Creature, reason: AppliedRule[React], _: Situation) -> None:
    """The reaction `recharge`, whose text names the power."""
    name = reason.rule.text or ""
    if least := creature.marks.get(USED + name):
        purpose = message("gamma-world.recharge", name=name)
        if fight.roll(Check(creature, purpose, (6,), 0, least)).result == "success":
            del creature.marks[USED + name]
            fight.note(message("gamma-world.recharged", creature, name=name))
