"""The names in a player's command: finding them among what the player knows, and what they are."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from saveends.basics.forms import Field, as_key, as_text, form_of
from saveends.engine.commands import Command
from saveends.engine.game import AnyGame
from saveends.notation.parse import forms_for

Renamer = Callable[[Field, str], str]
"""Given a field and one word of its value, the word to put in its place."""


def renamed(game: AnyGame, command: Command, rename: Renamer) -> Command:
    """A command with each word of its own fields, and of the options that it borrows, replaced."""
    forms = forms_for(game, type(command))
    own, borrowed = forms[0], forms[-1]
    values: dict[str, Any] = {}
    for key, field in own.fields.items():
        if key not in form_of(Command).fields and (value := getattr(command, field.name)):
            values[field.name] = _each_word(field, value, rename)
    if own.rest:
        options = values[own.rest.name] = dict(getattr(command, own.rest.name))
        for word, value in options.items():
            if field := borrowed.fields.get(as_key(word)):  # type: ignore[assignment]
                words = [it.strip() for it in as_text(value).split(",")]
                options[word] = ",".join(rename(field, it) for it in words)
    return replace(command, **values)


def _each_word(field: Field, value: object, rename: Renamer) -> object:
    if isinstance(value, str):
        return rename(field, value)
    if isinstance(value, Sequence):
        return tuple(_each_word(field, it, rename) for it in value)
    return value
