"""What an ability's result does to a target, as parts that can be run."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from saveends.engine.play import effects, health, movement
from saveends.engine.play.fight import AnyFight
from saveends.engine.state.messages import message
from saveends.engine.state.situation import PLAIN, Situation
from saveends.rules.amounts import Amount


class Blow(Struct):
    """One result arriving at one target."""

    fight: AnyFight
    actor: Any
    target: Any
    at: Situation = PLAIN
    apart: bool | None = None
    """Whether its forced movement parts a grab, if the table said."""
    extra: int = 0
    """More damage, added to the first that it deals."""


class Part(Struct, frozen=True):
    """One thing that a result does."""

    def land(self, blow: Blow) -> None:
        """Do it."""
        raise NotImplementedError

    @property
    def automated(self) -> bool:
        """Whether it leaves nothing for the table to apply."""
        return True


Parts = tuple[Part, ...]


class Damage(Part, frozen=True):
    """Damage, of a type or of none."""

    amount: Amount
    type: str | None = None

    def roll(self, blow: Blow) -> int:
        """How much it comes to."""
        return blow.fight.amount(blow.actor, "damage", self.amount)

    def land(self, blow: Blow) -> None:
        health.hurt(blow.fight, blow.target, health.Harm(self.roll(blow), self.type, blow.at))


class Healing(Part, frozen=True):
    """Health regained."""

    amount: Amount

    def land(self, blow: Blow) -> None:
        amount = blow.fight.amount(blow.actor, "healing", self.amount)
        health.heal_if_able(blow.fight, blow.target, amount)


class Impose(Part, frozen=True):
    """Conditions, for the stated duration or else their usual one."""

    conditions: tuple[str, ...]
    until: tuple[str, ...] = ()
    amount: int | None = None
    type: str | None = None
    after: tuple[str, ...] = ()
    failed: tuple[str, ...] = ()

    def land(self, blow: Blow) -> None:
        effects.apply(
            blow.fight,
            blow.target,
            self.conditions,
            blow.actor.name,
            self.until,
            amount=self.amount,
            type=self.type,
            after=self.after,
            failed=self.failed,
        )


class Forced(Part, frozen=True):
    """A push, pull or slide."""

    how: str
    distance: int
    where: str = ""

    def land(self, blow: Blow) -> None:
        by = blow.actor.name
        movement.force_if_able(blow.fight, blow.target, self.how, self.distance, by, blow.apart)
        if self.where:
            blow.fight.note(message("move-direction", blow.target, how=self.how, where=self.where))


class Manual(Part, frozen=True):
    """Text for the table. If it states a duration, a tag keeps time for it."""

    text: str
    tag: str = ""
    until: tuple[str, ...] = ()

    @property
    def automated(self) -> bool:
        return False

    def land(self, blow: Blow) -> None:
        fight, target = blow.fight, blow.target
        fight.hand_over(message("unread-clause", target, text=self.text))
        if self.tag:
            effects.apply(fight, target, (), blow.actor.name, self.until, text=self.tag)


class Choice(Part, frozen=True):
    """Alternatives, by their wording. The first is the default."""

    options: tuple[tuple[str, Parts], ...]

    def land(self, blow: Blow) -> None:
        options = dict(self.options)
        prompt = message("ask.result", blow.actor, blow.target, options=tuple(options))
        land(options[blow.fight.choose("result", prompt, tuple(options))], blow)

    @property
    def automated(self) -> bool:
        return all(part.automated for _, parts in self.options for part in parts)


def land(parts: Sequence[Part], blow: Blow) -> None:
    """Do what a result says, in printed order."""
    for part in parts:
        part.land(blow)


def deliver(arrivals: Sequence[tuple[Blow, Parts]]) -> None:
    """Land one ability on all its targets: the damage, its dice rolled once, then the rest.

    Damage of one type that is written in several parts is one amount.
    """
    rolled: dict[int, int] = {}
    harms = []
    for blow, parts in arrivals:
        amounts: dict[str | None, int] = {}
        for part in parts:
            if isinstance(part, Damage):
                if id(part) not in rolled:
                    rolled[id(part)] = part.roll(blow)
                so_far = amounts.get(part.type, 0) if amounts else blow.extra
                amounts[part.type] = so_far + rolled[id(part)]
        met: dict[str, int] = {}
        for kind, amount in amounts.items():
            harms.append((blow.target, health.Harm(amount, kind, blow.at, met=met)))
    if harms:
        fight = arrivals[0][0].fight
        fight.game.health.hurt_together(fight, harms)
    for blow, parts in arrivals:
        for part in parts:
            if not isinstance(part, Damage):
                part.land(blow)
