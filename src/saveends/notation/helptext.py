"""Help, written from the command types."""

from inspect import cleandoc

from saveends.basics.forms import Field, form_of
from saveends.engine.commands import Command
from saveends.engine.game import AnyGame
from saveends.notation.parse import forms_for, usage
from saveends.notation.words import quote

Rows = list[tuple[str, str]]


def summary(kind: type[Command]) -> str:
    """What a command does."""
    doc = next(base.__doc__ for base in kind.__mro__ if base.__doc__)
    return " ".join(cleandoc(doc).split())


def verb_rows(game: AnyGame) -> Rows:
    """Each command's usage and summary."""
    return [(usage(kind), summary(kind)) for kind in game.verbs.values()]


def usage_by(kind: type[Command], who: str) -> str:
    """A command's usage, with the name of the creature that would use it filled in."""
    return usage(kind).replace("WHO", quote(who), 1)


def options_of(game: AnyGame, kind: type[Command]) -> list[Field]:
    """The options that are particular to a command."""
    general = form_of(Command).fields
    borrowed = getattr(kind.borrows(game), "args", ())
    fields = {key: field for form in forms_for(game, kind) for key, field in form.fields.items()}
    return [f for key, f in fields.items() if key not in (*kind.args, *borrowed, *general)]


def option_rows(game: AnyGame, kind: type[Command]) -> Rows:
    """A command's arguments and options, each with what it means."""
    own = form_of(kind).fields
    rows = [(key.upper(), _meaning(game, own[key])) for key in kind.args]
    return rows + [option_row(field) for field in options_of(game, kind)]


def option_row(field: Field) -> tuple[str, str]:
    """How an option is typed, and what it means."""
    return _spelling(field), field.about


def general_rows(game: AnyGame) -> Rows:
    """The options that any command takes."""
    rows = [option_row(field) for field in form_of(Command).fields.values()]
    return rows + [
        (f"{key}=", f"in place of dice: {text}") for key, text in game.dice.calls.items()
    ]


def _meaning(game: AnyGame, field: Field) -> str:
    choices = game.actions if field.names == "action" else field.choices
    return f"{field.about}: {', '.join(choices)}" if choices else field.about


def _spelling(field: Field) -> str:
    if field.bare:
        keyed = [] if field.choices else [f"{field.key}="]
        return " | ".join([*field.bare_words, *keyed])
    if field.choices == ("yes", "no"):
        return f"{field.key}[=no]"
    return f"{field.key}={'|'.join(field.choices)}"
