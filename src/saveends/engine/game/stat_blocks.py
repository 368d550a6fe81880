"""A game's published format for stat blocks."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from saveends.engine.play.fight import AnyFight
from saveends.engine.state.records import Block


class Contents(NamedTuple):
    """What a builder's file holds, and what to tell the table of it."""

    blocks: Sequence[Block] = ()
    notes: Sequence[str] = ()
    later: "Callable[[Sequence[Block]], Contents] | None" = None
    """For a file that only refers to its creatures: the rest, given every block that is known."""


class Builder:
    """Reads the JSON that a program for building heroes and encounters exports."""

    title = ""
    suffixes: tuple[str, ...] = ()
    """The endings of the files that can be imported."""

    def claims(self, name: str) -> bool:
        """Whether a file's name says that the builder wrote it, whatever it holds."""
        raise NotImplementedError

    def recognizes(self, document: Any) -> bool:
        """Whether JSON under some other name is the builder's."""
        raise NotImplementedError

    def read(self, document: Any, name: str) -> Contents:
        """What a file holds. It raises `NoCreature` for one of the builder's other exports."""
        raise NotImplementedError


class StatBlockFormat:
    """Reads one block, once `importers` has found it in a file."""

    fences: tuple[str, ...] = ()
    """The kinds of Markdown fence that hold its stat blocks."""

    typed = False
    """Whether they are plain text, laid out as the book does, instead of data."""

    needs = ""
    """What one cannot be found without, in words."""

    builder: Builder | None = None

    def find(self, text: str) -> list[tuple[int, Mapping[str, Any]]]:
        """If they are `typed`, those in a text, each with the number of its first line."""
        return []

    def is_block(self, keys: set[str]) -> bool:
        """If they are data, whether a mapping with these keys, in lower case, is one."""
        return "name" in keys

    def read(self, raw: Mapping[str, Any]) -> Block:
        """A creature from a stat block, or a list of abilities that creatures share."""
        raise NotImplementedError

    def from_format_1(self, block: dict[str, Any]) -> dict[str, Any]:
        """The JSON of a block that format 1 saved, as it would be read today."""
        return block

    def automation(self, fight: AnyFight, blocks: Sequence[Block]) -> str:
        """How much of these creatures the engine runs by itself."""
        raise NotImplementedError
