"""The two commands that act on the history, and so are carried out by whoever keeps it."""

from typing import Annotated

from saveends.basics.forms import Positive, about
from saveends.engine.commands.base import Command
from saveends.engine.play.fight import AnyFight


class Rewind(Command, frozen=True, kw_only=True):
    """A move through the history."""

    args = ("steps",)
    steps: Annotated[Positive, about("how many")] = 1

    def run(self, fight: AnyFight) -> None:
        """The rules have no part in it."""


class Undo(Rewind, frozen=True, kw_only=True):
    """Take back the last command, or several."""


class Redo(Rewind, frozen=True, kw_only=True):
    """Do again what was undone."""
