"""What a command can come to in place of an outcome: a refusal, or a question for the table."""

from collections.abc import Sequence

from saveends.basics.errors import SaveEndsError
from saveends.engine.state.events import Event
from saveends.engine.state.messages import Message, Reason, Told


class Refusal(Message, frozen=True, tag="refusal"):
    """Why the rules forbid a command. If `forceable`, adding `force` carries it out anyway."""

    forceable: bool = False


class Refused(SaveEndsError):
    """The rules forbid the command. `refusal` says why, as data."""

    def __init__(self, why: Message, forceable: bool = False) -> None:
        super().__init__(why, forceable)
        self.refusal = Refusal(why.code, why.who, why.others, why.details, why.why, forceable)
        self.forceable = forceable

    def __str__(self) -> str:
        return str(self.refusal)


class Question(Told, frozen=True, tag="question"):
    """Something only the table knows: the faces of dice, a choice or a missing stat."""

    who: str
    key: str
    """What is asked for: a choice's or a stat's key in `choose=`, or which roll it is."""
    prompt: Message
    dice: tuple[int, ...] = ()
    """The sides of each die, if this is a roll. Answer with the faces, or `roll`."""
    calls: tuple[str, ...] = ()
    """The results that may be announced instead, as in `total=17`."""
    options: tuple[str, ...] = ()
    default: str | None = None
    why: tuple[Reason, ...] = ()
    """What bears on the roll."""
    target: int | None = None
    """The number that a roll must reach, if it has one."""
    landmarks: tuple[int, ...] = ()
    """Higher totals, from each of which up the roll has a better result still."""
    picks: tuple[str, ...] = ()
    """Things to pick up to `most` of, such as dice to keep. Answer with positions, from 1."""
    most: int = 0
    names_creature: bool = False
    """Whether a creature's name is the likely answer."""
    among: tuple[str, ...] = ()
    """If only some creatures would do, those."""
    several: bool = False
    """Whether the answer may be several names, with commas between."""

    @property
    def text(self) -> str:
        """The question in words."""
        return str(self.prompt)

    @property
    def reasons(self) -> tuple[str, ...]:
        """What bears on the roll, in words."""
        return tuple(map(str, self.why))


class NeedsInput(SaveEndsError):
    """The command needs an answer. Send it again with one more entry in `answers`."""

    def __init__(self, question: Question) -> None:
        super().__init__(question)
        self.question = question
        self.so_far: Sequence[Event] = ()
        """The events that lead up to the question. None of them has taken effect."""

    def __str__(self) -> str:
        return self.question.text
