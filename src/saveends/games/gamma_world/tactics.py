"""The moves of simulated heroes and monsters."""

import re
from collections.abc import Iterator
from random import Random
from typing import Any

from msgspec.structs import replace

from saveends.analysis import tactics
from saveends.analysis.tactics import NARROW, WIDE, Move
from saveends.engine.commands import Command
from saveends.engine.play import effects
from saveends.games.gamma_world.attacks import Attack
from saveends.games.gamma_world.hit_points import SecondWind
from saveends.games.gamma_world.renewal import RECHARGE
from saveends.games.gamma_world.sheet import Creature, Fight

_LARGE = re.compile(r"(?i)\bburst (?:[2-9]|\d\d)|\bblast (?:[4-9]|\d\d)")
_TWO = re.compile(r"(?i)\btwo (?:creatures|enemies|allies)")


class Tactics(tactics.Tactics):
    """A free, a minor and a standard action. The dominated are turned on their own side."""

    out = frozenset({"dying"})
    remedies = ("stand",)
    compelling = frozenset({"dominated"})
    kinds = ("free", "minor", "move", "standard")

    def moves(self, fight: Fight, creature: Creature) -> Iterator[Move]:
        yield from super().moves(fight, creature)
        if creature.kind == "pc" and creature.max_health:
            yield Move(SecondWind(who=creature.name), "minor", limited=True)

    def moves_of(self, fight: Fight, creature: Creature, attack: Attack) -> Iterator[Move]:
        count = 2 if _TWO.search(attack.details) else 1
        if is_area := attack.reach in ("close", "area"):
            count = WIDE if _LARGE.search(attack.details) else NARROW
        limited = bool(attack.recharge) or attack.usage != "at-will"
        yield Move(attack, attack.action, count, limited=limited, is_area=is_area)

    def kind_of(self, attack: Attack) -> str:
        return attack.action

    def is_ready(self, fight: Fight, creature: Creature, attack: Any) -> bool:
        if isinstance(attack, SecondWind):
            return "second-wind" not in creature.marks
        return not RECHARGE.is_spent(creature, attack.name)

    def compelled(
        self, fight: Fight, creature: Creature, move: Move, random: Random
    ) -> Iterator[Command]:
        allies = fight.where(lambda it: it.side == creature.side and not self.is_out(it))
        victim = random.choice([it for it in allies if it is not creature] or [creature])
        for effect in effects.having(creature, "dominated")[:1]:
            if (dominator := fight.creature(effect.source)) and not dominator.dead:
                yield replace(self.aim(fight, creature, move, (victim.name,)), by=dominator.name)

    def is_automated(self, fight: Fight, attack: Attack) -> bool:
        return attack.power(fight).automated and not attack.notes
