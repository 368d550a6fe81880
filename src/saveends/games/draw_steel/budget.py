"""What a turn has room for."""

from collections.abc import Sequence

from saveends.engine.game.action_rules import ActionRules
from saveends.engine.play import actions, effects
from saveends.engine.play.triggers import mark
from saveends.engine.state.messages import Message, Reason, message
from saveends.engine.state.situation import Situation, modified
from saveends.games.draw_steel.sheet import Creature, Fight, Scene
from saveends.rules.language import Modify


class Budget(ActionRules[Creature, Scene]):
    """A main action, a maneuver and a move; one triggered action a round; and any extra ones."""

    def cannot_afford(
        self, fight: Fight, actor: Creature, kind: str, at: Situation
    ) -> Message | None:
        if kind == "triggered" and actor.marks.get(kind) == fight.scene.round:
            return message("draw-steel.triggered-used", actor)
        if kind == "free-maneuver" and actor.name not in fight.scene.acting:
            return message("not-your-turn", actor)
        if kind in fight.game.slots and actor.name in fight.scene.extra:
            return None
        return super().cannot_afford(fight, actor, kind, at)

    def pay(self, fight: Fight, actor: Creature, kind: str, at: Situation) -> None:
        extra = fight.scene.extra
        if kind == "triggered":
            mark(actor, kind, fight.scene.round)
        if actor.name in extra and (kind == "main" or actions.over_budget(fight, actor, kind, at)):
            if left := extra.pop(actor.name) - 1:
                extra[actor.name] = left
        else:
            super().pay(fight, actor, kind, at)

    def resist_force(
        self, fight: Fight, target: Creature, distance: float
    ) -> tuple[float, Sequence[Reason]]:
        rules = fight.rules(Modify, target, "stability")
        stability = max(0, int(modified(fight.need(target, "stability"), rules)))
        effects.use_up(fight, rules)
        why = [message("draw-steel.stability", amount=stability)] if stability else []
        return max(0, distance - stability), why
