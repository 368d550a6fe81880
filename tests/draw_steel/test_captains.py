import json

import pytest
from kit import do, play

from saveends.importers import import_data


def bring(fight, block):
    import_data(fight, json.dumps(block).encode(), "vermin.json")


class TestACaptain:
    @pytest.fixture
    def led(self):
        fight = play("draw-steel", "add Ash pc might=2", "add Boss stamina=5")
        rat = {"name": "Rat", "roles": ["Minion"], "stamina": 3, "speed": 5}
        bring(fight, rat | {"with_captain": "+2 bonus to Stamina"})
        bring(fight, rat | {"name": "Bat", "with_captain": "+2 bonus to speed"})
        fight.do("add Rat count=4 captain=Boss")
        return fight

    def test_adds_to_each_minions_worth(self, led):
        led.do("damage Rat1 4")
        assert (led["Rat1"].stats["stamina"], led["Rat1"].stats["max-stamina"]) == (16, 20)
        led.do("damage Rat2 9 area")
        assert (led["Rat1"].stats["stamina"], led["Rat2"].dead) == (11, True)

    @pytest.mark.parametrize("loss", ["damage Boss 5", "dismiss Boss", "set Rat1 captain=none"])
    def test_when_lost_shrinks_the_pool_and_kills_nobody(self, led, loss):
        do(led, "damage Rat1 4", loss)
        assert (led["Rat1"].stats["stamina"], led["Rat1"].dead) == (10, False)

    def test_brings_the_bonus_back_when_revived(self, led):
        do(led, "damage Boss 5", "revive Boss")
        assert led["Rat1"].stats["stamina"] == 20

    def test_still_counts_against_the_blow_that_fells_it(self, led):
        led.do('attack Ash Boss,Rat1 area t2="5 damage" tier=2')
        assert (led["Boss"].dead, led["Rat1"].dead, led["Rat2"].stats["stamina"]) == (True, True, 9)

    def test_gives_a_bonus_that_was_typed_as_a_trait(self, led):
        do(led, "add Chief", "add Ant minion count=2 stamina=1 captain=Chief")
        led.do('trait Ants "With Captain" "+3 bonus to Stamina"')
        assert led["Ant1"].stats["stamina"] == 8

    def test_gives_speed_while_it_lives(self, led):
        do(led, "add Chief stamina=1", "add Bat count=2 captain=Chief")
        assert led["Bat1"].stats["speed"] == 7
        led.do("damage Chief 1")
        assert led["Bat1"].stats["speed"] == 5
