"""Attacks: rolled with `attack`, or announced with `hit`."""

import re
from typing import Annotated, Literal

from msgspec import Struct
from msgspec.structs import replace

from saveends.basics.errors import InvalidCommand
from saveends.basics.forms import Number, about
from saveends.engine import commands, state
from saveends.engine.commands.abilities import Outline, Passage
from saveends.engine.commands.creatures import living
from saveends.engine.commands.plans import planned
from saveends.engine.commands.players import ForPlayers
from saveends.engine.play import actions, health, results
from saveends.engine.play.fight import AnyFight
from saveends.engine.play.results import Blow, Damage, Parts
from saveends.engine.state.events import Flip, Roll
from saveends.engine.state.messages import Message, because, message
from saveends.engine.state.situation import Situation, joined
from saveends.games.common.recharge import Face, require_face
from saveends.games.gamma_world import rolls
from saveends.games.gamma_world.aftermath import Followed
from saveends.games.gamma_world.powers import Power, Prosaic, read_power
from saveends.games.gamma_world.provisos import settled
from saveends.games.gamma_world.renewal import RECHARGE
from saveends.games.gamma_world.sheet import DEFENSE_NAMES, ActionKind, Creature, Defense, Fight
from saveends.games.gamma_world.sustaining import sustain
from saveends.rules.index import Rulebook
from saveends.rules.language import AnyRule, Forbid, React
from saveends.rules.prose.readings import Reading

Usage = Annotated[
    Literal["at-will", "encounter", "recharge"], about("how often it can be used", bare=True)
]
Advantage = Annotated[
    bool,
    about("it has combat advantage for some other reason", per_target=True, states="advantage"),
]
Flanking = Annotated[bool, about("it flanks the target", per_target=True, states="flanking")]
_ADJACENT = {True: "adjacent", False: "distant"}
Adjacent = Annotated[
    bool | None, about("it is next to the target", per_target=True, states=_ADJACENT)
]
_COVER = {"yes": "cover", "superior": "superior-cover"}
Cover = Annotated[
    Literal["no", "yes", "superior"], about("the target's cover", per_target=True, states=_COVER)
]
_CONCEALED = {"yes": "concealment", "total": "total-concealment"}
Concealment = Annotated[
    Literal["no", "yes", "total"], about("its concealment", per_target=True, states=_CONCEALED)
]

_FALLS = re.compile(r"(?i)\b(?:drops?|reduced) to 0\b|\bdies?\b")
_HARMS_TARGET = re.compile(
    r"(?i)^(?!.*triggering attack)(?!.*\bthe target (?:regains|gains (?!vulnerable)))"
)


class Plan(Struct, frozen=True):
    """What an attack's options come to, whoever makes it and on whom."""

    power: Power
    rolls: bool
    facts: frozenset[str]
    action: Message


