"""One command's back and forth with the table. The page holds all of it, in hidden fields.

Each reply is filed under the question that it answers, so a die cannot pass to another roll
however the questions change. These fields carry it:

    reply.PART.SLOT   just entered. PART is `dice`, `answer`, or what may be announced, as `total`.
    answered.SLOT     entered earlier.
    again             the slot of an earlier reply, which is taken back.
    rolling           those whose dice are rolled here, unless some were typed.
    postponing        leave for later every save that has no reply.
    answering         this comes from a question's dialog.
    defaults          take the usual answer to whatever is not a roll.
"""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from saveends.basics.errors import InvalidCommand
from saveends.encounter import Encounter
from saveends.engine.commands import Command, Start
from saveends.engine.play.table import TableDice
from saveends.engine.state.events import Event
from saveends.engine.state.questions import NeedsInput, Question, Refused
from saveends.history.steps import Outcome
from saveends.notation import parse
from saveends.web.pages.submission import Submission

EVERYONE = ","
"""In `rolling`. No creature's name can hold a comma."""
FIRST_ROLL = "first"
"""The slot at the foot of a form, which is filled in before its question is known for sure."""

ROLL = "roll"
LATER = "saved=later"
_JUST_ONE = "Give just one of the faces, the total and the result."


class Asked(NamedTuple):
    """A question, and the slot for its reply: who is asked what, and which time this is."""

    slot: str
    question: Question


class Unanswered(Exception):
    """The table has more to say. If its last reply would not do, `mistake` says why."""

    def __init__(self, asked: Asked, so_far: Sequence[Event], mistake: str = "") -> None:
        self.asked, self.so_far, self.mistake = asked, so_far, mistake


class Answerer:
    """Answers the questions of one run of a command, and notes what they were."""

    def __init__(self, reply: Callable[[Asked], str | None]) -> None:
        self.asked: list[Asked] = []
        self._reply = reply
        self._counts: Counter[str] = Counter()

    def __call__(self, question: Question) -> str | None:
        subject = ",".join([question.who, question.key, *question.prompt.others])
        self._counts[subject] += 1
        self.asked.append(Asked(f"{subject},{self._counts[subject]}", question))
        return self._reply(self.asked[-1])


