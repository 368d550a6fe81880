"""Rests, which come between fights."""

from typing import Annotated, Any

from saveends.basics.forms import about
from saveends.engine.commands.base import Command
from saveends.engine.commands.creatures import living
from saveends.engine.play.fight import AnyFight
from saveends.engine.state.messages import message
from saveends.engine.state.records import Creature


class RestCommand(Command, frozen=True, kw_only=True):
    """The base of a game's `rest`."""

    who: Annotated[tuple[str, ...], about("who rests; else everyone", names="creature")] = ()

    def resting(self, fight: AnyFight) -> list[Any]:
        """Those who rest. In a fight, it is refused."""
        if fight.scene.round:
            fight.refuse(message("rest-in-fight"))
        return [*(living(fight, self.who) or fight.living())]


def health_lost(creature: Creature) -> int:
    """How much healing would make a creature whole."""
    return creature.tally + (creature.max_health or 0) - (creature.health or 0)
