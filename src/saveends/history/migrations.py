"""Bringing a fight from one format to the next. Exports and the database both come through here."""

import json
import tomllib
from functools import lru_cache
from pathlib import Path
from typing import Any

import msgspec

from saveends.engine.play.fight import ONLY
from saveends.games import load_game
from saveends.history.listeners import add_listeners
from saveends.rules import pinning, reader

FORMAT_1_RULES = Path(__file__).with_name("format-1-rules.json")
"""What each built-in rule said in format 1, whose homebrew could name a rule only by its words."""
FORMAT_1_RIDERS = Path(__file__).with_name("format-1-riders.toml")
"""Draw Steel's conditions of format 1 whose wordings are now read as prose."""


def from_format_1(document: dict[str, Any]) -> dict[str, Any]:
    """A fight of format 1 as one of format 2: its records, and those in every step."""
    game = document["game"]
    for record_set, records in document["records"].items():
        for key, record in records.items():
            records[key] = _record(game, record_set, key, record)
    for step in document["steps"]:
        for change in step["changes"]:
            record_set, key, *versions = change
            change[2:] = [_record(game, record_set, key, record) for record in versions]
    _mark_finished(document)
    if game == "draw-steel":
        _keep_riders(document)
        add_listeners(document)
    return document | {"saveends": 2}


def block_from_format_1(game: str, block: dict[str, Any]) -> dict[str, Any]:
    """A stat block of format 1, from a fight or from the library, with its traits set to run."""
    printed = load_game(game).stat_blocks
    return printed.from_format_1(block) if printed else block


def _mark_finished(document: dict[str, Any]) -> None:
    """Format 1 did not record that a fight was over: its round just went back to 0."""
    finished = in_effect = False
    for number, step in enumerate(document["steps"]):
        for record_set, _, before, after in step["changes"]:
            if record_set == "scene":
                before.update({"finished": True} if finished else {})
                finished = not after.get("round") and bool(finished or before.get("round"))
                after.update({"finished": True} if finished else {})
        in_effect = finished if number < document["done"] else in_effect
    document["records"]["scene"][ONLY] |= {"finished": True} if in_effect else {}


def _keep_riders(document: dict[str, Any]) -> None:
    """Give a fight that names a retired condition its text, as homebrew from its first step on.

    Effects, history and other homebrew then go on meaning what they did.
    """
    name, text = FORMAT_1_RIDERS.name, FORMAT_1_RIDERS.read_text(encoding="utf-8")
    written = json.dumps(document).lower()
    if not any(condition in written for condition in tomllib.loads(text)):
        return
    document["records"].setdefault("homebrew", {})[name] = {"text": text}
    changes = (change for step in document["steps"] for change in step["changes"])
    earlier = [it for record_set, _, *both in changes if record_set == "roster" for it in both]
    for roster in (document["records"]["roster"][ONLY], *earlier):
        roster["homebrew"] = [name, *roster.get("homebrew", ())]


def _record(game: str, record_set: str, key: str, record: Any) -> Any:
    if record is None:
        return None
    if record_set == "homebrew":
        return msgspec.to_builtins(pinning.pin(key, record, _format_1_sentences(game)))
    if record_set == "blocks":
        return block_from_format_1(game, record)
    if game == "draw-steel" and record_set == "creatures" and record.get("kind") == "minion":
        # All the minions of a group were one squad, whatever their names, and so they stay.
        return record | ({"squad": record["group"]} if "group" in record else {})
    return record


@lru_cache(maxsize=16)
def _format_1_sentences(game: str) -> pinning.Sentences:
    released: dict[str, pinning.Sentences] = json.loads(FORMAT_1_RULES.read_text(encoding="utf-8"))
    return released.get(game) or reader.sentences(load_game(game))
