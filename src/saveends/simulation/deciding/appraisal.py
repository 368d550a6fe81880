"""What the changes on a stage are worth to those concerned, in points of health."""

from msgspec import Struct

from saveends.simulation.deciding import rehearsal
from saveends.simulation.deciding.boons import Boon, Boons
from saveends.simulation.deciding.cast import Cast
from saveends.simulation.deciding.rehearsal import Change, Changes
from saveends.simulation.deciding.staples import Staples

OWED = 0.5
"""What an offer to a creature is worth, or one whom it summons, as a share of its turn's harm."""


class Share(Struct):
    """What one creature is expected to get from a deed."""

    harm: float = 0
    healing: float = 0
    temp: float = 0
    assets: float = 0
    """The worth of what it gains or spends besides."""
    boons: tuple[Boon, ...] = ()

    @property
    def good(self) -> float:
        """How much better off it is, were it to need all of this."""
        lasting = sum(it.offence + it.defence for it in self.boons)
        return self.healing + self.temp + self.assets + lasting - self.harm


class Forecast(Struct):
    """What a deed is expected to do: to its target, to its user, and to any others."""

    target: Share
    user: Share
    others: float
    """For the user's side, but for the `healing` that goes to allies."""
    healing: float
    overruled: bool
    """Whether the rules would refuse it, so long as nobody bears any effect."""

    def good(self, *, friendly: bool) -> float:
        """What it comes to for its user's side, if its target is on that side or is not."""
        on_target = self.target.good if friendly else -self.target.good
        return on_target + self.user.good + self.others + self.healing


class Appraisal:
    """The findings on one cast. Every name here is a stand-in's."""

    def __init__(self, cast: Cast) -> None:
        self.cast, self.tactics = cast, cast.tactics
        self.staples = Staples(cast)
        self.boons = Boons(self.staples)

    def forecast(self, changes: Changes, user: str, target: str | None) -> Forecast:
        """Changes on a stage, as those who choose a move need them."""
        cast = self.cast
        everyone = dict.fromkeys(it.who for it in changes)
        shares = {name: self.share(changes, name) for name in everyone if name in cast.kinds}
        others = healing = 0.0
        for name, share in shares.items():
            if name in (user, target):
                continue
            if cast.are_allies(name, user):
                others, healing = others + share.good - share.healing, healing + share.healing
            else:
                others -= share.good
        others += OWED * self.staples.output(user) * changes[Change(user, rehearsal.JOINED)]
        on_target = Share() if target in (None, user) else shares.get(target or "", Share())
        overruled = changes[Change(user, rehearsal.OVERRULED)] > 0.5
        return Forecast(on_target, shares.get(user, Share()), others, healing, overruled)

    def share(self, changes: Changes, name: str) -> Share:
        """What changes on a stage come to for one creature."""
        share, sheet = Share(), self.cast.sheet(name)
        for (who, what, detail), amount in changes.items():
            if who != name or abs(amount) < 1e-9:
                continue
            match what:
                case rehearsal.HEALTH:
                    share.harm -= amount
                case rehearsal.HEALED:
                    share.healing += amount
                case rehearsal.TEMP:
                    share.temp += amount
                case rehearsal.COUNTER:
                    share.assets += amount * self.tactics.counter_worth(sheet, detail)
                case rehearsal.OWED:
                    share.assets += amount * OWED * self.staples.output(name)
                case rehearsal.GAINS:
                    source = detail.source if detail.source in self.cast.kinds else None
                    boon = self.boons.of(name, source, detail, amount)
                    if boon.offence or boon.defence:
                        share.boons += (boon,)
        if self.tactics.can_drop(sheet):
            felled = changes[Change(name, rehearsal.FALLS)] * self.tactics.full(sheet)
            share.harm = max(share.harm, felled)
        return share
