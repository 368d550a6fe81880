"""Helping an ally to its feet."""

from saveends.engine.play import actions
from saveends.engine.play.fight import AnyFight
from saveends.engine.state.messages import message
from saveends.engine.state.records import Creature


def help_up(fight: AnyFight, ally: Creature, fallen: Creature) -> actions.Action:
    """Have an ally spend the action that standing up costs."""
    if ally.side != fallen.side:
        fight.refuse(message("not-an-ally", ally, fallen))
    action = message("does.help-up", None, fallen)
    return actions.take(fight, ally, fight.game.costs["stand"], action, frozenset({"stand"}))
