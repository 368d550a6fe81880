"""A game's library: the creatures that `add` can use in any fight."""

from collections.abc import Iterable, Iterator, Mapping

import msgspec

from saveends.engine.state import Block
from saveends.store.database import Database


class Library(Mapping[str, Block]):
    """Stat blocks by key, read from the file as they are wanted."""

    def __init__(self, database: Database, game: str) -> None:
        self._database = database
        self._game = game

    def __getitem__(self, key: str) -> Block:
        sql = "SELECT json FROM library WHERE game = ? AND key = ?"
        if not (rows := self._database.run(sql, self._game, key)):
            raise KeyError(key)
        try:
            return msgspec.json.decode(rows[0][0], type=Block)
        except msgspec.DecodeError as error:
            raise self._database.damaged(error) from None

    def __iter__(self) -> Iterator[str]:
        sql = "SELECT key FROM library WHERE game = ? ORDER BY key"
        return (key for (key,) in self._database.run(sql, self._game))

    def __len__(self) -> int:
        return len(list(iter(self)))

    def keep(self, blocks: Iterable[Block]) -> None:
        """Add creatures, each in place of any with its key."""
        with self._database.transaction():
            self._database.connection.executemany(
                "INSERT OR REPLACE INTO library VALUES (?, ?, ?)",
                ((self._game, block.key, msgspec.json.encode(block)) for block in blocks),
            )

    def forget(self, key: str) -> None:
        """Take a creature out. The fights that use it have their own copies."""
        with self._database.transaction():
            self._database.run("DELETE FROM library WHERE game = ? AND key = ?", self._game, key)
