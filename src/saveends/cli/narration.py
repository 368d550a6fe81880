"""Events and errors as lines of text, coloured where that is wanted."""

import os
import shutil
import sys
from collections.abc import Iterable
from typing import TextIO

import typer

from saveends.basics.characters import printable
from saveends.basics.errors import SaveEndsError
from saveends.engine.state.events import Event, Rewound
from saveends.engine.state.questions import Refused
from saveends.history.steps import Line
from saveends.script import ScriptError

_COLOURS = {
    "damage": "red",
    "death": "red",
    "healing": "green",
    "ended": "green",
    "gained": "magenta",
    "turn": "cyan",
    "round": "cyan",
    "table": "yellow",
    "warning": "yellow",
    "forced": "yellow",
    "due": "yellow",
    "error": "red",
}
_BOLD = ("death", "turn", "round", "command")


def coloured(stream: TextIO) -> bool:
    """Whether colour is wanted on this stream."""
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def say(text: str, kind: str = "note", indent: str = "") -> None:
    """Print in the style of a kind of event. Lines after the first are its reasons."""
    stream = sys.stderr if kind == "error" else sys.stdout
    lines = printable(text).split("\n")
    if coloured(stream):
        from textwrap import TextWrapper

        width = max(40, shutil.get_terminal_size().columns - 1) - len(indent)
        # A path or a web address that is broken over lines could not be copied.
        wrap = TextWrapper(width, "", "    ", break_long_words=False, break_on_hyphens=False).wrap
        lines = [
            typer.style(part, _COLOURS.get(kind), bold=kind in _BOLD or None)
            if (kind == "error" or not number) and kind != "assumption"
            else typer.style(part, dim=True)
            for number, line in enumerate(lines)
            for part in wrap(line) or [""]
        ]
    typer.echo("\n".join(indent + line for line in lines), stream)


def narrate(events: Iterable[Event | Line]) -> None:
    """Print what happened."""
    for event in events:
        lines = [str(event)]
        if isinstance(event, Rewound) and event.summary:
            lines.append(f"That step: {event.summary}")
        say("\n  ".join(lines), event.kind, "  ")


def complain(error: SaveEndsError) -> None:
    """Print what went wrong, and what to do about it."""
    cause = error.__cause__ if isinstance(error, ScriptError) else error
    lines = [str(error)]
    lines += [f"    {error.line[:200]}"] if isinstance(error, ScriptError) and error.line else []
    if isinstance(cause, Refused) and cause.forceable:
        lines.append("To do it anyway, add: force")
    say("\n".join(lines), "error")
