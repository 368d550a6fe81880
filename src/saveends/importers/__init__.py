"""Other people's files, turned into creatures that `add` can use."""

from pathlib import Path

from msgspec.structs import replace

from saveends.basics import files, limits
from saveends.basics.characters import harmless
from saveends.basics.errors import InvalidFile
from saveends.basics.names import listed
from saveends.encounter import Encounter
from saveends.engine.state.messages import message
from saveends.engine.state.records import Block
from saveends.history.steps import Outcome
from saveends.importers import builders, documents, rosters, spreadsheets, statblocks
from saveends.importers.report import ImportReport


def import_file(fight: Encounter, path: files.AnyPath) -> Outcome:
    """Import the creatures in a file, or the stat blocks in all the files under a folder."""
    path = Path(path)
    if not path.is_dir():
        return import_data(fight, files.read_bytes(path, limits.IMPORT_BYTES), path.name)
    blocks: list[Block] = []
    report = ImportReport()
    room = limits.IMPORT_BYTES
    layout = fight.game.stat_blocks
    suffixes = documents.SUFFIXES + ((".txt",) if layout and layout.typed else ())
    for file in sorted(path.rglob("*")):
        name = file.relative_to(path).as_posix()
        if any(part.startswith(".") for part in name.split("/")) or not file.is_file():
            continue
        builder = builders.of(fight.game, name)
        if not builder and file.suffix.lower() not in suffixes:
            report.leave_out(name, "is not JSON, YAML or Markdown")
            continue
        data = b""
        with report.noting_faults():
            data = files.read_bytes(file, limits.IMPORT_BYTES)
            if builder:
                blocks += builders.read(builder, data, name, report)
            else:
                blocks += statblocks.read(fight.game, data, name, report)
        if (room := room - len(data)) < 0:
            raise InvalidFile(f"{path} holds more than the limit of 20 MB for an import.")
    return _add(fight, blocks, harmless(path.resolve().name), report)


def import_data(fight: Encounter, data: bytes, name: str) -> Outcome:
    """Import the content of a file. The ending of `name` says what kind of file it is."""
    limits.within(len(data), limits.IMPORT_BYTES, "bytes in an import")
    name, report = harmless(name), ImportReport()
    if builder := builders.of(fight.game, name):
        return _add(fight, builders.read(builder, data, name, report), name, report)
    if statblocks.is_typed(fight.game, data, name):
        return _add(fight, statblocks.read(fight.game, data, name, report), name, report)
    if name.lower().endswith(spreadsheets.SUFFIXES):
        return _add(fight, rosters.read(fight, data, name, report), name, report)
    if not name.lower().endswith(documents.SUFFIXES):
        builders.refuse_other_games(fight.game, name)
        endings = (*spreadsheets.SUFFIXES, *documents.SUFFIXES, *builders.suffixes(fight.game))
        kinds = listed(endings, "or")
        raise InvalidFile(f"{name} is not a kind of file that can be imported: {kinds}.")
    return _add(fight, statblocks.read(fight.game, data, name, report), name, report)


def _add(fight: Encounter, blocks: list[Block], name: str, report: ImportReport) -> Outcome:
    if report.waiting:
        blocks = [*blocks, *builders.finish([*fight.known_blocks(), *blocks], report)]
    if not blocks:
        lines = [] if report.faults else [f"There is no creature in {name}."]
        raise report.refusal(*lines)
    try:
        checked = fight.check_blocks(blocks, name)
    except InvalidFile as error:
        raise report.refusal(*error.mistakes) from None
    notes = [message("text", text=line) for line in report.lines()]
    return fight.add_blocks(replace(checked, notes=[*checked.notes, *notes]))
