"""The allow-list: the commands and options that have opened themselves to players."""

from collections.abc import Iterator
from functools import cache

from msgspec import inspect, to_builtins

from saveends.basics.errors import InvalidCommand, SaveEndsError, UnknownCommand, unknown
from saveends.basics.forms import Field, as_key, form_of
from saveends.engine.commands import Command
from saveends.engine.commands.history import HistoryCommand
from saveends.engine.commands.players import for_players
from saveends.engine.game import AnyGame
from saveends.notation.parse import FILE_VERBS, command_type, forms_for

_GENERAL = ("dice", "called", "choose", "given")
"""What any command from a seat may have. Each is applied to the player's own hero alone."""

_LOOKED_UP = (None, "creature", "condition", "counter", "action")
_OWN = ("ability", "reaction", "trait", "feature")
"""An open field may name these: what is found among the player's knowledge, or the hero's own."""


class Forbidden(InvalidCommand):
    """A seat may not do this, whatever the state of the fight."""


class SeatRefused(SaveEndsError):
    """The rules forbid a player's command, as far as the player knows. They may still ask."""


def open_verbs(game: AnyGame) -> list[str]:
    """The verbs that a player may send."""
    return [verb for verb, kind in game.verbs.items() if for_players(kind)]


def open_type(game: AnyGame, word: str) -> type[Command]:
    """The command that a verb or its alias names, if a player may send it."""
    if as_key(word) in (*FILE_VERBS, "odds"):
        raise Forbidden(f"Only the game master can use {as_key(word)}.")
    try:
        kind = command_type(game, word)
    except UnknownCommand:
        raise UnknownCommand(unknown("command", word, open_verbs(game))) from None
    open_fields(game, kind)
    return kind


@cache
def open_fields(game: AnyGame, kind: type[Command]) -> dict[str, Field]:
    """The arguments and options that a player may give a command, by key."""
    if (own := for_players(kind)) is None:
        raise Forbidden(f"Only the game master can use {kind.verb()}.")
    fields = form_of(kind).fields
    found = {
        key: it for key, it in fields.items() if key in own.keys or (key == "who" and it.required)
    }
    if (borrowed := kind.borrows(game)) and (lent := for_players(borrowed)):
        keys = lent.keys - lent.unless_stored - {*getattr(borrowed, "args", ())}
        options = {key: it for key, it in form_of(borrowed).fields.items() if key in keys}
        if issubclass(kind, HistoryCommand):  # It is not rehearsed, so a name in text could pass.
            options = {key: it for key, it in options.items() if not _is_text(it)}
        found |= options
    return {key: it for key, it in found.items() if it.names in (*_LOOKED_UP, *_OWN)}


def _is_text(field: Field) -> bool:
    is_number = isinstance(field.type, inspect.IntType | inspect.FloatType)
    return not (field.names or field.choices or is_number)


def ally_keys(game: AnyGame, kind: type[Command]) -> frozenset[str]:
    """The keys that may name only creatures on the hero's side."""
    declared = (for_players(it) for it in (kind, kind.borrows(game)) if it)
    return frozenset(key for it in declared if it for key in it.allies)


def needs_leave(game: AnyGame, command: Command) -> bool:
    """Whether a command has an option that the game master must allow each time."""
    declared = (for_players(it) for it in (type(command), command.borrows(game)) if it)
    return any(it and it.by_leave & {*_keys_given(game, command)} for it in declared)


def require_open(game: AnyGame, command: Command) -> None:
    """Raise `Forbidden` unless a player may send this command with all that it has."""
    allowed = open_fields(game, type(command))
    for key in _keys_given(game, command):
        if key not in allowed:
            raise Forbidden(f"A player cannot give {command.verb()} the option {key}.")


def _keys_given(game: AnyGame, command: Command) -> Iterator[str]:
    forms = forms_for(game, type(command))
    own, borrowed = forms[0], forms[-1]
    for key, value in to_builtins(command).items():
        if key == "each":
            yield from value
        elif own.rest and key == own.rest.key:
            for word in map(as_key, value):
                # As an option, the name of an argument would take the place of that argument.
                if word in own.fields:
                    raise Forbidden(f"{word} is no option of {command.verb()}.")
                is_bare = word in borrowed.bare and word not in borrowed.fields
                yield borrowed.bare[word].key if is_bare else word
        elif key not in ("verb", *_GENERAL):
            yield key
