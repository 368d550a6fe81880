"""Nobody stays inside an aura that its owner no longer has."""

from brewing import aura, feature, modify, skirmish

LAME = modify("speed", add=-1)


def test_homebrew_that_takes_an_aura_away_empties_it():
    fight = skirmish(feature("Reek", aura(LAME)), 'trait Cur Reek "So."', "enter Ash Reek")
    assert "no longer inside Reek" in str(fight.add_rules(feature("Reek", LAME)))
    assert fight["Ash"].stats["speed"] == 6
