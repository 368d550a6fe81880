"""The people at the table, for the length of one command: their dice, calls and answers."""

import re
from collections import deque
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Literal

from saveends.basics import limits
from saveends.basics.errors import InvalidCommand, NeedsInput, Question, nearest, unknown
from saveends.basics.names import fold, pick, require_printable
from saveends.engine.play.dice import Check, Deferred, Throw, seeded_face
from saveends.rules.amounts import dice_text

if TYPE_CHECKING:
    from saveends.engine.commands import Command
    from saveends.engine.play.fight import AnyFight

TableDice = Literal["none", "pcs", "all"]


class Table:
    """Supplies rolls and choices: from the command, else from answers, else by asking."""

    def __init__(
        self,
        command: "Command | None" = None,
        answers: Iterable[object] = (),
        *,
        table_dice: TableDice = "none",
        asks: bool = False,
    ) -> None:
        self.faces = deque(command.dice if command else ())
        self.called = {key: deque(it) for key, it in command.called.items()} if command else {}
        self.idle_saves = len(self.called.get("saved", ())) if command and command.ends_turn else 0
        """How many `saved=` may be left over: all of them, where a turn ends with no save due."""
        self.chosen = command.choose if command else {}
        self.offered: set[str] = set()
        self.postponing = [*self.called.get("saved", ())][-1:] == ["later"]
        """A last `saved=later` stands for all the saves after it, so that the turn can move on."""
        self.answers = deque(answers)
        self.table_dice = table_dice
        self.asks = asks

    def throw(self, fight: "AnyFight", check: Check, *sharing: Check) -> Throw:
        """The dice of a check, which the `sharing` checks use too, or its announced result."""
        limits.within(len(check.dice), limits.DICE, "dice")
        if self.called and (called := self.call(check.calls)):
            return called
        if self.postponing and "saved" in check.calls and not self.faces:
            return {"saved": "later"}
        given = [self.faces.popleft() for _ in check.dice[: len(self.faces)]]
        faces = self._read(fight, given, check.dice)
        lacking = check.dice[len(faces) :]
        if not lacking:
            return faces
        if not faces and fight.scene.remind and fight.automatic_depth:
            raise Deferred
        if self.table_dice == "all" or (self.table_dice == "pcs" and check.who.kind == "pc"):
            answer = self._answer(_question(lacking, check, sharing, whole=not faces))
            if "saved" in check.calls and fold(answer) in ("y", "yes", "n", "no", "later"):
                answer = f"saved={answer}"
            elif "result" in check.calls and fold(answer) in fight.game.results:
                answer = f"result={answer}"
            if not faces and (called := _read_call(answer, check.calls)):
                return called
            if fold(answer) != "roll":
                typed = re.findall(r"[^\s,]+", answer)
                if len(typed) != len(lacking):
                    wanted = f"{len(lacking)} face{'s' * (len(lacking) > 1)}"
                    raise InvalidCommand(f'{dice_text(lacking)} needs {wanted}, not "{answer}".')
                return faces + self._read(fight, typed, lacking)
        scene = fight.scene
        first, scene.rolled = scene.rolled, scene.rolled + len(lacking)
        return faces + tuple(
            seeded_face(scene.seed, counter, sides) for counter, sides in enumerate(lacking, first)
        )

    def call(self, keys: Iterable[str]) -> dict[str, str]:
        """The next announced value of each of these kinds, if the command has any left."""
        return {key: str(self.called[key].popleft()) for key in keys if self.called.get(key)}

    def announces(self, kind: type[Check]) -> bool:
        """Whether the next check of this kind has been called out, and so needs no stats."""
        return bool(self.called) and any(self.called.get(key) for key in kind.calls)

    def stated(self, key: str) -> str | None:
        """What the command says of a choice that is never worth asking about."""
        self.offered.add(key)
        return self.chosen.get(key)

    def choose(self, fight: "AnyFight", key: str, question: Question) -> str | None:
        """The table's choice, or None if it has not said and is not to be asked."""
        self.offered.add(key)
        if key in self.chosen:
            answer = self.chosen[key] or "yes"
        elif self.asks and not fight.scene.remind:
            answer = self._answer(question) or question.default or ""
        else:
            return None
        return pick("answer", answer, question.options) if question.options else answer

    def account(self, fight: "AnyFight") -> None:
        """Complain of anything that was given and not needed."""
        if self.faces:
            spare = ",".join(map(str, self.faces))
            raise InvalidCommand(f"Too many dice: nothing was left to roll for {spare}.")
        for key, values in self.called.items():
            if values and key == "saved" and len(values) == self.idle_saves:
                fight.note(None, "No save was due.")
            elif values:
                raise InvalidCommand(f"No roll here was left to take {key}={values[0]}.")
        if self.answers:
            raise InvalidCommand(f'No question was left for the answer "{self.answers[0]}".')
        for key in self.chosen:
            if key not in self.offered:
                if nearest(key, self.offered):
                    raise InvalidCommand(unknown("choice", key, self.offered))
                fight.note(None, f"The choice {key} did not come up.")

    def _answer(self, question: Question) -> str:
        if not self.answers:
            raise NeedsInput(question)
        given = self.answers.popleft()
        answer = " ".join(map(str, given)) if isinstance(given, list | tuple) else str(given)
        limits.within(len(answer), limits.COMMAND_BYTES, "bytes in an answer")
        require_printable(answer)
        return answer.strip()

    @staticmethod
    def _read(fight: "AnyFight", typed: Sequence[object], dice: Sequence[int]) -> tuple[int, ...]:
        pairs = zip(typed, dice, strict=False)
        return tuple(fight.game.read_face(str(word), sides) for word, sides in pairs)


def _question(
    dice: tuple[int, ...], check: Check, sharing: Sequence[Check], *, whole: bool
) -> Question:
    bonus = f"{check.bonus:+}" if check.bonus and not sharing else ""
    against = f" against {check.against}" if check.against and not sharing else ""
    return Question(
        check.who.name,
        f"{check.who.name} rolls {dice_text(dice)}{bonus}: {check.what}{against}.",
        dice=dice,
        calls=check.calls if whole else (),
        reasons=reasons_of((check, *sharing)),
        target=None if sharing else check.target,
    )


def reasons_of(checks: Sequence[Check]) -> tuple[str, ...]:
    """What bears on checks that share their dice, naming the target where they differ."""
    each = [[str(reason) for reason in check.reasons] for check in checks]
    lines = [
        reason if all(reason in other for other in each) else f"Against {check.against}: {reason}"
        for check, reasons in zip(checks, each, strict=True)
        for reason in reasons
    ]
    return tuple(dict.fromkeys(lines))


def _read_call(answer: str, calls: tuple[str, ...]) -> dict[str, str]:
    """The results in `tier=2`, `tier 2` or `t2`; none if the answer is faces."""
    if "=" not in answer and not re.match(r"t\d$|[a-z]{3,} ?-?\d", fold(answer)):
        return {}
    words = re.findall(r"[^\W\d]+|[^\s=,]+", fold(answer))
    called = {}
    for word, value in zip(words[::2] or [answer], [*words[1::2], ""], strict=False):
        keys = [key for key in calls if key.startswith(word)]
        if len(keys) == 1 or (keys and word == "t"):
            called[keys[0]] = value
        elif "=" in answer:
            raise InvalidCommand(unknown("result", word, calls))
        else:
            return {}
    return called
