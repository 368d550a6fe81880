"""What a fight's imports do to the library, which undo takes back and redo does again."""

from collections.abc import Iterable, Sequence
from hashlib import sha256

from saveends.basics.names import fold, some_of
from saveends.store.database import Database
from saveends.store.library import Library, Version

_NAMED = 20


class Imports:
    """One fight's. Each method runs within a step's transaction, and returns what to tell."""

    def __init__(self, database: Database, fight: int, library: Library) -> None:
        self._database = database
        self._fight = fight
        self._library = library

    def file(self, step: int, versions: Iterable[Version]) -> list[str]:
        """Put a step's creatures in the library."""
        filed = self._library.file(versions)
        self._database.run_each(
            "INSERT INTO imports VALUES (?, ?, ?, ?, NULL, ?, ?)",
            (
                (self._fight, step, new.key, _digest(new), *(old or (None, None)))
                for new, old in filed
            ),
        )
        replaced = [old.key for _, old in filed if old]
        return _tell("Replaced in the library: {}. What was there is put aside.", replaced)

    def undo(self, start: int, stop: int) -> list[str]:
        """Take these steps' creatures out, and put back those that they replaced.

        One that has been replaced again since is no longer the step's to take.
        """
        library, run = self._library, self._database.run
        rows = run(
            "SELECT rowid, key, digest, earlier_key, earlier FROM imports"
            " WHERE fight = ? AND step >= ? AND step < ? ORDER BY step DESC, rowid DESC",
            *(self._fight, start, stop),
        )
        if not rows:
            return []
        taken = set(library.spellings())
        removed, back, left = [], [], []
        for row, key, digest, earlier_key, earlier in rows:
            if (present := library.version(key)) and _digest(present) == digest:
                run("UPDATE imports SET undone = ? WHERE rowid = ?", present.json, row)
                library.withdraw([present])
                taken.discard(fold(key))
                removed += [] if earlier_key else [key]
            if fold(key) in taken:
                left.append(key)
            elif earlier_key:
                library.reinstate([Version(earlier_key, earlier)])
                taken.add(fold(key))
                back.append(earlier_key)
        return [
            *_tell("Back in the library as before: {}.", back),
            *_tell("Taken out of the library: {}.", removed),
            *_tell("Changed in the library since, and left so: {}.", left),
        ]

    def redo(self, start: int, stop: int) -> list[str]:
        """File again what undo took out."""
        run, notes = self._database.run, []
        sql = "SELECT DISTINCT step FROM imports WHERE fight = ? AND step >= ? AND step < ?"
        for (step,) in sorted(run(sql, self._fight, start, stop)):
            undone = "FROM imports WHERE fight = ? AND step = ? AND undone IS NOT NULL"
            rows = run(f"SELECT key, undone {undone} ORDER BY rowid", self._fight, step)
            run(f"DELETE {undone}", self._fight, step)
            notes += self.file(step, map(Version._make, rows))
        return notes

    def drop(self, start: int) -> None:
        """Let go of the steps from this one on, which can no longer be redone."""
        self._database.run("DELETE FROM imports WHERE fight = ? AND step >= ?", self._fight, start)


def _digest(version: Version) -> bytes:
    return sha256(version.json).digest()


def _tell(sentence: str, keys: Sequence[str]) -> list[str]:
    names = list(dict.fromkeys(keys))
    return [sentence.format(some_of(names, _NAMED))] if names else []
