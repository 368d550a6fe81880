import ast
import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import jsonschema
import pytest
from brewing import condition
from hypothesis import given
from hypothesis import strategies as st
from kit import do, play, refused, roll

from saveends.basics.errors import InvalidCommand, InvalidFile, LimitExceeded
from saveends.encounter import Encounter
from saveends.games import game_names, load_game
from saveends.rules.schema import rules_schema
from saveends.views import reference

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples" / "homebrew"


def brew(text, *lines):
    fight = play(
        "draw-steel", "add Ash pc stamina=20 speed=6 might=0 agility=0", "add Troll stamina=9000"
    )
    fight.add_rules(text)
    do(fight, *lines)
    return fight


def mistakes(text):
    with pytest.raises(InvalidFile) as error:
        brew(text)
    return error.value.mistakes


def test_a_mark_costs_two_unless_the_marker_is_a_target_and_a_new_one_displaces_it():
    fight = play(
        "gamma-world",
        "add Ana ac=10",
        "add Bo ac=10",
        "add Cur ac=10",
        rules=[EXAMPLES / "marked.toml"],
    )
    fight.do("apply marked Cur from=Ana")
    assert [roll(fight, f"attack Cur {who} bonus=0 dice=9").total for who in ("Ana", "Bo")] == [
        9,
        7,
    ]
    fight.do("apply marked Cur from=Bo")
    assert "leave Bo out" in roll(fight, "attack Cur Ana bonus=0 dice=9").reasons[0]


@pytest.mark.parametrize(
    ("game", "health"), [("draw-steel", "stamina"), ("gamma-world", "hp"), ("glass-empires", "hp")]
)
def test_a_poison_bites_each_turn(game, health):
    fight = play(game, "add Ana pc", f"add Cur {health}=20", rules=[EXAMPLES / "poison.toml"])
    outcome = do(fight, "start order=Ana,Cur", "apply poisoned Cur", "next dice=3")
    assert (fight["Cur"].stats[health], "Poisoned (Cur)" in str(outcome)) == (17, True)
    assert "1d4 poison" in fight["Cur"].card.coming[0].text


def test_built_in_conditions_can_be_amended_and_removed():
    fight = brew(
        (EXAMPLES / "gentler-steel.toml").read_text(encoding="utf-8"), "apply slowed,dazed Ash"
    )
    assert (
        fight["Ash"].stats["speed"],
        "end of Ash's next turn" in str(fight["Ash"].chips[1]),
    ) == (3, True)
    assert "slowed" in refused(fight, "move Ash 1 shift")
    assert "no taunted" in str(fight.do('hit Ash "taunted (EoT)" who=Troll'))
    with pytest.raises(InvalidCommand):
        fight.do("apply taunted Ash")


def test_homebrew_is_read_in_ability_text_and_has_a_reference():
    text = condition({"kind": "forbid", "on": "move", "says": "{bearer} stays put."}, until="eot")
    fight = brew(text, 'hit Ash "odd (save ends)" who=Troll')
    assert "ash stays put" in refused(fight, "move Ash 1")
    entry = reference.entry(fight.book, "odd")
    assert (entry.does, "bearer's turn" in entry.ends[0]) == (["The bearer stays put."], True)


def test_modifiers_come_in_stages_whatever_their_order_in_the_file():
    stages = [{"cap": 9}, {"scale": 1.5}, {"add": -2}]
    fight = brew(
        condition(*({"kind": "modify", "on": "speed"} | it for it in stages)), "apply odd Ash"
    )
    assert fight["Ash"].stats["speed"] == 6


def test_a_condition_can_hold_while_a_stat_is_in_a_range_and_imply_another():
    text = condition(
        {"kind": "while", "stat": "stamina", "at_most": 15, "above": 12},
        {"kind": "imply", "condition": "slowed"},
    )
    fight = brew(text, "damage Ash 5")
    assert fight["Ash"].conditions == {"odd", "slowed"}
    assert do(fight, "damage Ash 3") and fight["Ash"].conditions == set()


@pytest.mark.parametrize(("once", "lost"), [("action", 3), ("round", 2), ("fight", 1)])
def test_a_reaction_can_be_held_to_once_an_action_a_round_or_a_fight(once, lost):
    text = condition({"kind": "react", "on": "damaged", "do": "lose", "amount": 1, "once": once})
    fight = brew(
        text,
        "apply odd Ash",
        "start order=Troll,Ash",
        'hit Ash "1, 1"',
        "damage Ash 1",
        "next",
        "next",
        "damage Ash 1",
    )
    assert fight["Ash"].stats["stamina"] == 16 - lost


