"""Splitting a line into words."""

import re

from saveends.basics import limits
from saveends.basics.errors import InvalidCommand
from saveends.basics.names import require_printable

Word = tuple[str | None, str]
"""The key before an `=`, if there is one, and the value."""

_QUOTED = r'"[^"]*"|[“„”][^“”"]*["“”]|"[^"”]*”'
_PIECE = re.compile(rf'(\s*)(?:({_QUOTED})|([^\s"“„”=]+)|(?==)|(.))(=?)')
"""Any space, then text in quotes, plain text or a stray quote, then any `=`."""


def split(line: str) -> list[Word]:
    """The words of a line, without their quotes or the comment."""
    limits.within(len(line), limits.COMMAND_BYTES, "bytes in a command")
    require_printable(line := line.strip())
    limits.within(len(line.encode()), limits.COMMAND_BYTES, "bytes in a command")
    words: list[Word] = []
    key, value, begun, carries_on = None, "", False, False
    for space, quoted, plain, stray, equals in _PIECE.findall(line):
        if stray:
            raise InvalidCommand(f"A quote ({stray}) is never closed.")
        if plain[:1] == "#" and (space or carries_on or not begun):
            break
        # A word goes on past a space before or after a comma, or its `=`.
        if space and not carries_on and plain[:1] != "," and (plain or quoted or key is not None):
            words.append((key, value))
            key, value = None, ""
        value += plain or quoted[1:-1]
        begun, carries_on = True, plain[-1:] == ","
        if equals and key is None:
            key, value, carries_on = value, "", True
        elif equals:
            value, carries_on = value + equals, False
    return [*words, (key, value)] if begun else words


def quote(text: str) -> str:
    """Text as one word."""
    if text and not re.search(r'[\s=#"“„”]|^,|,$', text):
        return text
    return '"' + " ".join(text.replace('"', "'").split()) + '"'
