"""A saved fight's steps."""

from collections.abc import Sequence

import msgspec

from saveends.history import archive
from saveends.history.archive import StoredStep
from saveends.history.steps import History, Step
from saveends.store.database import Database
from saveends.store.errors import DamagedFight

_decode_step = msgspec.json.Decoder(StoredStep).decode


class SavedHistory(History):
    """Steps that stay in the file until they are wanted, so that a long fight opens at once."""

    def __init__(self, database: Database, fight: int) -> None:
        self._database = database
        self._fight = fight
        self.name = ""
        self.done = self.length = 0

    def __len__(self) -> int:
        return self.length

    def steps(self, start: int, stop: int) -> Sequence[Step]:
        sql = (
            "SELECT number, CAST(json AS BLOB) FROM steps"
            " WHERE fight = ? AND number >= ? AND number < ?"
        )
        with self._database.transaction(write=False):
            rows = dict(self._database.run(sql, self._fight, start, stop))
            # Another process may have dropped some since this one last caught up.
            counts = self._database.run("SELECT steps FROM fights WHERE id = ?", self._fight)
        steps = []
        # And this one may have pushed a step that it has yet to count.
        stored = max([counts[0][0] if counts else 0, *(number + 1 for number in rows)])
        for number in range(start, min(stop, stored)):
            try:
                steps.append(_decode_step(rows[number]).step())
            except archive.UNREADABLE as error:
                cause = f"is damaged: {error}" if number in rows else "is missing"
                raise DamagedFight(self.name, f"step {number + 1} {cause}") from None
        return steps

    def push(self, step: Step) -> None:
        run = self._database.run
        if self.done < self.length:
            run("DELETE FROM steps WHERE fight = ? AND number >= ?", self._fight, self.done)
        json = msgspec.json.encode(StoredStep.of(step))
        run("INSERT INTO steps VALUES (?, ?, ?)", self._fight, self.done, json)
        self.done = self.length = self.done + 1
