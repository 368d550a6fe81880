"""Big Versus Little. Troll is size 2, Ash 1M and Newt 1S, and none of them has stability."""

import pytest


def shove(fight, who, target, terms):
    fight.do(f'ability {who} Shove t1="push 2" {terms}')
    return str(fight.do(f"use {who} Shove {target} tier=1"))


@pytest.mark.parametrize(
    ("who", "target", "terms", "squares"),
    [
        ("Troll", "Ash", "keywords=weapon", 3),
        ("Ash", "Newt", "keywords=weapon", 3),
        ("Ash", "Wren", "keywords=weapon", 2),
        ("Ash", "Troll", "keywords=weapon", 2),
        ("Troll", "Ash", "keywords=weapon reach=ranged", 2),
        ("Troll", "Ash", "keywords=magic", 2),
    ],
)
def test_a_melee_weapon_moves_a_smaller_target_farther(fight, who, target, terms, squares):
    assert f"{target} is pushed {squares}" in shove(fight, who, target, terms)


def test_a_size_that_nobody_entered_is_not_taken_for_smaller(fight):
    fight.do("add Blob stamina=10 stability=0")
    assert "Blob is pushed 2." in shove(fight, "Troll", "Blob", "keywords=weapon")


def test_knockback_is_a_melee_weapon_ability_and_a_bare_push_is_not(fight):
    assert "Newt is pushed 3" in str(fight.do("knockback Ash Newt dice=5,5"))
    assert "Newt is pushed 2." in str(fight.do("push Newt 2 by=Ash"))
