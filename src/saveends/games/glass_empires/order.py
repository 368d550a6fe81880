"""Who goes when, and what a turn has room for."""

from collections.abc import Sequence

from saveends.engine.game.action_rules import ActionRules
from saveends.engine.game.turn_rules import TurnRules
from saveends.engine.play import turns
from saveends.engine.state.messages import Message, message
from saveends.engine.state.situation import Situation
from saveends.games.glass_empires.sheet import Creature, Fight, Scene
from saveends.rules.language import Forbid


def join_the_pcs(fight: Fight, pc: Creature) -> None:
    """Put a PC just after the last of the others."""
    peek = fight.creatures.peek
    pcs = (it for it in reversed(fight.roster.order) if it != pc.name and peek(it).kind == "pc")
    turns.place(fight, pc, next(pcs, None))


def pcs_first(fight: Fight) -> None:
    """Move the PCs to the head of the order."""
    turns.reorder(fight, fight.where(lambda it: it.kind == "pc"))


def too_soon(fight: Fight, character: Creature) -> Message | None:
    """Why it is not yet this character's side's go, if it is not."""
    if character.kind == "pc":
        return None
    waiting = fight.where(lambda it: it.kind == "pc" and turns.turns_left(fight, it))
    return message("glass-empires.pcs-first", None, *waiting[:4]) if waiting else None


class Turns(TurnRules[Creature, Scene]):
    """No initiative: the PCs in any order, then the NPCs."""

    round_seconds = 10
    table_picks = True

    def open_fight(self, fight: Fight, surprised: Sequence[Creature]) -> bool:
        fight.scene.harmed = ()
        super().open_fight(fight, surprised)
        if fight.scene.ordered or fight.where(lambda it: it.score is not None):
            return True
        fight.note(message("glass-empires.table-picks"))
        return False

    def rank(self, fight: Fight, creature: Creature) -> tuple[float, ...]:
        score, added = super().rank(fight, creature)
        return score, creature.kind != "pc", added

    def turns_in_round(self, fight: Fight, creature: Creature) -> int:
        return 0 if creature.conditions and fight.rules(Forbid, creature, "turn") else 1

    def out_of_turn(self, fight: Fight, creature: Creature, first: Creature) -> Message | None:
        return None if creature is first else too_soon(fight, creature)

    def close_fight(self, fight: Fight) -> None:
        fight.scene.harmed = ()
        pcs_first(fight)


class Budget(ActionRules[Creature, Scene]):
    """Two actions a turn, or one that takes all of it."""

    def cannot_afford(
        self, fight: Fight, actor: Creature, kind: str, at: Situation
    ) -> Message | None:
        if (
            kind in fight.game.slots
            and "full-turn" in actor.spent
            and actor.name in fight.scene.acting
        ):
            return message("glass-empires.turn-spent", actor)
        return super().cannot_afford(fight, actor, kind, at)
