"""Six-second rounds, in the order of a roll."""

from saveends.engine.game.turn_rules import TurnRules
from saveends.engine.play.fight import C, Fight, S
from saveends.engine.state.messages import message


class RolledTurns(TurnRules[C, S]):
    """Highest first. A tie goes to the higher modifier, and then to the one added first."""

    round_seconds = 6

    def modifier(self, creature: C) -> int:
        """What its sheet adds to its initiative."""
        raise NotImplementedError

    def roll(self, fight: Fight[C, S], creature: C, surprised: bool) -> int | None:
        """Make the roll."""
        raise NotImplementedError

    def initiative(self, fight: Fight[C, S], creature: C, surprised: bool) -> float | None:
        """A table that only wants reminders must bring the dice."""
        if fight.scene.remind and not fight.table.brings_a_roll():
            fight.assume(message("assumed.no-initiative"))
            return None
        return self.roll(fight, creature, surprised)

    def rank(self, fight: Fight[C, S], creature: C) -> tuple[float, ...]:
        score, added = super().rank(fight, creature)
        return score, 0 if creature.score is None else -self.modifier(creature), added
