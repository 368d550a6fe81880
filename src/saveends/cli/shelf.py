"""The terminal's commands for saved fights, the party and the creature library."""

import time
from collections.abc import Sequence
from pathlib import Path

from saveends import archive, files
from saveends.cli import board
from saveends.cli.narration import narrate, say
from saveends.encounter import Encounter
from saveends.engine import limits
from saveends.engine.errors import InvalidCommand, InvalidFile, unknown
from saveends.engine.names import fold, listed, pick
from saveends.export import markdown_log
from saveends.store import Entry, SavedEncounter, Store

Words = Sequence[str]


def show_fights(store: Store, *, deleted: bool = False) -> None:
    """List the fights, or the deleted ones."""
    if entries := store.fights(deleted=deleted):
        board.show(board.rows((entry.name, describe(entry)) for entry in entries))
    else:
        say(f"There are no {'deleted' if deleted else 'saved'} fights in {store.folder}.")


def describe(entry: Entry) -> str:
    """A fight's game, length and date."""
    played = time.strftime("%Y-%m-%d %H:%M", time.localtime(entry.played))
    return f"{entry.game}, {entry.steps:,} step{'s' * (entry.steps != 1)}, last played {played}"


def exported(fight: SavedEncounter, *, markdown: bool) -> str:
    """The whole fight as JSON, or its log as Markdown."""
    return markdown_log(fight, fight.name) if markdown else fight.to_json() + "\n"


def export(fight: SavedEncounter, path: Path, *, overwrite: bool, markdown: bool = False) -> None:
    """Write a fight to a file: its log if the name ends in .md, else the whole of it."""
    text = exported(fight, markdown=markdown or path.suffix.lower() in (".md", ".markdown"))
    files.write_text(path, text, overwrite=overwrite)
    say(f'Exported "{fight.name}" to {path}.')


def import_fight(store: Store, path: Path, name: str | None = None) -> SavedEncounter:
    """Save an exported fight as a new one."""
    text = files.read_text(path, limits.ARCHIVE_BYTES)
    try:
        fight = Encounter.from_json(text)
    except InvalidFile as error:
        hint = (
            "" if archive.is_archive(text) else " To import creatures, use import in saveends play."
        )
        raise InvalidFile(f"{path}: {error}{hint}") from None
    saved = store.add(fight, name or store.unused_name(path.stem))
    say(f'Imported {path.name} as the fight "{saved.name}".')
    return saved


