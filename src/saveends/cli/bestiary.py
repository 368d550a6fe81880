"""`saveends get`."""

from typing import Annotated

import typer

from saveends.cli.common import Data, reporting, saves
from saveends.cli.narration import say

app = typer.Typer()


@app.command()
def get(
    game: Annotated[str, typer.Argument(help="The game whose monsters you want.")],
    mirror: Annotated[
        str | None,
        typer.Option(
            metavar="URL", help="Where to fetch it from.", show_default="SAVEENDS_MIRROR, or GitHub"
        ),
    ] = None,
    data: Data = None,
) -> None:
    """Download a game's published bestiary into the library."""
    import asyncio

    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress

    from saveends.games import load_game
    from saveends.importers.downloads import Download
    from saveends.store.bestiaries import add_bestiary, bestiary_of

    with reporting():
        played = load_game(game)
        bestiary = bestiary_of(played)
        download = Download(bestiary, mirror)
    with saves(data) as store:
        say(f"Getting {bestiary.title} from {download.host}.", "turn")
        say(f"Source: {bestiary.page}")
        say(f"Licence: {bestiary.licence}")
        columns = (BarColumn(), MofNCompleteColumn(), "files checked")
        with Progress(*columns, console=Console(stderr=True)) as bar:
            task = bar.add_task("", total=len(bestiary.sha256))
            files = asyncio.run(download.files(lambda done: bar.update(task, completed=done)))
        for line in add_bestiary(store, played, files).split("\n"):
            say(line)
