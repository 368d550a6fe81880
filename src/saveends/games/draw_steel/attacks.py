"""Abilities that are used on others: `attack` and the free strike."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from operator import attrgetter
from typing import Annotated, Any, Literal

from msgspec import Struct
from msgspec.structs import asdict, replace

from saveends.basics.errors import InvalidCommand
from saveends.basics.forms import Count, Number, about, as_key, read_whole
from saveends.engine import commands
from saveends.engine.commands.abilities import Outline, Passage, Spend
from saveends.engine.commands.players import ForPlayers
from saveends.engine.grammar import read_result
from saveends.engine.play import actions, results
from saveends.engine.play.dice import Deferred
from saveends.engine.play.results import Blow, Parts
from saveends.engine.play.triggers import fire
from saveends.engine.state.events import Acted, Flip, Roll
from saveends.engine.state.messages import Message, because, message
from saveends.engine.state.situation import Situation, modified
from saveends.games.draw_steel import malice, passages, resources, rolls
from saveends.games.draw_steel.heroes import uses
from saveends.games.draw_steel.potency import potency_adjustments
from saveends.games.draw_steel.rolls import MIGHT_OR_AGILITY, PowerRoll
from saveends.games.draw_steel.sheet import Characteristic, Creature, Fight
from saveends.games.draw_steel.squads import SQUAD_SIZE, one_squad, ready, roll_once
from saveends.games.draw_steel.tiers import free_strike_tiers
from saveends.rules.language import Forbid, Modify, React
from saveends.rules.prose.readings import Kind, Reading

ActionKind = Literal[
    "main", "maneuver", "move", "triggered", "free-triggered", "free-maneuver", "villain", "none"
]
Tier = Annotated[str | None, about('a result, such as "5 damage; M < 1 slowed (save ends)"')]
RangedTier = Annotated[str | None, about("that tier's result at range, if it differs")]

_CIRCUMSTANCES = (
    *("targets", "edges", "banes", "flanking", "cover", "concealment", "high-ground"),
    *("line-of-effect", "apart", "crit", "surges", "surges-potency"),
)
"""What a player may say of any attack."""
_NUMBERS = ("One", "Two", "Three", "Four", "Five")
_SO_MANY = re.compile(rf"(?:^|; )({'|'.join(_NUMBERS)}) \w+(?: or \w+)?$")
_COUNTED = re.compile(r":(\d+)$")


class Bout(Struct):
    """One target, and who attacks it: one creature, or up to three minions."""

    target: Creature
    attackers: list[Creature]


class Attack(commands.AttackCommand, frozen=True, kw_only=True):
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
    reach: Annotated[
        Literal["melee", "ranged", "either", "neither"] | None, about("its keyword", bare=True)
    ] = None
    area: Annotated[bool, about("it is an area ability")] = False
    strike: Annotated[bool | None, about("whether it is a strike; an area is not")] = None
    stat: Annotated[Characteristic | None, about("the characteristic that it adds")] = None
    bonus: rolls.Bonus = None
    weapon: Annotated[bool, about("its bonus counts as Might or Agility")] = False
    action: Annotated[ActionKind, about("the action that it takes")] = "main"
    edges: Annotated[Count, about("edges that the engine cannot know of", per_target=True)] = 0
    banes: Annotated[Count, about("banes that the engine cannot know of", per_target=True)] = 0
    t1: Tier = None
    t2: Tier = None
    t3: Tier = None
    ranged_t1: RangedTier = None
    ranged_t2: RangedTier = None
    ranged_t3: RangedTier = None
    crit: Annotated[bool | None, about("whether the announced roll was a natural 19 or 20")] = None
    potency: Annotated[Number, about("added to its potencies", per_target=True)] = 0
    charge: Annotated[bool, about("it is used in a charge")] = False
    granted: Annotated[bool, about("someone else's ability gives this action")] = False
    opportunity: Annotated[bool, about("it is an opportunity attack")] = False
    flanking: Annotated[bool, about("it flanks the target", per_target=True)] = False
    cover: Annotated[bool, about("the target has cover", per_target=True)] = False
    concealment: Annotated[bool, about("the target has concealment", per_target=True)] = False
    high_ground: Annotated[bool, about("it has the high ground", per_target=True)] = False
    line_of_effect: rolls.LineOfEffect = True
    apart: commands.moves.Apart = None
    cost: Annotated[Count, about("its cost in Malice, or in a hero's resource")] = 0
    per: Annotated[Literal["target", "minion"] | None, about("the cost is for each")] = None
    spend: Annotated[Count, about("more of the same, for an optional effect")] = 0
    surges: Annotated[Count, about("surges spent on damage, for one target", per_target=True)] = 0
    surges_potency: Annotated[
        bool, about("two surges raise its potency, for one target", per_target=True)
    ] = False
    kit: Annotated[bool, about("whether a kit adds to it; no if its tiers include that")] = True
    strained: Annotated[bool | None, about("whether its Strained entry applies")] = None
    persist: Annotated[bool | None, about("whether a Persistent ability is maintained")] = None
    again: Annotated[bool, about("it is used again at no cost, being maintained")] = False
    test: Annotated[tuple[Characteristic, ...], about("each target rolls this test instead")] = ()
    roll: Annotated[bool, about("whether it has a roll at all")] = True
    extra_main: Annotated[bool, about("it gives its user another main action")] = False
    feature: Annotated[bool, about("it is a Malice feature, bought as a turn starts")] = False
    minions: Annotated[bool, about("whether a minion can use it")] = True
    effect: Annotated[str | None, about("its Effect text, which runs as far as it is read")] = None
    aim: Annotated[str | None, about("its distance and targets, for the card")] = None
    keywords: Annotated[tuple[str, ...], about("its keywords as printed, for the card")] = ()

    most_to_a_target = 3

    @property
    def is_reaction(self) -> bool:
        return self.action in ("triggered", "free-triggered")

    @property
    def printed_trigger(self) -> str | None:
        triggers = (
            it.text for it in passages.split(self.effect or "") if it.heading == passages.TRIGGER
        )
        return next(triggers, None)

    @property
    def is_area(self) -> bool:
        return self.area and "each" in (self.aim or "each").lower()

    @property
    def aims_at_triggerer(self) -> bool:
        aim = self.aim or ("enemy" if self.area else "")
        return bool(self.t1) or bool(re.search("triggering|enemy", aim.lower()))

    def may_target(self, user: Any, other: Any) -> bool:
        words = set(re.findall(r"self|all(?:y|ies)|enem|creature", (self.aim or "").lower()))
        if "creature" in words or not words:
            return True
        if other.name == user.name:
            return "self" in words
        return bool(words & ({"ally", "allies"} if other.side == user.side else {"enem"}))

    def passages(self) -> Sequence[Passage]:
        return passages.in_use(self.effect, self.spend, self.strained) if self.effect else ()

    def understood(self, fight: Fight, user: Any) -> str:
        parts = [super().understood(fight, user)]
        by_name = fight.readings.homebrew(user, self.name or "")
        for passage in () if by_name else passages.split(self.effect or ""):
            if passages.cost_of(passage) or passage.heading == passages.STRAINED:
                kind: Kind = "answer" if self.is_reaction else "rider"
                read = fight.readings.of_passage(user, self.name or "", passage.text, kind)
                parts.append(read.understood and f"{passage.heading}: {read.understood}")
        return " ".join(filter(None, parts))

    def reading(self, fight: Fight, user: Any) -> Reading:
        reading = super().reading(fight, user)
        if user.kind == "pc" and (self.name or user.resource) and not self.again:
            return uses.reading(fight, self, user, reading)
        if not (self.feature and self.name == malice.MALICIOUS_STRIKE and self.spend):
            return reading
        return _with_amount(reading, self.spend)

    def spends(self, fight: Fight, user: Any) -> Sequence[Spend]:
        return uses.spends(self, user)

    def adjustments(self) -> list[Modify]:
        rules = super().adjustments()
        return rules + potency_adjustments(self.potency) if self.potency else rules

    @property
    def kind(self) -> str:
        """The kind of action that pays for it."""
        if self.granted or self.opportunity:
            return "free-triggered"
        return "" if self.action == "none" else self.action

    def outline(self, user: Creature) -> Outline:
        terms = [message("draw-steel.malice-feature")] * self.feature
        terms += [message("ability.action", action=self.action)] * (self.action != "none")
        terms += [message("draw-steel.not-for-minions")] * (not self.minions)
        if self.cost:
            currency = resources.currency(user)
            terms.append(
                message("draw-steel.cost", cost=self.cost, currency=currency, per=self.per)
            )
        printed = (*(self.keywords or self._implied_keywords()), self.aim)
        terms += [message("text", text=text) for text in printed if text]
        if self.test:
            terms.append(message("draw-steel.tested", among=self.test))
        elif self.roll:
            terms.append(message("draw-steel.rolled", among=self.stats(), bonus=self.bonus))
        tiers = enumerate((self.t1, self.t2, self.t3), 1)
        table = [message("draw-steel.tier", tier=n, text=text) for n, text in tiers if text]
        afar = enumerate((self.ranged_t1, self.ranged_t2, self.ranged_t3), 1)
        table += [message("draw-steel.ranged-tier", tier=n, text=it) for n, it in afar if it]
        lines = (self.effect or "").splitlines()
        riders = [message("text", text=line) for line in lines]
        # A trigger is printed above the tiers, and so is the text that calls for a test.
        above = sum(line.startswith("Trigger:") for line in lines) + bool(self.test)
        results = [*riders[:above], *table, *riders[above:]]
        return Outline(terms, results + [message("draw-steel.gives-main")] * self.extra_main)

    def _implied_keywords(self) -> list[str]:
        facts = self.facts() | ({"ranged"} if self.reach == "either" else set())
        words = [word for word in ("area", "melee", "ranged", "strike") if word in facts]
        return [word.capitalize() for word in words + ["weapon"] * self.weapon]

    def purpose(self) -> Message:
        """What its roll is called."""
        return message("text", text=self.name) if self.name else message("draw-steel.power-roll")

    def check(self, fight: Fight) -> None:
        self.tiers(fight)
        self._reject_idle_options()

    def _reject_idle_options(self) -> None:
        if self.per and not self.cost:
            self.reject("per", because="the ability has no cost")
        if self.test:
            self.reject("stat", "bonus", "crit", because="its targets roll, and not its user")
        elif not (self.roll or self.opportunity):
            tiers = [key for key in ("t2", "t3") if getattr(self, key) != self.t1]
            rolled = ("stat", "bonus", "edges", "banes", "crit")
            self.reject(*rolled, *tiers, because=f"{self.name or 'the ability'} has no roll")

    def tiers(self, fight: Fight) -> list[Parts]:
        """What each tier does."""
        return [read_result(fight, text or "") for text in (self.t1, self.t2, self.t3)]

    def stats(self) -> tuple[Characteristic, ...]:
        """The characteristics of which the roll adds the best."""
        return (self.stat,) if self.stat else MIGHT_OR_AGILITY if self.bonus is None else ()

    def facts(self) -> frozenset[str]:
        """What the rules should know about it."""
        return _facts(_FACT_FIELDS(self))

    def run(self, fight: Fight) -> None:
        untiered = not (self.t1 or self.t2 or self.t3)
        if self.opportunity and untiered:
            as_free_strike(fight, self).resolve(fight)
        elif self.again or (self.effect and passages.STRAINED in self.effect) or not self.targets:
            uses.as_it_stands(fight, self).resolve(fight)
        else:
            self.resolve(fight)

    def resolve(self, fight: Fight) -> None:
        """Pay for it, roll it and land it."""
        self._reject_idle_options()
        facts, kind = self.facts(), self.kind
        attackers, bouts = self._bouts(fight, facts)
        user, names = attackers[0], tuple([bout.target.name for bout in bouts])
        self._check_user(fight, user)
        shares = {}
        for bout in bouts:
            require_targetable(fight, bout.attackers[0], bout.target, facts)
            for minion in bout.attackers if attackers[1:] else ():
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
        if self.feature and not self.is_reaction:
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
        for place, tier in enumerate(self._tiers_rolled(fight, blows, versions, attackers)):
            if tier not in read:
                read[tier] = read_result(fight, self._text_of(fight, attackers[0], tier))
            arrivals.append((blows[place], read[tier]))
        if self.kit and (attackers[0].melee_bonus or attackers[0].ranged_bonus):
            uses.add_kit(self, blows)
        if surges and arrivals:
            surges.spend(arrivals, self.reading(fight, attackers[0]).rules)
        results.deliver(arrivals)

    def _count_targets(self, fight: Fight, user: Creature, action: Situation) -> None:
        """Point out more targets than it has, as when an enhancement was not paid for."""
        printed = _SO_MANY.search(self.aim or "")
        if printed and "target" not in self.reading(fight, user).shown:
            more = fight.rules(Modify, user, "most-targets", action)
            most, count = int(modified(_NUMBERS.index(printed[1]) + 1, more)), len(action.targets)
            if count > most:
                fight.note(message("many-targets", user, most=most, count=count), *more)

    def _text_of(self, fight: Fight, user: Creature, tier: int) -> str:
        """What a tier does. If nothing says, the table is asked."""
        text = (self.t1, self.t2, self.t3)[tier - 1]
        if self.reach == "ranged":
            text = (self.ranged_t1, self.ranged_t2, self.ranged_t3)[tier - 1] or text
        if text is None and self.roll and not self.effect:
            return fight.ask_result(f"t{tier}", message("draw-steel.ask-tier", user, tier=tier))
        return text or ""

    def _bouts(self, fight: Fight, facts: frozenset[str]) -> tuple[list[Creature], list[Bout]]:
        """Everyone who attacks, and who attacks whom."""
        group = fight.find_group(self.who)
        if not self.targets and self.roll and not self.test:
            raise InvalidCommand(f"{self.name or 'An attack'} needs targets.")
        if not self.targets or not (group[1:] or any(map(_COUNTED.search, self.targets))):
            targets = commands.creatures.living(fight, self.targets)
            return group[:1], [Bout(target, group[:1]) for target in targets]
        group = one_squad(group)
        counts: Counter[str] = Counter()
        for word in self.targets:
            found = _COUNTED.search(word)
            for target in commands.creatures.living(
                fight, (word[: found.start()] if found else word,)
            ):
                counts[target.name] += read_whole(word, found[1]) if found else 1
        squad = self._squad(fight, group, facts, counts)
        unused = iter(squad)
        return squad, [Bout(fight.creatures[it], [*islice(unused, n)]) for it, n in counts.items()]

    def _squad(
        self, fight: Fight, named: list[Creature], facts: frozenset[str], counts: dict[str, int]
    ) -> list[Creature]:
        """The minions that make a squad's attack: those who can, and first any one named."""
        kind, wanted = self.kind, sum(counts.values())
        if 0 in counts.values():
            raise InvalidCommand("Each target needs at least 1 minion.")
        squad = ready(fight, named, kind, facts, wanted)
        if max(counts.values()) > self.most_to_a_target:
            fight.refuse(message("draw-steel.too-many-attackers", squad[0]))
        if self.roll and kind == "main" and squad[0].name not in fight.scene.extra:
            roll_once(fight, squad, "attack")
        return squad[:wanted]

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
        rules = self.reading(fight, user).on_use
        return any(it.do == "test" and it.to != "targets" for it in rules)

    def _tiers_rolled(
        self, fight: Fight, blows: list[Blow], versions: list["Attack"], attackers: list[Creature]
    ) -> list[int]:
        """The tier for each target, from its own test or from the one power roll."""
        if self.test:
            targets = [fight.creatures[blow.target.name] for blow in blows]
            pairs = zip(targets, versions, strict=True)
            return [rolls.test(fight, it, self.test, 0, own.edges, own.banes) for it, own in pairs]
        if not (self.roll or self.opportunity):
            return [1] * len(blows)
        checks = [it.power_roll(fight, blows[place].at) for place, it in enumerate(versions)]
        if not self.roll:
            return [1] * len(blows)
        thrown, tiers = rolls.roll_together(fight, checks), []
        if "power-rolled" in fight.subjects[attackers[0].name]:
            rolls.tell_rules(fight, blows[0].at, checks[0], thrown)
        for place, blow in enumerate(blows):
            tiers.append(tier := rolls.tier_of(thrown[place]))
            blow.at = replace(blow.at, facts=_rolled(blow.at.facts, tier, checks[place].net))
            fire(fight, blow.target, "rolled-against", blow.at)
        if self.action == "main" and not self.opportunity:
            if checks[0].is_critical(thrown[0]):
                resources.grant_main_action(fight, attackers, resources.CRITICAL_HIT)
            elif self.crit is None and _could_hide_a_critical(checks[0], thrown[0]):
                fight.assume(message("draw-steel.no-critical", attackers[0]), Flip("crit", "yes"))
        return tiers

    def power_roll(self, fight: Fight, at: Situation) -> PowerRoll:
        """Its roll against one target, before any dice are thrown."""
        roller, stats = fight.creatures[at.actor or ""], self.stats()
        bonus = (self.bonus or 0) + rolls.modifier(fight, roller, stats if self.roll else ())
        check = rolls.power_roll(fight, roller, self.purpose(), at, bonus, self.edges, self.banes)
        check.critical = self.crit if rolls.are_entered(roller, stats) else bool(self.crit)
        if self.opportunity and check.net < 0:
            fight.refuse(because(message("draw-steel.opportunity-bane", roller), check.reasons))
        return check


