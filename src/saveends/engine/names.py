"""Finding the name that a few typed letters stand for."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from saveends.engine import limits
from saveends.engine.errors import InvalidCommand, unknown

_WORDS = re.compile(r"\d+|[^\W\d_]+(?:'[^\W\d_]+)*")
_CONTROL = re.compile(r"[\x00-\x08\x0a-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


@lru_cache(maxsize=16384)
def fold(text: str) -> str:
    """The form in which two spellings of one name are equal."""
    return unicodedata.normalize("NFC", text).casefold().replace("’", "'").strip()


@lru_cache(maxsize=1024)
def matches(word: str, names: tuple[str, ...]) -> tuple[str, ...]:
    """The best matches: the exact name, else by start or initials, else by a later word."""
    typed = fold(word)
    if not typed:
        return ()
    if exact := tuple(name for name in names if fold(name) == typed):
        return exact
    if initialled := tuple(name for name in names if _initials(name) == typed):
        return initialled if len(typed) > 1 else _starting(typed, names)
    return _starting(typed, names) or tuple(name for name in names if f" {typed}" in fold(name))


def _starting(typed: str, names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(n for n in names if fold(n).startswith(typed) or _initials(n).startswith(typed))


@lru_cache(maxsize=16384)
def _initials(name: str) -> str:
    return "".join(word if word.isdigit() else word[0] for word in _WORDS.findall(fold(name)))


def pick(what: str, word: str, names: Iterable[str]) -> str:
    """The one name that `word` stands for."""
    known = tuple(names)
    found = matches(word, known)
    if len(found) == 1:
        return found[0]
    if not found:
        raise InvalidCommand(unknown(what, word, known))
    shown = [*found[:5], "another"] if len(found) > 6 else found
    raise InvalidCommand(f'"{word}" could be {listed(shown, "or")}. Type more of the name.')


def listed(words: Iterable[str], conjunction: str = "and") -> str:
    """`a`, `a and b`, `a, b and c`."""
    *rest, last = list(words) or [""]
    return f"{', '.join(rest)} {conjunction} {last}" if rest else last


def roll_call(names: Iterable[str]) -> str:
    """Names in a list, with a run such as Rat1, Rat2, Rat3 given as `Rat1 to Rat3`."""
    runs: list[list[str]] = []
    expected = None
    for name in names:
        if name != expected:
            runs.append([])
        runs[-1].append(name)
        stem = name.rstrip("0123456789")
        expected = f"{stem}{int(name[len(stem) :]) + 1}" if stem != name else None
    return listed(n for run in runs for n in ([f"{run[0]} to {run[-1]}"] if len(run) > 2 else run))


def require_printable(text: str) -> None:
    """Keep out the characters that would drive a terminal rather than show in it."""
    if found := _CONTROL.search(text):
        raise InvalidCommand(
            f"There is a control character (U+{ord(found[0]):04X}) at position {found.start() + 1}."
            " A command is one line of plain text."
        )


def require_name(name: str) -> str:
    """A name that the command language can say again, with its spacing tidied."""
    require_printable(name)
    name = " ".join(name.split())
    limits.within(len(name), limits.NAME, "letters in a name")
    visible = any(unicodedata.category(letter)[0] not in "CZM" for letter in name)
    if not visible or any(mark in name for mark in ',"'):
        raise InvalidCommand(f"A name cannot be empty or hold a comma or a double quote: {name}")
    return name
