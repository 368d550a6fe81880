"""What an ability's printed words say of its targets. Its aim is such as `Melee 1; Two enemies`."""

import re

from saveends.games.draw_steel.sheet import Creature

_NUMBERS = ("One", "Two", "Three", "Four", "Five")
_SO_MANY = re.compile(rf"(?:^|; )({'|'.join(_NUMBERS)}) \w+(?: or \w+)?$")
_TESTS_ENEMIES = re.compile(r"\b[Ee]ach (?:target )?enemy\b[^.,]* makes [^.]*\btest\b")
_ANYONE_ELSE = r"target|creature|enem|\ball(?:y|ies)\b"


def most_targets(aim: str) -> int | None:
    """How many targets it has, if it gives a number."""
    found = _SO_MANY.search(aim)
    return _NUMBERS.index(found[1]) + 1 if found else None


def allows(aim: str, user: Creature, other: Creature) -> bool:
    """Whether a creature could be among its targets."""
    words = set(re.findall(r"self|all(?:y|ies)|enem|creature", aim.lower()))
    if "creature" in words or not words:
        return True
    if other.name == user.name:
        return "self" in words
    return bool(words & ({"ally", "allies"} if other.side == user.side else {"enem"}))


def is_hostile(aim: str) -> bool:
    """Whether it names an enemy, or whoever triggered the ability."""
    return bool(re.search("triggering|enemy", aim.lower()))


def reaches_others(aim: str) -> bool:
    """Whether it says anything but `Self`."""
    return not {"self", ""}.issuperset(aim.lower().split("; "))


def names_others(effect: str, aim: str | None) -> bool:
    """Whether an effect speaks of its target or, if no aim is printed, of anyone but its user."""
    return bool(re.search("the target" if aim else _ANYONE_ELSE, effect.lower()))


def tests_only_enemies(effect: str) -> bool:
    """Whether an effect's test is for the enemies among its targets."""
    return bool(_TESTS_ENEMIES.search(effect))
