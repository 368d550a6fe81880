"""A fifth edition creature, and the numbers that follow from its sheet."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, Literal, get_args

from msgspec import field
from msgspec.structs import replace

from saveends.basics.forms import Count, Number, Positive, about, as_key, read_choice
from saveends.basics.names import pick
from saveends.engine.game.sheet_rules import SheetRules
from saveends.engine.play import fight as play_fight
from saveends.engine.play.turns import KEPT
from saveends.engine.state import Scene
from saveends.engine.state.messages import message
from saveends.games.common.falling import Flier
from saveends.games.dnd5e.tables import DAMAGE_TYPES, SKILLS, XP
from saveends.rules.prose.readings import Reading, Sentence

Ability = Literal["str", "dex", "con", "int", "wis", "cha"]
Size = Literal["tiny", "small", "medium", "large", "huge", "gargantuan"]
Kind = Literal[
    "aberration", "beast", "celestial", "construct", "dragon", "elemental", "fey",
    "fiend", "giant", "humanoid", "monstrosity", "ooze", "plant", "undead",
]  # fmt: skip
ABILITIES: tuple[Ability, ...] = get_args(Ability)
SIZES: tuple[Size, ...] = get_args(Size)
DEFAULTS = {"ac": 10, "speed": 30}
RESISTED = f"{KEPT}legendary-resistance"
"""The mark of how often it has used Legendary Resistance since its last long rest."""

Score = Annotated[Count, about("an ability score")]
Save = Annotated[Number | None, about("its whole bonus; else the ability's modifier")]
Speed = Annotated[Count | None, about("a speed, in feet")]
Hexed = Annotated[Ability | None, about("the ability that a hex hinders")]
Types = Annotated[tuple[str, ...], about("types of damage, such as fire,cold")]


class Creature(Flier, kw_only=True):
    """A hero or a monster."""

    health: Annotated[Count | None, about("current hit points")] = field(default=None, name="hp")
    max_health: Annotated[Positive | None, about("maximum hit points")] = field(
        default=None, name="max-hp"
    )
    reduced: int = 0
    """How far its conditions have brought that maximum down."""
    allowed: tuple[int, float] | None = None
    """The turn in which an ability has let it move, and how many feet of that are left."""
    ac: Annotated[Number | None, about("its Armor Class")] = None
    level: Annotated[Positive | None, about("a hero's level")] = None
    cr: Annotated[str | None, about("its challenge rating, such as 1/4")] = None
    xp: Annotated[Count | None, about("what it is worth; else as its rating says")] = None
    size: Annotated[Size, about("its size")] = "medium"
    true_shape: dict[str, Any] = {}
    """Its own size and speeds, while it has another shape."""
    type: Annotated[Kind, about("its creature type")] = "humanoid"
    fly: Speed = None
    swim: Speed = None
    climb: Speed = None
    burrow: Speed = None
    str_score: Score = field(default=10, name="str")
    dex_score: Score = field(default=10, name="dex")
    con_score: Score = field(default=10, name="con")
    int_score: Score = field(default=10, name="int")
    wis_score: Score = field(default=10, name="wis")
    cha_score: Score = field(default=10, name="cha")
    str_save: Save = None
    dex_save: Save = None
    con_save: Save = None
    int_save: Save = None
    wis_save: Save = None
    cha_save: Save = None
    initiative: Save = None
    skills: Annotated[dict[str, Number], about("whole bonuses, such as athletics:5")] = {}
    proficiency: Annotated[Number, about("its proficiency bonus")] = 2
    attacks: Annotated[Positive, about("how many its Attack action holds")] = 1
    resist: Types = ()
    vulnerable: Types = ()
    immunities: Annotated[tuple[str, ...], about("types of damage, and conditions")] = field(
        default=(), name="immune"
    )
    immune: tuple[str, ...] = field(default=(), name="immune-conditions")
    legendary: Annotated[Count, about("its legendary actions in a round")] = 0
    legendary_resistance: Annotated[Count, about("the saves that it can turn in a day")] = 0
    casts: Annotated[bool, about("its player is offered Shield when it is hit")] = True
    counters: Annotated[dict[str, Number], about("its named numbers, such as heads:5")] = {}
    senses: Annotated[str, about("such as darkvision 60 ft.")] = ""
    languages: Annotated[str, about("what it speaks")] = ""
    gear: Annotated[str, about("what it carries")] = ""
    successes: Annotated[Count, about("death saves made")] = 0
    failures: Annotated[Count, about("death saves failed")] = 0

    def modifier(self, ability: str) -> int:
        """What an ability score adds to a roll."""
        return (int(getattr(self, f"{ability}_score")) - 10) // 2

    def bonus(self, field: str, ability: str) -> int:
        """A whole bonus such as `dex_save` or `initiative`, or else the ability's modifier."""
        return self.modifier(ability) if (whole := getattr(self, field)) is None else int(whole)

    def skill(self, name: str) -> int:
        """Its bonus in a skill, or in a plain ability."""
        return self.skills.get(name, self.modifier(SKILLS.get(name, name)))

    def outsizes(self, other: "Creature") -> int:
        """By how many sizes it is the larger."""
        return SIZES.index(self.size) - SIZES.index(other.size)

    @property
    def worth(self) -> int | None:
        """Its XP."""
        return XP.get(self.cr or "") if self.xp is None else self.xp

    @property
    def legendary_left(self) -> int:
        """The legendary actions that it has until its next turn."""
        return max(0, self.legendary - self.spent.count("legendary"))


