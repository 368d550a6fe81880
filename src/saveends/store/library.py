"""A game's library: the creatures that `add` can use in any fight."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import count, starmap
from json import dumps
from typing import NamedTuple

import msgspec

from saveends.basics.errors import SaveEndsError
from saveends.basics.names import fold, pick
from saveends.encounter import Encounter
from saveends.engine.commands import Add
from saveends.engine.game import AnyGame
from saveends.engine.state.records import Block
from saveends.games import load_game
from saveends.store.database import Database
from saveends.store.errors import StoreError
from saveends.store.naming import pick_whole_name
from saveends.views.catalogue import Catalogue, Found
from saveends.views.creatures import CreatureView

_decode_block = msgspec.json.Decoder(Block).decode

_DROP_ASIDE = "DELETE FROM put_aside WHERE game = ? AND key = ? AND json = ?"


class Version(NamedTuple):
    """A creature as it is stored."""

    key: str
    json: bytes

    @classmethod
    def of(cls, block: Block) -> "Version":
        """The stored form of a stat block."""
        return cls(block.key, msgspec.json.encode(block))


class Library(Mapping[str, Block]):
    """Stat blocks by key, read from the file as they are wanted.

    Keys that differ only by case are one creature's. What is replaced or forgotten is put aside.
    """

    def __init__(self, database: Database, game: str) -> None:
        self._database = database
        self._game = game

    @property
    def game(self) -> AnyGame:
        """The game whose library it is."""
        return load_game(self._game)

    def __getitem__(self, key: str) -> Block:
        if (version := self.version(key)) is None:
            raise KeyError(key)
        try:
            return msgspec.json.decode(version.json, type=Block)
        except (msgspec.DecodeError, UnicodeError) as error:
            raise StoreError(
                f'The library\'s "{key}" cannot be read: {error}. Import it again, or forget it.'
            ) from None

    def __iter__(self) -> Iterator[str]:
        sql = "SELECT key FROM library WHERE game = ? ORDER BY key"
        return (key for (key,) in self._database.run(sql, self._game))

    def __len__(self) -> int:
        sql = "SELECT count(*) FROM library WHERE game = ?"
        return int(self._database.run(sql, self._game)[0][0])

    def __contains__(self, key: object) -> bool:
        return isinstance(key, str) and self.version(key) is not None

    def values(self) -> list[Block]:  # type: ignore[override]
        """Every creature that can be read. One that cannot is still among the keys."""
        blocks = []
        for key in self:
            with suppress(StoreError, KeyError):
                blocks.append(self[key])
        return blocks

    def search(
        self, words: str = "", *, start: int = 0, limit: int = 50, **filters: object
    ) -> Found:
        """The creatures that have these words and pass the game's filters, as `level="1-3"`."""
        return self.catalogue().search(words, filters, start, limit)

    def catalogue(self) -> Catalogue:
        """The library as it is now, ready for any number of searches."""
        rows = self._database.run("SELECT key, json FROM heads WHERE game = ?", self._game)
        return _catalogue(self.game, tuple(rows))

    def key_of(self, name: str) -> str:
        """The key that a name, or the start of one, stands for."""
        keys = [key for key in self if not Block.is_shared(key)]
        same = [key for key in keys if fold(name) == fold(Block.name_in(key))]
        return same[0] if len(same) == 1 else pick("creature in the library", name, keys)

    def scratch_fight(self, key: str) -> Encounter:
        """A scratch fight to which one stat block, or one roster, has been added."""
        return _ScratchFight(self._game, self, key)

    def to_keep(self, creatures: Iterable[CreatureView]) -> list[Block]:
        """These creatures as blocks, each once. One that is as the library has it gives that."""
        blocks = {}
        for block in (creature.as_block() for creature in creatures):
            blocks[key := block.key] = block
            with suppress(SaveEndsError, LookupError):
                if key in self and self.scratch_fight(key).order[0].as_block() == block:
                    blocks[key] = self[key]
        return list(blocks.values())

    def keep(self, blocks: Iterable[Block]) -> list[str]:
        """Add creatures. Return the keys whose earlier, different version has been put aside."""
        return [old.key for _, old in self.file(map(Version.of, blocks)) if old]

    def forget(self, key: str) -> str:
        """Put a creature aside, by its whole name, and return its key. Fights keep their copies."""
        with self._database.transaction():
            key = _named("creature in the library", key, list(self))
            self._set_aside(self._versions([key]))
        return key

    def put_aside(self) -> list[str]:
        """The keys that `bring_back` takes, the last put aside first."""
        latest: dict[str, str] = {}
        for _, key in self._aside():
            latest.setdefault(fold(key), key)
        return list(latest.values())

    def bring_back(self, key: str) -> str:
        """Return to the version last put aside, and give its key.

        The present one goes to the back of the queue, so doing this again reaches every version.
        """
        run = self._database.run
        with self._database.transaction():
            key = _named("creature that was put aside", key, self.put_aside())
            place = next(place for place, it in self._aside() if it == key)
            ((json,),) = run("SELECT json FROM put_aside WHERE place = ?", place)
            ((lowest,),) = run("SELECT min(place) FROM put_aside")
            present = self._versions(self.spellings().get(fold(key), ()))
            self._set_aside(present, places=count(lowest - 1, -1))
            self.reinstate([Version(key, json)])
        return key

    def spellings(self) -> dict[str, list[str]]:
        """The keys, by their folded form."""
        found: dict[str, list[str]] = {}
        for key in self:
            found.setdefault(fold(key), []).append(key)
        return found

    # For undo and redo

    def version(self, key: str) -> Version | None:
        """What is stored under exactly this key."""
        return next(iter(self._versions([key])), None)

    def file(self, versions: Iterable[Version]) -> list[tuple[Version, Version | None]]:
        """Store creatures. Return each that was not there already, with what it replaced."""
        arriving = [(fold(new.key), new) for new in versions]
        names = {name for name, _ in arriving}
        with self._database.transaction():
            present: dict[str, list[Version]] = {}
            for old in self._versions(key for key in self if fold(key) in names):
                present.setdefault(fold(old.key), []).append(old)
            filed, replaced, latest = [], [], {}
            for name, new in arriving:
                if new not in (earlier := present.get(name, [])):
                    filed.append((new, earlier[0] if earlier else None))
                    replaced += earlier
                    present[name], latest[name] = [new], new
            self._set_aside(replaced)
            self.reinstate(list(latest.values()))
        return filed

    def reinstate(self, versions: Sequence[Version]) -> None:
        """Store creatures under keys that are free. They no longer count as put aside."""
        self._each(_DROP_ASIDE, versions)
        self._each("INSERT INTO library VALUES (?, ?, ?)", versions)

    def withdraw(self, versions: Sequence[Version]) -> None:
        """Remove creatures, for a caller that has them safe elsewhere."""
        self._each("DELETE FROM library WHERE game = ? AND key = ?", ([it.key] for it in versions))

    def _versions(self, keys: Iterable[str]) -> list[Version]:
        sql = (
            "SELECT key, CAST(json AS BLOB) FROM library"
            " WHERE game = ? AND key IN (SELECT value FROM json_each(?))"
        )
        return list(map(Version._make, self._database.run(sql, self._game, dumps(list(keys)))))

    def _set_aside(self, versions: Sequence[Version], places: Iterable[int] = ()) -> None:
        """Move creatures out of the library, to the front of the queue unless given places."""
        given = iter(places)
        self._each(_DROP_ASIDE, versions)
        self._each(
            "INSERT INTO put_aside (game, key, json, place) VALUES (?, ?, ?, ?)",
            ((*version, next(given, None)) for version in versions),
        )
        self.withdraw(versions)

    def _each(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        self._database.run_each(sql, ((self._game, *row) for row in rows))

    def _aside(self) -> list[tuple[int, str]]:
        sql = "SELECT place, key FROM put_aside WHERE game = ? ORDER BY place DESC"
        return self._database.run(sql, self._game)


class _ScratchFight(Encounter):
    def __init__(self, game: str, library: Library, key: str) -> None:
        super().__init__(game, seed=0)
        self._fight.library = library
        self.do(Add(name=key))


@lru_cache(maxsize=4)
def _catalogue(game: AnyGame, heads: tuple[tuple[str, str], ...]) -> Catalogue:
    return Catalogue(game, starmap(_head, heads))


def _head(key: str, json: str) -> Block:
    """A row that cannot be read is still listed, so that it can be found and forgotten."""
    try:
        return _decode_block(json)
    except msgspec.DecodeError:
        return Block(key)


def _named(what: str, name: str, keys: list[str]) -> str:
    """The key of this whole name. A creature that comes at only one level can go without it."""
    same = [key for key in keys if fold(name) in (fold(key), fold(Block.name_in(key)))]
    return same[0] if len(same) == 1 else pick_whole_name(what, name, keys)
