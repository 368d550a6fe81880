"""Making an attack or a free strike: paying for it, rolling it and landing it."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from msgspec.structs import asdict, replace

from saveends.basics.forms import as_key
from saveends.engine.commands.abilities import Spend
from saveends.engine.commands.players import ForPlayers
from saveends.engine.grammar import read_result
from saveends.engine.play import actions, results
from saveends.engine.play.dice import Deferred
from saveends.engine.play.results import Blow
from saveends.engine.play.triggers import fire
from saveends.engine.state.events import Acted, Assumed, Flip, Roll
from saveends.engine.state.messages import Message, because, message
from saveends.engine.state.situation import Situation, modified
from saveends.games.draw_steel import aims, malice, passages, resources, rolls, swaps
from saveends.games.draw_steel.attack_terms import AttackTerms
from saveends.games.draw_steel.bouts import Bout, pair_up
from saveends.games.draw_steel.heroes import uses
from saveends.games.draw_steel.rolls import PowerRoll
from saveends.games.draw_steel.sheet import Creature, Fight
from saveends.games.draw_steel.squads import SQUAD_SIZE
from saveends.games.draw_steel.tiers import free_strike_tiers, once_for_the_user
from saveends.rules.language import AnyRule, Forbid, Modify, React
from saveends.rules.prose.readings import Reading

_CIRCUMSTANCES = (
    *("targets", "edges", "banes", "flanking", "cover", "concealment", "high-ground"),
    *("line-of-effect", "apart", "crit", "surges", "surges-potency"),
)
"""What a player may say of any attack."""


class Attack(AttackTerms, frozen=True, kw_only=True):
    """Make an ability roll: by default a melee strike, as a main action.

    A squad gives each target's number of minions, as in Kira:3,Bram:2.
    """

    for_players = ForPlayers(
        *_CIRCUMSTANCES,
        "reach",
        "spend",
        "again",
        "persist",
        "charge",
        unless_stored=("bonus", "opportunity"),
        by_leave=("granted",),
    )

    def reading(self, fight: Fight, user: Any) -> Reading:
        reading = super().reading(fight, user)
        if user.kind == "pc" and (self.name or user.resource) and not self.again:
            return uses.reading(fight, self, user, reading)
        if not (self.feature and self.name == malice.MALICIOUS_STRIKE and self.spend):
            return reading
        return malice.with_more(reading, self.spend)

    def spends(self, fight: Fight, user: Any) -> Sequence[Spend]:
        return uses.spends(self, user)

    def run(self, fight: Fight) -> None:
        untiered = not (self.t1 or self.t2 or self.t3)
        if self.opportunity and untiered:
            as_free_strike(fight, self).resolve(fight)
        elif untiered or self.again or passages.STRAINED in (self.effect or "") or not self.targets:
            uses.as_it_stands(fight, self).resolve(fight)
        elif fight.now.held_back is not None and passages.ROLLS_BACK in (self.effect or ""):
            self._retaliate(fight, fight.now.held_back)
        elif self.spend and self._becomes_an_area(fight):
            replace(self, area=True, strike=False, aim="Each enemy in the area").resolve(fight)
        else:
            self.resolve(fight)

    def _becomes_an_area(self, fight: Fight) -> bool:
        rules = self.reading(fight, fight.find_group(self.who)[0]).meanwhile
        return any(isinstance(it, Modify) and it.on == passages.AS_AREA for it in rules)

    def _retaliate(self, fight: Fight, afterwards: list[Callable[[], object]]) -> None:
        """Its text is for its target, and its roll for the triggerer, once that one has acted."""
        self.without_roll().resolve(fight)
        triggerer = fight.now.answering.triggerer if fight.now.answering else None

        def roll() -> None:
            if triggerer and not fight.creatures[triggerer].dead:
                blow = replace(self, action="none", cost=0, spend=0, effect=None)
                replace(blow, targets=(triggerer,)).resolve(fight)

        afterwards.append(roll)

    def resolve(self, fight: Fight) -> None:
        """Pay for it, roll it and land it."""
        self._reject_idle_options()
        facts, kind = self.facts(), self.kind
        attackers, bouts = pair_up(fight, self, facts)
        user, names = attackers[0], tuple([bout.target.name for bout in bouts])
        self._check_user(fight, user)
        shares = {}
        for bout in bouts:
            require_targetable(fight, bout.attackers[0], bout.target, facts)
            if attackers[1:]:
                for minion in bout.attackers:
                    shares[minion.name] = (bout.target.name,)
        under_way = [
            actions.take(
                fight,
                it,
                kind,
                None,
                facts,
                targets=names,
                by=self.by,
                aimed_at=shares.get(it.name),
            )
            for it in attackers
        ]
        squad = (user.squad, len(attackers)) if attackers[1:] else (None, 0)
        fight.tell(Acted(user.name, self.as_action(), kind, names, *squad))
        if kind == "villain":
            resources.use_villain_action(fight, user, self.name or "that")
        cost = self._cost(len(bouts), len(attackers)) if self.cost else 0
        if in_malice := (cost or self.spend) and malice.is_monster(user):
            resources.pay_malice(fight, user, cost + self.spend, facts)
        if self.test and aims.tests_only_enemies(self.effect or ""):
            # Its allies may be its targets, but the test is not for them.
            bouts = [it for it in bouts if it.target.side != user.side]
            facts = facts if bouts else facts - {"calls-test"}
        self._show_text(fight, user, bouts)
        with self.resolving(fight, attackers, names, facts):
            action = Situation(facts, user.name, None, names)
            if (cost or self.spend) and not in_malice:
                uses.pay(fight, self, user, cost, action)
            self._land(fight, bouts, attackers, action)
        if self.extra_main:
            resources.grant_main_action(fight, [user], self.purpose())
        for taken in under_way:
            taken.finish()

    def _check_user(self, fight: Fight, user: Creature) -> None:
        """Refuse what its own terms do not allow this creature now."""
        if user.kind == "minion" and not self.minions:
            fight.refuse(message("draw-steel.minion-cannot", user, name=self.name))
        if self.charge and self.keywords and "charge" not in map(as_key, self.keywords):
            fight.refuse(message("draw-steel.no-charge", user, name=self.name))
        if self.feature and not self.is_triggered:
            malice.buy(fight, user, self.name or "")
        if self.feature and self.name == malice.MALICIOUS_STRIKE:
            malice.limit_malicious_strike(fight, user, self.spend)

    def _land(
        self, fight: Fight, bouts: list[Bout], attackers: list[Creature], action: Situation
    ) -> None:
        if self.aim and bouts[1:] and not attackers[1:]:
            self._count_targets(fight, attackers[0], action)
        wanted = self.surges or self.surges_potency or self.each
        surges = uses.surges(fight, self, attackers[0], len(bouts)) if wanted else None
        blows, versions = [], []
        for place, bout in enumerate(bouts):
            versions.append(version := self.for_target(place, len(bouts)))
            facts = action.facts if version is self else version.facts()
            lead, extra = bout.attackers[0], 0
            for helper in bout.attackers[1:]:
                extra += fight.need(helper, "free_strike")
            at = Situation(facts, lead.name, bout.target.name, action.targets)
            blows.append(Blow(fight, lead, bout.target, at, self.apart, extra))
        arrivals, read = [], {}
        tiers = self._tiers_rolled(fight, blows, versions, attackers)
        for place, tier in enumerate(tiers):
            if tier not in read:
                read[tier] = read_result(fight, self._text_of(fight, attackers[0], tier))
            arrivals.append((blows[place], read[tier]))
        if arrivals[1:]:
            best_for_it = min(tiers) if self.test else max(tiers)
            arrivals = once_for_the_user(arrivals, tiers.index(best_for_it))
        if self.kit and (attackers[0].melee_bonus or attackers[0].ranged_bonus):
            uses.add_kit(self, blows)
        if surges and arrivals:
            surges.spend(arrivals, self.reading(fight, attackers[0]).rules)
        results.deliver(arrivals)

    def _count_targets(self, fight: Fight, user: Creature, action: Situation) -> None:
        """Point out more targets than it has, as when an enhancement was not paid for."""
        printed = aims.most_targets(self.aim or "")
        if printed and "target" not in self.reading(fight, user).shown:
            more = fight.rules(Modify, user, "most-targets", action)
            most, count = int(modified(printed, more)), len(action.targets)
            if count > most:
                fight.note(message("many-targets", user, most=most, count=count), *more)

    def _text_of(self, fight: Fight, user: Creature, tier: int) -> str:
        """What a tier does. If nothing says, the table is asked."""
        text = (self.t1, self.t2, self.t3)[tier - 1]
        if self.reach == "ranged":
            text = (self.ranged_t1, self.ranged_t2, self.ranged_t3)[tier - 1] or text
        if text is None and self.roll and not self.effect:
            return fight.ask_result(f"t{tier}", message("draw-steel.ask-tier", user, tier=tier))
        if text and swaps.TIER_CONDITION in fight.subjects[user.name]:
            return swaps.with_its_condition(fight, user, text)
        return text or ""

    def _cost(self, targets: int, minions: int) -> int:
        return self.cost * {None: 1, "target": max(1, targets), "minion": minions}[self.per]

    def _show_text(self, fight: Fight, user: Creature, bouts: list[Bout]) -> None:
        """Put before the table, ahead of the roll, whatever it must apply itself."""
        if self.reach == "either":
            fight.assume(
                message("draw-steel.in-melee", user, name=self.name), Flip("reach", "ranged")
            )
        if self.test and not bouts and not self._finds_the_tested(fight, user):
            fight.hand_over(
                message("draw-steel.untested", user, t1=self.t1, t2=self.t2, t3=self.t3)
            )

    def _finds_the_tested(self, fight: Fight, user: Creature) -> bool:
        """Whether its text says who makes its test, if the command names nobody."""
        return any(map(_calls_a_test, self.reading(fight, user).on_use))

    def _tiers_rolled(
        self, fight: Fight, blows: list[Blow], versions: list["Attack"], attackers: list[Creature]
    ) -> list[int]:
        """The tier for each target, from its own test or from the one power roll."""
        if self.test:
            targets = [fight.creatures[blow.target.name] for blow in blows]
            pairs = zip(targets, versions, strict=True)
            return [rolls.test(fight, it, self.test, 0, own.edges, own.banes) for it, own in pairs]
        checks = []
        if self.roll or self.opportunity:
            if blows[1:]:
                rolls.share_with_all(fight, [blow.at for blow in blows])
            checks = [it.power_roll(fight, blows[place].at) for place, it in enumerate(versions)]
        if not self.roll:
            for blow in blows:
                rolls.use_up_unrolled(blow, rolled=False)
            return [1] * len(blows)
        thrown, tiers = rolls.roll_together(fight, checks), []
        may_be_critical = self.action == "main" and not self.opportunity
        critical = may_be_critical and checks[0].is_critical(thrown[0])
        if critical:
            for blow in blows:
                blow.at = replace(blow.at, facts=blow.at.facts | {"critical"})
        if "power-rolled" in fight.subjects[attackers[0].name]:
            rolls.tell_rules(fight, blows[0].at, checks[0], thrown)
        for place, blow in enumerate(blows):
            tiers.append(tier := rolls.tier_of(thrown[place]))
            blow.at = replace(blow.at, facts=_rolled(blow.at.facts, tier, checks[place].net))
            fire(fight, blow.target, "rolled-against", blow.at)
        if critical:
            resources.grant_main_action(fight, attackers, resources.CRITICAL_HIT)
        elif may_be_critical and self.crit is None and _could_hide_a_critical(checks[0], thrown[0]):
            fight.assume(message("draw-steel.no-critical", attackers[0]), Flip("crit", "yes"))
        return tiers


def _calls_a_test(rule: AnyRule) -> bool:
    """Whether a rule, or the area or effect that it makes, finds someone to make a test."""
    if not isinstance(rule, React):
        return False
    finds = rule.do == "test" and rule.to != "targets"
    return finds or any(map(_calls_a_test, (*rule.rules, *rule.then)))


def require_targetable(
    fight: Fight, user: Creature, target: Creature, facts: frozenset[str]
) -> None:
    """Refuse a target that the rules put out of this user's reach, as hiding does."""
    told = len(fight.events)
    if bans := fight.rules(Forbid, target, "be-targeted", Situation(facts, user.name, target.name)):
        assumed = [it.message for it in fight.events[told:] if isinstance(it, Assumed)]
        fight.refuse(because(message("draw-steel.cannot-target", target, user), [*bans, *assumed]))


