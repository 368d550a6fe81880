"""The moves of simulated characters, and what they buy with opportunity."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from saveends.analysis import tactics
from saveends.analysis.tactics import ENDLESS, Move
from saveends.engine.grammar import read_result
from saveends.games.l5r import methods, spends
from saveends.games.l5r.inflicting import Inflict
from saveends.games.l5r.sheet import Creature, Fight, endurance
from saveends.games.l5r.strikes import Attack

_STRIFE = -0.25
"""What a point of strife is worth, in fatigue."""
_ON_A_FOE = ("pierce", "strife")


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
            return replace(command, spend=_wishes(fight, creature, command))
        return command

    def is_automated(self, fight: Fight, attack: Attack) -> bool:
        return all(part.automated for part in read_result(fight, attack.success))


def _wishes(fight: Fight, who: Creature, strike: Attack) -> tuple[str, ...]:
    """A critical strike first. What is left goes on relief for the striker, or harm to its foe."""
    wishes: list[str] = []
    for name, spend in spends.all_spends(fight.book).items():
        if spend.ring not in (None, who.stance) or spend.takes:
            continue
        if spend.do == spends.CRITICAL:
            if strike.critical is not False:
                wishes.insert(0, name)
        elif spend.to != "self":
            if spend.do in (*_ON_A_FOE, "apply"):
                wishes.append(name)
        elif {"shed": who.strife, "heal": who.fatigue}.get(spend.do, spend.do == "apply"):
            wishes.append(name)
    last = [name for name, it in spends.all_spends(fight.book).items() if it.do == "calm"]
    return (*wishes, *last[:1])
