"""The data in JSON, YAML and Markdown files."""

import json
import re
from collections.abc import Collection, Iterator
from pathlib import PurePath
from typing import Any

from saveends.basics.errors import InvalidFile
from saveends.importers.mappings import mapping_of
from saveends.importers.report import ImportReport

SUFFIXES = (".json", ".yaml", ".yml", ".md", ".markdown")

_UNFINISHED = re.compile(r'(?:"(?:[^"\\]|\\.)*+\\?|[-+.\w\\]{0,6})\s*')
"""What is left from where JSON goes wrong, if the file stops in the middle of a value."""
_HALF_A_LETTER = re.compile(r"(?i)\\(?:(\\|ud[89ab]\w\w\\ud[c-f]\w\w)|ud[89a-f]\w\w)")
"""JavaScript writes one where text was cut within an emoji. Group 1 is whatever only looks so."""


def read(
    text: str, name: str, fences: Collection[str], report: ImportReport
) -> Iterator[tuple[str, Any]]:
    """Each document in a file, with its place. Of a note, only these fences are read."""
    suffix = PurePath(name).suffix.lower()
    if suffix == ".json":
        yield name, read_json(text, name)
        return
    from saveends.importers import yaml_documents  # slow to load, and JSON has no need of it

    if suffix in (".yaml", ".yml"):
        yield from ((name, it) for it in yaml_documents.read(text, name, 0, report))
        return
    # Most notes in a vault hold no stat block, and are not worth parsing.
    likely = any(fence in text.lower() for fence in fences)
    found = list(_fenced(text, fences)) if likely else []
    if not found:
        report.leave_out(name, f"has no {next(iter(fences), 'stat block')} fence")
    for line, content in found:
        documents = yaml_documents.read(content, name, line, report)
        yield from ((f"{name}:{line}", it) for it in documents)


def read_json(text: str, name: str) -> Any:
    """The data in a JSON file."""
    text = _HALF_A_LETTER.sub(lambda it: it[0] if it[1] else r"\ufffd", text)
    try:
        return json.loads(text, object_pairs_hook=mapping_of)
    except json.JSONDecodeError as error:
        said = f"{name}:{error.lineno}: This is not JSON: {error.msg.removesuffix(' starting at')}."
        if not text.strip():
            said = f"{name} is empty."
        elif text.lstrip()[0] in "{[" and _UNFINISHED.fullmatch(text, error.pos):
            said += " The file is cut off before its end: save or download it again."
        raise InvalidFile(said) from None
    except (RecursionError, ValueError):
        raise InvalidFile(f"{name}: It is nested too deeply, or has a huge number.") from None


def _fenced(text: str, kinds: Collection[str], first_line: int = 0) -> Iterator[tuple[int, str]]:
    """The line and content of each fence of these kinds, however it is quoted or indented."""
    from markdown_it import MarkdownIt

    shown = re.sub(r"(?ms)^<!--.*?(?:-->|\Z)", lambda it: "\n" * it[0].count("\n"), text)
    for token in MarkdownIt().disable(["inline", "code", "html_block"]).parse(shown):
        if token.type == "fence" and token.map and (words := token.info.lower().split()):
            line = first_line + token.map[0] + 1
            if words[0] in kinds:
                yield line, token.content
            elif words[0].startswith("ad-") and not first_line:  # a callout, by a plug-in
                yield from _fenced(token.content, kinds, line)
