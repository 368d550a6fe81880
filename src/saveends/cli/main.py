"""The `saveends` command. Each subcommand imports only what it needs, so that all start fast."""

import io
import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from saveends.cli.narration import complain, narrate, say
from saveends.encounter import Encounter
from saveends.engine.errors import SaveEndsError
from saveends.engine.table import TableDice
from saveends.games import game_names, load_game
from saveends.script import Script

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)

Seed = Annotated[int | None, typer.Option(help="Make the engine's dice repeatable.")]
Rules = Annotated[list[Path] | None, typer.Option(help="A homebrew file. May be repeated.")]


@contextmanager
def reporting() -> Iterator[None]:
    """Turn an expected error into a message and a failing exit."""
    try:
        yield
    except SaveEndsError as error:
        complain(error)
        raise typer.Exit(1) from None


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"saveends {version('saveends')}")
        for name in game_names():
            typer.echo(load_game(name).credit)
        raise typer.Exit


@app.callback()
def main(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, help="Show the version and credits."),
    ] = False,
) -> None:
    """Save Ends runs the conditions of tabletop role-playing games.

    Save Ends is an independent product published under the DRAW STEEL Creator License and is not affiliated with MCDM Productions, LLC. DRAW STEEL © 2024 MCDM Productions, LLC.
    """  # noqa: E501
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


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
        creatures = [creature.summary() for creature in fight]
        typer.echo(json.dumps(state | {"creatures": creatures, "log": log}, indent=2))


@app.command()
def play(
    game: Annotated[str, typer.Argument(help="The game to play.")] = "draw-steel",
    seed: Seed = None,
    rules: Rules = None,
    dice: Annotated[
        TableDice | None,
        typer.Option(help="Whose dice to ask for.", show_default="all; none from a pipe"),
    ] = None,
) -> None:
    """Run a fight at the table."""
    from prompt_toolkit.history import InMemoryHistory

    from saveends.cli.keyboard import Keyboard, Prompt
    from saveends.cli.play import Terminal

    person = sys.stdin.isatty()
    with reporting():
        table_dice: TableDice = dice or ("all" if person else "none")
        fight = Encounter(game, seed=seed, rules=rules or (), table_dice=table_dice, asks=person)
    terminal = Terminal(fight, Prompt(InMemoryHistory()) if person else Keyboard())
    if person:
        say(f"Save Ends: {fight.game.title}. Begin with: add NAME", "turn")
        say(fight.game.credit, "assumption")
    terminal.run()
    raise typer.Exit(terminal.failed and not person)
