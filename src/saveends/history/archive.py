"""A whole fight as one JSON document, which needs nothing beside it."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from saveends.basics.errors import InvalidCommand, InvalidFile
from saveends.engine.play.fight import AnyFight, Fight
from saveends.engine.play.table import TableDice
from saveends.engine.state.events import AnyEvent
from saveends.engine.state.ledger import Change, Records, reversal
from saveends.history.migrations import from_format_1
from saveends.history.steps import Attempt, History, Line, Step
from saveends.rules.language import AnyRule, Area, React

VERSION = 2

MIGRATIONS: dict[int, Callable[[dict[str, Any]], dict[str, Any]]] = {1: from_format_1}
"""For each earlier version, what turns its document into one of the next."""

UNREADABLE = (
    msgspec.DecodeError,
    LookupError,
    TypeError,
    ValueError,
    AttributeError,
    RecursionError,
)
"""What reading or migrating a document can raise when it has the wrong shape."""

_NULL = Raw(b"null")
_encode = msgspec.json.Encoder().encode


@cache
def _events_decoder() -> msgspec.json.Decoder[tuple[AnyEvent, ...] | None]:
    """It is slow to make, and only a fight that is read back needs it."""
    return msgspec.json.Decoder(tuple[AnyEvent, ...] | None)


class StoredStep(Struct, omit_defaults=True, rename="kebab", gc=False):
    """A step, as a file holds it. Its events are put into words when they are read."""

    command: str
    changes: list[tuple[str, str, Raw, Raw]]
    """The fields of each `Change`, with its records inline."""
    events: Raw = _NULL
    lines: Sequence[Line] = ()
    """In place of events, the words that format 1 kept."""
    taken_by: str | None = None
    attempt: Attempt | None = None

    @classmethod
    def of(cls, step: Step) -> "StoredStep":
        """The form in which a step is kept."""
        changes = [
            (it.record_set, it.key, Raw(it.before or _NULL), Raw(it.after or _NULL))
            for it in step.changes
        ]
        if step.events and isinstance(step.events[0], Line):
            return cls(step.command, changes, _NULL, step.lines, step.taken_by, step.attempt)
        events = Raw(_encode(step.events))
        return cls(step.command, changes, events, (), step.taken_by, step.attempt)

    def step(self) -> Step:
        """The step that was kept. It can be undone even if its events make no sense."""
        changes = [
            Change(record_set, key, _record(before), _record(after))
            for record_set, key, before, after in self.changes
        ]
        try:
            told = _events_decoder().decode(self.events) or self.lines
        except msgspec.ValidationError:
            told = _unreadable(self.command)
        return Step(self.command, told, changes, self.taken_by, self.attempt)


def _unreadable(command: str) -> list[Line]:
    return [Line("note", f"What came of this cannot be read: {command}")]


def _sound(step: Step) -> Step:
    """A step from a file that anyone may have edited, without events that have no wording."""
    try:
        for event in step.events:
            str(event)
    except UNREADABLE:
        return replace(step, events=_unreadable(step.command))
    return step


def _record(raw: Raw) -> bytes | None:
    return None if raw == _NULL else msgspec.json.format(raw, indent=-1)


class _Header(Struct):
    saveends: int
    name: str | None = None


class Archive(Struct, rename="kebab", omit_defaults=True):
    """The document. `saveends` is the version of its format."""

    saveends: int
    game: str
    table_dice: TableDice
    records: dict[str, dict[str, Raw]]
    steps: list[StoredStep]
    done: int
    name: str | None = None

    def state(self) -> Records:
        """The records as a fight holds them."""
        return {
            record_set: {key: _record(raw) or b"null" for key, raw in records.items()}
            for record_set, records in self.records.items()
        }

    def history(self) -> History:
        """The steps, ready for undo and redo."""
        return History([_sound(stored.step()) for stored in self.steps], self.done)


def dump(fight: AnyFight, history: History, table_dice: TableDice, name: str | None = None) -> str:
    """A fight as JSON."""
    records = {
        record_set: {key: Raw(saved[key]) for key in sorted(saved)}
        for record_set, saved in fight.ledger.records.items()
    }
    steps = [StoredStep.of(step) for step in history.steps(0, len(history))]
    archive = Archive(VERSION, fight.game.name, table_dice, records, steps, history.done, name)
    return msgspec.json.encode(archive).decode()


def _header(text: str | bytes) -> _Header | None:
    try:
        return msgspec.json.decode(text, type=_Header)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return None


def is_archive(text: str) -> bool:
    """Whether some text is JSON that says it is a saved fight."""
    return _header(text) is not None


def name_in(text: str | bytes) -> str | None:
    """The name that an exported fight was saved under. Format 1 has none."""
    header = _header(text)
    return header.name if header else None


def _why_not_one(text: str | bytes) -> str:
    start = text[:40] if isinstance(text, str) else text[:40].decode(errors="replace")
    if '"saveends"' in start:
        return "This is not a saved fight that can be read: it is cut off, or has been edited."
    return "This is not a saved fight. Only a file that Save Ends exported can be opened as one."


def load(text: str | bytes) -> Archive:
    """The document in this JSON, brought up to the present version."""
    if (header := _header(text)) is None:
        raise InvalidFile(_why_not_one(text))
    try:
        if (version := header.saveends) > VERSION:
            raise InvalidFile(
                f"This fight was saved by a newer Save Ends (format {version}; this one reads up"
                f" to {VERSION}). Upgrade to open it."
            )
        for old in range(version, VERSION):
            text = msgspec.json.encode(MIGRATIONS[old](msgspec.json.decode(text)))
        archive = msgspec.json.decode(text, type=Archive)
    except UNREADABLE as error:
        raise InvalidFile(f"This is not a saved fight, or it is damaged: {error}.") from None
    if not 0 <= archive.done <= len(archive.steps):
        raise InvalidFile("This saved fight is damaged: it is at a step that it does not have.")
    return archive


def verify(fight: AnyFight) -> None:
    """Check that every record can be read, and names only what is there."""
    for key in fight.blocks.names():
        fight.blocks.peek(key)
    _verify_roster(fight)
    _verify_scene(fight)
    for key in fight.creatures.saved:
        _verify_creature(fight, key)


def verify_changes(fight: AnyFight, changes: Sequence[Change]) -> None:
    """Check what these changes, just made to a sound fight, could have spoiled."""
    touched = set()
    for change in changes:
        touched.add("roster" if change.after is None else change.record_set)
        if change.key in fight.creatures.saved:
            _verify_creature(fight, change.key)
        if change.key in fight.blocks.saved:
            fight.blocks.peek(change.key)
    if "roster" in touched:
        _verify_roster(fight)
    if "roster" in touched or "scene" in touched:
        _verify_scene(fight)


def _verify_roster(fight: AnyFight) -> None:
    _require("creature", fight.roster.order, fight.creatures.saved)
    _require("creature", fight.roster.names, set(fight.roster.order))
    for listeners in fight.roster.listeners.values():
        _require("creature", listeners, fight.creatures.saved)


def _verify_scene(fight: AnyFight) -> None:
    _require("creature", fight.scene.acting, fight.creatures.saved)
    for zone in fight.scene.zones:
        named = [zone.owner, *(until.who for until in zone.until)]
        _require("creature", filter(None, named), fight.creatures.saved)
        _verify_rules(fight, zone.rules)
    if fight.scene.last:
        _require("creature", [fight.scene.last], fight.roster.order)


def _verify_creature(fight: AnyFight, key: str) -> None:
    creature, known = fight.creatures.peek(key), fight.creatures.saved
    _require("creature", [creature.name], [key])
    _require("creature", creature.timers, known)
    _require("condition", creature.conditions, fight.book.conditions)
    if creature.like:
        _require("stat block", [creature.like], fight.blocks.saved)
    _verify_rules(fight, [due.rule for due in creature.pending])
    for effect in creature.effects:
        _verify_rules(fight, effect.rules)
        held = (*effect.supplies, *effect.after, *effect.failed)
        _require("condition", held, fight.book.conditions)
        _require("creature", [until.who for until in effect.until if until.who], known)
        _require("creature", [effect.source] if effect.linked else [], known)


def _verify_rules(fight: AnyFight, rules: Iterable[AnyRule]) -> None:
    for rule in rules:
        if isinstance(rule, React):
            _require("reaction", [rule.do], fight.game.vocabulary.reactions)
            _verify_rules(fight, (*rule.then, *rule.rules))
        elif isinstance(rule, Area):
            _verify_rules(fight, rule.rules)


def verify_history(fight: AnyFight, history: History) -> None:
    """Check, on a scratch copy, every state that undo and redo can reach."""
    back = [reversal(step.changes) for step in history.steps(0, history.done)][::-1]
    forward = [step.changes for step in history.steps(0, len(history))]
    scratch: AnyFight = Fight(fight.game, fight.ledger.records)
    for changes in (*back, *forward):
        scratch.restore(changes)
        verify_changes(scratch, changes)
    ever = {*fight.creatures.saved, *(it.key for changes in forward for it in changes)}
    for attempt in filter(None, (it.attempt for it in history.steps(0, len(history)))):
        for it in attempt.responses:
            _require("creature", filter(None, (*it.targets, it.affected, it.triggerer)), ever)


def _require(what: str, used: Iterable[object], known: Any) -> None:
    for name in used:
        if name not in known:
            raise InvalidCommand(f'it names a {what} "{name}" that it does not hold')
