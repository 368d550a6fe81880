"""The game's lists and numbers, and the rows that a rules file can change."""

import tomllib
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct


def text_of(name: str) -> str:
    """One of the game's data files."""
    return Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8")


_TABLES = tomllib.loads(text_of("tables"))
DAMAGE_TYPES: tuple[str, ...] = tuple(_TABLES["damage-types"])
ABILITY_NAMES: dict[str, str] = _TABLES["abilities"]
SKILLS: dict[str, str] = {it: key for key, names in _TABLES["skills"].items() for it in names}
BUDGETS: dict[str, list[int]] = _TABLES["budgets"]
XP: dict[str, int] = _TABLES["xp"]
CONDITIONS: tuple[str, ...] = tuple(_TABLES["conditions"])
WORDS: dict[str, Any] = _TABLES["words"]
PROSE: dict[str, Any] = _TABLES["prose"]


class Spell(Struct, frozen=True):
    """How `cast` puts on the condition of the same name."""

    action: Literal["action", "bonus", "reaction"] = "action"
    concentration: bool = True
    lingers: bool = False
    """The concentration goes on when nobody is under the spell."""
    save: Literal["str", "dex", "con", "int", "wis", "cha"] | None = None
    sight: bool = False
    type: str | None = None
    """The only type of creature that it works on."""
    personal: bool = False
    magic: bool = True
    amount: int | None = None


class Hold(Struct, frozen=True):
    """How a creature escapes the condition of the same name."""

    skills: tuple[str, ...]
    contested: bool = False
    """The holder rolls Athletics, in the place of a DC or a save."""
    others: bool = False
    """Another creature may take the action."""
