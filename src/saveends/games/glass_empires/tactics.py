"""How simulated characters play."""

from collections.abc import Iterator, Sequence
from random import Random

from saveends.analysis import tactics
from saveends.engine.commands import Command
from saveends.engine.grammar import read_result
from saveends.games.glass_empires.sheet import Creature, Fight
from saveends.games.glass_empires.strikes import Attack


class Tactics(tactics.Tactics):
    """One Strike a turn, and another after each kill. A panicked NPC has fled."""

    out = frozenset({"incapacitated"})
    remedies = ("extinguish", "stand")

    def is_out(self, creature: Creature) -> bool:
        return super().is_out(creature) or (
            creature.kind != "pc" and "panicked" in creature.conditions
        )

    def is_automated(self, fight: Fight, attack: Attack) -> bool:
        return all(part.automated for part in read_result(fight, attack.effect or ""))

    def basic(self, creature: Creature) -> list[Attack]:
        return [Attack(who=creature.name, targets=())]

    def fight_on(
        self, fight: Fight, creature: Creature, foes: Sequence[Creature], random: Random
    ) -> Iterator[Command]:
        while foes:
            targets = self.targets(creature, foes, random)
            yield self.aim(tactics.any_of(self.attacks[creature.name], random), targets)
            if not fight.creatures[targets[0]].dead:
                break
