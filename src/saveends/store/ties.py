"""What ties a fight to a party: when it took the heroes, and when it was played.

Both are kept by step, so undo and redo need do nothing about them.
"""

from typing import Any

import msgspec

from saveends.engine.state.ledger import Records
from saveends.store.database import Database

FOR_GOOD = -1
"""The step of a tie that no undo takes back."""


class Ties:
    """One fight's. Whatever writes runs within a transaction."""

    def __init__(self, database: Database, fight: int) -> None:
        self._run = database.run
        self._fight = fight

    def party(self, done: int) -> int | None:
        """The id of its party, when so many steps are in effect."""
        rows = self._latest("party", done)
        return rows[0][0] if rows else None

    def heroes(self, done: int) -> Records:
        """The party as it was when it was last taken."""
        ((heroes,),) = self._latest("heroes", done)
        return msgspec.msgpack.decode(heroes, type=Records)

    def latest_heroes(self) -> Records:
        """The same, with the steps that are in effect as it is saved."""
        ((done,),) = self._run("SELECT done FROM fights WHERE id = ?", self._fight)
        return self.heroes(done)

    def take(self, step: int, party: int, heroes: Records, *, unasked: bool = False) -> None:
        """Note that a step took the heroes of a party that stood so."""
        self._run(
            "INSERT OR REPLACE INTO takings VALUES (?, ?, ?, ?, ?)",
            *(self._fight, step, party, unasked, msgspec.msgpack.encode(heroes)),
        )

    def is_unasked(self, step: int) -> bool:
        """Whether a step only brought the heroes up to date, for the command after it."""
        sql = "SELECT 1 FROM takings WHERE fight = ? AND step = ? AND unasked"
        return bool(self._run(sql, self._fight, step))

    def is_last_played(self) -> bool:
        """Whether nothing at all has been played since this fight was."""
        return self._run("SELECT fight FROM plays ORDER BY place DESC LIMIT 1") == [(self._fight,)]

    def play(self, step: int) -> None:
        """Note that play turned to this fight at a step."""
        self._run("INSERT INTO plays (fight, step) VALUES (?, ?)", self._fight, step)

    def drop(self, start: int) -> None:
        """Let go of the steps from this one on, which can no longer be redone."""
        for table in ("takings", "plays"):
            self._run(f"DELETE FROM {table} WHERE fight = ? AND step >= ?", self._fight, start)

    def _latest(self, column: str, done: int) -> list[tuple[Any]]:
        sql = (
            f"SELECT {column} FROM takings JOIN fights ON id = party"
            " WHERE fight = ? AND step < ? AND NOT deleted ORDER BY step DESC LIMIT 1"
        )
        return self._run(sql, self._fight, done)
