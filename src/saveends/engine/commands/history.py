"""The commands that act on the history, and so are carried out by whoever keeps it."""

from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter
from typing import Annotated, Any, Self

from msgspec import Struct, field

from saveends.basics.errors import InvalidCommand
from saveends.basics.forms import Count, Number, Options, Positive, about
from saveends.engine.commands.abilities import Targets, adjustments
from saveends.engine.commands.base import Command, Who
from saveends.engine.commands.players import ForPlayers
from saveends.engine.play.fight import AnyFight
from saveends.engine.play.table import own_key
from saveends.engine.state.events import Event, Flip
from saveends.engine.state.progress import Moment
from saveends.rules.language import Modify


class HistoryCommand(Command, frozen=True, kw_only=True):
    """A command in which the rules have no part."""

    def run(self, fight: AnyFight) -> None:
        """`Encounter` carries it out."""


class Undo(HistoryCommand, frozen=True, kw_only=True):
    """Take back the last command, or several."""

    args = ("steps",)
    steps: Annotated[Positive, about("how many")] = 1


class Redo(HistoryCommand, frozen=True, kw_only=True):
    """Do again what was undone."""

    args = ("steps",)
    steps: Annotated[Positive, about("how many")] = 1


class Retake(HistoryCommand, frozen=True, kw_only=True):
    """Take the last command again, on the same dice, with these options changed."""

    any_flag = True
    response: Annotated[
        Count | None, about("which amend or react to change, from 1; 0 for the action answered")
    ] = None
    options: Annotated[Options, about("options of the last command", rest=True)] = field(
        default_factory=dict
    )

    @classmethod
    def of(cls, flip: Flip, value: str | None = None) -> "Retake":
        """The retake that takes an assumption's other case. `value` fills one that has none."""
        if (stated := flip.value if value is None else value) is None:
            raise InvalidCommand(f"{flip.option} needs a value.")
        if flip.option == "given":
            return cls(given=(stated,))
        if flip.choice:
            return cls(choose={own_key(flip.choice, flip.who): stated})
        return cls(response=flip.response, options={flip.option: stated})


class Purchase(Struct, frozen=True):
    """Something that a roll of the last step can still buy. `command` buys it."""

    name: str
    cost: int
    does: str
    command: Any
    choice: str | None = None
    """Whom or what it is for, where there is a purchase of this name for each."""


class Purse(Struct, frozen=True):
    """What a roll of the last step has `left` to spend, such as opportunity, and what that buys."""

    who: str
    currency: str
    left: int
    purchases: tuple[Purchase, ...]

    @property
    def by_name(self) -> dict[str, list[Purchase]]:
        """Its purchases, with those together that differ only in their choice."""
        return {name: [*alike] for name, alike in groupby(self.purchases, attrgetter("name"))}


class Amendment(HistoryCommand, frozen=True, kw_only=True):
    """The base of each game's `amend`."""

    args = ("targets",)
    targets: Targets = ()
    half: Annotated[bool, about("its damage is halved")] = False
    extra: Annotated[Number, about("more damage")] = 0

    def adjustments(self) -> list[Modify]:
        """The change, as rules of each target."""
        return adjustments(half=self.half, extra=self.extra)

    def for_a_roll(self, fight: AnyFight, moments: Sequence[Moment]) -> Self | None:
        """If it buys something with one of the action's rolls, itself with that roll named."""
        return None

    @classmethod
    def purses(cls, fight: AnyFight, events: Sequence[Event]) -> list[Purse]:
        """What the rolls among these events, the last step's, have left to spend."""
        return []


class Amend(Amendment, frozen=True, kw_only=True):
    """Take the last action again on the same dice, with a change for some targets or for all."""

    bonus: Annotated[Number, about("added to its roll")] = 0

    def adjustments(self) -> list[Modify]:
        return adjustments(half=self.half, extra=self.extra, bonus=self.bonus)


class TakeTriggered(HistoryCommand, frozen=True, kw_only=True, tag="react"):
    """Take a triggered action in answer to the last action, which it may change."""

    args = ("who", "ability", "target")
    for_players = ForPlayers("benefit", "ability", "target")
    who: Who
    ability: Annotated[str, about("the triggered action", names="reaction")]
    target: Annotated[tuple[str, ...], about("whom it is aimed at", names="creature")] = ()
    benefit: Annotated[str | None, about("which, if it has several")] = None
    options: Annotated[Options, about("options of attack", rest=True)] = field(default_factory=dict)

    @classmethod
    def borrows(cls, game: Any) -> type[Struct] | None:
        attack: type[Struct] | None = game.verbs.get("attack")
        return attack
