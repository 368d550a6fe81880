"""Who goes when, and what a turn has room for."""

from saveends.engine.game.action_rules import ActionRules
from saveends.engine.game.turn_rules import TurnRules
from saveends.engine.play.triggers import mark
from saveends.engine.state.messages import Message, because, message
from saveends.engine.state.records import Effect, Scene
from saveends.engine.state.situation import Situation, modified
from saveends.games.l5r import holds, rolls, sheet, strain
from saveends.games.l5r.checks import SkillCheck
from saveends.games.l5r.sheet import Creature, Fight, this_turn
from saveends.rules.language import Modify


def needs_check(kind: str, at: Situation) -> bool:
    """Whether an action is rolled for. An Attack always is, even one resolved at the table."""
    return kind == "attack" or "check" in at.facts


def over_budget(fight: Fight, who: Creature, kind: str, at: Situation) -> Message | None:
    """Why a turn that has had an action has no room for another of a different type."""
    more = fight.rules(Modify, who, "actions", at)
    if len(who.spent) >= modified(1, more):
        return message("none-left", who, action="action")
    if needs_check(kind, at) and this_turn(who, "checked"):
        return because(message("l5r.checked-already", who), more)
    return None


def initiative(fight: Fight, who: Creature, surprised: bool) -> int:
    """Focus or vigilance, and what a Tactics check adds to it."""
    stat = "vigilance" if surprised else "focus"
    score = base = sheet.derived(fight, who, stat)
    if not fight.scene.remind or fight.table.brings_a_roll():
        facts = frozenset({"initiative"})
        check = rolls.prepare(
            fight, SkillCheck, who, message("roll.initiative"), "tactics", 1, facts
        )
        roll = rolls.make(fight, check)
        score += 1 + roll.bonus if roll.passed else 0
    fight.note(message("l5r.initiative", who, score=score, stat=stat, base=base))
    return score


class Turns(TurnRules[Creature, Scene]):
    """Initiative is a check, and the scene's end eases fatigue and strife."""

    def initiative(self, fight: Fight, creature: Creature, surprised: bool) -> float:
        return initiative(fight, creature, surprised)

    def ends_with_fight(self, effect: Effect) -> bool:
        if "dying" in effect.conditions:
            return False
        lapses = effect.conditions and not effect.until and effect.text != holds.UNTIL_REMOVED
        return bool(lapses) or super().ends_with_fight(effect)

    def close_fight(self, fight: Fight) -> None:
        for creature in fight.living():
            creature.unmasked = False
            strain.end_scene(fight, creature)


class Budget(ActionRules[Creature, Scene]):
    """One action a turn, or two in Water stance."""

    def cannot_afford(
        self, fight: Fight, actor: Creature, kind: str, at: Situation
    ) -> Message | None:
        why = super().cannot_afford(fight, actor, kind, at)
        return why or (over_budget(fight, actor, kind, at) if actor.spent else None)

    def pay(self, fight: Fight, actor: Creature, kind: str, at: Situation) -> None:
        super().pay(fight, actor, kind, at)
        if needs_check(kind, at):
            mark(actor, "checked", actor.begun)
