"""Reading the files that users bring."""

import os
from functools import partial
from itertools import islice
from pathlib import Path

from saveends.basics.errors import InvalidFile, unknown

AnyPath = str | os.PathLike[str]

_CHUNK = 1 << 18
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
"""A few names are too little to tell one code page from another, so only one is on offer."""


def read_bytes(path: AnyPath, limit: int) -> bytes:
    """A file's content, if it is within the limit."""
    path = Path(path)
    try:
        with path.open("rb") as file:
            data = b"".join(islice(iter(partial(file.read, _CHUNK), b""), limit // _CHUNK + 1))
    except FileNotFoundError:
        siblings = sorted(other.name for other in path.parent.glob(f"*{path.suffix}"))
        hint = f" {unknown('file', path.name, siblings)}" if siblings else ""
        raise InvalidFile(f"{path} does not exist.{hint}") from None
    except (OSError, ValueError) as error:
        raise InvalidFile(f"{path} cannot be read: {getattr(error, 'strerror', error)}.") from None
    if len(data) > limit:
        raise InvalidFile(f"{path} is past the limit of {limit // 1024:,} KB for such a file.")
    return data


def typed_path(folder: Path, typed: str) -> Path:
    """The file that a typed name means. Either slash will do, so scripts work on any system."""
    typed = typed.replace("\\", "/")
    return Path.home() / typed[2:] if typed.startswith("~/") else folder / typed


def short_name(path: AnyPath) -> str:
    """A file's name and its folder's: enough to tell it from another, and to know it again."""
    return "/".join(Path(path).resolve().parts[-2:])


def write_text(path: Path, text: str, *, overwrite: bool) -> None:
    """Write a file whole and through to the disk, or leave what was there."""
    if path.exists() and not overwrite:
        raise InvalidFile(f"{path} already exists. Pick another name, or force it.")
    draft = path.parent / f".{path.name}.{os.getpid()}.part"
    try:
        try:
            with draft.open("w", encoding="utf-8") as file:
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InvalidFile(f"{path} cannot be written: {error.strerror}.") from None


def text_and_codec(data: bytes) -> tuple[str, str | None]:
    """Bytes read as Unicode if they are valid as that, or else as Windows-1252, if they can be."""
    from charset_normalizer import from_bytes

    # Given a sample to judge, it would take unusual UTF-8 for a likelier text in Windows-1252.
    found = from_bytes(
        data, cp_isolation=_ENCODINGS, steps=1, chunk_size=0, preemptive_behaviour=False
    )
    return (str(best), best.encoding) if (best := found.best()) else ("", None)


def decode(data: bytes, name: object, notes: list[str] | None = None) -> str:
    """The text in a file. If it is not Unicode, `notes` gains a line for the user that says so."""
    text, encoding = text_and_codec(data)
    if not encoding or "\0" in text:
        raise InvalidFile(f"{name} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    if encoding == "cp1252" and notes is not None:
        notes.append(
            f"{name} is not Unicode, so it was read as Windows-1252 (Western European)."
            " If any letters look wrong, save it as UTF-8."
        )
    return text


def read_text(path: AnyPath, limit: int, notes: list[str] | None = None) -> str:
    """A text file's content, if it is within the limit. `notes` is as for `decode`."""
    return decode(read_bytes(path, limit), path, notes)
