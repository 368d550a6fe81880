"""Glass Empires, as the engine sees it."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from saveends.engine import commands
from saveends.engine.game import Game
from saveends.games.glass_empires import grapples, hazards, order, rolls, sheet, strikes, wounds
from saveends.games.glass_empires.sheet import Creature, Scene
from saveends.games.glass_empires.sheet_rules import Sheets
from saveends.games.glass_empires.strikes import SAVE_ACTION
from saveends.games.glass_empires.tactics import Tactics
from saveends.games.glass_empires.vocabulary import VOCABULARY

if TYPE_CHECKING:
    from saveends.rules.prose.reader import Prose


class GlassEmpires(Game[Creature, Scene]):
    """Saves with five results, two actions a turn, and the PCs before the NPCs."""

    name = "glass-empires"
    title = "Glass Empires"
    credit = (
        "Glass Empires is by Saki, published by Cyclopean. Save Ends runs its mechanics, describes"
        " them in its own words, and is not affiliated with or endorsed by either."
    )
    rules = Path(__file__).with_name("conditions.toml").read_text(encoding="utf-8")
    display = Path(__file__).with_name("display.toml").read_text(encoding="utf-8")
    creature = Creature
    scene = Scene
    defaults = sheet.DEFAULTS
    commands = (
        *commands.COMMON,
        *(strikes.Attack, strikes.Hit, grapples.Grapple, grapples.Shove, grapples.Move),
        *(hazards.Apply, hazards.Check, hazards.Extinguish, hazards.Submerge, hazards.Jolt),
        hazards.Panic,
    )
    actions = ("action", SAVE_ACTION, "full-turn", "free")
    slots = {
        "action": ("first", "second"),
        SAVE_ACTION: ("first", "second"),
        "full-turn": ("first",),
    }
    costs = {"hit": SAVE_ACTION, "move": "action", "stand": "action", "lie": "free"}

    vocabulary = VOCABULARY
    dice = rolls.Dice()
    sheets = Sheets()
    turns = order.Turns()
    budget = order.Budget()
    health = wounds.HitPoints()
    grammar = strikes.StrikeGrammar
    tactics = Tactics

    @cached_property
    def prose(self) -> "type[Prose]":
        from saveends.games.glass_empires.prose import GlassProse

        return GlassProse
