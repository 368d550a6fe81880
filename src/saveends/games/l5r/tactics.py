"""The moves of simulated characters, and what they buy with opportunity."""

from collections.abc import Iterator
from functools import lru_cache
from operator import itemgetter
from typing import Any

from msgspec.structs import replace

from saveends.analysis import tactics
from saveends.analysis.tactics import ENDLESS, Move
from saveends.games.common.automation import result_runs
from saveends.games.l5r import methods, spends
from saveends.games.l5r.inflicting import Inflict
from saveends.games.l5r.sheet import Creature, Fight, endurance
from saveends.games.l5r.strikes import Attack
from saveends.rules.index import Rulebook

_STRIFE = -0.25
"""What a point of strife is worth, in fatigue."""
_ON_A_FOE = (spends.CRITICAL, "pierce", "strife", "apply")
_ON_ONESELF = ("shed", "heal", "calm", "apply")


class Tactics(tactics.Tactics):
    """Keep one's stance, and Strike, use a technique or inflict what the stance allows."""

    out = frozenset({"incapacitated", "unconscious"})
    remedies = ("escape", "unmask")
    kinds = ("attack",)

    def survey(self, fight: Fight) -> None:
        self.left = lambda it: self.full(it) - it.fatigue

    def can_drop(self, creature: Creature) -> bool:
        return endurance(creature) is not None

    def full(self, creature: Creature) -> float:
        return ENDLESS if (limit := endurance(creature)) is None else limit + 1

    def freshen(self, creature: Creature, lost: int) -> None:
        creature.fatigue, creature.strife = lost, 0

    def counter_worth(self, creature: Creature, counter: str) -> float:
        return _STRIFE if counter == "strife" else 0

    def moves(self, fight: Fight, creature: Creature) -> Iterator[Move]:
        yield from super().moves(fight, creature)
        yield Move(Attack(who=creature.name, targets=()), "attack")
        for it in methods.all_methods(fight.book):
            is_lacking = it.obscuring or any(methods.lacks(creature, it))
            if it.ring == creature.stance and not is_lacking:
                command = Inflict(who=creature.name, target="", condition=it.condition)
                command = replace(command, method=it.method, how=it.how)
                yield Move(command, "attack", limited=it.item)

    def remedied(self, fight: Fight) -> set[str]:
        return {*fight.book.conditions}

    def is_ready(self, fight: Fight, creature: Creature, attack: Any) -> bool:
        return bool(creature.items)

    def aim(self, fight: Fight, creature: Creature, move: Move, targets: tuple[str, ...]) -> Any:
        command = super().aim(fight, creature, move, targets)
        if isinstance(command, Attack) and command.tn is None and not command.spend:
            needs = (command.critical is not False, creature.strife > 0, creature.fatigue > 0)
            return replace(command, spend=_wishes(fight.book, creature.stance, needs))
        return command

    def is_automated(self, fight: Fight, attack: Attack) -> bool:
        speaker = fight.readings.speaker(fight.creatures.peek(attack.who))
        return result_runs(fight, attack.success, speaker)


@lru_cache(maxsize=256)
def _wishes(book: Rulebook, stance: str | None, needs: tuple[bool, bool, bool]) -> tuple[str, ...]:
    """A critical strike first, then relief for the striker or harm to its foe, and last calm.

    `needs` says whether it wants a critical strike, has strife, and has fatigue.
    """
    useful = dict(zip((spends.CRITICAL, "shed", "heal"), needs, strict=True))
    ranked = []
    for name, spend in spends.all_spends(book).items():
        if spend.ring not in (None, stance) or spend.takes or not useful.get(spend.do, True):
            continue
        if spend.do in (_ON_ONESELF if spend.to == "self" else _ON_A_FOE):
            ranked.append(({spends.CRITICAL: 0, "calm": 2}.get(spend.do, 1), name))
    return tuple(name for _, name in sorted(ranked, key=itemgetter(0)))
