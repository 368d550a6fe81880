"""What a page sends: the fields of a form, turned into a command and its answers."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from saveends.basics.errors import InvalidCommand
from saveends.basics.forms import form_of
from saveends.basics.names import listed
from saveends.engine.game import AnyGame
from saveends.engine.play.table import TableDice
from saveends.notation import parse
from saveends.web.rendering import line


class Sent(Struct, forbid_unknown_fields=True):
    """A request's body. A field's name may have a prefix, as in `options.who`."""

    fields: list[tuple[str, str]]
    revision: int | None = None
    dice: TableDice = "all"


class Submission:
    """A form's fields.

    `text`, or `verb` and `options.*`, make the command. `answers` are those given so far, and
    `reply.*` make up the latest. `saves.*` answer questions that are yet to come, by their text,
    `rolling` names those whose dice are rolled here, and `defaults` takes the usual answer to
    whatever is not a roll.
    """

    def __init__(self, fields: Sequence[tuple[str, str]]) -> None:
        self._values: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        for name, value in fields:
            if value.strip():
                prefix, _, key = name.partition(".")
                self._values[prefix][key].append(value.strip())

    def all(self, name: str) -> list[str]:
        """Every value of a field."""
        return self._values[name][""]

    def one(self, name: str) -> str:
        """A field's last value, or nothing."""
        return "".join(self.all(name)[-1:])

    def under(self, prefix: str) -> dict[str, list[str]]:
        """The fields that have this prefix."""
        return self._values[prefix]

    @property
    def options(self) -> dict[str, str]:
        """The command's options, as they would be typed."""
        return {key: ",".join(values) for key, values in self.under("options").items()}

    def _reply(self) -> dict[str, str]:
        return {key: " ".join(values) for key, values in self.under("reply").items()}

    def lacking(self, game: AnyGame) -> list[str]:
        """The options that the form's command needs and has not been given."""
        fields = form_of(parse.command_type(game, self.one("verb"))).fields.values()
        return [it.key for it in fields if it.required and it.key not in self.options]

    def command(self, game: AnyGame) -> str:
        """The line to carry out. A form's reply goes in it, so that no needless stat is asked."""
        text = self.one("text")
        if verb := self.one("verb"):
            if lacking := self.lacking(game):
                raise InvalidCommand(f"Still needed: {listed(lacking)}.")
            options = self.options | {
                key: ",".join(it.split()) for key, it in self._reply().items()
            }
            args = []
            for field in parse.positional(parse.command_type(game, verb)):
                if not (field.required and field.key in options):
                    break
                args.append(options.pop(field.key))
            text = line(verb, *args, **options)
        if self.one("force"):
            return parse.spell(replace(parse.parse(game, text), force=True))
        return text

    def answers(self) -> list[str]:
        """The answers so far, and the one that the reply makes."""
        reply = {} if self.one("verb") else self._reply()
        whole = reply.get("dice") or reply.get("answer")
        latest = whole or " ".join(f"{key}={value}" for key, value in reply.items())
        return [*self.all("answers"), *filter(None, [latest])]
