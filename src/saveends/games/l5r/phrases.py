"""The wordings that an announced result may use, beyond damage and conditions."""

import re
from collections.abc import Iterator

from saveends.basics.forms import read_whole
from saveends.engine.grammar import Grammar, Phrase
from saveends.engine.play import health
from saveends.engine.play.results import Blow, Damage, Part, Parts
from saveends.engine.state.messages import message
from saveends.games.l5r import strain, wounds
from saveends.games.l5r.sheet import RINGS
from saveends.rules.amounts import AMOUNT, read_amount

_PLUS = r" (?:plus|\+) (?:your |the |any )?bonus successes"


class RolledBlow(Blow):
    """A result that a check has earned, with so many bonus successes."""

    bonus: int = 0


def _bonus(blow: Blow) -> int:
    """The bonus successes behind a blow. If the table made the check, they are its to add."""
    if isinstance(blow, RolledBlow):
        return blow.bonus
    blow.fight.hand_over(message("l5r.bonus-unknown", blow.target))
    return 0


class DamagePlusBonus(Damage, frozen=True):
    """Damage that bonus successes add to."""

    def roll(self, blow: Blow) -> int:
        return super().roll(blow) + _bonus(blow)


class Strain(Part, frozen=True):
    """Fatigue or strife, which armor does not reduce."""

    pool: str
    amount: int
    plus_bonus: bool = False

    def land(self, blow: Blow) -> None:
        amount = self.amount + (_bonus(blow) if self.plus_bonus else 0)
        if self.pool == "strife":
            strain.take_strife(blow.fight, blow.target, amount, ())
        else:
            health.hurt(blow.fight, blow.target, health.Harm(amount, at=blow.at, fixed=True))


class CriticalStrike(Part, frozen=True):
    """A critical strike."""

    severity: int
    plus_bonus: bool = False

    def land(self, blow: Blow) -> None:
        if not blow.target.dead:
            severity = self.severity + (_bonus(blow) if self.plus_bonus else 0)
            wounds.critical_strike(blow.fight, blow.target, severity)


class Wound(Part, frozen=True):
    """A wound, on a named ring or on the stance's."""

    condition: str
    ring: str | None

    def land(self, blow: Blow) -> None:
        wounds.wound(blow.fight, blow.target, self.condition, self.ring)


def _damage_plus_bonus(match: re.Match[str]) -> Parts:
    return (DamagePlusBonus(read_amount(match["amount"]), match["type"]),)


class StrainGrammar(Grammar):
    """Reads `5 damage plus bonus successes; 2 strife; critical 6; prone`."""

    def phrases(self) -> Iterator[Phrase]:
        typed = rf"(?: (?P<type>{self.type}))?"
        yield rf"(?P<amount>{AMOUNT}){typed}(?: damage)?,?{_PLUS}", _damage_plus_bonus
        yield rf"(?P<amount>{AMOUNT}){_PLUS}{typed} damage", _damage_plus_bonus
        yield (
            rf"(\d+) (fatigue|strife)(,?{_PLUS})?",
            lambda m: (Strain(m[2], read_whole(m[2], m[1]), bool(m[3])),),
        )
        yield (
            rf"crit(?:ical)?(?: strike)? (\d+)(,?{_PLUS})?",
            lambda m: (CriticalStrike(read_whole("severity", m[1]), bool(m[2])),),
        )
        yield (
            rf"(lightly|severely)[- ]wounded(?: \(({'|'.join(RINGS)})\))?",
            lambda m: (Wound(f"{m[1]}-wounded", m[2]),),
        )
        yield from super().phrases()
