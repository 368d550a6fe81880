"""The homebrew guide's examples do as they say, and its reference has the language's own words."""

import re
import tomllib
from collections import defaultdict
from pathlib import Path
from typing import get_args

import pytest
from msgspec.structs import fields

from saveends.engine.play.standard import STANDARD
from saveends.games import game_names, load_game
from saveends.rules import language
from saveends.rules.checking import KINDS
from saveends.rules.facts import ROLES
from saveends.script import Script

DOCS = Path(__file__).parents[1] / "docs"
GUIDE = (DOCS / "homebrew.md").read_text(encoding="utf-8")
REFERENCE = (DOCS / "homebrew-reference.md").read_text(encoding="utf-8")

EXAMPLES = re.findall(r"(?s)```toml\n([^`]*)```(?:(?!```).)*```fight\n([^`]*)```", GUIDE)
HEADINGS = {
    "draw-steel": "Draw Steel",
    "dnd5e": "Fifth edition",
    "gamma-world": "Gamma World",
    "glass-empires": "Glass Empires",
    "l5r": "Legend of the Five Rings",
}


def test_every_script_in_the_guide_follows_its_file():
    assert len(EXAMPLES) == GUIDE.count("```fight")


@pytest.mark.parametrize(("toml", "script"), EXAMPLES, ids=range(len(EXAMPLES)))
def test_a_script_is_answered_as_its_comments_say(toml, script, tmp_path):
    name = next(it for it in tomllib.loads(toml) if it != "game")
    (tmp_path / f"{name}.toml").write_text(toml, encoding="utf-8")
    (tmp_path / "try.fight").write_text(script, encoding="utf-8")
    assert "# " in script
    for line, outcome in Script(tmp_path / "try.fight", seed=1).play():
        assert line.partition("# ")[2] in str(outcome)


def listed(heading):
    """The words that a section's tables define, by what they are used as."""
    section = REFERENCE.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    found = defaultdict(set)
    for table in re.findall(r"(?m)(?:^\|.*\n)+", section):
        head, _, *rows = (list(map(str.strip, it.split("|")[1:])) for it in table.splitlines())
        use = head[0]
        for words, second, *_ in rows:
            if head[0] == "used as":
                use, words = words or use, second  # noqa: PLW2901
            found[use.replace("`", "")] |= set(re.findall(r"`([^`:]+)[^`]*`", words))
    return dict(found)


def words_of(vocabulary):
    return {
        "modify on": set(vocabulary.values),
        "forbid on": set(vocabulary.attempts),
        "react on": set(vocabulary.events),
        "do": set(vocabulary.reactions),
        "fact": {*vocabulary.facts, *vocabulary.tests, *vocabulary.probes, *vocabulary.arguments},
    }


def keys_of(struct):
    return {field.encode_name for field in fields(struct)}


def test_the_reference_has_just_the_keys_of_a_condition():
    [repeat] = (it.type for it in fields(language.Condition) if it.name == "repeat")
    assert listed("A condition") == {
        "condition key": keys_of(language.Condition),
        "repeat": set(get_args(get_args(repeat)[0])),
    }


def test_the_reference_has_just_the_words_of_a_rule():
    shared, words = keys_of(language.Situational), words_of(STANDARD)
    assert listed("A rule") == words | {
        "fact": words["fact"] | {"type", "gaining"},
        "kind": set(KINDS),
        "rule key": shared,
        "modify key": keys_of(language.Modify) - shared - {"counts"},
        "react key": keys_of(language.React) - shared,
        "role": set(ROLES),
        "times": {*language.MEASURES, "counter"},
    }


@pytest.mark.parametrize("name", game_names())
def test_the_reference_has_just_the_words_that_a_game_adds(name):
    game, standard = load_game(name), words_of(STANDARD)
    own = {use: words - standard[use] for use, words in words_of(game.vocabulary).items()}
    own["fact"] |= set(game.actions) | (game.vocabulary.tests.keys() - STANDARD.tests.keys())
    own |= {"modify key": set(game.vocabulary.counts), "stat": set(game.vocabulary.stats)}
    assert listed(HEADINGS[name]) == {use: words for use, words in own.items() if words}