def test_a_sentence_is_never_a_format_string():
    fight = brew(
        condition({"kind": "forbid", "on": "move", "says": "{source.__class__} %s {"}),
        "apply odd Ash",
    )
    assert "{source.__class__} %s {" in refused(fight, "move Ash 1")


def test_every_mistake_is_reported_with_its_condition_key_and_a_suggestion():
    found = mistakes(
        condition(
            {"kind": "modify", "on": "own-rol", "when": ["meele"], "bain": 1},
            {"kind": "forbidd"},
            {"kind": "react", "on": "damaged", "do": "damge", "amount": "lots", "says": "{sorce}"},
            {"kind": "imply", "condition": "proen"},
            repeat="replase",
            untill="save",
        )
        + "[dazd]\nuntil = 'eot'"
    )
    wanted = [
        ("odd, repeat", "replace"),
        ("odd", "until"),
        ("odd, rule 1", "bane"),
        ("odd, rule 1, on", "own-roll"),
        ("odd, rule 1, when", "melee"),
        ("odd, rule 2, kind", "forbid"),
        ("odd, rule 3, do", "damage"),
        ("odd, rule 3, says", "source"),
        ("odd, rule 4, condition", "prone"),
        ("dazd", "dazed"),
    ]
    for place, word in wanted:
        assert any(f" {place}: " in line and f'mean "{word}"' in line for line in found), place


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            condition({"kind": "imply", "condition": "dazed"})
            + condition({"kind": "imply", "condition": "odd"}, name="dazed"),
            "cycle",
        ),
        ("#\n" * 140_000, "262,144 bytes"),
        ("\n# " + "x" * 1024, "line 2"),
        ("a = " + "[\n" * 5000, "nested too deeply"),
        ("[odd", "line 1|end of document"),
        ('game = "l5r"', "not draw-steel"),
    ],
    ids=range(6),
)
def test_cycles_and_oversize_files_are_refused_on_loading(text, message):
    with pytest.raises(InvalidFile, match=message):
        brew(text)


@pytest.mark.parametrize("copies", [1, 3])
def test_a_loop_of_reactions_is_stopped_and_undone(copies):
    fight = brew(
        condition(*[{"kind": "react", "on": "damaged", "do": "damage", "amount": 1}] * copies),
        "apply odd Troll",
    )
    with pytest.raises(LimitExceeded, match=r"loop.*Odd \(Troll\)"):
        fight.do("damage Troll 1 force")
    assert fight["Troll"].stats["stamina"] == 9000


def test_a_wide_cascade_is_stopped_though_it_is_not_deep():
    fight = brew(
        condition(*[{"kind": "react", "on": "damaged", "do": "lose", "amount": 1}] * 1001),
        "apply odd Troll",
    )
    with pytest.raises(LimitExceeded, match="1,000 trigger firings"):
        fight.do("damage Troll 1")


def test_loading_a_file_again_replaces_it_and_can_be_undone():
    fight = brew(condition(), "apply odd Ash")
    with pytest.raises(InvalidFile, match="Take it off Ash"):
        fight.add_rules(condition(name="even"))
    fight.undo(2)
    assert "odd" not in fight.book.names


def test_two_files_of_one_name_are_both_in_play(tmp_path):
    paths = [tmp_path / name / "rules.toml" for name in ("wet", "dry")]
    for path in paths:
        path.parent.mkdir()
        path.write_text(condition(name=path.parent.name), encoding="utf-8")
    assert {"wet", "dry"} <= set(Encounter("l5r", rules=paths).book.names)


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ({"kind": "react", "on": "damaged", "do": "damage"}, 'needs an "amount"'),
        (
            {"kind": "react", "on": "healed", "do": "damage", "amount": 1, "type": "colt"},
            'mean "cold"',
        ),
        ({"kind": "modify", "on": "speed", "bane": 1}, "bane is for rolls"),
        ({"kind": "forbid", "on": "mvoe", "says": 3}, 'mean "move"'),
    ],
)
def test_a_rule_that_could_do_nothing_is_a_mistake(rule, message):
    assert any(message in line for line in mistakes(condition(rule)))


KEYS = st.sampled_from(
    [
        "kind",
        "on",
        "when",
        "do",
        "add",
        "amount",
        "condition",
        "stat",
        "above",
        "most",
        "any",
        "until",
        "bane",
    ]
)
VALUES = st.sampled_from(
    [
        "modify",
        "react",
        "while",
        "limit",
        "imply",
        "speed",
        "odd",
        "apply",
        "gained",
        "",
        1,
        -1,
        1.5,
        True,
        [],
        ["main"],
        [[1]],
    ]
)


