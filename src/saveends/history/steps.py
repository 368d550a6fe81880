"""The steps of a fight, for the log and for undo and redo."""

from collections.abc import Sequence

from msgspec import Struct

from saveends.engine.state.events import Event
from saveends.engine.state.ledger import Change


class Line(Struct, frozen=True, omit_defaults=True):
    """An event as the log keeps it: its kind and its words."""

    kind: str
    text: str
    who: str | None = None

    def __str__(self) -> str:
        return self.text


class Step(Struct, frozen=True):
    """One command: what was typed, what happened and what it changed."""

    command: str
    events: Sequence[Event | Line]
    changes: Sequence[Change]

    @property
    def lines(self) -> list[Line]:
        """What happened, in words."""
        return [Line(event.kind, str(event), event.who) for event in self.events]


class History:
    """Steps in order. The first `done` are in effect, and the rest can be redone."""

    def __init__(self, steps: Sequence[Step] = (), done: int = 0) -> None:
        self._steps = list(steps)
        self.done = done

    def __len__(self) -> int:
        return len(self._steps)

    def steps(self, start: int, stop: int) -> Sequence[Step]:
        """The steps from one number up to another."""
        return self._steps[start:stop]

    def push(self, step: Step) -> None:
        """Add a step, in place of any that were undone."""
        self._steps[self.done :] = [step]
        self.done += 1
