import pytest
from kit import do, refused, roll


class TestHide:
    @pytest.mark.parametrize(
        "line",
        ["attack Troll Ash tier=1", "free-strike Troll Ash", "grab Troll Ash", "hit Ash 3"],
    )
    def test_leaves_enemies_only_areas(self, begun, line):
        do(begun, "hide Ash", "next")
        assert "only with an area" in refused(begun, line)
        begun.do('attack Troll Ash area t1="2 damage" tier=1')
        assert begun["Ash"].stats["stamina"] == 34

    def test_gives_one_edge_to_the_end_of_the_turn_that_reveals(self, begun):
        begun.do("hide Ash")
        assert roll(begun, "attack Ash Troll dice=5,5").total == 14
        assert "hidden" not in begun["Ash"].conditions
        assert roll(begun, "attack Ash Troll granted dice=5,5").total == 14
        begun.do("next")
        assert roll(begun, "attack Ash Troll granted dice=5,5").total == 12

    def test_keeps_its_edge_through_anothers_turn_that_reveals(self, begun):
        do(begun, "hide Ash", "next", "attack Ash Troll granted tier=1 t1=1")
        assert roll(begun, "attack Ash Troll granted dice=5,5").total == 14
        begun.do("next")
        assert roll(begun, "attack Ash Troll granted dice=5,5").total == 12

    def test_outlasts_moving_and_tests(self, begun):
        do(begun, "hide Ash", "move Ash 2", "check Ash might dice=5,5")
        assert "hidden" in begun["Ash"].conditions

    def test_is_ended_by_an_ability_with_no_roll(self, begun):
        do(begun, "hide Ash", 'attack Ash Wren roll=no strike=no t1="regains 2 Stamina"')
        assert "hidden" not in begun["Ash"].conditions


class TestCharge:
    def test_is_a_main_action_with_a_free_strike_and_leaves_the_move(self, begun):
        do(begun, "charge Ash Troll tier=2", "move Ash 5")
        assert begun["Troll"].stats["stamina"] == 73
        assert refused(begun, "act Ash main")

    def test_takes_only_an_ability_with_the_keyword(self, begun):
        begun.do('ability Ash Jab keywords=Melee,Strike t1="1 damage"')
        begun.do('ability Ash Lunge keywords=Charge,Melee t1="1 damage"')
        assert "keyword" in refused(begun, "use Ash Jab Troll charge tier=1")
        begun.do("use Ash Lunge Troll charge tier=1")


@pytest.mark.parametrize(("squares", "lost"), [(2, 0), (3, 4), (40, 50)])
def test_a_fall_hurts_from_two_squares_after_agility_and_at_most_50(fight, squares, lost):
    do(fight, "set Troll agility=1", f"fall Troll {squares}")
    assert fight["Troll"].stats["stamina"] == 80 - lost
    assert ("prone" in fight["Troll"].conditions) == bool(lost)