@given(st.lists(st.dictionaries(KEYS, VALUES), max_size=3))
def test_any_rules_file_loads_or_names_its_mistakes(rules):
    try:
        assert "odd" in brew(condition(*rules), "apply odd Ash").book.names
    except InvalidFile as error:
        assert all(line.startswith("homebrew.toml: odd") for line in error.mistakes)


@pytest.mark.parametrize("name", game_names())
def test_the_published_schema_is_current_and_takes_the_built_in_rules_but_not_a_slip(name):
    game = load_game(name)
    schema = json.loads((ROOT / "schemas" / f"{name}.json").read_text(encoding="utf-8"))
    assert schema == json.loads(json.dumps(rules_schema(game))), "See docs/contributing.md"
    jsonschema.validate(tomllib.loads(game.rules), schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(tomllib.loads(condition({"kind": "forbid", "on": "mvoe"})), schema)


@pytest.mark.parametrize("name", game_names())
def test_every_built_in_condition_has_a_reference(name):
    book = Encounter(name).book
    assert all(it.summary and (it.does or it.ends) for it in reference.entries(book))


def test_the_engine_names_no_game_and_no_condition():
    names = {word for game in game_names() for word in (game, *Encounter(game).book.names)}
    names.discard("marked")  # also a fact, about the unseen marks that rules set
    for path in (ROOT / "src" / "saveends" / "engine").rglob("*.py"):
        nodes = ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        assert not names & {node.value for node in nodes if isinstance(node, ast.Constant)}, path


ANOTHER_GAME = '''
from saveends.engine import commands
from saveends.engine.grammar import Grammar
from saveends.engine.game import Game
from saveends.engine.state import Creature, Scene

class Tig(Game):
    name, title, credit = "tig", "Tig", "A playground game."
    creature, scene, grammar, commands = Creature, Scene, Grammar, commands.COMMON
    actions, slots, costs = ("run",), {"run": ("run",)}, {"move": "run"}
    defaults = {"speed": 4}
    rules = """
    [frozen]
    summary = "Stand still."
    until = "eot"
    rules = [{kind = "forbid", on = "move", says = "No running."}]
    """

GAME = Tig()
'''


def test_another_package_can_add_a_whole_game_by_entry_point(tmp_path):
    info = tmp_path / "tig-1.0.dist-info"
    info.mkdir()
    script = "game tig\nadd Pip count=2\nstart\napply frozen Pip2\nmove Pip1 4\nnext\nmove Pip2 1"
    for path, text in {
        tmp_path / "tig.py": ANOTHER_GAME,
        tmp_path / "yard.fight": script,
        info / "METADATA": "Name: tig\nVersion: 1.0\n",
        info / "entry_points.txt": "[saveends.games]\ntig = tig:GAME\n",
    }.items():
        path.write_text(text, encoding="utf-8")
    command = [sys.executable, "-m", "saveends", "run", tmp_path / "yard.fight"]
    run = subprocess.run(
        command,
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
        check=False,
    )
    assert "yard.fight:7: Pip2 cannot move. Frozen (Pip2): No running." in run.stderr


class TestAFileThatIsLoadedAgain:
    STING = """
[stung]
summary = "It smarts."
[[stung.rules]]
kind = "react"
says = "Takes 2."
on = "gained"
do = "damage"
amount = 2
"""

    @pytest.mark.parametrize("name", ["b/sting.toml", "sting.toml", "Sting (1).toml", "v2.toml"])
    @pytest.mark.parametrize("amount", [2, 5])
    def test_takes_the_place_of_the_first_wherever_it_comes_from(self, name, amount):
        fight = play("draw-steel", "add Ana")
        fight.add_rules(self.STING, "a/sting.toml")
        said = fight.add_rules(self.STING.replace("= 2", f"= {amount}"), name)
        fight.do("apply stung Ana")
        assert fight["Ana"].stats["damage-taken"] == amount
        assert "in place of a/sting.toml" in str(said)

    def test_is_told_from_another_file_of_its_name(self):
        fight = play("draw-steel")
        fight.add_rules(self.STING, "a/rules.toml")
        fight.add_rules(self.STING.replace("stung", "bitten"), "b/rules.toml")
        assert {"stung", "bitten"} <= set(fight.book.names)

    def test_comes_once_with_a_party(self):
        old, new = play("draw-steel", "add Ana pc"), play("draw-steel")
        old.add_rules(self.STING, "a/sting.toml")
        new.add_rules(self.STING, "sting.toml")
        new.add_party(old)
        new.do("apply stung Ana")
        assert new["Ana"].stats["damage-taken"] == 2


def test_a_built_in_rule_can_be_dropped_by_its_id():
    fight = play("draw-steel", "add Ana speed=6", "apply slowed Ana")
    fight.add_rules('[slowed]\nwithout = ["#speed"]')
    assert fight["Ana"].stats["speed"] == 6
