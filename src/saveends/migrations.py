"""Bringing a fight from one format to the next. Exports and the database both come through here."""

from typing import Any


def from_format_1(document: dict[str, Any]) -> dict[str, Any]:
    """A fight of format 1 as one of format 2."""
    return document | {"saveends": 2}
