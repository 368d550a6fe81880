"""From text or JSON to a typed command, and back to text."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from saveends.basics.errors import InvalidCommand, UnknownCommand, nearest, unknown
from saveends.basics.forms import Field, Form, as_key, as_text, form_of
from saveends.basics.names import fold
from saveends.engine.commands import Command
from saveends.engine.commands.abilities import AttackCommand
from saveends.engine.commands.history import Retake
from saveends.engine.game import AnyGame
from saveends.notation.words import quote, split
from saveends.rules import reader
from saveends.rules.durations import PLAIN_WORDS

FILE_VERBS = {
    "game": "The game is chosen when the encounter is made.",
    "rules": "Text never opens a file. Load homebrew with Encounter(rules=...) or add_rules.",
    "import": "Text never opens a file. Load creatures with saveends.importers.import_file.",
}


@lru_cache(maxsize=256)
def command_type(game: AnyGame, word: str) -> type[Command]:
    """The command that a verb or its alias names."""
    verb = as_key(word)
    aliases = {alias: kind for kind in game.verbs.values() for alias in kind.aliases}
    if kind := game.verbs.get(verb) or aliases.get(verb):
        return kind
    if verb in FILE_VERBS:
        raise InvalidCommand(FILE_VERBS[verb])
    raise UnknownCommand(unknown("command", word, game.verbs))


@lru_cache(maxsize=256)
def forms_for(game: AnyGame, kind: type[Command]) -> tuple[Form, ...]:
    """A command's own form, and the one whose options it borrows."""
    borrowed = kind.borrows(game)
    return (form_of(kind), form_of(borrowed)) if borrowed else (form_of(kind),)


@lru_cache(maxsize=256)
def positional(kind: type[Command]) -> tuple[Field, ...]:
    """The fields that are typed by position."""
    return tuple(form_of(kind).fields[key] for key in kind.args)


def usage(kind: type[Command]) -> str:
    """`save WHO [CONDITION]`."""
    names = [f.key.upper() if f.required else f"[{f.key.upper()}]" for f in positional(kind)]
    return " ".join([kind.verb(), *names])


def parse(game: AnyGame, line: str, creatures: Collection[str] = ()) -> Command:
    """The command that a line spells. Where a creature may go, its name is never an option."""
    words = split(line)
    if not words:
        raise InvalidCommand("There is no command here.")
    kind = _named_by(game, words[0][1] if words[0][0] is None else "=".join(map(str, words[0])))
    open_args = [*positional(kind)]
    for key, _ in words:
        if key and as_key(key) in kind.args:
            open_args = [field for field in open_args if field.key != as_key(key)]
    options: list[tuple[str, str]] = []
    for key, value in words[1:]:
        if key is not None:
            options.append((key, value))
        elif open_args and (open_args[0].required or _is_named(open_args[0], value, creatures)):
            options.append((open_args.pop(0).key, value))
        elif any(form.is_flag(value) for form in forms_for(game, kind)):
            options.append((value, "yes"))
        elif as_key(value) in game.dice.results:
            options.append(("result", value))
        elif open_args:
            options.append((open_args.pop(0).key, value))
        elif kind.any_flag:
            options.append((value, "yes"))
        else:
            raise InvalidCommand(_stray(game, kind, value, options))
    return from_options(game, kind, options)


def _named_by(game: AnyGame, first_word: str) -> type[Command]:
    try:
        return command_type(game, first_word)
    except UnknownCommand:
        if (condition := as_key(first_word)) not in reader.load(game).names:
            raise
    raise InvalidCommand(f'Unknown command "{first_word}". Did you mean "apply {condition}"?')


def from_options(game: AnyGame, kind: type[Command], given: Iterable[tuple[str, str]]) -> Command:
    """A command from its keys and their values as text, as a line or a form has them."""
    forms = forms_for(game, kind)
    own, borrowed = forms[0].fields, forms[-1].fields
    options: dict[str, str] = {}
    called: dict[str, tuple[str, ...]] = {}
    for key, value in given:
        plain = as_key(key)
        if plain in options or plain in called:
            raise InvalidCommand(f"{key} is given twice.")
        if plain in game.dice.calls and plain not in borrowed:
            called[plain] = tuple(item.strip() for item in value.split(","))
        else:
            options[plain if plain in own or plain in borrowed else key] = value
    values = forms[0].read(options)
    _require_arguments(kind, values)
    return kind(**values, called=called)  # type: ignore[arg-type]


