"""The words of `until=`."""

import re
from functools import lru_cache

from saveends.basics import limits
from saveends.basics.errors import InvalidCommand, unknown
from saveends.basics.forms import read_whole

PLAIN_WORDS = ("save", "eot", "turn", "round", "next-round", "encounter", "removed")
NAMING_WORDS = ("end", "start", "down")
_SECONDS = {"d": 86400, "h": 3600, "m": 60, "s": 1}
_SPAN = r"(\d{1,9}) ?(d|days?|h|hrs?|hours?|m|mins?|minutes?|s|secs?|seconds?)"


def read_time(text: str) -> int:
    """The seconds in `10m` or `1h30m`."""
    if not re.fullmatch(f"(?:{_SPAN} ?)+", text.lower()):
        raise InvalidCommand(f'"{text}" is not a length of time. Try 30s, 10m, 1h or 2d.')
    spans = re.findall(_SPAN, text.lower())
    for count, _ in spans:
        limits.within(int(count), limits.NUMBER, "for a number")
    return sum(int(count) * _SECONDS[unit[0]] for count, unit in spans)


def time_text(seconds: int) -> str:
    """`1h30m`."""
    parts = []
    for unit, size in _SECONDS.items():
        count, seconds = divmod(seconds, size)
        parts += [f"{count}{unit}"] if count else []
    return "".join(parts) or "0s"


@lru_cache(maxsize=1024)
def read_duration(text: str) -> tuple[str, str, int]:
    """A duration's kind, the name in it and the number in it."""
    head, _, tail = re.sub(r"(?i)^(\d+) ?rounds?$", r"rounds:\1", text).partition(":")
    kind = {"save-ends": "save", "save ends": "save"}.get(head.lower(), head.lower())
    if kind in PLAIN_WORDS and not tail:
        return kind, "", 0
    if kind in NAMING_WORDS and tail:
        return kind, tail, 0
    if kind == "rounds" and tail:
        if (count := read_whole("rounds", tail)) < 1:
            raise InvalidCommand(f"rounds must be at least 1, not {tail}.")
        return kind, "", count
    if text[:1].isdigit():
        return "time", "", read_time(text)
    forms = [*PLAIN_WORDS, *(f"{word}:WHO" for word in NAMING_WORDS), "rounds:N", "10m"]
    raise InvalidCommand(unknown("duration", text, forms))
