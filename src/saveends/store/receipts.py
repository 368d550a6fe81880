"""The answers that were given to requests with an Idempotency-Key, so that a retry is safe."""

import time
from hashlib import sha256

from saveends.basics.errors import InvalidCommand
from saveends.store.database import Database

RECEIPT_SECONDS = 7 * 24 * 3600


class Receipt:
    """The record that a request with an Idempotency-Key was carried out."""

    def __init__(self, database: Database, key: str, request: bytes) -> None:
        self._database = database
        self._key = key
        self._digest = sha256(request).digest()

    def answer(self) -> bytes | None:
        """The answer that was given, if the request has been carried out."""
        sql = "SELECT request, answer FROM receipts WHERE key = ? AND made >= ?"
        if not (rows := self._database.run(sql, self._key, time.time() - RECEIPT_SECONDS)):
            return None
        if rows[0][0] != self._digest:
            raise InvalidCommand("That Idempotency-Key was used for a different request.")
        return bytes(rows[0][1])

    def write(self, answer: bytes) -> None:
        """Keep the answer, or refuse if another request with this key has got there first."""
        run, now = self._database.run, time.time()
        with self._database.transaction():
            run("DELETE FROM receipts WHERE made < ?", now - RECEIPT_SECONDS)
            if self.answer() is not None:
                raise InvalidCommand("That request has been carried out already.")
            run("INSERT INTO receipts VALUES (?, ?, ?, ?)", self._key, self._digest, answer, now)
