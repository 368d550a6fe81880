"""Searching stat blocks, by words and by the filters that their game's display.toml names."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from functools import cache, lru_cache
from string import Formatter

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
    filters: dict[str, list[str]]
    """Each filter, with the values that the library has for it."""


class Catalogue:
    """Stat blocks made ready to search. They need no abilities or traits."""

    def __init__(self, game: AnyGame, blocks: Iterable[Block]) -> None:
        self._layout = display_of(game).library
        self._blocks = [block for block in blocks if not block.shared_by]
        self._values = {
            label: _column(self._blocks, it.field, it.values)
            for label, it in self._layout.filters.items()
        }

    def __len__(self) -> int:
        return len(self._blocks)

    def search(
        self, words: str = "", filters: Mapping[str, object] = {}, start: int = 0, limit: int = 50
    ) -> Found:
        """The blocks that have every word, in a name or in a filter's value, and pass each filter.

        A filter takes values with commas between them, of which any will do, or a range: `1-3`.
        """
        blocks, places = self._blocks, list(range(len(self._blocks)))
        for key, wanted in filters.items():
            values, passes = self._values[self._label(key)], _test(str(wanted))
            places = [place for place in places if passes(values[place])]
        columns, typed = self._values.values(), _bare(words).split()
        for word in typed:
            named = {it for column in columns for it in set(column) if _starts(word, it)}
            places = [
                place
                for place in places
                if word in _bare(blocks[place].key) or any(it[place] in named for it in columns)
            ]
        first = next(iter(columns), [()] * len(blocks))

        def rank(place: int) -> tuple[object, ...]:
            block, name = blocks[place], _bare(blocks[place].name)
            fit = (name != " ".join(typed), not all(it in name for it in typed)) if typed else ()
            return (
                fit,
                not block.members,
                not block.is_hero,
                _order("".join(first[place][:1])),
                name,
            )

        places.sort(key=rank)
        listed = [_listing(self._layout, blocks[it]) for it in places[start : start + limit]]
        return Found(listed, len(places), self.filters())

    def filters(self) -> dict[str, list[str]]:
        """Each filter, with its values in order."""
        return {
            label: sorted({it for values in set(column) for it in values}, key=_order)
            for label, column in self._values.items()
        }

    def _label(self, key: str) -> str:
        labels = {as_key(label): label for label in self._values}
        if as_key(key) not in labels:
            raise InvalidCommand(unknown("filter", key, labels))
        return labels[as_key(key)]


def _column(
    blocks: list[Block], field: str, read: Callable[[str], tuple[str, ...]]
) -> list[tuple[str, ...]]:
    """Each block's values for one filter. Few texts differ, so each is read once."""
    texts = [None if block.members else block.fields.get(field, "") for block in blocks]
    values = {text: () if text is None else read(text) for text in set(texts)}
    return [values[text] for text in texts]


def _test(wanted: str) -> Callable[[tuple[str, ...]], bool]:
    options = [fold(it) for it in wanted.split(",") if it.strip()]
    ranges = [(int(it[1]), int(it[2])) for it in map(_RANGE.fullmatch, options) if it]

    @cache
    def passes(values: tuple[str, ...]) -> bool:
        numbers = [number for number in map(_number, values) if number is not None]
        in_range = any(low <= it <= high for it in numbers for low, high in ranges)
        return not options or in_range or any(fold(it) in options for it in values)

    return passes


def _starts(word: str, values: tuple[str, ...]) -> bool:
    return any(f" {word}" in f" {_bare(it)}" for it in values)


@lru_cache(maxsize=32768)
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
