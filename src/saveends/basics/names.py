"""Finding the name that a few typed letters stand for."""

import itertools
import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from saveends.basics import limits
from saveends.basics.characters import CONTROL
from saveends.basics.errors import InvalidCommand, unknown

_WORDS = re.compile(r"\d+|[^\W\d_]+(?:'[^\W\d_]+)*")


@lru_cache(maxsize=16384)
def fold(text: str) -> str:
    """The form in which two spellings of one name are equal."""
    return unicodedata.normalize("NFC", text).casefold().replace("’", "'").strip()


def without_accents(text: str) -> str:
    """`e` for `é`."""
    letters = unicodedata.normalize("NFKD", text)
    return "".join(it for it in letters if not unicodedata.combining(it))


@lru_cache(maxsize=1024)
def matches(word: str, names: tuple[str, ...]) -> tuple[str, ...]:
    """The exact name; else all that fit by their start, their initials or a later word.

    A number is never cut short, so `Rat1` is not the start of Rat10.
    """
    typed = fold(word)
    if not typed:
        return ()
    if exact := tuple(name for name in names if fold(name) == typed):
        return exact
    start = re.escape(typed) + (r"(?!\d)" if typed[-1].isdigit() else "")
    begins = re.compile(start).match
    has_word = re.compile(rf" {start}(?![^\W\d])").search
    by_initials = {name for name in names if _initials(name) == typed and len(typed) > 1}
    by_initials = by_initials or {name for name in names if begins(_initials(name))}
    found = tuple(n for n in names if n in by_initials or begins(fold(n)) or has_word(fold(n)))
    return found or tuple(name for name in names if re.search(f" {start}", fold(name)))


@lru_cache(maxsize=16384)
def _initials(name: str) -> str:
    return "".join(word if word.isdigit() else word[0] for word in _WORDS.findall(fold(name)))


def pick(what: str, word: str, names: Iterable[str]) -> str:
    """The one name that `word` stands for."""
    known = tuple(names)
    return only(what, word, matches(word, known), known)


def only(what: str, word: str, found: Sequence[str], known: Iterable[str]) -> str:
    """The one name that was found for a word, or an error that says why there is not one."""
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


def some_of(names: Sequence[str], most: int = 60) -> str:
    """Names in a list, or the first so many of hundreds."""
    more = len(names) - most
    return listed([*names[:most], f"{more:,} more"] if more > 1 else names)


def plural(count: int, noun: str, ending: str = "s") -> str:
    """`1 step`, `1,200 steps`."""
    return f"{count:,} {noun}{'' if count == 1 else ending}"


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
    if not text.isprintable() and (found := CONTROL.search(text)):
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


def require_creature_name(name: str) -> str:
    """A name that means nothing else wherever a command wants a creature."""
    name = require_name(name)
    if fold(name) == "none" or name in ("source", "bearer") or re.search(r":\s*\d*$", name):
        raise InvalidCommand(
            f'A creature cannot be called "{name}", which has another meaning in commands.'
            " Pick another name."
        )
    return name


def numbered_apart(name: str, taken: Iterable[str], stem: str | None = None) -> str:
    """The name if it is free, or else it (or its `stem`) with the first number that makes it so."""
    folded = set(map(fold, taken))
    names = (f"{stem or name} {number}" if number > 1 else name for number in itertools.count(1))
    return next(it for it in names if fold(it) not in folded)


def title(word: str) -> str:
    """A hyphenated name, such as a condition's, at the head of a line."""
    return word.replace("cant-", "can't-").replace("-", " ").capitalize()


def stem_of(name: str) -> str:
    """A name without its number: `Rat` for Rat3."""
    return name.rstrip("0123456789") or name
