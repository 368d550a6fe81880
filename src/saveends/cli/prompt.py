"""Lines from a person, with completion and history."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import (
    CompleteEvent,
    Completer,
    Completion,
    PathCompleter,
    WordCompleter,
)
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory

from saveends.basics.characters import printable
from saveends.basics.names import fold
from saveends.cli.board import headline
from saveends.cli.keyboard import Keyboard, Verbs
from saveends.encounter import Encounter
from saveends.notation.words import quote


class _History(FileHistory):
    """Typed lines, kept between runs if the disk allows: they are not worth stopping for."""

    def store_string(self, string: str) -> None:
        with suppress(OSError):
            super().store_string(string)


class Prompt(Keyboard):
    """Reads from a person."""

    interactive = True

    def __init__(self, history: Path) -> None:
        self.pasted: list[str] = []
        self.session: PromptSession[str] = PromptSession(
            history=_History(history), reserve_space_for_menu=5
        )

    def command(self, fight: Encounter, verbs: Verbs) -> str | None:
        if self.pasted:
            return self.pasted.pop(0)
        try:
            typed = self.session.prompt(
                printable(f"{fight.turn or ''}> "),
                completer=_Commands(fight, verbs),
                complete_while_typing=False,
                bottom_toolbar=printable(f"{headline(fight)} · Tab completes · help"),
            )
        except KeyboardInterrupt:
            return "#"
        except EOFError:
            return None
        first, *self.pasted = [line for line in typed.split("\n") if line.strip()] or [""]
        return first

    def answer(self, hint: str, options: Sequence[str] = ()) -> str:
        session: PromptSession[str] = PromptSession(reserve_space_for_menu=0)
        try:
            completer = WordCompleter(list(options), sentence=True)
            return session.prompt(printable(f"  ({hint})? "), completer=completer).strip()
        except EOFError:
            raise KeyboardInterrupt from None


class _Commands(Completer):
    """Completes the fight's commands, and the terminal's own."""

    def __init__(self, fight: Encounter, verbs: Verbs) -> None:
        self.fight = fight
        self.verbs = verbs

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterable[Completion]:
        line = document.text_before_cursor.lstrip()
        verb, space, rest = line.partition(" ")
        takes = (
            self.verbs[verb.lower()][0].split(" ")[0].strip("[]")
            if space and verb.lower() in self.verbs
            else ""
        )
        if takes == "FILE":
            yield from PathCompleter(expanduser=True).get_completions(
                Document(rest.strip('"')), event
            )
            return
        if takes == "WHO":
            typed = rest.rpartition(",")[2].lstrip()
            for creature in self.fight:
                if fold(creature.name).startswith(fold(typed.strip('"'))):
                    yield Completion(quote(creature.name), -len(typed))
            return
        line = rest if takes == "COMMAND" else line
        for offer in self.fight.complete(line):
            yield Completion(offer.text, -offer.replaces, display_meta=offer.about)
        for word, (_, about, _) in self.verbs.items():
            if " " not in line and word.startswith(line.lower()):
                yield Completion(word, -len(line), display_meta=about)
