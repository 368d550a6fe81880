"""Finding the stat blocks in JSON, YAML and Markdown files. The game reads each one."""

import json
from collections.abc import Iterator
from pathlib import PurePath
from typing import Any

import yaml

from saveends import files
from saveends.engine import limits
from saveends.engine.errors import InvalidCommand, InvalidFile
from saveends.engine.game import AnyGame
from saveends.engine.state import Block

SUFFIXES = (".json", ".yaml", ".yml", ".md", ".markdown")

_DEEPEST = 40


class _Loader(getattr(yaml, "CSafeLoader", yaml.SafeLoader)):  # type: ignore[misc]
    """Refuses a repeated key, which would silently merge two stat blocks into one."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Any:
        seen = set()
        for key, _ in node.value:
            if (word := str(key.value)) in seen:
                problem = f'"{word}" is given twice. Put a line of --- between stat blocks'
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
            seen.add(word)
        return super().construct_mapping(node, deep)


def read(game: AnyGame, data: bytes, name: str, skipped: list[str]) -> list[Block]:
    """A file's stat blocks. Whatever else it holds is named in `skipped`."""
    blocks = []
    for place, document in _documents(game, files.decode(data, name), name, skipped):
        for raw in _entries(document, place, skipped, 0):
            try:
                blocks.append(game.read_block(raw))
            except InvalidCommand as error:
                label = raw.get("name") or f"stat block {len(blocks) + 1}"
                raise InvalidFile(f"{place}: {label}: {error}") from None
    return blocks


def _documents(
    game: AnyGame, text: str, name: str, skipped: list[str]
) -> Iterator[tuple[str, Any]]:
    suffix = PurePath(name).suffix.lower()
    if suffix == ".json":
        try:
            yield name, json.loads(text)
        except json.JSONDecodeError as error:
            raise InvalidFile(f"{name}:{error.lineno}: This is not JSON: {error.msg}.") from None
        except (RecursionError, ValueError):
            raise InvalidFile(f"{name}: It is nested too deeply, or has a huge number.") from None
    elif suffix in (".yaml", ".yml"):
        yield from ((name, document) for document in _yaml(text, name, 0))
    else:
        from markdown_it import MarkdownIt

        # Most notes in a vault hold no stat block, and are not worth parsing.
        text = text if any(fence in text.lower() for fence in game.fences) else ""
        fences = [
            (token.map[0] + 1, token.content)
            for token in MarkdownIt().disable("inline").parse(text)
            if token.type == "fence" and token.map and token.info.strip().lower() in game.fences
        ]
        skipped += (
            [] if fences else [f"{name} has no {next(iter(game.fences), 'stat block')} fence"]
        )
        for line, content in fences:
            yield from ((f"{name}:{line}", document) for document in _yaml(content, name, line))


def _yaml(text: str, name: str, first_line: int) -> list[Any]:
    try:
        _measure(text, name)
        return list(yaml.load_all(text, _Loader))
    except yaml.MarkedYAMLError as error:
        line = first_line + 1 + (error.problem_mark.line if error.problem_mark else 0)
        raise InvalidFile(f"{name}:{line}: This is not YAML: {error.problem}.") from None
    except InvalidFile:
        raise
    except Exception as error:  # PyYAML lets out whatever a tagged value's constructor raises
        raise InvalidFile(f"{name}: This is not YAML: {' '.join(str(error).split())}.") from None


def _measure(text: str, name: str) -> None:
    """Refuse YAML that nests too deeply, or whose aliases would blow it up past the limit."""
    total = 0
    sizes: dict[str | None, int] = {}
    opened: list[tuple[str | None, int]] = []
    for event in yaml.parse(text, _Loader):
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


def _entries(value: Any, place: str, skipped: list[str], depth: int) -> Iterator[dict[str, Any]]:
    """The stat blocks in a document: itself, a list of them, or such lists under any keys."""
    if isinstance(value, dict):
        keys = {str(key).lower(): item for key, item in value.items()}
        kind = str(keys.get("type") or "statblock").lower()
        if "name" in keys and kind != "statblock" and "stamina" not in keys:
            skipped.append(f"{keys['name']} in {place} is a {kind}")
            return
        if not keys.keys().isdisjoint({"stamina", "features"}):
            yield value
            return
    inner = list(value.values()) if isinstance(value, dict) else value
    nested = [it for it in inner if isinstance(it, dict | list)] if isinstance(inner, list) else []
    if nested and depth < 4:
        for item in nested:
            yield from _entries(item, place, skipped, depth + 1)
    elif value and (depth == 0 or isinstance(value, dict)):
        skipped.append(f"something in {place} has no stamina or features")
