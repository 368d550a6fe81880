"""The commands that act on the history, and so are carried out by whoever keeps it."""

from typing import Annotated

from msgspec import field

from saveends.basics.errors import InvalidCommand
from saveends.basics.forms import Options, Positive, about
from saveends.engine.commands.base import Command
from saveends.engine.play.fight import AnyFight
from saveends.engine.play.table import own_key
from saveends.engine.state.events import Flip


class HistoryCommand(Command, frozen=True, kw_only=True):
    """A command in which the rules have no part."""

    def run(self, fight: AnyFight) -> None:
        """`Encounter` carries it out."""


class Undo(HistoryCommand, frozen=True, kw_only=True):
    """Take back the last command, or several."""

    args = ("steps",)
    steps: Annotated[Positive, about("how many")] = 1


class Redo(HistoryCommand, frozen=True, kw_only=True):
    """Do again what was undone."""

    args = ("steps",)
    steps: Annotated[Positive, about("how many")] = 1


class Retake(HistoryCommand, frozen=True, kw_only=True):
    """Take the last command again, on the same dice, with these options changed."""

    any_flag = True
    options: Annotated[Options, about("options of the last command", rest=True)] = field(
        default_factory=dict
    )

    @classmethod
    def of(cls, flip: Flip, value: str | None = None) -> "Retake":
        """The retake that takes an assumption's other case. `value` fills one that has none."""
        if (stated := flip.value if value is None else value) is None:
            raise InvalidCommand(f"{flip.option} needs a value.")
        if flip.choice:
            return cls(choose={own_key(flip.choice, flip.who): stated})
        return cls(options={flip.option: stated})