class Shelf:
    """The open fight, among all the others. The methods in `VERBS` are terminal commands."""

    def __init__(self, store: Store, fight: SavedEncounter, seed: int | None = None) -> None:
        self.store = store
        self.fight = fight
        self.seed = seed
        self.unnamed: int | None = None
        """A fight that was made unasked, and need not be kept if nothing is done in it."""

    def switch(self, fight: SavedEncounter | None) -> None:
        """Leave the open fight, for another if one is given."""
        if self.unnamed is not None and (fight is None or fight.id != self.unnamed):
            self.store.discard_if_blank(self.unnamed)
            self.unnamed = None
        if fight is not None:
            fight.table_dice, fight.asks = self.fight.table_dice, self.fight.asks
            self.fight = fight

    def new(self, words: Words) -> None:
        """NAME [party] [GAME]: Start another fight, with the same heroes if party is given."""
        if not words:
            raise InvalidCommand("NAME is missing. Usage: new NAME [party] [GAME]")
        more = [word.removeprefix("game=") for word in words[1:] if fold(word) != "party"]
        if len(more) > 1:
            raise InvalidCommand(
                "A name with spaces goes in double quotes: new NAME [party] [GAME]"
            )
        fresh = Encounter(more[0] if more else self.fight.game.name, seed=self.seed)
        party = "party" in map(fold, words[1:])
        events = fresh.add_party(self.fight).events if party else ()
        kept = f' "{self.fight.name}" is kept.' if self.fight.steps else ""
        self.switch(self.store.add(fresh, words[0]))
        say(f'"{self.fight.name}" is open ({fresh.game.title}).{kept}', "turn")
        narrate(events)

    def game(self, words: Words) -> None:
        """GAME: Start a fight in another game."""
        self.switch(self.store.add(Encounter(" ".join(words), seed=self.seed)))
        self.unnamed = self.fight.id
        say(f'"{self.fight.name}" is open.', "turn")

    def party(self, words: Words) -> None:
        """[FIGHT]: Bring in the heroes of another fight; by default, the last one played."""
        store = self.store
        other = store.open(" ".join(words)) if words else store.party_source(self.fight)
        narrate([f'From "{other.name}":', *self.fight.add_party(other).events])

    def fights(self, words: Words) -> None:
        """[deleted]: List the saved fights."""
        if words and fold(words[0]) != "deleted":
            raise InvalidCommand(unknown("option", words[0], ["deleted"]))
        show_fights(self.store, deleted=bool(words))

    def resume(self, words: Words) -> None:
        """[FIGHT]: Open a saved fight; by default, the last other one."""
        others = [entry for entry in self.store.fights() if entry.id != self.fight.id]
        if not (words or others):
            raise InvalidCommand("There is no other fight to resume.")
        self.switch(self.store.open(" ".join(words) if words else others[0].id))
        say(f'"{self.fight.name}" is open ({self.fight.game.title}).', "turn")
        board.show_fight(self.fight)

    def rename(self, words: Words) -> None:
        """NAME: Rename the open fight."""
        self.store.rename(self.fight.id, " ".join(words))
        self.unnamed = None
        self.fight.refresh()
        say(f'This fight is now "{self.fight.name}".')

    def copy(self, words: Words) -> None:
        """[NAME]: Save a copy of the open fight, and stay in this one."""
        say(f'Copied to "{self.store.copy(self.fight.id, " ".join(words) or None).name}".')

    def delete(self, words: Words) -> None:
        """FIGHT: Delete another fight. It can be restored."""
        entry = self.store.find(" ".join(words))
        if entry.id == self.fight.id:
            raise InvalidCommand("That is the open fight. Open another first, with new or resume.")
        self.store.delete(entry.id)
        say(f'Deleted "{entry.name}". To bring it back: restore {entry.name}')

    def restore(self, words: Words) -> None:
        """FIGHT: Bring back a deleted fight."""
        entry = self.store.find(" ".join(words), deleted=True)
        self.store.restore(entry.id)
        say(f'Restored "{self.store.open(entry.id).name}".')

    def export(self, words: Words) -> None:
        """FILE [force]: Write the fight as .json, or its log as .md."""
        overwrite = len(words) > 1 and fold(words[-1]) == "force"
        if not (name := " ".join(words[:-1] if overwrite else words)):
            raise InvalidCommand("FILE is missing. Usage: export FILE.json, or export FILE.md")
        export(self.fight, files.typed_path(Path(), name), overwrite=overwrite)

    def open(self, words: Words) -> None:
        """Import an exported fight, and go on with it."""
        self.switch(import_fight(self.store, files.typed_path(Path(), " ".join(words))))
        board.show_fight(self.fight)

    def keep(self, words: Words) -> None:
        """WHO: Put creatures in the library, for add to use in any fight."""
        blocks = [self.fight[name.strip()].as_block() for name in " ".join(words).split(",")]
        self.fight.library.keep(blocks)
        say(f"The library now has {listed(block.name for block in blocks)}.")

    def library(self, words: Words) -> None:
        """[WORDS]: List this game's library, or the names in it that hold these words."""
        keys = [key for key in self.fight.library if all(fold(it) in fold(key) for it in words)]
        say(", ".join(keys) or "Nothing is there. Fill the library with import FILE or keep WHO.")

    def forget(self, words: Words) -> None:
        """NAME: Take a creature out of the library."""
        key = pick("creature in the library", " ".join(words), self.fight.library)
        self.fight.library.forget(key)
        say(f"The library no longer has {key}.")


VERBS = (
    *("new", "game", "party", "fights", "resume", "rename", "copy", "delete", "restore"),
    *("export", "keep", "library", "forget"),
)
