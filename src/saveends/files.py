"""Reading the files that users bring."""

import os
from functools import partial
from itertools import islice
from math import inf
from pathlib import Path

from saveends.engine.errors import InvalidFile, unknown

AnyPath = str | os.PathLike[str]

_CHUNK = 1 << 18
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
"""In order of preference: text that is valid UTF-8 is UTF-8, however unusual it looks."""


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
    """Write a file whole, or leave what was there."""
    if path.exists() and not overwrite:
        raise InvalidFile(f"{path} already exists. Pick another name, or force it.")
    draft = path.parent / f".{path.name}.{os.getpid()}.part"
    try:
        try:
            draft.write_text(text, encoding="utf-8")
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InvalidFile(f"{path} cannot be written: {error.strerror}.") from None


def decode(data: bytes, name: object) -> str:
    """The text in a file that was saved as UTF-8, UTF-16 or Windows-1252."""
    from charset_normalizer import from_bytes

    found = from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf, preemptive_behaviour=False)
    if not found:
        raise InvalidFile(f"{name} is not a text file. Save it as UTF-8.")
    return str(min(found, key=lambda match: _ENCODINGS.index(match.encoding)))


def read_text(path: AnyPath, limit: int) -> str:
    """A text file's content, if it is within the limit."""
    return decode(read_bytes(path, limit), path)
