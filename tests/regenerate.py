"""Rewrite the files that are generated from the code: python tests/regenerate.py"""

import json
from pathlib import Path

from saveends.games import game_names, load_game
from saveends.notation.manual import command_reference
from saveends.rules.schema import rules_schema

if __name__ == "__main__":
    root = Path(__file__).parents[1]
    games = [load_game(name) for name in game_names()]
    texts = {
        f"schemas/{it.name}.json": json.dumps(rules_schema(it), indent=1) + "\n" for it in games
    }
    for name, text in (texts | {"docs/command-reference.md": command_reference(games)}).items():
        (root / name).write_text(text, encoding="utf-8", newline="\n")
