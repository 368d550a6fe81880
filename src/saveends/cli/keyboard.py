"""Where lines come from: a pipe, unless this is a `Prompt`."""

import codecs
import io
import sys
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

from saveends.basics import files
from saveends.cli.narration import say
from saveends.encounter import Encounter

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
