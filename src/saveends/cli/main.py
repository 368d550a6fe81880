"""The whole `saveends` command. Each subcommand imports only what it needs, so all start fast."""

import sys
from typing import Annotated

import typer

from saveends.cli import bestiary, homebrew, serve, simulate
from saveends.cli import saved_fights as saved
from saveends.cli.common import Data, Rules, Seed, saves
from saveends.cli.root import app
from saveends.engine.play.table import TableDice

__all__ = ["app"]

app.add_typer(serve.app)
app.add_typer(bestiary.app)
app.add_typer(simulate.app)
app.add_typer(homebrew.app)
app.add_typer(saved.app)


@app.command()
def play(
    game: Annotated[str | None, typer.Argument(help="The game to play.")] = None,
    fight: Annotated[
        str | None, typer.Option(help="Resume the fight of this name, or start one.")
    ] = None,
    dice: Annotated[
        TableDice | None,
        typer.Option(help="Whose dice to ask for.", show_default="all; none from a pipe"),
    ] = None,
    seed: Seed = None,
    rules: Rules = None,
    data: Data = None,
) -> None:
    """Run a fight at the table. Every command is saved."""
    from saveends.cli.keyboard import Keyboard
    from saveends.cli.opening import first_fight
    from saveends.cli.play import Terminal

    if "" in (game, fight):
        raise typer.BadParameter("The name of a game or a fight cannot be empty.")
    person = sys.stdin.isatty()
    with saves(data) as store:
        if person:
            from saveends.cli.prompt import Prompt

            keyboard: Keyboard = Prompt(store.folder / "history.txt")
        else:
            keyboard = Keyboard()
        opened = first_fight(store, keyboard, game, fight, seed, rules or ())
        opened.fight.table_dice = dice or ("all" if person else "none")
        opened.fight.asks = person
        terminal = Terminal(opened, keyboard)
        terminal.run()
        opened.switch(None)
    raise typer.Exit(terminal.failed and not person)
