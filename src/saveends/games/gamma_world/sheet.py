"""A Gamma World creature, and what the whole table keeps track of."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, get_args

from msgspec import field

from saveends.basics.forms import Count, Number, Positive, about
from saveends.engine import state
from saveends.engine.game.sheet_rules import SheetRules
from saveends.engine.play import fight as play_fight
from saveends.engine.state.messages import message
from saveends.games.common.defenses import require_types
from saveends.games.common.falling import Flier

Defense = Literal["ac", "fortitude", "reflex", "will"]
DEFENSES: tuple[Defense, ...] = get_args(Defense)
DEFENSE_NAMES = {"ac": "AC", "fortitude": "Fortitude", "reflex": "Reflex", "will": "Will"}
ActionKind = Literal["standard", "move", "minor", "free", "immediate", "opportunity"]
SKILLS = (
    *("acrobatics", "athletics", "conspiracy", "insight", "interaction"),
    *("mechanics", "nature", "perception", "science", "stealth"),
)
# The last three are 4th edition's, whose monsters are often borrowed.
DAMAGE_TYPES = (
    *("acid", "cold", "electricity", "fire", "force", "laser", "necrotic", "physical"),
    *("poison", "psychic", "radiation", "sonic", "lightning", "radiant", "thunder"),
)

Score = Annotated[Number | None, about("a defense")]


class Creature(Flier, kw_only=True):
    """A hero or a monster."""

    health: Annotated[Number | None, about("current hit points")] = field(default=None, name="hp")
    max_health: Annotated[Positive | None, about("maximum hit points")] = field(
        default=None, name="max-hp"
    )
    level: Annotated[Count | None, about("its level")] = None
    role: Annotated[str | None, about("such as Elite Controller, for the card")] = None
    keywords: Annotated[str | None, about("such as terrestrial,beast, for the card")] = None
    ac: Score = None
    fortitude: Score = None
    reflex: Score = None
    will: Score = None
    initiative: Annotated[Number | None, about("its initiative modifier")] = None
    perception: Annotated[Number | None, about("its Perception modifier")] = None
    skills: Annotated[dict[str, Number], about("other skills, such as stealth:6")] = field(
        default_factory=dict
    )
    rank: Annotated[
        Literal["standard", "elite", "solo"], about("elites and solos save better", bare=True)
    ] = "standard"
    resist: Annotated[dict[str, Count], about("such as fire:5,all:2")] = field(default_factory=dict)
    vulnerable: Annotated[dict[str, Count], about("such as cold:5")] = field(default_factory=dict)
    failures: Annotated[Count, about("death saves failed since its last rest")] = 0


class Scene(state.Scene, kw_only=True):
    """The one thing that belongs to no creature."""

    surprise: bool = False
    """Whether this round is the surprise round."""


Fight = play_fight.Fight[Creature, Scene]

DEFAULTS = {
    "ac": 15,
    "fortitude": 13,
    "reflex": 13,
    "will": 13,
    "initiative": 0,
    "perception": 0,
    "level": 1,
    "speed": 6,
}


def bloodied_value(creature: Creature) -> int | None:
    """Half of its maximum hit points, if they were entered."""
    return creature.max_health and creature.max_health // 2


class Sheets(SheetRules[Creature, Scene]):
    """Defenses, and a minion's one hit point."""

    asides = ("Also",)
    headings = {"fort": "fortitude", "ref": "reflex", "refl": "reflex", "perc": "perception"}

    def changed(self, fight: Fight, creature: Creature, changed: Mapping[str, Any]) -> None:
        require_types(DAMAGE_TYPES, creature.resist, creature.vulnerable)
        if creature.kind == "minion":
            if changed.get("health", 1) > 1 or changed.get("max_health", 1) > 1:
                fight.note(message("gamma-world.minion", creature))
            creature.max_health = 1
            creature.health = 1 if creature.health is None else min(1, creature.health)

    def stats(self, fight: Fight, creature: Creature) -> dict[str, float]:
        stats = super().stats(fight, creature)
        for defense in DEFENSES:
            if (base := getattr(creature, defense)) is not None:
                stats[defense] = fight.value(creature, defense, base)
        stats["elevation"] = creature.elevation
        return stats | ({"failures": creature.failures} if creature.failures else {})
