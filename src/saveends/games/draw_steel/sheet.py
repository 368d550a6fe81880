"""A Draw Steel creature, and what the whole table keeps track of."""

import re
from functools import lru_cache
from typing import Annotated, Literal, get_args

from msgspec import field

from saveends.basics.errors import InvalidCommand
from saveends.basics.forms import Count, Number, Positive, about, as_key
from saveends.engine import state
from saveends.engine.play import fight as play_fight
from saveends.engine.state.messages import message
from saveends.games.common.falling import Flier

Characteristic = Literal["might", "agility", "reason", "intuition", "presence"]
CHARACTERISTICS: tuple[Characteristic, ...] = get_args(Characteristic)
DAMAGE_TYPES = (
    *("acid", "cold", "corruption", "fire", "holy"),
    *("lightning", "poison", "psychic", "sonic"),
)

SURGES = "surges"
"""The name of their counter."""

Score = Annotated[Number | None, about("a characteristic")]
KitBonus = Annotated[
    tuple[Number, ...], about("added to a hero's free strike at each tier, such as 0,0,4")
]


class Creature(Flier, kw_only=True):
    """A hero or a monster. A minion's `health` is its share of its squad's pool."""

    health: Annotated[Number | None, about("current Stamina")] = field(default=None, name="stamina")
    max_health: Annotated[Positive | None, about("maximum Stamina")] = field(
        default=None, name="max-stamina"
    )
    level: Annotated[Count | None, about("its level")] = None
    role: Annotated[str | None, about("such as Elite Brute, for the card")] = None
    ancestry: Annotated[str | None, about("such as Giant, for the card")] = None
    ev: Annotated[str | None, about("its encounter value, for `difficulty`")] = None
    size: Annotated[str | None, about("1T, 1S, 1M, 1L, 2, 3 and on")] = None
    might: Score = None
    agility: Score = None
    reason: Score = None
    intuition: Score = None
    presence: Score = None
    stability: Annotated[Number | None, about("squares taken off forced movement")] = None
    free_strike: Annotated[Count | None, about("a monster's free strike damage")] = None
    recoveries: Annotated[Count | None, about("Recoveries left")] = None
    max_recoveries: Annotated[Count | None, about("Recoveries after a respite")] = None
    recovery_bonus: Annotated[Number, about("added to what a Recovery heals")] = 0
    melee_bonus: KitBonus = ()
    ranged_bonus: KitBonus = ()
    victories: Annotated[Count, about("Victories, which set the opening Malice")] = 0
    resource: Annotated[str | None, about("a hero's heroic resource, such as focus")] = None
    gains: Annotated[dict[str, str], about("its own gains of that, such as start:1d3+1")] = field(
        default_factory=dict
    )
    subclass: Annotated[str | None, about("its order, aspect or tradition")] = None
    domains: Annotated[tuple[str, ...], about("a conduit's domains")] = ()
    counters: Annotated[dict[str, Number], about("its counters, such as surges:2")] = field(
        default_factory=dict
    )
    turns: Annotated[Positive, about("turns a round")] = 1
    consecutive: Annotated[bool, about("whether it may take two turns in a row")] = True
    save_on: Annotated[Number, about("what a saving throw needs")] = 6
    end_effect: Annotated[Count | None, about("the damage that End Effect costs")] = None
    end_effects: Annotated[Positive, about("how many effects End Effect ends")] = 1
    immunity: Annotated[dict[str, Count], about("such as fire:5,all:2")] = field(
        default_factory=dict
    )
    weakness: Annotated[dict[str, Count], about("such as holy:3")] = field(default_factory=dict)
    captain: Annotated[
        str | None, about("a squad's captain", names="creature", takes_none=True)
    ] = None
    boost: int = 0
    """The Stamina that a minion's captain adds to its `max_health`."""

    @property
    def recovery_value(self) -> int:
        """What a Recovery heals."""
        return max(0, (self.max_health or 0) // 3 + self.recovery_bonus)

    @property
    def worth(self) -> int:
        """What a minion adds to its squad's pool."""
        return (self.max_health or 0) + self.boost


class Scene(state.Scene, kw_only=True):
    """The Director's and the heroes' shared resources."""

    malice: int = 0
    tokens: int = 0
    opener: str | None = None
    """The side that opens each round."""
    captains: tuple[str, ...] = ()
    """Who has ever been made a captain, so that other turns need not look for a squad."""
    cuts_in: str | None = None
    """Who has claimed the next turn, whichever side's it would be."""
    villain_round: int = 0
    """The last round in which a villain action was used."""
    feature_turn: int = 0
    """The last turn in which a Malice feature was bought."""
    malicious_rounds: tuple[int, ...] = ()
    """The rounds in which Malicious Strike was bought."""
    extra: dict[str, int] = field(default_factory=dict)
    """Extra main actions, as from a critical hit, to be used before this turn ends."""


Fight = play_fight.Fight[Creature, Scene]

DEFAULTS = dict.fromkeys((*CHARACTERISTICS, "stability"), 0) | {
    "level": 1,
    "speed": 5,
    "size": "1M",
    "free_strike": 1,
}


@lru_cache(maxsize=64)
def read_size(size: str) -> tuple[int, int]:
    """A size as squares and then, within size 1, as a step from tiny to large."""
    found = re.fullmatch(r"1([TSML])|([1-9]\d?)", size.strip().upper())
    if not found:
        raise InvalidCommand(f'size is 1T, 1S, 1M, 1L or a number from 2, not "{size}".')
    return int(found[2] or 1), "TSML".index(found[1] or "M")


def size_of(fight: Fight, creature: Creature) -> tuple[int, int]:
    """A creature's size. Cards and boards need it too, so a missing one is never asked for."""
    if creature.size is None:
        fight.assume(message("assumed.stat", creature, stat="size", value="1M"))
    return read_size(creature.size or "1M")


def keywords_of(creature: Creature) -> tuple[str, ...]:
    """The keywords of a creature's ancestry, as keys."""
    return _keywords_in(creature.ancestry or "")


@lru_cache(maxsize=1024)
def _keywords_in(ancestry: str) -> tuple[str, ...]:
    return tuple(as_key(word) for word in ancestry.split(",") if word.strip())


def best(fight: Fight, creature: Creature, among: tuple[Characteristic, ...]) -> int:
    """The highest of some characteristics."""
    return int(max([fight.need(creature, name) for name in among]))


def highest(creature: Creature) -> int:
    """The highest of the characteristics that are on a creature's sheet."""
    scores = (getattr(creature, name) for name in CHARACTERISTICS)
    return max((score for score in scores if score is not None), default=0)
