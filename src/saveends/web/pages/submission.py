"""What a page sends: the fields of a form, and the typed command that they make."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from saveends.basics.errors import InvalidCommand
from saveends.basics.forms import form_of
from saveends.basics.names import listed
from saveends.encounter import Encounter
from saveends.engine.commands import Add, Command, Retake
from saveends.engine.game.definition import AnyGame
from saveends.engine.play.table import TableDice
from saveends.engine.state.events import Flip
from saveends.notation import parse
from saveends.views.display import display_of
from saveends.web.pages.names import as_typed


class Sent(Struct, forbid_unknown_fields=True):
    """A request's body. A field's name may have a prefix, as in `options.who`."""

    fields: list[tuple[str, str]] = []
    revision: int | None = None
    dice: TableDice = "all"
    held: list[str] = []
    """The digests of the rows and steps that the page has, and need not be sent again."""


class Submission:
    """A form's fields. A command comes from one of these:

    - `verb`, with its options as `options.KEY`;
    - `flip`, the place of an assumption's other case in the last step, and perhaps its `value`;
    - `purchase`, the place of something that the last step's rolls can buy;
    - `text`, a line from the command bar.
    """

    def __init__(self, fields: Sequence[tuple[str, str]]) -> None:
        self.fields = [(name, value.strip()) for name, value in fields if value.strip()]
        self._values: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        for name, value in self.fields:
            prefix, _, key = name.partition(".")
            self._values[prefix][key].append(value)

    @classmethod
    def of_form(cls, verb: str, options: Mapping[str, str]) -> Self:
        """A form as it is when it opens."""
        return cls([("verb", verb), *((f"options.{key}", it) for key, it in options.items())])

    def all(self, name: str) -> list[str]:
        """Every value of a field."""
        return self._values[name][""]

    def one(self, name: str) -> str:
        """A field's last value, or nothing."""
        return "".join(self.all(name)[-1:])

    def number(self, name: str) -> int:
        """A field that must hold an id."""
        if not (value := self.one(name)).isdecimal():
            raise InvalidCommand(f'"{value}" is not the id of a {name}.')
        return int(value[:18])

    def under(self, prefix: str) -> dict[str, list[str]]:
        """The fields that have this prefix."""
        return self._values[prefix]

    @property
    def options(self) -> dict[str, str]:
        """The command's options, as text by key."""
        return {key: ",".join(values) for key, values in self.under("options").items()}

    def lacking(self, game: AnyGame) -> list[str]:
        """The labels of the options that the form's command needs and has not been given."""
        verb = self.one("verb")
        fields = form_of(parse.command_type(game, verb)).fields.values()
        keys = [it.key for it in fields if it.required and it.key not in self.options]
        return [display_of(game).wording(verb, key).label.lower() for key in keys]

    def command(self, fight: Encounter, called: Mapping[str, str]) -> Command | str:
        """What to carry out. `called` is what was announced for its first roll."""
        command: Command
        if verb := self.one("verb"):
            if lacking := self.lacking(fight.game):
                raise InvalidCommand(f"Still needed: {listed(lacking)}.")
            kind = parse.command_type(fight.game, verb)
            command = parse.from_options(fight.game, kind, self.options.items())
            command = replace(command, called={key: (it,) for key, it in called.items()})
            if self.one("by-name") and isinstance(command, Add):
                command = as_typed(fight, command)
        elif place := self.one("flip"):
            command = Retake.of(_flip_at(fight, place), self.one("value") or None)
        elif place := self.one("purchase"):
            command = _purchase_at(fight, place)
        elif self.one("force"):
            command = parse.parse(fight.game, self.one("text"), [it.name for it in fight])
        else:
            return self.one("text")
        return replace(command, force=True) if self.one("force") else command


def _purchase_at(fight: Encounter, place: str) -> Command:
    purses = enumerate(fight.view().purses())
    open_to = {f"{n}.{m}": it for n, purse in purses for m, it in enumerate(purse.purchases)}
    if place not in open_to:
        raise InvalidCommand("The last step left nothing to buy that with.")
    command: Command = open_to[place].command
    return command


def _flip_at(fight: Encounter, place: str) -> Flip:
    lines = [line for step in fight.log(-1) for line in fight.view().lines(step)]
    flips = {f"{n}.{m}": it for n, line in enumerate(lines) for m, it in enumerate(line.flips)}
    if place not in flips:
        raise InvalidCommand("The last step made no such assumption.")
    return flips[place]
