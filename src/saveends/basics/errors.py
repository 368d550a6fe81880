"""What can come out of a command instead of an outcome."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from heapq import nlargest

from msgspec import Struct


class SaveEndsError(Exception):
    """The base of every error that a caller should expect. The fight is unchanged."""


class InvalidCommand(SaveEndsError):
    """The command cannot be understood."""


class LimitExceeded(InvalidCommand):
    """The command goes past a stated limit, which `force` does not lift."""


class InvalidFile(InvalidCommand):
    """A file cannot be used. `mistakes` has a line for each thing wrong with it."""

    def __init__(self, *mistakes: str) -> None:
        super().__init__(*mistakes)
        self.mistakes = mistakes

    def __str__(self) -> str:
        return "\n".join(self.mistakes)


class Refused(SaveEndsError):
    """The rules forbid the command. If `forceable`, adding `force` carries it out anyway."""

    def __init__(self, why: str, forceable: bool = False) -> None:
        super().__init__(why)
        self.forceable = forceable


class Question(Struct, frozen=True):
    """Something only the table knows: the faces of dice, a choice or a missing stat."""

    who: str
    text: str
    dice: tuple[int, ...] = ()
    """The sides of each die, if this is a roll. Answer with the faces, or `roll`."""
    calls: tuple[str, ...] = ()
    """The results that may be announced instead, as in `total=17`."""
    options: tuple[str, ...] = ()
    default: str | None = None
    reasons: tuple[str, ...] = ()
    target: int | None = None
    """The number that a roll must reach, if it has one."""
    picks: tuple[str, ...] = ()
    """Things to pick up to `most` of, such as dice to keep. Answer with positions, from 1."""
    most: int = 0


class NeedsInput(SaveEndsError):
    """The command needs an answer. Send it again with one more entry in `answers`."""

    def __init__(self, question: Question) -> None:
        super().__init__(question)
        self.question = question
        self.so_far: Sequence[object] = ()
        """The events that lead up to the question. None of them has taken effect."""

    def __str__(self) -> str:
        return self.question.text


def nearest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The known word that `word` is most likely a slip for."""
    folded, typed = {name.casefold(): name for name in known}, word.casefold()[:100]
    # Comparing properly is slow, so of a long list only the names that share most letters are.
    letters = set(typed)
    likely = nlargest(100, folded, key=lambda name: -len(letters.symmetric_difference(name)))
    close = get_close_matches(typed, likely, n=1, cutoff=cutoff)
    return folded[close[0]] if close else None


def unknown(what: str, word: str, known: Iterable[str]) -> str:
    """A message that names the word at fault and suggests a valid one."""
    names = list(known)
    message = f'Unknown {what} "{word}".'
    if close := nearest(word, names):
        return f'{message} Did you mean "{close}"?'
    if not names:
        return f"{message} There are none."
    return f"{message} Try {', '.join(names[:12])}{', ...' if len(names) > 12 else '.'}"
