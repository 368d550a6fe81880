"""The one object that users hold."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal, NamedTuple, Self, get_args

import msgspec

from saveends.analysis.previews import Preview
from saveends.basics import files, limits
from saveends.basics.errors import InvalidCommand, InvalidFile, unknown
from saveends.basics.forms import form_of
from saveends.engine.commands import Command, Redo, Undo
from saveends.engine.commands.history import Retake
from saveends.engine.game import AnyGame
from saveends.engine.game.sheet_rules import Preset
from saveends.engine.importing import Checked, check, file_blocks, try_sheet
from saveends.engine.play import party
from saveends.engine.play.fight import ONLY, AnyFight, Fight
from saveends.engine.play.homebrew import load_rules
from saveends.engine.play.table import Answers, Table, TableDice
from saveends.engine.state.events import Flip, Noted, Rewound
from saveends.engine.state.ledger import Change, Records, reversal
from saveends.engine.state.messages import message
from saveends.engine.state.questions import Refused
from saveends.engine.state.records import Block
from saveends.games import load_game
from saveends.history import archive, attempts, retakes
from saveends.history.attempts import Call, Offer
from saveends.history.steps import Attempt, History, Outcome, Step
from saveends.notation import parse
from saveends.seats.player import Player, Room
from saveends.views.readable import Readable

AnyCommand = str | Command | Mapping[str, Any]
"""A line of text, a typed command, or a typed command's JSON object."""

Work = Callable[[AnyFight], Attempt | None]
"""What a step does. If that was a command, it returns what a retake would need."""

_TABLE_DICE = get_args(TableDice)
_ODDS = re.compile(r"\s*odds(?:\s|$)", re.IGNORECASE)


class Done(NamedTuple):
    """What one change to a fight came to, for a store to write."""

    outcome: Outcome
    changes: Sequence[Change]


