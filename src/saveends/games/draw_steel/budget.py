"""What a turn has room for."""

from collections.abc import Sequence

from saveends.engine.game.action_rules import ActionRules
from saveends.engine.play import actions, effects
from saveends.engine.state.messages import AppliedRule, Message, Reason, message
from saveends.engine.state.situation import Situation, modified
from saveends.games.draw_steel.sheet import Creature, Fight, Scene
from saveends.rules.language import Modify, React

_LAST_ROUND, _MORE = "triggered", "triggered/more"
"""Marks: the last round in which it took a triggered action, and how many more it took then."""


def _triggered_taken(fight: Fight, actor: Creature) -> int:
    return 1 + actor.marks.get(_MORE, 0) if actor.marks.get(_LAST_ROUND) == fight.scene.round else 0


def _has_a_triggered_action(fight: Fight, actor: Creature) -> bool:
    allowed = modified(1, fight.rules(Modify, actor, "triggered-actions"))
    return _triggered_taken(fight, actor) < allowed


def _count_triggered(fight: Fight, actor: Creature, change: int) -> None:
    taken = _triggered_taken(fight, actor) + change
    actor.marks.pop(_LAST_ROUND, None)
    actor.marks.pop(_MORE, None)
    if taken > 0:
        actor.marks |= {_LAST_ROUND: fight.scene.round} | ({_MORE: taken - 1} if taken > 1 else {})


def renew(fight: Fight, actor: Creature, reason: AppliedRule[React], _: Situation) -> None:
    """The reaction `renew`: a triggered action that it has taken in this round does not count."""
    if _triggered_taken(fight, actor):
        _count_triggered(fight, actor, -1)
        fight.note(message("draw-steel.triggered-renewed", actor), reason)


class Budget(ActionRules[Creature, Scene]):
    """A main action, a maneuver and a move; one triggered action a round; and any extra ones."""

    def cannot_afford(
        self, fight: Fight, actor: Creature, kind: str, at: Situation
    ) -> Message | None:
        if kind == "triggered" and not _has_a_triggered_action(fight, actor):
            return message("draw-steel.triggered-used", actor)
        if kind == "free-maneuver" and actor.name not in fight.scene.acting:
            return message("not-your-turn", actor)
        if kind in fight.game.slots and actor.name in fight.scene.extra:
            return None
        return super().cannot_afford(fight, actor, kind, at)

    def pay(self, fight: Fight, actor: Creature, kind: str, at: Situation) -> None:
        extra = fight.scene.extra
        if kind == "triggered":
            _count_triggered(fight, actor, 1)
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
