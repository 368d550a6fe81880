"""Scripts: lines of commands, which unlike `Encounter.do` may also name files."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from saveends.basics import files, limits
from saveends.basics.errors import InvalidCommand, SaveEndsError
from saveends.encounter import Encounter
from saveends.engine.state.events import Noted
from saveends.games import game_names
from saveends.history.steps import Outcome
from saveends.notation.words import split


class ScriptError(SaveEndsError):
    """A line of a script went wrong. The error that it raised is `__cause__`."""

    def __init__(self, path: Path, number: int, line: str, cause: SaveEndsError) -> None:
        super().__init__(f"{path}:{number}: {cause}")
        self.number, self.line = number, line


def plain_words(line: str) -> list[str]:
    """A line's words, with no meaning given to `=`."""
    return [value if key is None else f"{key}={value}" for key, value in split(line)]


def first_word(line: str) -> tuple[str, str]:
    """A line's verb, in lower case, and the rest of it as one text. Both are empty for a blank."""
    words = plain_words(line)
    return (words[0].lower(), " ".join(words[1:])) if words else ("", "")


def run_line(fight: Encounter, line: str, folder: Path, answers: Sequence[str] = ()) -> Outcome:
    """Carry out a command, or `rules FILE` or `import FILE` with a path relative to `folder`."""
    verb, rest = first_word(line)
    if verb not in ("rules", "import"):
        return fight.do(line, answers)
    if not rest:
        raise InvalidCommand(f"FILE is missing. Usage: {verb} FILE")
    path = files.typed_path(folder, rest)
    if verb == "rules":
        return fight.load_rules(path)
    from saveends.importers import import_file

    return import_file(fight, path)


class Script:
    """A `.fight` file, and the fight that its first line opens."""

    def __init__(
        self, path: files.AnyPath, seed: int | None = None, rules: Sequence[files.AnyPath] = ()
    ) -> None:
        self.path = Path(path)
        self._notes: list[str] = []
        text = files.read_text(path, limits.IMPORT_BYTES, self._notes)
        numbered = enumerate(re.split(r"\r\n?|\n", text), 1)
        self._lines = ((n, it.strip()) for n, it in numbered if it.strip()[:1] not in ("", "#"))
        number, line = next(self._lines, (1, ""))
        try:
            verb, game = first_word(line)
            if verb != "game" or not game:
                games = ", ".join(game_names())
                raise InvalidCommand(f"A script starts with: game NAME. The games are {games}.")
            self.fight = Encounter(game, seed=seed, rules=rules)
        except SaveEndsError as error:
            raise ScriptError(self.path, number, line, error) from error

    def play(self) -> Iterator[tuple[str, Outcome]]:
        """Carry out each line in turn, and yield it with its outcome."""
        for number, line in self._lines:
            try:
                outcome = run_line(self.fight, line, self.path.parent)
            except SaveEndsError as error:
                raise ScriptError(self.path, number, line, error) from error
            if self._notes:
                outcome = Outcome([*map(Noted.of_text, self._notes), *outcome.events])
                self._notes = []
            yield line, outcome
