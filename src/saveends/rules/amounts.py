"""Amounts such as `2d6+3`."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from saveends.basics import limits
from saveends.basics.errors import InvalidCommand

_TERM = r"(?:\d{0,9}d\d{1,9}|\d{1,30})"
AMOUNT = rf"{_TERM}(?: ?[+-] ?{_TERM})*"
"""A pattern for the text of an amount, in lower case."""


class Amount(Struct, frozen=True):
    """The sides of each die, and a number to add."""

    dice: tuple[int, ...] = ()
    flat: int = 0

    @property
    def most(self) -> int:
        """The amount with every die at its highest."""
        return max(0, sum(self.dice) + self.flat)


@lru_cache(maxsize=1024)
def read_amount(text: str) -> Amount:
    """`7`, `d6` or `2d6+1d4-1`."""
    cleaned = text.lower().replace("−", "-").strip().removeprefix("+")
    if not re.fullmatch(AMOUNT, cleaned):
        raise InvalidCommand(f'"{text}" is not an amount. Give a number, or dice such as 2d6+3.')
    dice: list[int] = []
    flat = 0
    for sign, term in re.findall(rf"([+-]?)({_TERM})", cleaned.replace(" ", "")):
        count, is_dice, sides = term.partition("d")
        if not is_dice:
            flat += int(sign + term)
            continue
        if sign == "-" or int(sides) == 0:
            raise InvalidCommand(f'"{text}": dice have at least one side, and are only added.')
        limits.within(len(dice) + int(count or 1), limits.DICE, "dice")
        limits.within(int(sides), limits.SIDES, "sides on a die")
        dice += [int(sides)] * int(count or 1)
    limits.within(flat, limits.NUMBER, "for a number")
    return Amount(tuple(dice), flat)


def dice_text(dice: Sequence[int]) -> str:
    """`2d10`, or `3d6 + 2d12`."""
    return " + ".join(f"{count}d{sides}" for sides, count in Counter(dice).items())
