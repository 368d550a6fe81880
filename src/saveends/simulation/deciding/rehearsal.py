"""Trying things on a scratch copy of a fight, and reading what they come to on average."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, cast

import msgspec
from msgspec.structs import replace

from saveends.analysis.tactics import Tactics
from saveends.basics.errors import SaveEndsError
from saveends.engine.commands import Command
from saveends.engine.game import AnyGame
from saveends.engine.play.conditions import derive
from saveends.engine.play.dice import AmountRoll, Check, ExtraDice, Throw, faces_for
from saveends.engine.play.fight import AnyFight, Fight
from saveends.engine.play.table import Table
from saveends.engine.play.triggers import effect_of
from saveends.engine.state import events
from saveends.engine.state.ledger import Records
from saveends.engine.state.messages import Message
from saveends.engine.state.questions import Question
from saveends.engine.state.records import Creature, Effect

HEALTH, HEALED, TEMP, COUNTER = "health", "healed", "temp", "counter"
GAINS, LOSES, OWED, FALLS, OVERRULED = "gains", "loses", "owed", "falls", "overruled"
JOINED = "joined"
HORIZON = 3
"""The most turns for which anything is expected to last."""

_RARE = 0.04
"""A result that is less likely than this is not followed."""
_MOST_ROLLS = 8
"""Only so many of a command's rolls are followed into their less likely results."""


class Change(NamedTuple):
    """One way in which a command can leave a creature better or worse off."""

    who: str
    what: str
    detail: Any = None


class Lasting(NamedTuple):
    """An effect, and for how many of its bearer's turns and how many rounds it can be expected."""

    effect: bytes
    """Its JSON, with all left out that only tells one copy from another."""
    source: str | None
    turns: float
    rounds: float


Changes = Counter[Change]
"""How much of each is expected."""


def lasting(fight: AnyFight, tactics: Tactics, bearer: Creature, effect: Effect) -> Lasting:
    """An effect as it now stands."""
    known = [fight.book.conditions[name] for name in effect.conditions]
    spans = [(float(HORIZON), float(HORIZON))]
    for until in effect.until:
        if until.kind == "save":
            spans.append((2, 2))
        elif until.kind == "round":
            spans.append((until.at - fight.scene.round + 0.5,) * 2)
        elif until.kind in ("start", "end") and fight.creatures.has(until.who):
            begins = until.at - fight.creatures.peek(until.who).begun
            is_cut_short = until.kind == "start" and until.who == bearer.name
            spans.append((begins - 1 if is_cut_short else begins, begins))
    is_used_up = any(getattr(it, "uses_up", False) for it in effect.rules)
    if is_used_up or any(verb in tactics.remedies for it in known for verb in it.offers):
        spans.append((1, 0.5))
    elif effect.inside:
        spans.append((1.5, 1.5))
    plain = Effect(0, effect.conditions, amount=effect.amount, type=effect.type, text=effect.text)
    plain = replace(plain, rules=effect.rules, origin=effect.origin)
    turns, rounds = (max(0, min(it)) for it in zip(*spans, strict=True))
    return Lasting(msgspec.json.encode(plain), effect.source, turns, rounds)


def changes_in(
    fight: AnyFight, tactics: Tactics, happened: Iterable[events.Event], actor: str
) -> Changes:
    """What events that have just happened come to. What is nobody's own counts as the actor's."""
    found: Changes = Counter()
    for event in happened:
        who = event.who or actor
        if isinstance(event, events.Hurt):
            found[Change(who, HEALTH)] -= event.amount + _soaked(event)
        elif isinstance(event, events.Healed):
            found[Change(who, HEALED)] += event.amount
        elif isinstance(event, events.TempGained):
            found[Change(who, TEMP)] += event.now - event.had
        elif isinstance(event, events.CounterChanged):
            found[Change(who, COUNTER, event.counter)] += event.change
        elif isinstance(event, events.Gained | events.Died):
            bearer = fight.creatures.peek(who)
            made = getattr(event, "effect", None)
            if tactics.is_out(bearer):
                found[Change(who, FALLS)] = 1
            elif made and (effect := effect_of(bearer, made.effect.id)):
                found[Change(who, GAINS, lasting(fight, tactics, bearer, effect))] = 1
        elif isinstance(event, events.Ended):
            found.update(Change(who, LOSES, name) for name in event.conditions)
        elif isinstance(event, events.Waiting):
            found[Change(who, OWED)] = 1 if fight.creatures.peek(who).pending else 0
        elif isinstance(event, events.Joined):
            found[Change(actor, JOINED)] += len(event.names)
        elif isinstance(event, events.Overruled):
            found[Change(actor, OVERRULED)] = 1
    return found


