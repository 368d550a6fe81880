"""An encounter whose every change is written before it is acknowledged."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import msgspec

from saveends import archive
from saveends.archive import StoredStep
from saveends.encounter import Done, Encounter
from saveends.engine.errors import InvalidCommand
from saveends.engine.ledger import Change, Records
from saveends.games import game_names, load_game
from saveends.history import History, Step
from saveends.store import documents
from saveends.store.database import Database
from saveends.store.errors import DamagedFight, StaleRevision, StoreError
from saveends.store.library import Library

_decode_step = msgspec.json.Decoder(StoredStep).decode


class _SavedHistory(History):
    """Steps that stay in the file until they are wanted, so that a long fight opens at once."""

    def __init__(self, database: Database, fight: int) -> None:
        self._database = database
        self._fight = fight
        self.done = self.length = 0

    def __len__(self) -> int:
        return self.length

    def steps(self, start: int, stop: int) -> Sequence[Step]:
        sql = (
            "SELECT json FROM steps WHERE fight = ? AND number >= ? AND number < ? ORDER BY number"
        )
        try:
            rows = self._database.run(sql, self._fight, start, stop)
            return [_decode_step(json).step() for (json,) in rows]
        except msgspec.DecodeError as error:
            raise self._database.damaged(error) from None

    def push(self, step: Step) -> None:
        run = self._database.run
        if self.done < self.length:
            run("DELETE FROM steps WHERE fight = ? AND number >= ?", self._fight, self.done)
        json = msgspec.json.encode(StoredStep.of(step))
        run("INSERT INTO steps VALUES (?, ?, ?)", self._fight, self.done, json)
        self.done = self.length = self.done + 1


class SavedEncounter(Encounter):
    """From a `Store`. Commands catch up with other processes first; reads need `refresh`."""

    def __init__(self, database: Database, number: int) -> None:
        self.id = number
        self.revision = -1
        self.asks = False
        self._database = database
        self._saved = _SavedHistory(database, number)
        self._expected: int | None = None
        self._load()

    def _load(self) -> None:
        """Read the fight whole. One in an older format is migrated, if it then reads."""
        database = self._database
        with database.transaction(write=False):
            sql = "SELECT 1 FROM fights WHERE id = ? AND format < ?"
            if not database.run(sql, self.id, archive.VERSION):
                self._read()
                return
        with database.transaction(), database.savepoint():
            self._read_entry()
            with self._reading():
                documents.write(database, self.id, archive.load(documents.read(database, self.id)))
            self._read()

    def _read(self) -> None:
        game, revision = self._read_entry()
        records: Records = {}
        for change in self._changes_since(-1):
            if change.after is not None:
                records.setdefault(change.shelf, {})[change.key] = change.after
        if game not in game_names():
            raise DamagedFight(self.name, f'its game, "{game}", is not installed')
        with self._reading():
            self._open(load_game(game), records, self._saved)
            archive.verify(self._fight)
        self.revision = revision
        self.library = self._fight.library = Library(self._database, game)

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (InvalidCommand, *archive.UNREADABLE) as error:
            raise DamagedFight(self.name, error) from None

    def to_json(self) -> str:
        """The whole fight, with its name."""
        return archive.dump(self._fight, self._history, self.table_dice, self.name)

    def refresh(self) -> bool:
        """Catch up with what other processes have done. Return whether there was anything."""
        with self._database.transaction(write=False):
            _, revision = self._read_entry()
            if revision == self.revision:
                return False
            self._fight.restore(self._changes_since(self.revision))
        self.revision = revision
        return True

    @contextmanager
    def expecting(self, revision: int | None) -> Iterator[None]:
        """Within this, a command raises `StaleRevision` unless the fight is at that revision."""
        self._expected = revision
        try:
            yield
        finally:
            self._expected = None

    def _read_entry(self) -> tuple[str, int]:
        sql = "SELECT name, table_dice, done, steps, game, revision FROM fights WHERE id = ?"
        if not (rows := self._database.run(sql, self.id)):
            raise StoreError("That fight is not among the saves.")
        name, table_dice, self._saved.done, self._saved.length, game, revision = rows[0]
        self.name: str = name
        if self.revision < 0:
            self.table_dice = table_dice
        return game, revision

    def _changes_since(self, revision: int) -> list[Change]:
        sql = "SELECT shelf, key, json FROM records WHERE fight = ? AND revision > ?"
        rows = self._database.run(sql, self.id, revision)
        return [Change(shelf, key, None, json) for shelf, key, json in rows]

    def _transact(self, change: Callable[[], Done]) -> Done:
        database, history = self._database, self._saved
        made: Sequence[Change] = ()
        place = history.done, history.length
        try:
            with database.transaction():
                self.refresh()
                place = history.done, history.length
                if self._expected not in (None, self.revision):
                    raise StaleRevision("The fight has moved on since then. Look, and try again.")
                done = change()
                made = done.changes
                self._write(done)
        except BaseException:
            self._fight.restore(it.reversed() for it in reversed(made))
            history.done, history.length = place
            raise
        self.revision += 1
        return done

    def _write(self, done: Done) -> None:
        revision, history = self.revision + 1, self._saved
        self._database.connection.executemany(
            "INSERT INTO records VALUES (?, ?, ?, ?, ?) ON CONFLICT (fight, shelf, key)"
            " DO UPDATE SET revision = excluded.revision, json = excluded.json",
            [(self.id, it.shelf, it.key, revision, it.after) for it in done.changes],
        )
        self._database.run(
            "UPDATE fights SET revision = ?, done = ?, steps = ?, table_dice = ?, played = ?,"
            " spare = 0 WHERE id = ?",
            *(revision, history.done, history.length, self.table_dice, time.time(), self.id),
        )
        if done.imported:
            self.library.keep(done.imported)
