"""What an ability such as Multiattack is made of, written as `Claw,Claw,Bite|Sting; Ray,Ray`.

Commas part its steps, a bar parts the choices for one step, and a semicolon parts other ways.
`Bite*heads` is a step for each of its counter `heads`, and `Rally>Axe,Axe` a way that is open only
once it has used the bonus action Rally in this turn.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations

from saveends.basics import limits
from saveends.basics.names import fold
from saveends.games.dnd5e.sheet import Creature

Step = tuple[str, ...]
Way = tuple[Step, ...]
MOST_STEPS = 12
USED = "used/"
"""Before an ability's name, what a creature has spent if it has used that since its turn began."""
_COUNTED = re.compile(r"([^,;>*]+)\*([\w-]+)")


@lru_cache(maxsize=1024)
def ways(text: str) -> tuple[Way, ...]:
    """Each way to make it, the usual one first."""
    found = tuple(
        tuple(tuple(map(str.strip, step.split("|"))) for step in way.split(","))
        for way in text.split(";")
    )
    limits.within(max(map(len, found)), MOST_STEPS, "attacks in one action")
    return found


def ways_for(text: str, user: Creature) -> tuple[Way, ...]:
    """The ways that are open to a creature as it stands."""

    def repeated(step: re.Match[str]) -> str:
        return ",".join([step[1]] * min(max(1, user.level_in(step[2])), MOST_STEPS))

    every = [it.rpartition(">") for it in _COUNTED.sub(repeated, text).split(";")]
    open_to = [way for first, _, way in every if not first or USED + first.strip() in user.spent]
    return ways(";".join(open_to or [every[0][2]]))


def holds(text: str, user: Creature, names: Sequence[str]) -> bool:
    """Whether some way has a step for each of these abilities."""
    return any(_covers(way, names) for way in ways_for(text, user))


def _covers(way: Way, names: Sequence[str]) -> bool:
    if not names:
        return True
    fitting = {step: n for n, step in enumerate(way) if fold(names[0]) in map(fold, step)}
    return any(_covers(way[:n] + way[n + 1 :], names[1:]) for n in fitting.values())


_COUNTS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8}
_COUNT = "|".join(_COUNTS)
_NAMES = r"(?P<names>@\d+(?:(?:, or | or |, )@\d+)*)"
_JOINT = r"(?:,? and |, )?(?:it )?"
_STEPS = (
    rf"{_JOINT}(?:makes )?(?P<count>{_COUNT}) {_NAMES} attacks?",
    rf"{_JOINT}makes (?P<count>{_COUNT}) attacks, using {_NAMES} in any combination",
    rf"{_JOINT}(?P<optional>can )?uses? {_NAMES}(?: (?P<count>twice|three times))?",
)
_SWAP = re.compile(
    rf"It can replace (?P<count>one|two|any|the) (?:@(?P<old>\d+) )?attacks? with"
    rf" (?:a use of |an? |one ){_NAMES}(?: attack)?"
)
_PADDING = re.compile(
    r" to cast [^.,]*?(?= or \(B\)|[.,]|$)|\([A-C]\) | if available|, but its destination [^.]*"
)
_ROUTINE = re.compile(r"(?:The [a-z' -]+?|(?P<before>[^.]+), and it) (?P<steps>(?:makes|uses) .*)")


def read(text: str, known: Sequence[str]) -> dict[str, str] | None:
    """The options of a printed action, if it makes use of its creature's `known` abilities."""
    routine, *more = re.split(r"(?<=\.) (?!It can replace)", text, maxsplit=1)
    found = _ROUTINE.fullmatch(routine)
    if not found or (makes := _makes(found["steps"], known)) in ("", "Spellcasting"):
        return None
    effect = f"{found['before']}." if found["before"] else ""
    return {
        "makes": makes,
        "details": routine.rstrip("."),
        "effect": effect,
        "notes": "".join(more),
    }


def _makes(text: str, known: Sequence[str]) -> str:
    text = _PADDING.sub("", text)
    for number, name in sorted(enumerate(known), key=lambda it: -len(it[1])):
        text = re.sub(rf"\b{re.escape(name)}\b", f"@{number}", text)
    text = re.sub(r"(?<=using )(@\d+) and ", r"\1 or ", text)
    first, *swaps = text.removesuffix(".").split(". ")
    found: list[Way] = []
    earned: list[str] = []
    if each_of := re.fullmatch(r"makes as many @(\d+) attacks as it has ([a-z]+)", first):
        return "" if swaps else f"{known[int(each_of[1])]}*{each_of[2]}"
    for words in re.split(r",? or (?:it )?(?=makes|uses)", first):
        steps, *after = re.split(r" if it (?:has )?used @(\d+) this turn$", words)
        if not (each := _read_way(steps, known)):
            return ""
        if after:
            earned += (f"{known[int(after[0])]}>{_spelled(way)}" for way in each)
        else:
            found += each
    for sentence in swaps:
        if not (swap := _SWAP.fullmatch(sentence)):
            return ""
        found += [changed for way in found for changed in _swapped(way, swap, known)]
    fits = found and max(map(len, found)) <= MOST_STEPS and not (earned and swaps)
    return "; ".join(dict.fromkeys([*earned, *map(_spelled, found)])) if fits else ""


def _spelled(way: Way) -> str:
    return ",".join(map("|".join, way))


def _step(names: str, known: Sequence[str]) -> Step:
    return tuple(known[int(it)] for it in re.findall(r"\d+", names))


def _read_way(text: str, known: Sequence[str]) -> list[Way]:
    """The way without what it only can do, and then with that."""
    needed: Way = ()
    optional: Way = ()
    while text:
        if not (found := next(filter(None, (re.match(it, text) for it in _STEPS)), None)):
            return []
        count = 2 if found["count"] == "twice" else _COUNTS[(found["count"] or "one").split()[0]]
        steps, text = (_step(found["names"], known),) * count, text[found.end() :]
        if found.groupdict().get("optional"):
            optional += steps
        else:
            needed += steps
    return [needed, needed + optional] if needed else []


def _swapped(way: Way, swap: re.Match[str], known: Sequence[str]) -> list[Way]:
    new, count = _step(swap["names"], known), _COUNTS.get(swap["count"], 1)
    if swap["count"] == "any":
        return [tuple(step + new for step in way)]
    open_to = [n for n, it in enumerate(way) if not swap["old"] or known[int(swap["old"])] in it]
    return [
        (*(it for n, it in enumerate(way) if n not in gone), new)
        for gone in combinations(open_to, count)
    ]
