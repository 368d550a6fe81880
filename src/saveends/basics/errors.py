"""The errors that a caller should expect, and suggestions for a word that is not known."""

from collections.abc import Iterable
from difflib import get_close_matches
from heapq import nlargest


class SaveEndsError(Exception):
    """The base of every error that a caller should expect. The fight is unchanged."""


class InvalidCommand(SaveEndsError):
    """The command cannot be understood. `plain` says why with no word of how to type it."""

    def __init__(self, *message: str, plain: str | None = None) -> None:
        super().__init__(*message)
        self._plain = plain

    @property
    def plain(self) -> str:
        """The message, for a table that fills in forms."""
        return self._plain or str(self)


class LimitExceeded(InvalidCommand):
    """The command goes past a stated limit, which `force` does not lift."""


class InvalidFile(InvalidCommand):
    """A file cannot be used. `mistakes` has a line for each thing wrong with it."""

    def __init__(self, *mistakes: str) -> None:
        super().__init__(*mistakes)
        self.mistakes = mistakes

    def __str__(self) -> str:
        return "\n".join(self.mistakes)


class UnknownCommand(InvalidCommand):
    """No command has that verb."""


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
