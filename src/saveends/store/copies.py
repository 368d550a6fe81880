"""Whole copies of the file, and names for them that take nothing's place."""

import os
import sqlite3
import tempfile
from contextlib import closing
from itertools import count
from pathlib import Path

from saveends.store import journal


def unused_path(path: Path) -> Path:
    """The path itself if it is free, else with the first number that makes it so."""
    paths = (path.with_stem(f"{path.stem}-{n}") if n > 1 else path for n in count(1))
    return next(each for each in paths if not os.path.lexists(each))


def write_copy(source: sqlite3.Connection, path: Path, *, check: bool = False) -> None:
    """Write one moment of a database as a single file, whole or not at all.

    It gets its own stamp, so it is never taken for the original. Only its owner can read it, as it
    holds the tracker's key.
    """
    handle, name = tempfile.mkstemp(".part", f".{path.name[:100]}.", path.parent)
    os.close(handle)
    draft = Path(name)
    try:
        with closing(journal.connect(draft, "mode=rw")) as copy:
            journal.make_durable(copy)
            source.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE").fetchall()
            if journal.stamp_of(copy) != journal.FIRST_STAMP:
                copy.execute("UPDATE stamp SET present = ?", [journal.new_stamp()])
            if check:
                require_sound(copy)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def require_sound(connection: sqlite3.Connection) -> None:
    """Raise `sqlite3.DatabaseError` if any page of a database is damaged."""
    (finding,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
    if finding != "ok":
        raise sqlite3.DatabaseError(finding.splitlines()[-1])
