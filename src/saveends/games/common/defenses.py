"""Weakness and resistance to types of damage, by whatever names a game has for them."""

from collections.abc import Mapping, Sequence

from saveends.basics import limits
from saveends.basics.errors import InvalidCommand, unknown
from saveends.engine.play.health import Harm
from saveends.engine.state.messages import message


def meet(harm: Harm, defense: str, table: Mapping[str, int], most: int = limits.NUMBER) -> int:
    """Use up to `most` of the best entry for this harm in a table such as {"fire": 5, "all": 2}.

    A blow meets each entry once, however many parts it comes in.
    """
    best, left = "", -1
    for kind in (harm.type or "all", "all"):
        key = f"{defense}/{kind}"
        if (unused := table.get(kind, 0) - harm.met.get(key, 0)) > left:
            best, left = key, unused
    used = max(0, min(most, left))
    harm.met[best] = harm.met.get(best, 0) + used
    return used


def add_weakness(harm: Harm, table: Mapping[str, int], name: str) -> None:
    """Add the highest weakness that the harm meets. `name` is the game's word for it."""
    if table and harm.amount and (more := meet(harm, name, table)):
        harm.amount += more
        harm.reasons.append(message("defense.adds", name=name, amount=more))


def subtract_resistance(harm: Harm, table: Mapping[str, int], name: str) -> None:
    """Take off the highest resistance that the harm meets. `name` is the game's word for it."""
    if table and (less := meet(harm, name, table, harm.amount)):
        harm.amount -= less
        harm.reasons.append(message("defense.takes-off", name=name, amount=less))


def require_types(known: Sequence[str], *tables: Mapping[str, int]) -> None:
    """Check that such tables name only the game's types of damage."""
    for table in tables:
        for kind in table:
            if kind != "all" and kind not in known:
                raise InvalidCommand(unknown("damage type", kind, ("all", *known)))
