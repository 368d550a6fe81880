"""A game: what it is called, what it is made of, and who does each job its way."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic

from saveends.engine.commands import Command
from saveends.engine.commands.difficulty import Difficulty
from saveends.engine.game.action_rules import ActionRules
from saveends.engine.game.dice_rules import DiceRules
from saveends.engine.game.difficulty_rules import DifficultyRules
from saveends.engine.game.health_rules import HealthRules
from saveends.engine.game.sheet_rules import SheetRules
from saveends.engine.game.stat_blocks import StatBlockFormat
from saveends.engine.game.turn_rules import TurnRules
from saveends.engine.grammar import Grammar
from saveends.engine.play.fight import C, S
from saveends.engine.play.standard import STANDARD
from saveends.rules.vocabulary import Vocabulary

if TYPE_CHECKING:
    from saveends.analysis.tactics import Tactics
    from saveends.rules.prose.reader import Prose


class Game(Generic[C, S]):
    """Subclass this, and name an instance in the entry point group `saveends.games`.

    The parts that it comes with are those of a game with initiative, health and one turn each.
    """

    name: str
    title: str
    credit: str
    """The statement to show wherever the app says what it is."""

    rules: str
    """The text of its conditions.toml."""
    overlays: Mapping[str, str] = {}
    """The text of each homebrew file that comes with it, by the name that loads it."""
    display: str = ""
    """The text of its display.toml: its sentences, and hints for whatever shows it."""
    bestiary: str = ""
    """The text of its bestiary.toml, if it has published stat blocks to fetch: see `Bestiary`."""
    creature: type[C]
    scene: type[S]
    defaults: Mapping[str, object] = {}
    """The value assumed for each attribute of the sheet that nobody entered."""
    commands: Sequence[type[Command]]
    """Where two have one verb, the later is used."""
    actions: Sequence[str] = ()
    slots: Mapping[str, tuple[str, ...]] = {}
    """For each action that needs one's own turn, the slots that can pay for it, best first."""
    costs: Mapping[str, str] = {}
    """The kind of action that the shared commands `hit`, `move`, `stand` and `lie` take."""

    vocabulary: Vocabulary = STANDARD
    dice: DiceRules[C, S] = DiceRules()
    sheets: SheetRules[C, S] = SheetRules()
    turns: TurnRules[C, S] = TurnRules()
    budget: ActionRules[C, S] = ActionRules()
    health: HealthRules[C, S] = HealthRules()
    grammar: type[Grammar] = Grammar
    difficulty: DifficultyRules[C, S] | None = None
    """How it rates a fight. With this, it has the command `difficulty`."""
    tactics: "type[Tactics] | None" = None
    """How its creatures play in a simulation, if not in the plainest way."""

    @cached_property
    def stat_blocks(self) -> StatBlockFormat | None:
        """How its stat blocks are imported, if it has any. Load a large reader only here."""
        return None

    @cached_property
    def prose(self) -> "type[Prose]":
        """The grammar of its traits and riders. It is large, so it loads at its first use."""
        from saveends.rules.prose.reader import Prose

        return Prose

    @cached_property
    def verbs(self) -> dict[str, type[Command]]:
        """Its commands, by verb."""
        rating = (Difficulty,) if self.difficulty else ()
        return {command.verb(): command for command in (*self.commands, *rating)}


AnyGame = Game[Any, Any]
