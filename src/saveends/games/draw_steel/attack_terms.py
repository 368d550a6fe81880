"""What an attack says: its options, its facts for the rules, and its lines on a card."""

import re
from collections.abc import Sequence
from typing import Annotated, Any, Literal, Self

from msgspec.structs import replace

from saveends.basics.forms import Count, Number, about, as_key
from saveends.engine import commands
from saveends.engine.commands.abilities import Outline, Passage
from saveends.engine.commands.plans import planned
from saveends.engine.grammar import read_result
from saveends.engine.play.results import Parts
from saveends.engine.state.messages import Message, because, message
from saveends.engine.state.situation import Situation
from saveends.games.draw_steel import aims, passages, resources, rolls
from saveends.games.draw_steel.potency import potency_adjustments
from saveends.games.draw_steel.rolls import MIGHT_OR_AGILITY, PowerRoll
from saveends.games.draw_steel.sheet import Characteristic, Creature, Fight
from saveends.rules.language import Modify, React
from saveends.rules.prose.readings import Kind

ActionKind = Literal[
    "main", "maneuver", "move", "triggered", "free-triggered", "free-maneuver", "villain", "none"
]
Tier = Annotated[str | None, about('a result, such as "5 damage; M < 1 slowed (save ends)"')]
RangedTier = Annotated[str | None, about("that tier's result at range, if it differs")]

_OF_ITS_TRIGGER = re.compile(r"(?i)\bthe (?:triggering (?:damage|strike|ability)|strike)\b")
_OF_A_ROLL = frozenset(("crit", "flanking", "cover", "concealment", "high-ground"))


