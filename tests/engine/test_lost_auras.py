"""Nobody stays inside an aura that its owner no longer has."""

from brewing import aura, feature, modify, skirmish
from kit import do, play

from saveends.importers import import_data

LAME = modify("speed", add=-1)
HAG = 'name: Hag\nstamina: 9\ntraits: [{{name: {}, effect: "Any enemy within 2 squares of the hag takes a bane on strikes."}}]'


def test_homebrew_that_takes_an_aura_away_empties_it():
    fight = skirmish(feature("Reek", aura(LAME)), 'trait Cur Reek "So."', "enter Ash Reek")
    assert "no longer inside Reek" in str(fight.add_rules(feature("Reek", LAME)))
    assert fight["Ash"].stats["speed"] == 6


def test_a_stat_block_that_is_imported_again_without_its_aura_empties_it():
    fight = play("draw-steel", "add Ash pc")
    import_data(fight, HAG.format("Glare").encode(), "hag.yaml")
    do(fight, "add Hag", "enter Ash Glare")
    import_data(fight, HAG.format("Stare").encode(), "hag.yaml")
    assert not fight["Ash"].chips
