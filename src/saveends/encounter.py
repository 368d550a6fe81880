"""The one object that users hold."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, Self, get_args

import msgspec

from saveends.analysis.previews import Preview
from saveends.basics import files, limits
from saveends.basics.errors import InvalidCommand, InvalidFile, NeedsInput, Refused, unknown
from saveends.basics.forms import as_text, form_of
from saveends.engine.commands import Command, Redo, Undo
from saveends.engine.game import AnyGame
from saveends.engine.game.definition import Preset
from saveends.engine.importing import Checked, check, shelve
from saveends.engine.play import party, sheets
from saveends.engine.play.fight import ONLY, AnyFight, Fight
from saveends.engine.play.homebrew import load_rules
from saveends.engine.play.table import Table, TableDice
from saveends.engine.state.events import Event, Noted
from saveends.engine.state.ledger import Change, Records
from saveends.engine.state.records import Block
from saveends.games import load_game
from saveends.history import archive
from saveends.history.steps import History, Step
from saveends.notation import parse
from saveends.notation.complete import Completion, complete
from saveends.rules.index import Rulebook
from saveends.views.creatures import CreatureView, Outcome

AnyCommand = str | Command | Mapping[str, Any]
"""A line of text, a typed command, or a typed command's JSON object."""

_ODDS = re.compile(r"\s*odds(?:\s|$)", re.IGNORECASE)


class Done(NamedTuple):
    """What one change to a fight came to, for a store to write."""

    outcome: Outcome
    changes: Sequence[Change]
    imported: Sequence[Block] = ()


