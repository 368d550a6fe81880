"""What an import has to tell the table, besides what it brought in."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from saveends.basics.characters import harmless
from saveends.basics.errors import InvalidFile
from saveends.basics.markup import sayable
from saveends.basics.names import some_of
from saveends.engine.game.stat_blocks import Contents
from saveends.engine.importing import first_of
from saveends.engine.state.records import Block


class ImportReport:
    """What could not be read, what was left out, and what was changed on the way in."""

    def __init__(self) -> None:
        self.faults: list[str] = []
        self.notes: list[str] = []
        self.waiting: list[tuple[str, Callable[[Sequence[Block]], Contents]]] = []
        """The files that only refer to their creatures, to be finished once the rest are read."""
        self._left_out: dict[str, dict[str, None]] = {}
        self._renamed: dict[str, str] = {}

    def leave_out(self, what: str, why: str = "") -> None:
        """Name something that is no creature. `why` follows its name, as in `is hidden`."""
        self._left_out.setdefault(why, {})[what] = None

    def rename(self, name: str) -> str:
        """A name as a command can say it. Any change is reported."""
        if (said := sayable(name)) != name:
            self._renamed[name] = said
        return said

    @contextmanager
    def noting_faults(self) -> Iterator[None]:
        """Read one of many things: if it is bad, note why and go on to the next."""
        try:
            yield
        except InvalidFile as error:
            self.faults += error.mistakes

    def lines(self) -> list[str]:
        """The report of an import that brought something in."""
        lines = [f"Not imported: {fault}" for fault in first_of(self.faults)]
        if changes := [f"{old} is now {new}" for old, new in self._renamed.items()]:
            lines.append(f"A name cannot hold a comma or a double quote, so {some_of(changes)}.")
        return [harmless(line) for line in (*lines, *self._remarks())]

    def refusal(self, *mistakes: str) -> InvalidFile:
        """The error for an import that brings nothing in."""
        return InvalidFile(*map(harmless, (*mistakes, *first_of(self.faults), *self._remarks())))

    def _remarks(self) -> Iterator[str]:
        for why, names in self._left_out.items():
            each = "each of " if why and len(names) > 1 else ""
            yield f"Left out: {each}{some_of(list(names))} {why}".rstrip() + "."
        yield from first_of(self.notes)
