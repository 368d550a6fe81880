"""Finding the stat blocks in a file's data. The game reads each one."""

from collections.abc import Iterator
from typing import Any

from saveends.basics import files
from saveends.basics.errors import InvalidCommand, InvalidFile
from saveends.basics.markup import plain
from saveends.engine.game import AnyGame
from saveends.engine.game.stat_blocks import StatBlockFormat
from saveends.engine.importing import NoCreature
from saveends.engine.state.records import Block
from saveends.importers import builders, documents
from saveends.importers.mappings import REPEATED
from saveends.importers.report import ImportReport

_DEEPEST = 4


def is_typed(game: AnyGame, data: bytes, name: str) -> bool:
    """Whether this is a text file with the game's stat blocks in it, and so no roster."""
    layout = game.stat_blocks
    typed = layout and layout.typed and name.lower().endswith(".txt")
    return bool(layout and typed and layout.find(files.decode(data, name)))


def read(game: AnyGame, data: bytes, name: str, report: ImportReport) -> list[Block]:
    """A file's stat blocks. The bad ones, and whatever else it holds, are named in `report`."""
    if (layout := game.stat_blocks) is None:
        raise InvalidFile(
            f"{name}: {game.title} has no stat block format. Import a roster instead."
        )
    blocks: list[Block] = []
    text = files.decode(data, name, report.notes)
    entries: list[tuple[str, Any]]
    if layout.typed:
        entries = [(f"{name}:{line}", raw) for line, raw in layout.find(text)]
        if not entries:
            report.leave_out(name, f"has no stat block, with {layout.needs}")
    else:
        found = list(documents.read(text, name, layout.fences, report))
        entries = []
        for place, it in found:
            if layout.builder and layout.builder.recognizes(it):
                blocks += builders.take(layout.builder, it, place, report)
            else:
                entries += [(place, raw) for raw in _entries(layout, it, place, report, 0)]
    for number, (place, raw) in enumerate(entries, 1):
        given = next((it for key, it in raw.items() if str(key).lower() == "name"), None)
        label = plain(given) if isinstance(given, str) else ""
        with report.noting_faults():
            try:
                _refuse_repeats(raw)
                blocks.append(layout.read(raw))
                report.rename(label)
            except NoCreature as kind:
                report.leave_out(label or place, f"is {kind}, not a creature")
            except (InvalidCommand, RecursionError) as error:
                why = error if isinstance(error, InvalidCommand) else "It nests too deeply."
                raise InvalidFile(f"{place}: {label or f'stat block {number}'}: {why}") from None
    return blocks


def _entries(
    layout: StatBlockFormat, value: Any, place: str, report: ImportReport, depth: int
) -> Iterator[dict[Any, Any]]:
    """The stat blocks in a document: itself, a list of them, or such lists under any keys."""
    if isinstance(value, dict):
        keys = {str(key).lower() for key in value}
        if layout.is_block(keys) or REPEATED in value:
            yield value
            return
    inner = list(value.values()) if isinstance(value, dict) else value
    nested = [it for it in inner if isinstance(it, dict | list)] if isinstance(inner, list) else []
    named = isinstance(value, dict) and isinstance(value.get("name"), str)
    if any(map(_holds_mappings, nested)) and depth < _DEEPEST:
        for item in nested:
            yield from _entries(layout, item, place, report, depth + 1)
    elif value and (depth == 0 or _holds_mappings(value)):
        what = f"{plain(value['name']) if named else 'something'} in {place}"
        report.leave_out(what, f"has no {layout.needs}")


def _holds_mappings(value: Any) -> bool:
    return isinstance(value, dict) or (
        isinstance(value, list) and any(isinstance(it, dict | list) for it in value)
    )


def _refuse_repeats(value: Any) -> None:
    """A key that is given twice would lose one value, or merge two stat blocks into one."""
    if isinstance(value, dict) and REPEATED in value:
        hint = " Put a line of --- between stat blocks." if value[REPEATED] == "name" else ""
        raise InvalidCommand(f'"{value[REPEATED]}" is given twice.{hint}')
    for item in value.values() if isinstance(value, dict) else value:
        if isinstance(item, (dict, list)):
            _refuse_repeats(item)
