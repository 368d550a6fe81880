"""Other people's files, turned into creatures that `add` can use."""

from pathlib import Path

from saveends import files
from saveends.encounter import Encounter
from saveends.engine import limits
from saveends.engine.errors import InvalidFile
from saveends.engine.events import Noted
from saveends.engine.names import listed
from saveends.engine.state import Block
from saveends.importers import rosters, sheets, statblocks
from saveends.views import Outcome


def import_file(fight: Encounter, path: files.AnyPath) -> Outcome:
    """Import the creatures in a file, or in all the files under a folder. It is all or nothing."""
    path = Path(path)
    if not path.is_dir():
        return import_data(fight, files.read_bytes(path, limits.IMPORT_BYTES), path.name)
    blocks: list[Block] = []
    skipped: list[str] = []
    room = limits.IMPORT_BYTES
    for file in sorted(path.rglob("*")):
        name = file.relative_to(path).as_posix()
        hidden = any(part.startswith(".") for part in name.split("/"))
        if file.suffix.lower() in statblocks.SUFFIXES and file.is_file() and not hidden:
            data = files.read_bytes(file, limits.IMPORT_BYTES)
            if (room := room - len(data)) < 0:
                raise InvalidFile(f"{path} holds more than the limit of 20 MB for an import.")
            blocks += statblocks.read(fight.game, data, name, skipped)
    return _shelve(fight, blocks, path.resolve().name, skipped)


def import_data(fight: Encounter, data: bytes, name: str) -> Outcome:
    """Import the content of a file. The ending of `name` says what kind of file it is."""
    limits.within(len(data), limits.IMPORT_BYTES, "bytes in an import")
    skipped: list[str] = []
    if name.lower().endswith(sheets.SUFFIXES):
        return _shelve(fight, rosters.read(fight, data, name, skipped), name, skipped)
    if not name.lower().endswith(statblocks.SUFFIXES):
        kinds = listed((*sheets.SUFFIXES, *statblocks.SUFFIXES), "or")
        raise InvalidFile(f"{name} is not a kind of file that can be imported: {kinds}.")
    return _shelve(fight, statblocks.read(fight.game, data, name, skipped), name, skipped)


def _shelve(fight: Encounter, blocks: list[Block], name: str, skipped: list[str]) -> Outcome:
    shown = skipped if len(skipped) <= 6 else [*skipped[:5], f"{len(skipped) - 5} more"]
    if not blocks:
        raise InvalidFile(
            f"There is no creature in {name}" + f": {listed(shown)}" * bool(shown) + "."
        )
    outcome = fight.add_blocks(fight.check_blocks(blocks, name))
    left_out = [Noted(None, f"Left out: {listed(shown)}.")] if skipped else []
    return Outcome([*outcome.events, *left_out])
