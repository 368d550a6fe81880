"""The subcommands that look after saved fights."""

import time
from pathlib import Path
from typing import Annotated

import typer

from saveends.basics.errors import InvalidCommand
from saveends.cli.common import Data, reporting, saves
from saveends.cli.narration import say

app = typer.Typer(rich_help_panel="Saved fights")

Fight = Annotated[str, typer.Argument(help="A fight's name, or the start of it.")]
WholeName = Annotated[str, typer.Argument(help="A fight's whole name, in any case.")]


@app.command()
def fights(
    deleted: Annotated[bool, typer.Option("--deleted", help="List the deleted ones.")] = False,
    data: Data = None,
) -> None:
    """List the saved fights, the last played first."""
    from saveends.cli.fight_list import show_fights

    with saves(data) as store:
        show_fights(store, deleted=deleted)


@app.command()
def parties(
    deleted: Annotated[bool, typer.Option("--deleted", help="List the deleted ones.")] = False,
    data: Data = None,
) -> None:
    """List the parties, with their heroes as they stand."""
    from saveends.cli.fight_list import show_parties

    with saves(data) as store:
        show_parties(store, deleted=deleted)


@app.command()
def library(
    game: Annotated[str, typer.Argument(help="The game whose library to search.")],
    words: Annotated[
        list[str] | None, typer.Argument(help="Words, and filters such as level=1-3.")
    ] = None,
    data: Data = None,
) -> None:
    """Search a game's library of creatures."""
    from saveends.cli.library import show_library

    with saves(data) as store:
        show_library(store.library(game), words or (), whole=True)


@app.command()
def rename(fight: WholeName, name: str, data: Data = None) -> None:
    """Rename a fight or a party."""
    with saves(data) as store:
        entry = store.named(fight)
        say(f'"{entry.name}" is now "{store.rename(entry.id, name)}".')


@app.command()
def copy(
    fight: Fight, name: Annotated[str | None, typer.Argument()] = None, data: Data = None
) -> None:
    """Copy a fight."""
    with saves(data) as store:
        say(f'Copied to "{store.copy(store.find(fight).id, name).name}".')


@app.command()
def delete(fight: WholeName, data: Data = None) -> None:
    """Delete a fight or a party. It can be restored."""
    with saves(data) as store:
        entry = store.named(fight)
        store.delete(entry.id)
        say(f'Deleted "{entry.name}". To bring it back: saveends restore "{entry.name}"')


@app.command()
def restore(fight: Fight, data: Data = None) -> None:
    """Bring back a deleted fight or party."""
    with saves(data) as store:
        entry = store.find(fight, deleted=True)
        say(f'Restored "{store.restore(entry.id)}".')


@app.command()
def export(
    fight: Fight,
    file: Annotated[Path | None, typer.Argument(help=".json or .md; else print it.")] = None,
    log: Annotated[bool, typer.Option("--log", help="Give the log, as Markdown.")] = False,
    players: Annotated[
        bool, typer.Option("--players", help="Give the log with only what the players know.")
    ] = False,
    force: Annotated[bool, typer.Option("--force", help="Overwrite the file.")] = False,
    data: Data = None,
) -> None:
    """Write a whole fight as JSON, or its log as Markdown."""
    from saveends.cli import exports
    from saveends.views.audience import GAME_MASTER, ROOM

    with saves(data) as store:
        if force and file is None:
            raise InvalidCommand("--force overwrites a FILE, and none is given.")
        log_for = ROOM if players else GAME_MASTER if log else None
        entry = store.find(fight)
        if file is None:
            typer.echo(exports.exported(store, entry.id, log_for), nl=False)
        else:
            exports.export(store, entry, file, overwrite=force, log_for=log_for)


@app.command("import")
def import_fight(
    file: Annotated[Path, typer.Argument(help="A fight that was exported as JSON.")],
    name: Annotated[
        str | None, typer.Option(help="What to call it.", show_default="its own name")
    ] = None,
    data: Data = None,
) -> None:
    """Add an exported fight to the saves."""
    from saveends.cli import exports

    with saves(data) as store:
        exports.import_fight(store, file, name)


@app.command()
def backup(
    file: Annotated[
        Path | None, typer.Argument(help="The backup.", show_default="saveends-DATE.sqlite3")
    ] = None,
    restore: Annotated[
        bool, typer.Option("--restore", help="Put FILE in place of the saves, which are kept.")
    ] = False,
    force: Annotated[bool, typer.Option("--force", help="Overwrite the file.")] = False,
    data: Data = None,
) -> None:
    """Copy all the saves to one file, even while they are in use, or go back to such a copy."""
    with reporting():
        if file is None and (restore or force):
            raise InvalidCommand(f"{'--restore' if restore else '--force'} needs a FILE.")
        if restore and force:
            raise InvalidCommand("--restore takes no --force: it keeps what it replaces.")
        if restore and file is not None:
            _restore_backup(file, data)
        else:
            _back_up(file, data, overwrite=force)


def _back_up(file: Path | None, data: Path | None, *, overwrite: bool) -> None:
    from saveends.store.copies import unused_path
    from saveends.store.database import FILE_NAME, data_folder

    if not (data_folder(data) / FILE_NAME).exists():
        raise InvalidCommand(f"There are no saves in {data_folder(data)} to back up.")
    file = file or unused_path(Path(time.strftime("saveends-%Y-%m-%d.sqlite3")))
    replaced = ", in place of the file that was there" if file.exists() else ""
    with saves(data) as store:
        store.back_up(file, overwrite=overwrite)
        say(f"Backed up the saves in {store.folder} to {file}{replaced}.")


def _restore_backup(file: Path, data: Path | None) -> None:
    from saveends.store import restore_backup

    kept = restore_backup(file, data)
    say(f"Restored the saves from {file}.")
    if kept:
        say(f"What they replaced is kept as {kept}.")
