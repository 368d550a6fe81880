"""What the subcommands share: options, and how an error ends the program."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from saveends.basics.errors import InvalidCommand, InvalidFile, SaveEndsError
from saveends.cli.narration import complain

if TYPE_CHECKING:
    from saveends.store import Store

Seed = Annotated[int | None, typer.Option(help="Make the engine's dice repeatable.")]
Rules = Annotated[
    list[Path] | None,
    typer.Option(help="A homebrew file, or one of the game's overlays. May be repeated."),
]
Data = Annotated[
    Path | None,
    typer.Option(help="The folder of saves.", show_default="SAVEENDS_DATA, or your data folder"),
]


def required(words: Sequence[str], usage: str) -> str:
    """A terminal command's words, as one text. The last word of the usage says what they are."""
    if not words:
        raise InvalidCommand(f"{usage.split()[-1]} is missing. Usage: {usage}")
    return " ".join(words)


@contextmanager
def reporting() -> Iterator[None]:
    """Turn an expected error into a message and a failing exit."""
    try:
        yield
    except SaveEndsError as error:
        complain(error)
        raise typer.Exit(1) from None
    except BrokenPipeError:
        raise
    except OSError as error:
        complain(InvalidFile(f"{error.filename or 'The output'}: {error.strerror}."))
        raise typer.Exit(1) from None


@contextmanager
def saves(folder: Path | None) -> Iterator["Store"]:
    """The saves, with errors reported."""
    from saveends.store import Store

    with reporting(), Store(folder) as store:
        yield store
