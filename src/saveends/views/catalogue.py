"""Searching stat blocks, by words and by the filters that their game's display.toml names."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache, lru_cache, partial
from itertools import chain
from string import Formatter

from msgspec import Struct

from saveends.basics.errors import InvalidCommand, unknown
from saveends.basics.forms import as_key
from saveends.basics.names import fold, without_accents
from saveends.engine.game.definition import AnyGame
from saveends.engine.state.records import Block
from saveends.views.display import Filter, Library, display_of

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


class _Entry(Struct, frozen=True, gc=False):
    block: Block
    name: str
    """Its key, without case or accents."""
    values: tuple[tuple[str, ...], ...]
    """What it has for each filter."""


class Catalogue:
    """Stat blocks made ready to search. They need no abilities or traits."""

    def __init__(self, game: AnyGame, blocks: Iterable[Block]) -> None:
        self._layout = display_of(game).library
        listed = [block for block in blocks if not block.shared_by]
        columns = [_column(listed, it) for it in self._layout.filters.values()]
        names = [_bare(block.key) for block in listed]
        rows = zip(listed, names, *columns, strict=True)
        self._entries = sorted((_Entry(row[0], row[1], row[2:]) for row in rows), key=_usual_order)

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
        labels = list(self._layout.filters)
        for key, wanted in filters.items():
            column, passes = _place_of(key, labels), _test(str(wanted))
            found = [it for it in found if passes(it.values[column])]
        kinds = [{it.values[column] for it in every} for column in range(len(labels))]
        typed = _bare(words).replace(",", " ").split()
        for word in typed:
            begun = {values for values in chain(*kinds) if _begins(word, values)}
            found = [it for it in found if word in it.name or not begun.isdisjoint(it.values)]
        if typed:
            found = sorted(found, key=partial(_distance, typed))
        options = {
            label: sorted(set(chain(*values)), key=_order)
            for label, values in zip(labels, kinds, strict=True)
        }
        listed = [_listing(self._layout, it.block) for it in found[start : start + limit]]
        return Found(listed, len(found), len(every), options)


def _column(blocks: list[Block], it: Filter) -> list[tuple[str, ...]]:
    """Each block's values for one filter. Few texts differ, so each is read once."""
    values = cache(it.values)
    return [() if block.members else values(block.fields.get(it.field, "")) for block in blocks]


def _place_of(key: str, labels: list[str]) -> int:
    keys = [as_key(label) for label in labels]
    if as_key(key) not in keys:
        raise InvalidCommand(unknown("filter", key, keys))
    return keys.index(as_key(key))


def _begins(word: str, values: tuple[str, ...]) -> bool:
    return any(f" {word}" in f" {_bare(value)}" for value in values)


def _usual_order(entry: _Entry) -> tuple[object, ...]:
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
    return text.lower() if text.isascii() else without_accents(fold(text))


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
    parts = ["Hero"] if block.is_hero else []
    for part in layout.summary:
        if all(name in fields for _, name, _, _ in Formatter().parse(part) if name):
            parts.append(part.format_map(fields))
    count = block.count or layout.counts.get(kind, 1)
    return Listing(block.key, block.name, kind, " · ".join(parts), count)