Fight = play_fight.Fight[Creature, Scene]


def resistance_left(fight: Fight, creature: Creature) -> int:
    """Its uses of Legendary Resistance until a long rest, by its sheet or by a trait."""
    uses = max(creature.legendary_resistance, fight.value(creature, "legendary-resistance", 0))
    return max(0, int(uses) - creature.marks.get(RESISTED, 0))


def speed_of(fight: Fight, creature: Creature, mode: str = "walk") -> int:
    """A speed as it stands. In a mode that it has none for, it is the walking one."""
    speeds = (getattr(creature, mode, None), creature.speed, DEFAULTS["speed"])
    return int(fight.value(creature, "speed", next(it for it in speeds if it is not None)))


def allowance(fight: Fight, creature: Creature) -> float:
    """How far an ability has let it move just now, besides its own movement."""
    turn, feet = creature.allowed or (0, 0)
    return feet if fight.scene.round and turn == fight.scene.turns else 0


def movement_left(fight: Fight, creature: Creature, mode: str = "walk") -> float:
    """How many more feet it can move."""
    if (extra := allowance(fight, creature)) and creature.name not in fight.scene.acting:
        return extra
    own = speed_of(fight, creature, mode) * fight.value(creature, "strides", 1)
    return max(0, own - (creature.moved or 0)) + extra


class Sheets(SheetRules[Creature, Scene]):
    """Types of damage and skills are the game's own, and one list holds every immunity."""

    stat_names = {"ac": "AC"}
    tried_as = {"save": [("save", {"ability": "con"})], "cast": [("cast", {"spell": "shield"})]}

    def changed(self, fight: Fight, creature: Creature, changed: Mapping[str, Any]) -> None:
        for key in ("resist", "vulnerable"):
            typed = (pick("damage type", it, DAMAGE_TYPES) for it in getattr(creature, key))
            setattr(creature, key, tuple(typed))
        known = (*DAMAGE_TYPES, *fight.book.names, *fight.book.removed)
        creature.immunities = tuple(pick("immunity", it, known) for it in creature.immunities)
        creature.immune = tuple(it for it in creature.immunities if it not in DAMAGE_TYPES)
        creature.skills = {pick("skill", it, SKILLS): n for it, n in creature.skills.items()}
        creature.counters = {as_key(it): n for it, n in creature.counters.items()}
        if creature.cr is not None and creature.cr not in XP:
            fractions = {"0.125": "1/8", "0.25": "1/4", "0.5": "1/2", "½": "1/2", "¼": "1/4"}
            creature.cr = read_choice("cr", fractions.get(creature.cr, creature.cr), tuple(XP))
        if "max_health" in changed:
            creature.reduced = 0
        if changed.get("health"):
            creature.successes = creature.failures = 0

    def trait(self, name: str, reading: Reading) -> Reading:
        """A trait that gives Legendary Resistance has as many uses as its name says, or three."""
        daily = re.search(r"(?i)\b(\d{1,3})/day", name)
        if [getattr(it, "on", None) for it in reading.rules] != ["legendary-resistance"]:
            return reading
        rule = replace(reading.rules[0], add=(uses := int(daily[1]) if daily else 3))
        understood = str(message("dnd5e.resists-daily", uses=uses))
        return Reading((Sentence(rule.says, (rule,), reading.shown, understood),))

    def prose_of(self, ability: Mapping[str, str]) -> tuple[()]:
        return ()

    def stats(self, fight: Fight, creature: Creature) -> dict[str, float]:
        stats = {
            "ac": creature.ac and fight.value(creature, "ac", creature.ac),
            "movement": movement_left(fight, creature),
            "exhaustion": creature.level_in("exhaustion"),
            "successes": creature.successes,
            "failures": creature.failures,
            "xp": creature.worth,
            "legendary": creature.legendary_left,
            "legendary-resistance": resistance_left(fight, creature),
        }
        return super().stats(fight, creature) | {k: n for k, n in stats.items() if n is not None}
