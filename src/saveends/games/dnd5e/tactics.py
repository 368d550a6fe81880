"""The moves of simulated heroes and monsters."""

import re
from collections.abc import Iterator

from saveends.analysis import tactics
from saveends.analysis.tactics import NARROW, TARGET_COUNTS, WIDE, Move
from saveends.engine.commands import Command
from saveends.engine.state.questions import Question
from saveends.games.dnd5e import routines
from saveends.games.dnd5e.actions import Stabilize
from saveends.games.dnd5e.attacks import Attack
from saveends.games.dnd5e.concentration import CONCENTRATION
from saveends.games.dnd5e.sheet import Creature, Fight

_SO_MANY = re.compile(rf"(?:up to |each of )?({'|'.join(TARGET_COUNTS)}) ")
_LARGE = re.compile(r"(?:[3-9]\d|\d{3})-foot cone|(?:[2-9]\d|\d{3})-foot(?:-radius| emanation)")


class Tactics(tactics.Tactics):
    """What is free, a bonus action and an action; and legendary actions on others' turns."""

    out = frozenset({"dying", "stable", "petrified"})
    remedies = ("stand",)
    gives_first_aid = True
    kinds = ("", "bonus", "action")
    off_turn = "legendary"
    movements = frozenset({"force", "teleport", "allow-move"})

    def moves_of(self, fight: Fight, creature: Creature, attack: Attack) -> Iterator[Move]:
        plan, affects = attack.plan(fight), attack.affects.lower()
        count = 1
        if so_many := _SO_MANY.match(affects):
            count = TARGET_COUNTS[so_many[1]]
        elif affects.startswith("each"):
            count = WIDE if _LARGE.search(f"{affects} {attack.details.lower()}") else NARROW
        is_rationed = attack.recharge or attack.daily or attack.usage != "at-will"
        limited = bool(is_rationed or attack.concentration or plan.spell.concentration)
        times = creature.attacks if plan.rolls and plan.cost == "action" else 1
        steps = len(routines.ways(attack.makes)[0])
        yield Move(attack, plan.cost, count, times, limited, count > 1 and not so_many, steps)

    def kind_of(self, attack: Attack) -> str:
        return attack.action.removeprefix("free")

    def facts_of(self, kind: str) -> frozenset[str]:
        return frozenset({kind, "one-attack"} if kind == "action" else {kind})

    def is_ready(self, fight: Fight, creature: Creature, attack: Attack) -> bool:
        needs_it = attack.concentration or attack.plan(fight).spell.concentration
        return not (
            attack.is_spent(creature) or (needs_it and CONCENTRATION in creature.conditions)
        )

    def has_room(self, fight: Fight, creature: Creature) -> bool:
        return creature.attacks > 1 or "extra-actions" in fight.subjects[creature.name]

    def first_aid(self, creature: Creature, fallen: Creature) -> Command | None:
        """Steady one whose next death save could be its last."""
        is_urgent = fallen.failures > 1 and "dying" in fallen.conditions
        return Stabilize(who=creature.name, target=fallen.name) if is_urgent else None

    def answer(self, fight: Fight, question: Question) -> str | None:
        return "yes" if question.key == "legendary-resistance" else None

    def is_automated(self, fight: Fight, attack: Attack) -> bool:
        owner = fight.readings.speaker(fight.creatures.peek(attack.who)).name
        return attack.runs_whole(fight, owner)
