"""How simulated heroes and monsters play."""

from collections.abc import Iterable, Sequence
from random import Random

from msgspec.structs import replace

from saveends.analysis import tactics
from saveends.engine.commands import Command
from saveends.engine.play import effects
from saveends.games.gamma_world.attacks import Attack
from saveends.games.gamma_world.renewal import USED
from saveends.games.gamma_world.sheet import Creature, Fight

_TARGETS = {"melee": 1, "ranged": 1, "close": 2, "area": 2}


class Tactics(tactics.Tactics):
    """One standard-action power a turn. The dominated are turned on their own side."""

    out = frozenset({"dying"})
    remedies = ("stand",)

    def is_usable(self, attack: Attack) -> bool:
        return attack.action == "standard" and attack.rolls and not attack.trigger

    def is_automated(self, fight: Fight, attack: Attack) -> bool:
        return attack.power(fight).automated and not attack.notes

    def fight_on(
        self, fight: Fight, creature: Creature, foes: Sequence[Creature], random: Random
    ) -> Iterable[Command]:
        attacks = self.attacks[creature.name]
        if creature.marks:
            attacks = [it for it in attacks if f"{USED}{it.name}" not in creature.marks]
        if not attacks:
            return ()
        attack = tactics.any_of(attacks, random)
        if "dominated" in creature.conditions:
            return self._turned(fight, creature, attack, random)
        return (self.aim(attack, self.targets(creature, foes, random, _TARGETS[attack.reach])),)

    def _turned(
        self, fight: Fight, creature: Creature, attack: Attack, random: Random
    ) -> Iterable[Command]:
        allies = fight.where(lambda it: it.side == creature.side and not self.is_out(it))
        victim = tactics.any_of([it for it in allies if it is not creature] or [creature], random)
        for effect in effects.having(creature, "dominated")[:1]:
            if (dominator := fight.creature(effect.source)) and not dominator.dead:
                yield replace(attack, targets=(victim.name,), by=dominator.name)
