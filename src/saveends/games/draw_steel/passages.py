"""The lines of an ability's `effect`, each under the heading that it was printed with."""

import re
from functools import lru_cache

from saveends.engine.commands.abilities import Passage

_HEADING = re.compile(r"([^:.\n]{1,60}): (.*)", re.DOTALL)
_COST = re.compile(r"(?i)(?:^|, )(\d{1,6})\+? malice$|^spend (\d{1,6})\+?(?: [a-z]+)?$")
_PERSISTENT = re.compile(r"persist(?:ent)? (\d{1,6})", re.IGNORECASE)
_MOST_REPEATS = 30
STRAINED = "Strained"
TRIGGER = "Trigger"
AS_AREA = "as-area"
"""What an enhancement modifies, if it turns a strike into an area that targets each enemy."""
ROLLS_BACK = "then make a power roll against the triggering creature"
_ALWAYS = ("", "Effect", "Special")


@lru_cache(maxsize=1024)
def split(effect: str) -> tuple[Passage, ...]:
    """Every passage. A line with no heading of its own goes on from the one before."""
    found: list[Passage] = []
    for line in filter(None, map(str.strip, effect.splitlines())):
        if (headed := _HEADING.fullmatch(line)) and not line.startswith(("-", "•", "*")):
            found.append(Passage(headed[1], headed[2], headed[1] in _ALWAYS))
        elif found:
            found[-1] = found[-1]._replace(text=f"{found[-1].text}\n{line}")
        else:
            found.append(Passage("", line))
    return tuple(found)


def cost_of(passage: Passage) -> int | None:
    """What an enhancement costs; None for any other passage."""
    found = _COST.search(passage.heading)
    return int(found[1] or found[2]) if found else None


def is_repeatable(passage: Passage) -> bool:
    """Whether an enhancement can be bought over and over, as `Spend 1+` can."""
    found = _COST.search(passage.heading)
    return bool(found and "+" in found[0])


def persistence_of(passage: Passage) -> int | None:
    """The number in `Persistent 2`; None for any other passage."""
    found = _PERSISTENT.fullmatch(passage.heading)
    return int(found[1]) if found else None


@lru_cache(maxsize=1024)
def in_use(effect: str, spend: int, strained: bool | None = None) -> tuple[Passage, ...]:
    """The passages that bear on one use: the enhancements that it buys, and no trigger.

    A Strained entry is only shown if nobody knows whether its user is strained.
    """
    every = [
        it._replace(runs=True) if strained and it.heading == STRAINED else it
        for it in split(effect)
        if it.heading != TRIGGER and (strained is not False or it.heading != STRAINED)
        if persistence_of(it) is None and not (it.heading == "Cost" and "as its spend" in it.text)
    ]
    enhancements = [it for it in every if cost_of(it)]
    if (bought := _bought(enhancements, spend)) is None:
        return tuple(every)  # only the table knows what was bought
    return tuple(bought.get(it, it) for it in every if it in bought or it not in enhancements)


def _bought(enhancements: list[Passage], spend: int) -> dict[Passage, Passage] | None:
    """What each enhancement that this much pays for comes to, if only one way fits."""
    costs = {it: cost_of(it) or 0 for it in enhancements}
    exact = [it for it in costs if costs[it] == spend]
    if not spend or spend == sum(costs.values()) or len(exact) == 1:
        return {it: _repeated(it, 1) for it in (costs if spend == sum(costs.values()) else exact)}
    fitting = [it for it in costs if is_repeatable(it) and spend % costs[it] == 0]
    if len(fitting) == 1 and not exact:
        return {fitting[0]: _repeated(fitting[0], spend // costs[fitting[0]])}
    return None


def _repeated(enhancement: Passage, times: int) -> Passage:
    return enhancement._replace(runs=times <= _MOST_REPEATS, times=times)