def _with_amount(reading: Reading, amount: int) -> Reading:
    """The same rules, with this as the amount of each reaction."""
    sentences = []
    for sentence in reading.sentences:
        rules = (
            replace(it, amount=amount) if isinstance(it, React) else it for it in sentence.rules
        )
        sentences.append(replace(sentence, rules=tuple(rules)))
    return Reading(tuple(sentences))


def require_targetable(
    fight: Fight, user: Creature, target: Creature, facts: frozenset[str]
) -> None:
    """Refuse a target that the rules put out of this user's reach, as hiding does."""
    if bans := fight.rules(Forbid, target, "be-targeted", Situation(facts, user.name, target.name)):
        fight.refuse(because(message("draw-steel.cannot-target", target, user), bans))


@lru_cache(maxsize=4096)
def _rolled(facts: frozenset[str], tier: int, net: int) -> frozenset[str]:
    """An ability's facts, with how its roll turned out."""
    return facts | {"rolled", f"tier-{tier}", *["edged"] * (net > 0), *["baned"] * (net < 0)}


def _could_hide_a_critical(check: PowerRoll, roll: Roll) -> bool:
    """Whether a high total was announced with a bonus in it that the engine does not know."""
    total = 0 if roll.faces else roll.total or 0
    return total - check.bonus >= rolls.NATURAL and check.natural_in(total) is None


