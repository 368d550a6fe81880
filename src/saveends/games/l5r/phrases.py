"""The wordings that an announced result may use, beyond damage and conditions."""

from collections.abc import Iterator

from saveends.basics.forms import read_whole
from saveends.engine.grammar import Grammar, Phrase
from saveends.engine.play import health
from saveends.engine.play.results import Blow, Part
from saveends.games.l5r import strain, wounds
from saveends.games.l5r.sheet import RINGS


class Strain(Part, frozen=True):
    """Fatigue or strife, which armor does not reduce."""

    pool: str
    amount: int

    def land(self, blow: Blow) -> None:
        if self.pool == "strife":
            strain.take_strife(blow.fight, blow.target, self.amount, ())
        else:
            health.hurt(blow.fight, blow.target, health.Harm(self.amount, at=blow.at, fixed=True))


class CriticalStrike(Part, frozen=True):
    """A critical strike."""

    severity: int

    def land(self, blow: Blow) -> None:
        if not blow.target.dead:
            wounds.critical_strike(blow.fight, blow.target, self.severity)


class Wound(Part, frozen=True):
    """A wound, on a named ring or on the stance's."""

    condition: str
    ring: str | None

    def land(self, blow: Blow) -> None:
        wounds.wound(blow.fight, blow.target, self.condition, self.ring)


class StrainGrammar(Grammar):
    """Reads `5 damage; 2 strife; critical 6; prone`."""

    def phrases(self) -> Iterator[Phrase]:
        yield r"(\d+) (fatigue|strife)", lambda m: (Strain(m[2], read_whole(m[2], m[1])),)
        yield (
            r"crit(?:ical)?(?: strike)? (\d+)",
            lambda m: (CriticalStrike(read_whole("severity", m[1])),),
        )
        yield (
            rf"(lightly|severely)[- ]wounded(?: \(({'|'.join(RINGS)})\))?",
            lambda m: (Wound(f"{m[1]}-wounded", m[2]),),
        )
        yield from super().phrases()
