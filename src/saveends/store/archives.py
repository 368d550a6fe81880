"""A fight's rows as the `Archive` that an export holds, and back."""

import msgspec
from msgspec import Raw

from saveends.history.archive import Archive
from saveends.store.database import Database


def read(database: Database, number: int) -> bytes:
    """A fight as it is stored, in its own format, whether or not it makes sense."""
    with database.transaction(write=False):
        sql = "SELECT format, name, game, table_dice, done FROM fights WHERE id = ?"
        ((version, name, game, table_dice, done),) = database.run(sql, number)
        records: dict[str, dict[str, Raw | str]] = {}
        for record_set, key, json in database.run(
            "SELECT shelf, key, CAST(json AS BLOB) FROM records"
            " WHERE fight = ? AND json IS NOT NULL ORDER BY shelf, key",
            number,
        ):
            records.setdefault(record_set, {})[key] = _inline(json)
        sql = "SELECT CAST(json AS BLOB) FROM steps WHERE fight = ? ORDER BY number"
        steps = [_inline(json) for (json,) in database.run(sql, number)]
    head = {"saveends": version, "name": name, "game": game, "table-dice": table_dice}
    return msgspec.json.encode(head | {"records": records, "steps": steps, "done": done})


def _inline(json: bytes) -> Raw | str:
    """JSON as itself, and anything else as a string, so that the document is always JSON."""
    try:
        return msgspec.json.decode(json.decode(), type=Raw)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return json.decode(errors="backslashreplace")


def write(database: Database, number: int, saved: Archive) -> None:
    """Make these a fight's records and steps, in place of any that it had."""
    with database.transaction():
        database.run("DELETE FROM records WHERE fight = ?", number)
        database.run("DELETE FROM steps WHERE fight = ?", number)
        database.run_each(
            "INSERT INTO records VALUES (?, ?, ?, 0, ?)",
            (
                (number, record_set, *it)
                for record_set, held in saved.state().items()
                for it in held.items()
            ),
        )
        database.run_each(
            "INSERT INTO steps VALUES (?, ?, ?)",
            ((number, n, msgspec.json.encode(step)) for n, step in enumerate(saved.steps)),
        )
        database.run(
            "UPDATE fights SET format = ?, game = ?, table_dice = ?, done = ?, steps = ?"
            " WHERE id = ?",
            *(saved.saveends, saved.game, saved.table_dice, saved.done, len(saved.steps), number),
        )
