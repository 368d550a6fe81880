"""The subcommand that plays a script's fight out many times."""

import json
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from saveends.basics.names import listed
from saveends.cli.common import Seed, reporting
from saveends.cli.narration import say
from saveends.encounter import Encounter
from saveends.script import Script
from saveends.views.reports import comparison_text

app = typer.Typer()


@app.command()
def simulate(
    file: Annotated[Path, typer.Argument(help="A .fight script that sets the fight up.")],
    runs: Annotated[int, typer.Option(min=1, help="How many fights to play.")] = 1000,
    seed: Seed = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, help="Processes.", show_default="one a core")
    ] = None,
    without: Annotated[
        list[str] | None,
        typer.Option(metavar="CONDITION", help="Compare with a game that lacks it."),
    ] = None,
    rules: Annotated[list[Path] | None, typer.Option(help="Compare with this homebrew.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
) -> None:
    """Play out the fight that a script sets up, many times over, and report who wins."""
    from saveends import simulation

    with reporting(), _progress(runs) as progress:
        # With both options, both versions have the homebrew, so its conditions can be weighed.
        before = _set_up(file, seed, (rules or ()) if without else ())
        if not (without or rules):
            report = simulation.simulate(before, runs, seed=seed, jobs=jobs, progress=progress)
            data, text = msgspec.to_builtins(report), str(report)
        else:
            after = _set_up(file, seed, rules or ())
            words = [word for entry in without or () for word in entry.split(",")]
            gone = list(dict.fromkeys(map(after.book.find, words)))
            if gone:
                after.add_rules(
                    "".join(f'["{name}"]\nremove = true\n' for name in gone), "--without"
                )
            both = simulation.compare(before, after, runs, seed=seed, jobs=jobs, progress=progress)
            change = (
                f"Without {listed(gone)}"
                if gone
                else f"With {listed(it.name for it in rules or ())}"
            )
            difference = msgspec.to_builtins(both)
            data = difference.pop("before") | {"variant": difference.pop("after")}
            data, text = data | {"difference": difference}, comparison_text(both, change)
    if as_json:
        typer.echo(json.dumps(data, indent=2))
    else:
        say(text)


def _set_up(file: Path, seed: int | None, rules: Sequence[Path]) -> Encounter:
    """The script's fight. Any dice in its set-up fall the same for both versions."""
    script = Script(file, seed or 0, rules)
    for _ in script.play():
        pass
    return script.fight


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
