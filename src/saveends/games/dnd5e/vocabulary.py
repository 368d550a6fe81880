"""The words that fifth edition adds to the rule language."""

from collections.abc import Iterator
from operator import attrgetter
from typing import get_args

from saveends.basics.errors import unknown
from saveends.engine.play import effects, reactions
from saveends.engine.play.matching import InPlay
from saveends.engine.play.standard import STANDARD
from saveends.engine.state.events import Flip
from saveends.engine.state.messages import message
from saveends.engine.state.records import Effect
from saveends.engine.state.situation import Situation
from saveends.games.common.falling import FALLING_TESTS
from saveends.games.dnd5e import hit_points
from saveends.games.dnd5e.actions import take_named
from saveends.games.dnd5e.attacks import sight_bans
from saveends.games.dnd5e.movement import FALLS, allow_move, spend_move
from saveends.games.dnd5e.shapes import become, reshape, split
from saveends.games.dnd5e.sheet import ABILITIES, SIZES, Creature, Fight, Kind, speed_of
from saveends.games.dnd5e.tables import DAMAGE_TYPES, SKILLS, WORDS, Hold, Spell
from saveends.games.dnd5e.turns import RECHARGE, renew
from saveends.rules.index import Rulebook
from saveends.rules.vocabulary import Argument, Probe, Test


def _adjacent(fight: Fight, _: Creature, __: Effect | None, at: Situation) -> bool:
    """A melee attacker is, and any other is not, unless the table has said."""
    if at.facts & {"near", "far"}:
        return "near" in at.facts
    near = "melee" in at.facts
    said = message("dnd5e.assumed-adjacent", at.actor, at.target or "", near=near)
    fight.assume(said, Flip("adjacent", "no" if near else "yes"))
    return near


def _source_in_sight(fight: Fight, bearer: Creature, _: Effect | None, at: Situation) -> bool:
    if at.facts.isdisjoint({"source-seen", "source-unseen"}):
        fight.assume(message("dnd5e.assumed-seen", bearer), Flip("source-seen", "no"))
    return "source-unseen" not in at.facts


def _sees_actor(fight: Fight, viewer: Creature, _: Effect | None, at: Situation) -> bool:
    actor = fight.creature(at.actor)
    return actor is not None and not sight_bans(fight, viewer, actor, at)


def _much_smaller(fight: Fight, creature: Creature, play: InPlay, _: str) -> bool:
    return fight.creatures.peek(play.rule.bearer).outsizes(creature) >= 2


def _copies(fight: Fight, creature: Creature, _: InPlay, argument: str) -> bool:
    name, least = argument.split(":")
    return len(effects.having(creature, name)) >= int(least)


def _check_tables(book: Rulebook) -> Iterator[tuple[str, str]]:
    for table in ("spells", "holds"):
        for name in book.tables[table].keys() - book.conditions.keys():
            yield f"{table}.{name}", unknown("condition", name, book.names)
    for name, hold in book.tables["holds"].items():
        for skill in {*hold.skills} - {*SKILLS, *ABILITIES} if hold.skills else [""]:
            yield f"holds.{name}, skills", unknown("skill", skill, SKILLS)


def _is_reeled_in(fight: Fight, _: Creature, effect: Effect | None, at: Situation) -> bool:
    """Whether its source pulls it with an ability or a blow. A bare `pull` has no other fact."""
    is_part_of_more = bool(fight.now.ability or at.facts - {"pull"})
    return bool(effect and is_part_of_more and "pull" in at.facts and at.actor == effect.source)


_TESTS: dict[str, Test] = {
    "adjacent": _adjacent,
    "source-in-sight": _source_in_sight,
    "sees-actor": _sees_actor,
    "immobile": lambda fight, it, effect, at: not speed_of(fight, it, it.aloft),
    "above-zero": lambda fight, it, effect, at: it.health,
    "has-moved": lambda fight, it, effect, at: it.moved,
    "has-acted": lambda fight, it, effect, at: any(d.startswith("action/") for d in it.spent),
    "reeled-in": _is_reeled_in,
    "first-round": lambda fight, it, effect, at: fight.scene.round == 1,
    "of-its-ability": lambda fight, it, effect, at: effect and effect.text in at.facts,
    "maximum-is-stale": lambda fight, it, effect, at: (
        (it.reduced or "max-hp" in fight.subjects[it.name])
        and hit_points.maximum_due(fight, it) != it.max_health
    ),
}
_PROBES: dict[str, Probe] = {
    "is": lambda fight, it, play, kind: it.type == kind,
    "immune": lambda fight, it, play, name: name in it.immunities,
    "size-at-most": lambda fight, it, play, size: SIZES.index(it.size) <= SIZES.index(size),
    "hp-at-most": lambda fight, it, play, most: it.health is not None and it.health <= int(most),
    "much-smaller": _much_smaller,
    "copies": _copies,
}

VOCABULARY = STANDARD.plus(**WORDS).plus(
    facts=(*ABILITIES, *SKILLS),
    tests=FALLING_TESTS | _TESTS,
    probes=_PROBES,
    arguments={
        "is": Argument("|".join(get_args(Kind)), "undead"),
        "immune": Argument(r"[\w-]+", "poison"),
        "size-at-most": Argument("|".join(SIZES), "large"),
        "copies": Argument(r"[\w-]+:\d{1,6}", "grappling:2"),
        "hp-at-most": Argument(r"\d{1,6}", "20"),
    },
    reactions={
        "attach": reactions.extend,
        "death-save": hit_points.death_save,
        "fail-death-save": hit_points.fail_death_save,
        "fit-maximum": hit_points.fit_maximum,
        "drain": hit_points.drain,
        "take": take_named,
        "allow-move": allow_move,
        "spend-move": spend_move,
        "reshape": reshape,
        "renew": renew,
        "split": split,
        "become": become,
        "fall": FALLS.reaction,
        "recharge": RECHARGE.reaction,
    },
    stats={
        "hp": attrgetter("health"),
        "half-hp": lambda it: it.max_health and it.max_health // 2,
        "hp-unless-stable": lambda it: (
            None if it.health or effects.having(it, "stable") else it.health
        ),
        "level": attrgetter("level"),
        "proficiency": attrgetter("proficiency"),
    },
    damage_types=DAMAGE_TYPES,
    tables={"spells": Spell, "holds": Hold},
    check_tables=_check_tables,
)
