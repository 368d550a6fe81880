"""How a stat block is worded, as data: TOML tables from patterns to the options that they give.

    [limit]
    '(?P<daily>[0-9]+)/Day' = {}
    'Once a (?P<period>Round|Rest)' = { usage = "{period:key}" }

The first pattern of a table that fits all of a text reads it. A named group is an option, unless
the pattern's own options use it, or it has the name of another table, which then must read it.
`{period:key}` is that group as a typed word, or as whatever `[meanings]` puts in the word's place.
An option that comes twice is joined, by its entry in `[joints]` or else by a space.
"""

import re
import tomllib
from collections.abc import Iterable, Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from saveends.basics.forms import as_key

_BLANK = re.compile(r"\{([a-z_]+)(:key)?\}")
Options = dict[str, str]


class Layout:
    """The tables of one file. In a pattern, `{name}` stands for any of that list of `words`."""

    def __init__(self, path: Path, **words: Iterable[str]) -> None:
        self._path, self._words = path, {name: "|".join(it) for name, it in words.items()}
        self._compiled = cache(self._compile)

    @cached_property
    def _tables(self) -> dict[str, dict[str, Any]]:
        return tomllib.loads(self._path.read_text(encoding="utf-8"))

    def read(self, table: str, text: str) -> Options | None:
        """The options that a text gives; None if nothing in the table fits it."""
        for pattern, options in self._tables[table].items():
            found = self._compiled(pattern).fullmatch(text)
            if found and (given := self._given(found.groupdict(""), options)) is not None:
                return given
        return None

    def join(self, into: Options, more: Mapping[str, str] | None) -> Options:
        """Add some options to others, leaving out any that is blank."""
        for key, text in (more or {}).items():
            if text := text.strip():
                joint = self._tables["joints"].get(key, " ")
                into[key] = into[key] + joint + text if key in into else text
        return into

    def _compile(self, pattern: str) -> re.Pattern[str]:
        return re.compile(_BLANK.sub(lambda it: f"(?i:{self._words[it[1]]})", pattern))

    def _given(self, groups: Options, options: Options) -> Options | None:
        def fill(blank: re.Match[str]) -> str:
            key = as_key(text := groups[blank[1]])
            return str(self._tables["meanings"].get(key, key)) if blank[2] else text

        given: Options = {}
        used = {name for it in options.values() for name, _ in _BLANK.findall(it)}
        for name, text in groups.items():
            if name in used or not text:
                continue
            inner = self.read(name, text) if name in self._tables else {as_key(name): text}
            if inner is None:
                return None
            self.join(given, inner)
        return self.join(given, {key: _BLANK.sub(fill, it) for key, it in options.items()})
