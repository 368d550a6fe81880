"""Taking a step again: a table that repeats the dice and the answers of the first time."""

from collections.abc import Iterable, Sequence

from saveends.engine.play.dice import Check, ExtraDice, Throw
from saveends.engine.play.fight import AnyFight
from saveends.engine.play.table import Chosen, Given, Table, TableDice, Thrown, read_faces, shifted
from saveends.engine.state.messages import message
from saveends.engine.state.questions import Question


class RetakingTable(Table):
    """Each roll that is made again falls as it did. Only a new one takes new dice.

    An announced total moves with its bonus. Any other announced result stands.
    """

    def __init__(
        self,
        command: Given,
        answers: Iterable[object],
        throws: Sequence[Thrown],
        choices: Sequence[Chosen],
        *,
        table_dice: TableDice,
        asks: bool,
    ) -> None:
        super().__init__(command, answers, table_dice=table_dice, asks=asks)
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
        if (earlier := self._take_earlier(check)) is None:
            return super().throw(fight, check, *sharing)
        if isinstance(earlier.throw, dict):
            throw: Throw = shifted(earlier.throw, check.bonus - earlier.bonus)
        else:
            throw = self._refit(fight, check, earlier.dice, earlier.throw)
        return self._keep(check, throw, stated=earlier.stated)

    def _announced_for(self, check: Check) -> Throw:
        if any((it.key, it.against) == (check.key, check.against) for it in self._unused_throws):
            earlier = self._take_earlier(check)
            if earlier and isinstance(earlier.throw, dict):
                called = shifted(earlier.throw, check.bonus - earlier.bonus)
                return self._keep(check, called, stated=earlier.stated)
        return super()._announced_for(check)

    def _take_earlier(self, check: Check) -> Thrown | None:
        """The same roller's first unused throw for the same thing, against the same one if any."""
        alike = [
            it for it in self._unused_throws if (it.who, it.key) == (check.who.name, check.key)
        ]
        if not alike:
            return None
        best = min(alike, key=lambda it: (it.against != check.against, it.dice != check.dice))
        self._unused_throws.remove(best)
        return best

    def _refit(
        self, fight: AnyFight, check: Check, dice: tuple[int, ...], faces: tuple[int, ...]
    ) -> tuple[int, ...]:
        """The earlier faces for as many of the check's dice as there were, and new ones besides."""
        spare = list(zip(dice, faces, strict=False))
        kept: list[int | None] = []
        for sides in check.dice:
            place = next((n for n, (die, _) in enumerate(spare) if die == sides), None)
            kept.append(None if place is None else spare.pop(place)[1])
        lacking = tuple(sides for sides, face in zip(check.dice, kept, strict=True) if face is None)
        more = ExtraDice(check.who, message("roll.more", purpose=check.purpose), lacking)
        given = [self._faces.popleft() for _ in lacking[: len(self._faces)]]
        thrown = self._complete(fight, read_faces(fight, given, lacking), more, ())
        assert isinstance(thrown, tuple)  # extra dice cannot be announced
        fresh = iter(thrown)
        return tuple(next(fresh) if face is None else face for face in kept)

    def choose(self, fight: AnyFight, question: Question) -> str | None:
        for earlier in self._unused_choices if question.key not in self.chosen else ():
            still_open = not question.options or earlier.answer in question.options
            if (earlier.who, earlier.key) == (question.who, question.key) and still_open:
                self._unused_choices.remove(earlier)
                self.choices.append(earlier)
                return earlier.answer
        return super().choose(fight, question)
