"""Where a fight could get heroes from. No fight has to be opened to tell."""

from typing import NamedTuple

from saveends.store.database import Database
from saveends.store.schema import HOLDS_A_HERO, LISTING


class HeroSource(NamedTuple):
    """A party, or a fight that has heroes."""

    id: int
    name: str
    party: int | None
    """A fight's party, if it has one. A party's is its own id."""

    @property
    def label(self) -> str:
        """What to call them."""
        return self.name if self.party else f"the heroes of {self.name}"


def with_heroes(database: Database, game: str, but: int | None) -> list[HeroSource]:
    """A game's parties and its fights with heroes: the last played first, and the unplayed last."""
    sql = (
        f"SELECT id, name, party FROM {LISTING} AS listed"
        " WHERE game = ? AND id IS NOT ? AND NOT deleted AND (is_party OR EXISTS"
        f" (SELECT 1 FROM records WHERE fight = listed.id AND {HOLDS_A_HERO}))"
        " ORDER BY CASE WHEN phase != 'preparing' OR is_party THEN place END DESC,"
        " spare, played DESC, id DESC"
    )
    return list(map(HeroSource._make, database.run(sql, game, but)))


def to_bring(database: Database, game: str, but: int | None) -> list[HeroSource]:
    """The parties, and the last fight played if its heroes are in none."""
    found = with_heroes(database, game, but)
    fights = [it for it in found if it.party != it.id]
    return [it for it in found if it.party == it.id] + [it for it in fights[:1] if not it.party]
