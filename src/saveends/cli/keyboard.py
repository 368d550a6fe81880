"""Where lines come from: a prompt with completion and history, or a pipe."""

import codecs
import io
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain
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

from saveends.basics import files
from saveends.basics.markup import printable
from saveends.basics.names import fold
from saveends.cli.board import headline
from saveends.cli.narration import say
from saveends.encounter import Encounter
from saveends.notation.words import quote

Verbs = Mapping[str, tuple[str, str, object]]


def _lines(pipe: io.BufferedIOBase) -> Iterator[str]:
    """A pipe's lines, each as soon as it is whole, in any encoding that a script may have."""
    chunks, head = iter(pipe.read1, b""), b""
    while b"\n" not in head and (chunk := next(chunks, b"")):
        head += chunk
    # UTF-16 shows at once. The others look alike until an accent comes, so go line by line.
    wide = files.text_and_codec(head[:2])[1] == "utf_16"
    letters = codecs.getincrementaldecoder("utf_16" if wide else "latin-1")("replace")
    decoder = io.IncrementalNewlineDecoder(letters, translate=True)
    rest, told = "", False
    for chunk in chain([head], chunks, [b""]):
        *lines, rest = (rest + decoder.decode(chunk, final=not chunk)).split("\n")
        for line in lines if chunk or not rest else [*lines, rest]:
            notes: list[str] = []
            text = line if wide else files.decode(line.encode("latin-1"), "The input", notes)
            if notes and not told:
                say(notes[0], "warning")
                told = True
            yield text


class Keyboard:
    """Reads from a pipe, and echoes what it reads so that the output makes sense by itself."""

    interactive = False

    def __init__(self) -> None:
        self._lines = _lines(getattr(sys.stdin, "buffer", io.BytesIO()))

    def command(self, fight: Encounter, verbs: Verbs) -> str | None:
        """The next command, or None when there are no more."""
        line = next(self._lines, None)
        if line and line.strip():
            say(f"> {line.strip()}", "command")
        return line

    def answer(self, hint: str, options: Sequence[str] = ()) -> str:
        """The answer to a question. With none to be had, the command is called off."""
        if (line := next(self._lines, None)) is None:
            raise KeyboardInterrupt
        return line.strip()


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
