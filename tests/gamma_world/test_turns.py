import pytest
from gamma_world.wasteland import battle, edge, scene
from kit import do, refused


def order(fight):
    return [creature.name for creature in fight.order]


def test_initiative_is_rolled_in_the_order_added_and_the_highest_goes_first():
    assert order(scene("start dice=3,9,17")) == ["Crab", "Bolt", "Ash"]


def test_a_tie_goes_to_the_higher_modifier_and_then_to_the_first_added():
    assert order(scene("start dice=10,7,10")) == ["Bolt", "Ash", "Crab"]


def test_announced_initiative_is_not_rolled_again():
    assert order(scene("init Crab=19 Ash=4", "start dice=5")) == ["Crab", "Bolt", "Ash"]


def test_a_table_that_wants_reminders_rolls_no_initiative():
    assert order(scene("mode remind", "init Crab=3", "start")) == ["Crab", "Ash", "Bolt"]


def test_the_dead_are_skipped():
    assert battle("down Crab", "next", "next").turn == "Ash"


@pytest.mark.parametrize(
    "kinds", ["standard move minor", "move move minor", "minor minor minor", "minor minor standard"]
)
def test_a_turn_has_three_actions_and_each_stands_in_for_a_lesser(kinds):
    fight = battle(*(f"act Ash {kind}" for kind in kinds.split()), "act Ash free", "act Ash free")
    assert "no minor action left" in refused(fight, "act Ash minor")


def test_a_lesser_action_never_stands_in_for_a_greater():
    assert "no standard" in refused(battle("act Ash standard"), "act Ash standard")
    assert "no move" in refused(battle("act Ash move", "act Ash move"), "act Ash move")


def test_one_immediate_action_is_renewed_when_ones_turn_starts():
    fight = battle("act Crab immediate", "next")
    assert "immediate" in refused(fight, "act Crab immediate")
    do(fight, "next", "next", "act Crab immediate")
    assert "immediate" in refused(fight, "act Crab immediate")


def test_a_new_round_does_not_renew_the_immediate_action():
    fight = battle("next", "next", "act Bolt immediate", "next")
    assert "immediate" in refused(fight, "act Bolt immediate")


def test_one_opportunity_action_on_each_other_creatures_turn():
    fight = battle("act Crab opportunity")
    assert "opportunity" in refused(fight, "act Crab opportunity")
    do(fight, "next")
    assert edge(fight, "opportunity", "Crab", "Bolt") == 0


@pytest.mark.parametrize("kind", ["immediate", "opportunity"])
def test_nobody_reacts_on_its_own_turn(kind):
    assert "other creatures' turns" in refused(battle(), f"act Ash {kind}")


def test_the_surprise_round_gives_one_action_and_the_surprised_none():
    fight = scene("start order=Ash,Bolt,Crab surprised=Bolt", "act Ash move", "act Ash free")
    assert "surprise round" in refused(fight, "act Ash minor")
    do(fight, "next")
    assert fight.turn == "Bolt"
    assert "surprised" in refused(fight, "act Bolt minor")


def test_surprise_lasts_to_the_end_of_that_round_and_no_longer():
    fight = scene("start order=Ash,Bolt,Crab surprised=Bolt", "next", "next")
    assert edge(fight, "", "Crab", "Bolt") == 2
    do(fight, "next", "act Ash standard", "act Ash move")
    assert not fight["Bolt"].conditions


def test_surprise_applied_before_the_start_brings_a_surprise_round():
    fight = scene("apply surprised Bolt", "start order=Ash,Bolt,Crab", "act Ash minor")
    assert "surprise round" in refused(fight, "act Ash minor")
    do(fight, "next", "next", "next")
    assert not fight["Bolt"].conditions


def test_there_is_no_surprise_round_if_nobody_could_be_surprised():
    fight = scene("set Crab immune=surprised", "start order=Ash surprised=Crab", "act Ash move")
    assert "standard action" in fight["Ash"].card.can


def test_in_remind_mode_a_refusal_is_a_warning():
    assert "Warning" in str(battle("mode remind", "apply stunned Ash").do("act Ash standard"))
