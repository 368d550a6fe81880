"""What readers of printed stat blocks share."""

from collections.abc import Collection
from itertools import count

from saveends.basics.names import fold

MOST_LINES = 400
LONGEST_LINE = 2000


def unused(name: str, taken: Collection[str]) -> str:
    """A name for a trait or an ability, numbered if the block already has one like it."""
    folded = set(map(fold, taken))
    names = (f"{name} {number}" if number > 1 else name for number in count(1))
    return next(it for it in names if fold(it) not in folded)
