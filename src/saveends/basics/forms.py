"""Fields described once, in a type, and read from the words that people type.

Commands and sheets are msgspec structs whose fields carry `about(...)`. Parsing, help,
completion and schemas all start from the `Form` of such a struct.
"""

import re
from collections.abc import Callable, Mapping
from functools import cache, lru_cache, partial
from typing import Annotated, Any, Literal, get_origin

from msgspec import Meta, Struct, inspect, structs

from saveends.basics import limits
from saveends.basics.errors import InvalidCommand, nearest, unknown
from saveends.basics.names import fold

Names = Literal[
    "creature",
    "condition",
    "duration",
    "ability",
    "reaction",
    "trait",
    "feature",
    "block",
    "action",
    "area",
    "badge",
    "counter",
]


def about(
    text: str,
    *,
    names: Names | None = None,
    bare: bool | tuple[str, ...] = False,
    rest: bool = False,
    takes_none: bool = False,
    per_target: bool = False,
    states: str | Mapping[Any, str] | None = None,
) -> Meta:
    """Describe a field, and so open it to users.

    `names` says what its values name, for completion. With `bare`, one of its choices may be
    typed alone (`melee`), or for a field that takes any word, one of those listed.
    A `rest` field is a dict that takes the keys no other field has.
    With `takes_none`, the word `none` is a value of its own, and does not just clear the field.
    One that is `per_target` may be a list, which goes in the struct's `each`.
    `states` is the fact that a flag tells the rules, or the fact for each of some values.
    """
    return Meta(
        description=text,
        extra={
            "names": names,
            "bare": bare,
            "rest": rest,
            "takes_none": takes_none,
            "per_target": per_target,
            "states": {True: states} if isinstance(states, str) else states,
        },
    )


def doc(text: str) -> Meta:
    """Describe a field that is only for a schema: a key of a rules file, or of the API's JSON."""
    return Meta(description=text)


Number = Annotated[int, Meta(ge=-limits.NUMBER, le=limits.NUMBER)]
Count = Annotated[int, Meta(ge=0, le=limits.NUMBER)]
Positive = Annotated[int, Meta(ge=1, le=limits.NUMBER)]
Quantity = Annotated[float, Meta(ge=0, le=limits.NUMBER)]
Options = dict[str, str | int | float | bool]

_NUMBER = re.compile(r"[+-]?\d{1,30}(\.\d{1,30})?")
_TRUTHS = {"yes": True, "y": True, "true": True, "on": True, "1": True}
_TRUTHS |= {"no": False, "n": False, "false": False, "off": False, "0": False}


class Field(Struct, frozen=True):
    """One field of a form. `key` is what users type; `name` is the attribute."""

    name: str
    key: str
    about: str
    type: inspect.Type
    required: bool
    names: Names | None
    bare: bool | tuple[str, ...]
    rest: bool
    takes_none: bool
    per_target: bool
    states: Mapping[Any, str] | None

    @property
    def choices(self) -> tuple[str, ...]:
        """The words that it takes, if it takes only certain ones."""
        kind = self.type
        if isinstance(kind, inspect.VarTupleType):
            kind = _plain(kind.item_type)
        if isinstance(kind, inspect.BoolType):
            return ("yes", "no")
        return tuple(map(str, kind.values)) if isinstance(kind, inspect.LiteralType) else ()

    @property
    def bare_words(self) -> tuple[str, ...]:
        """The values that may be typed alone."""
        return self.choices if self.bare is True else self.bare or ()


class Form:
    """The described fields of one struct."""

    def __init__(self, struct: type[Struct]) -> None:
        # The rest, such as a creature's effects, have types that are slow to look into.
        annotated = [it for it in structs.fields(struct) if get_origin(it.type) is Annotated]
        kinds = inspect.multi_type_info([it.type for it in annotated])
        fields = [
            Field(
                name=field.name,
                key=field.encode_name,
                about=(kind.extra_json_schema or {})["description"],
                type=_plain(kind),
                required=field.required,
                **kind.extra,
            )
            for field, kind in zip(annotated, kinds, strict=True)
            if isinstance(kind, inspect.Metadata) and kind.extra
        ]
        self.rest = next((field for field in fields if field.rest), None)
        self.fields = {field.key: field for field in fields if not field.rest}
        self.required = [field for field in self.fields.values() if field.required]
        self.bare = {word: field for field in fields for word in field.bare_words}
        self._readers = {key: _reader(key, field.type) for key, field in self.fields.items()}

    def is_flag(self, word: str) -> bool:
        """Whether the word means something with no value after it."""
        key = as_key(word)
        field = self.fields.get(key)
        return key in self.bare or (field is not None and "yes" in field.choices)

    def read(self, options: Mapping[str, object]) -> dict[str, Any]:
        """Typed values by attribute name, from text by key."""
        values: dict[str, Any] = {}
        for word, given in options.items():
            key, text = as_key(word), str(given)
            if (field := self.fields.get(key)) and field.per_target and "," in text:
                each = tuple(map(self._readers[key], _items(text)))
                values.setdefault("each", {})[key] = each
                continue
            if field:
                value = self._readers[key](text)
            elif (field := self.bare.get(key)) and _TRUTHS.get(fold(text)):
                value = key
            else:
                self._read_other(values, word, text)
                continue
            if values.setdefault(field.name, value) != value:
                both = f"{as_text(values[field.name])} or {as_text(value)}"
                raise InvalidCommand(f"Give {both}, not both.")
        return values

    def _read_other(self, values: dict[str, Any], word: str, text: str) -> None:
        known = [*self.fields, *self.bare]
        if self.rest and isinstance(self.rest.type, inspect.DictType):
            kind = _plain(self.rest.type.value_type)
            handed_on = isinstance(kind, inspect.UnionType)
            # Where any key will do, one that is nearly a known key is far more likely a slip.
            if handed_on or not nearest(word, known, cutoff=0.75):
                value = text if handed_on else _reader(word, kind)(text)
                values.setdefault(self.rest.name, {})[fold(word)] = value
                return
        raise InvalidCommand(unknown("option", word, known))


