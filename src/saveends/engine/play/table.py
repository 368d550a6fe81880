"""The people at the table, for the length of one command: their dice, calls and answers."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Protocol

from msgspec import Struct

from saveends.basics import limits
from saveends.basics.errors import InvalidCommand, nearest, unknown
from saveends.basics.forms import read_whole
from saveends.basics.names import fold, pick, plural, require_printable
from saveends.engine.play.dice import Check, Deferred, Throw, seeded_face
from saveends.engine.state.messages import Detail, Reason, message
from saveends.engine.state.questions import NeedsInput, Question
from saveends.rules.amounts import dice_text

if TYPE_CHECKING:
    from saveends.engine.play.fight import AnyFight

TableDice = Literal["none", "pcs", "all"]

Answers = Iterable[object] | Callable[[Question], object | None]
"""Replies in order, or a function that gives each question's reply, or None if it has none."""

UNASKED = "(not asked)"
"""As the reply to a choice, this takes its usual case, as for a table that is never asked."""


class Given(Protocol):
    """What a command brings to its own rolls and choices."""

    ends_turn: ClassVar[bool]

    @property
    def dice(self) -> Sequence[int | str]: ...
    @property
    def called(self) -> Mapping[str, Sequence[int | str]]: ...
    @property
    def choose(self) -> Mapping[str, str]: ...
    @property
    def given(self) -> tuple[str, ...]: ...
    def takes(self, game: Any, option: str) -> bool: ...


class Thrown(Struct, frozen=True, array_like=True, gc=False):
    """How one check's dice fell, or what was announced for it."""

    who: str
    key: str
    against: str | None
    dice: tuple[int, ...]
    bonus: int
    throw: Throw
    stated: bool
    """Whether the command brought it, rather than an answer or the engine."""


class Chosen(Struct, frozen=True, array_like=True):
    """The answer to one question that is not a roll."""

    who: str
    key: str
    answer: str


