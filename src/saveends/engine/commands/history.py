"""The commands that act on the history, and so are carried out by whoever keeps it."""

from typing import Annotated, Any

from msgspec import Struct, field

from saveends.basics.errors import InvalidCommand
from saveends.basics.forms import Number, Options, Positive, about
from saveends.engine.commands.abilities import Targets, adjustments
from saveends.engine.commands.base import Command, Who
from saveends.engine.play.fight import AnyFight
from saveends.engine.play.table import own_key
from saveends.engine.state.events import Flip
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
        return cls(options={flip.option: stated})


class Amend(HistoryCommand, frozen=True, kw_only=True):
    """Take the last action again on the same dice, with a change for some targets or for all."""

    args = ("targets",)
    targets: Targets = ()
    half: Annotated[bool, about("its damage is halved")] = False
    extra: Annotated[Number, about("more damage")] = 0
    bonus: Annotated[Number, about("added to its roll")] = 0

    def adjustments(self) -> list[Modify]:
        """The change, as rules of each target."""
        return adjustments(half=self.half, extra=self.extra, bonus=self.bonus)


class TakeReaction(HistoryCommand, frozen=True, kw_only=True, tag="react"):
    """Take a triggered action in answer to the last action, which it may change."""

    args = ("who", "ability", "target")
    who: Who
    ability: Annotated[str, about("the triggered action", names="reaction")]
    target: Annotated[tuple[str, ...], about("whom it is aimed at", names="creature")] = ()
    options: Annotated[Options, about("options of attack", rest=True)] = field(default_factory=dict)

    @classmethod
    def borrows(cls, game: Any) -> type[Struct] | None:
        attack: type[Struct] | None = game.verbs.get("attack")
        return attack
