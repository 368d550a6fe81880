"""As much of a Forge Steel encounter's JSON as bears on a fight."""

from typing import Annotated

from msgspec import Meta, field

from saveends.basics import limits
from saveends.games.draw_steel.forge_steel.elements import Count, Element, Shape, Whole
from saveends.games.draw_steel.forge_steel.shapes import Condition, Monster, State


class Adjustments(Shape, frozen=True, kw_only=True):
    """The Director's changes to the monsters of one slot."""

    add_ons: list[str] = field(default_factory=list, name="addOnIDs")
    items: list[str] = field(default_factory=list, name="itemIDs")
    level_adjustment: Whole = 0
    stamina_adjustment: Whole = 0
    minion_count_adjustment: Whole = 0
    convert_to_solo: bool = False
    stamina_damage: Count = 0
    stamina_temp: Count = 0
    conditions: list[Condition] = []


class Slot(Shape, frozen=True, kw_only=True):
    """So many of one monster. It holds them only once the encounter has been started."""

    monster: str = field(name="monsterID")
    count: Annotated[int, Meta(ge=0, le=limits.CREATURES)] = 1
    customization: Adjustments = Adjustments()
    monsters: list[Monster] = []
    state: State = State()


class Group(Element, frozen=True, kw_only=True):
    """Monsters who share a turn."""

    faction: str = ""
    slots: list[Slot] = []


class TerrainSlot(Shape, frozen=True, kw_only=True):
    """So many of one piece of terrain."""

    id: str = field(name="terrainID")
    terrain: list[Element] = []


class Encounter(Element, frozen=True, kw_only=True):
    """A `.ds-encounter`."""

    groups: list[Group]
    terrain: list[TerrainSlot] = []
    heroes: list[Element] = []
    objective: Element | None = None
    notes: list[Element] = []
    round: Whole = 0
    malice: Whole = 0