class Table:
    """Supplies rolls and choices: from the command, else from answers, else by asking."""

    foresees = False
    """Whether it only looks at the first roll to come, and so throws no dice."""
    _postponing = False
    """A last `saved=later` stands for all the saves after it, so that the turn can move on."""
    _idle_saves = 0
    """How many `saved=` may be left over: all of them, where a turn ends with no save due."""

    def __init__(
        self,
        command: Given | None = None,
        answers: Answers = (),
        *,
        table_dice: TableDice = "none",
        asks: bool = False,
    ) -> None:
        self.command = command
        self.table_dice = table_dice
        self.asks = asks
        self.throws: list[Thrown] = []
        self.choices: list[Chosen] = []
        self._offered: set[str] = set()
        self._answerer = answers if callable(answers) else None
        self._answers = deque(() if callable(answers) else answers)
        self.chosen = command.choose if command else {}
        self.given = command.given if command else ()
        self._faces = deque(command.dice if command else ())
        self._called: dict[str, deque[int | str]] = {}
        if command and command.called:
            self._hear_calls(command)

    def _hear_calls(self, command: Given) -> None:
        self._called = {key: deque(it) for key, it in command.called.items()}
        saves = command.called.get("saved", ())
        self._postponing = bool(saves) and saves[-1] == "later"
        self._idle_saves = len(saves) if command.ends_turn else 0

    # What the command has yet to use

    def faces_left(self) -> int:
        """How many of the command's faces no roll has taken yet."""
        return len(self._faces)

    def has_called(self, *keys: str) -> bool:
        """Whether the command has a result of one of these kinds left, or with none of any kind."""
        return any(map(self._called.get, keys or self._called)) if self._called else False

    def announces(self, kind: type[Check]) -> bool:
        """Whether the next check of this kind has been called out, and so needs no stats."""
        return self.has_called(*kind.calls)

    def brings_a_roll(self) -> bool:
        """Whether the command has any faces or results left."""
        return bool(self.faces_left()) or self.has_called()

    # Rolls

    def throw(self, fight: "AnyFight", check: Check, *sharing: Check) -> Throw:
        """The dice of a check, which the `sharing` checks use too, or its announced result."""
        limits.within(len(check.dice), limits.DICE, "dice")
        if self._called and (called := self._call(check.calls)):
            return self._keep(check, called, stated=True)
        faces: tuple[int, ...] = ()
        if self._faces:
            given = [self._faces.popleft() for _ in check.dice[: len(self._faces)]]
            faces = read_faces(fight, given, check.dice)
        elif self._postponing and "saved" in check.calls:
            return self._keep(check, {"saved": "later"}, stated=True)
        return self._keep(check, self._complete(fight, faces, check, sharing), stated=bool(faces))

    def throw_together(self, fight: "AnyFight", checks: Sequence[Check]) -> list[Throw]:
        """One throw for several checks. An announced result may be given again for each."""
        throws = [self.throw(fight, *checks)]
        for earlier, check in pairwise(checks):
            throw = throws[-1]
            if isinstance(throw, dict):
                own = self._announced_for(fight, check)
                throw = own or shifted(throw, check.bonus - earlier.bonus)
            throws.append(throw)
        return throws

    def _announced_for(self, fight: "AnyFight", check: Check) -> Throw:
        called = self._call(check.calls)
        return called and self._keep(check, called, stated=True)

    def _call(self, keys: Iterable[str]) -> dict[str, str]:
        return {key: str(self._called[key].popleft()) for key in keys if self._called.get(key)}

    def _keep(self, check: Check, throw: Throw, *, stated: bool) -> Throw:
        who = check.who.name
        self.throws.append(
            Thrown(who, check.key, check.against, check.dice, check.bonus, throw, stated)
        )
        return throw

    def _complete(
        self, fight: "AnyFight", faces: tuple[int, ...], check: Check, sharing: Sequence[Check]
    ) -> Throw:
        """These first faces, and the rest from the table or from the engine."""
        if not (lacking := check.dice[len(faces) :]):
            return faces
        if not faces and fight.scene.remind and fight.automatic_depth:
            raise Deferred
        if self.table_dice == "all" or (self.table_dice == "pcs" and check.who.kind == "pc"):
            answer = self._answer(_question(lacking, check, sharing, whole=not faces))
            if not faces and (called := _read_call(fight, answer, check.calls)):
                return called
            if fold(answer) != "roll":
                typed = re.findall(r"[^\s,]+", answer)
                if len(typed) != len(lacking):
                    wanted = plural(len(lacking), "face")
                    raise InvalidCommand(f'{dice_text(lacking)} needs {wanted}, not "{answer}".')
                return faces + read_faces(fight, typed, lacking)
        scene = fight.scene
        first, scene.rolled = scene.rolled, scene.rolled + len(lacking)
        for counter, sides in enumerate(lacking, first):
            faces += (seeded_face(scene.seed, counter, sides),)
        return faces

    # Choices

    def has_answer(self, key: str) -> bool:
        """Whether a choice has been made already, so that putting it would ask nobody."""
        return key in self.chosen

    def stated(self, key: str) -> str | None:
        """What the command says of a choice that is never worth asking about."""
        self._offered.add(key)
        return self.chosen.get(key)

    def choose(self, fight: "AnyFight", question: Question, *, needed: bool = False) -> str | None:
        """The table's choice, or None if it has not said and is not to be asked.

        A table that wants only reminders is asked only what is `needed` for a roll that it ordered.
        """
        self._offered |= {question.key, own_key(question.key, question.who)}
        if key := self._stated_key(question):
            answer = self.chosen[key] or "yes"
        elif self.asks and (not fight.scene.remind or (needed and not fight.automatic_depth)):
            answer = self._answer(question) or question.default or ""
            if answer == UNASKED:
                return None
        else:
            return None
        answer = pick("answer", answer, question.options) if question.options else answer
        self.choices.append(Chosen(question.who, question.key, answer))
        return answer

    def _stated_key(self, question: Question) -> str | None:
        keys = (own_key(question.key, question.who), question.key)
        return next(filter(self.chosen.__contains__, keys), None)

    def account(self, fight: "AnyFight") -> None:
        """Complain of anything that was given and not needed."""
        if self._faces:
            spare = ",".join(map(str, self._faces))
            raise InvalidCommand(f"Too many dice: nothing was left to roll for {spare}.")
        for key, values in self._called.items():
            if values and key == "saved" and len(values) == self._idle_saves:
                fight.note(message("no-save-due"))
            elif values:
                raise InvalidCommand(
                    f"No roll here was left to take {key}={values[0]}.",
                    plain=f"No roll here was left to take that {key}.",
                )
        if self._answers:
            raise InvalidCommand(f'No question was left for the answer "{self._answers[0]}".')
        for word in self.given:
            if word not in fight.now.used_givens:
                raise InvalidCommand(f'No rule here turns on whether "{word}" is given.')
        for key in self.chosen:
            if key not in self._offered:
                if nearest(key, self._offered):
                    raise InvalidCommand(unknown("choice", key, self._offered))
                fight.note(message("choice-unused", key=key))

    def _answer(self, question: Question) -> str:
        if self._answers:
            given = self._answers.popleft()
        elif not self._answerer or (given := self._answerer(question)) is None:
            raise NeedsInput(question)
        answer = " ".join(map(str, given)) if isinstance(given, list | tuple) else str(given)
        limits.within(len(answer), limits.COMMAND_BYTES, "bytes in an answer")
        require_printable(answer)
        return answer.strip()


