"""The data in YAML, with its scalars as they were written."""

import io
import re
from collections.abc import Iterator
from typing import Any

import yaml

from saveends.basics import limits
from saveends.basics.errors import InvalidFile
from saveends.basics.markup import unlinked
from saveends.importers.mappings import mapping_of
from saveends.importers.report import ImportReport

_DEEPEST = 40
_FORBIDDEN = yaml.reader.Reader.NON_PRINTABLE
_DIRECTIVE = re.compile(r"%(?:YAML|TAG) ")
_DOCUMENT_START = re.compile(r"---(?:\s|$)")
_Parser = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


def read(text: str, name: str, first_line: int, report: ImportReport) -> list[Any]:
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
    mapping = mapping_of([(key.value, _value(item)) for key, item in node.value])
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
