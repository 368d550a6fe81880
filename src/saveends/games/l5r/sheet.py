"""A character's sheet, and the limits that its rings give."""

import re
from functools import lru_cache
from typing import Annotated, Literal, get_args

from msgspec import Meta, field

from saveends.basics.errors import InvalidCommand
from saveends.basics.forms import Count, Positive, about, form_of
from saveends.basics.names import fold
from saveends.engine import state
from saveends.engine.play import fight as play_fight
from saveends.engine.play import sheets
from saveends.engine.state import Scene
from saveends.engine.state.messages import message
from saveends.engine.state.questions import Question

Ring = Literal["air", "earth", "fire", "water", "void"]
RINGS: tuple[Ring, ...] = get_args(Ring)
ActionType = Literal["attack", "scheme", "movement", "support"]
ACTIONS: tuple[ActionType, ...] = get_args(ActionType)
SKILLS = ("unarmed", "melee", "ranged", "fitness", "meditation", "tactics", "command")

RingValue = Annotated[Positive | None, about("a ring")]
Ranks = Annotated[Count | None, about("ranks in a skill")]
Hands = Annotated[int, Meta(ge=0, le=2)]


class Creature(state.Creature, kw_only=True):
    """A samurai or anyone else. Fatigue counts up from 0, so the engine's health goes unused."""

    speed: Annotated[Count | None, about("range bands in a turn with a Maneuver; 2")] = None
    air: RingValue = None
    earth: RingValue = None
    fire: RingValue = None
    water: RingValue = None
    void: RingValue = None
    rank: Annotated[Count | None, about("school rank")] = None
    stance: Annotated[Ring | None, about("the ring that its checks use")] = None
    unarmed: Ranks = None
    melee: Ranks = None
    ranged: Ranks = None
    fitness: Ranks = None
    meditation: Ranks = None
    tactics: Ranks = None
    command: Ranks = None
    skills: Annotated[dict[str, Count], about("any other skill, as NAME=RANKS", rest=True)] = field(
        default_factory=dict
    )
    weapon: Annotated[str | None, about("its readied weapon's name, or none", takes_none=True)] = (
        None
    )
    weapon_range: Annotated[str | None, about("the weapon's range, such as 1 or 1-2")] = None
    damage: Annotated[Count | None, about("the weapon's damage")] = None
    deadliness: Annotated[Count | None, about("the severity of its critical strikes")] = None
    qualities: Annotated[tuple[str, ...], about("the weapon's, such as snaring,cumbersome")] = ()
    armor: Annotated[Count | None, about("taken off damage")] = None
    hands: Annotated[Hands | None, about("hands in use: 0, 1 or 2")] = None
    items: Annotated[tuple[str, ...], about("things to use up, such as sand,torch")] = ()
    fatigue: Annotated[Count, about("fatigue so far")] = 0
    strife: Annotated[Count, about("strife so far")] = 0
    endurance: Annotated[Count | None, about("overrides 2 x (Earth + Fire)")] = None
    composure: Annotated[Count | None, about("overrides 2 x (Earth + Water)")] = None
    focus: Annotated[Count | None, about("overrides Air + Fire")] = None
    vigilance: Annotated[Count | None, about("overrides half of Air + Water")] = None
    void_points: Annotated[Count | None, about("Void points left, if they are counted")] = None
    unmasked: Annotated[bool, about("it has unmasked in this scene")] = False


Fight = play_fight.Fight[Creature, Scene]

USUAL_STANCE: Ring = "void"
USUAL_SPEED = 2
FISTS = {"damage": 1, "deadliness": 2}
DEFAULTS: dict[str, object] = {
    **dict.fromkeys(RINGS, 2),
    **FISTS,
    "rank": 1,
    "stance": USUAL_STANCE,
    "weapon_range": "0-1",
    "armor": 0,
    "hands": 0,
    "endurance": 8,
    "composure": 8,
    "focus": 4,
    "vigilance": 2,
}


def endurance(it: Creature) -> int | None:
    """The most fatigue that leaves a character on its feet."""
    if it.endurance is None and it.earth and it.fire:
        return 2 * (it.earth + it.fire)
    return it.endurance


def composure(it: Creature) -> int | None:
    """The most strife that leaves a character in control."""
    if it.composure is None and it.earth and it.water:
        return 2 * (it.earth + it.water)
    return it.composure


def focus(it: Creature) -> int | None:
    """The base of a ready character's initiative."""
    return it.air + it.fire if it.focus is None and it.air and it.fire else it.focus


def vigilance(it: Creature) -> int | None:
    """The base of a surprised character's initiative."""
    if it.vigilance is None and it.air and it.water:
        return (it.air + it.water + 1) // 2
    return it.vigilance


DERIVED = {"endurance": endurance, "composure": composure, "focus": focus, "vigilance": vigilance}
LIMITS = {"fatigue": "endurance", "strife": "composure"}


def derived(fight: Fight, it: Creature, stat: str) -> int:
    """One of `DERIVED`. If the rings do not give it, it is asked for or assumed."""
    value = DERIVED[stat](it)
    return int(fight.need(it, stat)) if value is None else value


def ranks(it: Creature, skill: str) -> int:
    """Ranks in a skill. One that is not on the sheet has none."""
    return (getattr(it, skill) or 0) if skill in SKILLS else it.skills.get(skill, 0)


def need_ranks(fight: Fight, it: Creature, skill: str) -> int:
    """Ranks in a skill that is about to be rolled. A table that asks is asked for them."""
    entered = getattr(it, skill) is not None if skill in SKILLS else skill in it.skills
    if entered or not fight.table.asks:
        return ranks(it, skill)
    question = Question(it.name, skill, message("l5r.ask-ranks", it, skill=skill), default="0")
    if (answer := fight.table.choose(fight, question, needed=True)) is not None:
        sheets.change(fight, it, form_of(Creature).read({skill: answer}))
    return ranks(it, skill)


def is_armed(it: Creature) -> bool:
    """Whether the sheet names or describes a weapon."""
    if it.weapon is not None:
        return fold(it.weapon) not in ("", "none", "no", "unarmed", "fists")
    return bool(it.qualities or it.weapon_range or (it.damage is not None and it.hands != 0))


@lru_cache(maxsize=256)
def read_range(text: str | int) -> range:
    """The bands in `2` or `1-3`."""
    found = re.fullmatch(r"(\d{1,3})(?: ?[-–] ?(\d{1,3}))?", str(text).strip())
    bands = range(int(found[1]), int(found[2] or found[1]) + 1) if found else None
    if not bands:
        raise InvalidCommand(f'A range is a band, or two from near to far (1-2), not "{text}".')
    return bands


def this_turn(it: Creature, deed: str) -> bool:
    """Whether something was marked as done since a character's turn began."""
    return it.marks.get(deed) == it.begun
