"""Putting a simulated fight back as it was a moment ago, at less cost than the ledger's."""

from copy import copy
from functools import cache
from typing import Any

from msgspec import structs

from saveends.engine.play.fight import AnyFight


@cache
def _containers(kind: type) -> tuple[str, ...]:
    """The fields of a record that rule code may change in place."""
    return tuple(it.name for it in structs.fields(kind) if it.default_factory in (dict, list))


def _copy_of(record: Any) -> Any:
    twin = copy(record)
    for name in _containers(record.__class__):
        setattr(twin, name, getattr(record, name).copy())
    return twin


class Checkpoint:
    """A fight as it stands. Its records keep their identity when they are put back."""

    def __init__(self, fight: AnyFight) -> None:
        self.fight = fight
        self.names = [*fight.creatures]
        self.records = [fight.scene, fight.roster, *fight.creatures.values()]
        self.copies = [*map(_copy_of, self.records)]

    def restore(self) -> None:
        """Undo all that has been done since."""
        fight = self.fight
        for name in [*fight.creatures][len(self.names) :]:
            del fight.creatures[name]
        for record, earlier in zip(self.records, self.copies, strict=True):
            if record != earlier:
                values = structs.astuple(_copy_of(earlier))
                for name, value in zip(record.__struct_fields__, values, strict=True):
                    setattr(record, name, value)
        fight.subjects.clear()
