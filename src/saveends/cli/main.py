"""The `saveends` command. Each subcommand imports only what it needs, so that all start fast."""

import json
import sys
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from saveends.cli import bestiary, homebrew, serve, simulate
from saveends.cli import saved_fights as saved
from saveends.cli.common import Data, Rules, Seed, reporting, saves
from saveends.cli.narration import narrate, say
from saveends.engine.play.table import TableDice
from saveends.games import game_names, load_game
from saveends.script import Script

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)

app.add_typer(serve.app)
app.add_typer(bestiary.app)
app.add_typer(simulate.app)
app.add_typer(homebrew.app)
app.add_typer(saved.app)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version
        from importlib.util import find_spec

        say(f"saveends {version('saveends')}")
        say("Build: compiled" if find_spec("saveends._cython") else "Build: plain Python")
        for name in game_names():
            say(load_game(name).credit)
        raise typer.Exit


@app.callback()
def main(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, help="Show version, build and credits."),
    ] = False,
) -> None:
    """Save Ends runs the conditions of tabletop role-playing games.

    Save Ends is an independent product published under the DRAW STEEL Creator License and is not affiliated with MCDM Productions, LLC. DRAW STEEL © 2024 MCDM Productions, LLC.
    """  # noqa: E501


@app.command()
def run(
    file: Annotated[Path, typer.Argument(help="A .fight script.")],
    seed: Seed = None,
    rules: Rules = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Play a script and narrate it."""
    log = []
    with reporting():
        script = Script(file, seed, rules or ())
        for line, outcome in script.play():
            if as_json:
                log.append({"command": line, "lines": [str(event) for event in outcome.events]})
            else:
                say(f"> {line}", "command")
                narrate(outcome.events)
    if as_json:
        fight = script.fight
        state = {"game": fight.game.name, "round": fight.round, "turn": fight.turn}
        creatures = msgspec.to_builtins([creature.summary() for creature in fight])
        typer.echo(json.dumps(state | {"creatures": creatures, "log": log}, indent=2))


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
