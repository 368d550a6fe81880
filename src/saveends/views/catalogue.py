"""Searching stat blocks, by words and by the filters that their game's display.toml names."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from functools import cache, lru_cache, partial
from itertools import chain
from string import Formatter
from typing import NamedTuple

from msgspec import Struct

from saveends.basics.errors import InvalidCommand, unknown
from saveends.basics.forms import as_key
from saveends.basics.names import fold
from saveends.engine.game.definition import AnyGame
from saveends.engine.state.records import Block
from saveends.views.display import Library, display_of

_RANGE = re.compile(r"(\d{1,9}) ?[-–] ?(\d{1,9})")
_FRACTION = re.compile(r"(\d{1,9})(?:/([1-9]\d{0,8}))?")


class Listing(Struct, frozen=True):
    """A stat block, as a search lists it. `add` takes its `key`."""

    key: str
    name: str
    kind: str
    """`pc`, `npc` or `minion`; or `roster`, which stands for several."""
    summary: str
    count: int
    """How many are usually added at once."""


class Found(Struct, frozen=True):
    """What a search found, the best fit first."""

    blocks: list[Listing]
    total: int
    """How many fit, whether or not all are listed."""
    searched: int
    """How many there were to search."""
    filters: dict[str, list[str]]
    """Each filter, with the values that the library has for it."""


class _Entry(NamedTuple):
    block: Block
    name: str
    """Its key, without case or accents."""
    values: tuple[tuple[str, ...], ...]
    """What it has for each filter."""
    words: str
    """Those as one text, with a space before each word."""


class Catalogue:
    """Stat blocks made ready to search. They need no abilities or traits."""

    def __init__(self, game: AnyGame, blocks: Iterable[Block]) -> None:
        self._layout = display_of(game).library
        filters = self._layout.filters.values()

        @cache  # many blocks have the same level, role and kind
        def read(*texts: str) -> tuple[tuple[tuple[str, ...], ...], str]:
            values = tuple(it.values(text) for it, text in zip(filters, texts, strict=True))
            return values, _bare(" ".join(["", *chain(*values)]))

        fields, none = [it.field for it in filters], (((),) * len(filters), "")
        self._entries = [
            _Entry(
                block,
                _bare(block.key),
                *(none if block.members else read(*[block.fields.get(it, "") for it in fields])),
            )
            for block in blocks
            if not block.shared_by
        ]
        self._entries.sort(key=_place)

    def search(
        self,
        words: str = "",
        filters: Mapping[str, object] = {},
        start: int = 0,
        limit: int = 50,
        *,
        among: Callable[[Block], bool] | None = None,
    ) -> Found:
        """The blocks that have every word, in a name or in a filter's value, and pass each filter.

        A filter takes values with commas between them, of which any will do, or a range: `1-3`.
        """
        found = every = [it for it in self._entries if among(it.block)] if among else self._entries
        for key, wanted in filters.items():
            column, passes = self._column(key), _test(str(wanted))
            found = [it for it in found if passes(it.values[column])]
        typed = _bare(words).replace(",", " ").split()
        for word in typed:
            found = [it for it in found if word in it.name or f" {word}" in it.words]
        if typed:
            found = sorted(found, key=partial(_distance, typed))
        kinds = {it.values for it in every}
        options = {
            label: sorted({value for it in kinds for value in it[column]}, key=_order)
            for column, label in enumerate(self._layout.filters)
        }
        listed = [_listing(self._layout, it.block) for it in found[start : start + limit]]
        return Found(listed, len(found), len(every), options)

    def _column(self, key: str) -> int:
        keys = [as_key(label) for label in self._layout.filters]
        if as_key(key) not in keys:
            raise InvalidCommand(unknown("filter", key, keys))
        return keys.index(as_key(key))


def _place(entry: _Entry) -> tuple[object, ...]:
    """Rosters come first, then heroes, and then the rest by their first filter."""
    block, first = entry.block, entry.values and entry.values[0]
    return not block.members, not block.is_hero, _order(first[0] if first else ""), entry.name


def _distance(typed: list[str], entry: _Entry) -> int:
    """0 for the very name, then for words that start its words, then for any others."""
    name = f" {Block.name_in(entry.name)}"
    if name[1:] == " ".join(typed):
        return 0
    return 1 + sum([f" {word}" not in name for word in typed])


def _test(wanted: str) -> Callable[[tuple[str, ...]], bool]:
    options = [fold(it) for it in wanted.split(",") if it.strip()]
    ranges = [(int(it[1]), int(it[2])) for it in map(_RANGE.fullmatch, options) if it]

    @cache
    def passes(values: tuple[str, ...]) -> bool:
        numbers = [number for number in map(_number, values) if number is not None]
        in_range = any(low <= it <= high for it in numbers for low, high in ranges)
        return not options or in_range or any(fold(it) in options for it in values)

    return passes


def _bare(text: str) -> str:
    """Text without case or accents."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", fold(text))
    return "".join(it for it in letters if not unicodedata.combining(it))


def _number(value: str) -> float | None:
    found = _FRACTION.fullmatch(value)
    return int(found[1]) / int(found[2] or 1) if found else None


@lru_cache(maxsize=1024)
def _order(value: str) -> tuple[bool, float, str]:
    """Numbers by size, and then words."""
    number = _number(value)
    return number is None, number or 0, fold(value)


def _listing(layout: Library, block: Block) -> Listing:
    if block.members:
        size = len(block.members)
        return Listing(block.key, block.name, "roster", f"the whole roster of {size}", 1)
    kind, fields = block.fields.get("kind", "npc").lower(), block.fields
    parts = ["Hero"] * block.is_hero
    for part in layout.summary:
        if all(name in fields for _, name, _, _ in Formatter().parse(part) if name):
            parts.append(part.format_map(fields))
    count = block.count or layout.counts.get(kind, 1)
    return Listing(block.key, block.name, kind, " · ".join(parts), count)
