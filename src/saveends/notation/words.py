"""Splitting a line into words."""

import re

from saveends.basics import limits
from saveends.basics.errors import InvalidCommand
from saveends.basics.names import require_printable

Word = tuple[str | None, str]
"""The key before an `=`, if there is one, and the value."""

_QUOTED = r'"[^"]*"|[“„”][^“”"]*["“”]|"[^"”]*”'
_PIECE = re.compile(rf'({_QUOTED})|([^\s"“„”=]+)|(=)|(\s+)|(.)')


def split(line: str) -> list[Word]:
    """The words of a line, without their quotes or the comment."""
    limits.within(len(line), limits.COMMAND_BYTES, "bytes in a command")
    require_printable(line := line.strip())
    limits.within(len(line.encode()), limits.COMMAND_BYTES, "bytes in a command")
    words: list[Word] = []
    key, value, begun, carries_on = None, "", False, False
    for quoted, plain, equals, space, stray in _PIECE.findall(line):
        if stray:
            raise InvalidCommand(f"A quote ({stray}) is never closed.")
        if space:
            if begun and not carries_on:
                words.append((key, value))
                key, value, begun = None, "", False
            continue
        if plain.startswith("#") and (not begun or carries_on):
            break
        if not begun and words and (plain.startswith(",") or (equals and words[-1][0] is None)):
            key, value = words.pop()  # a space came before a comma, or before an =
        begun = True
        if equals and key is None:
            key, value, carries_on = value, "", True
        else:
            value += plain or equals or quoted[1:-1]
            carries_on = plain.endswith(",")
    return [*words, (key, value)] if begun else words


def quote(text: str) -> str:
    """Text as one word."""
    if text and not re.search(r'[\s=#"“„”]|^,|,$', text):
        return text
    return '"' + " ".join(text.replace('"', "'").split()) + '"'
