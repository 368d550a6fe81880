"""How simulated heroes and monsters play."""

from collections.abc import Iterable, Sequence
from random import Random

from saveends.analysis import tactics
from saveends.engine.commands import Command
from saveends.games.dnd5e.attacks import Attack
from saveends.games.dnd5e.sheet import Creature, Fight

_IN_AN_AREA = 2


class Tactics(tactics.Tactics):
    """A limited action when it is ready, else Multiattack, else as many attacks as it has."""

    out = frozenset({"dying", "stable", "petrified"})
    remedies = ("stand",)

    def is_usable(self, attack: Attack) -> bool:
        return attack.action == "action" and bool(attack.rolls or attack.save or attack.makes)

    def is_automated(self, fight: Fight, attack: Attack) -> bool:
        return attack.runs_whole(fight, fight.readings.speaker(fight.find(attack.who)).name)

    def fight_on(
        self, fight: Fight, creature: Creature, foes: Sequence[Creature], random: Random
    ) -> Iterable[Command]:
        ready = [it for it in self.attacks[creature.name] if not it.is_spent(creature)]
        limited = [it for it in ready if it.recharge or it.daily]
        if not (best := limited or [it for it in ready if it.makes] or ready):
            return
        attack = tactics.any_of(best, random)
        count = _IN_AN_AREA if attack.affects.startswith("each") else 1
        for _ in range(creature.attacks if attack.rolls else 1):
            if foes := [it for it in foes if not self.is_out(it)]:
                yield self.aim(attack, self.targets(creature, foes, random, count))