class Exchange:
    """A command, and all that the table has said about it so far."""

    def __init__(
        self,
        fight: Encounter,
        submission: Submission,
        dice: TableDice,
        command: Command | None = None,
    ) -> None:
        """The command is the one that the fields make, unless it is given."""
        self.fight = fight
        self.parts = parts_of(submission)
        """What was just entered, by slot and then by part."""
        self.answered = {slot: it[-1] for slot, it in submission.under("answered").items()}
        self.answered.pop(submission.one("again"), None)
        self._unclear = {slot for slot, parts in self.parts.items() if _says_two_things(parts)}
        if FIRST_ROLL in self._unclear:
            raise InvalidCommand(_JUST_ONE)
        self.answered |= {
            slot: _as_answer(parts)
            for slot, parts in self.parts.items()
            if slot not in self._unclear
        }
        replies = ("reply.", "answered.", "again", "answering")
        self._kept = [it for it in submission.fields if not it[0].startswith(replies)]
        self._rolling, self._defaults = submission.all("rolling"), submission.one("defaults")
        # A result that is announced with the command spares the questions about its dice.
        called = {
            key: it
            for key, it in self.parts.get(FIRST_ROLL, {}).items()
            if key in fight.game.dice.calls
        }
        if called:
            del self.answered[FIRST_ROLL]
            self._kept += [(f"reply.{key}.{FIRST_ROLL}", it) for key, it in called.items()]
        self.command = command or submission.command(fight, called)
        self.dice, self._postponing = dice, submission.one("postponing")
        # Typed faces need their roll to be asked for, whoever the table usually leaves to the app.
        if self.answered.get(FIRST_ROLL, ROLL) != ROLL:
            self._kept.append(("typed", "yes"))
        self._asked_dice: TableDice = "all" if ("typed", "yes") in self._kept else dice
        self._phones: Collection[str] = ()

    def leave_to(self, phones: Collection[str]) -> None:
        """Let no setting or shortcut answer for these heroes, whose players are there to ask."""
        self._phones = phones
        if phones and self._asked_dice == "none":
            self._asked_dice = "pcs"

    @property
    def typed(self) -> Command:
        """The command as a value, even if it came as a line."""
        if isinstance(self.command, str):
            return parse.parse(self.fight.game, self.command, [it.name for it in self.fight])
        return self.command

    @property
    def is_plain_start(self) -> bool:
        """Whether the command starts the fight and says no more, so an order would do instead."""
        return self.command in (Start(), "start")

    @property
    def fields(self) -> list[tuple[str, str]]:
        """What the next request must bring with it."""
        return [*self._kept, *((f"answered.{slot}", it) for slot, it in self.answered.items())]

    def play(self) -> Outcome:
        """Carry out the command, or raise `Unanswered`."""
        answerer = Answerer(self._reply)
        try:
            return self._carry_out(answerer)
        except NeedsInput as need:
            unclear = _JUST_ONE if self._unclear else ""
            raise Unanswered(answerer.asked[-1], need.so_far, unclear) from None
        except InvalidCommand as mistake:
            last = answerer.asked[-1] if answerer.asked else None
            if last is None or not self._is_to_blame(last, mistake):
                raise
            self._kept = [it for it in self._kept if it[0] != "postponing"]
            self._postponing, typed = "", self.answered.pop(last.slot, "")
            self.parts.setdefault(last.slot, {"dice": typed})
            raise Unanswered(last, (), mistake.plain) from None

    def _carry_out(self, answerer: Answerer) -> Outcome:
        return self.fight.do(self.command, answerer, table_dice=self._asked_dice, asks=True)

    def saves(self) -> list[Asked]:
        """If a save is asked for next, every save from the first answered to the last foreseeable.

        They stop at a roll of another kind, on which more could depend.
        """
        saves: list[Asked] = []
        unanswered: list[Asked] = []

        def reply(asked: Asked) -> str | None:
            known = self._reply(asked)
            if "saved" not in asked.question.calls:
                return "" if known is None and unanswered and not asked.question.dice else known
            if known is None:
                unanswered.append(asked)
            if known is None or asked.slot in self.answered:
                saves.append(asked)
            return LATER if unanswered else known

        try:
            self._rehearse(reply)
        except InvalidCommand:
            saves = saves[:-1]  # the last is a roll that cannot be left for later
        return saves if any(it in saves for it in unanswered) else []

    def _rehearse(self, reply: Callable[[Asked], str | None]) -> None:
        with suppress(NeedsInput, Refused):
            self.fight.rehearse(
                self.command, Answerer(reply), table_dice=self._asked_dice, asks=True
            )

    def _is_to_blame(self, last: Asked, mistake: InvalidCommand) -> bool:
        """A reply is not to blame for a mistake that the usual reply would meet too."""

        def reply(asked: Asked) -> str | None:
            known = None if asked.slot == last.slot else self._reply(asked)
            return known or (ROLL if asked.question.dice else asked.question.default)

        try:
            self._rehearse(reply)
        except InvalidCommand as other:
            if str(other) == str(mistake):
                return False
        return last.slot in self.answered or bool(self._postponing)

    def _reply(self, asked: Asked) -> str | None:
        slot, question = asked
        if slot in self._unclear:
            return None
        if question.dice and FIRST_ROLL in self.answered:
            self.answered[slot] = self.answered.pop(FIRST_ROLL)
        if slot in self.answered:
            return self.answered[slot]
        if self._postponing and "saved" in question.calls:
            return LATER
        if question.who in self._phones:
            return ROLL if question.dice and question.who in self._rolling else None
        if not question.dice:
            return question.default if self._defaults else None
        left_to_the_app = self.dice == "none" or (
            self.dice == "pcs" and self.fight[question.who].kind != "pc"
        )
        return ROLL if left_to_the_app or {question.who, EVERYONE} & {*self._rolling} else None


def parts_of(submission: Submission) -> dict[str, dict[str, str]]:
    """The replies that have just been entered, by slot and then by part."""
    parts: dict[str, dict[str, str]] = {}
    for name, values in submission.under("reply").items():
        part, _, slot = name.partition(".")
        parts.setdefault(slot, {})[part] = " ".join(values)
    return parts


def lone_reply(submission: Submission) -> tuple[str, str]:
    """The slot and the answer of a form that has one question, if it has been answered."""
    for slot, parts in parts_of(submission).items():
        if _says_two_things(parts):
            raise InvalidCommand(_JUST_ONE)
        return slot, _as_answer(parts)
    return "", ROLL if submission.all("rolling") else ""


def _says_two_things(parts: Mapping[str, str]) -> bool:
    return bool(parts.keys() & {"dice", "total"}) and len(parts.keys() - {"answer"}) > 1


def _as_answer(parts: Mapping[str, str]) -> str:
    """One answer from the parts of a reply. What was typed counts before `Roll here`."""
    called = {key: it for key, it in parts.items() if key not in ("dice", "answer")}
    return (
        parts.get("dice")
        or " ".join(f"{key}={it}" for key, it in called.items())
        or parts["answer"]
    )