class Attack(commands.AttackCommand, frozen=True, kw_only=True):
    """Roll a d20 against each target: by default in melee, against AC, as a standard action."""

    for_players = ForPlayers(
        "targets",
        "flanking",
        "advantage",
        "adjacent",
        "cover",
        "concealment",
        "crit",
        unless_stored=("reach", "vs", "bonus"),
    )
    reach: Annotated[Literal["melee", "ranged", "close", "area"], about("its type", bare=True)] = (
        "melee"
    )
    vs: Annotated[Defense | None, about("the defense that it must reach; else ac")] = None
    bonus: Annotated[Number | None, about("added to the roll", per_target=True)] = None
    hit: Annotated[str, about('such as "2d6+4 fire damage; dazed (save ends)"')] = ""
    miss: Annotated[str, about('such as "half damage"')] = ""
    effect: Annotated[str, about("what happens, hit or miss")] = ""
    trigger: Annotated[str | None, about('when it may answer, such as "an enemy hits you"')] = None
    requires: Annotated[str, about('what limits its use, such as "you must be bloodied"')] = ""
    sustains: Annotated[str | None, about("the power whose effects it keeps up")] = None
    details: Annotated[str, about("its range and keywords, for the card")] = ""
    notes: Annotated[str, about("text for the table, shown when it is used")] = ""
    action: Annotated[ActionKind, about("the action that it takes", bare=True)] = "standard"
    usage: Usage = "at-will"
    recharge: Face = None
    flanking: Flanking = False
    advantage: Advantage = False
    adjacent: Adjacent = None
    cover: Cover = "no"
    concealment: Concealment = "no"
    crit: Annotated[bool | None, about("whether the first announced total was a natural 20")] = None

    def check(self, fight: Fight) -> None:
        self.plan(fight.book)

    @planned
    def plan(self, book: Rulebook) -> Plan:
        """What it comes to, or a complaint of options that cannot work together."""
        power = read_power(book, self.hit, self.miss, self.effect)
        require_face(self.usage, self.recharge)
        if self.usage == "encounter":
            self.reject("recharge", because="an encounter power does not recharge")
        if (self.effect or self.sustains) and not self.rolls:
            keys = ("miss", "flanking", "advantage", "cover", "concealment", "crit")
            self.reject(*keys, because="an effect alone has no attack roll")
        return Plan(power, self.rolls, self.facts(), self.as_action())

    @property
    def rolls(self) -> bool:
        """Whether it makes an attack roll. One that has only an effect does not."""
        return (
            bool(self.hit or self.vs or not (self.effect or self.sustains))
            or self.bonus is not None
            or "bonus" in self.each
        )

    @property
    def is_triggered(self) -> bool:
        return self.action in ("immediate", "opportunity") or self.trigger is not None

    @property
    def printed_trigger(self) -> str | None:
        shields = re.search(r"(?i)the target .*triggering attack", self.effect)
        return self.trigger or ("you or an ally is targeted by an attack" if shields else None)

    @property
    def aims_at_triggerer(self) -> bool:
        return self.rolls or bool(_HARMS_TARGET.search(self.effect))

    def passages(self) -> list[Passage]:
        if not (self.notes or self.effect or self.requires):
            return []
        printed = (
            Passage("", self.notes, runs=False),
            Passage("Requirement", self.requires),
            Passage("Effect", self.effect),
        )
        return [it for it in printed if it.text]

    def reading(self, fight: AnyFight, user: state.Creature) -> Reading:
        """Only the riders of its effect, as the rest lands on each target."""
        if not self.effect:
            return super().reading(fight, user)
        power = self.power(fight)
        reading = commands.AttackCommand.reading(replace(self, effect=power.riders), fight, user)
        return _with_zones_until(reading, power.zone_until) if power.zone_until else reading

    def understood(self, fight: AnyFight, user: state.Creature) -> str:
        """Its riders, and the clauses of its results that are more than damage and conditions."""
        power, said = self.power(fight), []
        for label, parts in (("Hit: ", power.hit), ("Miss: ", power.miss), ("", power.effect)):
            firsts = (it.first if isinstance(it, Followed) else it for it in parts)
            texts = (it.text for it in firsts if isinstance(it, Prosaic))
            read = (fight.readings.of_passage(user, self.name or "", it, "result") for it in texts)
            if words := " ".join(it.understood for it in read):
                said.append(label + words)
        return " ".join([*said, super().understood(fight, user)]).strip()

    def outline(self, user: Creature) -> Outline:
        roll = message(
            "gamma-world.roll", bonus=self.bonus or 0, defense=DEFENSE_NAMES[self.vs or "ac"]
        )
        usage = f"recharge {self.recharge}" if self.recharge else self.usage
        terms = [message("ability.action", action=self.action), message("text", text=usage)]
        terms += [message("text", text=self.reach), roll] if self.rolls else []
        if self.details:
            terms.append(message("text", text=self.details))
        texts = (
            ("Requirement", self.requires),
            ("Trigger", self.trigger),
            ("Hit", self.hit),
            ("Miss", self.miss),
            ("Effect", self.effect),
            ("Sustains", self.sustains),
            ("Notes", self.notes),
        )
        results = [message("ability.result", result=key, text=text) for key, text in texts if text]
        return Outline(terms, results)

    def power(self, fight: Fight) -> Power:
        """What it does on each result."""
        return read_power(fight.book, self.hit, self.miss, self.effect)

    def facts(self) -> frozenset[str]:
        """What the rules should know about it."""
        usage = "recharge" if self.recharge else self.usage
        if (self.effect or self.sustains) and not self.rolls:
            return frozenset({usage})
        return self.stated() | {"attack", self.reach, usage}

    def run(self, fight: Fight) -> None:
        plan = self.plan(fight.book)
        if not self.targets and (plan.rolls or plan.power.effect):
            raise InvalidCommand(f"{self.name or 'An attack'} needs targets.")
        user, facts = fight.find(self.who), plan.facts
        names = tuple([it.name for it in living(fight, self.targets)])
        if self.trigger and self._answers_own_fall(fight, user):
            facts |= {actions.LAST_ACT}
        with (
            actions.take(fight, user, self.action, plan.action, facts, targets=names, by=self.by),
            self.resolving(fight, (user,), names, facts),
        ):
            if self.recharge or self.usage == "encounter":
                self._spend(fight, user)
            if self.sustains:
                kept = commands.Use(who=user.name, ability=self.sustains).attack(fight)
                assert isinstance(kept, Attack)
                sustain(fight, user, kept.name or "", kept.power(fight).conditions)
            if plan.rolls:
                self._attack(fight, user, names, plan)
            if plan.power.effect:
                _land_effect(fight, user, names, plan)

    def _answers_own_fall(self, fight: Fight, user: Creature) -> bool:
        answered = fight.now.answering
        is_about_it = answered is not None and answered.affected == user.name
        return is_about_it and bool(_FALLS.search(self.trigger or ""))

    def _spend(self, fight: Fight, attacker: Creature) -> None:
        """Use up an encounter or a recharge power. One with no name cannot be told from others."""
        if self.name:
            if RECHARGE.is_spent(attacker, self.name):
                if self.recharge:
                    fight.refuse(message("gamma-world.power-spent", attacker, name=self.name))
                else:
                    fight.refuse(message("gamma-world.power-used", attacker, name=self.name))
            RECHARGE.spend(attacker, self.name, self.recharge)

    def _attack(self, fight: Fight, attacker: Creature, names: tuple[str, ...], plan: Plan) -> None:
        hits: list[tuple[Blow, Parts]] = []
        misses: list[tuple[Blow, Parts]] = []
        power = plan.power
        for place, name in enumerate(names):
            own = self.for_target(place, len(names)) if self.each else self
            facts, target = own.facts() if self.each else plan.facts, fight.creatures[name]
            blow = Blow(fight, attacker, target, Situation(facts, attacker.name, name, names))
            roll = own._roll(blow)
            if rolls.HAS_ADVANTAGE in roll.why:
                blow.at = Situation(joined(facts, "had-advantage"), attacker.name, name, names)
            if roll.result == "miss":
                misses.append(_missed(blow, power))
                continue
            if not (power.hit or power.miss):
                text = fight.ask_result("hit", message("ask.hit", attacker, target))
                power = read_power(fight.book, text, "", "")
            if roll.result == "crit":
                blow.maximal, blow.at = True, replace(blow.at, facts=joined(blow.at.facts, "crit"))
            parts = power.crit if blow.maximal else power.hit
            hits.append((blow, settled(blow, parts) if power.provided else parts))
        results.deliver(hits + misses)

    def _roll(self, blow: Blow) -> Roll:
        fight, attacker, at = blow.fight, blow.actor, blow.at
        if self.bonus is None and not fight.table.announces(rolls.AttackRoll):
            fight.assume(message("assumed.no-bonus", attacker), Flip("bonus"))
        check = rolls.attack_roll(
            fight, attacker, blow.target, self.vs or "ac", self.bonus or 0, at
        )
        if self.bonus is None or self.crit is False:
            check.twenty = False
        if self.crit and at.target == at.targets[0]:
            if not fight.table.announces(rolls.AttackRoll):
                self.reject(
                    "crit",
                    because="it goes with an announced total, and a rolled die shows its own 20",
                )
            check.twenty = True
        return fight.roll(check)


