"""Who goes when in a game, and what its rounds, turns and fights bring as they begin and end."""

import math
from collections.abc import Sequence
from typing import Generic

from saveends.engine.play import saving_throws, turns
from saveends.engine.play.fight import C, Fight, S
from saveends.engine.play.triggers import fire
from saveends.engine.state.messages import Message, message
from saveends.engine.state.records import Effect


class TurnRules(Generic[C, S]):
    """As it stands: one turn each, in the order of initiative."""

    round_seconds = 0
    whole_rounds = False
    """Whether clock time runs out on its source's turn, and so gives everyone as many turns."""
    table_picks = False
    """Whether the table picks who goes next, among those whom the rules allow."""

    def open_fight(self, fight: Fight[C, S], surprised: Sequence[C]) -> bool:
        """Settle the order. Return whether the first turn opens without the table's pick."""
        if not fight.scene.ordered:
            for creature in fight.living():
                if creature.score is None:
                    creature.score = self.initiative(fight, creature, creature in surprised)
            turns.reorder(fight, sorted(fight.living(), key=lambda it: self.rank(fight, it)))
            fight.tell(turns.ordering(fight))
        return True

    def initiative(self, fight: Fight[C, S], creature: C, surprised: bool) -> float | None:
        """Roll a creature's initiative, in a game that has it."""
        return None

    def rank(self, fight: Fight[C, S], creature: C) -> tuple[float, ...]:
        """Sorts creatures by initiative, first to last."""
        score = -math.inf if creature.score is None else creature.score
        return (-score, fight.roster.names.index(creature.name) if not creature.gone else 0)

    def begin_round(self, fight: Fight[C, S]) -> None:
        """Do what the start of a round brings."""

    def turns_in_round(self, fight: Fight[C, S], creature: C) -> int:
        """How many turns a creature has this round."""
        return 1

    def next_up(self, fight: Fight[C, S], first: C) -> C:
        """Whose turn `next` opens, given the first in the order with one left."""
        return first

    def out_of_turn(self, fight: Fight[C, S], creature: C, first: C) -> Message | None:
        """Why the table may not pick this creature, which has a turn left, to go now."""
        return None if creature is first else message("next-in-order", first)

    def crew(self, fight: Fight[C, S], creature: C) -> Sequence[C]:
        """This creature, then any who share its turn."""
        return (creature,)

    def prolong(self, fight: Fight[C, S], creature: C) -> None:
        """As a turn begins, put off the end of whatever its creature is keeping going."""

    def begin_turn(self, fight: Fight[C, S], creature: C) -> None:
        """Do what the start of a turn brings, in the game's order."""
        fire(fight, creature, "turn-start")

    def end_turn(self, fight: Fight[C, S], creature: C) -> None:
        """Do what the end of a turn brings, in the game's order."""
        saving_throws.roll_saves(fight, creature)
        fire(fight, creature, "turn-end")
        turns.lapse_at_turn_end(fight, creature)

    def ends_with_fight(self, effect: Effect) -> bool:
        """Whether an effect gained in a fight ends with it: here, if it needs turns to end."""
        return any(until.kind in ("save", "start", "end") for until in effect.until)

    def close_fight(self, fight: Fight[C, S]) -> None:
        """Do what the end of a fight brings."""
