"""The subcommands for reading and writing rules."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated

import typer

from saveends.basics import files, limits
from saveends.basics.errors import InvalidFile
from saveends.basics.names import pick, title
from saveends.cli.common import Rules, reporting
from saveends.cli.narration import say
from saveends.encounter import Encounter
from saveends.games import game_names, load_game
from saveends.rules import reader
from saveends.rules.schema import rules_schema
from saveends.views import reference

app = typer.Typer(rich_help_panel="Rules")


def show_entries(entries: Iterable[reference.Entry]) -> None:
    """Print the reference for some conditions."""
    for entry in entries:
        say(f"{title(entry.name)}: {entry.summary}", "turn")
        for line in (*entry.does, *(f"Ends: {ending}" for ending in entry.ends)):
            say(f"- {line}", indent="  ")


@app.command()
def rules(
    game: Annotated[str | None, typer.Argument(help="A game. With none, list them.")] = None,
    condition: Annotated[str | None, typer.Argument(help="Just this condition.")] = None,
    compare: Annotated[
        str | None, typer.Option(metavar="CONDITION", help="Set the games side by side.")
    ] = None,
    rules: Rules = None,
) -> None:
    """Show what conditions do and how they end."""
    if compare is not None and game is not None:
        raise typer.BadParameter("--compare shows every game, so it takes no GAME. Leave one out.")
    with reporting():
        if compare is not None:
            _compare(compare, rules or ())
        elif game is None:
            for fight in _every_game(rules or ()):
                say(f"{fight.game.name}: {', '.join(fight.book.names)}")
        else:
            fight = Encounter(game, rules=rules or ())
            book = fight.book
            show_entries(
                [reference.entry(book, book.find(condition))]
                if condition is not None
                else reference.entries(book)
            )
            say(fight.game.credit, "assumption")


def _every_game(homebrew: Sequence[Path]) -> list[Encounter]:
    """An empty fight in each game, with those of the files that work in it."""
    suited = [(path, _suited(path, game_names())) for path in homebrew]
    return [
        Encounter(name, rules=[path for path, games in suited if name in games])
        for name in game_names()
    ]


def _compare(word: str, homebrew: Sequence[Path]) -> None:
    from saveends.cli import board

    fights = _every_game(homebrew)
    name = pick("condition", word, sorted({name for fight in fights for name in fight.book.names}))
    entries = {
        fight.game.title: reference.entry(fight.book, name)
        for fight in fights
        if name in fight.book.names
    }
    board.show(board.comparison(title(name), entries))
    for fight in fights:
        if name not in fight.book.names:
            say(f"{fight.game.title} has no {name}.")


def _suited(path: Path, games: Sequence[str]) -> list[str]:
    """The games in which a file has no mistake. With none, its mistakes in the nearest game."""
    text = files.read_text(path, limits.RULES_BYTES)
    failures: dict[str, InvalidFile] = {}
    for name in games:
        try:
            Encounter(name).add_rules(text, str(path))
        except InvalidFile as error:
            failures[name] = error
    if suited := [name for name in games if name not in failures]:
        return suited
    meant = {name: it for name, it in failures.items() if not isinstance(it, reader.OtherGame)}
    if not meant:
        raise next(iter(failures.values()))
    nearest = min(meant, key=lambda name: len(meant[name].mistakes))
    guess = [f'Checked as {nearest}. To name the game, start the file with: game = "NAME"']
    differ = len({it.mistakes for it in meant.values()}) > 1
    raise InvalidFile(*meant[nearest].mistakes, *(guess if differ else ()))


@app.command()
def check(
    file: Annotated[Path, typer.Argument(help="A homebrew file.")],
    game: Annotated[str | None, typer.Option(help="Check it for this game only.")] = None,
) -> None:
    """Report every mistake in a homebrew file."""
    with reporting():
        games = _suited(file, game_names() if game is None else [load_game(game).name])
        say(f"{file} has no mistakes. It works in: {', '.join(games)}.")


@app.command()
def schema(game: str) -> None:
    """Print the JSON Schema of a game's rules files, for editors."""
    with reporting():
        typer.echo(json.dumps(rules_schema(load_game(game)), indent=1))
