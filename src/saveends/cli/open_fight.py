"""The terminal's commands for the open fight, the other saved ones, and the parties."""

from collections.abc import Sequence
from pathlib import Path

from saveends.basics import files
from saveends.basics.errors import InvalidCommand, unknown
from saveends.basics.names import fold, listed
from saveends.cli import board
from saveends.cli.common import required
from saveends.cli.exports import export, import_fight
from saveends.cli.fight_list import last_readable, show_fights, show_origin, show_parties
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
        show_origin(fight)
        board.show_fight(fight)

    def new(self, words: Words) -> None:
        """NAME [party[=PARTY]] [GAME]: Start a fight, with the same heroes or a party's."""
        usage = "new NAME [party[=PARTY]] [GAME]"
        if not words:
            raise InvalidCommand(f"NAME is missing. Usage: {usage}")
        parties = [it for it in words[1:] if fold(it.partition("=")[0]) == "party"]
        more = [word.removeprefix("game=") for word in words[1:] if word not in parties]
        if more[1:] or parties[1:]:
            raise InvalidCommand(f"A name with spaces goes in double quotes: {usage}")
        store, named = self.store, "".join(parties).partition("=")[2]
        source = store.open(store.find_party(named).id) if named else self.fight
        fresh = self._fresh(more[0] if more else source.game.name)
        with store.database.transaction():
            fight = store.add(fresh, words[0])
            events = store.bring_party(fight, source).events if parties else ()
        kept = f' "{self.fight.name}" is kept.' if self.fight.steps else ""
        self.switch(fight)
        say(f'"{fight.name}" is open ({fresh.game.title}).{kept}', "turn")
        narrate(events)

    def game(self, words: Words) -> None:
        """GAME: Start a fight in another game."""
        self.switch(self.store.add(self._fresh(required(words, "game GAME"))))
        self.unnamed = self.fight.name
        say(f'"{self.fight.name}" is open.', "turn")

    def party(self, words: Words) -> None:
        """[NAME]: Bring in the heroes of a party or a fight; by default, those last played."""
        source = self.store.open(" ".join(words)) if words else None
        narrate(self.store.bring_party(self.fight, source).events)
        board.show_difficulty(self.fight)

    def parties(self, words: Words) -> None:
        """[deleted]: List the parties, with their heroes as they stand."""
        show_parties(self.store, deleted=_has_option(words, "deleted"))

    def new_party(self, words: Words) -> None:
        """NAME: Start a party: of this fight's heroes if they have none, else an empty one."""
        fight, name = self.fight, required(words, "new-party NAME")
        if fight.party or not any(it.kind == "pc" for it in fight):
            self._go_on_with(self.store.add_party(fight.game.name, name))
        else:
            party = self.store.add_party(fight.game.name, name, fight)
            say(f"{party.name} is a party: {listed(it.name for it in party)}. This is its fight.")

    def open_party(self, words: Words) -> None:
        """[NAME]: Open a party, to rest or edit its heroes; by default, this fight's."""
        store = self.store
        if words:
            number = store.find_party(" ".join(words)).id
        elif party := self.fight.party or store.last_heroes(self.fight.game.name).party:
            number = party.id
        else:
            raise InvalidCommand("These heroes are in no party yet. Start one: new-party NAME")
        self._go_on_with(store.open(number))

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
        """NAME: Rename the open fight or party."""
        old = self.fight.name
        self.store.rename(self.fight.id, " ".join(words))
        self.unnamed = None
        self.fight.refresh()
        what = "party" if self.fight.is_party else "fight"
        say(f'This {what} is now "{self.fight.name}". It was "{old}".')

    def copy(self, words: Words) -> None:
        """[NAME]: Save a copy of the open fight, and stay in this one."""
        say(f'Copied to "{self.store.copy(self.fight.id, " ".join(words) or None).name}".')

    def delete(self, words: Words) -> None:
        """FIGHT: Delete another fight or a party, by its whole name. It can be restored."""
        entry = self.store.named(required(words, "delete FIGHT"))
        if entry.id == self.fight.id:
            raise InvalidCommand("That is the open fight. Open another first, with new or resume.")
        self.store.delete(entry.id)
        say(f'Deleted "{entry.name}". To bring it back: restore {quote(entry.name)}')

    def restore(self, words: Words) -> None:
        """FIGHT: Bring back a deleted fight or party."""
        entry = self.store.find(required(words, "restore FIGHT"), deleted=True)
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


def _has_option(words: Words, option: str) -> bool:
    """Whether the words are this option. Any other word is refused."""
    for word in words:
        if fold(word) != option:
            raise InvalidCommand(unknown("option", word, [option]))
    return bool(words)


VERBS = (
    *("new", "game", "fights", "resume", "rename", "copy", "delete", "restore", "export"),
    *("party", "parties", "new-party", "open-party"),
)
