"""A whole fight as one JSON document, which needs nothing beside it."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import msgspec
from msgspec import Raw, Struct

from saveends.engine.errors import InvalidCommand, InvalidFile
from saveends.engine.fight import AnyFight
from saveends.engine.ledger import Change, Records
from saveends.engine.table import TableDice
from saveends.history import History, Line, Step

VERSION = 1

MIGRATIONS: dict[int, Callable[[dict[str, Any]], dict[str, Any]]] = {}
"""For each earlier version, what turns its document into one of the next."""

_NULL = Raw(b"null")


class StoredChange(Struct, array_like=True):
    """A change with its records inline."""

    shelf: str
    key: str
    before: Raw
    after: Raw


class StoredStep(Struct):
    """A step with its events in words, so that no later release has to know their types."""

    command: str
    lines: list[Line]
    changes: list[StoredChange]

    @classmethod
    def of(cls, step: Step) -> "StoredStep":
        """The form in which a step is kept."""
        changes = [
            StoredChange(it.shelf, it.key, Raw(it.before or _NULL), Raw(it.after or _NULL))
            for it in step.changes
        ]
        return cls(step.command, step.lines, changes)

    def step(self) -> Step:
        """The step that was kept."""
        changes = [
            Change(c.shelf, c.key, _record(c.before), _record(c.after)) for c in self.changes
        ]
        return Step(self.command, self.lines, changes)


def _record(raw: Raw) -> bytes | None:
    return None if raw == _NULL else msgspec.json.format(raw, indent=-1)


class _Header(Struct):
    saveends: int


class Archive(Struct, rename="kebab"):
    """The document. `saveends` is the version of its format."""

    saveends: int
    game: str
    table_dice: TableDice
    records: dict[str, dict[str, Raw]]
    steps: list[StoredStep]
    done: int

    def state(self) -> Records:
        """The records as a fight holds them."""
        return {
            shelf: {key: _record(raw) or b"null" for key, raw in records.items()}
            for shelf, records in self.records.items()
        }

    def history(self) -> History:
        """The steps, ready for undo and redo."""
        return History([stored.step() for stored in self.steps], self.done)


def dump(fight: AnyFight, history: History, table_dice: TableDice) -> str:
    """A fight as JSON."""
    records = {
        shelf: {key: Raw(saved[key]) for key in sorted(saved)}
        for shelf, saved in fight.ledger.records.items()
    }
    steps = [StoredStep.of(step) for step in history.steps(0, len(history))]
    archive = Archive(VERSION, fight.game.name, table_dice, records, steps, history.done)
    return msgspec.json.encode(archive).decode()


def is_archive(data: bytes) -> bool:
    """Whether a file starts as a saved fight does."""
    return b'"saveends"' in data[:40]


def load(text: str | bytes) -> Archive:
    """The document in this JSON, brought up to the present version."""
    try:
        version = msgspec.json.decode(text, type=_Header).saveends
        if version > VERSION:
            raise InvalidFile(
                f"This fight was saved by a newer Save Ends (format {version}; this one reads up"
                f" to {VERSION}). Upgrade to open it."
            )
        for old in range(version, VERSION):
            text = msgspec.json.encode(MIGRATIONS[old](msgspec.json.decode(text)))
        archive = msgspec.json.decode(text, type=Archive)
    except (msgspec.DecodeError, KeyError, UnicodeError, RecursionError) as error:
        raise InvalidFile(f"This is not a saved fight: {error}.") from None
    if not 0 <= archive.done <= len(archive.steps):
        raise InvalidFile("This saved fight is damaged: it is at a step that it does not have.")
    return archive


def verify(fight: AnyFight, steps: Sequence[Step]) -> None:
    """Check that every record can be read, and that the names in them lead somewhere."""
    shelves = fight.ledger.shelves
    for step in steps:
        for change in step.changes:
            for record in filter(None, (change.before, change.after)):
                shelves[change.shelf].decode(record)
    for key in fight.blocks.names():
        fight.blocks.peek(key)
    names = fight.creatures.names()
    _require("creature", (*fight.roster.names, *fight.roster.order, *fight.scene.acting), names)
    for creature in map(fight.creatures.peek, names):
        _require("creature", (creature.name, *creature.timers), names)
        _require("stat block", filter(None, [creature.like]), fight.blocks.saved)
        _require("condition", creature.conditions, fight.book.conditions)
        _require("reaction", (due.rule.do for due in creature.due), fight.game.reactions)
        for effect in creature.effects:
            held = (*effect.conditions, *effect.after, *effect.failed)
            _require("condition", held, fight.book.conditions)
            _require("creature", (until.who for until in effect.until if until.who), names)
            _require("creature", [effect.source] if effect.linked else [], names)


def _require(what: str, used: Iterable[object], known: Any) -> None:
    for name in used:
        if name not in known:
            raise InvalidCommand(f'it names a {what} "{name}" that it does not hold')
