"""A JSON Schema of a game's rules files."""

from typing import Any

import msgspec

from saveends.rules.index import GAINING, HAS
from saveends.rules.language import Condition, Situational
from saveends.rules.reader import KINDS
from saveends.rules.vocabulary import HasRules


def rules_schema(game: HasRules) -> dict[str, Any]:
    """A JSON Schema for the game's rules files, with its own words, for editors."""
    known = game.vocabulary
    (condition, *rows), defined = msgspec.json.schema_components(
        [Condition, *known.tables.values()]
    )
    fact = {
        "anyOf": [
            {"enum": sorted({*known.facts, *game.actions, *known.tests})},
            {"type": "string", "pattern": f"^({HAS}|{GAINING})"},
        ]
    }
    for kind in KINDS.values():
        rule = defined[kind.__name__]
        keys = rule["properties"]
        keys.pop("counts", None)
        if issubclass(kind, Situational):
            hook = {"enum": sorted(known.hooks(kind))}
            keys["on"]["anyOf"] = [hook, {"type": "array", "items": hook}]
            rule["required"].append("on")
            for key in ("when", "any", "unless"):
                keys[key]["items"] = {"$ref": "#/$defs/Fact"}
    defined["Modify"]["properties"] |= {
        it: {"type": "integer", "minimum": 0} for it in known.counts
    }
    defined["React"]["properties"]["do"]["enum"] = sorted(known.reactions)
    defined["While"]["properties"]["stat"]["enum"] = sorted(known.stats)
    for row in known.tables.values():
        defined[row.__name__].pop("required", None)  # an overlay gives only what it changes
    for struct in defined.values():
        struct["additionalProperties"] = False
    tables = {
        name: {"type": "object", "additionalProperties": row}
        for name, row in zip(known.tables, rows, strict=True)
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"Save Ends rules for {game.title}",
        "type": "object",
        "properties": {"game": {"const": game.name}, **tables},
        "additionalProperties": condition,
        "$defs": {**defined, "Fact": fact},
    }
