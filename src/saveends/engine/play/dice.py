"""Checks: rolls that are about to be made, which turn faces into a result."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from hashlib import blake2b
from itertools import accumulate
from math import prod
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from saveends.basics.forms import read_choice, read_whole
from saveends.engine.state import Creature
from saveends.engine.state.events import Roll
from saveends.engine.state.messages import EffectRef, Message, Reason
from saveends.rules.amounts import read_amount


def seeded_face(seed: int, counter: int, sides: int) -> int:
    """A face that depends only on the seed and the count of dice so far, as replays need."""
    digest = blake2b(b"%d:%d" % (seed, counter), digest_size=8).digest()
    return int.from_bytes(digest) % sides + 1


class Deferred(Exception):
    """A roll is left for later. Whatever wanted it becomes a badge."""


Throw = tuple[int, ...] | dict[str, str]
"""The faces of a check's dice, or else what the table announced, such as {"total": "17"}."""


Chance = Fraction | float
Branches = list[tuple[Chance, Throw]]


@lru_cache(maxsize=256)
def ways_to_roll(dice: tuple[int, ...]) -> dict[int, int]:
    """For each sum of these dice, how many throws give it."""
    ways = [1]
    for sides in dice:
        sums = [0, *accumulate(ways + [0] * (sides - 1))]
        ways = [sums[end] - sums[max(0, end - sides)] for end in range(1, len(sums))]
    return dict(enumerate(ways, len(dice)))


def _ways_to_add(amounts: Sequence[str]) -> Counter[int]:
    """For each sum of amounts such as `1d4` and `-1d6`, how many throws give it."""
    sums = Counter({0: 1})
    for text in amounts:
        amount, sign = read_amount(text.lstrip("+-")), -1 if text.startswith("-") else 1
        earlier, sums = sums, Counter()
        for natural, ways in ways_to_roll(amount.dice).items():
            for so_far, earlier_ways in earlier.items():
                sums[so_far + sign * max(0, natural + amount.flat)] += ways * earlier_ways
    return sums


def faces_for(dice: tuple[int, ...], natural: int) -> tuple[int, ...]:
    """One way for these dice to make this sum."""
    spare, faces = natural - len(dice), []
    for sides in dice:
        faces.append(1 + min(spare, sides - 1))
        spare -= faces[-1] - 1
    return tuple(faces)


class Check(Struct):
    """A roll about to be made, with everything that bears on it already worked out.

    As it stands it adds up its dice. Games subclass it to give results of their own.
    """

    calls: ClassVar[tuple[str, ...]] = ("total",)
    """What the table may announce in place of the dice."""
    passes: ClassVar[tuple[str, ...]] = ("success",)
    """The results that count as making it."""
    landmarks: ClassVar[tuple[int, ...]] = ()
    """Totals above the target, from each of which up it has a better result still."""

    who: Creature
    purpose: Message
    dice: tuple[int, ...]
    bonus: int = 0
    target: int | None = None
    against: str | None = None
    reasons: Sequence[Reason] = ()
    fixed: str | None = None
    """The result that a rule gives it, whatever its dice."""
    unrolled: tuple[str, ...] = ()
    """In a preview, the dice that modifiers will add to its bonus, such as `-1d4`."""

    @property
    def key(self) -> str:
        """Which of its roller's rolls this is: the same however its numbers change."""
        return _key_of(self.purpose)

    @property
    def keeps(self) -> str | None:
        """`higher` or `lower`, if two of its dice are rolled for one place."""
        return None

    def judge(self, natural: int | None, total: int) -> str:
        """The result: a word or, with nothing to reach, the total.

        `natural` is the dice alone, which an announced total does not always tell.
        """
        if self.target is None:
            return str(total)
        return "success" if total >= self.target else "failure"

    def announced(self, called: dict[str, str]) -> tuple[int | None, str]:
        """The total and result that the table called out. A total has its modifiers in it."""
        total = read_whole("total", called["total"])
        return total, self.judge(self.natural_in(total), total)

    def natural_in(self, total: int) -> int | None:
        """What the dice showed, if they and the bonus can make this total."""
        natural = total - self.bonus
        return natural if len(self.dice) <= natural <= sum(self.dice) else None

    def _word(self, natural: int) -> str:
        return self.fixed or self.judge(natural, natural + self.bonus)

    def odds(self) -> dict[str, Chance]:
        """The chance of each result or, for a roll that has only a total, of each total."""
        counts: Counter[str] = Counter()
        for extra, extra_ways in _ways_to_add(self.unrolled).items():
            check = replace(self, bonus=self.bonus + extra) if extra else self
            for natural, ways in ways_to_roll(self.dice).items():
                counts[check._word(natural)] += ways * extra_ways
        whole = counts.total()
        return {word: Fraction(ways, whole) for word, ways in counts.items()}

    def branches(self, *sharing: "Check") -> Branches:
        """A throw for each way that this check, and any that share its dice, can come out."""
        found: dict[tuple[str, ...], list[int]] = {}
        for natural, ways in ways_to_roll(self.dice).items():
            words = tuple(check._word(natural) for check in (self, *sharing))
            found.setdefault(words, [0, natural])[0] += ways
        whole = prod(self.dice)
        return [(Fraction(ways, whole), faces_for(self.dice, at)) for ways, at in found.values()]

    def read(self, throw: Throw) -> Roll:
        """The roll that this throw makes."""
        total: int | None
        if isinstance(throw, dict):
            faces: tuple[int, ...] = ()
            total, result = self.announced(throw)
        else:
            faces, natural = throw, sum(throw)
            total = natural + self.bonus
            result = self.judge(natural, total)
        return Roll(
            self.who.name,
            self.purpose,
            faces,
            total,
            self.fixed or result,
            self.target,
            self.against,
            self.reasons,
        )


class AmountRoll(Check):
    """Dice that give an amount, such as damage, once for all who receive it."""


class ExtraDice(Check):
    """Dice that join another roll's, and so have no result of their own to announce."""

    calls = ()


class SavingThrow(Check):
    """A check that the table may answer with saved=yes, no or later."""

    calls = ("saved", "total")

    def announced(self, called: dict[str, str]) -> tuple[int | None, str]:
        if "saved" not in called:
            return super().announced(called)
        return None, "success" if read_saved(called["saved"]) else "failure"


def read_saved(word: str) -> bool:
    """Whether an announced save was made. One left for later raises `Deferred`."""
    word = read_choice("saved", word, ("yes", "no", "later"))
    if word == "later":
        raise Deferred
    return word == "yes"


def _key_of(purpose: Message) -> str:
    parts = [purpose.code]
    for it in purpose.details.values():
        if isinstance(it, EffectRef):
            parts.append(str(it.effect.id))
        else:
            parts.append(_key_of(it) if isinstance(it, Message) else str(it))
    return "/".join(parts)
