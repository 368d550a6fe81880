"""How a rule's facts are spelled: `[!][ROLE.]NAME[:ARGUMENT]`, as in `!target.has:prone`."""

from functools import lru_cache
from typing import get_args

from msgspec import Struct

from saveends.rules.language import Role

ROLES: tuple[str, ...] = get_args(Role)

GIVEN = "given"
"""The name of every fact that only the table knows. Its argument says which it is."""

OVERHEARD = "overheard"
"""True of an event that happens to someone other than the rule's bearer."""

HEARS = {
    "bearer": (f"!{OVERHEARD}",),
    "source": ("affected.is-source",),
    "ally": ("affected.ally",),
    "enemy": ("affected.enemy",),
    "anyone": (),
}
"""The facts that each `of` of a reaction comes to."""


class Fact(Struct, frozen=True):
    """A fact, taken apart. With no `role`, it is about whoever is in question."""

    name: str
    argument: str
    role: str | None
    wanted: bool

    @property
    def stated(self) -> str:
        """How a command would state it."""
        return f"{self.name}:{self.argument}" if self.argument else self.name


@lru_cache(maxsize=4096)
def read_fact(text: str) -> Fact:
    """The parts of a fact."""
    head, _, argument = text.removeprefix("!").partition(":")
    role, _, name = head.rpartition(".")
    return Fact(name, argument, role or None, not text.startswith("!"))
