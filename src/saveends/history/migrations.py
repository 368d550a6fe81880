"""Bringing a fight from one format to the next. Exports and the database both come through here."""

import json
from functools import lru_cache
from pathlib import Path
from typing import Any

import msgspec

from saveends.games import load_game
from saveends.rules import pinning, reader

FORMAT_1_RULES = Path(__file__).with_name("format-1-rules.json")
"""What each built-in rule said in format 1, whose homebrew could name a rule only by its words."""


def from_format_1(document: dict[str, Any]) -> dict[str, Any]:
    """A fight of format 1 as one of format 2: its records, and those in every step."""
    game = document["game"]
    for shelf, records in document["records"].items():
        for key, record in records.items():
            records[key] = _record(game, shelf, key, record)
    for step in document["steps"]:
        for change in step["changes"]:
            shelf, key, *versions = change
            change[2:] = [_record(game, shelf, key, record) for record in versions]
    return document | {"saveends": 2}


def _record(game: str, shelf: str, key: str, record: Any) -> Any:
    if record is None:
        return None
    if shelf == "homebrew":
        return msgspec.to_builtins(pinning.pin(key, record, _format_1_sentences(game)))
    if game == "draw-steel" and shelf == "creatures" and record.get("kind") == "minion":
        # All the minions of a group were one squad, whatever their names, and so they stay.
        return record | ({"squad": record["group"]} if "group" in record else {})
    return record


@lru_cache(maxsize=16)
def _format_1_sentences(game: str) -> pinning.Sentences:
    released: dict[str, pinning.Sentences] = json.loads(FORMAT_1_RULES.read_text(encoding="utf-8"))
    return released.get(game) or reader.sentences(load_game(game))