@lru_cache(maxsize=4096)
def _rolled(facts: frozenset[str], tier: int, net: int) -> frozenset[str]:
    """An ability's facts, with how its roll turned out."""
    if net:
        facts |= {"edged" if net > 0 else "baned"}
    return facts | {"rolled", f"tier-{tier}"}


def _could_hide_a_critical(check: PowerRoll, roll: Roll) -> bool:
    """Whether a high total was announced with a bonus in it that the engine does not know."""
    total = 0 if roll.faces else roll.total or 0
    return total - check.bonus >= rolls.NATURAL and check.natural_in(total) is None


class FreeStrike(Attack, frozen=True, kw_only=True):
    """Make a free strike: a hero's is rolled, and a monster's is a flat number."""

    for_players = ForPlayers(*_CIRCUMSTANCES, "reach", "opportunity", by_leave=("granted",))
    most_to_a_target = SQUAD_SIZE

    def facts(self) -> frozenset[str]:
        return super().facts() | {"free-strike"}

    def as_action(self) -> Message:
        return (
            super().as_action() if self.name else message("draw-steel.makes", what=self.purpose())
        )

    def purpose(self) -> Message:
        if self.name:
            return super().purpose()
        return message(
            "draw-steel.opportunity-attack" if self.opportunity else "draw-steel.free-strike"
        )

    def run(self, fight: Fight) -> None:
        self.reject("t1", "t2", "t3", "test", because="a free strike's damage is fixed")
        as_free_strike(fight, self).resolve(fight)


