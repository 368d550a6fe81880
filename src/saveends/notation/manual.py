"""The manual's list of every command, as Markdown."""

from collections.abc import Iterable, Sequence

from saveends.basics.forms import form_of
from saveends.engine.commands import COMMON, Command
from saveends.engine.game import AnyGame
from saveends.notation import helptext
from saveends.notation.parse import usage


def command_reference(games: Sequence[AnyGame]) -> str:
    """The commands that games share, then each game's own, with its sheet."""
    lines = [
        "# Command reference",
        "",
        "Generated from the command types. [Commands](commands.md) explains the language. Where a",
        "game lists a command again, its version is the one that runs.",
        *_section("Every game", games[0], COMMON),
    ]
    for game in games:
        lines += _section(game.title, game, [it for it in game.verbs.values() if it not in COMMON])
        sheet = form_of(game.creature).fields.values()
        lines += ["", f"Fields for `add` and `set`: {_cells(map(helptext.option_row, sheet))}"]
        lines += ["", f"On any command: {_cells(helptext.general_rows(game))}"]
    return "\n".join(lines) + "\n"


def _section(title: str, game: AnyGame, kinds: Iterable[type[Command]]) -> list[str]:
    rows = ["", f"## {title}", "", "| command | does | options |", "|---|---|---|"]
    for kind in kinds:
        own = [it for it in helptext.options_of(game, kind) if it.key in form_of(kind).fields]
        options = _cells(map(helptext.option_row, own)).replace("|", "\\|")
        rows.append(f"| `{usage(kind)}` | {helptext.summary(kind)} | {options} |")
    return rows


def _cells(rows: Iterable[tuple[str, str]]) -> str:
    return "; ".join(f"`{spelling}` {about}".replace("<", "&lt;") for spelling, about in rows)
