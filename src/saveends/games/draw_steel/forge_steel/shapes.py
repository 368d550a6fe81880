"""As much of a Forge Steel creature's JSON as bears on a fight. The rest is never walked."""

from typing import Annotated, Any, Literal

from msgspec import Meta, field

from saveends.games.draw_steel.forge_steel.elements import Count, Element, Feature, Shape, Whole


class Level(Shape, frozen=True, kw_only=True):
    """What one level brings."""

    level: Whole
    features: list[Feature] = []


class Source(Element, frozen=True, kw_only=True):
    """An ancestry, a career or a complication."""

    features: list[Feature] = []


class Score(Shape, frozen=True, kw_only=True):
    """A characteristic, or a bonus to one."""

    characteristic: str
    value: Whole


class Size(Shape, frozen=True, kw_only=True):
    """A size. Only size 1 has a letter."""

    value: Count = 1
    mod: str = ""

    def __str__(self) -> str:
        return str(self.value) if self.value > 1 else f"1{self.mod or 'M'}"


# Abilities


class Usage(Shape, frozen=True, kw_only=True):
    """The action that an ability takes."""

    usage: str
    free: bool = False
    trigger: str = ""
    time: str = ""
    qualifiers: list[str] = []
    order: Count | None = None


class Distance(Shape, frozen=True, kw_only=True):
    """One of an ability's distances."""

    type: str
    value: Whole = 0
    value2: Whole = 0
    within: Whole = 0
    special: str = ""
    qualifier: str = ""


class Roll(Shape, frozen=True, kw_only=True):
    """A power roll or a test."""

    characteristic: list[str] = []
    bonus: Whole = 0
    tier1: str
    tier2: str
    tier3: str

    @property
    def tiers(self) -> tuple[str, str, str]:
        """Its results."""
        return self.tier1, self.tier2, self.tier3


class Section(Shape, frozen=True, kw_only=True):
    """Text, a roll, a field with a heading, or the place for other features' text."""

    type: str
    text: str = ""
    roll: Roll | None = None
    name: str = ""
    value: Whole = 0
    repeatable: bool = False
    effect: str = ""
    tag: str = ""


class Ability(Element, frozen=True, kw_only=True):
    """An ability, before any bonus. Its `description` is flavor."""

    type: Usage
    keywords: list[str] = []
    distance: list[Distance] = []
    target: str = ""
    cost: Count | Literal["signature"] = 0
    repeatable: bool = False
    sections: Annotated[list[Section], Meta(max_length=50)]


# What features hold


class Modifier(Shape, frozen=True, kw_only=True):
    """A number that may grow with its owner, and what it is added to."""

    value: Whole = 0
    value_from_controller: str | None = None
    value_characteristics: list[str] = []
    value_characteristic_multiplier: Whole = 1
    value_per_level: Whole = 0
    value_per_echelon: Whole = 0
    field: str = ""
    keywords: list[str] = []
    damage_type: str = ""
    type: str = ""


class Tiers(Shape, frozen=True, kw_only=True):
    """A kit's damage bonus."""

    tier1: Whole
    tier2: Whole
    tier3: Whole


class Kit(Source, frozen=True, kw_only=True):
    """A kit. Its Stamina is for each echelon."""

    stamina: Whole = 0
    speed: Whole = 0
    stability: Whole = 0
    disengage: Whole = 0
    melee_damage: Tiers | None = None
    ranged_damage: Tiers | None = None
    melee_distance: Whole = 0
    ranged_distance: Whole = 0


class Gain(Shape, frozen=True, kw_only=True):
    """One way to gain a heroic resource, or surges."""

    tag: str = ""
    trigger: str = ""
    value: str | Whole = ""
    frequency: str = ""
    condition: str = ""
    resource: str = ""
    replaces_tags: list[str] = []


class Threshold(Shape, frozen=True, kw_only=True):
    """A feature that holds while the hero has so much of a resource."""

    resource: str = ""
    value: Whole
    level: Whole = 1
    feature: Feature


class Resource(Shape, frozen=True, kw_only=True):
    """A heroic or an epic resource."""

    type: str = "heroic"
    gains: list[Gain] = []
    thresholds: list[Threshold] = []
    details: str = ""
    value: Whole = 0


class Domain(Element, frozen=True, kw_only=True):
    """A conduit's or a censor's domain."""

    default_features: list[Feature] = []
    resource_gains: list[Gain] = []


