"""A tier's text, with its owner's numbers and bonuses worked in."""

import re
from typing import NamedTuple

from saveends.games.draw_steel.forge_steel.build import Build
from saveends.games.draw_steel.sheet import CHARACTERISTICS, DAMAGE_TYPES

_BY_LETTER = {name[0]: name for name in CHARACTERISTICS}
_BELOW_HIGHEST = {"weak": 2, "average": 1, "avg": 1, "strong": 0}
_TIMES = {"twice": 2, "three times": 3, "four times": 4, "five times": 5}

_WORD = rf"(?i:{'|'.join(CHARACTERISTICS)})"
_NAME = rf"{_WORD}|[MARIP]"
_SCORE = rf"(?:\d{{1,3}} ?[x×*]? ?)?(?:{_NAME})\b"
_SCORES = rf"{_SCORE}(?:(?:, or |, | or ){_SCORE}){{0,4}}"
_OWN = rf"(?:(?:{'|'.join(_TIMES)}) )?your (?:level|(?:{_NAME}|highest characteristic) score)"
_TERM = rf"(?:\d{{1,3}}d\d{{1,3}}|{_SCORES}|{_OWN}|\d{{1,7}})"
_SUM = rf"{_TERM}(?: ?[-+] ?{_TERM}){{0,5}}"
_TYPE = rf"(?i:{'|'.join(DAMAGE_TYPES)})"

_POTENCY = re.compile(r"\b([MARIP]) ?< ?[\[({]?(?i:(weak|average|avg|strong))[\])}]?(?: (?=[,.]))?")
_AFTER_POTENCY = re.compile(r"((?:^|; ?)[MARIP] ?< ?-?\d+) ?[,.;](?= \w)")
"""Whatever mark parts a potency from what it guards, a semicolon included."""
_DAMAGE = re.compile(
    rf"(?P<lead>[^\d]*? takes )?(?P<sum>{_SUM})"
    r"(?P<types>(?: [a-zA-Z,]+){0,16}?) (?:damage|dmg)\.?"
)
_SPLIT_DAMAGE = re.compile(rf"^(\d+) damage (?=\+ {_SCORES} damage)")
_EQUAL_TO = re.compile(
    rf"\b(?P<what>(?:{_TYPE} )?(?i:damage|weakness)) equal to (?P<sum>{_SUM})(?=$|[.,]| \()"
)
_MEASURED = re.compile(
    r"(?:a (?P<squares>number of squares)|a bonus|(?P<amount>(?<=by )an amount))"
    rf" equal to (?P<sum>(?:\d{{1,3}} \+ )?{_OWN})"
    r"(?=$|[.,]| instead| and you| toward| away)"
)
_BEST_OF_TWO = re.compile(rf"equal to your ({_WORD}) or ({_WORD}) score \(your choice\)")
_PRIMORDIAL = re.compile(r"(?:(?<=deals )|damage of )your primordial damage type")
_PRIMORDIAL_IS = re.compile(rf"Your primordial damage type is ({_TYPE})\.")
_ADDED = re.compile(rf"\b\d{{1,7}} ?\+ ?(?:{_SCORES}|{_OWN})(?! ?[-+<])")


class _Amount(NamedTuple):
    dice: tuple[str, ...]
    number: int

    def plus(self, other: "_Amount") -> "_Amount":
        return _Amount(self.dice + other.dice, self.number + other.number)

    def __str__(self) -> str:
        if not self.dice:
            return str(max(0, self.number))
        sign = "-" if self.number < 0 else "+"
        return " + ".join(self.dice) + (f" {sign} {abs(self.number)}" if self.number else "")


def worked_out(text: str, build: Build, bonus: int) -> str:
    """A result in numbers. The bonus goes to the damage that it opens with, if any."""
    text = _AFTER_POTENCY.sub(r"\1", _potencies(text, build))
    first, *rest = [it.strip() for it in text.split(";") if it.strip()] or [""]
    if opening := _DAMAGE.fullmatch(_SPLIT_DAMAGE.sub(r"\1 ", first)):
        total = _amount(opening["sum"], build).plus(_Amount((), bonus))
        for clause in list(rest):
            # More damage of the same type, or of none, is part of the one blow.
            more = _DAMAGE.fullmatch(clause)
            if more and not more["lead"] and more["types"] in ("", opening["types"]):
                total = total.plus(_amount(more["sum"], build))
                rest.remove(clause)
        first = f"{opening['lead'] or ''}{total}{opening['types'].lower()} damage"
    return "; ".join(_in_numbers(clause, build) for clause in (first, *rest))


def _potencies(text: str, build: Build) -> str:
    """Any text, with numbers for the weak, average and strong of its potencies."""
    highest = max(build.scores.values())
    return _POTENCY.sub(lambda it: f"{it[1]} < {highest - _BELOW_HIGHEST[it[2].lower()]}", text)


def in_prose(text: str, build: Build) -> str:
    """An Effect or a trait, with numbers for its potencies, its distances and its flat bonuses."""

    def plainly(found: re.Match[str]) -> str:
        value = _amount(found["sum"], build).number
        if found["amount"]:
            return str(max(0, value))
        if found["squares"]:
            return "1 square" if value == 1 else f"{max(0, value)} squares"
        return f"a {value:+} bonus" if value >= 0 else found[0]

    def best(found: re.Match[str]) -> str:
        return f"equal to {max(build.scores[it.lower()] for it in found.groups())}"

    if "primordial damage type" in text and (kind := _primordial_type(build)):
        text = _PRIMORDIAL.sub(f"{kind} damage", text)
    return _BEST_OF_TWO.sub(best, _MEASURED.sub(plainly, _potencies(text, build)))


def _primordial_type(build: Build) -> str | None:
    """The type of a stormwight's damage, which a feature of its kit states."""
    stated = (_PRIMORDIAL_IS.match(it.description) for it in build.of_kind("text"))
    return next((found[1] for found in stated if found), None)


def _in_numbers(clause: str, build: Build) -> str:
    def equal(found: re.Match[str]) -> str:
        what, amount = found["what"].lower(), _amount(found["sum"], build)
        return f"{amount} {what}" if what.endswith("damage") else f"{what} {amount}"

    return _ADDED.sub(lambda it: str(_amount(it[0], build)), _EQUAL_TO.sub(equal, clause))


def _amount(text: str, build: Build) -> _Amount:
    """The value of `2d6 + 3 + M or A`."""
    total = _Amount((), 0)
    for sign, term in re.findall(r"([-+]?) ?([^-+]*[^-+ ])", text):
        if re.fullmatch(r"\d+d\d+", term):
            total = total.plus(_Amount((term,), 0))
        else:
            best = max(_value(it, build) for it in re.split(", or |, | or ", term.lower()))
            total = total.plus(_Amount((), -best if sign == "-" else best))
    return total


def _value(term: str, build: Build) -> int:
    """The value of `3`, `2 x might` or `twice your reason score`."""
    if term.isdecimal():
        return int(term)
    times, _, owned = term.rpartition("your ")
    digits, name = re.findall(r"(\d*) ?[x×*]? ?(\w+)", owned)[0]
    named = {"level": build.level, "highest": max(build.scores.values())}
    value = named[name] if name in named else build.scores[_BY_LETTER[name[0]]]
    return value * _TIMES.get(times.strip(), int(digits or 1))
