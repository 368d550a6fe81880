"""Squads: who is in one, what it suffers once, what its turn holds, and who leads it."""

import pytest
from heroic import party
from kit import do, play, refused

from saveends.basics.errors import InvalidCommand


def rats(*lines, sheet=""):
    heroes = (
        "add Ash pc stamina=30 size=1M stability=0",
        "add Wren pc stamina=30 size=1M stability=0",
    )
    squad = f"add Rat minion count=8 stamina=5 free-strike=2 size=1M might=0 {sheet}"
    return play("draw-steel", *heroes, squad, *lines)


@pytest.mark.parametrize(
    ("sheet", "line", "pool"),
    [
        ("weakness=fire:3", 'attack Ash Rat1,Rat2,Rat3 area t2="2 fire damage" tier=2', 31),
        ("weakness=fire:3", "damage Rat1,Rat2,Rat3 2 type=fire area", 31),
        ("weakness=fire:3", "damage Rat1,Rat2 2 type=fire", 33),
        ("weakness=fire:5", "damage Rat1 9 type=fire area", 30),
        ("immunity=fire:3", "damage Rat1,Rat2,Rat3 9 type=fire area", 28),
        ("immunity=fire:3", "damage Rat1,Rat2,Rat3 5 type=fire area half", 37),
        ("", 'hit Rat1 "4 fire damage; 4 cold damage" area who=Ash', 35),
    ],
)
def test_weakness_and_immunity_come_last_and_once_for_the_squad(sheet, line, pool):
    assert rats(line, sheet=sheet)["Rat8"].stats["stamina"] == pool


def test_an_area_kills_those_that_it_covers():
    fight = rats("damage Rat4,Rat7 20 area")
    assert [it.name for it in fight if it.dead] == ["Rat4", "Rat7"]


def test_a_minion_gains_no_temporary_stamina():
    assert "no temporary" in refused(rats(), "temp Rat1 5")


class TestAGroupOfTwoSquads:
    @pytest.fixture
    def fight(self):
        return rats("add Bat minion count=2 stamina=4 group=West", sheet="group=West")

    def test_has_two_pools(self, fight):
        fight.do("damage Bat1 12")
        assert (fight["Bat2"].dead, fight["Rat1"].stats["stamina"]) == (True, 40)

    def test_has_one_turn_and_a_roll_for_each(self, fight):
        do(
            fight,
            "start order=West,Ash",
            "attack Rats Ash:1 t2=1 tier=2",
            "attack Bats Ash:1 t2=2 tier=2",
        )
        assert fight["Ash"].stats["stamina"] == 27

    def test_is_asked_which_attacks(self, fight):
        with pytest.raises(InvalidCommand, match="Rat or Bat"):
            fight.do("attack West Ash:2 tier=2")

    def test_takes_a_latecomer_into_the_squad_of_its_name(self, fight):
        fight.do("add Bat7 minion stamina=4 group=west")
        assert fight["Bat1"].stats["stamina"] == 12


class TestAMinionsTurn:
    @pytest.mark.parametrize(
        ("first", "second", "no_more"),
        [
            ("main", "move", "maneuver"),
            ("maneuver", "move", "main"),
            ("move", "maneuver", "move"),
            ("move", "move", "maneuver"),
        ],
    )
    def test_is_a_move_and_one_action_more(self, first, second, no_more):
        fight = rats("start order=Rats,Ash", f"act Rat1 {first}", f"act Rat1 {second}")
        assert "minion" in refused(fight, f"act Rat1 {no_more}")

    def test_has_no_maneuver_after_an_attack_unless_it_sat_that_out(self):
        fight = rats("start order=Rats,Ash", "attack Rats Ash:3 t2=2 tier=2", "act Rat4 maneuver")
        assert "not both" in refused(fight, "act Rat1 maneuver")

    def test_any_number_make_one_free_strike(self):
        fight = rats("set Ash immunity=all:3", "free-strike Rats Ash:5")
        assert fight["Ash"].stats["stamina"] == 23

    def test_one_target_named_twice_still_has_at_most_three_attackers(self):
        assert "three" in refused(rats(), "attack Rats Ash:2,Ash:2 tier=2")

    def test_a_squad_grabs_on_one_roll(self):
        fight = rats("start order=Rats,Ash")
        assert len(fight.do("grab Rats Ash,Wren dice=9,9").rolls) == 2
        assert [str(fight[it].chips[0]) for it in ("Ash", "Wren")] == [
            "grabbed by Rat1",
            "grabbed by Rat2",
        ]
        assert "one roll" in refused(fight, "grab Rats Ash tier=3")

    def test_no_target_suffers_a_squads_knockback_twice(self):
        fight = rats("start order=Rats,Ash")
        assert "only once" in refused(fight, "knockback Rats Ash,Ash tier=1")
        fight.do("knockback Rat1 Ash tier=1")
        assert "only once" in refused(fight, "knockback Rat2 Ash tier=1")


class TestACaptain:
    @pytest.fixture
    def fight(self):
        return rats("add Boss stamina=9", "add Aide", "set Rats captain=Boss")

    def test_leads_one_squad(self, fight):
        assert "only one squad" in refused(fight, "add Bat minion count=2 captain=Boss")
        do(fight, "damage Rat1 40", "add Bat minion count=2 captain=Boss")
        assert fight["Bat2"].sheet["captain"] == "Boss"

    def test_that_is_lost_is_replaced_in_the_next_round(self, fight):
        do(fight, "start order=Ash,Wren,Rats,Aide", "damage Boss 9")
        assert "next" in refused(fight, "set Rats captain=Aide")
        do(fight, *["next"] * 4, "set Rats captain=Aide")
        assert fight["Rat8"].sheet["captain"] == "Aide"


def test_a_judged_minion_that_only_joins_in_earns_its_censor_wrath():
    fight = party("resource=wrath", "add Rat minion count=3 stamina=4 free-strike=1", start=False)
    do(fight, "start order=Rat1,Ash", "apply judged Rat3 from=Ash")
    fight.do('attack Rats Ash:3 t2="2 damage" tier=2 choose=judgment:no')
    assert (fight["Ash"].stats["stamina"], fight["Ash"].stats["wrath"]) == (26, 1)
