"""Picking the best of a creature's options, and whom to aim it at."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from msgspec import Struct

from saveends.simulation.deciding.repertoire import Option, Repertoire
from saveends.simulation.deciding.weighing import Scales

_IN_REACH = 8
"""How many foes, or allies, a creature weighs a move for."""
_SAFETY_FIRST = 3
"""How strongly healing is preferred to other moves, where it does not cost an attack."""
_SAVING = 0.01
"""By this much a limited move must be the better."""

Aimed = tuple[float, tuple[str, ...]]
"""What a move is worth on some targets, and their names."""


class Pick(NamedTuple):
    """An option, and its targets."""

    option: Option
    targets: tuple[str, ...]


class Picker(Struct):
    """Picks for one creature, as it spends one kind of action."""

    repertoire: Repertoire
    scales: Scales
    creature: Any
    foes: Sequence[Any]
    refused: set[tuple[int, str | None]] = set()
    """The key and the first target of each pick that the rules have refused."""

    def pass_over(self, pick: Pick) -> None:
        """Never pick this again."""
        self.refused.add((pick.option.key, next(iter(pick.targets), None)))

    def best(self, options: Sequence[Option], quarry: Any, start: int) -> Pick | None:
        """The pick that does most good, if any does. The foes from `start` on are the nearest."""
        tactics, foes = self.repertoire.tactics, self.foes
        near = [*foes[start : start + _IN_REACH], *foes[:start][:_IN_REACH]][:_IN_REACH]
        near.sort(key=lambda it: tactics.left(it) <= 0)
        near = [quarry, *(it for it in near if it is not quarry)]
        best, most = None, 1e-6
        for option in options:
            if option.aim == "foe":
                worth, targets = self._against(option, near)
            elif option.aim == "ally":
                worth, targets = self._for_allies(option)
            else:
                worth, targets = self._for_itself(option)
            if option.only_heals and option.move.kind != tactics.kinds[-1]:
                worth *= _SAFETY_FIRST
            worth = worth * option.move.times - (_SAVING if option.move.limited else 0)
            if worth > most:
                best, most = Pick(option, targets), worth
        return best

    def _against(self, option: Option, near: Sequence[Any]) -> Aimed:
        """On its quarry and as many more as it reaches, but for any whom it would not harm."""
        creature, scales, most = self.creature, self.scales, option.move.reach(len(self.foes))
        worth = 0.0
        targets: tuple[str, ...] = ()
        for foe in near:
            if (option.key, foe.name) in self.refused:
                continue
            forecast = self.repertoire.forecast(option, foe)
            if forecast.overruled and not (foe.conditions or creature.conditions):
                continue
            harm = scales.on_foe(forecast.target, foe)
            if harm > 0 or not (targets or option.usual.target.good or forecast.target.good):
                worth += harm if targets else harm + scales.besides(forecast, creature, near)
                targets += (foe.name,)
                if len(targets) == most:
                    break
            elif forecast.target.good < 0 and most == 1:
                break  # its quarry has all of that already
        return worth, targets

    def _for_allies(self, option: Option) -> Aimed:
        """On those who would gain most by it."""
        creature, scales, foes = self.creature, self.scales, self.foes
        allies = self._open_to(option)
        shared, gains = scales.besides(option.usual, creature, foes), []
        for ally in allies[:_IN_REACH]:
            forecast = self.repertoire.forecast(option, None if ally is creature else ally)
            if (option.key, ally.name) in self.refused or forecast.target.harm:
                continue
            worth = scales.on_ally(forecast.target, ally, foes) - shared
            worth += scales.besides(forecast, creature, foes)
            worth += self._relief(option, ally)
            if worth > 0 or (ally is not creature and not (option.cures or forecast.target.good)):
                gains.append((worth, ally.name))
        gains = sorted(gains, key=lambda it: -it[0])[: option.move.reach(len(allies))]
        return shared + sum(it[0] for it in gains) if gains else 0, tuple(it[1] for it in gains)

    def _open_to(self, option: Option) -> list[Any]:
        """The allies who could do with an option, the weakest first."""
        repertoire, tactics = self.repertoire, self.repertoire.tactics
        is_open = partial(tactics.is_open_to, self.scales.fight, self.creature, option.move)
        allies = [*filter(is_open, self.scales.allies())]
        if option.only_heals:
            allies = [it for it in allies if tactics.is_low(it) or (option.cures and it.effects)]
        if not repertoire.may_target(option.move, repertoire.cast.sheet(repertoire.user)):
            allies = [it for it in allies if it is not self.creature]
        return sorted(allies, key=tactics.left)

    def _for_itself(self, option: Option) -> Aimed:
        creature, tactics = self.creature, self.repertoire.tactics
        name = creature.name if option.aim == "self" else None
        is_early = option.only_heals and not option.cures and not tactics.is_low(creature)
        if is_early or (option.key, name) in self.refused:
            return 0, ()
        worth = self.scales.besides(option.usual, creature, self.foes)
        return worth + self._relief(option, creature), (name,) if name else ()

    def _relief(self, option: Option, ally: Any) -> float:
        """What it is worth to end the worst of an ally's conditions that an option can."""
        if not option.cures:
            return 0.0
        best = 0.0
        for effect in ally.effects:
            chances = (self.repertoire.cure(option, it) for it in effect.conditions)
            if chance := max(chances, default=0):
                best = max(best, min(1, chance) * self.scales.burden(ally, effect))
        return best
