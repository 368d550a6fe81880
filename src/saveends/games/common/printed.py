"""What readers of printed stat blocks share."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence

from msgspec.structs import replace

from saveends.basics import limits
from saveends.basics.errors import InvalidCommand
from saveends.basics.markup import sayable
from saveends.basics.names import listed, numbered_apart
from saveends.engine.state.records import Trait

MOST_LINES = 400
LONGEST_LINE = 2000

_PLAIN = str.maketrans("’‘−\N{HYPHEN}\N{FIGURE DASH}", "''---", "\N{ZERO WIDTH SPACE}")
_DASH_AS_MINUS = re.compile(r"(?<![^\s(])[–—](?=\d)|(?<=\d )[–—](?= \d)")
_SOFT_HYPHEN = "\xad"
_COMPOUNDS = ("foot", "shape", "strength", "non", "inch", "half", "at")


def as_typed(line: str) -> str:
    """A line without a typesetter's ligatures, quotes, minus signs and hidden hyphens."""
    if line.isascii():
        return line
    text = _DASH_AS_MINUS.sub("-", unicodedata.normalize("NFKC", line).translate(_PLAIN))
    return text[:-1].replace(_SOFT_HYPHEN, "") + text[-1:]


def unwrapped(lines: Iterable[str]) -> str:
    """Lines as one, with the words put together that a line's end had parted."""

    def join(broken: re.Match[str]) -> str:
        whole = broken[1].isalpha() and broken[1].lower() not in _COMPOUNDS and broken[3].islower()
        return broken[1] + ("" if whole else broken[2]) + broken[3]

    text = re.sub(rf"{_SOFT_HYPHEN}\n", "", "\n".join(lines))
    return re.sub(r"\b(\w+)([-–/])\n(\w)", join, text).replace("\n", " ").strip()


def require_within_limits(lines: Sequence[str]) -> None:
    """Refuse a stat block that is too long to read."""
    limits.within(len(lines), MOST_LINES, "lines in a stat block")
    limits.within(max(map(len, lines), default=0), LONGEST_LINE, "characters in a line")


def require_numbers(lacking: Sequence[str]) -> None:
    """Refuse a stat block that lacks any of the numbers which every one prints."""
    if lacking:
        raise InvalidCommand(f"It gives no number for {listed(lacking, 'or')}.")


def unused(name: str, taken: Collection[str]) -> str:
    """A name for a trait or an ability, numbered if the block already has one like it."""
    return numbered_apart(sayable(name), taken)


def named_apart(traits: Iterable[Trait]) -> tuple[Trait, ...]:
    """These traits, each with a name of its own."""
    named: dict[str, Trait] = {}
    for trait in traits:
        name = unused(trait.name, named)
        named[name] = replace(trait, name=name)
    return tuple(named.values())


def share_that_runs(what: str, whole: Sequence[bool]) -> str:
    """What an import reports of the abilities that do, and do not, run whole."""
    if not whole:
        return ""
    said = f"{what} run whole: {sum(whole)} of {len(whole)}."
    return said if all(whole) else f"{said} The rest is shown when it is used."
