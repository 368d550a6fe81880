"""The saves for many threads at once. Each borrows a store of its own, and shares nothing."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from saveends.basics.errors import SaveEndsError
from saveends.history.archive import VERSION
from saveends.store.database import Database
from saveends.store.errors import DamagedFight, StoreError
from saveends.store.fights import Entry, Store
from saveends.store.saved_encounter import SavedEncounter
from saveends.store.settings import Settings, Showing
from saveends.store.standing import Standing

IDLE_STORES = 8


class NoSuchFight(SaveEndsError):
    """No fight in the list has that id."""


@dataclass
class _CommitCount:
    """The most commits that any store has seen the file hold."""

    commits: int = 0


class _PooledDatabase(Database):
    """One connection of several, whose transactions can be made into one."""

    _group: ExitStack | None = None
    most_seen: _CommitCount | None = None

    @contextmanager
    def grouped(self) -> Iterator[None]:
        """The first write within this takes the lock, and all are committed at its end."""
        try:
            with ExitStack() as self._group:
                yield
        finally:
            self._group = None

    @contextmanager
    def transaction(self, *, write: bool = True) -> Iterator[None]:
        with ExitStack() as alone:
            if write and self.most_seen and not self.connection.in_transaction:
                (self._group or alone).enter_context(self._locked(self.most_seen))
            with super().transaction(write=write):
                yield

    @contextmanager
    def _locked(self, most_seen: _CommitCount) -> Iterator[None]:
        """A new or idle store cannot tell by itself that the file has gone back."""
        changes = self.connection.total_changes
        with super().transaction():
            ((commits,),) = self.run("SELECT commits FROM stamp")
            if commits < most_seen.commits:
                raise _displaced(self.path)
            yield
        most_seen.commits = max(
            most_seen.commits, commits + (self.connection.total_changes != changes)
        )


def _displaced(path: Path) -> StoreError:
    return StoreError(
        f"{path} has been deleted, moved or replaced while in use, so nothing more can be saved."
        " Put it back, or start the tracker again."
    )


class PooledStore(Store):
    """A store that keeps its fights open, and knows which of them the players see."""

    database: _PooledDatabase

    def __init__(self, folder: Path, most_seen: _CommitCount | None = None) -> None:
        self.folder = folder
        self.database = _PooledDatabase(folder)
        self.database.most_seen = most_seen or _CommitCount()
        self.settings = Settings(self.database)
        self._open: dict[int, SavedEncounter] = {}

    @property
    def writes(self) -> int:
        """A count that rises whenever this store writes."""
        return self.database.connection.total_changes

    def entry(self, number: int, *, deleted: bool = False) -> Entry:
        """A fight's or a party's line in the list of saves."""
        for entry in self._entries("id = ? AND deleted = ?", str(number), deleted):
            return entry
        raise NoSuchFight(f"There is no {'deleted ' if deleted else ''}fight {number}.")

    def fight(self, number: int) -> SavedEncounter:
        """A fight, caught up with whatever has been done to it elsewhere."""
        self.entry(number)
        fight = self._open.pop(number, None) or self.open(number)
        fight.refresh()
        self._open[number] = fight
        return fight

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Make changes that stand or fall together. Work before the first holds no lock."""
        writes = self.writes
        try:
            with self.database.grouped():
                yield
                if self.writes != writes:
                    self.follow_play()
        except BaseException:
            if self.writes != writes:
                self._open.clear()  # they may hold steps that the file has now dropped
            raise

    def upgrade_fights(self) -> None:
        """Open each fight that is in an older format, as the first to do so has to write."""
        sql = "SELECT id FROM fights WHERE format < ? AND NOT deleted ORDER BY played DESC"
        for (number,) in self.database.run(sql, VERSION):
            with suppress(DamagedFight):
                self.open(number)

    # The players

    def showing(self) -> int | None:
        """The id of the fight that the players see, or of its party once that has moved on."""
        with self.database.transaction(write=False):
            number = self._decide_showing().fight
            if number and (entry := self.entry(number)).phase == "finished" and entry.party:
                party = Standing.read(self.database, entry.party).party
                return party.id if party.source.id == party.id else number
        return number

    def show(self, number: int, *, stays: bool = True) -> None:
        """Turn the players' view to a fight."""
        with self.database.transaction():
            self.settings.showing = Showing(number, stays, self._decide_showing().revisions)

    def follow_play(self) -> None:
        """Write down what the players see, so that no later copy or restore can change it."""
        if self._decide_showing() != self.settings.showing:
            with self.database.transaction():
                self.settings.showing = self._decide_showing()

    def _decide_showing(self) -> Showing:
        """The players follow the fight that is being played, not one that is being prepared."""
        with self.database.transaction(write=False):
            last, listed = self.settings.showing, self.fights()
            revisions = {it.id: it.revision for it in (*listed, *self.fights(deleted=True))}
            known = last.revisions or (revisions if last.stays else {})
            played = [it.id for it in listed if it.revision > known.get(it.id, 0)]
            if under_way := next(filter(self._is_under_way, played), None):
                return Showing(under_way, True, revisions)
        fight = played[0] if played and not last.stays else last.fight
        return Showing(fight if fight in {it.id for it in listed} else None, last.stays, revisions)

    def _is_under_way(self, number: int) -> bool:
        with suppress(SaveEndsError):
            return self.fight(number).round > 0
        return False


class StorePool:
    """Lends stores for the file that a store has open."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._file = self._identity()
        self._most_seen = _CommitCount()
        self._idle: list[PooledStore] = []
        self._lock = threading.Lock()

    @contextmanager
    def borrow(self) -> Iterator[PooledStore]:
        """The store that was used last, as it has the least to catch up on, or else a new one."""
        with self._lock:
            spare = self._idle.pop() if self._idle else None
        store = spare or self._new_store()
        try:
            yield store
        finally:
            with self._lock:
                self._idle.append(store)
            self.close_idle(keep=IDLE_STORES)

    def close_idle(self, keep: int = 0) -> None:
        """Close the stores that nobody has borrowed, but for the last few used."""
        with self._lock:
            surplus = [self._idle.pop(0) for _ in range(len(self._idle) - keep)]
        for store in surplus:
            store.close()

    def version(self) -> int | None:
        """A value that differs after any store or process has written. For one thread only."""
        with suppress(StoreError):
            return int(self._store.database.run("PRAGMA data_version")[0][0])
        return None

    def _identity(self) -> tuple[int, int] | None:
        with suppress(OSError):
            status = self._store.database.path.stat()
            return status.st_dev, status.st_ino
        return None

    def _new_store(self) -> PooledStore:
        """If the file has gone, the stores that have it open can still read it, for an export."""
        if self._identity() != self._file:
            raise _displaced(self._store.database.path)
        return PooledStore(self._store.folder, self._most_seen)
