"""A check of one die, which a second may replace, and which modifiers' dice join afterwards."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

from msgspec.structs import replace

from saveends.engine.play.dice import Branches, Chance, Check, Throw, faces_for, ways_to_roll
from saveends.engine.state.events import Roll
from saveends.engine.state.messages import AppliedRule
from saveends.rules.amounts import read_amount
from saveends.rules.language import Modify


class KeptCheck(Check):
    """Its `dice` are the one die until `gather` has added the rest. It is all one roll."""

    lean: int = 0
    """With 1, the higher of two dice counts, and with -1, the lower."""
    added: tuple[int, ...] = ()
    taken_off: tuple[int, ...] = ()
    """The sides of the dice that modifiers add, and of those that they subtract."""

    @property
    def keeps(self) -> str | None:
        return {1: "higher", -1: "lower"}.get(self.lean)

    def gather(self) -> None:
        """Take in its modifiers' dice. A result that one of them fixes leaves nothing to roll."""
        fixed = None
        for reason in self.reasons:
            if isinstance(reason, AppliedRule) and isinstance(rule := reason.rule, Modify):
                fixed = rule.result or fixed
                if not rule.dice:
                    continue
                amount = read_amount(rule.dice.lstrip("+-"))
                if rule.dice.startswith("-"):
                    self.taken_off += amount.dice
                    self.bonus -= amount.flat
                else:
                    self.added += amount.dice
                    self.bonus += amount.flat
        self.dice = self.dice * (2 if self.lean else 1) + self.added + self.taken_off
        if fixed:
            self.dice, self.fixed = (), fixed

    def natural_in(self, total: int) -> int | None:
        natural, known = total - self.bonus, self.dice and not (self.added or self.taken_off)
        return natural if known and 1 <= natural <= self.dice[0] else None

    def natural_of(self, roll: Roll) -> int | None:
        """What the die that counted showed, if that is known."""
        if roll.faces:
            return roll.faces[0] if roll.kept is None else roll.kept
        return None if roll.total is None else self.natural_in(roll.total)

    def read(self, throw: Throw) -> Roll:
        roll = Roll(
            self.who.name, self.purpose, (), None, "", self.target, self.against, self.reasons
        )
        if not self.dice:
            return replace(roll, result=self.fixed or "", automatic=True)
        if isinstance(throw, dict):
            return super().read(throw)
        own = 2 if self.lean else 1
        natural = min(throw[:own]) if self.lean < 0 else max(throw[:own])
        first_off = own + len(self.added)
        joined = (*throw[own:first_off], *(-face for face in throw[first_off:]))
        total = natural + sum(joined) + self.bonus
        result, kept = self.fixed or self.judge(natural, total), natural if self.lean else None
        return replace(roll, faces=throw, total=total, result=result, kept=kept, joined=joined)

    def _outcomes(self) -> Iterator[tuple[int, int, int, int]]:
        """Each face that can count, sum added and sum taken off, after the ways to roll them."""
        sides = self.dice[0]
        for natural in range(1, sides + 1):
            ways = {0: 1, 1: 2 * natural - 1, -1: 2 * (sides - natural) + 1}[self.lean]
            for more, more_ways in ways_to_roll(self.added).items():
                for less, less_ways in ways_to_roll(self.taken_off).items():
                    yield ways * more_ways * less_ways, natural, more, less

    def _result(self, natural: int, more: int, less: int) -> str:
        return self.fixed or self.judge(natural, natural + more - less + self.bonus)

    def odds(self) -> dict[str, Chance]:
        if not self.dice:
            return {self.fixed or "": Fraction(1)}
        counts: Counter[str] = Counter()
        for ways, *outcome in self._outcomes():
            counts[self._result(*outcome)] += ways
        return {word: Fraction(ways, counts.total()) for word, ways in counts.items()}

    def branches(self, *sharing: Check) -> Branches:
        if not self.dice:
            return [(Fraction(1), ())]
        throws: dict[str, Throw] = {}
        for _, natural, more, less in self._outcomes():
            if (word := self._result(natural, more, less)) not in throws:
                joined = faces_for(self.added, more) + faces_for(self.taken_off, less)
                throws[word] = (natural,) * (2 if self.lean else 1) + joined
        return [(chance, throws[word]) for word, chance in self.odds().items()]
