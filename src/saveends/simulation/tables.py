"""The tables at which fights are simulated. They roll everything, and choose as tactics say."""

from collections.abc import Callable, Mapping, Sequence
from random import Random

from msgspec.structs import replace

from saveends.analysis.tactics import Tactics
from saveends.engine.commands import Command, Next
from saveends.engine.play.dice import Check, Throw
from saveends.engine.play.fight import AnyFight
from saveends.engine.play.retaking import RetakingTable
from saveends.engine.play.table import Chosen, Table, Thrown, own_key
from saveends.engine.state.questions import Question

_NO_OPTIONS = Next()


class QuickTable(Table):
    """It serves every command, and keeps nothing. With no `tactics`, it takes each default."""

    def __init__(self, random: Random, tactics: Tactics | None) -> None:
        super().__init__()
        self.random, self.tactics = random.random, tactics

    def throw(self, fight: AnyFight, check: Check, *sharing: Check) -> Throw:
        faces: tuple[int, ...] = ()
        for sides in check.dice:
            faces += (int(self.random() * sides) + 1,)
        return faces

    def choose(self, fight: AnyFight, question: Question, *, needed: bool = False) -> str | None:
        self.choices.clear()
        stated = super().choose(fight, question, needed=needed)
        return stated or (self.tactics.answer(fight, question) if self.tactics else None)


class NotingTable(RetakingTable):
    """It serves one command, and keeps what is needed to take that again or to replay it."""

    def __init__(
        self,
        chosen: Mapping[str, str],
        random: Callable[[], float],
        tactics: Tactics | None,
        throws: Sequence[Thrown] = (),
        choices: Sequence[Chosen] = (),
    ) -> None:
        super().__init__(_NO_OPTIONS, (), throws, choices, table_dice="none", asks=False)
        self.command = None
        self.chosen, self.random, self.tactics = chosen, random, tactics
        self.faces: list[int | str] = []
        """Those that it has rolled afresh."""
        self.answers: dict[str, str] = {}
        """Those that it has given afresh."""

    def throw(self, fight: AnyFight, check: Check, *sharing: Check) -> Throw:
        if self._unused_throws:
            return super().throw(fight, check, *sharing)
        return self._keep(check, self._complete(fight, (), check, sharing), stated=True)

    def _complete(
        self, fight: AnyFight, faces: tuple[int, ...], check: Check, sharing: Sequence[Check]
    ) -> Throw:
        fresh = [int(self.random() * sides) + 1 for sides in check.dice]
        self.faces += fresh
        return tuple(fresh)

    def choose(self, fight: AnyFight, question: Question, *, needed: bool = False) -> str | None:
        answer = super().choose(fight, question, needed=needed)
        if answer is None and self.tactics and (answer := self.tactics.answer(fight, question)):
            self.answers[own_key(question.key, question.who)] = answer
            self.chosen = {**self.chosen, **self.answers}
        return answer

    def repeated(self) -> "NotingTable":
        """A table for taking the command again, on the same dice and answers."""
        throws = (*self.throws, *self._unused_throws)
        choices = (*self.choices, *self._unused_choices)
        return NotingTable(self.chosen, self.random, self.tactics, throws, choices)

    def continued(self) -> "NotingTable":
        """A table for what follows the command. As in live play, it first uses any spare dice."""
        throws, choices = self._unused_throws, self._unused_choices
        return NotingTable(self.chosen, self.random, self.tactics, throws, choices)

    def written(self, command: Command) -> Command:
        """A command with what this table gave it, for live play."""
        return replace(command, dice=tuple(self.faces), choose=command.choose | self.answers)
