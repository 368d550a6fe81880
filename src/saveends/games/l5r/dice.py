"""The ring die and the skill die, and which of them to keep."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from saveends.basics.errors import InvalidCommand
from saveends.engine.game.dice_rules import DiceRules
from saveends.engine.state.records import Scene
from saveends.games.l5r.sheet import Creature

RING_DIE, SKILL_DIE = 6, 12


class Face(NamedTuple):
    """The symbols on one face. An explosive success counts among its successes."""

    letters: str
    successes: int
    explodes: bool
    opportunity: int
    strife: int


def _faces(letters: str) -> dict[int, Face]:
    return {
        number: Face(it, it.count("S") + it.count("E"), "E" in it, it.count("O"), it.count("T"))
        for number, it in enumerate(letters.split(), 1)
    }


FACES = {
    RING_DIE: _faces("- OT O ST S ET"),
    SKILL_DIE: _faces("- - O O O ST ST S S SO ET E"),
}
"""By a die's sides, then by the number that the face is typed as."""


def read_letters(word: str, sides: int) -> int:
    """The number of the face that shows these symbols, in any order."""
    for number, face in FACES[sides].items():
        if sorted(face.letters) == sorted(word.upper()):
            return number
    known = ", ".join(dict.fromkeys(face.letters for face in FACES[sides].values()))
    die = "ring" if sides == RING_DIE else "skill"
    raise InvalidCommand(f'A {die} die has no face "{word}". Give 1 to {sides}, or {known}.')


def shown(dice: Sequence[int], numbers: Sequence[int]) -> list[Face]:
    """What each die shows."""
    return [FACES[sides][number] for sides, number in zip(dice, numbers, strict=True)]


@lru_cache(maxsize=64)
def worth_keeping(face: Face, no_strife: bool) -> bool:
    """Whether the default keeps this face when there is room for it."""
    if face.strife:
        return bool(face.successes) and not no_strife
    return bool(face.successes or face.opportunity)


@lru_cache(maxsize=64)
def preference(sides: int, face: Face) -> tuple[int, ...]:
    """Sorts faces from the one that the default would most like to keep."""
    return -face.successes, -sides * face.explodes, face.strife, -face.opportunity


def default_keep(
    dice: Sequence[int], faces: Sequence[Face], limit: int, no_strife: bool
) -> list[int]:
    """The indexes to keep: most successes, then least strife, then most opportunity."""
    ranks = list(map(preference, dice, faces))
    open_to = [index for index, face in enumerate(faces) if not (no_strife and face.strife)]
    best = sorted(open_to, key=ranks.__getitem__)[:limit]
    return sorted([index for index in best if worth_keeping(faces[index], no_strife)] or best[:1])


class Dice(DiceRules[Creature, Scene]):
    """Faces are typed by their symbols or their numbers."""

    calls = {
        "successes": "the successes kept, for each roll in turn",
        "strife": "the strife symbols kept",
        "opportunity": "the opportunity kept",
        **DiceRules.calls,
        "total": "the same as successes",
    }

    def read_face(self, word: str, sides: int) -> int:
        if word.isdecimal() or sides not in FACES:
            return super().read_face(word, sides)
        return read_letters(word, sides)
