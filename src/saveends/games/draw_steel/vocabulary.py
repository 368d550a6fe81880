"""The words that Draw Steel adds to the rule language."""

from operator import attrgetter

from saveends.engine.play.matching import InPlay
from saveends.engine.play.movement import covered
from saveends.engine.play.reactions import AMOUNT, amount_of, endable
from saveends.engine.play.results import Blow
from saveends.engine.play.standard import STANDARD
from saveends.engine.play.triggers import fire
from saveends.engine.state.events import Hurt
from saveends.engine.state.messages import AppliedRule, message
from saveends.engine.state.situation import Situation
from saveends.games.common.falling import FALLING_TESTS
from saveends.games.draw_steel import (
    answers,
    budget,
    grants,
    order,
    resources,
    sheet,
    sight,
    squads,
    stamina,
    swaps,
)
from saveends.games.draw_steel.heroes.words import WORDS
from saveends.games.draw_steel.malice import is_monster
from saveends.games.draw_steel.passages import AS_AREA
from saveends.games.draw_steel.potency import needed, takes_hold
from saveends.games.draw_steel.rolls import TIERS
from saveends.games.draw_steel.sheet import Creature, Fight, size_of
from saveends.games.draw_steel.tiers import LostRecoveries
from saveends.rules.amounts import Amount
from saveends.rules.language import Forbid, React
from saveends.rules.vocabulary import Argument, Probe, Test


def _compare_sizes(fight: Fight, one: Creature, other: str | None) -> int | None:
    """Below 0 if the one is the smaller, and above if the other is. A thing has no size."""
    if (rival := fight.creature(other)) is None:
        return None
    mine, theirs = size_of(fight, one), size_of(fight, rival)
    return (mine > theirs) - (mine < theirs)


_REACTING = Situation(frozenset({"triggered"}))
_TESTS: dict[str, Test] = {
    "no-larger": lambda fight, bearer, effect, at: (
        _compare_sizes(fight, bearer, effect.source if effect else None) in (-1, 0)
    ),
    "can-react": lambda fight, bearer, effect, at: (
        not fight.rules(Forbid, bearer, "act", _REACTING)
    ),
    "captained": lambda fight, bearer, effect, at: (
        (captain := fight.creature(bearer.captain)) and not captain.dead
    ),
    "captain": lambda fight, bearer, effect, at: fight.where(
        lambda it: it.captain == bearer.name and not it.dead
    ),
    "dragged": lambda fight, bearer, effect, at: (
        (mover := fight.creature(at.actor)) and fight.rules(Forbid, mover, "restraint", at)
    ),
    "tested": lambda fight, bearer, effect, at: "calls-test" in at.facts and at.targets,
    "first-target": lambda fight, bearer, effect, at: at.targets[:1] in ((), (at.target,)),
    "one-target": lambda fight, bearer, effect, at: len(at.targets) <= 1,
    "has-temp": lambda fight, bearer, effect, at: bearer.temp,
    "first-round": lambda fight, bearer, effect, at: fight.scene.round == 1,
    "yet-to-go": lambda fight, bearer, effect, at: not bearer.went,
    "halted": lambda fight, bearer, effect, at: (
        fight.game.sheets.stats(fight, bearer)["speed"] == 0
    ),
}


def _potency(fight: Fight, target: Creature, play: InPlay, argument: str) -> bool:
    stat, _, needs = argument.partition(":")
    user = fight.creature(play.rule.owner)
    return takes_hold(fight, user, target, stat, needed(fight, user, needs), play.at)


def _is_smaller(fight: Fight, it: Creature, play: InPlay, _: str) -> bool:
    """Another creature is compared with the rule's bearer, and the bearer with its source."""
    other = play.rule.source if it.name == play.rule.bearer else play.rule.bearer
    return _compare_sizes(fight, it, other) == -1


def _has_keyword(fight: Fight, it: Creature, play: InPlay, word: str) -> bool:
    """A monster that speaks of its own kind means other monsters, and not the heroes' side."""
    if word not in sheet.keywords_of(it):
        return False
    owner = None if is_monster(it) else fight.creature(play.rule.owner)
    return not (owner and is_monster(owner) and word in sheet.keywords_of(owner))


def _is_held_by(fight: Fight, it: Creature, _: InPlay, argument: str) -> bool:
    """Whether it has a condition, or `any`, from a creature with some keyword."""
    name, _colon, word = argument.partition(":")
    known = fight.book.conditions
    names = {name} if name != "any" else {n for n in it.conditions if not known[n].minor}
    sources = (fight.creature(one.source) for one in it.effects if names & {*one.supplies})
    return any(source and word in sheet.keywords_of(source) for source in sources)


def _is_just_winded(fight: Fight, it: Creature, play: InPlay, _: str) -> bool:
    """Whether the damage under way has taken it to half its Stamina or less."""
    wounds = (told for told in reversed(fight.events) if isinstance(told, Hurt))
    lost = next((told.amount for told in wounds if told.who == it.name), play.at.amount)
    return it.health is not None and it.health <= (it.max_health or 0) // 2 < it.health + lost


def _can_travel(fight: Fight, it: Creature, _: InPlay, way: str) -> bool:
    """Whether its printed movement has this way in it, or it is going that way now."""
    printed = (trait for trait in fight.readings.printed_traits(it) if trait.name == "Movement")
    return it.aloft == way or any(way in trait.text.lower() for trait in printed)


