"""The Strike: an attack for damage, and perhaps a critical strike."""

from typing import Annotated, Literal

from msgspec.structs import asdict

from saveends.basics.errors import InvalidCommand
from saveends.basics.forms import Count, Number, about
from saveends.engine import commands
from saveends.engine.commands.abilities import Outline
from saveends.engine.commands.creatures import living
from saveends.engine.grammar import read_result
from saveends.engine.play import actions, health, results
from saveends.engine.play.triggers import fire
from saveends.engine.state.events import Flip
from saveends.engine.state.messages import Message, because, message
from saveends.engine.state.situation import Situation
from saveends.games.l5r import rolls, wounds
from saveends.games.l5r.checks import SPENDABLE, KeptRoll, SkillCheck
from saveends.games.l5r.sheet import FISTS, Creature, Fight, is_armed, read_range
from saveends.rules.language import Forbid, Modify

STRIKE_TN = 2

Range = Annotated[Count | None, about("the range band to the target; else the nearest allowed")]
Obscuring = Annotated[
    Literal["no", "target", "attacker", "both", "yes"],
    about("who is in Obscuring terrain; yes is the target"),
]


def attack_facts(who: Creature, obscuring: str, with_weapon: bool) -> frozenset[str]:
    """What the rules should know about any attack."""
    facts = ["check"]
    if obscuring not in ("no", "attacker"):
        facts.append("target-obscured")
    if with_weapon and "cumbersome" in who.qualities:
        facts.append("cumbersome")
    return frozenset(facts)


