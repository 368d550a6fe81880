"""The power roll: 2d10, edges and banes, three tiers."""

from collections.abc import Sequence
from typing import Annotated

from msgspec.structs import replace

from saveends.basics.errors import InvalidCommand
from saveends.basics.forms import Count, Number, about
from saveends.engine.game.dice_rules import DiceRules
from saveends.engine.play import actions, effects
from saveends.engine.play.dice import Check, Throw
from saveends.engine.play.results import Blow
from saveends.engine.play.triggers import fire
from saveends.engine.state.events import Roll
from saveends.engine.state.messages import Message, Reason, message
from saveends.engine.state.questions import Question
from saveends.engine.state.records import Effect
from saveends.engine.state.situation import Situation, counted, modified
from saveends.games.draw_steel import resources
from saveends.games.draw_steel.sheet import Characteristic, Creature, Fight, Scene, best
from saveends.rules.facts import AMONG_TARGETS
from saveends.rules.language import Forbid, Modify

Bonus = Annotated[Number | None, about("added to the roll")]
Edges = Annotated[Count, about("edges that the engine cannot know of")]
Banes = Annotated[Count, about("banes that the engine cannot know of")]
HighGround = Annotated[bool, about("it has the high ground", states="high-ground")]
LineOfEffect = Annotated[
    bool, about("whether it has line of effect to its taunter", states={False: "no-line-of-effect"})
]

TIERS = ("tier 1", "tier 2", "tier 3")
NATURAL = 19
"""From this up, the dice alone make tier 3."""
MIGHT_OR_AGILITY: tuple[Characteristic, ...] = ("might", "agility")
_IGNORABLE = {"cover": "cover", "concealment": "concealment", "flanking": "be-flanked"}
"""For each fact that a trait can make moot, what the trait forbids."""
_SHRUGGED = (("banes", 2), ("one-bane", 1))
"""The rules that take banes off a roll, and how many of the two that can count."""
_NET = {-2: message("draw-steel.double-bane"), 2: message("draw-steel.double-edge")}


class PowerRoll(Check):
    """`net` is edges less banes, each capped at two."""

    calls = ("tier", "total")
    net: int = 0
    least: int = 1
    most: int = 3
    """The tiers that its dice can come to."""
    shift: int = 0
    """How many tiers better its outcome is than its total makes it."""
    natural: int | None = None
    """What its dice count as, whatever they show."""
    critical: bool | None = False
    """Whether an announced roll was a natural 19 or 20. With None, its total and bonus tell."""

    def natural_in(self, total: int) -> int | None:
        return super().natural_in(total) if self.critical is None else None

    def is_critical(self, roll: Roll) -> bool:
        """Whether this roll of it was a natural 19 or 20."""
        natural = sum(roll.faces) or (roll.total and self.natural_in(roll.total)) or 0
        return bool(self.critical) or natural >= NATURAL

    def judge(self, natural: int | None, total: int) -> str:
        if self.critical or (natural or 0) >= NATURAL:
            tier = 2
        else:
            total = total if self.natural is None else self.natural + self.bonus
            tier = (total >= 12) + (total >= 17) + int(self.net / 2)
        if self.shift:
            tier = min(2, max(0, tier)) + self.shift
        return TIERS[min(self.most - 1, max(self.least - 1, tier))]

    def announced(self, called: dict[str, str]) -> tuple[int | None, str]:
        total, result = super().announced(called) if "total" in called else (None, "")
        if "tier" in called and (result := f"tier {called['tier']}") not in TIERS:
            raise InvalidCommand(f'tier is 1, 2 or 3, not "{called["tier"]}".')
        if "tier" in called and self.natural is not None:
            return total, self.judge(None, 0)
        if "tier" in called and self.shift:
            return total, TIERS[min(2, max(0, TIERS.index(result) + self.shift))]
        return total, result


