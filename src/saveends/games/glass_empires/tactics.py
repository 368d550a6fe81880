"""The moves of simulated characters."""

from collections.abc import Iterator

from saveends.analysis import tactics
from saveends.analysis.tactics import Move
from saveends.games.common.automation import result_runs
from saveends.games.glass_empires.sheet import Creature, Fight
from saveends.games.glass_empires.strikes import SAVE_ACTION, Attack


class Tactics(tactics.Tactics):
    """One Strike a turn, and another after each kill. A panicked NPC has fled."""

    out = frozenset({"incapacitated"})
    telling = frozenset({"panicked"})
    remedies = ("extinguish", "stand")
    kinds = (SAVE_ACTION,)

    def is_out(self, creature: Creature) -> bool:
        return super().is_out(creature) or (
            creature.kind != "pc" and "panicked" in creature.conditions
        )

    def freshen(self, creature: Creature, lost: int) -> None:
        super().freshen(creature, lost)
        creature.armor_points = 0  # they are worn away, so a blow on them is not wasted

    def moves(self, fight: Fight, creature: Creature) -> Iterator[Move]:
        yield from super().moves(fight, creature)
        yield Move(Attack(who=creature.name, targets=()), SAVE_ACTION)

    def has_room(self, fight: Fight, creature: Creature) -> bool:
        return SAVE_ACTION not in creature.spent

    def is_automated(self, fight: Fight, attack: Attack) -> bool:
        speaker = fight.readings.speaker(fight.creatures.peek(attack.who))
        return result_runs(fight, attack.effect or "", speaker)