class Attack(commands.AttackCommand, frozen=True, kw_only=True):
    """Strike: TN 2, for the weapon's damage plus bonus successes."""

    aliases = ("strike",)
    one_target = True
    range: Range = None
    skill: Annotated[
        Literal["melee", "ranged", "unarmed"] | None,
        about("its skill; else Melee, or Unarmed with no weapon", bare=True),
    ] = None
    obscuring: Obscuring = "no"
    weapon_range: Annotated[str | None, about("in place of the sheet's")] = None
    damage: Annotated[Count | None, about("in place of the sheet's")] = None
    deadliness: Annotated[Count | None, about("in place of the sheet's")] = None
    critical: Annotated[bool | None, about("whether 2 opportunity buy a critical strike")] = None
    effect: Annotated[str | None, about('what else a success does, such as "burning"')] = None
    keep: rolls.Keep = ()
    assist: rolls.Assist = ()
    void_point: rolls.VoidPoint = False

    def check(self, fight: Fight) -> None:
        if self.weapon_range is not None:
            read_range(self.weapon_range)
        read_result(fight, self.effect or "")

    def outline(self, user: Creature) -> Outline:
        skill = self._skill(user)
        reach = self._range(user)
        terms = [
            message("ability.action", action="attack"),
            message("l5r.rolled", skill=skill, tn=STRIKE_TN),
            *([message("l5r.at-range", reach=reach)] if reach else []),
        ]
        for stat in FISTS:
            stated = self._stated(user, stat)
            if (value := getattr(user, stat) if stated is None else stated) is not None:
                terms.append(message("ability.option", key=stat, value=value))
        effect = message("ability.result", result="Success", text=self.effect)
        return Outline(terms, [effect] if self.effect else [])

    def as_action(self) -> Message:
        return super().as_action() if self.name else message("l5r.strikes")

    def run(self, fight: Fight) -> None:
        who, targets = fight.find(self.who), living(fight, self.targets)
        if len(targets) != 1:
            raise InvalidCommand("A Strike has one target.")
        self.for_target(0, 1).resolve(fight, who, targets[0])

    def resolve(self, fight: Fight, who: Creature, target: Creature) -> None:
        """Pay for it, roll it and land it."""
        skill = self._skill(who)
        facts = attack_facts(who, self.obscuring, skill != "unarmed") | {"attack", "strike"}
        names = (target.name,)
        with (
            actions.take(fight, who, "attack", self.as_action(), facts, targets=names, by=self.by),
            self.resolving(fight, [who], names, facts),
        ):
            self._reach(fight, who)
            what = message("text", text=self.name or "Strike")
            check = rolls.prepare(
                fight, SkillCheck, who, what, skill, STRIKE_TN, facts, target=target
            )
            rolls.reinforce(fight, check, skill, self.assist, self.void_point)
            roll = rolls.make(fight, check, self.keep)
            if roll.passed:
                self._land(fight, who, target, roll, check.at)
            else:
                fire(fight, who, "missed", check.at)

    def _skill(self, who: Creature) -> str:
        return self.skill or ("melee" if is_armed(who) else "unarmed")

    def _range(self, who: Creature) -> str | None:
        return self.weapon_range or ("0" if self._sheet_weapon_is_idle(who) else who.weapon_range)

    def _sheet_weapon_is_idle(self, who: Creature) -> bool:
        return self.skill == "unarmed" and is_armed(who)

    def _stated(self, who: Creature, stat: str) -> int | None:
        """The damage or deadliness, unless it is the sheet's to give."""
        stated: int | None = getattr(self, stat)
        return FISTS[stat] if stated is None and self._sheet_weapon_is_idle(who) else stated

    def _stat(self, fight: Fight, who: Creature, stat: str) -> int:
        if (stated := self._stated(who, stat)) is not None:
            return stated
        unarmed = not is_armed(who)
        value = int(fight.need(who, stat))
        if unarmed and is_armed(who):
            who.weapon = "none"  # the answer was for its fists, and gives it no weapon
        return value

    def _reach(self, fight: Fight, who: Creature) -> None:
        reach = self._range(who)
        if self.range is not None:
            reach = reach or fight.need(who, "weapon_range")
            if self.range not in read_range(reach):
                fight.refuse(message("l5r.strike-range", who, reach=reach, range=self.range))
        elif reach:
            fight.assume(message("l5r.range", who, range=read_range(reach)[0]), Flip("range"))

    def _land(
        self,
        fight: Fight,
        who: Creature,
        target: Creature,
        roll: KeptRoll,
        at: Situation,
    ) -> None:
        amount = self._stat(fight, who, "damage") + roll.bonus
        blow, deadliness = results.Blow(fight, who, target, at), self._stated(who, "deadliness")
        for harm in results.harms_of(blow, {None: amount}):
            health.hurt(fight, target, wounds.WeaponHarm(**asdict(harm), deadliness=deadliness))
        if roll.opportunity >= SPENDABLE and self._buys_critical(fight, who, target, at):
            wounds.critical_strike(fight, target, self._stat(fight, who, "deadliness"))
        elif self.critical and roll.opportunity < SPENDABLE:
            fight.note(message("l5r.too-little-opportunity", who, cost=SPENDABLE))
        effect = None if target.dead else self.effect
        results.land_the_rest(blow, read_result(fight, effect or ""))

    def _buys_critical(self, fight: Fight, who: Creature, target: Creature, at: Situation) -> bool:
        if target.dead or self.critical is False:
            return False
        if bans := fight.rules(Forbid, target, "suffer-opportunity", at):
            fight.note(because(message("l5r.no-critical", target), bans))
            return False
        prompt = message("l5r.ask-critical", who, cost=SPENDABLE)
        return self.critical or fight.choose("critical", prompt, ("yes", "no")) == "yes"


class Amend(commands.Amend, frozen=True, kw_only=True):
    """Take the last action again on the same dice, with a change."""

    bonus: Annotated[Number, about("refused, as a check has none")] = 0
    tn: Annotated[Number, about("added to its TN")] = 0

    def adjustments(self) -> list[Modify]:
        self.reject("bonus", because="a check has no bonus, only a TN")
        harder = Modify(says=f"{self.tn:+} TN.", on="incoming-roll", add=self.tn)
        return super().adjustments() + [harder] * bool(self.tn)


class Hit(commands.Hit, frozen=True, kw_only=True):
    """Spend the open turn's action on an Attack whose result the table worked out."""

    def facts(self) -> frozenset[str]:
        return frozenset({"attack", "check"})