def modifier(fight: Fight, who: Creature, among: tuple[Characteristic, ...]) -> int:
    """The best of these characteristics. A result that is already announced asks for none."""
    if not among or (fight.table.announces(PowerRoll) and not are_entered(who, among)):
        return 0
    return best(fight, who, among)


def are_entered(who: Creature, among: tuple[Characteristic, ...]) -> bool:
    """Whether the sheet has all of these characteristics."""
    return None not in [getattr(who, name) for name in among]


def share_with_all(fight: Fight, aims: Sequence[Situation]) -> None:
    """What a target does to any roll that includes it counts against the other targets too."""
    found = [
        it
        for at in aims
        for it in fight.rules(Modify, fight.creatures.peek(at.target or ""), "incoming-roll", at)
        if AMONG_TARGETS in it.rule.when
    ]
    for it in found:
        rule = replace(it.rule, when=(), any=(), unless=(), once=None, uses_up=False)
        for name in {at.target or "": None for at in aims if at.target != it.bearer}:
            fight.subjects.lend(name, it.feature or it.condition, [rule])


def use_up_unrolled(blow: Blow, *, rolled: bool) -> None:
    """End the edges and banes that were for the next strike, when its roll is not made here.

    If the table `rolled` it, those that were for the next roll of any kind end too.
    """
    fight, who, target = blow.fight, blow.actor, blow.target
    carried = (rule for it in (*who.effects, *target.effects) for rule in it.rules)
    if any(isinstance(it, Modify) and it.uses_up for it in carried):
        at = replace(blow.at, target=target.name)
        waiting = (it for it in fight.roll_modifiers(who, target, at) if it.rule.uses_up)
        effects.use_up(fight, [it for it in waiting if rolled or "strike" in it.rule.when])


def power_roll(
    fight: Fight,
    who: Creature,
    purpose: Message,
    at: Situation,
    bonus: int,
    edges: int = 0,
    banes: int = 0,
) -> PowerRoll:
    """A roll against `at.target`, if it has one, with every edge and bane counted."""
    target = fight.creature(at.target)
    reasons: list[Reason] = []
    if not at.facts.isdisjoint(_IGNORABLE):
        for fact, attempt in _IGNORABLE.items():
            bearer = target if fact == "flanking" else who
            if fact in at.facts and bearer and (bans := fight.rules(Forbid, bearer, attempt, at)):
                at = replace(at, facts=at.facts - {fact})
                reasons += bans
    rules = fight.roll_modifiers(who, target, at)
    reasons += rules
    if edges or banes:
        reasons.append(
            message(
                "draw-steel.from-the-table", edges=edges, banes=banes, both=bool(edges and banes)
            )
        )
    if rules:
        edges, banes = edges + counted(rules, "edge"), banes + counted(rules, "bane")
        bonus = int(modified(bonus, rules))
    if edges and (bans := fight.rules(Forbid, who, "edges", at)):
        edges, reasons = 0, [*reasons, *bans]
    if banes:
        for attempt, ignored in _SHRUGGED:
            if bans := fight.rules(Forbid, who, attempt, at):
                banes, reasons = max(0, min(2, banes) - ignored), [*reasons, *bans]
    net = min(2, edges) - min(2, banes)
    if net in _NET:
        reasons.append(_NET[net])
    else:
        bonus += 2 * net
    check = PowerRoll(who, purpose, (10, 10), bonus, None, at.target, reasons, net=net)
    for reason in rules:
        if "least-tier" in (counts := reason.rule.counts):
            check.least = min(3, max(check.least, counts["least-tier"]))
        if "most-tier" in counts:
            check.most = max(1, min(check.most, counts["most-tier"]))
        if "tiers-up" in counts or "tiers-down" in counts:
            check.shift += counts.get("tiers-up", 0) - counts.get("tiers-down", 0)
        if "dice-as" in counts:
            check.natural = counts["dice-as"]
    return check


