"""Powers that a creature's own fall sets off."""

import pytest
from gamma_world.wasteland import battle, hp
from kit import do, refused

from saveends.importers import import_data

BURST = 'ability Crab Burst action=free trigger="The crab drops to 0 hit points." hit="5 damage"'
TICK = """Rust Tick Level 1 Brute
HP 10 Initiative +0
AC 12, Fortitude 12, Reflex 12, Will 12
STANDARD ACTIONS
Nip ✦ At-Will
Attack: Melee 1 (one creature); +6 vs. AC
Hit: 4 damage.
TRIGGERED ACTIONS
Spasm ✦ Encounter
Trigger: The tick drops to 0 hit points.
Effect (No Action): The tick uses nip.
"""


def test_one_is_offered_to_the_dead_and_lands():
    fight = battle(BURST, 'hit Crab "60 damage"')
    assert [(it.who, it.ability) for it in fight.offers()] == [("Crab", "Burst")]
    do(fight, "react Crab Burst dice=19")
    assert fight["Crab"].dead and hp(fight, "Ash") == 19


@pytest.mark.parametrize("line", ["react Crab Snap", "use Crab Burst Ash"])
def test_the_dead_do_nothing_else(line):
    snap = 'ability Crab Snap immediate trigger="An enemy hits the crab." hit="5 damage"'
    assert "dead" in refused(battle(BURST, snap, 'hit Crab "60 damage"'), line)


def test_one_that_uses_another_power_makes_its_attack():
    fight = battle()
    import_data(fight, TICK.encode(), "tick.txt")
    joins = do(fight, 'add "Rust Tick"')
    do(fight, 'hit "Rust Tick" "10 damage"', 'react "Rust Tick" Spasm dice=10')
    assert hp(fight, "Ash") == 20 and "For the table" not in str(joins)
