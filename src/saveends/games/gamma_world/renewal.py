"""What comes back as a turn starts: hit points by regeneration, and powers by a recharge roll."""

from saveends.basics.names import fold
from saveends.engine.play import sheets
from saveends.engine.play.triggers import react
from saveends.engine.state.messages import AppliedRule, because, message
from saveends.engine.state.situation import Situation, addition
from saveends.games.common.recharge import Recharge
from saveends.games.gamma_world.sheet import Creature, Fight
from saveends.rules.language import Modify, React

USED = "used/"
"""Before a spent power's name, the mark of it. Its value is what recharges it, or else 0."""
RECHARGE = Recharge(USED)


def regenerate(fight: Fight, creature: Creature) -> None:
    """Heal a creature that is hurt, and still up, by its highest regeneration."""
    hurt = creature.tally or 0 < (creature.health or 0) < (creature.max_health or 0)
    if not hurt or "dying" in creature.conditions:
        return
    if not (rules := fight.rules(Modify, creature, "regeneration")):
        return
    if stopped := [it for it in rules if not it.rule.scale]:
        fight.note(because(message("regains-nothing", creature), stopped))
    else:
        best = max(rules, key=addition)
        heal = React(says=best.rule.says, do="heal", amount=addition(best))
        react(
            fight,
            creature,
            AppliedRule(heal, best.condition, best.bearer, best.effect, best.feature),
        )


def ready(fight: Fight, creature: Creature, reason: AppliedRule[React], _: Situation) -> None:
    """The reaction `ready`: the power that its text names comes back, with no roll."""
    words = fold(reason.rule.text or "")
    names = [it for it in sheets.abilities(fight, creature) if fold(it) == words]
    if not names:
        fight.hand_over(message("rule", creature, rule=reason))
    elif creature.marks.pop(USED + names[0], None) is not None:
        fight.note(message("recharge.ready", creature, name=names[0]), reason)
