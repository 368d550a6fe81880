"""The SQLite file: opening it, its format, transactions, and what its failures mean."""

import os
import sqlite3
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from platformdirs import user_data_path

from saveends.history.archive import VERSION
from saveends.store import journal
from saveends.store.copies import unused_path, write_copy
from saveends.store.errors import DamagedFile, StoreError
from saveends.store.schema import APPLICATION, UPGRADES

FILE_NAME = "saveends.sqlite3"

_LOCK_WAIT_SECONDS = 15

_DAMAGED = (
    "is damaged, or is not a Save Ends file. It has been left as it is. To go back to a backup, "
    "run: saveends backup --restore FILE. To start afresh, move it aside"
)
_GONE = (
    "has been deleted or moved while in use, so nothing more can be saved. If it was moved, put it"
    " back. If not, export the open fight now, while it can still be read, then restart Save Ends"
)
_REPLACED = (
    "has been replaced while in use, so nothing more can be saved. Start Save Ends again to use the"
    " new file"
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


class _FileState(NamedTuple):
    """The state of the file, as one connection saw it."""

    commits: int
    stamp: bytes
    data_version: int

    def can_follow(self, earlier: "_FileState") -> bool:
        """Whether other connections' commits would account for any difference."""
        moved_on = self.commits > earlier.commits and self.data_version != earlier.data_version
        return moved_on or self.stamp == earlier.stamp


class Database:
    """One connection. It may pass between threads, but only one may use it at a time."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self._place = self.path.absolute()
        self._journal = journal.Journal(self._place)
        self._seen: _FileState | None = None
        self._in_memory = False
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if self._journal.is_foreign():
                self._journal.path.rename(unused_path(folder / "saveends.stray-wal"))
                journal.beside(self.path, "shm").unlink(missing_ok=True)
        except OSError as error:
            raise StoreError(f"The folder {folder} {_UNWRITABLE}. ({error.strerror}.)") from None
        with self._explained():
            # SQLite needs files beside this one even to read it, unless told that it cannot change.
            frozen = not os.access(folder, os.W_OK) and not self._journal.path.exists()
            options = "mode=ro&immutable=1" if frozen else "mode=rwc"
            self.connection = journal.connect(self.path, options, _LOCK_WAIT_SECONDS)
            try:
                self._identity = self._identify()
                self._prepare()
            except BaseException:
                self.close()
                raise

    def close(self) -> None:
        """Let go of the file."""
        self._journal.close()
        self.connection.close()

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
        if write and self._in_memory:
            raise StoreError(f"Nothing has changed: {self.path} {_UNWRITABLE}.")
        if connection.in_transaction:
            yield
            return
        changes, seen = connection.total_changes, self._seen
        with self._explained():
            if write:
                self._require_in_place()
                # Cached pages would hide a file that has been copied over this one.
                connection.execute("PRAGMA shrink_memory")
            connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            try:
                version = self._version()
                if (
                    write
                    and seen
                    and (version < VERSION or not self._file_state().can_follow(seen))
                ):
                    raise StoreError(f"{self.path} {_REPLACED}.")
                yield
                if wrote := connection.total_changes != changes:
                    seen = self._stamp()
                connection.execute("COMMIT")
            except BaseException:
                connection.rollback()
                raise
            self._seen = seen
            if wrote and not self._in_memory:
                self._require_in_place()
                self._journal.empty(connection)
            else:
                self._journal.empty_soon()

    @contextmanager
    def migrating(self) -> Iterator[None]:
        """Rewrite something in the present format. A failure leaves no trace, even if caught."""
        in_memory, self._in_memory = self._in_memory, False
        try:
            with self.transaction():
                self.run("SAVEPOINT migration")
                try:
                    yield
                except BaseException:
                    if self.connection.in_transaction:
                        self.run("ROLLBACK TO migration")
                    raise
        finally:
            self._in_memory = in_memory

    def keep_copy(self, name: str) -> Path:
        """Copy what has been committed to a file beside this one, numbered if the name is taken."""
        path = unused_path(self.path.with_name(name))
        with (
            self._explained(),
            closing(journal.connect(self.path, "mode=ro", _LOCK_WAIT_SECONDS)) as source,
        ):
            try:
                write_copy(source, path)
            except OSError as error:
                raise StoreError(f"{path} cannot be written: {error.strerror}.") from None
        return path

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

    def _identify(self) -> tuple[int, int]:
        try:
            status = self._place.stat()
        except OSError:
            raise StoreError(f"{self.path} {_GONE}.") from None
        return status.st_dev, status.st_ino

    def _require_in_place(self) -> None:
        if self._identify() != self._identity:
            raise StoreError(f"{self.path} {_REPLACED}.")

    def _file_state(self) -> _FileState:
        rows = self.run("SELECT commits, present, data_version FROM stamp, pragma_data_version")
        if not rows:
            raise self.damaged("It has no stamp")
        return _FileState(*rows[0])

    def _stamp(self) -> _FileState:
        sql = "UPDATE stamp SET commits = commits + 1, previous = present, present = ?"
        self.run(sql, journal.new_stamp())
        return self._file_state()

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
        writable = os.access(self.path.parent, os.W_OK) and os.access(self.path, os.W_OK)
        if writable:
            self._use_wal()
        journal.make_durable(self.connection)
        # Otherwise a large import writes its pages several times over, while others wait.
        self.connection.execute("PRAGMA cache_spill = OFF")
        if 0 < version < VERSION and not writable:
            self._read_into_memory()
        elif version < VERSION:
            self._upgrade(back_up=True)
        self._seen = self._file_state()

    def _upgrade(self, *, back_up: bool) -> None:
        with self.transaction():
            version = self._version()
            if back_up and 0 < version < VERSION:
                self.keep_copy(f"saveends.v{version}.backup")
            for old in range(version, VERSION):
                for statement in UPGRADES[old]:
                    if isinstance(statement, str):
                        self.run(statement)
                    else:
                        statement(self.run)
                self.run(f"PRAGMA user_version = {old + 1}")

    def _read_into_memory(self) -> None:
        """An older file that cannot be written is upgraded in memory, only to be read."""
        with closing(self.connection) as file:
            self.connection = journal.connect(self.path, "mode=memory")
            file.backup(self.connection)
        self._upgrade(back_up=False)
        self._in_memory = True

    def _use_wal(self) -> None:
        """SQLite does not wait for this one lock, and two first runs may race for it."""
        deadline = time.monotonic() + _LOCK_WAIT_SECONDS
        while True:
            try:
                self.connection.execute("PRAGMA journal_mode = WAL").fetchall()
                return
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)
