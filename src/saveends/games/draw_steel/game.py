"""Draw Steel, as the engine sees it."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from saveends.engine import commands
from saveends.engine.game import Game
from saveends.games.draw_steel import maneuvers, overrides, resources, sheet
from saveends.games.draw_steel.attacks import Attack, Charge, FreeStrike
from saveends.games.draw_steel.budget import Budget
from saveends.games.draw_steel.difficulty import EncounterValue
from saveends.games.draw_steel.hero_tiers import HeroTierGrammar
from saveends.games.draw_steel.heroes.victories import Finish
from saveends.games.draw_steel.order import Turns
from saveends.games.draw_steel.rolls import Dice
from saveends.games.draw_steel.sheet import Creature, Scene
from saveends.games.draw_steel.sheet_rules import Sheets
from saveends.games.draw_steel.stamina import Stamina
from saveends.games.draw_steel.tactics import Tactics
from saveends.games.draw_steel.vocabulary import VOCABULARY

if TYPE_CHECKING:
    from saveends.engine.game.stat_blocks import StatBlockFormat
    from saveends.rules.prose.reader import Prose


class DrawSteel(Game[Creature, Scene]):
    """Power rolls, alternating sides, and saves at the end of one's own turn."""

    name = "draw-steel"
    title = "Draw Steel"
    credit = (
        "Save Ends is an independent product published under the DRAW STEEL Creator License and is"
        " not affiliated with MCDM Productions, LLC. DRAW STEEL © 2024 MCDM Productions, LLC."
    )
    rules = Path(__file__).with_name("conditions.toml").read_text(encoding="utf-8")
    display = Path(__file__).with_name("display.toml").read_text(encoding="utf-8")
    bestiary = Path(__file__).with_name("bestiary.toml").read_text(encoding="utf-8")
    creature = Creature
    scene = Scene
    defaults = sheet.DEFAULTS
    commands = (
        *commands.COMMON,
        *(overrides.Apply, overrides.Save, overrides.Damage, overrides.Hit, Attack, FreeStrike),
        *(maneuvers.Check, maneuvers.Grab, maneuvers.Knockback, maneuvers.Escape),
        *(maneuvers.Release, maneuvers.Stand, maneuvers.Aid, maneuvers.Defend),
        *(maneuvers.Hide, maneuvers.Fall, Charge),
        *(resources.CatchBreath, resources.Recovery, resources.Tend),
        *(overrides.Amend, resources.Respite, resources.Malice, resources.Tokens, Finish),
    )
    actions = ("main", "maneuver", "move", "triggered", "free-triggered", "free-maneuver")
    slots = {"main": ("main",), "maneuver": ("maneuver", "main"), "move": ("move", "main")}
    costs = {"hit": "main", "move": "move", "stand": "maneuver", "lie": "free-maneuver"}

    vocabulary = VOCABULARY
    dice = Dice()
    sheets = Sheets()
    turns = Turns()
    budget = Budget()
    health = Stamina()
    grammar = HeroTierGrammar
    difficulty = EncounterValue()
    tactics = Tactics

    @cached_property
    def stat_blocks(self) -> "StatBlockFormat":
        from saveends.games.draw_steel.compendium import Compendium

        return Compendium()

    @cached_property
    def prose(self) -> "type[Prose]":
        from saveends.games.draw_steel.prose.reader import DrawSteelProse

        return DrawSteelProse
