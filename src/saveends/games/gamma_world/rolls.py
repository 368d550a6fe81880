"""The d20: attack rolls, skill checks and initiative."""

from typing import Annotated, Literal

from saveends.basics.forms import Number, about
from saveends.engine import commands
from saveends.engine.commands.players import ForPlayers
from saveends.engine.play import actions
from saveends.engine.play.dice import Check as DiceCheck
from saveends.engine.state.events import Flip
from saveends.engine.state.messages import AppliedRule, Message, Reason, message
from saveends.engine.state.situation import Situation, counted, modified
from saveends.games.common.checks import CheckCommand, find_skill
from saveends.games.gamma_world.sheet import DEFENSE_NAMES, SKILLS, Creature, Defense, Fight
from saveends.rules.language import Forbid, Modify

D20 = (20,)
ADVANTAGE = 2
HAS_ADVANTAGE = message("gamma-world.advantage", bonus=ADVANTAGE)
_AGAINST = {key: message("gamma-world.attack", defense=name) for key, name in DEFENSE_NAMES.items()}


class AttackRoll(DiceCheck):
    """A d20 against one target's defense."""

    twenty: bool | None = None
    """Whether an announced total was a natural 20. With None, the bonus tells."""
    critical: int = 20
    """The least that the die must show for a hit to be critical."""

    def natural_in(self, total: int) -> int | None:
        if self.twenty is None:
            return super().natural_in(total)
        return 20 if self.twenty else None

    def judge(self, natural: int | None, total: int) -> str:
        reaches = total >= (self.target or 0)
        if natural == 20:
            return "crit" if reaches else "hit"
        if not reaches or natural == 1:
            return "miss"
        return "crit" if natural and natural >= self.critical else "hit"


def attack_roll(
    fight: Fight,
    attacker: Creature,
    target: Creature,
    defense: Defense,
    bonus: int,
    at: Situation,
) -> AttackRoll:
    """An attack on one target, with everything that bears on the roll or the defense counted."""
    reasons: list[Reason] = []
    if "flanking" in at.facts and (
        bans := fight.rules(Forbid, attacker, "flank", at)
        + fight.rules(Forbid, target, "be-flanked", at)
    ):
        reasons += bans
        at = Situation(at.facts - {"flanking"}, at.actor, at.target, at.targets)
    if rules := fight.roll_modifiers(attacker, target, at):
        bonus = _modify(fight, attacker, at, bonus, rules, reasons)
    needs = fight.need(target, defense, DEFENSE_NAMES[defense])
    if guards := fight.rules(Modify, target, defense, at):
        needs = int(modified(needs, guards))
        reasons += guards
        if "distant" not in at.facts and any("adjacent" in it.rule.unless for it in guards):
            fight.assume(
                message("gamma-world.not-adjacent", attacker, target), Flip("adjacent", "yes")
            )
    check = AttackRoll(attacker, _AGAINST[defense], D20, bonus, needs, target.name, reasons)
    for reason in rules:
        if "critical" in reason.rule.counts:
            check.critical = min(check.critical, 20 - reason.rule.counts["critical"])
    return check


def _modify(
    fight: Fight,
    roller: Creature,
    at: Situation,
    bonus: int,
    rules: list[AppliedRule[Modify]],
    reasons: list[Reason],
) -> int:
    """The bonus after these rules, adding to `reasons` those that count."""
    concealed, worst = 0, None
    for reason in rules:
        if (penalty := reason.rule.counts.get("concealment", 0)) > concealed:
            concealed, worst = penalty, reason
        elif not penalty:
            reasons.append(reason)
    if worst:
        reasons.append(worst)
    if counted(rules, "advantage"):
        bans = fight.rules(Forbid, roller, "advantage", at)
        reasons += bans or (HAS_ADVANTAGE,)
        bonus += 0 if bans else ADVANTAGE
    return int(modified(bonus - concealed, rules))


def roll_initiative(fight: Fight, creature: Creature) -> int | None:
    """A creature's initiative."""
    if fight.table.announces(DiceCheck):
        bonus = 0
    else:
        bonus = fight.need(creature, "initiative", "initiative modifier")
    at = Situation(frozenset({"initiative"}), creature.name)
    return fight.roll(_plain_roll(fight, creature, message("roll.initiative"), bonus, at)).total


def _plain_roll(
    fight: Fight, who: Creature, purpose: Message, bonus: int, at: Situation, dc: int | None = None
) -> DiceCheck:
    rules = fight.roll_modifiers(who, None, at)
    return DiceCheck(who, purpose, D20, int(modified(bonus, rules)), dc, None, rules)


class Check(CheckCommand, frozen=True, kw_only=True):
    """Make a skill check. It costs no action."""

    args = ("who", "skill")
    for_players = ForPlayers("skill", "dc", "sense", "bonus")
    who: commands.Whom
    skill: Annotated[str, about("the skill, such as perception")]
    dc: Annotated[Number | None, about("the total that succeeds")] = None
    sense: Annotated[
        Literal["hearing", "sight"] | None, about("the sense that it relies on", bare=True)
    ] = None
    bonus: Annotated[Number | None, about("its modifier, in place of the sheet's")] = None

    def roll_for(self, fight: Fight, creature: Creature) -> None:
        skill = find_skill(self.skill, (*SKILLS, *creature.skills))
        facts = frozenset({"check", self.sense or "check", *({skill} & {*SKILLS})})
        with actions.take(fight, creature, "", facts=facts):
            bonus, at = self._modifier(fight, creature, skill), Situation(facts, creature.name)
            purpose = message("gamma-world.check", skill=skill)
            fight.roll(_plain_roll(fight, creature, purpose, bonus, at, self.dc))

    def _modifier(self, fight: Fight, who: Creature, skill: str) -> int:
        if self.bonus is not None or fight.table.announces(DiceCheck):
            return self.bonus or 0
        if skill in who.skills:
            return who.skills[skill]
        if skill == "perception":
            return int(fight.need(who, skill, "Perception modifier"))
        fight.assume(message("assumed.stat", who, stat=skill, value=0), Flip("bonus"))
        return 0
