"""Finishing a fight, and the Victories that it brings."""

from typing import Annotated

from saveends.basics.forms import Count, about
from saveends.engine import commands
from saveends.engine.state.events import CounterChanged
from saveends.engine.state.messages import message
from saveends.games.draw_steel.sheet import Fight


class Finish(commands.Finish, frozen=True, kw_only=True):
    """End the fight, and the effects that end with it. The living heroes gain its Victories."""

    victory: Annotated[Count | None, about("the Victories; else 1 if every foe is down")] = None

    def run(self, fight: Fight) -> None:
        gained = int(_is_won(fight)) if self.victory is None else self.victory
        super().run(fight)
        if gained:
            for hero in fight.where(lambda it: it.kind == "pc" and not it.dead):
                hero.victories += gained
                cause = message("draw-steel.victory", hero)
                fight.tell(CounterChanged(hero.name, "victories", gained, hero.victories, cause))


def _is_won(fight: Fight) -> bool:
    """Whether there were foes, and each is dead, unconscious or gone."""
    everyone = map(fight.creatures.peek, fight.roster.order)
    foes = [it for it in everyone if it.side != "heroes"]
    return bool(foes) and all(it.dead or "unconscious" in it.conditions for it in foes)