def own_key(key: str, who: str | None) -> str:
    """The key in `choose` that answers a choice for one creature alone."""
    return f"{key}@{fold(who)}" if who else key


def shifted(called: dict[str, str], by: int) -> dict[str, str]:
    """An announced result, for the same dice with a bonus that is so much greater."""
    if not by or "total" not in called:
        return called
    return called | {"total": str(read_whole("total", called["total"]) + by)}


def read_faces(fight: "AnyFight", typed: Sequence[object], dice: Sequence[int]) -> tuple[int, ...]:
    """The faces that were typed for the first of these dice."""
    pairs = zip(typed, dice, strict=False)
    return tuple(fight.game.dice.read_face(str(word), sides) for word, sides in pairs)


def reasons_of(checks: Sequence[Check]) -> tuple[Reason, ...]:
    """What bears on checks that share their dice, naming the target where they differ."""
    found: list[Reason] = []
    for check in checks:
        for reason in check.reasons:
            shared = all(reason in other.reasons for other in checks)
            named = reason if shared else message("against", check.against, reason=reason)
            if named not in found:
                found.append(named)
    return tuple(found)


def _question(
    dice: tuple[int, ...], check: Check, sharing: Sequence[Check], *, whole: bool
) -> Question:
    differ = any(it.bonus != check.bonus for it in sharing)
    against = (check.against,) if check.against and (differ or not sharing) else ()
    terms: dict[str, Detail] = {
        "dice": dice_text(dice),
        "bonus": check.bonus,
        "purpose": check.purpose,
        "keeps": check.keeps,
    }
    others = [
        message("ask.also-against", it.against, dice=dice_text(dice), bonus=it.bonus)
        for it in (sharing if differ else ())
    ]
    return Question(
        check.who.name,
        check.key,
        message("ask.roll", check.who, *against, **terms),
        dice=dice,
        calls=check.calls if whole else (),
        why=(*others, *reasons_of((check, *sharing))),
        target=None if sharing else check.target,
        landmarks=check.landmarks,
    )


def _read_call(fight: "AnyFight", answer: str, calls: tuple[str, ...]) -> dict[str, str]:
    """The results in `tier=2`, `tier 2`, `t2` or a bare `yes`; none if the answer is faces."""
    answer = fold(answer)
    if "saved" in calls and answer in ("y", "yes", "n", "no", "later"):
        return {"saved": answer}
    if "result" in calls and answer in fight.game.dice.results:
        return {"result": answer}
    if "=" not in answer and not re.match(r"t\d$|[a-z]{3,} ?-?\d", answer):
        return {}
    words = re.findall(r"[^\W\d]+|[^\s=,]+", answer)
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
