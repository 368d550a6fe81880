"""A check's pool and TN, and what kept dice or an announced result come to."""

from collections.abc import Sequence
from operator import attrgetter
from typing import ClassVar

from saveends.basics.errors import InvalidCommand
from saveends.basics.forms import read_whole
from saveends.engine.play.dice import Branches, Chance, Check, Throw, read_saved
from saveends.engine.state.events import Roll, Symbols
from saveends.engine.state.messages import Reason
from saveends.engine.state.situation import Situation
from saveends.games.l5r.dice import RING_DIE, SKILL_DIE, shown
from saveends.games.l5r.odds import Pool
from saveends.games.l5r.spends import Wish

_LETTERS = attrgetter("letters")


class KeptRoll(Roll, frozen=True, tag="roll"):
    """A roll whose `total` is its successes. It adds no field, so reads back as any other."""

    def _count(self, name: str) -> int:
        return self.symbols.counts.get(name, 0) if self.symbols else 0

    @property
    def passed(self) -> bool:
        """Whether it reached its TN."""
        return self.result == "success"

    @property
    def bonus(self) -> int:
        """Its bonus successes, Fire stance's included."""
        return self._count("bonus")

    @property
    def opportunity(self) -> int:
        """The opportunity that was kept."""
        return self._count("opportunity")

    @property
    def strife(self) -> int:
        """The strife symbols that were kept."""
        return self._count("strife")


class SkillCheck(Check):
    """`dice` is the pool and `target` the TN. Once it is thrown, explosions join `dice`."""

    calls: ClassVar[tuple[str, ...]] = ("successes", "strife", "opportunity", "total")
    limit: int = 1
    """How many dice of the pool may be kept."""
    no_strife: Sequence[Reason] = ()
    """Why no die that shows strife may be kept, if none may."""
    bonus_per_strife: int = 0
    at: Situation = Situation()
    kept: tuple[int, ...] = ()
    other: str | None = None
    """Whom its opportunity reaches, unless a spend names another."""
    conditions: tuple[str, ...] = ()
    """Those that its roller had before it, which are the ones that a spend can name."""
    wishes: Sequence[Wish] = ()
    """What its opportunity is to buy."""
    prices: tuple[int, ...] = ()
    """The amounts of opportunity, rising, from each of which up it buys something more."""

    # What it has come to, once it is made.
    passed: bool = False
    strife_given: int = 0
    bought: tuple[str, ...] = ()
    left: int = 0
    """The opportunity that has bought nothing yet."""

    @property
    def pool(self) -> Pool:
        """What the odds depend on."""
        ring, skill = self.dice.count(RING_DIE), self.dice.count(SKILL_DIE)
        return Pool(ring, skill, self.limit, bool(self.no_strife), self.bonus_per_strife)

    def odds(self) -> dict[str, Chance]:
        passing = self.pool.reaches(self.target or 0)
        return {"failure": 1 - passing, "success": passing}

    def branches(self, *sharing: Check) -> Branches:
        """By bonus successes, and by which of its prices the opportunity reaches."""
        found: Branches = []
        poorer: dict[int, float] = {}
        for least, bound in zip((0, *self.prices), (*self.prices, 0), strict=True):
            chances = self.pool.successes(self.target or 0, opportunity_under=bound)
            found += [
                (chance - poorer.get(n, 0), {"successes": str(n), "opportunity": str(least)})
                for n, chance in chances.items()
            ]
            poorer = chances
        return found

    def read(self, throw: Throw) -> KeptRoll:
        total: int | None
        earned = 0
        if isinstance(throw, dict):
            total, result = self.announced(throw)
            opportunity, strife = read_count(throw, "opportunity"), read_count(throw, "strife")
            numbers: tuple[int, ...] = ()
            faces = []
        else:
            numbers, faces = throw, shown(self.dice, throw)
            total = opportunity = strife = 0
            for face in map(faces.__getitem__, self.kept):
                total += face.successes
                opportunity += face.opportunity
                strife += face.strife
                earned += face.explodes
            result = self.judge(None, total)
        spare = 0 if total is None else total - (self.target or 0)
        bonus = max(0, spare) + strife * self.bonus_per_strife if result == "success" else 0
        counts = {"bonus": bonus, "opportunity": opportunity, "strife": strife}
        symbols = Symbols(counts, tuple(map(_LETTERS, faces)), len(faces) - earned, self.kept)
        return KeptRoll(
            *(self.who.name, self.purpose, numbers, total, result, self.target, self.against),
            *(self.reasons, symbols),
        )

    def announced(self, called: dict[str, str]) -> tuple[int | None, str]:
        key = "successes" if "successes" in called else "total"
        if key not in called:
            raise InvalidCommand(
                "An announced check needs its successes, as in successes=2.",
                plain="Tap the successes too.",
            )
        total = read_count(called, key)
        return total, self.judge(None, total)


class Resistance(SkillCheck):
    """A check that the table may also answer with saved=yes, no or later."""

    calls = (*SkillCheck.calls, "saved")

    def branches(self, *sharing: Check) -> Branches:
        odds = self.odds()
        return [(odds["failure"], {"saved": "no"}), (odds["success"], {"saved": "yes"})]

    def announced(self, called: dict[str, str]) -> tuple[int | None, str]:
        if "saved" not in called:
            return super().announced(called)
        result = "success" if read_saved(called["saved"]) else "failure"
        return super().announced(called)[0] if called.keys() & _TOTALS else None, result


_TOTALS = ("successes", "total")


def read_count(called: dict[str, str], key: str) -> int:
    """An announced number of symbols; 0 if none was announced."""
    if (count := read_whole(key, called.get(key, "0"))) < 0:
        raise InvalidCommand(f"{key} must be at least 0, not {count}.")
    return count
