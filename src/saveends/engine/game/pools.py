"""The numbers that a fight wears down, such as health."""

from collections.abc import Callable
from typing import Any, NamedTuple


class Pool(NamedTuple):
    """One such number, under the game's name for it. `attribute` is where a creature keeps it."""

    name: str
    attribute: str
    most: Callable[[Any], int | None] | None = None
    """What a creature has when fresh, if its sheet can say."""
    counts_up: bool = False
    """Whether harm adds to the attribute, towards `most`."""

    def left(self, creature: Any) -> int | None:
        """How much a creature can still lose, which is never below 0. None if nobody entered it."""
        left: int | None = getattr(creature, self.attribute)
        if self.counts_up and self.most and left is not None:
            left = None if (most := self.most(creature)) is None else most - left
        return left if left is None or left > 0 else 0
