"""Who stands in for whom when moves are tried, and what is kept of those tries."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from hashlib import blake2b
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from saveends.analysis.tactics import Tactics
from saveends.engine.game import AnyGame
from saveends.engine.play import sheets
from saveends.engine.play.fight import AnyFight, Fight
from saveends.engine.state.ledger import Records
from saveends.engine.state.records import Creature
from saveends.simulation.deciding.rehearsal import Stage

T = TypeVar("T")

_MOST_KINDS = 6
"""Of a side with more kinds of creature than this, the first stands in for the rest as a target."""


@lru_cache(maxsize=16)
def _memory(game: str, digest: bytes) -> dict[Hashable, Any]:
    """What has been found of one set-up. It follows from that alone, so threads can share it."""
    return {}


class Cast:
    """One set-up's creatures. Those with the same sheet are of one kind, and are tried once."""

    def __init__(self, game: AnyGame, records: Records, tactics: Tactics) -> None:
        self.game, self.records, self.tactics = game, records, tactics
        self.fight: AnyFight = Fight(game, records)
        """The set-up, to read."""
        self._memory = _memory(game.name, blake2b(msgspec.msgpack.encode(records)).digest())
        self._stages: dict[tuple[str, bool], Stage] = {}
        self.kinds: dict[str, list[str]] = self.recall(("kinds",), self._kinds)
        """For each creature, all of its kind."""
        self.sides: dict[str, list[str]] = {}
        """Each side's living creatures."""
        for name in self.kinds:
            self.sides.setdefault(self.sheet(name).side, []).append(name)
        self._targets = {
            side: [*dict.fromkeys(self.kinds[it][0] for it in names)][:_MOST_KINDS]
            for side, names in self.sides.items()
        }

    def _kinds(self) -> dict[str, list[str]]:
        alike: dict[bytes, list[str]] = {}
        kinds = {}
        for creature in self.fight.living():
            sheet = replace(creature, name="", group=None, squad=None, health=None, temp=0)
            sheet = replace(sheet, effects=[], conditions=(), pending=[], marks={}, timers=())
            sheet = replace(sheet, score=None, begun=0, went=0, taken=0, spent=(), moved=None)
            kinds[creature.name] = names = alike.setdefault(msgspec.json.encode(sheet), [])
            names.append(creature.name)
        return kinds

    def recall(self, key: Hashable, find: Callable[[], T]) -> T:
        """What was found under this key, which must say all that the finding depends on."""
        if key not in self._memory:
            self._memory[key] = find()
        found: T = self._memory[key]
        return found

    def sheet(self, name: str) -> Any:
        """A creature as it was set up."""
        return self.fight.creatures.peek(name)

    def stage(self, user: str, *, follows_up: bool = False) -> Stage:
        """Where a creature tries things. What follows up a move is tried on a stage of its own."""
        key = (self.sheet(user).side, follows_up)
        if key not in self._stages:
            self._stages[key] = Stage(self.game, self.records, self.tactics, key[0])
        return self._stages[key]

    def stand_in(self, creature: Creature, besides: str | None = None) -> str:
        """Who is tried in a creature's place as a target, and if possible is not `besides`."""
        targets = self._targets.get(creature.side) or next(iter(self._targets.values()))
        kind = self.kinds.get(creature.name)
        if not kind or kind[0] not in targets:
            kind = self.kinds[targets[0]]
        if kind[0] != besides:
            return kind[0]
        return kind[1] if kind[1:] else self.ally_of(kind[0]) or kind[0]

    def foes_of(self, name: str) -> list[str]:
        """One of each kind that a creature is against."""
        own = self.sheet(name).side
        return [it for side, names in self._targets.items() if side != own for it in names]

    def are_allies(self, one: str, other: str) -> bool:
        """Whether two are of one side."""
        return bool(self.sheet(one).side == self.sheet(other).side)

    def ally_of(self, name: str) -> str | None:
        """Another of its side, if it has any."""
        return next((it for it in self.sides[self.sheet(name).side] if it != name), None)

    def head_count(self, name: str) -> tuple[int, int]:
        """How many are on a creature's side, and how many against it."""
        friends = len(self.sides[self.sheet(name).side])
        return friends, len(self.kinds) - friends

    def joined_by(self, newcomer: Creature) -> tuple["Cast", str]:
        """The cast with one more, who is summoned or revived in play, and its name there."""
        fight: AnyFight = Fight(self.game, self.records)
        if fight.creatures.has(name := newcomer.name):
            fight.creatures[name].dead = False
        else:
            sheets.add(fight, newcomer.like or name, None, None, {"side": newcomer.side})
            name = fight.roster.names[-1]
        fight.commit()
        return Cast(self.game, fight.ledger.snapshot(), self.tactics), name
