"""Collecting the mistakes in a rules file, each with its place."""

import re
from collections.abc import Callable, Collection, Iterable
from functools import cache
from typing import Any

import msgspec
from msgspec.structs import FieldInfo

from saveends.basics.errors import InvalidCommand, InvalidFile, unknown
from saveends.basics.names import require_printable
from saveends.rules.language import BLANK, BLANKS

_MOST = 100
_QUOTED = re.compile(r"[-+]?[0-9]+(?:\.[0-9]+)?|true|false")


@cache
def keys_of(struct: type[msgspec.Struct]) -> dict[str, FieldInfo]:
    """A struct's fields, as a file spells them."""
    return {f.encode_name: f for f in msgspec.structs.fields(struct) if f.name != "counts"}


class Mistakes:
    """One file's. Reading goes on after a mistake, so that all are reported together."""

    def __init__(self, file: str) -> None:
        self.file = file
        self.found: list[str] = []

    def add(self, place: str, message: str) -> None:
        """Note a mistake."""
        self.found.append(f"{self.file}: {place}: {message}")
        if len(self.found) >= _MOST:
            raise InvalidFile(*self.found, f"{self.file}: Stopped after this many mistakes.")

    def stop_if_any(self) -> None:
        """Refuse the file, if it has a mistake."""
        if self.found:
            raise InvalidFile(*self.found)

    def values(
        self, place: str, struct: type[msgspec.Struct], table: object, also: Collection[str] = ()
    ) -> dict[str, Any]:
        """A table's valid keys, converted one by one."""
        if not isinstance(table, dict):
            self.add(place, "This should be a table of keys.")
            return {}
        keys = keys_of(struct)
        values: dict[str, Any] = {}
        for key, value in table.items():
            if field := keys.get(key):
                values |= self.convert(f"{place}, {key}", field.name, value, field.type)
            elif key not in also:
                self.add(place, unknown("key", key, [*keys, *also]))
        lacking = [key for key, field in keys.items() if field.required and key not in table]
        for key in lacking:
            self.add(place, f'It needs the key "{key}".')
        return values

    def convert(self, place: str, name: str, value: object, kind: Any) -> dict[str, Any]:
        """A value under its name, or nothing if it is not of this type."""
        try:
            for text in value if isinstance(value, list) else [value]:
                require_printable(text if isinstance(text, str) else "")
            return {name: msgspec.convert(value, kind)}
        except InvalidCommand:
            self.add(place, "This must be one line of plain text.")
        except msgspec.ValidationError as error:
            info = msgspec.inspect.type_info(kind)
            info = getattr(info, "type", info)
            options = getattr(info, "types", [info])
            choices = [str(word) for option in options for word in getattr(option, "values", ())]
            if isinstance(value, str) and _QUOTED.fullmatch(value):
                self.add(place, f"This cannot be text. If you mean {value}, take its quotes off.")
            elif choices and isinstance(value, str):
                self.add(place, unknown("value", value, choices))
            else:
                self.add(place, f"{error}.")
        return {}

    def blanks(self, place: str, sentence: str) -> None:
        """Check what a sentence has in braces."""
        self.known(place, "blank", [blank[1] or " " for blank in BLANK.finditer(sentence)], BLANKS)

    def known(
        self, place: str, what: str, used: Iterable[str | None], valid: Collection[str]
    ) -> None:
        """Check that each word that is given is one of the valid."""
        for word in used:
            if word and word not in valid:
                self.add(place, unknown(what, word, sorted(valid)))

    def readable(
        self, place: str, read: Callable[[str], object], texts: Iterable[str | None]
    ) -> None:
        """Check that each text that is given can be read."""
        for text in texts:
            try:
                if text is not None:
                    read(text)
            except InvalidCommand as error:
                self.add(place, str(error))

    def idle(self, place: str, given: Collection[str], keys: Iterable[str], where: str) -> None:
        """Note each of these keys that is given, as it would do nothing there."""
        for key in keys:
            if key in given:
                self.add(f"{place}, {key}", f"This does nothing {where}. Take it out.")
