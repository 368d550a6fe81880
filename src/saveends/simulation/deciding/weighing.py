"""What a forecast is worth as the fight now stands: to whom, how hurt, and for how long."""

from collections.abc import Sequence
from typing import Any

from saveends.engine.play.fight import AnyFight
from saveends.simulation.deciding import rehearsal
from saveends.simulation.deciding.appraisal import OWED, Appraisal, Forecast, Share
from saveends.simulation.deciding.boons import Boon
from saveends.simulation.deciding.rehearsal import Changes, Lasting

_TEMP_USED = 0.7
"""The share of temporary health that is expected to be hit before the fight ends."""
_STAYS_CURED = 0.5
"""The chance that what has imposed an effect does not soon do so again."""
_SCRATCH = 0.6
"""A blow that deals less than this share of the foes' usual one is a scratch."""
_BACK_ON_ITS_FEET = 0.5
"""By how much more healing counts if it lifts one who fights on at 0 or below."""
_TURNS_REGAINED = 2
"""How many turns an ally is expected to have, for being brought back into the fighting."""


class Scales:
    """Weighs for one side, in points of its foes' health."""

    def __init__(self, fight: AnyFight, appraisal: Appraisal, side: str) -> None:
        self.fight, self.appraisal, self.side = fight, appraisal, side
        self.cast, self.tactics = appraisal.cast, appraisal.tactics
        self.rate = appraisal.staples.rate(side)
        self.pace = appraisal.staples.side_output(side) or 1
        foes = [it for it in self.cast.kinds if self.cast.sheet(it).side != side]
        blows = [appraisal.staples.blow(self.cast.stand_in(self.cast.sheet(it))) for it in foes]
        self.usual_blow = sum(blows) / max(1, len(blows))

    def is_a_scratch(self, ally: Any, damage: int) -> bool:
        """Whether it is worth waiting for a harder blow than this to answer."""
        return 0 < damage < _SCRATCH * self.usual_blow and not self.tactics.is_low(ally)

    def output(self, creature: Any) -> float:
        """The harm that a creature deals in a turn."""
        return self.appraisal.staples.output(self.cast.stand_in(creature))

    def on_foe(self, share: Share, foe: Any) -> float:
        """Harm counts up to what fells the foe, and effects for as long as it is likely to last."""
        margin = self.tactics.margin(foe)
        if share.harm >= margin:
            return margin + self.rate * self.output(foe)
        worth = share.harm - share.healing - share.temp - share.assets
        rounds = 2 * (margin - share.harm) / self.pace
        for boon in share.boons:
            if not _bears(foe, boon):
                worth -= (boon.offence * self.rate + boon.defence) * min(1, rounds / boon.turns)
        return worth

    def on_ally(self, share: Share, ally: Any, foes: Sequence[Any]) -> float:
        """Healing counts only for one who is low, and effects until the fight is likely to end."""
        tactics, worth = self.tactics, share.assets
        if share.healing and tactics.is_low(ally):
            worth += self.rate * min(share.healing, tactics.full(ally) - tactics.left(ally))
            if tactics.is_out(ally):
                worth += _TURNS_REGAINED * self.output(ally)
            elif -share.healing < tactics.left(ally) <= 0:
                worth += _BACK_ON_ITS_FEET * share.healing
        if tactics.is_out(ally):
            return worth
        if share.harm:
            is_fatal = 2 * share.harm >= tactics.margin(ally)
            worth -= tactics.full(ally) if is_fatal else self.rate * share.harm
        if share.temp > ally.temp:
            worth += self.rate * _TEMP_USED * (share.temp - ally.temp) * self._exposure(ally)
        for boon in share.boons:
            if not _bears(ally, boon):
                rounds = sum(map(tactics.left, foes)) / self.pace - 0.5
                worth += (boon.offence + boon.defence * self.rate) * _within(rounds / boon.turns)
        return worth

    def _exposure(self, ally: Any) -> float:
        """The weak are attacked first."""
        return 1 if self.tactics.is_low(ally) else 0.6

    def besides(self, forecast: Forecast, user: Any, foes: Sequence[Any]) -> float:
        """All but what it does to its target."""
        worth = forecast.others + self.on_ally(forecast.user, user, foes)
        if forecast.healing and any(map(self.tactics.is_low, self.allies())):
            worth += self.rate * forecast.healing
        return worth

    def allies(self) -> list[Any]:
        """All on its side who live, fighting or not."""
        return self.fight.where(lambda it: it.side == self.side and not it.dead)

    def burden(self, ally: Any, effect: Any) -> float:
        """What an ally would gain by being rid of an effect."""
        lasting = rehearsal.lasting(self.fight, self.tactics, ally, effect)
        return -_STAYS_CURED * self._worth(ally, lasting)

    def _worth(self, bearer: Any, lasting: Lasting) -> float:
        name, source = self.cast.stand_in(bearer), self.fight.creature(lasting.source)
        behind = source and (name if source is bearer else self.cast.stand_in(source, name))
        boon = self.appraisal.boons.of(name, behind, lasting)
        if bearer.side == self.side:
            return boon.offence + boon.defence * self.rate
        return boon.offence * self.rate + boon.defence

    def of_expected(self, changes: Changes, behind: dict[str, Any], foes: Sequence[Any]) -> float:
        """What changes on a stage would come to, given the creatures that some there stand for."""
        total = 0.0
        for name in dict.fromkeys(it.who for it in changes if it.who in self.cast.kinds):
            share, creature = self.appraisal.share(changes, name), behind.get(name)
            if creature is None:
                total += share.good if self.cast.sheet(name).side == self.side else -share.good
            elif creature.side == self.side:
                if share.healing and not self.tactics.is_low(creature):
                    return 0
                total += self.on_ally(share, creature, foes)
            elif not creature.dead:
                total += self.on_foe(share, creature)
        return total

    def of_what_happened(self, actor: Any) -> float:
        """What the events of the command that has just been carried out came to."""
        tactics, total = self.tactics, 0.0
        changes = rehearsal.changes_in(self.fight, tactics, self.fight.events, actor.name)
        fallen = {it.who for it in changes if it.what == rehearsal.FALLS}
        for (who, what, detail), amount in changes.items():
            creature, worth = self.fight.creatures.peek(who), 0.0
            is_ours = creature.side == self.side
            if what == rehearsal.COUNTER:
                worth = amount * tactics.counter_worth(creature, detail)
            elif who in fallen:
                worth = -tactics.full(creature) if what == rehearsal.FALLS else 0
            elif what in (rehearsal.HEALTH, rehearsal.TEMP, rehearsal.HEALED):
                was_low = tactics.left(creature) - amount <= tactics.low(creature)
                if was_low or what != rehearsal.HEALED:
                    worth = amount * (self.rate if is_ours else 1)
            elif what == rehearsal.GAINS:
                worth = min(0, self._worth(creature, detail))  # a ward must help now, or wait
            elif what == rehearsal.OWED:
                worth = amount * OWED * self.output(creature)
            total += worth if is_ours else -worth
        return total


def _within(share: float) -> float:
    return max(0, min(1, share))


def _bears(creature: Any, boon: Boon) -> bool:
    """Whether it has the effect already."""
    if boon.conditions:
        return all(name in creature.conditions for name in boon.conditions)
    return any(it.text == boon.text for it in creature.effects)