_FACT_NAMES = (
    *("reach", "area", "strike", "stat", "bonus", "weapon", "t1", "t2", "t3", "opportunity"),
    *("flanking", "cover", "concealment", "high_ground", "line_of_effect", "test", "roll"),
    *("cost", "spend", "benefit"),
    *("charge", "keywords", "feature"),
)
_FACT_FIELDS = attrgetter(*_FACT_NAMES)


@lru_cache(maxsize=4096)
def _facts(values: tuple[Any, ...]) -> frozenset[str]:
    it = Attack(who="", targets=(), **dict(zip(_FACT_NAMES, values, strict=True)))
    reach = it.reach or ("neither" if it.area else "melee")
    texts = [text for text in (it.t1, it.t2, it.t3) if text]
    stated = {
        "melee": reach in ("melee", "either"),
        "ranged": reach == "ranged",
        "area": it.area,
        "strike": not it.area if it.strike is None else it.strike,
        "damaging": not texts or any("damage" in t.lower() or t[0].isdigit() for t in texts),
        "opportunity": it.opportunity,
        "malice-feature": it.feature,
        "calls-test": bool(it.test),
        "any-ability": True,
        "has-cost": it.cost and not it.benefit,
        "enhanced": it.spend,
        "flanking": it.flanking,
        "cover": it.cover,
        "concealment": it.concealment,
        "high-ground": it.high_ground,
        "no-line-of-effect": not it.line_of_effect,
    }
    facts = [fact for fact, holds in stated.items() if holds] + ["charge"] * it.charge
    printed = (as_key(word).removesuffix("-ability") for word in it.keywords)
    facts += [word for word in printed if word in ("signature", "magic", "psionic", "weapon")]
    if it.roll and not it.test:
        facts += ["ability", *(it.stats() or (MIGHT_OR_AGILITY if it.weapon else ()))]
    return frozenset(facts)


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
