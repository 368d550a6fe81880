"""The subcommand that plays a script's fight, or a saved one, out many times."""

import json
import os
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import msgspec
import typer

from saveends.basics.errors import InvalidCommand
from saveends.cli.common import Data, Seed, reporting
from saveends.cli.narration import say
from saveends.script import Script
from saveends.views.reports import change_title, comparison_text

if TYPE_CHECKING:
    from saveends.simulation import Variant

Opener = Callable[[Sequence[Path]], "Variant"]
"""Gives a fresh copy of the fight, with these homebrew files."""

app = typer.Typer()


@app.command()
def simulate(
    fight: Annotated[
        str, typer.Argument(help="A .fight script that sets the fight up, or a saved fight's name.")
    ],
    runs: Annotated[int, typer.Option(min=1, help="How many fights to play.")] = 1000,
    seed: Seed = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, help="Processes.", show_default="one a core")
    ] = None,
    more: Annotated[
        list[str] | None, typer.Option(metavar="CREATURE", help="Compare with one more of it.")
    ] = None,
    fewer: Annotated[
        list[str] | None, typer.Option(metavar="CREATURE", help="Compare with one fewer of it.")
    ] = None,
    without: Annotated[
        list[str] | None,
        typer.Option(metavar="CONDITION", help="Compare with a game that lacks it."),
    ] = None,
    rules: Annotated[list[Path] | None, typer.Option(help="Compare with this homebrew.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
    data: Data = None,
) -> None:
    """Play a fight out many times from where it stands, and report who wins and at what cost."""
    from saveends import simulation

    words = [word for entry in without or () for word in entry.split(",")]
    with reporting(), _opened(fight, seed, data) as opened:
        # With another change, both versions have the homebrew, so that the change can be weighed.
        shared, compared = (rules or [], []) if more or fewer or words else ([], rules or [])
        before = opened(shared)
        after = opened(rules or ()) if more or fewer or words or rules else None
        if after:
            change = change_title(
                [after.one_more(word) for word in more or ()],
                [after.one_fewer(word) for word in fewer or ()],
                [after.without(name) for name in dict.fromkeys(map(after.book.find, words))],
                [path.name for path in compared],
            )
    with reporting(), _progress(runs) as progress:
        if after:
            both = simulation.compare(before, after, runs, seed=seed, jobs=jobs, progress=progress)
            difference = msgspec.to_builtins(both)
            found = difference.pop("before") | {"variant": difference.pop("after")}
            found, text = found | {"difference": difference}, comparison_text(both, change)
        else:
            report = simulation.simulate(before, runs, seed=seed, jobs=jobs, progress=progress)
            found, text = msgspec.to_builtins(report), str(report)
    if as_json:
        typer.echo(json.dumps(found, indent=2))
    else:
        say(text)


@contextmanager
def _opened(name: str, seed: int | None, data: Path | None) -> Iterator[Opener]:
    """The script of this name, if it is or looks like a file, and otherwise the saved fight."""
    from saveends.simulation import Variant

    def from_script(rules: Sequence[Path]) -> Variant:
        script = Script(name, seed or 0, rules)  # its dice fall the same for both versions
        for _ in script.play():
            pass
        return Variant(script.fight)

    def from_saves(rules: Sequence[Path]) -> Variant:
        variant = Variant(saved, saved.library)
        for path in rules:
            variant.load_rules(path)
        return variant

    if name.lower().endswith(".fight") or (os.path.exists(name) and not os.path.isdir(name)):  # noqa: PTH110, PTH112
        yield from_script
        return
    from saveends.simulation.arena import Setup
    from saveends.simulation.obstacles import require_triable
    from saveends.store import Store

    with Store(data) as store:
        try:
            saved = store.open(store.find(name).id)
        except InvalidCommand as error:
            raise InvalidCommand(f'There is no file "{name}". {error}') from None
        require_triable(Setup.of(saved, None))
        yield from_saves


@contextmanager
def _progress(runs: int) -> Iterator[Callable[[int], None]]:
    """A bar on standard error, which appears only once a run has proved long."""
    began = time.monotonic()
    with ExitStack() as stack:
        update: Callable[[int], None] | None = None

        def advance(done: int) -> None:
            nonlocal update
            if update is None and sys.stderr.isatty() and time.monotonic() - began > 0.5:
                from rich.console import Console
                from rich.progress import Progress

                bar = stack.enter_context(Progress(console=Console(stderr=True), transient=True))
                task = bar.add_task("Fighting (Ctrl-C for the result so far)", total=runs)
                update = lambda done: bar.update(task, completed=done)  # noqa: E731
            if update:
                update(done)

        yield advance
