"""Mappings from a file, where a key may be given twice."""

from collections import Counter
from typing import Any

REPEATED = object()
"""The key under which a mapping holds the name of a key that it was given twice."""


def mapping_of(pairs: list[tuple[Any, Any]]) -> dict[Any, Any]:
    """These keys and values, with a note under `REPEATED` if that loses any."""
    mapping = dict(pairs)
    if len(mapping) < len(pairs):
        mapping[REPEATED] = next(k for k, n in Counter(k for k, _ in pairs).items() if n > 1)
    return mapping