def _soaked(hurt: events.Hurt) -> int:
    """The part of a blow that temporary health took."""
    for why in hurt.why:
        if isinstance(why, Message) and why.code == "temp-absorbs":
            return cast(int, why.details["amount"])
    return 0


class _Averaging(Table):
    """Amounts are average, and each roll goes as a path says or else as is likeliest."""

    def __init__(self, tactics: Tactics, path: Sequence[int]) -> None:
        super().__init__()
        self.tactics, self.path = tactics, path
        self.forks: list[list[float]] = []
        """For each roll so far, the chances of its results, the likeliest first."""
        self.asked: list[Question] = []
        self.rounds_up = False

    def throw(self, fight: AnyFight, check: Check, *sharing: Check) -> Throw:
        if isinstance(check, AmountRoll | ExtraDice):
            self.rounds_up = not self.rounds_up
            return faces_for(check.dice, (sum(check.dice) + len(check.dice) + self.rounds_up) // 2)
        ways = sorted(check.branches(*sharing), key=lambda it: -it[0])
        place = len(self.forks)
        self.forks.append([float(chance) for chance, _ in ways])
        return ways[self.path[place] if place < len(self.path) else 0][1]

    def choose(self, fight: AnyFight, question: Question, *, needed: bool = False) -> str | None:
        if question.options[1:]:
            self.asked.append(question)
        return super().choose(fight, question, needed=needed)


Deed = Callable[["Stage"], object]


class Stage:
    """A fight in which nobody bears any effect, one side is half hurt, and the rest are whole."""

    def __init__(self, game: AnyGame, records: Records, tactics: Tactics, side: str) -> None:
        self.fight: AnyFight = Fight(game, records)
        self.tactics = tactics
        self.table = _Averaging(tactics, ())
        self.happened: list[events.Event] = []
        self.asked: list[Question] = []
        """The choices that came up in the last thing to be tried."""
        fight, scene = self.fight, self.fight.scene
        scene.round, scene.turns, scene.remind, scene.zones = 1, scene.turns + 1, False, ()
        for creature in fight.living():
            lost = int(min(tactics.full(creature), 1000) - 1) // 2
            tactics.freshen(creature, lost if creature.side == side else 0)
            creature.effects, creature.pending, creature.marks = [], [], {}
            creature.temp, creature.spent, creature.timers, creature.waived = 0, (), (), ()
            creature.conditions = derive(fight, creature)
            fight.subjects.note_all(creature)
        fight.commit()

    def run(self, command: Command, *, forced: bool = True) -> bool:
        """Carry out a command as part of what is being tried. Return whether it went through."""
        self.table.chosen = command.choose
        return self.carry_out(command.run, forced=forced)

    def carry_out(self, work: Callable[[AnyFight], object], *, forced: bool = True) -> bool:
        """The same, for anything that can be done to a fight."""
        self.fight.begin_command(self.table, forced=forced)
        with suppress(SaveEndsError):
            work(self.fight)
            self.happened += self.fight.events
            return True
        return False

    def expect(self, actor: str, deed: Deed) -> Changes:
        """What a deed comes to on average, if it is done on the actor's turn.

        Each roll is varied alone, which is exact for rolls whose results add up.
        """
        self.asked = []
        return self._expect(actor, deed, (), _MOST_ROLLS, self._play(actor, deed, ()))

    def _expect(
        self,
        actor: str,
        deed: Deed,
        path: tuple[int, ...],
        rolls: int,
        likeliest: tuple[Changes, list[list[float]]],
    ) -> Changes:
        """The average over so many rolls after a path, given how the likeliest of them go."""
        usual, forks = likeliest
        mean = usual.copy()
        for place, chances in list(enumerate(forks))[len(path) : len(path) + rolls]:
            for way, chance in enumerate(chances[1:], 1):
                if chance >= _RARE:
                    turned = (*path, *(0 for _ in range(len(path), place)), way)
                    other, its_forks = played = self._play(actor, deed, turned)
                    if not path and (more := len(its_forks) - len(forks)) > 0:
                        other = self._expect(actor, deed, turned, min(2, more), played)
                    for key in dict.fromkeys((*other, *usual)):
                        mean[key] += chance * (other[key] - usual[key])  # type: ignore[assignment]
        return mean

    def _play(
        self, actor: str, deed: Deed, path: tuple[int, ...]
    ) -> tuple[Changes, list[list[float]]]:
        fight = self.fight
        fight.restore()
        fight.scene.acting = (actor,)
        self.table, self.happened = _Averaging(self.tactics, path), []
        deed(self)
        self.asked = self.asked or self.table.asked
        return changes_in(fight, self.tactics, self.happened, actor), self.table.forks
