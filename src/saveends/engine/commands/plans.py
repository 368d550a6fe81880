"""Working out what an attack's options come to just once, for live play and simulation alike."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar, TypeVarTuple

from msgspec.structs import astuple

from saveends.engine.commands.abilities import AttackCommand

A = TypeVar("A", bound=AttackCommand)
P = TypeVar("P")
Args = TypeVarTuple("Args")

_SHARED = len(AttackCommand.__struct_fields__)


def planned(work_out: Callable[[A, *Args], P]) -> Callable[[A, *Args], P]:
    """Keep what a method returns, for attacks alike in name, benefit and the game's own options.

    It is called on an attack that has only those, and one nameless target if this one has any.
    Its further arguments, such as the rulebook, are part of the key.
    """

    @lru_cache(maxsize=4096)
    def kept(
        kind: Any, name: str | None, benefit: str | None, aimed: bool, own: Any, args: Any
    ) -> P:
        options = dict(zip(kind.__struct_fields__[_SHARED:], own, strict=True))
        targets = ("",) if aimed else ()
        return work_out(kind(who="", targets=targets, name=name, benefit=benefit, **options), *args)

    def plan(attack: A, *args: *Args) -> P:
        if attack.each:
            return work_out(attack, *args)
        own = astuple(attack)[_SHARED:]
        return kept(type(attack), attack.name, attack.benefit, bool(attack.targets), own, args)

    return plan
