"""The saved fights: making, finding, renaming, copying and deleting them."""

import os
import time
from pathlib import Path
from typing import Self

import msgspec

from saveends.basics import limits
from saveends.basics.errors import InvalidCommand
from saveends.basics.names import fold, matches, numbered_apart, pick, require_printable
from saveends.encounter import Encounter
from saveends.games import load_game
from saveends.history import archive
from saveends.history.steps import Outcome
from saveends.store import archives, backups
from saveends.store.database import Database, data_folder
from saveends.store.errors import DamagedFight, StoreError
from saveends.store.hero_sources import HeroSource, to_bring, with_heroes
from saveends.store.library import Library
from saveends.store.naming import pick_whole_name
from saveends.store.saved_encounter import SavedEncounter
from saveends.store.schema import LISTING
from saveends.store.ties import FOR_GOOD, Ties
from saveends.views.board import Phase
from saveends.views.creatures import CreatureView


class Entry(msgspec.Struct, frozen=True):
    """A saved fight or party, as a list shows it. `played` is in seconds since the epoch.

    `revision` is 0 for a fight that nobody has played since it was added or copied.
    """

    id: int
    name: str
    game: str
    steps: int
    played: float
    deleted: bool
    revision: int
    phase: Phase
    party: int | None
    """The id of its party, if it has one. A party's is its own."""

    @property
    def is_party(self) -> bool:
        """Whether this is a party, and no fight."""
        return self.party == self.id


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
        return self._entries("deleted = ? AND NOT is_party", deleted)

    def parties(self, *, deleted: bool = False) -> list[Entry]:
        """The parties, or the deleted ones, the last changed first. `open` takes their ids too."""
        return self._entries("deleted = ? AND is_party", deleted)

    def _entries(self, where: str, *values: object) -> list[Entry]:
        sql = (
            "SELECT id, name, game, done, played, deleted, revision, phase,"
            f" CASE WHEN is_party THEN id ELSE party END FROM {LISTING} WHERE {where}"
            " ORDER BY spare, played DESC, id DESC"
        )
        rows = self.database.run(sql, *values)
        return [msgspec.structs.replace(Entry(*row), deleted=bool(row[5])) for row in rows]

    def _names(self, *, deleted: bool = False) -> dict[str, Entry]:
        """Fights and parties never share a name, so that one command serves both."""
        return {entry.name: entry for entry in reversed(self._entries("deleted = ?", deleted))}

    def find(self, name: str, *, deleted: bool = False) -> Entry:
        """The fight or party that a name, or the start of one, stands for."""
        entries = self._names(deleted=deleted)
        fights = {name: it for name, it in entries.items() if not it.is_party}
        if fold(name) not in map(fold, entries) and matches(name, tuple(fights)):
            entries = fights
        return entries[pick("deleted fight" if deleted else "fight", name, entries)]

    def find_party(self, name: str) -> Entry:
        """The party that a name, or the start of one, stands for."""
        entries = {entry.name: entry for entry in self.parties()}
        return entries[pick("party", name, entries)]

    def named(self, name: str) -> Entry:
        """The fight or party with this whole name, in any case."""
        entries = self._names()
        return entries[pick_whole_name("fight", name, entries)]

    def open(self, fight: int | str) -> SavedEncounter:
        """A fight or a party, by its id or its name."""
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
            if fight.phase != "preparing":
                Ties(self.database, number).play(FOR_GOOD)
        return self.open(number)

    def add_party(
        self, game: str, name: str | None = None, fight: SavedEncounter | None = None
    ) -> SavedEncounter:
        """Start a party. Given a fight, it has that fight's heroes, and the fight is its first."""
        record, database = Encounter(game), self.database
        with database.transaction():
            if fight:
                fight.refresh()
                if fight.game is not record.game:
                    raise InvalidCommand(f'The game of "{fight.name}" is {fight.game.name}.')
                if party := fight.party:
                    raise InvalidCommand(f"Those heroes are a party already: {party.name}.")
                record = fight.heroes()
            first = next((f"{hero.name[:80]}'s party" for hero in record), "The party")
            number = self.add(record, self.unused_name(first) if name is None else name).id
            database.run("UPDATE fights SET is_party = 1 WHERE id = ?", number)
            Ties(database, number).take(FOR_GOOD, number, {})
            if fight:
                Ties(database, fight.id).take(FOR_GOOD, number, fight.gathered().ledger.records)
                fight.refresh()
        return self.open(number)

    def bring_party(self, fight: SavedEncounter, source: SavedEncounter | None = None) -> Outcome:
        """Bring in the heroes of a party or of another fight, and make the fight that party's.

        By default they are those of the fight's own party, or else those who were played last.
        The heroes of a fight that has no party become one.
        """
        with self.database.transaction():
            fight.refresh()
            if source is None:
                own = fight.party
                source = self.open(own.id) if own and not fight.is_party else None
                source = source or self.last_heroes(fight.game.name, but=fight.id)
            source.refresh()
            if source.id == fight.id:
                raise InvalidCommand(f'Those heroes are in "{fight.name}" already.')
            if fight.is_party:
                return fight.take_heroes(source, fight.id)
            if source.is_party:
                return fight.take_party(source)
            if not any(map(_is_living_hero, source)):
                raise InvalidCommand(
                    f'"{source.name}" has no living heroes. A hero is a creature whose kind is pc.'
                )
            known = source.party
            party = self.open(known.id) if known else self.add_party(source.game.name, None, source)
            if known and known.source.id != source.id:
                return fight.take_heroes(source, party.id)
            return fight.take_party(party)

    def copy(self, number: int, name: str | None = None) -> SavedEncounter:
        """A second fight, the same as this one so far. Making it does not count as playing it."""
        run = self.database.run
        original = self.open(number)
        if original.is_party:
            raise InvalidCommand(f"{original.name} is a party. Only a fight can be copied.")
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
            sql = "INSERT INTO takings SELECT ?, step, party, unasked, heroes FROM takings"
            run(f"{sql} WHERE fight = ?", copy, number)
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
        sql = (
            "SELECT 1 FROM fights"
            " WHERE id = ? AND steps = 0 AND NOT is_party AND name = coalesce(?, name)"
        )
        if self.database.run(sql, number, name):
            with self.database.transaction():
                if self.database.run(sql, number, name):
                    self.database.run("DELETE FROM fights WHERE id = ?", number)
                    self.database.run("DELETE FROM records WHERE fight = ?", number)

    def last_heroes(self, game: str, *, but: int | None = None) -> SavedEncounter:
        """The party of this game that was played last, or the fight, if its heroes are in none.

        A fight that has only been prepared counts if none has been played.
        """
        unread = ""
        for found in with_heroes(self.database, load_game(game).name, but):
            try:
                last = self.open(found.id)
            except DamagedFight as error:
                unread = unread or f" {error}"
                continue
            if any(map(_is_living_hero, last)):
                party = last.party
                return self.open(party.id) if party and last.phase != "preparing" else last
        raise InvalidCommand(f"No other {load_game(game).title} fight has heroes in it.{unread}")

    def heroes_to_bring(self, game: str) -> list[HeroSource]:
        """The parties of a game, and the last fight played if its heroes are in none."""
        return to_bring(self.database, game, None)

    def back_up(self, file: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        """Copy all the saves to one file. Other programs can go on using them meanwhile."""
        backups.back_up(self.database, Path(file), overwrite=overwrite)

    def library(self, game: str) -> Library:
        """The creatures that `add` can use in any fight of a game."""
        return Library(self.database, load_game(game).name)

    def unused_name(self, name: str) -> str:
        """The name itself if it is free, else with the first number that makes it so."""
        name = _tidy(name)
        return numbered_apart(name, self._names(), name[:90])

    def _insert(self, sql: str, *values: object) -> int:
        self.database.run(sql, *values)
        return int(self.database.run("SELECT last_insert_rowid()")[0][0])

    def _free(self, name: str, but: int | None = None) -> str:
        require_printable(name)
        limits.within(len(name), limits.NAME, "letters in a name")
        if not (name := _tidy(name)):
            raise InvalidCommand("A fight needs a name.")
        for entry in self._names().values():
            if fold(entry.name) == fold(name) and entry.id != but:
                what = "party" if entry.is_party else "fight"
                raise InvalidCommand(
                    f'There is already a {what} called "{name}". Pick another name.'
                )
        return name


def _is_living_hero(creature: CreatureView) -> bool:
    return creature.kind == "pc" and not creature.dead


def _tidy(name: str) -> str:
    return " ".join(name.replace('"', "'").split())
