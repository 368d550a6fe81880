"""The words that Draw Steel adds to the rule language."""

from operator import attrgetter

from msgspec.structs import replace

from saveends.engine.play import health
from saveends.engine.play.matching import InPlay, in_role
from saveends.engine.play.reactions import AMOUNT, amount_of
from saveends.engine.play.results import Blow
from saveends.engine.play.standard import STANDARD
from saveends.engine.play.triggers import fire, leave
from saveends.engine.state.messages import AppliedRule, message
from saveends.engine.state.records import Effect
from saveends.engine.state.situation import Situation
from saveends.games.common.falling import FALLING_TESTS
from saveends.games.draw_steel import resources, sheet, squads, stamina
from saveends.games.draw_steel.attacks import strike_back
from saveends.games.draw_steel.potency import takes_hold
from saveends.games.draw_steel.rolls import TIERS
from saveends.games.draw_steel.sheet import Creature, Fight, size_of
from saveends.games.draw_steel.tiers import LostRecoveries
from saveends.rules.amounts import Amount
from saveends.rules.language import Forbid, React
from saveends.rules.vocabulary import Argument, Probe, Test


def _compare_sizes(fight: Fight, bearer: Creature, effect: Effect | None) -> int | None:
    """Below 0 if the bearer is the smaller, above if the source is. A thing has no size."""
    if (source := fight.creature(effect.source if effect else None)) is None:
        return None
    mine, theirs = size_of(fight, bearer), size_of(fight, source)
    return (mine > theirs) - (mine < theirs)


_REACTING = Situation(frozenset({"triggered"}))
_TESTS: dict[str, Test] = {
    "no-larger": lambda fight, bearer, effect, at: _compare_sizes(fight, bearer, effect) in (-1, 0),
    "can-react": lambda fight, bearer, effect, at: (
        not fight.rules(Forbid, bearer, "act", _REACTING)
    ),
    "captained": lambda fight, bearer, effect, at: (
        (captain := fight.creature(bearer.captain)) and not captain.dead
    ),
    "first-target": lambda fight, bearer, effect, at: at.targets[:1] in ((), (at.target,)),
    "halted": lambda fight, bearer, effect, at: (
        fight.game.sheets.stats(fight, bearer)["speed"] == 0
    ),
}


def _potency(fight: Fight, target: Creature, play: InPlay, argument: str) -> bool:
    stat, _, needs = argument.partition(":")
    user = fight.creature(play.rule.source if play.rule.effect else play.rule.bearer)
    return takes_hold(fight, user, target, stat, int(needs), play.at)


def _against_bearer(fight: Fight, it: Creature, play: InPlay) -> int:
    mine, theirs = size_of(fight, it), size_of(fight, fight.creatures[play.rule.bearer])
    return (mine > theirs) - (mine < theirs)


def _is_smaller(fight: Fight, it: Creature, play: InPlay, _: str) -> bool:
    """Another creature is compared with the rule's bearer, and the bearer with its source."""
    if it.name == play.rule.bearer:
        return _compare_sizes(fight, it, play.rule.effect) == -1
    return _against_bearer(fight, it, play) < 0


def _has_keyword(fight: Fight, it: Creature, _: InPlay, word: str) -> bool:
    return word in sheet.keywords_of(it)


_PROBES: dict[str, Probe] = {
    "potency": _potency,
    "larger": lambda fight, it, play, _: _against_bearer(fight, it, play) > 0,
    "smaller": _is_smaller,
    "size-at-most": lambda fight, it, play, size: size_of(fight, it)[0] <= int(size),
    "size-at-least": lambda fight, it, play, size: size_of(fight, it)[0] >= int(size),
    "keyword": _has_keyword,
}


def _malice(fight: Fight, bearer: Creature, reason: AppliedRule[React], at: Situation) -> None:
    fight.note(message("rule", bearer, rule=reason))
    gained = amount_of(fight, bearer, reason, at)
    resources.change_malice(fight, gained, message("draw-steel.malice-gained"))