class AttackTerms(commands.AttackCommand, frozen=True, kw_only=True):
    """An ability's printed terms, with what the table says of one use. `Attack` carries it out."""

    reach: Annotated[
        Literal["melee", "ranged", "either", "neither"] | None, about("its keyword", bare=True)
    ] = None
    area: Annotated[bool, about("it is an area ability", states="area")] = False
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
    charge: Annotated[bool, about("it is used in a charge", states="charge")] = False
    granted: Annotated[bool, about("someone else's ability gives this action")] = False
    opportunity: Annotated[bool, about("it is an opportunity attack", states="opportunity")] = False
    flanking: Annotated[bool, about("it flanks the target", per_target=True, states="flanking")] = (
        False
    )
    cover: Annotated[bool, about("the target has cover", per_target=True, states="cover")] = False
    concealment: Annotated[
        bool, about("the target has concealment", per_target=True, states="concealment")
    ] = False
    high_ground: Annotated[
        bool, about("it has the high ground", per_target=True, states="high-ground")
    ] = False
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
    feature: Annotated[
        bool, about("it is a Malice feature, bought as a turn starts", states="malice-feature")
    ] = False
    minions: Annotated[bool, about("whether a minion can use it")] = True
    effect: Annotated[str | None, about("its Effect text, which runs as far as it is read")] = None
    aim: Annotated[str | None, about("its distance and targets, for the card")] = None
    keywords: Annotated[tuple[str, ...], about("its keywords as printed, for the card")] = ()

    most_to_a_target = 3

    @property
    def is_triggered(self) -> bool:
        return self.action in ("triggered", "free-triggered")

    @property
    def comes_first(self) -> bool:
        tiers = (self.t1, self.t2, self.t3) if self.test else ()
        return any(_OF_ITS_TRIGGER.search(it or "") for it in tiers)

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
        return bool(self.t1) or (aims.is_hostile(self.aim) if self.aim else self.area)

    def may_target(self, user: Any, other: Any) -> bool:
        return aims.allows(self.aim or "", user, other)

    def idle_options(self, fight: Fight, user: Any) -> frozenset[str]:
        if self.roll or self.test:
            return _OF_A_ROLL if self.test else frozenset()
        idle = _OF_A_ROLL | {"edges", "banes"}
        return idle if self._has_targets(fight, user) else idle | {"targets"}

    def _has_targets(self, fight: Fight, user: Any) -> bool:
        """Whether naming a creature could matter to an ability that has no roll."""
        if self.t1 or self.is_triggered or not self.effect or aims.reaches_others(self.aim or ""):
            return True
        rules = [it for it in self.reading(fight, user).rules if isinstance(it, React)]
        reached = {
            whom for it in rules for link in (it, *it.then) for whom in (link.to, link.against)
        }
        return bool(reached & {"target", "targets"}) or aims.names_others(self.effect, self.aim)

    def passages(self) -> Sequence[Passage]:
        return passages.in_use(self.effect, self.spend, self.strained) if self.effect else ()

    def understood(self, fight: Fight, user: Any) -> str:
        parts = [super().understood(fight, user)]
        if fight.readings.homebrew(user, self.name or ""):
            return parts[0]
        for passage in passages.split(self.effect or ""):
            if passages.cost_of(passage) or passage.heading == passages.STRAINED:
                kind: Kind = "answer" if self.is_triggered else "rider"
                read = fight.readings.of_passage(user, self.name or "", passage.text, kind)
                parts.append(read.understood and f"{passage.heading}: {read.understood}")
        return " ".join(filter(None, parts))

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
        terms = [message("draw-steel.malice-feature")] if self.feature else []
        if self.action != "none":
            terms.append(message("ability.action", action=self.action))
        if not self.minions:
            terms.append(message("draw-steel.not-for-minions"))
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
        if self.extra_main:
            results.append(message("draw-steel.gives-main"))
        return Outline(terms, results)

    def _implied_keywords(self) -> list[str]:
        facts = self.facts() | ({"ranged"} if self.reach == "either" else set())
        words = [word for word in ("area", "melee", "ranged", "strike") if word in facts]
        return [word.capitalize() for word in words] + (["Weapon"] if self.weapon else [])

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

    def without_roll(self) -> Self:
        """The same, with only its text to carry out."""
        return replace(self, roll=False, stat=None, bonus=None, t1=None, t2=None, t3=None)

    def stats(self) -> tuple[Characteristic, ...]:
        """The characteristics of which the roll adds the best."""
        return (self.stat,) if self.stat else MIGHT_OR_AGILITY if self.bonus is None else ()

    @planned
    def facts(self) -> frozenset[str]:
        """What the rules should know about it."""
        texts = [text for text in (self.t1, self.t2, self.t3) if text]
        is_blow = not self.area and bool(self.roll or texts or not self.is_triggered)
        reach = self.reach or ("melee" if is_blow else "neither")
        derived = {
            "any-ability": True,
            "melee": reach in ("melee", "either"),
            "ranged": reach == "ranged",
            "strike": is_blow if self.strike is None else self.strike,
            "damaging": not texts or any("damage" in it.lower() or it[0].isdigit() for it in texts),
            "calls-test": self.test,
            "has-cost": self.cost and not self.benefit,
            "enhanced": self.spend,
        }
        facts = [fact for fact, holds in derived.items() if holds]
        printed = (as_key(word).removesuffix("-ability") for word in self.keywords)
        facts += [word for word in printed if word in ("signature", "magic", "psionic", "weapon")]
        if self.roll and not self.test:
            facts += ["ability", *(self.stats() or (MIGHT_OR_AGILITY if self.weapon else ()))]
        return self.stated().union(facts)

    def power_roll(self, fight: Fight, at: Situation) -> PowerRoll:
        """Its roll against one target, before any dice are thrown."""
        roller, stats = fight.creatures[at.actor or ""], self.stats()
        bonus = (self.bonus or 0) + rolls.modifier(fight, roller, stats if self.roll else ())
        check = rolls.power_roll(fight, roller, self.purpose(), at, bonus, self.edges, self.banes)
        check.critical = self.crit if rolls.are_entered(roller, stats) else bool(self.crit)
        if self.opportunity and check.net < 0:
            fight.refuse(because(message("draw-steel.opportunity-bane", roller), check.reasons))
        return check