_PROBES: dict[str, Probe] = {
    "potency": _potency,
    "larger": lambda fight, it, play, _: _compare_sizes(fight, it, play.rule.bearer) == 1,
    "smaller": _is_smaller,
    "size-at-most": lambda fight, it, play, size: size_of(fight, it)[0] <= int(size),
    "size-at-least": lambda fight, it, play, size: size_of(fight, it)[0] >= int(size),
    "keyword": _has_keyword,
    "held-by": _is_held_by,
    "has-passing": lambda fight, it, play, _: endable(fight, it, "eot"),
    "has-savable": lambda fight, it, play, _: endable(fight, it, None),
    "immune-to": lambda fight, it, play, kind: it.immunity.get(kind),
    "organized-as": lambda fight, it, play, word: word in (it.role or "").lower().split(),
    "can": _can_travel,
    "just-winded": _is_just_winded,
    "has-moved": lambda fight, it, play, least: (
        0 <= max(play.at.amount, covered(fight, it)) - int(least) < play.at.amount
    ),
    "amount-at-least": lambda fight, it, play, least: play.at.amount >= int(least),
    "yet-to-use": grants.is_yet_to_use,
}


def _malice(fight: Fight, bearer: Creature, reason: AppliedRule[React], at: Situation) -> None:
    fight.note(message("rule", bearer, rule=reason))
    gained = amount_of(fight, bearer, reason, at)
    resources.change_malice(fight, gained, message("draw-steel.malice-gained"))


def _lose_recoveries(
    fight: Fight, hero: Creature, reason: AppliedRule[React], at: Situation
) -> None:
    lost = Amount((), amount_of(fight, hero, reason, at))
    LostRecoveries(lost).land(Blow(fight, fight.creatures[reason.bearer], hero))


def _stand(fight: Fight, creature: Creature, reason: AppliedRule[React], _: Situation) -> None:
    if "prone" in creature.conditions and not fight.rules(Forbid, creature, "rise"):
        fire(fight, creature, "stood")


_POTENCY = rf"(?:{'|'.join(sheet.CHARACTERISTICS)}):(?:-?\d{{1,3}}|weak|average|strong)"

VOCABULARY = STANDARD.plus(
    values=(
        "weakness",
        "immunity",
        "stability",
        "potency",
        "incoming-potency",
        "max-stamina",
        "most-targets",
        "healing",
        "turns",
        "triggered-actions",
        AS_AREA,
        swaps.TIER_CONDITION,
    ),
    attempts=(
        "edges",
        "banes",
        "one-bane",
        "cover",
        "concealment",
        "be-flanked",
        "be-hidden",
        "be-invisible",
        "hiding",
        "invisibility",
        "be-targeted",
        "restraint",
        "reduce-damage",
        "gain-resource",
        "surges",
        "turn-again",
    ),
    events=("rolled-against",),
    facts=(
        *sheet.CHARACTERISTICS,
        *("ability", "test", "melee", "ranged", "area", "strike", "damaging", "opportunity"),
        *("flanking", "cover", "concealment", "high-ground", "no-line-of-effect", "villain"),
        *("half", "grab", "knockback", "escape", "catch-breath", "malice-feature"),
        *(
            "charge",
            "free-strike",
            "any-ability",
            "calls-test",
            "signature",
            "magic",
            "psionic",
            "weapon",
        ),
        *("rolled", "edged", "baned", "critical", "tier-1", "tier-2", "tier-3"),
    ),
    tests=FALLING_TESTS | sight.TESTS | _TESTS,
    kinds=("keyword",),
    standing=("smaller", "no-larger"),
    probes=_PROBES | answers.PROBES,
    arguments={
        "potency": Argument(_POTENCY, "might:2"),
        "size-at-most": Argument(r"\d{1,3}", "2"),
        "size-at-least": Argument(r"\d{1,3}", "2"),
        "held-by": Argument(r"[\w-]+:[\w-]+", "restrained:dwarf"),
        "from": Argument(r"[\w-]+:[\w'-]+", "weakened:tail-spike"),
        "rolled-tier": Argument(r"[123]", "1"),
        "yet-to-use": Argument(r"[\w'-]+", "tail-spike"),
        "keyword": Argument(r"[\w-]+", "goblin"),
        "has-moved": Argument(r"\d{1,6}", "5"),
        "amount-at-least": Argument(r"\d{1,6}", "10"),
        "immune-to": Argument(r"[\w-]+", "fire"),
        "organized-as": Argument(r"\w+", "leader"),
        "can": Argument(r"fly|climb|swim|burrow|teleport", "fly"),
    },
    reactions={
        "fall": stamina.fall,
        "malice": _malice,
        **grants.REACTIONS,
        **answers.REACTIONS,
        **swaps.REACTIONS,
        "lose-recoveries": _lose_recoveries,
        "stand": _stand,
        "renew": budget.renew,
        "cut-in": order.cut_in,
        "muster": lambda fight, minion, reason, at: squads.muster(fight, minion),
    },
    details={
        "malice": AMOUNT,
        "lose-recoveries": AMOUNT,
        **grants.DETAILS,
        **answers.DETAILS,
        **swaps.DETAILS,
        **dict.fromkeys(("stand", "renew", "cut-in"), ()),
    },
    need_amounts=("malice", "lose-recoveries"),
    results=dict.fromkeys(("own-roll", "incoming-roll"), TIERS)
    | {swaps.TIER_CONDITION: swaps.SWAPPABLE},
    need_one_of={"use": ("text",)},
    even_if_dead=("malice",),
    lending=("use", "free-strike", "amend-trigger", "amend-one"),
    never_spent=("max-stamina", "turns", "triggered-actions"),
    counts=("edge", "bane", "least-tier", "most-tier", "tiers-up", "tiers-down", "dice-as"),
    stats={
        "stamina": attrgetter("health"),
        "half-stamina": lambda it: it.max_health and it.max_health // 2,
        "level": attrgetter("level"),
        "highest-characteristic": sheet.highest,
    },
    damage_types=sheet.DAMAGE_TYPES,
    other_damage_types=False,
).plus(**WORDS)
