"""A Glass Empires character, and what the whole table keeps track of."""

from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import Meta, field

from saveends.basics import limits
from saveends.basics.forms import Count, Number, Positive, Quantity, about
from saveends.engine import state
from saveends.engine.play import fight as play_fight
from saveends.engine.play.health import read_type
from saveends.engine.state.events import Flip
from saveends.engine.state.messages import message
from saveends.rules.vocabulary import StatReader

Weight = Annotated[float, Meta(ge=0.001, le=limits.NUMBER)]

DEFAULTS = {
    "hd": 1,
    "level": 0,
    "speed": 25,
    "height": 5,
    "weight": 15,
    "max_load": 10,
    "damage": 2,
}
DEFENSES = ("resistance", "weakness", "immunity")
HP_PER_POWER = 4


class Creature(state.Creature, kw_only=True):
    """A PC or an NPC."""

    health: Annotated[Number | None, about("current HP")] = field(default=None, name="hp")
    max_health: Annotated[Positive | None, about("maximum HP; else 4 x Power, given hd")] = field(
        default=None, name="max-hp"
    )
    hd: Annotated[Count | None, about("Hit Dice; Power is hd + level")] = None
    level: Annotated[Count | None, about("its level")] = None
    weight: Annotated[Weight | None, about("in stone")] = None
    load: Annotated[Quantity | None, about("what it carries, in stone")] = None
    max_load: Annotated[Quantity | None, about("the most that it can move with, in stone")] = None
    height: Annotated[Quantity | None, about("in feet")] = None
    armor_points: Annotated[Count, about("used up by physical damage, before HP")] = 0
    damage: Annotated[Count | None, about("what its Strike deals on a Pass")] = None
    resistance: Annotated[tuple[str, ...], about("types of damage that it halves")] = ()
    weakness: Annotated[tuple[str, ...], about("types of damage that it takes double")] = ()
    immunity: Annotated[tuple[str, ...], about("types of damage that it ignores")] = ()


class Scene(state.Scene, kw_only=True):
    """What belongs to no one character."""

    harmed: tuple[str, ...] = ()
    """The groups that a Strike has harmed since the last `start` or `finish`."""


Fight = play_fight.Fight[Creature, Scene]


def usual(character: Creature, attribute: str) -> float:
    """A stat or its default, for cards and standing rules, which cannot ask."""
    value: float | None = getattr(character, attribute)
    return DEFAULTS[attribute] if value is None else value


def power(character: Creature) -> int:
    """HD + level."""
    return int(usual(character, "hd") + usual(character, "level"))


def need_power(fight: Fight, character: Creature) -> None:
    """Ask for, or report the assumption of, whatever part of Power nobody entered."""
    fight.need(character, "hd")
    fight.need(character, "level")


STATS: dict[str, StatReader] = {
    "hp": lambda it: it.health,
    "hd": lambda it: it.hd,
    "level": lambda it: it.level,
    "power": power,
    "load": lambda it: it.load,
    "max-load": lambda it: usual(it, "max_load"),
    "half-load": lambda it: -(-usual(it, "max_load") // 2),
}


def complete(fight: Fight, character: Creature, changed: Mapping[str, Any]) -> None:
    """Fill in what follows from the attributes that were just entered."""
    for defense in DEFENSES:
        if defense in changed:
            setattr(character, defense, tuple(read_type(fight, it) for it in changed[defense]))
    if changed.get("load"):
        fight.need(character, "max_load")
    if changed.get("health", 0) < 0:
        need_power(fight, character)
    if character.hd is not None and character.health is None and character.max_health is None:
        if character.level is None:
            character.level = 0
            fight.assume(message("glass-empires.no-level"), Flip("level"))
        character.max_health = max(1, min(limits.NUMBER, HP_PER_POWER * power(character)))
