"""Who goes when, and what a turn has room for."""

from collections.abc import Sequence

from saveends.engine.game.action_rules import ActionRules
from saveends.engine.play import actions, effects
from saveends.engine.play.triggers import fire
from saveends.engine.state.messages import Message, message
from saveends.engine.state.situation import Situation
from saveends.games.common.initiative import RolledTurns
from saveends.games.gamma_world import renewal, rolls
from saveends.games.gamma_world.sheet import Creature, Fight, Scene


class Turns(RolledTurns[Creature, Scene]):
    """Initiative, after a surprise round if anyone is unready."""

    def open_fight(self, fight: Fight, surprised: Sequence[Creature]) -> bool:
        unready = fight.where(lambda it: "surprised" in it.conditions)
        for creature in unready:
            if creature not in surprised:
                fire(fight, creature, "ambushed")
            # Surprise put on before the start would otherwise wait for a save.
            for effect in effects.having(creature, "surprised"):
                if not effect.in_fight:
                    effects.end(
                        fight,
                        creature,
                        effect,
                        message("gamma-world.fight-begins"),
                        only="surprised",
                    )
        fight.scene.surprise = bool(unready)
        return super().open_fight(fight, surprised)

    def modifier(self, creature: Creature) -> int:
        return creature.initiative or 0

    def roll(self, fight: Fight, creature: Creature, surprised: bool) -> int | None:
        return rolls.roll_initiative(fight, creature)

    def begin_round(self, fight: Fight) -> None:
        if fight.scene.round > 1:
            fight.scene.surprise = False
        elif fight.scene.surprise:
            fight.note(message("gamma-world.surprise-round"))

    def begin_turn(self, fight: Fight, creature: Creature) -> None:
        if "regeneration" in fight.subjects[creature.name]:
            renewal.regenerate(fight, creature)
        super().begin_turn(fight, creature)
        if creature.marks:
            renewal.RECHARGE.roll_all(fight, creature)

    def close_fight(self, fight: Fight) -> None:
        fight.scene.surprise = False


class Budget(ActionRules[Creature, Scene]):
    """Three actions a turn, an immediate action a round, and an opportunity action a turn."""

    def cannot_afford(
        self, fight: Fight, actor: Creature, kind: str, at: Situation
    ) -> Message | None:
        if kind == "immediate" and kind in actor.spent:
            return message("gamma-world.immediate-used", actor)
        if kind == "opportunity" and actor.marks.get(_opportunity(fight)) == fight.scene.round:
            return message("gamma-world.opportunity-used", actor)
        return actions.over_budget(fight, actor, kind, at)

    def pay(self, fight: Fight, actor: Creature, kind: str, at: Situation) -> None:
        actor.spent += (kind,)
        if kind == "opportunity":
            actor.marks[_opportunity(fight)] = fight.scene.round


def _opportunity(fight: Fight) -> str:
    """The mark for an opportunity action on the latest turn."""
    return f"opportunity/{fight.scene.last}"
