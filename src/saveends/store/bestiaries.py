"""Filling a game's library from its published bestiary."""

from collections.abc import Mapping

from saveends.basics.errors import InvalidCommand
from saveends.basics.names import listed, plural, some_of
from saveends.encounter import Encounter
from saveends.engine.game import AnyGame
from saveends.engine.game.bestiary import Bestiary
from saveends.engine.state.records import Block
from saveends.importers import statblocks
from saveends.importers.report import ImportReport
from saveends.store.fights import Store
from saveends.store.library import Version


def bestiary_of(game: AnyGame) -> Bestiary:
    """The one that a game has to fetch."""
    if bestiary := Bestiary.read(game.bestiary):
        return bestiary
    raise InvalidCommand(
        f"{game.title} has no published bestiary to fetch. Import creatures from your own files."
    )


def add_bestiary(store: Store, game: AnyGame, files: Mapping[str, bytes]) -> str:
    """Put the stat blocks in these files into the library, at one stroke, and say what changed."""
    report = ImportReport()
    read = [it for path, data in files.items() for it in statblocks.read(game, data, path, report)]
    if not read:
        raise report.refusal("Nothing was added. There is no creature in those files.")
    checked = Encounter(game.name).check_blocks(read, bestiary_of(game).title)
    filed = store.library(game.name).file(map(Version.of, checked.blocks))
    if not filed:
        return "The library already has all of it."
    shared = sum(Block.is_shared(new.key) for new, _ in filed)
    counts = {"creature": len(filed) - shared, "shared feature list": shared}
    added = [plural(count, what) for what, count in counts.items() if count]
    lines = [f"Added to the library: {listed(added)}."]
    if replaced := [old.key for _, old in filed if old]:
        lines.append(f"Replaced in the library: {some_of(replaced)}. What was there is put aside.")
    return "\n".join([*lines, *map(str, checked.notes), *report.lines()])
