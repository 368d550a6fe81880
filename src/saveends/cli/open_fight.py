"""The terminal's commands for the open fight, the other saved ones, and the creature library."""

from collections.abc import Sequence
from pathlib import Path

from saveends.basics import files
from saveends.basics.errors import InvalidCommand, unknown
from saveends.basics.names import fold, listed
from saveends.cli import board
from saveends.cli.exports import export, import_fight
from saveends.cli.fight_list import last_readable, show_fights
from saveends.cli.narration import narrate, say
from saveends.encounter import Encounter
from saveends.games import load_game
from saveends.notation.words import quote
from saveends.store import SavedEncounter, Store
from saveends.views.audience import ROOM

Words = Sequence[str]


class OpenFight:
    """The open fight, among all the others. The methods in `VERBS` are terminal commands.

    `seed` is for every fight that is started here, and `rules` for those of the first one's game.
    """

    def __init__(
        self,
        store: Store,
        fight: SavedEncounter,
        seed: int | None = None,
        rules: Sequence[Path] = (),
    ) -> None:
        self.store = store
        self.fight = fight
        self.seed = seed
        self.rules = {fight.game.name: rules}
        self.unnamed: str | None = None
        """What the open fight was called, if it was made unasked and need not be kept blank."""

    def switch(self, fight: SavedEncounter | None) -> None:
        """Leave the open fight, for another if one is given."""
        if self.unnamed is not None and (fight is None or fight.id != self.fight.id):
            self.store.discard_if_blank(self.fight.id, self.unnamed)
            self.unnamed = None
        if fight is not None:
            fight.table_dice, fight.asks = self.fight.table_dice, self.fight.asks
            self.fight = fight

    def _fresh(self, game: str) -> Encounter:
        return Encounter(game, seed=self.seed, rules=self.rules.get(load_game(game).name, ()))

    def _go_on_with(self, fight: SavedEncounter) -> None:
        self.switch(fight)
        say(f'"{fight.name}" is open ({fight.game.title}).', "turn")
        if self.seed is not None and not fight.has_seed(self.seed):
            say("It keeps its own dice: --seed is for new fights.", "warning")
        if any(self.rules.values()):
            say("It keeps its own homebrew. To load more: rules FILE", "warning")
        board.show_fight(fight)

    def new(self, words: Words) -> None:
        """NAME [party] [GAME]: Start another fight, with the same heroes if party is given."""
        if not words:
            raise InvalidCommand("NAME is missing. Usage: new NAME [party] [GAME]")
        more = [word.removeprefix("game=") for word in words[1:] if fold(word) != "party"]
        if len(more) > 1:
            raise InvalidCommand(
                "A name with spaces goes in double quotes: new NAME [party] [GAME]"
            )
        fresh = self._fresh(more[0] if more else self.fight.game.name)
        party = "party" in map(fold, words[1:])
        events = fresh.add_party(self.fight).events if party else ()
        kept = f' "{self.fight.name}" is kept.' if self.fight.steps else ""
        self.switch(self.store.add(fresh, words[0]))
        say(f'"{self.fight.name}" is open ({fresh.game.title}).{kept}', "turn")
        narrate(events)

    def game(self, words: Words) -> None:
        """GAME: Start a fight in another game."""
        self.switch(self.store.add(self._fresh(_required(words, "game GAME"))))
        self.unnamed = self.fight.name
        say(f'"{self.fight.name}" is open.', "turn")

    def party(self, words: Words) -> None:
        """[FIGHT]: Bring in the heroes of another fight; by default, the last one played."""
        store = self.store
        other = store.open(" ".join(words)) if words else store.party_source(self.fight)
        events = self.fight.add_party(other).events
        say(f'From "{other.name}":', indent="  ")
        narrate(events)

    def fights(self, words: Words) -> None:
        """[deleted]: List the saved fights."""
        show_fights(self.store, deleted=_has_option(words, "deleted"))

    def resume(self, words: Words) -> None:
        """[FIGHT]: Open a saved fight; by default, the last other one."""
        store = self.store
        others = (entry for entry in store.fights() if entry.id != self.fight.id)
        if not (entry := store.find(" ".join(words)) if words else last_readable(store, others)):
            raise InvalidCommand("There is no other fight to resume.")
        self._go_on_with(store.open(entry.id))

    def rename(self, words: Words) -> None:
        """NAME: Rename the open fight."""
        old = self.fight.name
        self.store.rename(self.fight.id, " ".join(words))
        self.unnamed = None
        self.fight.refresh()
        say(f'This fight is now "{self.fight.name}". It was "{old}".')

    def copy(self, words: Words) -> None:
        """[NAME]: Save a copy of the open fight, and stay in this one."""
        say(f'Copied to "{self.store.copy(self.fight.id, " ".join(words) or None).name}".')

    def delete(self, words: Words) -> None:
        """FIGHT: Delete another fight, by its whole name. It can be restored."""
        entry = self.store.named(_required(words, "delete FIGHT"))
        if entry.id == self.fight.id:
            raise InvalidCommand("That is the open fight. Open another first, with new or resume.")
        self.store.delete(entry.id)
        say(f'Deleted "{entry.name}". To bring it back: restore {quote(entry.name)}')

    def restore(self, words: Words) -> None:
        """FIGHT: Bring back a deleted fight."""
        entry = self.store.find(_required(words, "restore FIGHT"), deleted=True)
        say(f'Restored "{self.store.restore(entry.id)}".')

    def export(self, words: Words) -> None:
        """FILE [players] [force]: Write the fight as .json, or its log or the players' as .md."""
        parts, options = list(words), set()
        while parts[1:] and fold(parts[-1]) in ("players", "force"):
            options.add(fold(parts.pop()))
        if not (name := " ".join(parts)):
            raise InvalidCommand("FILE is missing. Usage: export FILE.json, or export FILE.md")
        path, log_for = files.typed_path(Path(), name), ROOM if "players" in options else None
        export(self.store, self.fight, path, overwrite="force" in options, log_for=log_for)

    def open(self, words: Words) -> None:
        """Import an exported fight, and go on with it."""
        self._go_on_with(import_fight(self.store, files.typed_path(Path(), " ".join(words))))

    def keep(self, words: Words) -> None:
        """WHO: Put creatures in the library, for add to use in any fight."""
        names = _required(words, "keep WHO").split(",")
        blocks = [self.fight[name.strip()].as_block() for name in names]
        replaced = self.fight.library.keep(blocks)
        say(f"The library now has {listed(block.name for block in blocks)}.")
        for key in replaced:
            say(f"That replaced an earlier {key}. {_way_back(key)}", "warning")

    def library(self, words: Words) -> None:
        """[WORDS]: List this game's library, or the names in it that hold these words."""
        keys = [key for key in self.fight.library if all(fold(it) in fold(key) for it in words)]
        say(", ".join(keys) or "Nothing is there. Fill the library with import FILE or keep WHO.")

    def forget(self, words: Words) -> None:
        """NAME: Take a creature out of the library, by its whole name. It can be brought back."""
        key = self.fight.library.forget(_required(words, "forget NAME"))
        say(f"The library no longer has {key}. {_way_back(key)}")

    def bring_back(self, words: Words) -> None:
        """[NAME]: Bring back what the library replaced or forgot; with no name, list that."""
        library = self.fight.library
        if not words:
            say(", ".join(library.put_aside()) or "Nothing has been put aside.")
            return
        key = library.bring_back(" ".join(words))
        more = fold(key) in map(fold, library.put_aside())
        say(f"{key} is back in the library." + " Say so again for another version." * more)


def _required(words: Words, usage: str) -> str:
    """The words as one text. The last word of the usage says what they are."""
    if not words:
        raise InvalidCommand(f"{usage.split()[-1]} is missing. Usage: {usage}")
    return " ".join(words)


def _has_option(words: Words, option: str) -> bool:
    """Whether the words are this option. Any other word is refused."""
    for word in words:
        if fold(word) != option:
            raise InvalidCommand(unknown("option", word, [option]))
    return bool(words)


def _way_back(key: str) -> str:
    return f"To bring it back: bring-back {quote(key)}"


VERBS = (
    *("new", "game", "party", "fights", "resume", "rename", "copy", "delete", "restore"),
    *("export", "keep", "library", "forget", "bring-back"),
)
