"""Finding the sentence for a code, and filling in its blanks.

A blank is `{who}`, `{other}`, `{others}` or the name of a detail. After a colon it may have:

    ?yes|no           one text if the value is there and not 0, and if given, another if not
    one|many          by the number; `none|one|many` gives 0 a text of its own
    a name in STYLES  the value in that style
    anything else     one of Python's formats, such as `.0%`

In those texts `#` is the value. What stands in [[double brackets]] is about typing commands, and
is left out for a table that taps. A code that has no sentence is its own.
"""

import re
import tomllib
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any

from saveends.basics.forms import as_text
from saveends.basics.names import listed, title
from saveends.games import is_game, load_game
from saveends.views.display import display_of

_FILES = ("sentences.toml", "seats.toml")
_TIP = re.compile(r"\[\[(.*?)\]\]")


def action_name(kind: str) -> str:
    """`main action`, `free maneuver`."""
    name = kind.replace("-", " ")
    return name if name.endswith(("action", "maneuver", "speak")) else f"{name} action"


def capitalised(text: str) -> str:
    """Text with a capital first letter, and the rest as it was."""
    return text[:1].upper() + text[1:]


def _plain(value: object) -> str:
    if isinstance(value, tuple):
        return listed(value)
    return "" if value is None else as_text(value)


STYLES: dict[str, Callable[[Any], str]] = {
    "": _plain,
    "cap": lambda it: capitalised(_plain(it)),
    "title": title,
    "action": action_name,
    "or": lambda it: listed(it, "or"),
    "either": lambda it: listed(map(capitalised, it), "or"),
    "alternatives": ", or ".join,
    "numbered": lambda it: "  ".join(f"{place}:{item}" for place, item in enumerate(it, 1)),
    "signed": lambda it: f"{it:+}",
    "+": lambda it: f"{it:+}" if it else "",
    "mode": lambda it: "move" if it == "walk" else it,
    "modes": lambda it: {"walk": "moves", "fly": "flies"}.get(it, f"{it}s"),
}


@cache
def engine_sentences() -> dict[str, str]:
    """The engine's own sentences, by code."""
    found: dict[str, str] = {}
    text = "".join(Path(__file__).with_name(it).read_text(encoding="utf-8") for it in _FILES)
    for key, entry in tomllib.loads(text).items():
        found |= (
            {f"{key}.{code}": it for code, it in entry.items()}
            if isinstance(entry, dict)
            else {key: entry}
        )
    return found


@cache
def _pieces(code: str, tips: bool) -> list[tuple[str, str | None, str | None, str | None]]:
    game, _, own_code = code.partition(".")
    if code in engine_sentences():
        sentence = engine_sentences()[code]
    elif is_game(game):
        sentence = display_of(load_game(game)).sentences.get(own_code, code)
    else:
        sentence = code
    return list(Formatter().parse(_TIP.sub(r"\1" if tips else "", sentence)))


def fill(code: str, values: Mapping[str, object], *, tips: bool) -> str:
    """The sentence of a code, with these values in it. One that is not given is left blank."""
    return "".join(
        [
            text + _format(values.get(name), style or "") if name else text
            for text, name, style, _ in _pieces(code, tips)
        ]
    )


def _format(value: Any, style: str) -> str:
    if style in STYLES:
        return STYLES[style](value)
    if style.startswith("?"):
        yes, _, no = style[1:].partition("|")
        return yes.replace("#", _plain(value)) if value else no
    if "|" in style:
        *none, one, many = style.split("|")
        text = one if value == 1 else none[0] if none and not value else many
        return text.replace("#", _plain(value))
    return format(value, style)
