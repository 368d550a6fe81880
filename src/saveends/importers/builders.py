"""The files of a program that builds heroes and encounters. The game reads what is in them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from saveends.basics import files
from saveends.basics.errors import InvalidCommand, InvalidFile
from saveends.engine.game import AnyGame
from saveends.engine.game.stat_blocks import Builder, Contents
from saveends.engine.importing import NoCreature
from saveends.engine.state.records import Block
from saveends.games import game_names, load_game
from saveends.importers import documents
from saveends.importers.report import ImportReport

_NOT_ASCII = bytes(range(128, 256))


def of(game: AnyGame, name: str) -> Builder | None:
    """The game's builder, if a file's name says that it wrote the file."""
    builder = game.stat_blocks.builder if game.stat_blocks else None
    return builder if builder and builder.claims(name) else None


def suffixes(game: AnyGame) -> tuple[str, ...]:
    """The endings of the builder's files that a game can import."""
    builder = game.stat_blocks.builder if game.stat_blocks else None
    return builder.suffixes if builder else ()


def refuse_other_games(game: AnyGame, name: str) -> None:
    """Say whose file this is, if it is from the builder of some other game."""
    for other in map(load_game, game_names()):
        if builder := of(other, name):
            raise InvalidFile(
                f"{name} is from {builder.title}, for {other.title}. This fight plays {game.title}."
            )


def read(builder: Builder, data: bytes, name: str, report: ImportReport) -> list[Block]:
    """The creatures in a file. If it has none, `report` says what it is."""
    # A file that is cut off in the middle of a letter is still to be told that it is cut off.
    text = files.decode(data.rstrip(_NOT_ASCII), name, report.notes)
    return take(builder, documents.read_json(text, name), name, report)


def take(builder: Builder, document: Any, name: str, report: ImportReport) -> list[Block]:
    """The same, for a file that has been parsed."""
    with _reporting(name, report):
        return _kept(builder.read(document, name), name, report)
    return []


def finish(known: Sequence[Block], report: ImportReport) -> list[Block]:
    """The blocks of the files that were waiting to know what creatures there are."""
    blocks = []
    for name, later in report.waiting:
        with _reporting(name, report):
            blocks += _kept(later(known), name, report)
    return blocks


def _kept(contents: Contents, name: str, report: ImportReport) -> list[Block]:
    report.notes += contents.notes
    if contents.later:
        report.waiting.append((name, contents.later))
    return list(contents.blocks)


@contextmanager
def _reporting(name: str, report: ImportReport) -> Iterator[None]:
    """Note why a file cannot be used, and go on."""
    try:
        yield
    except NoCreature as kind:
        report.leave_out(name, f"is {kind}")
    except InvalidCommand as error:
        report.faults.append(f"{name}: {error}")
    except RecursionError:
        report.faults.append(f"{name}: It nests too deeply.")
