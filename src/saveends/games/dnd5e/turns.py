"""Who goes when, and what a turn has room for."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations

from saveends.basics import limits
from saveends.engine.game.action_rules import ActionRules
from saveends.engine.play import sheets
from saveends.engine.play.kept_checks import KeptCheck
from saveends.engine.play.triggers import fire
from saveends.engine.play.turns import KEPT
from saveends.engine.state import Scene
from saveends.engine.state.messages import AppliedRule, Message, because, message
from saveends.engine.state.situation import Situation, modified
from saveends.games.common.initiative import RolledTurns
from saveends.games.common.recharge import Recharge
from saveends.games.dnd5e import d20, routines
from saveends.games.dnd5e.sheet import Creature, Fight
from saveends.rules.language import Limit, Modify, React

RECHARGE = Recharge(f"{KEPT}spent/")
DAILY = f"{KEPT}uses/"
"""Before an ability's name, the mark of how often it has been used since a long rest."""
USING = "named:"
"""Before the name of an ability, the fact that it is the one being paid for."""
_NO_LEGENDARY = "no-legendary"
"""The mark of the last turn that was a creature's own, or that it took a legendary action for."""
_SHARING = ("one-attack", "dash", "disengage")
"""The deeds that may share an action, or be had for an extra one."""


class Turns(RolledTurns[Creature, Scene]):
    """Initiative is a Dexterity check. Recharge rolls and the death save follow a turn's start."""

    whole_rounds = True

    def modifier(self, creature: Creature) -> int:
        return creature.bonus("initiative", "dex")

    def roll(self, fight: Fight, creature: Creature, surprised: bool) -> int | None:
        facts = frozenset({"check", "dex", "initiative", "surprised" if surprised else "check"})
        rules = fight.roll_modifiers(creature, None, Situation(facts, creature.name))
        purpose, bonus = message("roll.initiative"), self.modifier(creature)
        return fight.roll(d20.d20(KeptCheck, creature, purpose, bonus, None, rules)).total

    def begin_turn(self, fight: Fight, creature: Creature) -> None:
        if creature.legendary:
            creature.marks[_NO_LEGENDARY] = fight.scene.turns
        super().begin_turn(fight, creature)
        if creature.marks:
            RECHARGE.roll_all(fight, creature)
        fire(fight, creature, "turn-under-way")


class Budget(ActionRules[Creature, Scene]):
    """An action, a bonus action and a reaction, and legendary actions on the turns of others.

    What is done with the action is kept as `action/DEED/ABILITY`, as several deeds may share it.
    """

    def kinds_of(self, fight: Fight, actor: Creature) -> Sequence[str]:
        return [it for it in fight.game.actions if it != "legendary" or actor.legendary]

    def cannot_afford(
        self, fight: Fight, actor: Creature, kind: str, at: Situation
    ) -> Message | None:
        if kind == "legendary":
            if not actor.legendary_left:
                return message("dnd5e.no-legendary", actor)
            barred = actor.marks.get(_NO_LEGENDARY) == fight.scene.turns
            return message("dnd5e.legendary-when", actor) if barred else None
        if kind in ("action", "bonus") and actor.name not in fight.scene.acting:
            return message("not-your-turn", actor)
        if kind == "speak" or not actor.spent:
            return None
        kinds = {kind, *(it.partition("/")[0] for it in actor.spent)}
        for reason in fight.rules(Limit, actor, "act", at):
            if len(kinds.intersection(reason.rule.any)) > reason.rule.most:
                return because(message("turn-is-full", actor), [reason])
        if kind != "action":
            most = fight.value(actor, "reactions", 1, at) if kind == "reaction" else 1
            return (
                message("none-left", actor, action=kind)
                if actor.spent.count(kind) >= max(1, most)
                else None
            )
        deeds = [it for it in (*actor.spent, _deed(at.facts)) if it.startswith("action/")]
        if _fit(fight, actor, deeds):
            return None
        cap = [it for it in fight.rules(Modify, actor, "attacks") if "one-attack" in at.facts]
        return because(message("none-left", actor, action=kind), cap)

    def pay(self, fight: Fight, actor: Creature, kind: str, at: Situation) -> None:
        actor.spent += (_deed(at.facts) if kind == "action" else kind,)
        if kind == "legendary":
            actor.marks[_NO_LEGENDARY] = fight.scene.turns


def renew(fight: Fight, creature: Creature, reason: AppliedRule[React], _: Situation) -> None:
    """The reaction `renew`: it has back the kind of action in its text, such as `reaction`."""
    creature.spent = tuple(it for it in creature.spent if it.split("/")[0] != reason.rule.text)


@lru_cache(maxsize=1024)
def _deed(facts: frozenset[str]) -> str:
    name = next((it.removeprefix(USING) for it in facts if it.startswith(USING)), "")
    return f"action/{next((it for it in _SHARING if it in facts), '')}/{name}"


def _fit(fight: Fight, actor: Creature, deeds: Sequence[str]) -> bool:
    """Whether one action holds these deeds, once any extra actions have taken the best of them."""
    if _share_one_action(fight, actor, deeds):
        return True
    extras = [
        int(fight.value(actor, "extra-actions", 0, Situation(frozenset(it.split("/")[1:2]))))
        for it in deeds
    ]
    open_to = [place for place, extra in enumerate(extras) if extra]
    return any(
        _share_one_action(fight, actor, [it for n, it in enumerate(deeds) if n not in paid])
        for paid in combinations(open_to[: limits.EFFECTS // 10], min(len(open_to), max(extras)))
    )


def _share_one_action(fight: Fight, actor: Creature, deeds: Sequence[str]) -> bool:
    if len(deeds) <= 1:
        return True
    rules = fight.rules(Modify, actor, "attacks")
    attacks = sum(it.startswith("action/one-attack/") for it in deeds)
    if attacks == len(deeds) <= modified(actor.attacks, rules):
        return True
    names = [it.split("/", 2)[2] for it in deeds]
    return attacks <= modified(attacks, rules) and any(
        # If its Multiattack could not all be read, what that allows is the table's to say.
        routines.holds(it["makes"], actor, names)
        if "makes" in it and "notes" not in it
        else name == "Multiattack" and all(names)
        for name, it in sheets.abilities(fight, actor).items()
        if it.get("action", "action") == "action"
    )
