"""Working out what an attack's options come to just once, for live play and simulation alike."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar

from msgspec.structs import astuple

from saveends.engine.commands.abilities import AttackCommand
from saveends.rules.index import Rulebook

A = TypeVar("A", bound=AttackCommand)
P = TypeVar("P")

_SHARED = len(AttackCommand.__struct_fields__)


def planned(work_out: Callable[[A, Rulebook], P]) -> Callable[[A, Rulebook], P]:
    """Keep what a method returns, for every attack with the same name and the game's own options.

    It is called on an attack that has only those, and one nameless target if this one has any.
    """

    @lru_cache(maxsize=4096)
    def kept(book: Rulebook, kind: Any, name: str | None, aimed: bool, own: tuple[Any, ...]) -> P:
        options = dict(zip(kind.__struct_fields__[_SHARED:], own, strict=True))
        return work_out(kind(who="", targets=("",) if aimed else (), name=name, **options), book)

    def plan(attack: A, book: Rulebook) -> P:
        if attack.each:
            return work_out(attack, book)
        own = astuple(attack)[_SHARED:]
        return kept(book, type(attack), attack.name, bool(attack.targets), own)

    return plan
