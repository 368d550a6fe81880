"""What is known only while one command is being carried out."""

from collections.abc import Callable, Collection
from typing import Any, NamedTuple

from msgspec import Struct

from saveends.engine.state.messages import AppliedRule
from saveends.engine.state.records import Effect
from saveends.engine.state.situation import Situation


class Moment(NamedTuple):
    """An event that happened to a creature, for a triggered action to answer."""

    event: str
    at: Situation


class ForcedSave(NamedTuple):
    """A save that has been made, and how far it fell `short`: 0 if it succeeded."""

    facts: tuple[str, ...]
    dc: int
    short: int


class Progress(Struct):
    """None of this is saved."""

    given: tuple[str, ...] = ()
    """What the command says is so, of the facts that only the table knows."""
    used_givens: set[str] = set()
    lent: dict[str, tuple[AppliedRule[Any], ...]] = {}
    """The rules that creatures have only for the action under way: see `Subjects.lend`."""
    amendments: tuple[Any, ...] = ()
    """The table's amendments of the action under way, for what they say besides lent rules."""
    outer: "Progress | None" = None
    """What was under way when the present ability was set off."""
    redirects: dict[str, str] = {}
    """Who takes the place of each of the action's targets."""
    answering: Situation | None = None
    """What the triggered action that is under way is an answer to."""
    held_back: list[Callable[[], object]] | None = None
    """What a triggered action does once the action that it interrupts has been resolved."""
    moments: list[Moment] | None = None
    """All that has happened, if anyone wants to know."""
    ability: str = ""
    """The name of the ability under way."""
    before: dict[str, tuple[Collection[str], tuple[Effect, ...]]] = {}
    """The conditions and the effects that each of its targets had as it began."""
    named: tuple[str, ...] = ()
    """Whom the table has named, for the badges that are being carried out."""
    blows: dict[str, Situation] = {}
    """How the action under way turned out for each target."""
    saves: dict[tuple[str, str], ForcedSave] = {}
    """The last save that each feature or condition has forced on each creature."""
    taken: dict[tuple[str, str | None], int] = {}
    """Where a game counts it, each creature's last damage: by type, and under None in all."""
    dealt: int = 0
    """The damage that it has dealt."""
    imposed: list[tuple[str, int]] = []
    """The bearer and id of each effect that it has made."""
    thrown: dict[int, int] = {}
    """The amount that each rule has rolled for all whom it reaches, by the rule's identity."""
    cited: tuple[str, str] | None = None
    """The bearer and the sentence of the last rule that was quoted to the table."""
    reacting: list[AppliedRule[Any]] = []
    """The reactions under way, none of which answers what it has itself brought about."""