def _with_zones_until(reading: Reading, until: str) -> Reading:
    def timed(rule: AnyRule) -> AnyRule:
        return replace(rule, until=until) if isinstance(rule, React) and rule.do == "area" else rule

    return Reading(
        tuple(replace(it, rules=tuple(map(timed, it.rules))) for it in reading.sentences)
    )


def _land_effect(fight: Fight, user: Creature, names: tuple[str, ...], plan: Plan) -> None:
    """Land what needs no roll. Its damage is rolled once, and gets any extra that no hit has."""
    parts = plan.power.effect
    blows = [
        Blow(fight, user, fight.creatures[name], Situation(frozenset(), user.name, name, names))
        for name in names
    ]
    amounts: dict[str | None, int] = {}
    for part in parts:
        if isinstance(part, Damage):
            amounts[part.type] = amounts.get(part.type, 0) + part.roll(blows[0])
    for blow in blows:
        plain = [health.Harm(amount, kind, blow.at) for kind, amount in amounts.items()]
        for harm in plain if plan.rolls else results.harms_of(blow, amounts):
            if not blow.target.dead:
                health.hurt(blow.fight, blow.target, harm)
        results.land([part for part in parts if not isinstance(part, Damage)], blow)


def _missed(blow: Blow, power: Power) -> tuple[Blow, Parts]:
    """What a miss does to this target. Damage that it is spared is never rolled."""
    fight, target, at = blow.fight, blow.target, blow.at
    facts = joined(at.facts, "miss", "half") if power.halved else joined(at.facts, "miss")
    blow.at = Situation(facts, at.actor, at.target, at.targets)
    if not power.miss:
        return blow, ()
    parts = settled(blow, power.miss) if power.provided else power.miss
    harmless = tuple(part for part in parts if not isinstance(part, Damage))
    if harmless != parts and (bans := fight.rules(Forbid, target, "miss-damage", blow.at)):
        fight.note(because(message("no-damage", target), bans))
        return blow, harmless
    return blow, parts


class Hit(commands.Hit, frozen=True, kw_only=True):
    """Spend the open turn's standard action on a result that the table worked out."""

    usage: Usage = "at-will"

    def facts(self) -> frozenset[str]:
        return frozenset({"attack", self.usage})

    def land(self, fight: Fight, blows: list[Blow], parts: Parts) -> None:
        arrivals = [(replace(it, at=replace(it.at, target=it.target.name))) for it in blows]
        results.deliver([(it, settled(it, parts)) for it in arrivals])
