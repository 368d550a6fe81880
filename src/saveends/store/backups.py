"""Backing up the saves while they are in use, and putting a backup in their place."""

import os
import secrets
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from msgspec.structs import replace

from saveends.basics.errors import InvalidFile
from saveends.history.archive import VERSION
from saveends.store import journal
from saveends.store.copies import require_sound, unused_path, write_copy
from saveends.store.database import FILE_NAME, Database, data_folder
from saveends.store.errors import DamagedFile, StoreError
from saveends.store.schema import APPLICATION
from saveends.store.settings import Settings

_CONTENT = ("fights", "records", "steps", "imports", "takings", "plays", "library", "put_aside")
_KEPT = "saveends.before-restore.backup"


def require_not_live(folder: Path, path: Path) -> None:
    """Refuse a path that is the saves in a folder, or one of their working files."""
    file = folder / FILE_NAME
    for live in (file, journal.beside(file, "wal"), journal.beside(file, "shm")):
        same = path.exists() and live.exists() and path.samefile(live)
        if same or path.resolve() == live.resolve():
            raise InvalidFile(f"{path} is where the saves themselves are kept. Name another file.")


def back_up(database: Database, path: Path, *, overwrite: bool) -> None:
    """Copy the saves to one file, and check the copy before it takes another's place."""
    require_not_live(database.path.parent, path)
    if path.is_dir():
        raise InvalidFile(f"{path} is a folder. Name a file in it.")
    if path.exists() and not overwrite:
        raise InvalidFile(f"{path} already exists. Pick another name, or force it.")
    try:
        write_copy(database.connection, path, check=True)
    except (OSError, sqlite3.OperationalError) as error:
        cause = getattr(error, "strerror", error)
        raise InvalidFile(f"{path} cannot be written: {cause}.") from None
    except sqlite3.DatabaseError as error:
        raise database.damaged(error) from None


def restore_backup(
    backup: str | os.PathLike[str], folder: str | os.PathLike[str] | None = None
) -> Path | None:
    """Make a backup's fights and libraries the saves. Return where the old ones have been kept.

    Programs that have the saves open carry on with the restored ones.
    """
    backup, folder = Path(backup), data_folder(folder)
    require_not_live(folder, backup)
    with tempfile.TemporaryDirectory() as scratch:
        _stage(backup, Path(scratch) / FILE_NAME)
        with closing(Database(Path(scratch))) as source:
            if (folder / FILE_NAME).exists():
                try:
                    return _restore_over(folder, source)
                except DamagedFile:
                    pass
            kept = _clear_away(folder / FILE_NAME)
            with closing(Database(folder)) as live:
                _take_content(live, source)
            return kept


def _stage(backup: Path, copy: Path) -> None:
    """Copy a backup, having checked it. The backup itself is only read."""
    if not backup.is_file():
        raise InvalidFile(f"There is no file {backup}. Nothing has changed.")
    alone = journal.Journal(backup).is_empty()
    try:
        with closing(journal.connect(backup, f"mode=ro&immutable={alone:d}", 15)) as source:
            if source.execute("PRAGMA application_id").fetchone() != (APPLICATION,):
                raise sqlite3.DatabaseError("Save Ends did not make it")
            if source.execute("PRAGMA user_version").fetchone()[0] > VERSION:
                raise sqlite3.DatabaseError("a newer Save Ends made it, so upgrade first")
            write_copy(source, copy, check=True)
    except sqlite3.DatabaseError as error:
        raise InvalidFile(f"{backup} cannot be restored: {error}. Nothing has changed.") from None


def _restore_over(folder: Path, source: Database) -> Path:
    with closing(Database(folder)) as live, live.transaction():
        require_sound(live.connection)
        kept = live.keep_copy(_KEPT)
        _take_content(live, source)
    return kept


def _clear_away(file: Path) -> Path | None:
    """Move a damaged file aside, and with it the log that a new one must not inherit."""
    kept, log = unused_path(file.with_name(_KEPT)), journal.Journal(file)
    try:
        journal.beside(file, "shm").unlink(missing_ok=True)
        if log.is_empty():
            log.path.unlink(missing_ok=True)
        else:
            log.path.rename(unused_path(journal.beside(kept, "wal")))
        return file.rename(kept) if file.exists() else None
    except OSError as error:
        raise StoreError(
            f"{file} cannot be moved aside: {error.strerror}. Close whatever has it open."
        ) from None


def _take_content(live: Database, source: Database) -> None:
    """Replace the fights and libraries. Ids are not used again, and revisions only rise."""
    with live.transaction():
        revisions = live.run("SELECT revision, id FROM fights")
        for table in _CONTENT:
            live.run(f"DELETE FROM {table}")
            rows = source.connection.execute(f"SELECT * FROM {table} ORDER BY rowid")
            live.run_each(
                f"INSERT INTO {table} VALUES ({','.join('?' * len(rows.description))})", rows
            )
        live.run_each("UPDATE fights SET revision = max(revision, ?) + 1 WHERE id = ?", revisions)
        live.run("UPDATE fights SET lineage = ?", secrets.randbits(62))
        # A receipt would answer for a command that is now gone. The secrets in use stay, so that
        # a players' link that was withdrawn does not work again.
        live.run("DELETE FROM receipts")
        settings = source.run("SELECT name, value FROM settings")
        live.run_each("INSERT OR IGNORE INTO settings VALUES (?, ?)", settings)
        # The players see what they saw then: the raised revisions are not play that draws them.
        raised = dict(live.run("SELECT id, revision FROM fights"))
        Settings(live).showing = replace(Settings(source).showing, revisions=raised)