def _require_arguments(kind: type[Command], values: Mapping[str, object]) -> None:
    for field in form_of(kind).required:
        if values.get(field.name, ()) == ():
            wanted = field.key.upper() if field.key in kind.args else f"{field.key}="
            raise InvalidCommand(f"{wanted} is missing ({field.about}). Usage: {usage(kind)}")


def amended(game: AnyGame, command: Command, retake: Retake) -> Command:
    """A command with a retake's options in place of its own, and only the retake's dice."""
    forms = forms_for(game, type(command))
    values = forms[0].read({key: as_text(value) for key, value in retake.options.items()})
    if (rest := forms[0].rest) and rest.name in values:
        changed = {_field_key(forms[-1], word) for word in values[rest.name]}
        earlier = getattr(command, rest.name).items()
        kept = {word: it for word, it in earlier if _field_key(forms[-1], word) not in changed}
        values[rest.name] = kept | values[rest.name]
    _require_arguments(type(command), asdict(command) | values)
    if isinstance(command, AttackCommand):
        changed = {as_key(key) for key in retake.options}
        lists = {key: it for key, it in command.each.items() if key not in changed}
        values["each"] = lists | values.get("each", {})
    values["given"] = tuple(dict.fromkeys(command.given + retake.given))
    choose, force = command.choose | retake.choose, command.force or retake.force
    return replace(
        command, **values, dice=retake.dice, called=retake.called, choose=choose, force=force
    )


def _field_key(form: Form, word: str) -> str:
    """Which field an option sets: `pc` and `kind=npc` both set `kind`."""
    key = as_key(word)
    return form.bare[key].key if key in form.bare and key not in form.fields else key


def _is_named(field: Field, word: str, creatures: Collection[str]) -> bool:
    return field.names == "creature" and fold(word) in map(fold, creatures)


def _stray(
    game: AnyGame, kind: type[Command], word: str, earlier: Sequence[tuple[str, str]]
) -> str:
    """What to say of a word that has no place, given the keys and values that came before it."""
    forms = forms_for(game, kind)
    keys = [key for form in forms for key in (*form.fields, *form.bare) if key not in kind.args]
    if as_key(word) in keys:
        return f"{word} needs a value, as in {word}=..."
    fields = (it for form in forms for it in form.fields.values() if it.key not in kind.args)
    if field := next((it for it in fields if _could_take(game, it, word)), None):
        return f'Unknown option "{word}". Did you mean {field.key}={word}?'
    if earlier and earlier[-1][0] == "name" and not nearest(as_key(word), keys):
        name = f"{earlier[-1][1]} {word}"
        return f'Unknown option "{word}". A name with a space goes in double quotes: "{name}".'
    return (
        f"{unknown('option', word, dict.fromkeys(keys))} Usage: {usage(kind)}."
        " A name with a space goes in double quotes, and a list takes commas."
    )


def _could_take(game: AnyGame, field: Field, word: str) -> bool:
    """Whether a word is plainly a value of this option, typed without its key."""
    if field.names == "duration":
        return fold(word) in PLAIN_WORDS
    values = field.choices or (game.vocabulary.damage_types if field.key == "type" else ())
    return fold(word) in values and "yes" not in values


def from_data(game: AnyGame, data: Command | Mapping[str, Any]) -> Command:
    """Check a typed command, or its JSON form. Constructors check nothing themselves."""
    try:
        plain = msgspec.to_builtins(data)
        if not isinstance(plain, dict):
            raise InvalidCommand("A command is text, a typed command or its JSON object.")
        kind = command_type(game, str(plain.get("verb", "")))
        return msgspec.convert(plain | {"verb": kind.verb()}, kind)
    except (msgspec.ValidationError, TypeError) as error:
        raise InvalidCommand(f"{error}.") from None


def spell(command: Command) -> str:
    """A command as it would be typed."""
    given = msgspec.to_builtins(command)
    form = form_of(type(command))
    words = [given.pop("verb")]
    words += [quote(as_text(given.pop(key))) for key in command.args if key in given]
    rest = given.pop(form.rest.key, {}) if form.rest else {}
    given |= given.pop("called", {}) | given.pop("each", {}) | rest
    line = " ".join([*words, *(f"{quote(k)}={quote(as_text(v))}" for k, v in given.items())])
    split(line)  # The limits on a command's text hold for a typed one too.
    return line
