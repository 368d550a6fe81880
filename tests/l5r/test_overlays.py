from pathlib import Path

import pytest
from kit import refused, roll
from l5r.dojo import LANDS, dojo, inflict

from saveends.basics.errors import InvalidCommand
from saveends.script import Script

EXAMPLES = Path(__file__).parents[2] / "examples"
WINDED = """
[winded]
summary = "Out of breath."

[methods.winded]
condition = "winded"
method = "unarmed"
how = "a jab"
skill = "unarmed"
ring = "water"
range = 0
resist = "meditation"
sustain = true

[resist.winded]
void = 4
"""


def overlaid(text):
    fight = dojo()
    fight.add_rules(text)
    return fight


@pytest.mark.parametrize(
    ("condition", "ring", "tns"),
    [("immobilized", "water", [2, 1, 3, 2, 2]), ("prone", "earth", [1, 2, 2, 3, 2])],
)
def test_the_example_overlay_swaps_two_rows_of_the_resist_table(condition, ring, tns):
    def tn(stance):
        rules = [EXAMPLES / "homebrew" / "l5r-swapped-stances.toml"]
        fight = dojo(f"stance Aki {ring}", f"stance Bo {stance}", rules=rules)
        return fight.do(inflict(condition, "successes=3,0")).rolls[1].target

    assert list(map(tn, ("air", "earth", "fire", "water", "void"))) == tns


def test_homebrew_adds_a_method_for_its_own_condition():
    fight = overlaid(WINDED)
    fight.do(inflict("winded", f"sustain {LANDS}"))
    escape = roll(fight, "escape Bo successes=4")
    assert (escape.target, "Meditation" in escape.what) == (4, True)
    assert not fight["Bo"].conditions


def test_homebrew_amends_or_removes_a_method():
    fight = overlaid(
        "[methods.immobilized-unarmed]\ntn = 3\n[methods.dazed-unarmed]\nremove = true"
    )
    assert roll(fight, inflict("immobilized", "dice=-,-")).target == 3
    assert "no action inflicts" in refused(fight, inflict("dazed"))


def test_removing_a_condition_takes_its_methods_with_it():
    assert "prone" not in str(overlaid("[prone]\nremove = true").do("methods Aki Bo"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[methods.dazed-unarmed]\ncondition = "dazzed"', 'Did you mean "dazed"'),
        ('[methods.dazed-unarmed]\nrange = "far"', "methods.dazed-unarmed, range"),
        ('[methods.dazed-unarmed]\nring = "wood"', "wood"),
        ('[methods.prone-weapon]\nmethod = "unarmed"', "already has"),
        ("[resist.proen]\nair = 1", 'Did you mean "prone"'),
        (WINDED.partition("[resist")[0], r"\[resist.winded\]"),
    ],
)
def test_a_mistake_in_the_tables_is_named_on_loading(text, message):
    with pytest.raises(InvalidCommand, match=message):
        overlaid(text)


def test_the_example_fight_rolls_nothing_that_a_seed_could_change():
    def told(seed):
        return [str(outcome) for _, outcome in Script(EXAMPLES / "l5r.fight", seed).play()]

    assert told(1) == told(2)
