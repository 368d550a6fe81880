"""Writing a saved fight to a file, and reading one back."""

import re
import shutil
from pathlib import Path

from saveends.basics import files, limits
from saveends.basics.characters import CONTROL
from saveends.basics.errors import InvalidCommand, InvalidFile
from saveends.cli.narration import say
from saveends.encounter import Encounter
from saveends.history import archive
from saveends.store import Entry, SavedEncounter, Store
from saveends.store.backups import require_not_live
from saveends.store.copies import unused_path
from saveends.views.audience import GAME_MASTER, Audience
from saveends.views.markdown import markdown_log


def exported(store: Store, number: int, log_for: Audience | None) -> str:
    """Someone's log as Markdown, else the whole fight as JSON, with no raw control character."""
    if log_for is not None:
        fight = store.open(number)
        return markdown_log(fight, fight.name, log_for)
    return CONTROL.sub(_json_escape, store.export(number)) + "\n"


def _json_escape(found: re.Match[str]) -> str:
    # JSON has these only within strings, apart from the line ends that may stand between values.
    return found[0] if found[0] in "\r\n" else f"\\u{ord(found[0]):04x}"


def export(
    store: Store,
    fight: Entry | SavedEncounter,
    path: Path,
    *,
    overwrite: bool,
    log_for: Audience | None = None,
) -> None:
    """Write a fight to a file. One whose name ends in .md gets the log, asked for or not."""
    require_not_live(store.folder, path)
    if log_for is None and path.suffix.lower() in (".md", ".markdown"):
        log_for = GAME_MASTER
    if log_for is not None and path.suffix.lower() == ".json":
        raise InvalidCommand(f"A log is Markdown, but {path} is named as JSON. Use .md.")
    text = exported(store, fight.id, log_for)
    kept = ""
    if overwrite and path.is_file():
        copy = unused_path(store.folder / "replaced" / path.name)
        copy.parent.mkdir(parents=True, exist_ok=True)
        kept = f" The file that it replaced is kept as {shutil.copy2(path, copy)}."
    files.write_text(path, text, overwrite=overwrite)
    say(f'Exported "{fight.name}" to {path}.{kept}')


def import_fight(store: Store, path: Path, name: str | None = None) -> SavedEncounter:
    """Save an exported fight as a new one: under this name, else its own, else the file's."""
    text = files.read_text(path, limits.ARCHIVE_BYTES)
    try:
        fight = Encounter.from_json(text)
    except InvalidFile as error:
        hint = (
            "" if archive.is_archive(text) else " To import creatures, use import in saveends play."
        )
        raise InvalidFile(f"{path}: {error}{hint}") from None
    if name is None:
        own = CONTROL.sub(" ", archive.name_in(text) or "").strip() or CONTROL.sub(" ", path.stem)
        name = store.unused_name(own[: limits.NAME])
    saved = store.add(fight, name)
    say(f'Imported {path.name} as the fight "{saved.name}".')
    return saved
