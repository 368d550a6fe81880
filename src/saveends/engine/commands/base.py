"""What every command is."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from operator import attrgetter
from typing import Annotated, Any, ClassVar

from msgspec import Meta, Struct, field, structs

from saveends.basics.errors import InvalidCommand
from saveends.basics.forms import about, form_of
from saveends.basics.names import title
from saveends.engine.play.fight import AnyFight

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
    gc=False,
):
    """A typed command. Its class's name is its verb, and its docstring is its help."""

    args: ClassVar[tuple[str, ...]] = ()
    """The keys that are typed by position, in order."""
    aliases: ClassVar[tuple[str, ...]] = ()
    any_flag: ClassVar[bool] = False
    """Whether any bare word is an option, because which it takes is not known until it runs."""
    about_held: ClassVar[bool] = False
    """Whether the condition that it names is one that its creature has, so a form lists those."""
    ends_turn: ClassVar[bool] = False
    """Whether it brings a turn's saves, so that `saved=` is no mistake when there are none."""

    dice: Annotated[tuple[int | str, ...], about("faces, in the order they are rolled")] = ()
    force: Annotated[bool, about("do it even if the rules refuse")] = False
    choose: Annotated[dict[str, str], about("answers to choices, as KEY:ANSWER")] = field(
        default_factory=dict
    )
    given: Annotated[tuple[str, ...], about("the traits and abilities whose provisos are met")] = ()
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

    def takes(self, game: Any, option: str) -> bool:
        """Whether it has this option, of its own or borrowed."""
        kinds = filter(None, [type(self), self.borrows(game)])
        return any(option in form_of(kind).fields for kind in kinds)

    def reject(self, *keys: str, because: str) -> None:
        """Complain if any of these options was given, since nothing here would read it."""
        for key in keys:
            name, usual = _usual_values(type(self))[key]
            if getattr(self, name) != usual:
                word = next(iter(self.called)) if key == "called" else key
                raise InvalidCommand(
                    f"{word}= would do nothing here: {because}.",
                    plain=f"{title(word)} would do nothing here: {because}.",
                )

    def stated(self) -> frozenset[str]:
        """The facts that its options tell the rules: see `about`."""
        values_of, facts_for = _stating(type(self))
        return facts_for(values_of(self))

    def series(self, fight: AnyFight) -> "Sequence[Command]":
        """The commands that it is a series of, if it is one. Their odds are found one by one."""
        return ()

    def run(self, fight: AnyFight) -> None:
        """Carry it out."""
        raise NotImplementedError


@cache
def _usual_values(kind: type[Command]) -> dict[str, tuple[str, object]]:
    """For each key of a command, its attribute and the value that it has if it is not given."""
    return {
        it.encode_name: (
            it.name,
            it.default_factory() if callable(it.default_factory) else it.default,
        )
        for it in structs.fields(kind)
    }


@cache
def _stating(kind: type[Command]) -> tuple[Callable[[Any], Any], Callable[[Any], frozenset[str]]]:
    """What reads the options of a command that state facts, and what turns those into the facts."""
    tables = {it.name: it.states for it in form_of(kind).fields.values() if it.states}

    @lru_cache(maxsize=1024)
    def facts_for(values: Any) -> frozenset[str]:
        pairs = zip(tables.values(), values if len(tables) > 1 else (values,), strict=False)
        return frozenset(table[value] for table, value in pairs if value in table)

    return attrgetter(*tables) if tables else lambda _: None, facts_for


class ActionCommand(Command, frozen=True, kw_only=True):
    """A command in which one creature acts."""

    args: ClassVar[tuple[str, ...]] = ("who",)
    who: Who
    by: Annotated[str | None, about("who chooses this action for it", names="creature")] = None
