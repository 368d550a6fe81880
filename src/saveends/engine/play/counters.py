"""A creature's named numbers."""

from saveends.basics import limits
from saveends.engine.play.conditions import refresh
from saveends.engine.play.fight import AnyFight
from saveends.engine.play.triggers import fire
from saveends.engine.state.events import CounterChanged
from saveends.engine.state.messages import Message, Reason, message
from saveends.engine.state.records import Creature


def least(fight: AnyFight, creature: Creature, name: str) -> int:
    """The lowest that a counter can be."""
    return fight.game.sheets.own_counters(creature).get(name, 0)


def peak(fight: AnyFight, creature: Creature, name: str) -> int:
    """A counter's value or, during the creature's own turn, the most that it has been in it."""
    marks, now = creature.marks, creature.counters.get(name, 0)
    if creature.name in fight.scene.acting and marks.get(f"peak/{name}/turn") == fight.scene.turns:
        return max(now, marks[f"peak/{name}"])
    return now


def set_counter(
    fight: AnyFight,
    creature: Creature,
    name: str,
    value: int,
    *why: Reason,
    cause: Message | None = None,
) -> None:
    """Give a counter a new value. `cause` is how to tell of that, if not in the plainest way."""
    limits.within(value, limits.NUMBER, f"for a number ({name})")
    limits.within(len({*creature.counters, name}), limits.EFFECTS, "counters on a creature")
    change = value - creature.counters.get(name, 0)
    if change < 0 and creature.name in fight.scene.acting:
        highest = peak(fight, creature, name)
        creature.marks |= {f"peak/{name}": highest, f"peak/{name}/turn": fight.scene.turns}
    creature.counters[name] = value
    cause = cause or message("counter.own", creature)
    fight.tell(CounterChanged(creature.name, name, change, value, cause, why=why))
    refresh(fight, creature)
    fire(fight, creature, "changed")