form_of: Callable[[type[Struct]], Form] = cache(Form)
"""The form of a command or a sheet."""


@lru_cache(maxsize=1024)
def as_key(word: str) -> str:
    """`Free_Strike` and `free strike` are both `free-strike`."""
    return fold(word).replace("_", "-").replace(" ", "-")


def as_text(value: object) -> str:
    """A field's value as it would be typed."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        return ",".join(f"{key}:{as_text(item)}" for key, item in value.items())
    if isinstance(value, tuple | list):
        return ",".join(map(as_text, value))
    return f"{value:.10g}" if isinstance(value, float) else str(value)


def read_number(key: str, text: str) -> float:
    """A number within the limit, with an optional sign."""
    cleaned = text.strip().replace("−", "-").replace("–", "-")
    if not _NUMBER.fullmatch(cleaned):
        raise InvalidCommand(f'{key} needs a number, not "{text}".')
    number = float(cleaned)
    limits.within(number, limits.NUMBER, f"for a number ({key})")
    return number


@lru_cache(maxsize=1024)
def read_whole(key: str, text: str) -> int:
    """A whole number within the limit."""
    number = read_number(key, text)
    if not number.is_integer():
        raise InvalidCommand(f'{key} needs a whole number, not "{text}".')
    return int(number)


def read_choice(key: str, text: str, choices: tuple[str, ...]) -> str:
    """One of the choices, or the start of just one."""
    word = as_key(text)
    if word in choices:
        return word
    found = [choice for choice in choices if as_key(choice) == word]
    found = found or [choice for choice in choices if as_key(choice).startswith(word)]
    if len(found) != 1:
        raise InvalidCommand(unknown(key, text, choices))
    return found[0]


def _plain(kind: inspect.Type) -> inspect.Type:
    """The type without its descriptions and its `| None`."""
    if isinstance(kind, inspect.Metadata):
        return _plain(kind.type)
    if isinstance(kind, inspect.UnionType) and kind.includes_none and len(kind.types) == 2:
        return _plain(next(t for t in kind.types if not isinstance(t, inspect.NoneType)))
    return kind


def _reader(key: str, kind: inspect.Type) -> Callable[[str], object]:
    """What reads the text of a field of this type."""
    match kind:
        case inspect.StrType() | inspect.UnionType():
            return str
        case inspect.VarTupleType():
            read_item = _reader(key, _plain(kind.item_type))
            return lambda text: tuple(map(read_item, _items(text)))
        case inspect.IntType():
            return partial(_read_bounded, key, read_whole, kind)
        case inspect.FloatType():
            return partial(_read_bounded, key, read_number, kind)
        case inspect.BoolType():
            return partial(_read_truth, key)
        case inspect.LiteralType():
            return partial(read_choice, key, choices=tuple(map(str, kind.values)))
        case inspect.DictType():
            return partial(_read_table, key, _plain(kind.value_type))
    raise TypeError(f"A form cannot hold a field like {key}: {kind}")


def _read_bounded(
    key: str,
    read: Callable[[str, str], float],
    kind: inspect.IntType | inspect.FloatType,
    text: str,
) -> float:
    number = read(key, text)
    if kind.ge is not None and number < kind.ge:
        raise InvalidCommand(f"{key} must be at least {kind.ge}, not {text}.")
    if kind.le is not None and number > kind.le:
        raise InvalidCommand(f"{key} must be at most {kind.le}, not {text}.")
    return number


def _read_truth(key: str, text: str) -> bool:
    if fold(text) not in _TRUTHS:
        raise InvalidCommand(f'{key} is yes or no, not "{text}".')
    return _TRUTHS[fold(text)]


def _read_table(key: str, kind: inspect.Type, text: str) -> dict[str, Any]:
    """`fire:5,all:2`. Of two strengths for one name the higher counts; no other value repeats."""
    table: dict[str, Any] = {}
    is_strength = isinstance(kind, inspect.IntType) and kind.ge == 0
    for name, _, typed in (item.partition(":") for item in _items(text)):
        value: Any = _reader(f"{key} ({name})", kind)(typed.strip())
        if (earlier := table.setdefault(fold(name), value)) != value and not is_strength:
            raise InvalidCommand(f"{key} has {name} twice.")
        table[fold(name)] = max(earlier, value)
    return table


def _items(text: str) -> list[str]:
    if text.strip().lower() == "none":
        return []
    return [item for part in text.split(",") if (item := part.strip())]
