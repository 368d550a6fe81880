"""A condition of the table's own is one effect, whatever it is made of."""

import pytest
from kit import do, play, worded

from saveends.views.audience import Audience

CAST = ("add Ash pc", "add Bog", "start order=Ash,Bog")


@pytest.mark.parametrize(
    ("game", "text", "condition"),
    [
        ("draw-steel", "slowed; a bane on strikes", "slowed"),
        ("dnd5e", "poisoned; -2 to AC", "poisoned"),
        ("gamma-world", "slowed; -2 to all defenses", "slowed"),
        ("glass-empires", "prone; -1 to Saves", "prone"),
        ("l5r", "dazed; +1 TN on all checks", "dazed"),
    ],
)
def test_it_has_one_chip_under_its_name_and_is_removed_by_that(game, text, condition):
    fight = play(game, *CAST, f'effect Bog "{text}" name=Mired until=encounter')
    assert worded(fight["Bog"].chips) == [f"Mired and {condition} (until the fight ends)"]
    do(fight, "remove Mired Bog")
    assert not (fight["Bog"].chips or fight["Bog"].conditions)


def test_one_save_ends_all_of_it():
    glow = 'effect Ash "-2 to AC; ongoing 5 radiation; slowed" name=Aglow until=save'
    fight = play("gamma-world", *CAST, "set Ash ac=15", glow)
    assert (fight["Ash"].stats["ac"], fight["Ash"].conditions) == (13, {"ongoing", "slowed"})
    assert len(fight.do("next dice=10").rolls) == 1
    assert (fight["Ash"].stats["ac"], fight["Ash"].conditions) == (15, set())


def test_its_rules_are_cited_by_its_name():
    fight = play("glass-empires", *CAST, 'effect Ash "-1 to Saves" name=Cracked')
    assert "Cracked (Ash): -1 to Saves" in str(fight.do("check Ash dice=3,4"))


def test_players_see_it_even_if_they_do_not_see_its_source():
    lines = ("set Bog hidden", 'effect Ash "-1 to Saves" name=Cracked from=Bog')
    fight = play("glass-empires", *CAST, *lines)
    [ash] = fight.view(Audience()).creatures()
    [chip] = ash.chips
    assert (chip.label, chip.source) == ("Cracked", None)


@pytest.mark.parametrize(("game", "word"), [("l5r", "strife"), ("glass-empires", "damage")])
def test_harm_each_turn_needs_no_verb(game, word):
    fight = play(game, *CAST, f'effect Bog "2 {word} at the start of their turn" name=Haunted')
    assert f"Bog takes 2 {word}" in str(fight.do("next"))
