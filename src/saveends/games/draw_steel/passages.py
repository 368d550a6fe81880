"""The lines of an ability's `effect`, each under the heading that it was printed with."""

import re
from functools import lru_cache

from saveends.engine.commands.abilities import Passage

_HEADING = re.compile(r"([^:.\n]{1,60}): (.*)", re.DOTALL)
_COST = re.compile(r"(?:^|, )(\d+) malice$", re.IGNORECASE)
TRIGGER = "Trigger"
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
    return int(found[1]) if found else None


def in_use(effect: str, spend: int) -> list[Passage]:
    """The passages that bear on one use: all but the trigger and the enhancements not bought."""
    every = [it for it in split(effect) if it.heading != TRIGGER]
    costs = [cost for it in every if (cost := cost_of(it))]
    bought = costs if spend == sum(costs) else [spend] if costs.count(spend) == 1 else []
    if spend and not bought:
        return every  # only the table knows what was bought
    return [
        it._replace(runs=True) if cost_of(it) else it
        for it in every
        if cost_of(it) in (None, *bought)
    ]
