"""The Strike, an attack for damage and perhaps a critical strike; and techniques in its place."""

from typing import Annotated, Literal

from msgspec.structs import asdict

from saveends.basics.errors import InvalidCommand
from saveends.basics.forms import Count, about, read_choice
from saveends.engine import commands
from saveends.engine.commands.abilities import Outline
from saveends.engine.commands.creatures import living
from saveends.engine.commands.players import ForPlayers
from saveends.engine.grammar import read_result
from saveends.engine.play import actions, health, results
from saveends.engine.play.triggers import fire, mark
from saveends.engine.state.events import Flip
from saveends.engine.state.messages import Message, because, message
from saveends.games.common.answering import Answering
from saveends.games.common.checks import find_skill
from saveends.games.l5r import opportunity, rolls, wounds
from saveends.games.l5r.checks import SkillCheck
from saveends.games.l5r.phrases import RolledBlow
from saveends.games.l5r.sheet import (
    FISTS,
    SKILLS,
    ActionType,
    Creature,
    Fight,
    Ring,
    is_armed,
    read_range,
)
from saveends.games.l5r.spends import CRITICAL
from saveends.rules.language import Forbid

STRIKE_TN = 2
MARTIAL_ARTS = ("melee", "ranged", "unarmed")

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


class Attack(Answering, frozen=True, kw_only=True):
    """Strike: TN 2, for the weapon's damage plus bonus successes. With tn=, it is a technique."""

    aliases = ("strike",)
    one_target = True
    for_players = ForPlayers(
        "targets",
        "range",
        "obscuring",
        "critical",
        *rolls.PLAYERS_SAY,
        allies=("assist",),
        unless_stored=("skill",),
    )
    range: Range = None
    skill: Annotated[
        str | None, about("its skill; else Melee, or Unarmed with no weapon", bare=MARTIAL_ARTS)
    ] = None
    obscuring: Obscuring = "no"
    weapon_range: Annotated[str | None, about("in place of the sheet's")] = None
    damage: Annotated[Count | None, about("in place of the sheet's")] = None
    deadliness: Annotated[Count | None, about("in place of the sheet's")] = None
    critical: Annotated[bool | None, about("whether 2 opportunity buy a critical strike")] = None
    effect: Annotated[str | None, about('what else a success does, such as "burning"')] = None
    tn: Annotated[Count | None, about("a technique's TN, before modifiers")] = None
    action: Annotated[ActionType, about("a technique's type of action")] = "attack"
    ring: Annotated[Ring | None, about("the stance that it needs in a fight")] = None
    hit: Annotated[str | None, about('what a technique\'s success does: "3 damage; prone"')] = None
    invocation: rolls.Invocation = False
    spoken: rolls.Spoken = False
    keep: rolls.Keep = ()
    spend: rolls.Spends = ()
    assist: rolls.Assist = ()
    void_point: rolls.VoidPoint = False

    @property
    def success(self) -> str:
        """The text of what a pass does, besides a Strike's damage."""
        return "; ".join(filter(None, (self.hit, self.effect)))

    @property
    def is_hostile(self) -> bool:
        """Whether it is an Attack or a Scheme."""
        return self.action in ("attack", "scheme")

    def check(self, fight: Fight) -> None:
        if self.weapon_range is not None:
            read_range(self.weapon_range)
        if self.tn is None and self.skill:
            read_choice("skill", self.skill, MARTIAL_ARTS)
        self._reject_idle_options()
        read_result(fight, self.success)

    def _reject_idle_options(self) -> None:
        if self.tn is not None:
            self.reject("damage", "deadliness", because="a technique does only what its hit says")
        elif self.action != "attack":
            self.reject("action", because="with no TN of its own this is a Strike")

    def outline(self, user: Creature) -> Outline:
        if self.is_triggered:
            return self.outline_as_reaction()
        reach = self._range(user)
        tn = STRIKE_TN if self.tn is None else self.tn
        terms = [
            message("ability.action", action=self.action),
            message("l5r.rolled", skill=self.skill or _usual_skill(user), tn=tn, ring=self.ring),
            *([message("l5r.at-range", reach=reach)] if reach else []),
        ]
        if self.tn is None:
            for stat in FISTS:
                stated = self._stated(user, stat)
                if (value := getattr(user, stat) if stated is None else stated) is not None:
                    terms.append(message("ability.option", key=stat, value=value))
        effect = message("ability.result", result="Success", text=self.success)
        return Outline(terms, [effect] if self.success else [])

    def as_action(self) -> Message:
        return super().as_action() if self.name or self.tn is not None else message("l5r.strikes")

    def run(self, fight: Fight) -> None:
        if self.is_triggered:
            self.react(fight, "")
            return
        who, targets = fight.find(self.who), living(fight, self.targets)
        self._reject_idle_options()
        if len(targets) == 1:
            self.for_target(0, 1).resolve(fight, who, targets[0])
        elif self.tn is None:
            raise InvalidCommand("A Strike has one target.")
        elif targets or (self.is_hostile and self.success):
            raise InvalidCommand("This technique has one target.")
        else:
            self.resolve(fight, who, None)

    def resolve(self, fight: Fight, who: Creature, target: Creature | None) -> None:
        """Pay for it, roll it and land it. A technique with no target lands on its user."""
        skill, kind = self._skill(who), self.action
        facts = self._facts(who, skill)
        names = (target.name,) if target else ()
        with (
            actions.take(fight, who, kind, self.as_action(), facts, targets=names, by=self.by),
            self.resolving(fight, [who], names, facts),
        ):
            self._reach(fight, who)
            if self.ring:
                _require_stance(fight, who, self.ring)
            if "spoken" in facts:
                mark(who, "spoke", who.begun)
            what = message("text", text=self.name or ("Strike" if self.tn is None else "Technique"))
            tn = STRIKE_TN if self.tn is None else self.tn
            check = rolls.prepare(
                fight, SkillCheck, who, what, skill, tn, facts, target=target, ring=self.ring
            )
            rolls.reinforce(fight, check, skill, self.assist, self.void_point)
            critical = fight.book.tables["spends"][CRITICAL]
            if self.tn is None and self.critical is not False and not critical.remove:
                check.prices = (critical.cost,)
            insists = self.critical and CRITICAL not in self.spend
            spend = (CRITICAL, *self.spend) if insists else self.spend
            roll = rolls.roll_and_spend(fight, check, self.keep, spend)
            blow = RolledBlow(fight, who, target or who, check.at, bonus=roll.bonus)
            if not check.passed:
                fire(fight, who, "missed", check.at)
            elif self.tn is None:
                self._strike(blow, check)
            else:
                results.deliver([(blow, read_result(fight, self.success))])
            if check.left:
                opportunity.report_the_rest(fight, check)

    def _facts(self, who: Creature, skill: str) -> frozenset[str]:
        facts = attack_facts(who, self.obscuring, skill in ("melee", "ranged"))
        facts |= {self.action, "strike" if self.tn is None else "technique"}
        if self.invocation:
            return facts | {"invocation", "spoken"}
        return facts | {"spoken"} if self.spoken else facts

    def _skill(self, who: Creature) -> str:
        if self.skill is None:
            return _usual_skill(who)
        if self.tn is None:
            return read_choice("skill", self.skill, MARTIAL_ARTS)
        return find_skill(self.skill, (*SKILLS, *who.skills))

    def _range(self, who: Creature) -> str | None:
        if self.weapon_range or self.tn is not None:
            return self.weapon_range
        return "0" if self._sheet_weapon_is_idle(who) else who.weapon_range

    def _sheet_weapon_is_idle(self, who: Creature) -> bool:
        return self.skill is not None and self._skill(who) == "unarmed" and is_armed(who)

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
        if self.range is not None and (reach or self.tn is None):
            reach = reach or fight.need(who, "weapon_range")
            if self.range not in read_range(reach):
                fight.refuse(message("l5r.strike-range", who, reach=reach, range=self.range))
        elif reach:
            fight.assume(message("l5r.range", who, range=read_range(reach)[0]), Flip("range"))

    def _strike(self, blow: RolledBlow, check: SkillCheck) -> None:
        """Land a Strike that has passed."""
        fight, who, target = blow.fight, blow.actor, blow.target
        amount = self._stat(fight, who, "damage") + blow.bonus
        deadliness = self._stated(who, "deadliness")
        for harm in results.harms_of(blow, {None: amount}):
            health.hurt(fight, target, wounds.WeaponHarm(**asdict(harm), deadliness=deadliness))
        if check.prices and not (check.wishes or target.dead):
            _offer_critical(fight, who, target, check)
        if CRITICAL in check.bought and not target.dead:
            wounds.critical_strike(fight, target, self._stat(fight, who, "deadliness"))
        rest = read_result(fight, self.success) if self.success and not target.dead else ()
        results.land_the_rest(blow, rest)


def _usual_skill(who: Creature) -> str:
    return "melee" if is_armed(who) else "unarmed"


def _require_stance(fight: Fight, who: Creature, ring: Ring) -> None:
    if not fight.scene.round or who.stance == ring:
        return
    if who.stance:
        fight.refuse(message("l5r.needs-stance", who, ring=ring, stance=who.stance))
    else:
        who.stance = ring
        fight.assume(message("l5r.no-stance", who, ring=ring))


def _offer_critical(fight: Fight, who: Creature, target: Creature, check: SkillCheck) -> None:
    """Opportunity for which nothing was named buys a critical strike, unless the table says no."""
    [cost] = check.prices
    if check.left < cost:
        return
    if bans := fight.rules(Forbid, target, "suffer-opportunity", check.at):
        fight.note(because(message("l5r.no-critical", target), bans))
    elif (
        fight.choose(CRITICAL, message("l5r.ask-critical", who, cost=cost), ("yes", "no")) == "yes"
    ):
        check.left, check.bought = check.left - cost, (CRITICAL,)


class Hit(commands.Hit, frozen=True, kw_only=True):
    """Spend the open turn's action on an Attack whose result the table worked out."""

    def facts(self) -> frozenset[str]:
        return frozenset({"attack", "check"})
