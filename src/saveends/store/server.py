"""What the tracker keeps beside the fights: its two secrets, and the answers it has given."""

import secrets
import time
from collections.abc import Callable
from hashlib import sha256

from saveends.engine.errors import InvalidCommand
from saveends.store.database import Database

RECEIPT_SECONDS = 7 * 24 * 3600


class Settings:
    """The values that outlast a restart."""

    def __init__(self, database: Database) -> None:
        self._database = database

    @property
    def key(self) -> str:
        """The game master's key, made on first use."""
        return self._secret("key")

    @property
    def share(self) -> str:
        """The secret in the players' link, made on first use."""
        return self._secret("share")

    def renew_share(self) -> None:
        """Make the players' link a new one. The old one stops working."""
        self._set("share", secrets.token_urlsafe(16))

    @property
    def showing(self) -> int | None:
        """The id of the fight that the players see."""
        value = self._get("showing")
        return int(value) if value else None

    def show(self, fight: int) -> None:
        """Let the players see this fight."""
        if fight != self.showing:
            self._set("showing", str(fight))

    def _secret(self, name: str) -> str:
        if (value := self._get(name)) is None:
            with self._database.transaction():
                self._set(name, value := self._get(name) or secrets.token_urlsafe(16))
        return value

    def _get(self, name: str) -> str | None:
        rows = self._database.run("SELECT value FROM settings WHERE name = ?", name)
        return rows[0][0] if rows else None

    def _set(self, name: str, value: str) -> None:
        with self._database.transaction():
            self._database.run("INSERT OR REPLACE INTO settings VALUES (?, ?)", name, value)


def once(database: Database, key: str, request: bytes, work: Callable[[], bytes]) -> bytes:
    """The answer to a request: that of `work` the first time, and the same again on a retry.

    The work and its receipt are one transaction, so neither is ever kept without the other.
    """
    digest, now = sha256(request).digest(), time.time()
    with database.transaction():
        database.run("DELETE FROM receipts WHERE made < ?", now - RECEIPT_SECONDS)
        if rows := database.run("SELECT request, answer FROM receipts WHERE key = ?", key):
            if rows[0][0] != digest:
                raise InvalidCommand("That Idempotency-Key was used for a different request.")
            return bytes(rows[0][1])
        answer = work()
        database.run("INSERT INTO receipts VALUES (?, ?, ?, ?)", key, digest, answer, now)
    return answer
