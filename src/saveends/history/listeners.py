"""Format 1 ran no traits, so its rosters do not list whose traits hear of others' events."""

from typing import Any

from saveends.engine.game import AnyGame
from saveends.engine.play.fight import ONLY
from saveends.games import load_game
from saveends.rules import reader
from saveends.rules.language import React
from saveends.rules.prose.readings import Speaker


def add_listeners(document: dict[str, Any]) -> None:
    """List in each roster those whose traits answer what happens to others."""
    versions = [(name, *it) for name, each in document["records"].items() for it in each.items()]
    for step in document["steps"]:
        versions += [(name, key, it) for name, key, *both in step["changes"] for it in both if it]
    likes = {
        (key, it["like"]) for name, key, it in versions if name == "creatures" and "like" in it
    }
    in_use = {like for _, like in likes}
    heard: dict[str, set[str]] = {}
    for name, key, block in versions:
        if name == "blocks" and key in in_use:
            heard.setdefault(key, set()).update(_overheard(load_game(document["game"]), block))
    listeners = sorted({(event, who) for who, like in likes for event in heard.get(like, ())})
    for roster in (it for name, key, it in versions if (name, key) == ("roster", ONLY)):
        for event, who in listeners:
            if who in roster.get("names", ()):
                roster.setdefault("listeners", {}).setdefault(event, []).append(who)


def _overheard(game: AnyGame, block: dict[str, Any]) -> set[str]:
    printed = block.get("traits", ())
    riders = (
        text for it in block.get("abilities", {}).values() for text in game.sheets.prose_of(it)
    )
    speaker = Speaker(block["name"], (*(it["text"] for it in printed), *riders))
    prose = game.prose.of(reader.load(game, ()))
    readings = (prose.read(it["text"], "trait", speaker) for it in printed if it.get("standing"))
    rules = (rule for it in readings for rule in it.rules if isinstance(rule, React))
    return {event for rule in rules if rule.of != "bearer" for event in rule.subjects}
