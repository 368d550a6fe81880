"""A stat block's keys and values, in the many ways that people write them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any

from saveends.basics.errors import InvalidCommand
from saveends.basics.markup import plain

BLANKS = ("", "-", "–", "—", ".", "none", "n/a")

_SPELLINGS = {
    "might": "m|mgt",
    "agility": "a|agl|agi",
    "reason": "r|rea",
    "intuition": "i|inu",
    "presence": "p|prs",
    "stamina": "maxstamina",
    "roles": "role|organi[sz]ation",
    "immunity": "(damage|condition)?immunit(y|ies)|immune",
    "weakness": "(damage)?weakness(es)?",
    "features": "feature|traits?|abilit(y|ies)",
    "keywords": "keyword",
    "usage": "action|actiontype",
    "distance": "range",
    "target": "targets",
    "effect": "body|intro|text",
    "effects": "sections",
    "name": "label",
    "roll": "powerroll|formula",
    "t1": "t(ier)?(1|one)|low|(≤|<=|=<)11|<12|11(or(lower|less|below|under))?|[012](to)?11",
    "t2": "t(ier)?(2|two)|mid|12(to)?16",
    "t3": r"t(ier)?(3|three)|high|17(\+|or(higher|more|above|over))|(≥|>=)17|>16",
    "crit": r"critical(hit)?|nat(ural)?(19(or)?20|19\+)",
}
_UNRULED = {
    *("type", "featuretype", "icon", "flavor", "metadata", "source"),
    *("scc", "scdc", "itemid", "itemindex", "itemname", "filebasename", "filedpath"),
}


@lru_cache(maxsize=1024)
def meaning(key: str) -> str:
    """The one spelling of a key: `Tier 1` and `≤11` are `t1`, and `Free Strike` is `freestrike`."""
    bare = re.sub(r"[-–—−_\s:*]", "", plain(key).lower())
    return next((name for name, it in _SPELLINGS.items() if re.fullmatch(it, bare)), bare)


class Entries:
    """A mapping whose values are taken out as they are read, so that none can be overlooked."""

    def __init__(self, raw: Mapping[Any, Any]) -> None:
        self._left: dict[str, list[tuple[str, Any]]] = {}
        self.add(raw)

    def add(self, raw: Mapping[Any, Any]) -> None:
        """Take in more keys, such as those of a mapping inside this one."""
        for key, value in raw.items():
            if value or value == 0:
                self._left.setdefault(meaning(str(key)), []).append((str(key), value))

    def __contains__(self, key: str) -> bool:
        return key in self._left

    def among(self, keys: Iterable[str]) -> list[str]:
        """Those of these keys that it has."""
        return [key for key in keys if key in self._left]

    def is_spent(self) -> bool:
        """Whether nothing is left that may bear on play."""
        return _UNRULED.issuperset(self._left)

    def peek(self, key: str) -> Any:
        """A key's first value, which stays."""
        return self._left[key][0][1] if key in self._left else None

    def take(self, key: str) -> Any:
        """A key's first value. Another, under another spelling, stays if it differs."""
        if key not in self._left:
            return None
        pairs = self._left.pop(key)
        value = pairs[0][1]
        if len(pairs) > 1 and (others := [pair for pair in pairs[1:] if pair[1] != value]):
            self._left[key] = others
        return value

    def take_all(self, key: str) -> list[Any]:
        """A key's values, under all its spellings."""
        return [value for _, value in self._left.pop(key, ())]

    def text(self, key: str) -> str:
        """Take a value of any shape, in words."""
        return in_words(self.take(key)) if key in self._left else ""

    def single(self, key: str) -> str:
        """Take a value that must be one word or number."""
        if isinstance(self.peek(key), list | dict):
            written, value = self._left[key][0]
            raise InvalidCommand(f'"{written}" takes one value, but has a list: {in_words(value)}.')
        return self.text(key)

    def words(self, key: str) -> list[str]:
        """Take a list, or one text with commas."""
        if key not in self._left:
            return []
        found = (word.strip() for word in in_words(self.take_all(key)).split(","))
        return [word for word in found if word.lower() not in BLANKS]

    def leftovers(self) -> Iterator[tuple[str, str]]:
        """Each key that was not taken and may bear on play, as written, with its value."""
        for key, pairs in self._left.items():
            if key not in _UNRULED:
                yield from ((plain(written), in_words(value)) for written, value in pairs)


def in_words(value: Any) -> str:
    """Any value as plain text on one line."""
    if isinstance(value, str):
        return plain(value)
    if isinstance(value, list):
        return ", ".join(filter(None, map(in_words, value)))
    if isinstance(value, dict):
        return "; ".join(f"{in_words(key)}: {in_words(item)}" for key, item in value.items())
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value)
