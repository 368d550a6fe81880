"""Taking a step again: a table that repeats the dice and the answers of the first time."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from saveends.basics import limits
from saveends.engine.play.dice import AmountRoll, Check, ExtraDice, Throw
from saveends.engine.play.fight import AnyFight
from saveends.engine.play.table import (
    Answers,
    Chosen,
    Given,
    Table,
    TableDice,
    Thrown,
    read_faces,
    shifted,
)
from saveends.engine.state.messages import message
from saveends.engine.state.questions import Question

ANYONE = ""
"""The roller of a throw whose own roller has been taken out of the command."""


class RetakingTable(Table):
    """Each roll that is made again falls as it did. Only a new one takes new dice.

    An announced total moves with its bonus. Any other announced result stands. Dice and answers
    that this attempt has no use for stay on record, in case the next one has.
    """

    def __init__(
        self,
        command: Given,
        answers: Answers,
        throws: Sequence[Thrown],
        choices: Sequence[Chosen],
        *,
        table_dice: TableDice,
        asks: bool,
    ) -> None:
        # What was answered before is looked for again, even if nothing new may be asked.
        super().__init__(command, answers, table_dice=table_dice, asks=asks or bool(choices))
        self._may_ask = asks
        self._unused_throws = list(throws)
        self._unused_choices = list(choices)

    def faces_left(self) -> int:
        earlier = (it.throw for it in self._unused_throws if it.stated)
        return super().faces_left() + sum(len(it) for it in earlier if isinstance(it, tuple))

    def has_called(self, *keys: str) -> bool:
        earlier = (it.throw for it in self._unused_throws if it.stated)
        called = [key for throw in earlier if isinstance(throw, dict) for key in throw]
        return super().has_called(*keys) or any(key in keys or not keys for key in called)

    def throw(self, fight: AnyFight, check: Check, *sharing: Check) -> Throw:
        targets = {None, *(it.against for it in (check, *sharing))}
        targets |= {old for old, new in fight.now.redirects.items() if new in targets}
        renamable = not (fight.automatic_depth or isinstance(check, AmountRoll))
        fitting = [
            it
            for it in self._unused_throws
            if it.who in (check.who.name, ANYONE)
            and it.against in targets
            and (it.key == check.key or (renamable and _sort_of(it.key) == _sort_of(check.key)))
        ]
        if not fitting:
            return super().throw(fight, check, *sharing)
        return self._repeat(fight, check, min(fitting, key=partial(_unlikeness, check)))

    def _announced_for(self, fight: AnyFight, check: Check) -> Throw:
        for earlier in self._unused_throws:
            if isinstance(earlier.throw, dict) and not any(_unlikeness(check, earlier)[:3]):
                return self._repeat(fight, check, earlier)
        return super()._announced_for(fight, check)

    def _repeat(self, fight: AnyFight, check: Check, earlier: Thrown) -> Throw:
        """The earlier faces for as many of the check's dice as there were, and new ones besides."""
        self._unused_throws.remove(earlier)
        if isinstance(earlier.throw, dict):
            called = shifted(earlier.throw, check.bonus - earlier.bonus)
            return self._keep(check, called, stated=earlier.stated)
        spare = list(zip(earlier.dice, earlier.throw, strict=False))
        kept: list[int | None] = []
        for sides in check.dice:
            place = next((n for n, (die, _) in enumerate(spare) if die == sides), None)
            kept.append(None if place is None else spare.pop(place)[1])
        lacking = tuple(sides for sides, face in zip(check.dice, kept, strict=True) if face is None)
        fresh = iter(self._more_dice(fight, check, lacking))
        faces = tuple(next(fresh) if face is None else face for face in kept)
        self._keep(check, faces, stated=earlier.stated)
        self.throws[-1] = replace(
            self.throws[-1],
            dice=(*check.dice, *(sides for sides, _ in spare)),
            throw=(*faces, *(face for _, face in spare)),
        )
        return faces

    def _more_dice(self, fight: AnyFight, check: Check, dice: tuple[int, ...]) -> tuple[int, ...]:
        limits.within(len(check.dice), limits.DICE, "dice")
        more = ExtraDice(check.who, message("roll.more", purpose=check.purpose), dice)
        given = [self._faces.popleft() for _ in dice[: len(self._faces)]]
        thrown = self._complete(fight, read_faces(fight, given, dice), more, ())
        assert isinstance(thrown, tuple)  # extra dice cannot be announced
        return thrown

    def has_answer(self, key: str) -> bool:
        return super().has_answer(key) or any(it.key == key for it in self._unused_choices)

    def choose(self, fight: AnyFight, question: Question, *, needed: bool = False) -> str | None:
        if self._stated_key(question):
            return super().choose(fight, question, needed=needed)
        for earlier in self._unused_choices:
            still_open = not question.options or earlier.answer in question.options
            if (earlier.who, earlier.key) == (question.who, question.key) and still_open:
                self._unused_choices.remove(earlier)
                self.choices.append(earlier)
                return earlier.answer
        return super().choose(fight, question, needed=needed) if self._may_ask else None

    def account(self, fight: AnyFight) -> None:
        super().account(fight)
        self.throws += self._unused_throws
        self.choices += self._unused_choices


def _sort_of(key: str) -> str:
    """What a Might test and an Agility test have in common."""
    return key.partition("/")[0]


def _unlikeness(check: Check, earlier: Thrown) -> tuple[bool, ...]:
    return (
        earlier.who != check.who.name,
        earlier.key != check.key,
        earlier.against != check.against,
        earlier.dice != check.dice,
    )
