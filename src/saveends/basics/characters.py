"""Keeping control characters out of whatever is printed."""

import re

CONTROL = re.compile(r"[\x00-\x08\x0a-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
"""The characters that would drive a terminal rather than show in it, or that are no text at all."""

_COLOUR = re.compile(r"\x1b\[[\d;]*[A-Za-z]")


def harmless(text: str) -> str:
    """Text on one line, with nothing in it that would drive a terminal."""
    if not text.isprintable():
        text = CONTROL.sub(" ", _COLOUR.sub(" ", text))
    return " ".join(text.split())


def printable(text: str) -> str:
    """Text with its lines kept, and a visible mark in place of any other control character."""
    return "\n".join(CONTROL.sub("\N{REPLACEMENT CHARACTER}", line) for line in text.split("\n"))
