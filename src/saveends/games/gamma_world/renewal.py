"""What comes back as a turn starts: hit points by regeneration, and powers by a recharge roll."""

from saveends.engine.play.triggers import react
from saveends.engine.state.messages import AppliedRule
from saveends.engine.state.situation import addition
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
    if rules := fight.rules(Modify, creature, "regeneration"):
        best = max(rules, key=addition)
        heal = React(says=best.rule.says, do="heal", amount=addition(best))
        react(
            fight,
            creature,
            AppliedRule(heal, best.condition, best.bearer, best.effect, best.feature),
        )
