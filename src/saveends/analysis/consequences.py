"""Every way that a command can go. The rule code is run, and stopped or steered at its rolls."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import groupby

from msgspec import Struct

from saveends.basics import limits
from saveends.engine.commands.base import Command
from saveends.engine.play import saving_throws
from saveends.engine.play.dice import AmountRoll, Branches, Chance, Check, Deferred, Throw
from saveends.engine.play.fight import AnyFight
from saveends.engine.play.table import Table
from saveends.engine.state.events import Acted, Gained, Hurt
from saveends.engine.state.messages import AppliedRule
from saveends.engine.state.questions import Refused
from saveends.engine.state.records import Creature, Effect

_UNLIKELY = 1e-10
"""Where dice explode there is no last outcome, so those rarer than this are not followed."""


class _AboutToRoll(Exception):
    """Its arguments are the checks that would share the throw."""


class _StopAtRoll(Table):
    """A table that stops a command rather than roll."""

    foresees = True

    def throw(self, fight: AnyFight, check: Check, *sharing: Check) -> Throw:
        raise _AboutToRoll(check, *sharing)


def first_checks(fight: AnyFight, command: Command, *, forced: bool) -> Sequence[Check]:
    fight.begin_command(_StopAtRoll(command), forced=forced)
    try:
        command.run(fight)
    except _AboutToRoll as stop:
        return stop.args
    return ()


class _Fork(Struct):
    """The ways that one roll can go, and which of them is being followed."""

    branches: Branches
    taken: int = 0


class _Steered(Table):
    """A table that follows one path through the rolls that concern one creature."""

    def __init__(self, command: Command, subject: str | None, path: list[_Fork]) -> None:
        super().__init__(command)
        self.subject = subject
        self.path = path
        self.depth = 0
        self.chance: Chance = Fraction(1)
        self.concerned: list[str] = []

    def throw(self, fight: AnyFight, check: Check, *sharing: Check) -> Throw:
        parties = [each.against or each.who.name for each in (check, *sharing)]
        self.concerned += parties
        actor = next((it.who for it in fight.events if isinstance(it, Acted)), None)
        shared = not fight.automatic_depth and (isinstance(check, AmountRoll) or actor in parties)
        if self.subject is None or not (shared or self.subject in parties):
            return max(check.branches(*sharing), key=lambda branch: branch[0])[1]
        if self.depth == len(self.path):
            every = check.branches(*sharing)
            likely = [
                it for it in every if isinstance(it[0], Fraction) or it[0] * self.chance > _UNLIKELY
            ]
            self.path.append(_Fork(likely or every[:1]))
        fork = self.path[self.depth]
        chance, throw = fork.branches[fork.taken]
        self.depth += 1
        self.chance *= chance
        return throw


class Consequences:
    """Plays out every way that a command can go, for each creature that it falls on."""

    def __init__(self, fight: AnyFight, command: Command) -> None:
        self.fight = fight
        self.command = command
        self.lands: dict[str, Chance] = {}
        self.damage: dict[str, Chance] = {}
        self.lasts: dict[str, Chance] = {}
        self.events = 0

    def explore(self) -> None:
        """Fill in the figures. Each step of a series is taken from the fight as it stands."""
        self.fight.begin_command(_StopAtRoll(self.command), forced=True)
        steps = self.command.series(self.fight)
        if not steps:
            self._explore_targets()
        for step, alike in groupby(steps):
            found, times = Consequences(self.fight, step), len([*alike])
            found._explore_targets()
            self.lasts |= found.lasts
            for name, harm in found.damage.items():
                self.damage[name] = self.damage.get(name, 0) + times * harm
            for key, chance in found.lands.items():
                self.lands[key] = 1 - (1 - self.lands.get(key, 0)) * (1 - chance) ** times

    def _explore_targets(self) -> None:
        """Rolls that concern one target do not change another's fate, so each is taken alone."""
        fight = self.fight
        concerned = self.play(None, []).concerned
        targets = [name for it in fight.events if isinstance(it, Acted) for name in it.targets]
        touched = [it.who for it in fight.events if isinstance(it, Gained | Hurt) and it.who]
        for subject in dict.fromkeys(targets or [*concerned, *touched]):
            path: list[_Fork] = []
            while True:
                chance = self.play(subject, path).chance
                self.count(subject, chance)
                if targets == [subject]:
                    self.count_retaliation(subject, chance)
                while path and path[-1].taken + 1 == len(path[-1].branches):
                    path.pop()
                if not path:
                    break
                path[-1].taken += 1

    def play(self, subject: str | None, path: list[_Fork]) -> _Steered:
        self.fight.restore()
        self.fight.begin_command(table := _Steered(self.command, subject, path), forced=True)
        with suppress(Refused):
            self.command.run(self.fight)
        self.events += len(self.fight.events)
        limits.within(
            self.events, limits.ODDS_EVENTS, "events in all the ways that a command can go"
        )
        return table

    def count_retaliation(self, target: str, chance: Chance) -> None:
        """What a lone target's traits do to others. Every roll that bears on that is followed."""
        for event in self.fight.events:
            if isinstance(event, Hurt) and event.who and event.who != target:
                rules = (it for it in event.why if isinstance(it, AppliedRule))
                if any(it.feature and it.bearer == target for it in rules):
                    self.damage[event.who] = self.damage.get(event.who, 0) + chance * event.amount

    def count(self, subject: str, chance: Chance) -> None:
        events = [event for event in self.fight.events if event.who == subject]
        bearer = self.fight.creatures[subject]
        if harm := sum(it.amount for it in events if isinstance(it, Hurt)):
            self.damage[subject] = self.damage.get(subject, 0) + chance * harm
        gained = {name: None for it in events if isinstance(it, Gained) for name in it.conditions}
        for name in (name for name in gained if name in bearer.conditions):
            key = f"{subject}: {name}"
            self.lands[key] = self.lands.get(key, 0) + chance
            effect = next(
                (it for it in saving_throws.save_ends(bearer) if name in it.conditions), None
            )
            if (
                effect
                and key not in self.lasts
                and (saving := _save_chance(self.fight, bearer, effect))
            ):
                self.lasts[key] = 1 / saving


def _save_chance(fight: AnyFight, bearer: Creature, effect: Effect) -> Chance:
    """The chance of one save; 0 in a game that has no roll for it."""
    fight.table = _StopAtRoll()
    try:
        fight.game.dice.saving_throw(fight, bearer, effect)
    except _AboutToRoll as stop:
        check: Check = stop.args[0]
        return sum((it for word, it in check.odds().items() if word in check.passes), Fraction())
    except Deferred:
        pass
    return Fraction()
