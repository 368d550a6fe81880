"""A JSON Schema of a game's rules files."""

import re
from collections.abc import Iterable
from typing import Any

import msgspec

from saveends.rules.checking import KINDS, NAMING, SHARED
from saveends.rules.facts import ROLES
from saveends.rules.language import Condition, Situational
from saveends.rules.vocabulary import HasRules


def rules_schema(game: HasRules) -> dict[str, Any]:
    """A JSON Schema for the game's rules files, with its own words, for editors."""
    known = game.vocabulary
    (condition, *rows), defined = msgspec.json.schema_components(
        [Condition, *known.tables.values()]
    )
    for kind in KINDS.values():
        rule = defined[kind.__name__]
        keys = rule["properties"]
        keys.pop("counts", None)
        if issubclass(kind, Situational):
            subject = {"enum": sorted(known.subjects(kind))}
            keys["on"]["anyOf"] = [subject, {"type": "array", "items": subject}]
            rule["required"].append("on")
            for key in keys.keys() & {"when", "any", "unless", "only"}:
                keys[key]["items"] = {"$ref": "#/$defs/Fact"}
    defined["Modify"]["properties"] |= {
        it: {"type": "integer", "minimum": 0} for it in known.counts
    }
    defined["React"]["properties"]["do"]["enum"] = sorted(known.reactions)
    results = sorted({word for words in known.results.values() for word in words})
    defined["Modify"]["properties"]["result"] = {"enum": results}
    defined["React"]["properties"]["then"]["items"] = {"$ref": "#/$defs/Sequel"}
    required = [key for key in defined["React"]["required"] if key not in SHARED]
    defined["Sequel"] = defined["React"] | {"title": "Sequel", "required": required}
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
        "$defs": {**defined, "Fact": _fact(game)},
    }


def _fact(game: HasRules) -> dict[str, Any]:
    """The plain facts are listed, for an editor to offer. Patterns allow the rest."""
    known = game.vocabulary
    stated = {*known.facts, *game.actions}
    bare = known.tests.keys() | (known.probes.keys() - {*NAMING, *known.arguments})
    about_one = [
        *sorted(bare),
        *(f"{name}:.+" for name in NAMING),
        *(f"{name}:{argument.pattern}" for name, argument in known.arguments.items()),
    ]
    patterns = [
        f"!{_one_of(sorted(stated))}",
        "!?type:.+",
        f"!?({_one_of(ROLES)}{re.escape('.')})?{_one_of(about_one)}",
    ]
    spelled = [{"type": "string", "pattern": f"^{pattern}$"} for pattern in patterns]
    return {"anyOf": [{"enum": sorted(stated | bare)}, *spelled]}


def _one_of(patterns: Iterable[str]) -> str:
    return f"({'|'.join(patterns)})"
