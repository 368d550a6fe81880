"""The saved fights: making, finding, renaming, copying and deleting them."""

import os
import time
from itertools import count
from pathlib import Path
from typing import Self

import msgspec

from saveends.basics import limits
from saveends.basics.errors import InvalidCommand
from saveends.basics.names import fold, pick, require_printable
from saveends.encounter import Encounter
from saveends.history import archive
from saveends.store import archives, backups
from saveends.store.database import Database, data_folder
from saveends.store.errors import DamagedFight, StoreError
from saveends.store.library import Library
from saveends.store.naming import pick_whole_name
from saveends.store.saved_encounter import SavedEncounter


class Entry(msgspec.Struct, frozen=True):
    """A saved fight, as a list shows it. `played` is in seconds since the epoch.

    `revision` is 0 for a fight that nobody has played since it was added or copied.
    """

    id: int
    name: str
    game: str
    steps: int
    played: float
    deleted: bool
    revision: int


class Store:
    """The saves in a folder: the one given, else SAVEENDS_DATA, else the user's data folder."""

    def __init__(self, folder: str | os.PathLike[str] | None = None) -> None:
        self.folder = data_folder(folder)
        self.database = Database(self.folder)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Let go of the file. There is nothing left to write."""
        self.database.close()

    def fights(self, *, deleted: bool = False) -> list[Entry]:
        """The fights, or the deleted ones: the last played first, and unplayed copies last."""
        sql = (
            "SELECT id, name, game, done, played, revision FROM fights WHERE deleted = ?"
            " ORDER BY spare, played DESC, id DESC"
        )
        return [
            Entry(number, name, game, done, played, deleted, revision)
            for number, name, game, done, played, revision in self.database.run(sql, deleted)
        ]

    def find(self, name: str, *, deleted: bool = False) -> Entry:
        """The fight that a name, or the start of one, stands for."""
        entries = {entry.name: entry for entry in reversed(self.fights(deleted=deleted))}
        return entries[pick("deleted fight" if deleted else "fight", name, entries)]

    def named(self, name: str) -> Entry:
        """The fight with this whole name, in any case."""
        entries = {entry.name: entry for entry in self.fights()}
        return entries[pick_whole_name("fight", name, entries)]

    def open(self, fight: int | str) -> SavedEncounter:
        """A fight, by its id or its name."""
        return SavedEncounter(
            self.database, fight if isinstance(fight, int) else self.find(fight).id
        )

    def add(self, fight: Encounter, name: str | None = None) -> SavedEncounter:
        """Save a copy of an encounter, with its history. A name in use is never taken over."""
        saved = archive.load(fight.to_json())
        with self.database.transaction():
            name = self.unused_name(fight.game.title) if name is None else self._free(name)
            number = self._insert(
                "INSERT INTO fights (name, game, table_dice, revision, done, steps, played)"
                " VALUES (?, ?, ?, 0, 0, 0, ?)",
                *(name, saved.game, saved.table_dice, time.time()),
            )
            archives.write(self.database, number, saved)
        return self.open(number)

    def copy(self, number: int, name: str | None = None) -> SavedEncounter:
        """A second fight, the same as this one so far. Making it does not count as playing it."""
        run = self.database.run
        original = self.open(number)
        with self.database.transaction():
            name = self._free(
                self.unused_name(f"{original.name[:80]} copy") if name is None else name
            )
            kept = "game, table_dice, done, steps, played, format"
            copy = self._insert(
                f"INSERT INTO fights (name, revision, spare, {kept})"
                f" SELECT ?, 0, 1, {kept} FROM fights WHERE id = ?",
                *(name, number),
            )
            sql = "INSERT INTO records SELECT ?, shelf, key, 0, json FROM records WHERE fight = ?"
            run(sql, copy, number)
            run("INSERT INTO steps SELECT ?, number, json FROM steps WHERE fight = ?", copy, number)
        return self.open(copy)

    def export(self, number: int) -> str:
        """A fight as JSON. One that cannot be read is given as it is stored."""
        try:
            fight = self.open(number)
            with self.database.transaction(write=False):
                fight.refresh()
                return fight.to_json()
        except DamagedFight:
            return archives.read(self.database, number).decode()

    def rename(self, number: int, name: str) -> str:
        """Give a fight another name. Return it as it is kept, with its spacing tidied."""
        with self.database.transaction():
            name = self._free(name, but=number)
            self.database.run("UPDATE fights SET name = ? WHERE id = ?", name, number)
        return name

    def delete(self, number: int) -> None:
        """Take a fight off the list. `restore` brings it back."""
        with self.database.transaction():
            self.database.run("UPDATE fights SET deleted = 1 WHERE id = ?", number)

    def restore(self, number: int) -> str:
        """Bring back a deleted fight. Return its name, numbered if that was taken meanwhile."""
        with self.database.transaction():
            sql = "SELECT name, deleted FROM fights WHERE id = ?"
            if not (rows := self.database.run(sql, number)):
                raise StoreError("That fight is not among the saves.")
            name, deleted = rows[0]
            name = self.unused_name(name) if deleted else name
            self.database.run("UPDATE fights SET deleted = 0, name = ? WHERE id = ?", name, number)
        return str(name)

    def discard_if_blank(self, number: int, name: str | None = None) -> None:
        """Remove a fight in which nothing has ever been done, unless it no longer has this name."""
        sql = "SELECT 1 FROM fights WHERE id = ? AND steps = 0 AND name = coalesce(?, name)"
        if self.database.run(sql, number, name):
            with self.database.transaction():
                if self.database.run(sql, number, name):
                    self.database.run("DELETE FROM fights WHERE id = ?", number)
                    self.database.run("DELETE FROM records WHERE fight = ?", number)

    def party_source(self, fight: SavedEncounter) -> SavedEncounter:
        """The other fight of this game that was played last, can be read and has heroes in it."""
        unread = ""
        for entry in self.fights():
            if entry.id != fight.id and entry.game == fight.game.name:
                try:
                    other = self.open(entry.id)
                except DamagedFight as error:
                    unread = unread or f" {error}"
                    continue
                if any(it.sheet["kind"] == "pc" and not it.dead for it in other):
                    return other
        raise InvalidCommand(f"No other {fight.game.title} fight has heroes in it.{unread}")

    def back_up(self, file: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        """Copy all the saves to one file. Other programs can go on using them meanwhile."""
        backups.back_up(self.database, Path(file), overwrite=overwrite)

    def library(self, game: str) -> Library:
        """The creatures that `add` can use in any fight of a game."""
        return Library(self.database, game)

    def unused_name(self, name: str) -> str:
        """The name itself if it is free, else with the first number that makes it so."""
        name = _tidy(name)
        taken = {fold(entry.name) for entry in self.fights()}
        names = (f"{name[:90]} {number}" if number > 1 else name for number in count(1))
        return next(each for each in names if fold(each) not in taken)

    def _insert(self, sql: str, *values: object) -> int:
        self.database.run(sql, *values)
        return int(self.database.run("SELECT last_insert_rowid()")[0][0])

    def _free(self, name: str, but: int | None = None) -> str:
        require_printable(name)
        limits.within(len(name), limits.NAME, "letters in a name")
        if not (name := _tidy(name)):
            raise InvalidCommand("A fight needs a name.")
        if any(fold(entry.name) == fold(name) and entry.id != but for entry in self.fights()):
            raise InvalidCommand(f'There is already a fight called "{name}". Pick another name.')
        return name


def _tidy(name: str) -> str:
    return " ".join(name.replace('"', "'").split())
