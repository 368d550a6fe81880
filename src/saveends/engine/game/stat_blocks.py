"""A game's published format for stat blocks."""

from collections.abc import Mapping, Sequence
from typing import Any

from saveends.engine.play.fight import AnyFight
from saveends.engine.state.records import Block


class StatBlockFormat:
    """Reads one block, once `importers` has found it in a file."""

    fences: tuple[str, ...] = ()
    """The kinds of Markdown fence that hold its stat blocks."""

    typed = False
    """Whether they are plain text, laid out as the book does, instead of data."""

    def find(self, text: str) -> list[tuple[int, Mapping[str, Any]]]:
        """If they are `typed`, those in a text, each with the number of its first line."""
        return []

    def read(self, raw: Mapping[str, Any]) -> Block:
        """A creature from a stat block, or a list of abilities that creatures share."""
        raise NotImplementedError

    def automation(self, fight: AnyFight, blocks: Sequence[Block]) -> str:
        """How much of these creatures the engine runs by itself."""
        raise NotImplementedError
