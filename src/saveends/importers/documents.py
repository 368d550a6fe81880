"""The data in JSON, YAML and Markdown files, with YAML's scalars as they were written."""

import io
import json
import re
from collections import Counter
from collections.abc import Collection, Iterator
from pathlib import PurePath
from typing import Any

import yaml

from saveends.basics import limits
from saveends.basics.errors import InvalidFile
from saveends.basics.markup import unlinked
from saveends.importers.report import ImportReport

SUFFIXES = (".json", ".yaml", ".yml", ".md", ".markdown")

REPEATED = object()
"""The key under which a mapping holds the name of a key that it was given twice."""

_DEEPEST = 40
_FORBIDDEN = yaml.reader.Reader.NON_PRINTABLE
_DIRECTIVE = re.compile(r"%(?:YAML|TAG) ")
_DOCUMENT_START = re.compile(r"---(?:\s|$)")
_UNFINISHED = re.compile(r'(?:"(?:[^"\\]|\\.)*+\\?|[-+.\w\\]{0,6})\s*')
"""What is left from where JSON goes wrong, if the file stops in the middle of a value."""
_HALF_A_LETTER = re.compile(r"(?i)\\(?:(\\|ud[89ab]\w\w\\ud[c-f]\w\w)|ud[89a-f]\w\w)")
"""JavaScript writes one where text was cut within an emoji. Group 1 is whatever only looks so."""
_Parser = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


def read(
    text: str, name: str, fences: Collection[str], report: ImportReport
) -> Iterator[tuple[str, Any]]:
    """Each document in a file, with its place. Of a note, only these fences are read."""
    suffix = PurePath(name).suffix.lower()
    if suffix == ".json":
        yield name, read_json(text, name)
    elif suffix in (".yaml", ".yml"):
        yield from ((name, document) for document in _yaml(text, name, 0, report))
    else:
        # Most notes in a vault hold no stat block, and are not worth parsing.
        likely = any(fence in text.lower() for fence in fences)
        found = list(_fenced(text, fences)) if likely else []
        if not found:
            report.leave_out(name, f"has no {next(iter(fences), 'stat block')} fence")
        for line, content in found:
            yield from ((f"{name}:{line}", it) for it in _yaml(content, name, line, report))


def _mapping(pairs: list[tuple[Any, Any]]) -> dict[Any, Any]:
    mapping = dict(pairs)
    if len(mapping) < len(pairs):
        mapping[REPEATED] = next(k for k, n in Counter(k for k, _ in pairs).items() if n > 1)
    return mapping


def read_json(text: str, name: str) -> Any:
    """The data in a JSON file."""
    text = _HALF_A_LETTER.sub(lambda it: it[0] if it[1] else r"\ufffd", text)
    try:
        return json.loads(text, object_pairs_hook=_mapping)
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


def _yaml(text: str, name: str, first_line: int, report: ImportReport) -> list[Any]:
    """The documents that can be read. Each stands alone, so a bad one spoils no other."""
    documents = []
    for part in _split(text):
        with report.noting_faults():
            documents += _parse(part, name, first_line)
        first_line += part.count("\n")
    return documents


def _split(text: str) -> Iterator[str]:
    """The text of each YAML document, tidied for the parser.

    It goes line by line, as no other thread can run while a regular expression does.
    """
    lines: list[str] = []
    for written in io.StringIO(text):
        # Obsidian writes links into a fence with no quotes, where YAML would take them for lists.
        line = "\n" if _DIRECTIVE.match(written) else _FORBIDDEN.sub(" ", unlinked(written))
        if _DOCUMENT_START.match(line):
            yield "".join(lines)
            lines = []
        lines.append(line)
    yield "".join(lines)


def _parse(text: str, name: str, first_line: int) -> list[Any]:
    try:
        _require_within_limits(text, name)
        nodes = list(yaml.compose_all(text, _Parser))
        documents = list(map(_value, nodes))
        _free_gradually(nodes)
        return documents
    except yaml.MarkedYAMLError as error:
        line = first_line + 1 + (error.problem_mark.line if error.problem_mark else 0)
        raise InvalidFile(
            f"{name}:{line}: This is not YAML: {error.problem}."
            " Check its indentation, and put quotes around text that has a colon."
        ) from None
    except RecursionError:
        raise InvalidFile(f"{name}: It nests too deeply.") from None


def _free_gradually(nodes: list[yaml.Node]) -> None:
    """Let go of nodes one by one. Freeing a million at a stroke would stop every other thread."""
    while nodes:
        node = nodes.pop()
        if isinstance(node, yaml.SequenceNode):
            nodes += node.value
        elif isinstance(node, yaml.MappingNode):
            nodes += [item for _, item in node.value]


def _value(node: yaml.Node) -> Any:
    """Lists, mappings and text. `No`, `020` and `12:30` stay as they are, whatever their tag."""
    if isinstance(node, yaml.ScalarNode):
        nothing = not node.style and node.value in ("", "~", "null")
        return None if nothing or node.tag.endswith(":null") else node.value
    if isinstance(node, yaml.SequenceNode):
        return [_value(item) for item in node.value]
    if odd := next((key for key, _ in node.value if not isinstance(key, yaml.ScalarNode)), None):
        raise yaml.MarkedYAMLError(problem="a key must be text", problem_mark=odd.start_mark)
    mapping = _mapping([(key.value, _value(item)) for key, item in node.value])
    merged = mapping.pop("<<", [])
    for base in merged if isinstance(merged, list) else [merged]:
        inherited = base if isinstance(base, dict) else {"<<": base}
        mapping |= {key: item for key, item in inherited.items() if key not in mapping}
    return mapping


def _require_within_limits(text: str, name: str) -> None:
    """Refuse YAML that nests too deeply, or whose aliases would blow it up past the limit."""
    total = 0
    sizes: dict[str | None, int] = {}
    opened: list[tuple[str | None, int]] = []
    for event in yaml.parse(text, _Parser):
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, total))
            total += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, start = opened.pop()
            sizes[anchor] = total - start
        elif isinstance(event, yaml.ScalarEvent):
            sizes[event.anchor] = len(event.value) + 1
            total += sizes[event.anchor]
        elif isinstance(event, yaml.AliasEvent):
            total += sizes.get(event.anchor, limits.IMPORT_BYTES * any(a for a, _ in opened))
        if len(opened) > _DEEPEST or total > min(limits.IMPORT_BYTES, 20 * len(text) + 1000):
            raise InvalidFile(f"{name}: It nests too deeply, or its aliases make it too large.")
