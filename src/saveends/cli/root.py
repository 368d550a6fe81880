"""The `saveends` command with only `run`, so that a script waits for no other subcommand."""

import json
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from saveends.cli.common import Rules, Seed, reporting
from saveends.cli.narration import narrate, say
from saveends.games import game_names, load_game
from saveends.script import Script

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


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
