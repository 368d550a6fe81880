"""The tables, as the statements that make each format from the one before."""

from saveends.store.journal import FIRST_STAMP

APPLICATION = int.from_bytes(b"SvEn")

_FORMAT_1 = (
    f"PRAGMA application_id = {APPLICATION}",
    """CREATE TABLE fights (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL,
        game TEXT NOT NULL,
        table_dice TEXT NOT NULL,
        revision INTEGER NOT NULL,  -- rises with every change, undo included
        done INTEGER NOT NULL,      -- how many steps are in effect
        steps INTEGER NOT NULL,
        played REAL NOT NULL,
        deleted INTEGER NOT NULL DEFAULT 0
    )""",
    """CREATE TABLE records (
        fight INTEGER NOT NULL,
        shelf TEXT NOT NULL,        -- the name of its record set
        key TEXT NOT NULL,
        revision INTEGER NOT NULL,  -- so that another process reloads only what has changed
        json BLOB,                  -- NULL once undo has taken the record away
        PRIMARY KEY (fight, shelf, key)
    )""",
    """CREATE TABLE steps (
        fight INTEGER NOT NULL,
        number INTEGER NOT NULL,
        json BLOB NOT NULL,
        PRIMARY KEY (fight, number)
    )""",
    """CREATE TABLE library (
        game TEXT NOT NULL,
        key TEXT NOT NULL,
        json BLOB NOT NULL,
        PRIMARY KEY (game, key)
    )""",
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    """CREATE TABLE receipts (
        key TEXT PRIMARY KEY,       -- the Idempotency-Key of a request that was carried out
        request BLOB NOT NULL,      -- a hash, to tell a retry from another request
        answer BLOB NOT NULL,
        made REAL NOT NULL
    )""",
    "CREATE INDEX receipts_by_age ON receipts (made)",
)

_FORMAT_2 = (
    # The format of this fight's records and steps. Each fight is migrated when it is first opened.
    "ALTER TABLE fights ADD COLUMN format INTEGER NOT NULL DEFAULT 1",
    # Set on a copy until it is played.
    "ALTER TABLE fights ADD COLUMN spare INTEGER NOT NULL DEFAULT 0",
    # Changes when a backup is restored, after which revisions no longer say what has changed.
    "ALTER TABLE fights ADD COLUMN lineage INTEGER NOT NULL DEFAULT 0",
    """CREATE TABLE put_aside (     -- the library's replaced and forgotten creatures
        place INTEGER PRIMARY KEY,  -- the highest comes back first
        game TEXT NOT NULL,
        key TEXT NOT NULL,
        json BLOB NOT NULL
    )""",
    "CREATE INDEX put_aside_by_key ON put_aside (game, key)",
    """CREATE TABLE imports (       -- what a step did to the library, for undo and redo
        fight INTEGER NOT NULL,
        step INTEGER NOT NULL,
        key TEXT NOT NULL,
        digest BLOB NOT NULL,       -- of the creature that it filed
        undone BLOB,                -- that creature, while the step is undone
        earlier_key TEXT,           -- the creature that it replaced, if any
        earlier BLOB,
        PRIMARY KEY (fight, step, key)
    )""",
    """CREATE TABLE stamp (         -- one row, to tell this file from a copy put in its place
        commits INTEGER NOT NULL,
        previous BLOB,
        present BLOB NOT NULL
    )""",
    f"INSERT INTO stamp VALUES (0, NULL, x'{FIRST_STAMP.hex()}')",
)

UPGRADES = {0: _FORMAT_1, 1: _FORMAT_2}
"""For each version, what makes its file one of the next. An empty file is version 0."""
