"""What an ability's result does to a target, as parts that can be run."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from saveends.engine.play import effects, health, matching, movement
from saveends.engine.play.fight import AnyFight
from saveends.engine.play.triggers import fire, react
from saveends.engine.state.messages import AppliedRule, because, message
from saveends.engine.state.records import Creature
from saveends.engine.state.situation import PLAIN, Situation, modified
from saveends.rules.amounts import Amount, read_amount
from saveends.rules.facts import read_fact
from saveends.rules.language import EVERYONE, GIVEN, Forbid, Modify, React
from saveends.rules.prose.readings import Reading

_OF_CONDITIONS = ("has", "held")


class Blow(Struct):
    """One result arriving at one target."""

    fight: AnyFight
    actor: Any
    target: Any
    at: Situation = PLAIN
    apart: bool | None = None
    """Whether its forced movement parts a grab, if the table said."""
    extra: int = 0
    """More damage, added to the first that it deals."""
    maximal: bool = False
    """The dice that rules add to its damage are not rolled, but count for their most."""
    doubled: bool = False
    """Its damage has twice the dice."""
    average: bool = False
    """Its damage's dice are not rolled, but count for their average."""

    def shaped(self, amount: Amount) -> Amount:
        """An amount of damage, with the dice that this blow gives it."""
        dice = tuple(it for it in amount.dice for _ in range(2)) if self.doubled else amount.dice
        if self.average:
            return Amount((), (sum(dice) + len(dice)) // 2 + amount.flat)
        return Amount(dice, amount.flat)


class Part(Struct, frozen=True):
    """One thing that a result does."""

    def land(self, blow: Blow) -> None:
        """Do it."""
        raise NotImplementedError

    @property
    def automated(self) -> bool:
        """Whether it leaves nothing for the table to apply."""
        return True

    def minds_its_target(self, blow: Blow) -> bool:
        """Whether it has to do with its target. If not, it is for its user, or its user's side."""
        return True


Parts = tuple[Part, ...]


class Damage(Part, frozen=True):
    """Damage, of a type or of none."""

    amount: Amount
    type: str | None = None

    def roll(self, blow: Blow) -> int:
        """How much it comes to."""
        return blow.fight.amount(blow.actor, "damage", self.amount)

    def land(self, blow: Blow) -> None:
        health.hurt(blow.fight, blow.target, health.Harm(self.roll(blow), self.type, blow.at))


class Healing(Part, frozen=True):
    """Health regained."""

    amount: Amount

    def land(self, blow: Blow) -> None:
        amount = blow.fight.amount(blow.actor, "healing", self.amount)
        health.heal_if_able(blow.fight, blow.target, amount)


class Impose(Part, frozen=True):
    """Conditions, for the stated duration or else their usual one."""

    conditions: tuple[str, ...]
    until: tuple[str, ...] = ()
    amount: int | None = None
    type: str | None = None
    after: tuple[str, ...] = ()
    failed: tuple[str, ...] = ()
    text: str | None = None

    def land(self, blow: Blow) -> None:
        effects.apply(
            blow.fight,
            blow.target,
            self.conditions,
            blow.actor.name,
            self.until,
            amount=self.amount,
            type=self.type,
            after=self.after,
            failed=self.failed,
            text=self.text,
        )


class Forced(Part, frozen=True):
    """A push, pull or slide."""

    how: str
    distance: int
    where: str = ""

    def land(self, blow: Blow) -> None:
        fight, by, facts = blow.fight, blow.actor.name, blow.at.facts
        movement.force_if_able(fight, blow.target, self.how, self.distance, by, blow.apart, *facts)
        if self.where:
            fight.note(message("move-direction", blow.target, how=self.how, where=self.where))


class Manual(Part, frozen=True):
    """Text for the table. If it states a duration, a tag keeps time for it."""

    text: str
    tag: str = ""
    until: tuple[str, ...] = ()

    @property
    def automated(self) -> bool:
        return False

    def minds_its_target(self, blow: Blow) -> bool:
        if "target" in self.text.lower():
            return True
        fight = blow.fight
        reading = fight.readings.of_passage(blow.actor, fight.now.ability, self.text, "result")
        rules = result_rules(reading)
        return not rules or any("target" in (it.to, it.against) for it in rules)

    def land(self, blow: Blow) -> None:
        fight, target = blow.fight, blow.target
        feature = fight.now.ability
        reading = fight.readings.of_passage(blow.actor, feature, self.text, "result")
        if rules := result_rules(reading):
            run_now(
                fight,
                blow.actor,
                feature,
                rules,
                replace(blow.at, target=target.name, targets=(target.name,)),
            )
            if reading.shown:
                fight.hand_over(message("unread-clause", target, text=reading.shown))
            return
        fight.hand_over(message("unread-clause", target, text=self.text))
        if self.tag:
            effects.apply(fight, target, (), blow.actor.name, self.until, text=self.tag)


def result_rules(reading: Reading) -> list[React]:
    """What a clause of a result does as it lands; nothing, unless that is all of its rules."""
    rules = [it for it in reading.rules if isinstance(it, React) and it.subjects == ("used",)]
    return rules if len(rules) == len(reading.rules) else []


class Choice(Part, frozen=True):
    """Alternatives, by their wording. The first is the default."""

    options: tuple[tuple[str, Parts], ...]

    def land(self, blow: Blow) -> None:
        options = dict(self.options)
        prompt = message("ask.result", blow.actor, blow.target, options=tuple(options))
        land(options[blow.fight.choose("result", prompt, tuple(options))], blow)

    @property
    def automated(self) -> bool:
        return all(part.automated for _, parts in self.options for part in parts)


def land(parts: Sequence[Part], blow: Blow) -> None:
    """Do what a result says, in printed order."""
    for part in parts:
        part.land(blow)


def run_now(
    fight: AnyFight, user: Creature, feature: str, rules: Iterable[React], at: Situation
) -> None:
    """Carry out reactions at once, as far as their facts hold."""
    for rule in rules:
        applied = AppliedRule(rule, EVERYONE, user.name, None, feature)
        met = [
            it
            for it in _cases(fight, rule, at)
            if matching.passes(
                fight, fight.book.clauses(rule, user.conditions, it.facts), applied, user, it
            )
        ]
        if met and met[0] is not at:
            met[0] = replace(met[0], targets=tuple(it.target or "" for it in met))
        if met and not _offers_nothing(fight, user, applied, met[0]):
            react(fight, user, applied, met[0])


def _cases(fight: AnyFight, rule: React, at: Situation) -> Sequence[Situation]:
    """The action as it is for each target, if the rule's facts may hold for only some of them."""
    if not at.targets[1:]:
        return (at,)
    facts = [read_fact(it) for it in (*rule.when, *rule.any, *rule.unless)]
    each = [
        replace(at, target=name, facts=fight.now.blows.get(name, at).facts) for name in at.targets
    ]
    differs = any(
        fact.name == GIVEN
        or fact.role == "target"
        or len({fact.stated in it.facts for it in each}) > 1
        for fact in facts
    )
    return each if differs else (at,)


def _offers_nothing(
    fight: AnyFight, user: Creature, applied: AppliedRule[React], at: Situation
) -> bool:
    """Whether an offer needs a condition that no target has, and no other offer could bring."""
    rule = applied.rule
    needed = tuple(it for it in rule.only if read_fact(it).name in _OF_CONDITIONS)
    if not (rule.optional and needed and rule.to == "targets" and at.targets):
        return False
    if any(it.feature == applied.feature for it in user.pending):
        return False
    return not any(
        matching.passes(
            fight, fight.book.clauses_of(needed, it.conditions, at.facts), applied, it, at
        )
        for it in map(fight.creatures.peek, at.targets)
    )


def extra_dice(fight: AnyFight, roller: Creature, reason: AppliedRule[Any]) -> int:
    """What a modifier's dice come to. They are rolled once for all of an action's targets."""
    if not (dice := reason.rule.dice):
        return 0
    if id(reason.rule) not in fight.now.thrown:
        what = reason.feature or reason.condition
        fight.now.thrown[id(reason.rule)] = fight.amount(
            roller, what, read_amount(dice.lstrip("+-"))
        )
    return fight.now.thrown[id(reason.rule)] * (-1 if dice.startswith("-") else 1)


def harms_of(blow: Blow, amounts: Mapping[str | None, int]) -> list[health.Harm]:
    """A blow's damage of each type, with whatever extra its user's and its target's rules add."""
    met: dict[str, int] = {}
    harms = {}
    for kind, amount in amounts.items():
        harms[kind] = health.Harm(amount, kind, blow.at, met=met)
    subjects = blow.fight.subjects
    if harms and (
        "extra-damage" in subjects[blow.actor.name]
        or "incoming-extra" in subjects[blow.target.name]
    ):
        _add_extras(blow, harms)
    return list(harms.values())


def _add_extras(blow: Blow, harms: dict[str | None, health.Harm]) -> None:
    """Extra damage that has no type of its own joins the first harm."""
    fight, (first, *_) = blow.fight, harms.values()
    at = replace(first.at, target=blow.target.name)
    extras = fight.rules(Modify, blow.actor, "extra-damage", at)
    for reason in extras:
        if reason.rule.type and not (reason.rule.add or reason.rule.dice):
            # A type with nothing to add is that of the blow itself.
            del harms[first.type]
            first = health.Harm(first.amount, reason.rule.type, blow.at, met=first.met)
            harms[first.type] = first
    for reason in extras + fight.rules(Modify, blow.target, "incoming-extra", at):
        if (kind := reason.rule.type or first.type) not in harms:
            harms[kind] = health.Harm(0, kind, blow.at, met=first.met)
        harm, dice = harms[kind], reason.rule.dice
        if blow.maximal and dice and not dice.startswith("-"):
            added = harm.amount + read_amount(dice.lstrip("+")).most
        elif (blow.doubled or blow.average) and dice and not dice.startswith("-"):
            amount = blow.shaped(read_amount(dice.lstrip("+")))
            added = harm.amount + fight.amount(
                blow.actor, reason.feature or reason.condition, amount
            )
        else:
            added = harm.amount + extra_dice(fight, blow.actor, reason)
        harm.amount = max(0, int(modified(added, [reason])))
        harm.reasons.append(reason)
        if reason.rule.once:  # now, or the action's other targets would have it too
            matching.spend(fight, fight.creatures[reason.bearer], reason)


def deliver(arrivals: Sequence[tuple[Blow, Parts]]) -> None:
    """Land one ability on all its targets: the damage, its dice rolled once, then the rest.

    Damage of one type that is written in several parts is one amount.
    """
    rolled: dict[int, int] = {}
    harms, sequels = [], []
    for blow, parts in arrivals:
        amounts: dict[str | None, int] = {}
        rest = []
        for part in parts:
            if not isinstance(part, Damage):
                rest.append(part)
                continue
            if id(part) not in rolled:
                rolled[id(part)] = part.roll(blow)
            so_far = amounts.get(part.type, 0) if amounts else blow.extra
            amounts[part.type] = so_far + rolled[id(part)]
        blow.fight.now.blows[blow.target.name] = blow.at
        if amounts:
            for harm in harms_of(blow, amounts):
                harms.append((blow.target, harm))
        sequels.append((blow, rest))
    if harms:
        fight = arrivals[0][0].fight
        fight.game.health.hurt_together(fight, harms)
    for blow, rest in sequels:
        land_the_rest(blow, rest)


def land_the_rest(blow: Blow, parts: Sequence[Part]) -> None:
    """Land what follows a blow's own damage, and tell the rules that it hit or missed."""
    fight, target = blow.fight, blow.target
    if parts:
        if bans := fight.rules(Forbid, target, "effects", blow.at):
            fight.note(because(message("no-effects", target), bans))
        else:
            land(parts, blow)
    at = blow.at if blow.at.target == target.name else replace(blow.at, target=target.name)
    if "miss" in at.facts:
        fire(fight, blow.actor, "missed", at)
    else:
        fire(fight, blow.actor, "hit", at)
        fire(fight, target, "was-hit", at)
