"""The terminal's commands for the creature library."""

from collections.abc import Callable, Sequence

from saveends.basics.errors import InvalidCommand
from saveends.basics.forms import as_key
from saveends.basics.names import fold, listed
from saveends.cli import board
from saveends.cli.common import required
from saveends.cli.narration import say
from saveends.notation.words import quote
from saveends.store import SavedEncounter
from saveends.store.library import Library

Words = Sequence[str]

VERBS = ("keep", "library", "stat-block", "forget", "bring-back")

_LISTED = 40
_EVERYTHING = 10**9


def show_library(library: Library, words: Words, *, whole: bool) -> None:
    """List what fits some words and filters such as `level=2`. Unless `whole`, only the first."""
    pairs = [word.partition("=") for word in words]
    filters = {key: value for key, is_filter, value in pairs if is_filter}
    typed = " ".join(word for word in words if "=" not in word)
    found = library.catalogue().search(typed, filters, limit=_EVERYTHING if whole else _LISTED)
    keys = [f"{as_key(label)}=" for label, values in found.filters.items() if values[1:]]
    if found.blocks:
        board.show(board.rows(((it.key, it.summary) for it in found.blocks), widest=None))
    elif words and len(library):
        say("Nothing in the library fits that.")
        for label, values in found.filters.items():
            if as_key(label) in map(as_key, filters):
                say(f"{as_key(label)}= takes {listed(values, 'or') or 'nothing yet'}.", indent="  ")
    else:
        say("Nothing is there. Fill the library with import FILE or keep WHO.")
        if library.game.bestiary:
            say(f"For the published monsters, run in the shell: saveends get {library.game.name}")
    if more := found.total - len(found.blocks):
        say(f"And {more:,} more. Narrow it with {listed(['words', *keys], 'or')}")


class LibraryCommands:
    """The methods in `VERBS` are terminal commands."""

    def __init__(self, fight: Callable[[], SavedEncounter], *, whole: bool) -> None:
        self._fight = fight
        self._whole = whole

    def keep(self, words: Words) -> None:
        """WHO: Put creatures in the library, for add to use in any fight."""
        fight, names = self._fight(), required(words, "keep WHO").split(",")
        blocks = fight.library.to_keep(fight[name.strip()] for name in names)
        replaced = fight.library.keep(blocks)
        say(f"The library now has {listed(block.key for block in blocks)}.")
        for key in replaced:
            say(f"That replaced an earlier {key}. {_way_back(key)}", "warning")

    def library(self, words: Words) -> None:
        """[WORDS] [FILTER=VALUE]: Search this game's library, as in: library bog level=1-3."""
        show_library(self._fight().library, words, whole=self._whole)

    def stat_block(self, words: Words) -> None:
        """NAME: Show a creature of the library, without adding it."""
        library = self._fight().library
        key = library.key_of(required(words, "stat-block NAME"))
        scratch = library.scratch_fight(key)
        if not len(scratch):
            raise InvalidCommand(f"{key} has nobody in it.")
        many = library[key].members
        board.show(board.board(scratch) if many else board.card(scratch, scratch.order[0]))

    def forget(self, words: Words) -> None:
        """NAME: Take a creature out of the library, by its whole name. It can be brought back."""
        key = self._fight().library.forget(required(words, "forget NAME"))
        say(f"The library no longer has {key}. {_way_back(key)}")

    def bring_back(self, words: Words) -> None:
        """[NAME]: Bring back what the library replaced or forgot; with no name, list that."""
        library = self._fight().library
        if not words:
            say(", ".join(library.put_aside()) or "Nothing has been put aside.")
            return
        key = library.bring_back(" ".join(words))
        more = fold(key) in map(fold, library.put_aside())
        hint = " Say so again for another version." if more else ""
        say(f"{key} is back in the library.{hint}")


def _way_back(key: str) -> str:
    return f"To bring it back: bring-back {quote(key)}"
