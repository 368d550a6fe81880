"""How simulated characters play."""

from collections.abc import Iterable, Sequence
from random import Random

from saveends.analysis import tactics
from saveends.engine.commands import Command
from saveends.engine.grammar import read_result
from saveends.games.l5r import methods
from saveends.games.l5r.inflicting import Inflict
from saveends.games.l5r.sheet import Creature, Fight, endurance
from saveends.games.l5r.strikes import Attack

_INFLICTS = 0.25


class Tactics(tactics.Tactics):
    """Keep one's stance and Strike; one turn in four, inflict what the stance allows instead."""

    out = frozenset({"incapacitated", "unconscious"})
    remedies = ("escape", "unmask")

    def can_drop(self, creature: Creature) -> bool:
        return endurance(creature) is not None

    def is_usable(self, attack: Attack) -> bool:
        return attack.is_hostile

    def is_automated(self, fight: Fight, attack: Attack) -> bool:
        return all(part.automated for part in read_result(fight, attack.success))

    def basic(self, creature: Creature) -> list[Attack]:
        return [Attack(who=creature.name, targets=())]

    def fight_on(
        self, fight: Fight, creature: Creature, foes: Sequence[Creature], random: Random
    ) -> Iterable[Command]:
        targets = self.targets(creature, foes, random)
        if creature.stance and random.random() < _INFLICTS:
            target = fight.creatures[targets[0]]
            if open_to := [
                it
                for it in methods.all_methods(fight.book)
                if it.ring == creature.stance
                and not (it.obscuring or it.condition in (*target.conditions, *target.immune))
                and not any(methods.lacks(creature, it))
            ]:
                it = tactics.any_of(open_to, random)
                options = {"condition": it.condition, "method": it.method, "how": it.how}
                return (Inflict(who=creature.name, target=target.name, **options),)
        return (self.aim(tactics.any_of(self.attacks[creature.name], random), targets),)
