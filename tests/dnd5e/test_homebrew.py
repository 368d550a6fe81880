"""The words that this game brought to the rule language, as homebrew uses them."""

from dnd5e.dungeon import ROUND, battle, has, stat
from kit import do

SPORES = """
[spores]
summary = "They burst when you are hurt."
[[spores.rules]]
kind = "react"
says = "The attacker saves against the damage, DC 12 to 15."
on = "damaged"
do = "force-save"
to = "actor"
save = "con"
amount = 1
times = "taken"
least = 12
most = 15
then = [
  { do = "damage", to = "actor", amount = 5, only = ["rolled-save"] },
  { do = "apply", to = "actor", condition = "poisoned", only = ["failed"] },
  { do = "apply", to = "actor", condition = "blinded", only = ["failed-by:5"] },
]
"""
CHILL = """
[chill]
summary = "It may freeze you, and leaves you deaf."
leaves = "deafened"
rules = [{ kind = "react", on = "failed-save", do = "change", condition = "restrained", says = "Frozen." }]
"""


def with_rules(text, *lines):
    fight = battle()
    fight.add_rules(text)
    do(fight, *lines)
    return fight


def spored(damage, face):
    blow = f'attack Hale Lug bonus=9 hit="{damage} fire damage" dice=10,{face}'
    fight = with_rules(SPORES, "apply spores Lug", blow)
    return stat(fight, "Hale"), has(fight, "Hale")


def test_a_forced_save_keeps_its_dc_within_bounds_and_halves_on_a_success():
    assert spored(1, 9) == (25, {"poisoned"})
    assert spored(30, 13) == (28, set())


def test_a_rule_can_ask_by_how_much_a_save_failed():
    assert spored(1, 5) == (25, {"poisoned", "blinded"})


def test_a_condition_leaves_another_as_it_ends():
    fight = with_rules(CHILL, "apply chill Hale until=save save=con dc=12", "next dice=10")
    assert has(fight, "Hale") == {"deafened"}


def test_a_failed_save_changes_an_effect_and_ends_its_saves():
    fight = with_rules(CHILL, "apply chill Hale until=save save=con dc=12", "next dice=9")
    do(fight, *ROUND)
    assert has(fight, "Hale") == {"restrained"}
