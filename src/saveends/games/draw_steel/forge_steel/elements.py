"""Reading Forge Steel's JSON as declared shapes, and the two that most of it is made of."""

import re
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct, field

from saveends.basics import limits
from saveends.basics.errors import InvalidCommand
from saveends.basics.markup import plain

T = TypeVar("T")
Whole = Annotated[int, Meta(ge=-limits.NUMBER, le=limits.NUMBER)]
Count = Annotated[int, Meta(ge=0, le=limits.NUMBER)]


class Shape(Struct, frozen=True, kw_only=True, rename="camel"):
    """Any object in a file."""


def shaped(value: object, shape: type[T], place: str = "") -> T:
    """A value as this shape. If it has another, the error says where."""
    try:
        return msgspec.convert(value, shape, strict=False)
    except (msgspec.ValidationError, UnicodeError) as error:
        fault = str(error).replace("`$.", "`").replace("`", '"')
        where = f"{place}: " if place else ""
        raise InvalidCommand(
            f"{where}{fault}. If the file is old or was edited,"
            " open it in Forge Steel and export it again."
        ) from None


def squeezed(words: str) -> str:
    """One of Forge Steel's own terms, as a key: `Add-On` is `addon`."""
    return re.sub("[^a-z]", "", words.lower())


class Element(Shape, frozen=True, kw_only=True):
    """Anything that has a name."""

    id: str = ""
    name: str = ""
    description: str = ""


class Feature(Element, frozen=True, kw_only=True):
    """A piece of a hero or a monster. Its type says what shape its `data` has."""

    printed_type: str = field(name="type")
    data: Any = None

    @property
    def kind(self) -> str:
        """Its type, as a key."""
        return squeezed(self.printed_type)

    @property
    def label(self) -> str:
        """What to call it."""
        return plain(self.name) or plain(self.printed_type)

    def read(self, shape: type[T]) -> T:
        """All of its data."""
        return shaped(self.data, shape, self.label)

    def part(self, key: str, shape: type[T]) -> T:
        """One entry of its data."""
        return shaped(self.read(dict[str, Any]).get(key), shape, f'{self.label}, "{key}"')

    def parts(self, key: str, shape: type[T]) -> list[T]:
        """An entry of its data that may hold several things, one or none."""
        found = self.read(dict[str, Any]).get(key)
        listed = found if isinstance(found, list) else [found]
        return [shaped(it, shape, f'{self.label}, "{key}"') for it in listed if it is not None]
