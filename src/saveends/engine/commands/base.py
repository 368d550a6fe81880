"""What every command is."""

from typing import Annotated, Any, ClassVar

from msgspec import Meta, Struct, field

from saveends.engine.fight import AnyFight
from saveends.engine.forms import about

Who = Annotated[str, about("a creature", names="creature")]
Whom = Annotated[tuple[str, ...], Meta(min_length=1), about("creatures", names="creature")]
Durations = Annotated[tuple[str, ...], about("how it ends; the first to come", names="duration")]


def _verb(class_name: str) -> str:
    name = class_name.rpartition(".")[2]
    return "".join(f"-{c.lower()}" if c.isupper() else c for c in name).lstrip("-")


class Command(
    Struct,
    frozen=True,
    kw_only=True,
    rename="kebab",
    tag_field="verb",
    tag=_verb,
    omit_defaults=True,
    forbid_unknown_fields=True,
):
    """A typed command. Its class's name is its verb, and its docstring is its help."""

    args: ClassVar[tuple[str, ...]] = ()
    """The keys that are typed by position, in order."""
    aliases: ClassVar[tuple[str, ...]] = ()

    dice: Annotated[tuple[int | str, ...], about("faces, in the order they are rolled")] = ()
    force: Annotated[bool, about("do it even if the rules refuse")] = False
    choose: Annotated[dict[str, str], about("answers to choices, as KEY:ANSWER")] = field(
        default_factory=dict
    )
    called: dict[str, tuple[int | str, ...]] = field(default_factory=dict)
    """Results announced in place of dice, one for each roll in turn: {"total": (17,)}."""

    @classmethod
    def verb(cls) -> str:
        """The word that starts this command."""
        return str(cls.__struct_config__.tag)

    @classmethod
    def borrows(cls, game: Any) -> type[Struct] | None:
        """The sheet or command whose options this one takes as well, if any."""
        return None

    def run(self, fight: AnyFight) -> None:
        """Carry it out."""
        raise NotImplementedError


class Deed(Command, frozen=True, kw_only=True):
    """A command in which one creature acts."""

    args: ClassVar[tuple[str, ...]] = ("who",)
    who: Who
    by: Annotated[str | None, about("who chooses this action for it", names="creature")] = None