def _free_strike(
    fight: Fight, striker: Creature, reason: AppliedRule[React], at: Situation
) -> None:
    if reason.rule.text == "named":
        choice = React(says=reason.rule.says, on="used", do="take-free-strike", to="named")
        leave(fight, striker, replace(reason, rule=choice, bearer=striker.name, effect=None))
        return
    target = in_role(fight, reason.rule.text or "target", reason, at)
    if target and not target.dead:
        strike_back(fight, striker, fight.creatures[target.name])


def _take_free_strike(
    fight: Fight, target: Creature, reason: AppliedRule[React], _: Situation
) -> None:
    strike_back(fight, fight.creatures[reason.bearer], target)


def _last_strike(fight: Fight, target: Creature, reason: AppliedRule[React], at: Situation) -> None:
    """A free strike as the bearer dies. With an amount, felling the target brings it back."""
    striker, stood = fight.creatures[reason.bearer], not _is_felled(target)
    was_dead, striker.dead = striker.dead, False
    strike_back(fight, striker, target)
    striker.dead = was_dead or striker.dead
    if reason.rule.amount is not None and was_dead and stood and _is_felled(target):
        striker.health = amount_of(fight, striker, reason, at)
        health.revive(fight, striker)


def _is_felled(creature: Creature) -> bool:
    return creature.dead or (creature.health is not None and creature.health <= 0)


def _lose_recoveries(
    fight: Fight, hero: Creature, reason: AppliedRule[React], at: Situation
) -> None:
    lost = Amount((), amount_of(fight, hero, reason, at))
    LostRecoveries(lost).land(Blow(fight, fight.creatures[reason.bearer], hero))


def _stand(fight: Fight, creature: Creature, reason: AppliedRule[React], _: Situation) -> None:
    if "prone" in creature.conditions and not fight.rules(Forbid, creature, "rise"):
        fire(fight, creature, "stood")


VOCABULARY = STANDARD.plus(
    values=("weakness", "immunity", "stability", "potency", "incoming-potency", "max-stamina"),
    attempts=("edges", "cover", "concealment", "be-flanked", "be-targeted"),
    events=("rolled-against",),
    facts=(
        *sheet.CHARACTERISTICS,
        *("ability", "test", "melee", "ranged", "area", "strike", "damaging", "opportunity"),
        *("flanking", "cover", "concealment", "high-ground", "no-line-of-effect", "villain"),
        *("half", "grab", "knockback", "escape", "catch-breath", "malice-feature"),
        *("charge", "free-strike", "any-ability", "signature", "magic", "psionic", "weapon"),
        *("rolled", "edged", "baned", "tier-1", "tier-2", "tier-3"),
    ),
    tests=FALLING_TESTS | _TESTS,
    standing=("smaller", "no-larger"),
    probes=_PROBES,
    arguments={
        "potency": Argument(rf"(?:{'|'.join(sheet.CHARACTERISTICS)}):-?\d{{1,3}}", "might:2"),
        "size-at-most": Argument(r"\d{1,3}", "2"),
        "size-at-least": Argument(r"\d{1,3}", "2"),
        "keyword": Argument(r"[\w-]+", "goblin"),
    },
    reactions={
        "fall": stamina.fall,
        "malice": _malice,
        "free-strike": _free_strike,
        "take-free-strike": _take_free_strike,
        "last-strike": _last_strike,
        "lose-recoveries": _lose_recoveries,
        "stand": _stand,
        "muster": lambda fight, minion, reason, at: squads.muster(fight, minion),
    },
    details={
        "malice": AMOUNT,
        "last-strike": AMOUNT,
        "lose-recoveries": AMOUNT,
        "free-strike": ("text",),
        "stand": (),
    },
    need_amounts=("malice", "lose-recoveries"),
    results=dict.fromkeys(("own-roll", "incoming-roll"), TIERS),
    never_spent=("max-stamina",),
    counts=("edge", "bane"),
    stats={
        "stamina": attrgetter("health"),
        "half-stamina": lambda it: it.max_health and it.max_health // 2,
        "level": attrgetter("level"),
        "highest-characteristic": sheet.highest,
    },
    damage_types=sheet.DAMAGE_TYPES,
    other_damage_types=False,
)
