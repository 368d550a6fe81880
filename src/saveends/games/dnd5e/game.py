"""Fifth edition, as the engine sees it."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from saveends.engine import commands
from saveends.engine.game import Game
from saveends.engine.game.difficulty_rules import DifficultyRules
from saveends.engine.state import Scene
from saveends.engine.state.events import Band
from saveends.games.dnd5e import actions, attacks, concentration, d20, hit_points, movement, sheet
from saveends.games.dnd5e.outcomes import Outcomes
from saveends.games.dnd5e.sheet import Creature
from saveends.games.dnd5e.tables import BUDGETS, text_of
from saveends.games.dnd5e.tactics import Tactics
from saveends.games.dnd5e.turns import Budget, Turns
from saveends.games.dnd5e.vocabulary import VOCABULARY

if TYPE_CHECKING:
    from saveends.engine.game.stat_blocks import StatBlockFormat
    from saveends.rules.prose.reader import Prose


class Experience(DifficultyRules[Creature, Scene]):
    """The foes' XP, against the budgets that the heroes' levels add up to."""

    unit = "XP"

    def worth(self, foe: Creature) -> float | None:
        return foe.worth

    def bands(self, party: Sequence[Creature]) -> Sequence[Band]:
        levels = [min(it.level or 1, 20) for it in party if it.kind == "pc"]
        budgets = (Band(word, sum(xp[it - 1] for it in levels)) for word, xp in BUDGETS.items())
        return (*budgets, Band("beyond"))


class FifthEdition(Game[Creature, Scene]):
    """A d20 with advantage or disadvantage, saves against a DC, and concentration."""

    name = "dnd5e"
    title = "Fifth edition"
    credit = (
        "This work includes material from the System Reference Document 5.2.1 (“SRD 5.2.1”) by"
        " Wizards of the Coast LLC, available at https://www.dndbeyond.com/srd. The SRD 5.2.1 is"
        " licensed under the Creative Commons Attribution 4.0 International License, available at"
        " https://creativecommons.org/licenses/by/4.0/legalcode."
    )
    rules = text_of("conditions") + text_of("spells")
    overlays = {"2014": text_of("2014")}
    display = text_of("display")
    bestiary = text_of("bestiary")
    creature = Creature
    scene = Scene
    defaults = sheet.DEFAULTS
    commands = (
        *commands.COMMON,
        *(concentration.Apply, concentration.Phrase),
        *(attacks.Attack, attacks.Hit, d20.Check, d20.SaveCommand),
        *(actions.Cast, actions.Rage, actions.Dash, actions.Disengage, actions.Dodge, actions.Aid),
        *(actions.Hide, actions.Stabilize, actions.Douse, actions.Grapple, actions.Shove),
        *(actions.Escape, actions.Release, movement.Move, movement.Stand, movement.Fall),
        hit_points.Rest,
    )
    actions = ("action", "bonus", "reaction", "legendary", "speak")
    costs = {"hit": "action", "stand": "", "lie": ""}
    vocabulary = VOCABULARY
    dice = d20.Dice()
    sheets = sheet.Sheets()
    turns = Turns()
    budget = Budget()
    health = hit_points.HitPoints()
    grammar = Outcomes
    difficulty = Experience()
    tactics = Tactics

    @cached_property
    def stat_blocks(self) -> "StatBlockFormat":
        from saveends.games.dnd5e.statblocks import Printed

        return Printed()

    @cached_property
    def prose(self) -> "type[Prose]":
        from saveends.games.dnd5e.prose import FifthProse

        return FifthProse