class Title(Source, frozen=True, kw_only=True):
    """A title, which gives one of its features."""

    chosen: str = field(default="", name="selectedFeatureID")


class Imbuement(Shape, frozen=True, kw_only=True):
    """An enhancement of an item."""

    level: Whole = 1
    feature: Feature


class Item(Element, frozen=True, kw_only=True):
    """A treasure."""

    type: str = ""
    effect: str = ""
    count: Whole = 1
    features_by_level: list[Level] = []
    imbuements: list[Imbuement] = []


class RollModifier(Shape, frozen=True, kw_only=True):
    """An edge or a bane on some rolls."""

    modifier: str
    roll_type: str
    skills: list[str] = []
    skill_lists: list[str] = []
    characteristics: list[str] = []
    condition: str = ""


class Option(Shape, frozen=True, kw_only=True):
    """What one setting of a switch gives."""

    value: str | Whole = ""
    feature: Feature


# Creatures


class Condition(Shape, frozen=True, kw_only=True):
    """A condition that a creature has, with no source."""

    type: str
    text: str = ""
    ends: str = ""


class State(Shape, frozen=True, kw_only=True):
    """How a hero, a monster or a squad stands."""

    stamina_damage: Whole = 0
    stamina_temp: Count = 0
    recoveries_used: Count = 0
    surges: Count = 0
    victories: Count = 0
    conditions: list[Condition] = []
    inventory: list[Item] = []
    titles: list[Title] = []
    notes: str = ""
    hidden: bool = False
    defeated: bool = False
    captain: str | None = field(default=None, name="captainID")


class Subclass(Element, frozen=True, kw_only=True):
    """One of a class's subclasses."""

    selected: bool = False
    features_by_level: list[Level] = []
    abilities: list[dict[str, Any]] = []


class HeroClass(Element, frozen=True, kw_only=True):
    """A class, with every level of it."""

    level: Annotated[int, Meta(ge=1, le=100)]
    characteristics: list[Score] = []
    features_by_level: list[Level]
    abilities: list[dict[str, Any]] = []
    subclasses: list[Subclass] = []


class Culture(Element, frozen=True, kw_only=True):
    """A culture."""

    language: Feature | None = None
    environment: Feature | None = None
    organization: Feature | None = None
    upbringing: Feature | None = None


class Customization(Shape, frozen=True, kw_only=True):
    """A player's changes to one ability or feature."""

    of: str = field(name="abilityID")
    name: str = ""
    description: str = ""
    notes: str = ""
    cost_modifier: Whole = 0
    distance_bonus: Whole = 0
    damage_bonus: Whole = 0
    characteristic: str | None = None


class Hero(Element, frozen=True, kw_only=True):
    """A `.ds-hero`."""

    ancestry: Source | None = None
    culture: Culture | None = None
    career: Source | None = None
    hero_class: HeroClass | None = field(default=None, name="class")
    complication: Source | None = None
    features: list[Feature] = []
    state: State = State()
    ability_customizations: list[Customization] = []


class Role(Shape, frozen=True, kw_only=True):
    """What kind of monster it is."""

    type: str = ""
    organization: str = ""


class Speed(Shape, frozen=True, kw_only=True):
    """How a monster moves."""

    value: Count
    modes: list[str] | str = []


class RetainerLevel(Shape, frozen=True, kw_only=True):
    """What a retainer gains at one level."""

    level: Whole
    feature: Feature


class Retainer(Shape, frozen=True, kw_only=True):
    """How far a retainer has grown past its stat block."""

    level: Annotated[int, Meta(ge=0, le=100)] = 0
    features_by_level: list[RetainerLevel] = []


class Monster(Source, frozen=True, kw_only=True):
    """A `.ds-monster`."""

    level: Annotated[int, Meta(ge=0, le=100)]
    role: Role = Role()
    keywords: list[str] = []
    encounter_value: Count = 0
    size: Size = Size()
    speed: Speed
    stamina: Whole
    stability: Whole = 0
    free_strike_damage: Count = 0
    free_strike_type: str = ""
    characteristics: list[Score] = []
    with_captain: str = ""
    retainer: Retainer | None = None
    state: State = State()


class Summon(Shape, frozen=True, kw_only=True):
    """A creature that a hero can call up."""

    monster: Monster


class MonsterGroup(Element, frozen=True, kw_only=True):
    """A `.ds-monster-group`."""

    monsters: list[Monster]
    malice: list[Element] = []
