"""Legend of the Five Rings, as the engine sees it."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from saveends.engine import commands
from saveends.engine.game import Game
from saveends.engine.state import Scene
from saveends.games.l5r import (
    amending,
    holds,
    inflicting,
    sheet,
    strikes,
    turn,
    wounds,
)
from saveends.games.l5r.dice import Dice
from saveends.games.l5r.phrases import StrainGrammar
from saveends.games.l5r.sheet import ACTIONS, Creature
from saveends.games.l5r.sheet_rules import Sheets
from saveends.games.l5r.tactics import Tactics
from saveends.games.l5r.turn_rules import Budget, Turns
from saveends.games.l5r.vocabulary import VOCABULARY

if TYPE_CHECKING:
    from saveends.rules.prose.reader import Prose


class FiveRings(Game[Creature, Scene]):
    """Roll and keep, a stance and one action a turn, and conditions that lapse by abstaining."""

    name = "l5r"
    title = "Legend of the Five Rings"
    credit = (
        "Legend of the Five Rings is by Fantasy Flight Games. Inflicting Actions is a fan house"
        " rule whose author is not known to us. Save Ends is not affiliated with either, and"
        " describes their mechanics in its own words."
    )
    rules = Path(__file__).with_name("conditions.toml").read_text(encoding="utf-8")
    display = Path(__file__).with_name("display.toml").read_text(encoding="utf-8")
    creature = Creature
    scene = Scene
    defaults = sheet.DEFAULTS
    commands = (
        *commands.COMMON,
        *(turn.Stance, turn.Act, turn.Check, turn.Move, turn.Maneuver),
        *(turn.Guard, turn.CalmingBreath, strikes.Attack, strikes.Hit, amending.Amend),
        *(inflicting.Inflict, inflicting.Methods, holds.Apply, holds.Escape, holds.Release),
        *(wounds.Damage, wounds.Strife, wounds.Critical, wounds.Unmask),
    )
    actions = ACTIONS
    slots = {kind: (kind,) for kind in ACTIONS}
    costs = {"hit": "attack", "move": "movement", "stand": "", "lie": ""}

    vocabulary = VOCABULARY
    dice = Dice()
    sheets = Sheets()
    turns = Turns()
    budget = Budget()
    health = wounds.Fatigue()
    grammar = StrainGrammar
    tactics = Tactics

    @cached_property
    def prose(self) -> "type[Prose]":
        from saveends.games.l5r.prose import FiveRingsProse

        return FiveRingsProse
