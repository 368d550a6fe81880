"""The subcommands that look after saved fights."""

from pathlib import Path
from typing import Annotated

import typer

from saveends.cli.common import Data, saves
from saveends.cli.narration import say

app = typer.Typer(rich_help_panel="Saved fights")

Fight = Annotated[str, typer.Argument(help="A fight's name, or the start of it.")]


@app.command()
def fights(
    deleted: Annotated[bool, typer.Option("--deleted", help="List the deleted ones.")] = False,
    data: Data = None,
) -> None:
    """List the saved fights, the last played first."""
    from saveends.cli.shelf import show_fights

    with saves(data) as store:
        show_fights(store, deleted=deleted)


@app.command()
def rename(fight: Fight, name: str, data: Data = None) -> None:
    """Rename a fight."""
    with saves(data) as store:
        entry = store.find(fight)
        store.rename(entry.id, name)
        say(f'"{entry.name}" is now "{name}".')


@app.command()
def copy(
    fight: Fight, name: Annotated[str | None, typer.Argument()] = None, data: Data = None
) -> None:
    """Copy a fight."""
    with saves(data) as store:
        say(f'Copied to "{store.copy(store.find(fight).id, name).name}".')


@app.command()
def delete(fight: Fight, data: Data = None) -> None:
    """Delete a fight. It can be restored."""
    with saves(data) as store:
        entry = store.find(fight)
        store.delete(entry.id)
        say(f'Deleted "{entry.name}". To bring it back: saveends restore "{entry.name}"')


@app.command()
def restore(fight: Fight, data: Data = None) -> None:
    """Bring back a deleted fight."""
    with saves(data) as store:
        entry = store.find(fight, deleted=True)
        store.restore(entry.id)
        say(f'Restored "{store.open(entry.id).name}".')


@app.command()
def export(
    fight: Fight,
    file: Annotated[Path | None, typer.Argument(help=".json or .md; else print it.")] = None,
    log: Annotated[bool, typer.Option("--log", help="Print the log, as Markdown.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Overwrite the file.")] = False,
    data: Data = None,
) -> None:
    """Write a whole fight as JSON, or its log as Markdown."""
    from saveends.cli import shelf

    with saves(data) as store:
        if file is None:
            typer.echo(shelf.exported(store.open(fight), markdown=log), nl=False)
        else:
            shelf.export(store.open(fight), file, overwrite=force, markdown=log)


@app.command("import")
def import_fight(
    file: Annotated[Path, typer.Argument(help="A fight that was exported as JSON.")],
    name: Annotated[str | None, typer.Option(help="What to call it.")] = None,
    data: Data = None,
) -> None:
    """Add an exported fight to the saves."""
    from saveends.cli import shelf

    with saves(data) as store:
        shelf.import_fight(store, file, name)
