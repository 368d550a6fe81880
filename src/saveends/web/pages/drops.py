"""Files that are dropped on a page together. The heroes among them become the party."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec import Struct

from saveends.basics import limits
from saveends.basics.errors import InvalidCommand, InvalidFile, SaveEndsError
from saveends.basics.names import fold
from saveends.engine.commands import Add
from saveends.engine.state.events import Event, Imported
from saveends.history.steps import Outcome
from saveends.store import DamagedFight, SavedEncounter, Store, StoreError
from saveends.web import uploads
from saveends.web.pages.submission import Sent

BODY_BYTES = 2 * limits.IMPORT_BYTES
"""Room for the most that an import may hold, as base 64."""


class File(Struct, frozen=True):
    """A dropped file."""

    name: str
    data: bytes


class Dropped(Sent):
    """A form's fields, with files."""

    files: list[File] = []


class Drop:
    """What came of some files. Each stands or falls by itself."""

    def __init__(self, fight: SavedEncounter, files: Sequence[File]) -> None:
        self.fight = fight
        self.events: list[Event] = []
        self.faults: dict[str, str] = {}
        """What is wrong with each file that could not be used."""
        self._heroes: dict[File, list[str]] = {}
        waiting = sorted(files, key=lambda it: not it.name.lower().endswith(".toml"))
        # A file may need creatures from one that comes after it.
        while waiting:
            failed = [it for it in waiting if not self._load(it)]
            if len(failed) == len(waiting):
                break
            waiting = failed

    def _load(self, file: File) -> bool:
        try:
            outcome = uploads.load(self.fight, file.data, file.name)
        except StoreError:
            raise
        except SaveEndsError as error:
            text = error.plain if isinstance(error, InvalidCommand) else str(error)
            self.faults[file.name] = text if file.name in text else f"{file.name}: {text}"
            return False
        self.faults.pop(file.name, None)
        self.events += outcome.events
        if heroes := self._heroes_in(outcome):
            self._heroes[file] = heroes
        return True

    def _heroes_in(self, outcome: Outcome) -> list[str]:
        """The heroes of a file that holds no foe, with their companions."""
        names = [name for it in outcome.events if isinstance(it, Imported) for name in it.names]
        library, heroes = self.fight.library, []
        for name in names:
            if (block := library.get(name)) is None:
                return []
            if block.is_hero or block.is_companion:
                heroes.append(name)
            elif block.fields.get("side") != "heroes":
                return []
        return heroes

    def add_heroes(self, store: Store) -> None:
        """Add the heroes to the fight. Before it starts, they join or update its party too.

        A fight with no party takes the one that has any of them, or else they are a new one.
        """
        fight = self.fight
        names = [name for heroes in self._heroes.values() for name in heroes]
        if fight.is_party or not names:
            return
        own = fight.party
        party = store.open(own.id) if own else _party_of(store, fight.game.name, names)
        if party and fight.phase == "preparing":
            for file in self._heroes:
                with suppress(InvalidFile):  # it may need homebrew that only this fight has
                    updates = uploads.load(party, file.data, file.name).events
                    self.events += [it for it in updates if it.who and it not in self.events]
            fight.refresh()
            self.events += () if own else fight.take_party(party).events
        here = {fold(it.name) for it in fight}
        for name in (it for it in names if fold(it) not in here):
            self.events += fight.do(Add(name=name), table_dice="none", asks=False).events
        if not party:
            store.add_party(fight.game.name, fight=fight)


def _party_of(store: Store, game: str, names: Sequence[str]) -> SavedEncounter | None:
    wanted = set(map(fold, names))
    for entry in (it for it in store.parties() if it.game == game):
        with suppress(DamagedFight):
            if any(fold(hero.name) in wanted for hero in store.open(entry.id)):
                return store.open(entry.id)
    return None
