"""`saveends serve`."""

from typing import Annotated

import typer

from saveends.cli.common import Data, saves

app = typer.Typer()


@app.command()
def serve(
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="The port to listen on; 0 for any free one.")
    ] = 8420,
    data: Data = None,
    browser: Annotated[bool, typer.Option(help="Open the tracker in the browser.")] = True,
    share: Annotated[
        bool, typer.Option("--share", help="Let phones on this network open the players' view.")
    ] = False,
    demo: Annotated[
        bool, typer.Option("--demo", help="Add a fight under way in each game.")
    ] = False,
) -> None:
    """Run the table from a browser. Every command is saved."""
    from saveends.web.server import run

    with saves(data) as store:
        run(store, port, share=share, demo=demo, browser=browser)
