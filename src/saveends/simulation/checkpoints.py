"""Putting a simulated fight back as it was a moment ago, at less cost than the ledger's."""

from itertools import compress, count, repeat, starmap
from operator import is_not, ne
from typing import Any

from msgspec import structs

from saveends.engine.play.fight import AnyFight


def _copy_of(creature: Any) -> Any:
    """A creature's containers besides these belong to its sheet, and play only replaces them."""
    return structs.replace(
        creature,
        effects=creature.effects.copy(),
        pending=creature.pending.copy(),
        marks=creature.marks.copy(),
        counters=creature.counters.copy(),
    )


def _copy_whole(record: Any) -> Any:
    values = zip(record.__struct_fields__, structs.astuple(record), strict=True)
    return structs.replace(record, **{name: it.copy() for name, it in values if type(it) is dict})


def _put_back(record: Any, earlier: Any) -> None:
    pairs = zip(structs.astuple(record), structs.astuple(earlier), strict=True)
    for name in compress(record.__struct_fields__, starmap(is_not, pairs)):
        setattr(record, name, getattr(earlier, name))


class Checkpoint:
    """A fight as it stands. Its records keep their identity when they are put back."""

    def __init__(self, fight: AnyFight, earlier: "Checkpoint | None" = None) -> None:
        """The copies never change, so it shares those of an `earlier` one that still hold."""
        self.fight, self.roster = fight, fight.roster
        records = [fight.scene, *fight.creatures.values()]
        self.copies: list[Any] = earlier.copies[: len(records)] if earlier else []
        self.copies += repeat(None, len(records) - len(self.copies))
        for place in compress(count(), map(ne, records, self.copies)):
            self.copies[place] = (_copy_of if place else _copy_whole)(records[place])

    def restore(self) -> None:
        """Undo all that has been done since."""
        fight, (scene, *creatures) = self.fight, self.copies
        for name in [*fight.creatures][len(creatures) :]:
            del fight.creatures[name]
        if fight.scene != scene:
            _put_back(fight.scene, _copy_whole(scene))
        if fight.roster is not self.roster:
            fight.revise_roster(**structs.asdict(self.roster))
            fight.subjects.clear()
        for creature, earlier in zip(fight.creatures.values(), creatures, strict=True):
            if creature != earlier:
                _put_back(creature, _copy_of(earlier))
                fight.subjects.pop(creature.name, None)
