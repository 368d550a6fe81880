"""The words that a game lets its rules files use."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, Self

from msgspec import Struct
from msgspec.structs import replace

from saveends.rules.language import Forbid, Limit, Modify, React, Situational

if TYPE_CHECKING:
    from saveends.rules.prose.reader import Prose

COUNTER = "counter:"
"""What a measure starts with, when it is a counter or a condition's level."""

Test = Callable[[Any, Any, Any, Any], object]
"""A fact worked out from the fight, the bearer, the effect and the situation."""

Probe = Callable[[Any, Any, Any, str], object]
"""A fact about one creature. Takes the fight, that creature, the rule in play and an argument."""

Reaction = Callable[[Any, Any, Any, Any], None]
"""Takes the fight, a recipient, the rule and the situation. It rolls before any change."""

StatReader = Callable[[Any], float | None]
"""A base stat of a creature; None if nobody entered it."""


class Argument(NamedTuple):
    """A pattern for a fact's argument, and an example of one."""

    pattern: str
    example: str


class Vocabulary(Struct, frozen=True, kw_only=True):
    """Each kind of word, with what it means where the engine must work that out."""

    values: tuple[str, ...] = ()
    """What a `modify` rule may be on."""
    attempts: tuple[str, ...] = ()
    """What a `forbid` rule may be on."""
    events: tuple[str, ...] = ()
    """What a `react` rule may be on."""
    facts: tuple[str, ...] = ()
    """The facts that a command states."""
    tests: Mapping[str, Test] = {}
    """The facts that are worked out."""
    probes: Mapping[str, Probe] = {}
    """The facts that can be asked about any creature that a rule speaks of."""
    arguments: Mapping[str, Argument] = {}
    """What follows the colon, for each fact that has one."""
    kinds: tuple[str, ...] = ()
    """The facts that say what a creature is, by which a badge lists those whom it could reach."""
    standing: tuple[str, ...] = ()
    """The tests that need no situation, by which a card leaves out rules that cannot apply."""
    reactions: Mapping[str, Reaction] = {}
    details: Mapping[str, tuple[str, ...]] = {}
    """The keys that each reaction takes, such as `amount`. One that is not listed takes any."""
    need_amounts: tuple[str, ...] = ()
    """The reactions that do nothing without an amount."""
    need_one_of: Mapping[str, tuple[str, ...]] = {}
    """For some reactions, the keys that say which thing is meant. A rule must give one."""
    even_if_dead: tuple[str, ...] = ()
    """The reactions that still reach a dead creature."""
    lending: tuple[str, ...] = ()
    """The reactions whose `rules` last for one action, and so make no effect."""
    results: Mapping[str, tuple[str, ...]] = {}
    """For each roll that a modifier can add dice to, the results that one can give it."""
    never_spent: tuple[str, ...] = ()
    """The values that no moment uses, so that a modifier on one cannot count only once."""
    counts: tuple[str, ...] = ()
    """The game's own kinds of modifier."""
    stats: Mapping[str, StatReader] = {}
    damage_types: tuple[str, ...] = ()
    other_damage_types: bool = True
    """Whether the table may name more types of damage than those."""
    tables: Mapping[str, type[Struct]] = {}
    """Top-level tables that are not conditions, and the type of each one's rows."""
    check_tables: Callable[[Any], Iterable[tuple[str, str]]] | None = None
    """Given a rulebook, the place and message of each mistake that those types cannot show."""

    def plus(self, **more: Any) -> Self:
        """This vocabulary with more words of each kind."""
        for kind, words in more.items():
            if isinstance(known := getattr(self, kind), tuple):
                more[kind] = (*known, *words)
            elif isinstance(known, Mapping):
                more[kind] = {**known, **words}
        return replace(self, **more)

    def subjects(self, kind: type[Situational]) -> Sequence[str]:
        """What a kind of rule may be `on`."""
        return {Modify: self.values, Forbid: self.attempts, Limit: ("act",), React: self.events}[
            kind
        ]


class HasRules(Protocol):
    """What reading a rules file needs to know of a game."""

    name: str
    title: str
    rules: str
    vocabulary: Vocabulary
    actions: Sequence[str]
    defaults: Mapping[str, object]

    @property
    def prose(self) -> type["Prose"]:
        """Its grammar."""

    @property
    def verbs(self) -> Collection[str]:
        """Its commands."""

    def __hash__(self) -> int: ...
