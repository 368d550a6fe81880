"""How a party stands, worked out from its fights. Nothing is copied back when one is played.

Each hero is as the last played fight that has it left it. The party's own record counts as
played when it is changed, and then holds everyone, so older fights no longer matter.
"""

from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from saveends.basics.errors import SaveEndsError
from saveends.basics.names import fold
from saveends.engine.game import AnyGame
from saveends.engine.play.fight import AnyFight, Fight
from saveends.engine.play.heroes import gather
from saveends.engine.state.ledger import Records
from saveends.engine.state.messages import Message, message
from saveends.engine.state.records import Roster
from saveends.history import archive
from saveends.store.database import Database
from saveends.store.errors import DamagedFight
from saveends.store.schema import HOLDS_A_COMPANION, HOLDS_A_HERO, LISTING
from saveends.views.board import Phase


class Source(msgspec.Struct, frozen=True):
    """A fight that a party has played, or with the party's own id, the party between fights."""

    id: int
    name: str
    phase: Phase
    deleted: bool
    revision: int


class Party(msgspec.Struct, frozen=True):
    """A party, and what it was last played in."""

    id: int
    name: str
    source: Source

    @property
    def origin(self) -> Message:
        """Where its heroes come from. `str()` puts that into words."""
        source = self.source
        if source.id == self.id:
            return message("party.between", party=self.name)
        if source.phase == "under way":
            return message("party.during", party=self.name, fight=source.name)
        return message("party.after", party=self.name, fight=source.name, deleted=source.deleted)

    @property
    def moved_on(self) -> Message:
        """What to tell a fight that it has played, and that was not its last."""
        between = self.source.id == self.id
        return message(
            "party.moved-on", party=self.name, fight=None if between else self.source.name
        )


class _Hero(msgspec.Struct):
    """As much of a creature's record as says whether it is of the party."""

    name: str
    kind: str = "npc"
    companion: bool = False
    gone: bool = False
    left: str | None = None


class Standing(NamedTuple):
    """All that a party's heroes depend on. The sources are in order, the last played first."""

    party: Party
    sources: list[Source]
    interrupted: int | None
    """If the party was last changed between fights, the id of the fight played just before."""

    @classmethod
    def read(cls, database: Database, number: int) -> "Standing":
        """A fight that was deleted before it finished was never played."""
        rows = database.run(
            f"SELECT id, name, phase, deleted, revision FROM {LISTING} WHERE id = ?1"
            " OR party = ?1 AND place"
            " AND (phase = 'finished' OR phase = 'under way' AND NOT deleted)"
            " ORDER BY place DESC",
            number,
        )
        sources = [replace(Source(*row), deleted=bool(row[3])) for row in rows]
        own = next(place for place, it in enumerate(sources) if it.id == number)
        interrupted = sources[1].id if own == 0 and sources[1:] else None
        return cls(Party(number, sources[own].name, sources[0]), sources[: own + 1], interrupted)

    def heroes(self, database: Database, game: AnyGame) -> AnyFight:
        """The heroes, gathered. `DamagedFight` names a fight that holds one and cannot be read."""
        members: dict[str, tuple[str, Source]] = {}
        source = self.sources[0]
        try:
            for source in reversed(self.sources):
                for hero in _heroes_of(database, source.id):
                    if not hero.gone or (hero.left and fold(hero.name) in members):
                        members[fold(hero.name)] = hero.name, source
            fights = {}
            for source in {self.sources[0], *(it for _, it in members.values())}:
                fights[source] = Fight(game, _records_of(database, source.id))
            places = {fold(it): n for n, it in enumerate(_names_in(database, self.party.id))}
            order = sorted(members, key=lambda it: places.get(it, len(places)))
            origins = {name: fights[it] for name, it in map(members.__getitem__, order)}
            return gather(fights[source := self.sources[0]], origins)
        except (SaveEndsError, *archive.UNREADABLE) as error:
            raise DamagedFight(source.name, error) from None


def _heroes_of(database: Database, fight: int) -> list[_Hero]:
    sql = (
        "SELECT CAST(json AS BLOB) FROM records"
        f" WHERE fight = ? AND ({HOLDS_A_HERO} OR {HOLDS_A_COMPANION}) ORDER BY rowid"
    )
    heroes = (msgspec.json.decode(json, type=_Hero) for (json,) in database.run(sql, fight))
    return [hero for hero in heroes if hero.kind == "pc" or hero.companion]


def _names_in(database: Database, fight: int) -> tuple[str, ...]:
    sql = "SELECT CAST(json AS BLOB) FROM records WHERE fight = ? AND shelf = 'roster'"
    return msgspec.json.decode(database.run(sql, fight)[0][0], type=Roster).names


def _records_of(database: Database, fight: int) -> Records:
    records: Records = {}
    sql = "SELECT shelf, key, CAST(json AS BLOB) FROM records WHERE fight = ? AND json NOT NULL"
    for record_set, key, json in database.run(sql, fight):
        records.setdefault(record_set, {})[key] = json
    return records
