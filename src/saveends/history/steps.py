"""The steps of a fight, for the log and for undo, redo and retake."""

from collections.abc import Sequence
from typing import Annotated, Any, cast

from msgspec import Meta, Struct

from saveends.engine.play.table import Chosen, Thrown
from saveends.engine.state.events import AnyEvent, Assumed, Event, Noted, Roll
from saveends.engine.state.ledger import Change

_TELLING = ("action", "turn", "retake", "finish")


class Outcome(Struct, frozen=True):
    """What a command did. `str()` puts it into words."""

    events: Sequence[Event]

    @property
    def rolls(self) -> list[Roll]:
        """The rolls that were made or announced."""
        return [event for event in self.events if isinstance(event, Roll)]

    @property
    def assumptions(self) -> list[Assumed]:
        """Where the engine took the usual case."""
        return [event for event in self.events if isinstance(event, Assumed)]

    def __str__(self) -> str:
        return "\n".join(map(str, self.events))


class Line(Struct, frozen=True, omit_defaults=True):
    """An event beside its words. Format 1 kept only the words."""

    kind: str
    text: str
    who: str | None = None
    event: AnyEvent | None = None

    @classmethod
    def of(cls, event: Any) -> "Line":
        """An event, as the game master reads it."""
        return cls(event.kind, str(event), event.who, event)

    def __str__(self) -> str:
        return self.text


class Response(Struct, frozen=True, omit_defaults=True):
    """An `amend` or a `react`, and what in the action it was aimed at."""

    command: Any
    targets: tuple[str, ...] = ()
    affected: str | None = None
    triggerer: str | None = None
    amount: int = 0
    event: str | None = None
    benefit: str | None = None
    """What happened, and which benefit it bought, where the ability's own rules offered it."""


class Attempt(Struct, frozen=True, omit_defaults=True, gc=False):
    """All that is needed to take a step again."""

    command: Any
    """The typed command, or its JSON object."""
    throws: Sequence[Thrown] = ()
    choices: Sequence[Chosen] = ()
    retakes: Annotated[int, Meta(ge=0)] = 0
    """How many of the steps just before it were earlier attempts at the same thing."""
    responses: tuple[Response, ...] = ()


class Step(Struct, frozen=True, gc=False):
    """One command: what was typed, who took it, what happened and what it changed."""

    command: str
    events: Sequence[Event | Line]
    changes: Sequence[Change]
    taken_by: str | None = None
    """The hero whose player took it; None for the game master."""
    attempt: Attempt | None = None

    @property
    def lines(self) -> list[Line]:
        """What happened, in words and as events."""
        return [it if isinstance(it, Line) else Line.of(it) for it in self.events]

    @property
    def gist(self) -> AnyEvent | None:
        """The event that best says what the step was."""
        for entry in self.events:
            if entry.kind in _TELLING:
                return _event_in(entry)
        return _event_in(self.events[0]) if self.events else None


def _event_in(entry: Event | Line) -> AnyEvent:
    if isinstance(entry, Line):
        return entry.event or Noted.of_text(entry.text)
    return cast(AnyEvent, entry)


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

    @property
    def last(self) -> Step | None:
        """The latest step that is in effect."""
        return next(iter(self.steps(max(0, self.done - 1), self.done)), None)

    def push(self, step: Step) -> None:
        """Add a step, in place of any that were undone."""
        self._steps[self.done :] = [step]
        self.done += 1