class Charge(FreeStrike, frozen=True, kw_only=True):
    """Charge, as a main action: move up to one's speed in a line, then make a melee free strike."""

    for_players = ForPlayers(*_CIRCUMSTANCES, by_leave=("granted",))

    def purpose(self) -> Message:
        return super().purpose() if self.name else message("draw-steel.charge")

    def run(self, fight: Fight) -> None:
        self.reject("reach", "area", "opportunity", because="a charge ends in a melee free strike")
        FreeStrike.run(replace(self, charge=True), fight)


def as_free_strike(fight: Fight, attack: Attack) -> Attack:
    """The attack, with a free strike's damage for its tiers."""
    striker = fight.find_group(attack.who)[0]
    t1, t2, t3 = free_strike_tiers(fight, striker, attack.reach or "melee")
    # A monster's is flat, but a table that has rolled for it anyway has its roll logged.
    thrown = attack.opportunity and (fight.table.faces_left() > 1 or fight.table.has_called())
    strike = attack if isinstance(attack, FreeStrike) else FreeStrike(**asdict(attack))
    return replace(strike, t1=t1, t2=t2, t3=t3, kit=False, roll=striker.kind == "pc" or thrown)


def strike_back(fight: Fight, striker: Creature | None, target: Creature) -> None:
    """The free strike that a maneuver's tier 2 gives away, if the striker can make it."""
    if striker is None:
        return
    at = Situation(frozenset({"strike"}), striker.name, target.name)
    if not (
        actions.obstacle(fight, striker, "", at) or fight.rules(Forbid, target, "be-targeted", at)
    ):
        try:
            with fight.automatic():
                FreeStrike(who=striker.name, targets=(target.name,), action="none").run(fight)
        except Deferred:
            fight.hand_over(message("draw-steel.strike-owed", target, striker))
