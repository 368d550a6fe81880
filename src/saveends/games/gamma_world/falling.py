"""Falling, coming down safely, and getting up again."""

from typing import Annotated

from saveends.basics.forms import Count, about
from saveends.engine import commands
from saveends.engine.commands.players import ForPlayers
from saveends.engine.play import actions
from saveends.engine.play.triggers import fire
from saveends.engine.state.messages import AppliedRule
from saveends.engine.state.situation import Situation
from saveends.games.common.falling import Falls, come_down
from saveends.games.common.standing import help_up
from saveends.games.gamma_world.sheet import Creature, Fight
from saveends.rules.language import React

FALLS = Falls(die=10, step=2)


def land(fight: Fight, creature: Creature, reason: AppliedRule[React], _: Situation) -> None:
    """The reaction `land`: a fall that does no damage."""
    if creature.aloft != "no":
        come_down(fight, creature, creature.elevation, reason, safely=True)
        fire(fight, creature, "fell")


class Fall(commands.Command, frozen=True, kw_only=True):
    """Fall: 1d10 damage for every 2 squares, and land prone."""

    args = ("who", "squares")
    who: commands.Whom
    squares: Annotated[Count | None, about("how far; else its elevation")] = None

    def run(self, fight: Fight) -> None:
        FALLS.command(fight, self.who, self.squares)


class Stand(commands.Stand, frozen=True, kw_only=True):
    """Stand up, as a move action: its own, or that of the ally named."""

    for_players = ForPlayers()

    def spend(self, fight: Fight) -> actions.Action:
        creature = fight.find(self.who)
        ally = fight.find(self.by) if self.by else creature
        if ally is creature or "dominated" in creature.conditions:
            return super().spend(fight)
        return help_up(fight, ally, creature)