def roll_together(fight: Fight, checks: Sequence[PowerRoll]) -> list[Roll]:
    """One throw for all an ability's targets. An announced result may be given for each."""
    for check in checks:
        fight.game.dice.prepare(fight, check)
    throws = fight.table.throw_together(fight, checks)
    if isinstance(throws[0], dict) and "total" not in throws[0]:
        throws = _tiers_at_other_odds(fight, checks, throws)
    rolls = list(map(PowerRoll.read, checks, throws))
    for roll in rolls:
        fight.game.dice.report(fight, roll)
    return rolls


def _tiers_at_other_odds(
    fight: Fight, checks: Sequence[PowerRoll], throws: Sequence[Throw]
) -> list[Throw]:
    """A tier that was announced says nothing of the same dice with other edges or banes.

    So it is kept with the terms of its first roll, and a table that is asked gives it afresh for
    a target, or a retake, whose terms differ.
    """
    found: list[Throw] = []
    tiers: dict[str, str] = {}
    for check, throw in zip(checks, throws, strict=True):
        terms = f"{check.bonus:+}{check.net:+}"
        if (
            not isinstance(throw, dict)
            or "total" in throw
            or throw.setdefault("at", terms) == terms
        ):
            found.append(throw)
            continue
        if terms not in tiers:
            others = filter(None, [check.against])
            prompt = message(
                "draw-steel.ask-tier-again",
                check.who,
                *others,
                bonus=check.bonus,
                tier=throw["tier"],
            )
            options = tuple(it.removeprefix("tier ") for it in TIERS)
            question = Question(
                check.who.name,
                f"tier/{terms}",
                prompt,
                options=options,
                default=throw["tier"],
                why=tuple(check.reasons),
            )
            tiers[terms] = fight.table.choose(fight, question) or throw["tier"]
        found.append({"tier": tiers[terms]})
    return found


def tell_rules(fight: Fight, at: Situation, check: PowerRoll, rolls: Sequence[Roll]) -> None:
    """Tell the rules of one throw of the dice, with the tier that it came to for each target."""
    facts = {f"tier-{tier_of(it)}" for it in rolls}
    if check.is_critical(rolls[0]):
        facts.add("natural")
    roller = fight.creatures[check.who.name]
    fire(fight, roller, "power-rolled", replace(at, facts=at.facts | facts))


def roll_alone(fight: Fight, check: PowerRoll, at: Situation) -> int:
    """Make a roll that has no targets to share it, and return its tier."""
    roll = fight.roll(check)
    tell_rules(fight, at, check, [roll])
    return tier_of(roll)


def tier_of(roll: Roll) -> int:
    """1, 2 or 3."""
    return TIERS.index(roll.result) + 1


def test(
    fight: Fight,
    who: Creature,
    among: tuple[Characteristic, ...],
    bonus: int = 0,
    edges: int = 0,
    banes: int = 0,
) -> int:
    """Make a test, on the best of some characteristics, and return its tier."""
    used = max(among, key=lambda name: modifier(fight, who, (name,)))
    facts = frozenset({"test", used})
    with actions.take(fight, who, "", facts=facts):
        bonus += modifier(fight, who, (used,))
        at, what = Situation(facts, who.name), message("draw-steel.test", characteristic=used)
        return roll_alone(fight, power_roll(fight, who, what, at, bonus, edges, banes), at)


class Dice(DiceRules[Creature, Scene]):
    """A save is a d10, and a hero token can make good one that fails."""

    calls = {"tier": "1, 2 or 3, for all targets or for each", **DiceRules.calls}
    save_dice = (10,)

    def save_target(self, creature: Creature) -> int:
        return creature.save_on

    def saving_throw(self, fight: Fight, bearer: Creature, effect: Effect) -> bool:
        saved = super().saving_throw(fight, bearer, effect)
        return saved or resources.offer_hero_token(fight, bearer)
