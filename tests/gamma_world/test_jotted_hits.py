"""What a hit does, as a player would type it."""

import pytest
from gamma_world.wasteland import battle, hp
from kit import worded


@pytest.mark.parametrize(
    ("text", "chips"),
    [
        ("9 dmg", []),
        ("9 psychic and -2 to attack rolls (save ends)", ["-2 to attack rolls (save ends)"]),
        ("9 damage, dazed save ends", ["dazed (save ends)"]),
        ("9 fire, its hat falls off", []),
    ],
)
def test_damage_at_its_head_is_dealt_whatever_follows(text, chips):
    fight = battle(f'hit Crab "{text}"')
    assert (hp(fight, "Crab"), worded(fight["Crab"].chips)) == (51, chips)


@pytest.mark.parametrize(
    "text", ["9 damage, or 12 against a robot", "9 fire, halved by a raincoat", "9, to an ally"]
)
def test_it_is_not_if_the_rest_could_change_it(text):
    assert hp(battle(f'hit Crab "{text}"'), "Crab") == 60


def test_a_penalty_that_shares_a_conditions_save_is_on_its_chip():
    fight = battle('hit Crab "slowed and takes a -2 penalty to AC (save ends both)"')
    assert worded(fight["Crab"].chips) == ["slowed, plus -2 penalty to AC (save ends)"]
