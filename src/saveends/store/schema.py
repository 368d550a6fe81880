"""The tables, as the statements that make each format from the one before."""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from saveends.basics.errors import SaveEndsError
from saveends.history.migrations import block_from_format_1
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

_PARTIES = (
    # A party is kept as a fight that never starts, so that it takes the same commands.
    "ALTER TABLE fights ADD COLUMN is_party INTEGER NOT NULL DEFAULT 0",
    """CREATE TABLE takings (       -- the steps at which a fight took its heroes from a party
        fight INTEGER NOT NULL,
        step INTEGER NOT NULL,      -- -1 if no undo can take it back
        party INTEGER NOT NULL,
        unasked INTEGER NOT NULL,   -- whether it only came with the command after it
        heroes BLOB NOT NULL,       -- the party as it was then
        PRIMARY KEY (fight, step)
    )""",
    """CREATE TABLE plays (         -- the steps at which play turned to a fight or a party
        place INTEGER PRIMARY KEY,  -- the highest is the latest
        fight INTEGER NOT NULL,
        step INTEGER NOT NULL
    )""",
    "CREATE INDEX plays_by_fight ON plays (fight, step)",
    "INSERT INTO plays (fight, step) SELECT id, -1 FROM fights ORDER BY played, id",
)

_HEAD = """CASE WHEN json_valid(CAST({0} AS TEXT))
    THEN json_remove(CAST({0} AS TEXT), '$.abilities', '$.traits') ELSE '' END"""

_HEADS = (
    """CREATE TABLE heads (         -- the library without its long texts, to search
        game TEXT NOT NULL,
        key TEXT NOT NULL,
        json TEXT NOT NULL,
        PRIMARY KEY (game, key)
    ) WITHOUT ROWID""",
    f"INSERT INTO heads SELECT game, key, {_HEAD.format('json')} FROM library",
    f"""CREATE TRIGGER head_in AFTER INSERT ON library BEGIN
        INSERT OR REPLACE INTO heads VALUES (new.game, new.key, {_HEAD.format("new.json")});
    END""",
    """CREATE TRIGGER head_out AFTER DELETE ON library BEGIN
        DELETE FROM heads WHERE game = old.game AND key = old.key;
    END""",
)


def _run_old_traits(run: Callable[..., list[Any]]) -> None:
    for game, key, old in run("SELECT game, key, json FROM library"):
        # One that is damaged, or whose game is not installed, stays as it is.
        with suppress(SaveEndsError, ValueError, LookupError, TypeError, AttributeError):
            new = json.dumps(block_from_format_1(game, json.loads(old))).encode()
            run("UPDATE library SET json = ? WHERE game = ? AND key = ?", new, game, key)


_FORMAT_2 = (
    _run_old_traits,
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
    *_PARTIES,
    *_HEADS,
)

UPGRADES: dict[int, Sequence[str | Callable[..., None]]] = {0: _FORMAT_1, 1: _FORMAT_2}
"""For each version, the SQL and the functions that make its file one of the next.

An empty file is version 0.
"""

LISTING = """(SELECT fights.*, (
    SELECT party FROM takings JOIN fights AS parties ON parties.id = party
    WHERE fight = fights.id AND step < fights.done AND NOT parties.deleted
    ORDER BY step DESC LIMIT 1
) AS party, (
    SELECT max(place) FROM plays WHERE fight = fights.id AND step < fights.done
) AS place, coalesce((
    SELECT CASE
        WHEN json_extract(scene, '$.round') THEN 'under way'
        WHEN json_extract(scene, '$.finished') THEN 'finished'
        WHEN format = 1 AND EXISTS (  -- which shows only that someone has had a turn
            SELECT 1 FROM records WHERE fight = fights.id AND shelf = 'creatures'
            AND instr(CAST(json AS TEXT), '"begun":')
        ) THEN 'finished'
    END FROM (
        SELECT CAST(json AS TEXT) AS scene FROM records WHERE fight = fights.id AND shelf = 'scene'
    ) WHERE json_valid(scene)
), 'preparing') AS phase FROM fights)"""
"""To select from: the fights, each with its party, its place in the order of play and its phase."""

HOLDS_A_HERO = """shelf = 'creatures' AND instr(CAST(json AS TEXT), '"kind":"pc"')"""
"""A quick test of a record. Every hero's passes it."""
HOLDS_A_COMPANION = """shelf = 'creatures' AND instr(CAST(json AS TEXT), '"companion":true')"""
