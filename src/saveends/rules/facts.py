"""How a rule's facts are spelled: `[!][ROLE.]NAME[:ARGUMENT]`, as in `!target.has:prone`."""

from functools import lru_cache
from typing import get_args

from msgspec import Struct

from saveends.rules.language import OWNER, Area, Modify, React, Role, Rule, Situational, as_words

ROLES: tuple[str, ...] = get_args(Role)

OVERHEARD = "overheard"
"""True of an event that happens to someone other than the rule's bearer."""

AMONG_TARGETS = "among-targets"
"""True of any of an action's targets. A rule that asks this is about the action as a whole."""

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


def minds_its_source(rule: Rule) -> bool:
    """Whether what a rule does, or what any rule inside it does, turns on who its source is."""
    facts = [*rule.when, *rule.any, *rule.unless] if isinstance(rule, Situational) else []
    inner = rule.rules if isinstance(rule, Area | React) else ()
    named: list[str | None] = []
    if isinstance(rule, React):
        facts += rule.only
        inner += rule.then
        named += (rule.of, rule.to, rule.against)
        named += (it.partition(":")[2] for it in as_words(rule.until))
    for fact in map(read_fact, facts):
        named += (fact.role, *fact.name.split("-"))
    is_measured = isinstance(rule, Modify | React) and (rule.times or "").startswith(OWNER)
    return is_measured or "source" in named or any(map(minds_its_source, inner))
