"""What a turn has room for in a game, and how far it lets a creature be forced."""

from collections.abc import Sequence
from typing import Generic

from saveends.engine.play import actions
from saveends.engine.play.fight import C, Fight, S
from saveends.engine.state.messages import Message, Reason
from saveends.engine.state.situation import Situation


class ActionRules(Generic[C, S]):
    """As it stands: an action fills one of the game's `slots`, and nothing resists a push."""

    def kinds_of(self, fight: Fight[C, S], actor: C) -> Sequence[str]:
        """The kinds of action that a creature has at all."""
        return fight.game.actions

    def cannot_afford(
        self, fight: Fight[C, S], actor: C, kind: str, at: Situation
    ) -> Message | None:
        """Why the action budget has no room for this, if it has none."""
        return actions.over_budget(fight, actor, kind, at)

    def pay(self, fight: Fight[C, S], actor: C, kind: str, at: Situation) -> None:
        """Record an action as taken."""
        actor.spent += (kind,)

    def resist_force(
        self, fight: Fight[C, S], target: C, distance: float
    ) -> tuple[float, Sequence[Reason]]:
        """How far forced movement really takes a creature, and why if that is not as far."""
        return distance, ()
