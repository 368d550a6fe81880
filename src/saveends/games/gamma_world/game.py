"""Gamma World, as the engine sees it."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, get_args

from saveends.engine import commands
from saveends.engine.game import Game
from saveends.games.gamma_world import falling, hit_points, lasting, rolls, sheet
from saveends.games.gamma_world.attacks import Attack, Hit
from saveends.games.gamma_world.powers import PowerGrammar
from saveends.games.gamma_world.sequels import Apply, Effect
from saveends.games.gamma_world.sheet import Creature, Scene
from saveends.games.gamma_world.statblocks import Printed
from saveends.games.gamma_world.tactics import Tactics
from saveends.games.gamma_world.turn_rules import Budget, Turns
from saveends.games.gamma_world.vocabulary import VOCABULARY

if TYPE_CHECKING:
    from saveends.rules.prose.reader import Prose


class GammaWorld(Game[Creature, Scene]):
    """A d20 against a defense, initiative, and effects timed on whoever imposed them."""

    name = "gamma-world"
    title = "Gamma World"
    credit = (
        "Gamma World is a game by Wizards of the Coast. Save Ends runs its mechanics, described in"
        " words of its own, and is not affiliated with or endorsed by Wizards of the Coast."
    )
    rules = Path(__file__).with_name("conditions.toml").read_text(encoding="utf-8")
    display = Path(__file__).with_name("display.toml").read_text(encoding="utf-8")
    creature = Creature
    scene = Scene
    defaults = sheet.DEFAULTS
    commands = (
        *commands.COMMON,
        *(Apply, Effect, Attack, Hit, rolls.Check, falling.Stand, falling.Fall, lasting.Enter),
        *(hit_points.Damage, hit_points.SecondWind, hit_points.Rest),
    )
    actions = get_args(sheet.ActionKind)
    slots = {
        "standard": ("standard",),
        "move": ("move", "standard"),
        "minor": ("minor", "move", "standard"),
    }
    costs = {"hit": "standard", "move": "move", "stand": "move", "lie": "minor"}

    vocabulary = VOCABULARY
    dice = hit_points.Dice()
    sheets = sheet.Sheets()
    turns = Turns()
    budget = Budget()
    health = hit_points.HitPoints()
    grammar = PowerGrammar
    stat_blocks = Printed()
    tactics = Tactics

    @cached_property
    def prose(self) -> "type[Prose]":
        from saveends.games.gamma_world.prose.reader import GammaProse

        return GammaProse