class Encounter(Readable):
    """A fight in one game. Every command is carried out whole, or leaves no trace.

    `table_dice` says whose dice the table rolls: those raise `NeedsInput` when a command does
    not bring them. With `asks`, so do choices and missing stats, which otherwise take defaults.
    Both are only defaults, for a call that does not give its own.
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
        played = load_game(game)
        seed = int.from_bytes(os.urandom(6)) if seed is None else seed % 2**63
        scene = msgspec.json.encode(played.scene(seed=seed))
        self._open(played, {"scene": {ONLY: scene}, "roster": {ONLY: b"{}"}}, History())
        self.table_dice, self.asks = _checked(table_dice), asks
        for path in [rules] if isinstance(rules, str | os.PathLike) else rules:
            self.load_rules(path)
        self._history = History()

    def _open(self, game: AnyGame, records: Records, history: History) -> None:
        self.game = game
        self._fight = Fight(game, records)
        self._history = history

    # Commands

    def do(
        self,
        command: AnyCommand,
        answers: Answers = (),
        *,
        table_dice: TableDice | None = None,
        asks: bool | None = None,
        taken_by: str | None = None,
    ) -> Outcome:
        """Carry out a command. `answers` replies, in order, to the questions that it has raised.

        It may instead be a function, which is given each question and returns its answer or None.
        `taken_by` is the hero whose player sends it, for the log.
        """
        if isinstance(command, str) and (asked := _ODDS.match(command)):
            return self._odds(command[asked.end() :].strip(), answers)
        typed, text = self._understand(command)
        if isinstance(typed, (Undo, Redo)):
            typed.reject(
                "dice", "choose", "called", because=f"{typed.verb()} rolls and asks nothing"
            )
            _expect_none(answers)
            return self.undo(typed.steps) if isinstance(typed, Undo) else self.redo(typed.steps)
        call = self._call(answers, table_dice, asks)
        return self._step(
            text, lambda fight: attempts.carry_out(fight, self._history, typed, call), taken_by
        )

    def retake(self, flip: Flip, value: str | None = None) -> Outcome:
        """Take the last step again, on the same dice, with an assumption's other case."""
        return self.do(Retake.of(flip, value))

    def rehearse(
        self,
        command: AnyCommand,
        answers: Answers = (),
        *,
        table_dice: TableDice | None = None,
        asks: bool | None = None,
    ) -> Outcome:
        """What `do` would return or raise. It changes nothing."""
        typed, _ = self._understand(command)
        with self._looking() as fight:
            attempts.carry_out(fight, self._history, typed, self._call(answers, table_dice, asks))
            return Outcome(tuple(fight.events))

    def preview(self, command: AnyCommand) -> Preview:
        """What a command would meet, and its odds. It changes nothing and rolls nothing."""
        typed, _ = self._understand(command)
        with self._looking() as fight:
            if isinstance(typed, Retake):
                typed = retakes.wind_back(fight, self._history, typed).command
            return Preview(fight, typed)

    def offers(self) -> list[Offer]:
        """The triggered actions that fit the last step. Each has the `command` that takes it."""
        with self._looking() as fight:
            return attempts.offers(fight, self._history)

    def struck(self) -> tuple[str, ...]:
        """The creatures for whom `amend` can change the last step, even if it killed them."""
        with self._looking() as fight:
            return attempts.struck(fight, self._history)

    def ways(self, verb: str, who: str, target: str) -> Sequence[Preset]:
        """The ready ways for one creature to use a command on another, if the game has any."""
        with self._looking() as fight:
            return self.game.sheets.presets(fight, verb, fight.find(who), fight.find(target))

    def undo(self, steps: int = 1) -> Outcome:
        """Restore the fight to what it was before the last command, or several."""
        return self._transact(lambda: self._travel(steps, "undo")).outcome

    def redo(self, steps: int = 1) -> Outcome:
        """Restore what was undone."""
        return self._transact(lambda: self._travel(steps, "redo")).outcome

    def add_rules(self, text: str | bytes, name: str = "homebrew.toml") -> Outcome:
        """Overlay homebrew rules, given as TOML. A file loaded again replaces its old text."""
        notes: list[str] = []
        toml = text if isinstance(text, str) else files.decode(text, name, notes)

        def work(fight: AnyFight) -> None:
            load_rules(fight, name, toml)
            fight.events += map(Noted.of_text, notes)

        return self._step(f"rules {name}", work)

    def load_rules(self, path: files.AnyPath) -> Outcome:
        """Overlay the homebrew rules in a file or, by its name, one that comes with the game."""
        name = Path(path).name
        if name in self.game.overlays and not Path(path).is_file():
            return self.add_overlay(name)
        data = files.read_bytes(path, limits.RULES_BYTES)
        return self.add_rules(data, files.short_name(path))

    def add_overlay(self, name: str) -> Outcome:
        """Overlay one of the rules files that come with the game. It never reads a path."""
        if name not in self.game.overlays:
            raise InvalidCommand(unknown("overlay", name, self.game.overlays))
        return self.add_rules(self.game.overlays[name], f"{name}.toml")

    def known_blocks(self) -> list[Block]:
        """Every imported creature: the library's, and then this fight's own."""
        with self._looking() as fight:
            return [*fight.library.values(), *map(fight.blocks.peek, fight.blocks.names())]

    def check_blocks(self, blocks: Sequence[Block], origin: str) -> Checked:
        """Get imported creatures ready for `add_blocks`. It changes nothing, so holds no lock."""
        with self._looking() as fight:
            return check(fight, blocks, origin)

    def add_blocks(self, checked: Checked) -> Outcome:
        """Make creatures available to `add`."""
        return self._step(f"import {checked.origin}", lambda fight: self._file(fight, checked))

    def add_party(self, other: "Encounter") -> Outcome:
        """Bring in another fight's living heroes, as they would be if it finished now."""
        return self._step("party", lambda fight: party.bring(fight, other._fight))

    def check_field(self, key: str, value: str) -> None:
        """Raise `InvalidCommand` if no creature could have this value for a field of its sheet."""
        form = form_of(self.game.creature)
        values = form.read({key: value})
        if not (key in form.fields and form.fields[key].names == "creature"):
            with self._looking() as fight:
                try_sheet(fight, values)

    def _odds(self, command: str, answers: Answers) -> Outcome:
        if not command:
            raise InvalidCommand("COMMAND is missing. Usage: odds COMMAND")
        _expect_none(answers)
        return Outcome([Noted.of_text(line) for line in str(self.preview(command)).split("\n")])

    def _file(self, fight: AnyFight, checked: Checked) -> None:
        self._keep_blocks(fight, file_blocks(fight, checked))

    def _keep_blocks(self, fight: AnyFight, blocks: Sequence[Block]) -> None:
        """A store puts what a step imported into its library too."""

    def _call(self, answers: Answers, dice: TableDice | None, asks: bool | None) -> Call:
        return Call(answers, _checked(dice or self.table_dice), self.asks if asks is None else asks)

    @contextmanager
    def _looking(self) -> Iterator[AnyFight]:
        """The fight, to do anything with. It is put back as it was afterwards."""
        try:
            yield self._fight
        finally:
            self._fight.abandon()

    def _understand(self, command: AnyCommand) -> tuple[Command, str]:
        if isinstance(command, str):
            return parse.parse(self.game, command, self._fight.roster.names), command.strip()
        typed = parse.from_data(self.game, command)
        return typed, parse.spell(typed)

    def _step(self, text: str, work: Work, taken_by: str | None = None) -> Outcome:
        """Do some work as one step of the history."""

        def change() -> Done:
            fight = self._fight
            try:
                attempt = work(fight)
                events = tuple(fight.events)
                step = Step(text, events, fight.commit(), taken_by, attempt)
            except BaseException:
                fight.restore()
                raise
            finally:
                fight.begin_command(Table())
            try:
                self._history.push(step)
            except BaseException:
                fight.restore(reversal(step.changes))
                raise
            return Done(Outcome(events), step.changes)

        return self._transact(change).outcome

    def _transact(self, change: Callable[[], Done]) -> Done:
        """Every change to the fight passes through here, so that a store can wrap it."""
        return change()

    def _travel(self, count: int, verb: Literal["undo", "redo"]) -> Done:
        history, back = self._history, verb == "undo"
        most = history.done if back else len(history) - history.done
        if not 1 <= count <= most:
            raise Refused(message("too-few-steps" if most else "no-steps", most=most, verb=verb))
        target = history.done - count if back else history.done + count
        steps = history.steps(*sorted((history.done, target)))
        changes = [change for step in steps for change in step.changes]
        changes = reversal(changes) if back else changes
        self._fight.restore(changes)
        history.done = target
        events = [Rewound(None, verb, step.command, step.gist) for step in steps]
        return Done(Outcome(events[::-1] if back else events), changes)

    # Seats

    def room(self) -> Room:
        """The fight from the players' seats. It is good until the fight next changes."""
        return Room(self._fight, self._history, self.offers)

    @staticmethod
    def known_to(player: Player) -> "Encounter":
        """A fight of its own, with only what a player knows, for trying their commands on."""
        known = Encounter.__new__(Encounter)
        known.table_dice, known.asks = "none", False
        known._open(player.game, player.knowledge, History())
        return known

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


def _checked(table_dice: TableDice) -> TableDice:
    if table_dice not in _TABLE_DICE:
        raise InvalidCommand(unknown("table_dice", str(table_dice), _TABLE_DICE))
    return table_dice


def _expect_none(answers: Answers) -> None:
    if not callable(answers):
        for answer in answers:
            raise InvalidCommand(f'No question was left for the answer "{answer}".')
