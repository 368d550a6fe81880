"""The SQLite file: opening it, its format, transactions, and what its failures mean."""

import os
import sqlite3
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from saveends.archive import VERSION
from saveends.store.errors import DamagedFile, StoreError
from saveends.store.schema import APPLICATION, UPGRADES

FILE_NAME = "saveends.sqlite3"

_PATIENCE = 15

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

    def run_each(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        """Run one statement for each row of values."""
        with self._explained():
            self.connection.executemany(sql, rows)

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

    @contextmanager
    def savepoint(self) -> Iterator[None]:
        """A part of a transaction that can fail without a trace, while the rest goes on."""
        self.run("SAVEPOINT part")
        try:
            yield
        except BaseException:
            if self.connection.in_transaction:
                self.run("ROLLBACK TO part")
            raise
        self.run("RELEASE part")

    def damaged(self, detail: object) -> StoreError:
        """The error for a file whose content makes no sense."""
        return DamagedFile(f"{self.path} {_DAMAGED}. ({detail}.)")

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
            ours = self.run("PRAGMA application_id") == [(APPLICATION,)]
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
            for old in range(self._version(), VERSION):
                for statement in UPGRADES[old]:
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
