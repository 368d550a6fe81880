"""SQLite's write-ahead log, which lies beside the file: keeping it empty, and knowing it again.

The log is what lets readers go on during a write. Each commit is moved from it into the file at
once, so that the file is whole by itself however the program ends.
"""

import os
import sqlite3
import threading
import time
from contextlib import closing, suppress
from pathlib import Path

_READER_WAIT_SECONDS = 0.02
"""How long a command waits for readers to let its commit into the file."""
_RETRY_SECONDS = 0.02

_MARK = b"\xffSvEn\xfe"
"""What a stamp starts with. No text holds these bytes."""
_HEADER, _FRAME_HEADER = 32, 24

FIRST_STAMP = _MARK + bytes(16)
"""The stamp of a file that has never been given one."""


def new_stamp() -> bytes:
    """A name for one state of the file. Each commit writes its own beside the one before."""
    return _MARK + os.urandom(16)


def stamp_of(connection: sqlite3.Connection) -> bytes:
    """The stamp that a database has now."""
    if connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'stamp'").fetchall():
        for (stamp,) in connection.execute("SELECT present FROM stamp").fetchall():
            return bytes(stamp)
    return FIRST_STAMP


def beside(path: Path, ending: str) -> Path:
    """One of SQLite's working files: `wal` is the log, and `shm` its index."""
    return Path(f"{path.resolve()}-{ending}")


def connect(path: Path, options: str, timeout: float = 0) -> sqlite3.Connection:
    """A connection that begins no transaction of its own accord. `options` are those of a URI."""
    return sqlite3.connect(
        f"{path.resolve().as_uri()}?{options}",
        uri=True,
        timeout=timeout,
        isolation_level=None,
        check_same_thread=False,
    )


def make_durable(connection: sqlite3.Connection) -> None:
    """Have writes reach the disk itself. macOS does that only if asked for a full sync."""
    for setting in ("synchronous = FULL", "fullfsync = ON", "checkpoint_fullfsync = ON"):
        connection.execute(f"PRAGMA {setting}")


class Journal:
    """The log of one file."""

    def __init__(self, file: Path) -> None:
        self._file = file
        self.path = beside(file, "wal")
        self._closed = threading.Event()
        self._retrying: threading.Thread | None = None

    def is_empty(self) -> bool:
        """Whether there is nothing in it."""
        try:
            return not self.path.stat().st_size
        except OSError:
            return True

    def empty(self, connection: sqlite3.Connection) -> None:
        """Move a commit into the file. If a reader is in the way, a thread goes on trying."""
        deadline = time.monotonic() + (0 if self._is_retrying() else _READER_WAIT_SECONDS)
        while not _checkpoint(connection) and time.monotonic() < deadline:
            time.sleep(0.001)
        self.empty_soon()

    def empty_soon(self) -> None:
        """See that whatever is in it reaches the file, without waiting for that."""
        if not (self.is_empty() or self._is_retrying()):
            self._retrying = threading.Thread(target=self._retry, daemon=True)
            self._retrying.start()

    def close(self) -> None:
        """Stop trying. The last connection to close empties the log."""
        self._closed.set()
        if self._retrying:
            self._retrying.join()

    def _is_retrying(self) -> bool:
        return self._retrying is not None and self._retrying.is_alive()

    def _retry(self) -> None:
        while not self._closed.wait(_RETRY_SECONDS) and not self.is_empty():
            with suppress(sqlite3.Error), closing(connect(self._file, "mode=rw")) as connection:
                make_durable(connection)
                _checkpoint(connection)

    def is_foreign(self) -> bool:
        """Whether it was left by a killed program, whose file has since been swapped for another.

        SQLite would apply it all the same, and ruin the file. A log that belongs holds the stamp
        of the state that it starts from and of each later one, and the file has one of those.
        """
        if self.is_empty():
            return False
        try:
            stamp, log = self._stamp_in_file(), self.path.read_bytes()
            if stamp in log or not _is_stamped(log):
                return False
            with self.path.open("rb") as again:  # A running program would have moved on by now.
                return again.read(_HEADER) == log[:_HEADER] and self._stamp_in_file() == stamp
        except (OSError, sqlite3.Error):
            return False

    def _stamp_in_file(self) -> bytes:
        with closing(connect(self._file, "immutable=1&mode=ro")) as alone:
            return stamp_of(alone)


def _is_stamped(log: bytes) -> bool:
    """Whether a whole frame holds a stamp. One without the header's salt is a dead leftover."""
    size, salt = _FRAME_HEADER + int.from_bytes(log[8:12]), log[16:24]
    frames = (log[start : start + size] for start in range(_HEADER, len(log) - size + 1, size))
    return any(frame[8:16] == salt and _MARK in frame for frame in frames)


def _checkpoint(connection: sqlite3.Connection) -> bool:
    """Copy the log into the file and cut it to nothing, waiting for nobody.

    Return whether the file is now whole.
    """
    (timeout,) = connection.execute("PRAGMA busy_timeout").fetchone()
    connection.execute("PRAGMA busy_timeout = 0")
    try:
        # The copying is done first and by itself, as only the cutting keeps writers out.
        busy, logged, copied = connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
        if busy or copied < logged:
            return False
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    except sqlite3.OperationalError:
        return False  # The disk is full, say. The commit is safe in the log meanwhile.
    finally:
        connection.execute(f"PRAGMA busy_timeout = {timeout}")
    return True
