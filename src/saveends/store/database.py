"""The SQLite file: opening it, its format, transactions, and what its failures mean."""

import os
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from saveends.archive import VERSION
from saveends.engine.errors import SaveEndsError

FILE_NAME = "saveends.sqlite3"

MIGRATIONS: dict[int, Callable[[sqlite3.Connection], None]] = {}
"""For each earlier version, what turns its file into one of the next."""

_APPLICATION = int.from_bytes(b"SvEn")
_PATIENCE = 15
_SCHEMA = (
    """CREATE TABLE fights (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL,
        game TEXT NOT NULL,
        table_dice TEXT NOT NULL,
        revision INTEGER NOT NULL,  -- rises with every change, undo included
        done INTEGER NOT NULL,      -- how many steps are in effect
        steps INTEGER NOT NULL,
        played REAL NOT NULL,
        deleted INTEGER NOT NULL DEFAULT 0
    )""",
    """CREATE TABLE records (
        fight INTEGER NOT NULL,
        shelf TEXT NOT NULL,
        key TEXT NOT NULL,
        revision INTEGER NOT NULL,  -- so that another process reloads only what has changed
        json BLOB,                  -- NULL once undo has taken the record away
        PRIMARY KEY (fight, shelf, key)
    )""",
    """CREATE TABLE steps (
        fight INTEGER NOT NULL,
        number INTEGER NOT NULL,
        json BLOB NOT NULL,
        PRIMARY KEY (fight, number)
    )""",
    """CREATE TABLE library (
        game TEXT NOT NULL,
        key TEXT NOT NULL,
        json BLOB NOT NULL,
        PRIMARY KEY (game, key)
    )""",
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    """CREATE TABLE receipts (
        key TEXT PRIMARY KEY,       -- the Idempotency-Key of a request that was carried out
        request BLOB NOT NULL,      -- a hash, to tell a retry from another request
        answer BLOB NOT NULL,
        made REAL NOT NULL
    )""",
    "CREATE INDEX receipts_by_age ON receipts (made)",
)

_DAMAGED = (
    "is damaged, or is not a Save Ends file. It has been left as it is. Put a backup in its place,"
    " or move it aside to start afresh"
)
_UNWRITABLE = "cannot be written. Check the folder's permissions, or pick another with --data"
_FAILURES = {
    sqlite3.SQLITE_FULL: "cannot grow: the disk is full. Free some space and try again",
    sqlite3.SQLITE_IOERR: "could not be written or read: the disk may be full or failing",
    sqlite3.SQLITE_READONLY: _UNWRITABLE,
    sqlite3.SQLITE_CANTOPEN: _UNWRITABLE,
    sqlite3.SQLITE_PERM: _UNWRITABLE,
    sqlite3.SQLITE_BUSY: "is being held by another program. Try again in a moment",
}


class StoreError(SaveEndsError):
    """The saves cannot be read or written. What was saved before is untouched."""


def data_folder(chosen: str | os.PathLike[str] | None = None) -> Path:
    """The chosen folder, else the one in SAVEENDS_DATA, else the user's data folder."""
    folder = chosen or os.environ.get("SAVEENDS_DATA")
    return Path(folder).expanduser() if folder else user_data_path("saveends", appauthor=False)


class Database:
    """One connection. It may pass between threads, but only one may use it at a time."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise StoreError(f"The folder {folder} {_UNWRITABLE}. ({error.strerror}.)") from None
        with self._explained():
            # SQLite needs files beside this one even to read it, unless told that it cannot change.
            frozen = not os.access(folder, os.W_OK) and not Path(f"{self.path}-wal").exists()
            address = self.path.resolve().as_uri() + "?mode=ro&immutable=1" if frozen else self.path
            self.connection = sqlite3.connect(
                address,
                uri=frozen,
                timeout=_PATIENCE,
                isolation_level=None,
                check_same_thread=False,
            )
            try:
                self._prepare()
            except BaseException:
                self.connection.close()
                raise

    def run(self, sql: str, *values: object) -> list[Any]:
        """The rows of one statement."""
        with self._explained():
            return self.connection.execute(sql, values).fetchall()

    @contextmanager
    def transaction(self, *, write: bool = True) -> Iterator[None]:
        """All or nothing. A writer takes the lock at once, as only then does SQLite wait for it."""
        connection = self.connection
        if connection.in_transaction:
            yield
            return
        with self._explained():
            connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            try:
                self._version()
                yield
                connection.execute("COMMIT")
            except BaseException:
                connection.rollback()
                raise

    def damaged(self, detail: object) -> StoreError:
        """The error for a file whose content makes no sense."""
        return StoreError(f"{self.path} {_DAMAGED}. ({detail}.)")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.ProgrammingError:
            raise
        except sqlite3.DatabaseError as error:
            if failure := _FAILURES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF):
                raise StoreError(f"Nothing has changed: {self.path} {failure}.") from None
            raise self.damaged(error) from None

    def _version(self) -> int:
        version: int = self.connection.execute("PRAGMA user_version").fetchone()[0]
        if version > VERSION:
            raise StoreError(
                f"{self.path} was saved by a newer Save Ends (format {version}; this one reads up"
                f" to {VERSION}). It has been left as it is. Upgrade to open it."
            )
        return version

    def _prepare(self) -> None:
        """Make sure that the file is ours before writing to it, then bring it up to date."""
        with self.transaction(write=False):
            ours = self.run("PRAGMA application_id") == [(_APPLICATION,)]
            if not ours and self.run("SELECT 1 FROM sqlite_master"):
                raise self.damaged("It belongs to another program")
            version = self._version()
        if os.access(self.path.parent, os.W_OK):
            self._use_wal()
        self.run("PRAGMA synchronous = FULL")
        if version == VERSION:
            return
        if version:
            with closing(sqlite3.connect(self.path.with_suffix(f".v{version}.backup"))) as backup:
                self.connection.backup(backup)
        with self.transaction():
            if version := self._version():
                for old in range(version, VERSION):
                    MIGRATIONS[old](self.connection)
            else:
                for statement in (*_SCHEMA, f"PRAGMA application_id = {_APPLICATION}"):
                    self.run(statement)
            self.run(f"PRAGMA user_version = {VERSION}")

    def _use_wal(self) -> None:
        """SQLite does not wait for this one lock, and two first runs may race for it."""
        deadline = time.monotonic() + _PATIENCE
        while True:
            try:
                self.connection.execute("PRAGMA journal_mode = WAL").fetchall()
                return
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)