class Encounter:
    """A fight in one game. Every command is carried out whole, or leaves no trace.

    `table_dice` says whose dice the table rolls: those raise `NeedsInput` when a command does
    not bring them. With `asks`, so do choices and missing stats, which otherwise take defaults.
    """

    def __init__(
        self,
        game: str,
        *,
        seed: int | None = None,
        table_dice: TableDice = "none",
        rules: Iterable[files.AnyPath] = (),
        asks: bool = False,
    ) -> None:
        if table_dice not in get_args(TableDice):
            raise InvalidCommand(unknown("table_dice", str(table_dice), get_args(TableDice)))
        played = load_game(game)
        seed = int.from_bytes(os.urandom(6)) if seed is None else seed % 2**63
        scene = msgspec.json.encode(played.scene(seed=seed))
        self._open(played, {"scene": {ONLY: scene}, "roster": {ONLY: b"{}"}}, History())
        self.table_dice, self.asks = table_dice, asks
        for path in [rules] if isinstance(rules, str | os.PathLike) else rules:
            self.load_rules(path)
        self._history = History()

    def _open(self, game: AnyGame, records: Records, history: History) -> None:
        self.game = game
        self._fight: AnyFight = Fight(game, records)
        self._history = history

    # Commands

    def do(self, command: AnyCommand, answers: Sequence[object] = ()) -> Outcome:
        """Carry out a command. `answers` replies, in order, to the questions that it has raised."""
        if isinstance(command, str) and (asked := _ODDS.match(command)):
            if not (rest := command[asked.end() :].strip()):
                raise InvalidCommand("COMMAND is missing. Usage: odds COMMAND")
            lines = str(self.preview(rest)).split("\n")
            return Outcome([Noted(None, line) for line in lines])
        typed, text = self._understand(command)
        if isinstance(typed, Undo | Redo):
            typed.reject(
                "dice", "choose", "called", because=f"{typed.verb()} rolls and asks nothing"
            )
            return self.undo(typed.steps) if isinstance(typed, Undo) else self.redo(typed.steps)

        def work(fight: AnyFight) -> None:
            self._carry_out(fight, typed, answers)

        return self._step(text, work)

    def rehearse(self, command: AnyCommand, answers: Sequence[object] = ()) -> Outcome:
        """What `do` would return or raise. It changes nothing."""
        typed, _ = self._understand(command)
        with self._looking() as fight:
            self._carry_out(fight, typed, answers)
            return Outcome(tuple(fight.events))

    def preview(self, command: AnyCommand) -> Preview:
        """What a command would meet, and its odds. It changes nothing and rolls nothing."""
        typed, _ = self._understand(command)
        with self._looking() as fight:
            return Preview(fight, typed)

    def ways(self, verb: str, who: str, target: str) -> Sequence[Preset]:
        """The ready ways for one creature to use a command on another, if the game has any."""
        with self._looking() as fight:
            return self.game.ways(fight, verb, fight.find(who), fight.find(target))

    def undo(self, steps: int = 1) -> Outcome:
        """Restore the fight to what it was before the last command, or several."""
        return self._transact(lambda: self._travel(steps, "undo")).outcome

    def redo(self, steps: int = 1) -> Outcome:
        """Restore what was undone."""
        return self._transact(lambda: self._travel(steps, "redo")).outcome

    def add_rules(self, text: str, name: str = "homebrew.toml") -> Outcome:
        """Overlay homebrew rules, given as TOML. A file loaded again replaces its old text."""
        return self._step(f"rules {name}", lambda fight: load_rules(fight, name, text))

    def load_rules(self, path: files.AnyPath) -> Outcome:
        """Overlay the homebrew rules in a file."""
        return self.add_rules(files.read_text(path, limits.RULES_BYTES), files.short_name(path))

    def check_blocks(self, blocks: Sequence[Block], origin: str) -> Checked:
        """Get imported creatures ready for `add_blocks`. It changes nothing, so holds no lock."""
        with self._looking() as fight:
            return check(fight, blocks, origin)

    def add_blocks(self, checked: Checked) -> Outcome:
        """Make creatures available to `add`."""
        return self._step(f"import {checked.origin}", lambda fight: shelve(fight, checked))

    def add_party(self, other: "Encounter") -> Outcome:
        """Bring in another fight's living heroes, as they would be if it finished now."""
        return self._step("party", lambda fight: party.bring(fight, other._fight))

    def check_field(self, key: str, value: str) -> None:
        """Raise `InvalidCommand` if no creature could have this value for a field of its sheet."""
        form = form_of(self.game.creature)
        values = form.read({key: value})
        if not (key in form.fields and form.fields[key].names == "creature"):
            with self._looking() as fight:
                fight.forced = True
                sheets.change(fight, self.game.creature(name=""), values)

    def _carry_out(self, fight: AnyFight, command: Command, answers: Sequence[object]) -> None:
        table = Table(command, answers, table_dice=self.table_dice, asks=self.asks)
        fight.begin_command(table, forced=command.force)
        try:
            command.run(fight)
        except NeedsInput as need:
            need.so_far = tuple(fight.events)
            raise
        table.account(fight)

    @contextmanager
    def _looking(self) -> Iterator[AnyFight]:
        """The fight, to do anything with. It is put back as it was afterwards."""
        try:
            yield self._fight
        finally:
            self._fight.restore()
            self._fight.begin_command(Table())

    def _understand(self, command: AnyCommand) -> tuple[Command, str]:
        if isinstance(command, str):
            return parse.parse(self.game, command, self._fight.roster.names), command.strip()
        typed = parse.from_data(self.game, command)
        return typed, parse.spell(typed)

    def _step(self, text: str, work: Callable[[AnyFight], Sequence[Block] | None]) -> Outcome:
        """Do some work as one step of the history. It returns any creatures that it imported."""

        def attempt() -> Done:
            fight = self._fight
            fight.begin_command(Table())
            try:
                imported = work(fight)
                events = tuple(fight.events)
                step = Step(text, events, fight.commit())
            except BaseException:
                fight.restore()
                raise
            finally:
                fight.begin_command(Table())
            try:
                self._history.push(step)
            except BaseException:
                fight.restore(change.reversed() for change in step.changes)
                raise
            return Done(Outcome(events), step.changes, imported or ())

        return self._transact(attempt).outcome

    def _transact(self, change: Callable[[], Done]) -> Done:
        """Every change to the fight passes through here, so that a store can wrap it."""
        return change()

    def _travel(self, count: int, verb: str) -> Done:
        history, back = self._history, verb == "undo"
        most = history.done if back else len(history) - history.done
        if not 1 <= count <= most:
            there = f"are only {most} steps" if most > 1 else ("is nothing", "is only 1 step")[most]
            raise Refused(f"There {there} to {verb}.")
        target = history.done - count if back else history.done + count
        steps = history.steps(*sorted((history.done, target)))[:: -1 if back else 1]
        changes = [it.reversed() if back else it for step in steps for it in step.changes]
        try:
            self._fight.restore(changes)
            archive.verify(self._fight, [change.key for change in changes])
        except (msgspec.DecodeError, KeyError, InvalidCommand) as error:
            self._fight.restore(change.reversed() for change in reversed(changes))
            raise InvalidFile(f"Cannot {verb} that: the step is damaged, as {error}.") from None
        history.done = target
        events: list[Event] = [Noted(None, f"{verb.capitalize()}ne: {s.command}") for s in steps]
        return Done(Outcome(events), changes)

    # Reading

    def __getitem__(self, name: str) -> CreatureView:
        return CreatureView(self._fight, self._fight.find(name).name)

    def __contains__(self, name: str) -> bool:
        try:
            return bool(self._fight.find(name))
        except InvalidCommand:
            return False

    def __iter__(self) -> Iterator[CreatureView]:
        return (CreatureView(self._fight, name) for name in self._fight.roster.names)

    def __len__(self) -> int:
        return len(self._fight.roster.names)

    def __bool__(self) -> bool:
        return True

    @property
    def turn(self) -> str | None:
        """The name of whoever's turn is open."""
        return next(iter(self._fight.scene.acting), None)

    @property
    def round(self) -> int:
        """The round under way; 0 before `start` and after `finish`."""
        return int(self._fight.scene.round)

    @property
    def order(self) -> list[CreatureView]:
        """The creatures, in turn order."""
        fight = self._fight
        return [
            CreatureView(fight, n) for n in fight.roster.order if not fight.creatures.peek(n).gone
        ]

    @property
    def hidden_names(self) -> list[str]:
        """The creatures that players must not hear of, those who have left included."""
        creatures = self._fight.creatures
        return [name for name in creatures.names() if creatures.peek(name).hidden]

    @property
    def status(self) -> dict[str, str]:
        """What belongs to the whole table, by name: its mode, and numbers such as Malice."""
        mode = {"Mode": "remind"} if self._fight.scene.remind else {}
        return {key: as_text(value) for key, value in self.game.status(self._fight).items()} | mode

    @property
    def book(self) -> Rulebook:
        """The conditions in play, homebrew included."""
        return self._fight.book

    @property
    def steps(self) -> int:
        """How many steps are in effect, and so can be undone."""
        return self._history.done

    @property
    def undone(self) -> int:
        """How many steps can be redone."""
        return len(self._history) - self._history.done

    def log(self, start: int = 0, stop: int | None = None) -> Sequence[Step]:
        """The steps in effect, or a slice of them. Each has its `command` and its `lines`."""
        return self._history.steps(*slice(start, stop).indices(self._history.done)[:2])

    def complete(self, line: str) -> list[Completion]:
        """What could finish the last word of a half-typed command."""
        return complete(self._fight, line)

    def snapshot(self) -> Records:
        """The state as it stands, without the history, for a simulation to start from."""
        return self._fight.ledger.snapshot()

    # JSON

    def to_json(self) -> str:
        """The whole fight, with its history, homebrew and imported creatures."""
        return archive.dump(self._fight, self._history, self.table_dice)

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        """The fight that `to_json` wrote."""
        saved = archive.load(text)
        self = cls.__new__(cls)
        self.table_dice, self.asks = saved.table_dice, False
        game, history = load_game(saved.game), saved.history()
        try:
            self._open(game, saved.state(), history)
            archive.verify(self._fight)
            archive.verify_history(self._fight, history)
        except (msgspec.DecodeError, KeyError, InvalidCommand) as error:
            raise InvalidFile(f"This saved fight is damaged: {error}.") from None
        return self
