from gamma_world.wasteland import START, battle, hp, scene
from kit import do, play, refused

DOWN = {"dying", "unconscious", "helpless", "prone"}


def death_saves(fight, *faces):
    """End Ash's open turn with each face in turn, coming round to Ash again."""
    for face in faces:
        do(fight, f"next dice={face}", "next", "next")


def test_a_monster_dies_at_zero():
    assert scene("damage Crab 60")["Crab"].dead


def test_a_hero_at_zero_is_dying_unconscious_helpless_and_prone():
    assert not scene("damage Ash 23")["Ash"].conditions & DOWN
    assert scene("damage Ash 24")["Ash"].conditions >= DOWN


def test_a_hero_dies_at_minus_the_bloodied_value():
    assert not scene("damage Bolt 30")["Bolt"].dead
    assert scene("damage Bolt 31")["Bolt"].dead


def test_healing_counts_up_from_zero_and_leaves_the_hero_prone():
    fight = scene("damage Ash 30", "heal Ash 1")
    assert (hp(fight, "Ash"), fight["Ash"].conditions & DOWN) == (1, {"prone"})


def test_temporary_hit_points_wake_nobody():
    assert "dying" in scene("damage Ash 25", "temp Ash 9")["Ash"].conditions


def test_what_dying_brings_cannot_be_removed_by_itself():
    assert "dying" in refused(scene("damage Ash 25"), "remove unconscious Ash")


def test_the_third_failed_death_save_kills_and_a_middling_one_changes_nothing():
    fight = battle("damage Ash 26")
    death_saves(fight, 9, 10, 1, 19)
    assert (hp(fight, "Ash"), fight["Ash"].gauge) == (-2, "-2/24 (2 failed)")
    do(fight, "next dice=9")
    assert fight["Ash"].dead


def test_a_death_save_of_twenty_restores_the_bloodied_value():
    fight = battle("damage Ash 30", "next dice=20")
    assert (hp(fight, "Ash"), fight["Ash"].conditions & DOWN) == (12, {"prone"})


def test_failures_outlast_healing_and_the_fight():
    fight = battle("damage Ash 24")
    death_saves(fight, 2, 2)
    do(fight, "heal Ash 1", "finish", START, "damage Ash 1", "next saved=no")
    assert fight["Ash"].dead


def test_a_rest_restores_all_hit_points_and_forgets_failures():
    fight = battle("damage Ash 27", "damage Bolt 5", "down Crab", "next dice=2", "finish", "rest")
    assert (fight["Ash"].gauge, fight["Bolt"].gauge) == ("24/24", "21/21")
    assert fight["Crab"].dead


def test_nobody_is_still_prone_after_a_rest():
    assert not battle("damage Ash 27", "finish", "rest")["Ash"].conditions


def test_nobody_rests_during_a_fight():
    assert "finish" in refused(battle(), "rest")


def test_in_remind_mode_a_death_save_waits_as_a_badge():
    fight = battle("mode remind", "damage Ash 24", "next")
    assert len(fight["Ash"].badges) == 1
    do(fight, "save Ash dice=3")
    assert fight["Ash"].stats["failures"] == 1


def test_a_hero_with_no_hit_points_entered_drops_only_at_the_tables_word():
    fight = play("gamma-world", "add Ash kind=pc", "damage Ash 99")
    assert not fight["Ash"].conditions
    do(fight, "down Ash")
    assert fight["Ash"].conditions == DOWN
    do(fight, "heal Ash 5")
    assert fight["Ash"].conditions == {"prone"}


def test_a_second_wind_heals_the_bloodied_value_and_guards_until_the_next_turn():
    fight = battle("damage Ash 20", "act Ash standard", "act Ash move", "second-wind Ash")
    do(fight, "next", "next")
    assert (hp(fight, "Ash"), fight["Ash"].stats["will"]) == (16, 14)
    do(fight, "next")
    assert fight["Ash"].stats["will"] == 12


def test_a_second_wind_comes_once_a_fight():
    fight = battle("second-wind Ash")
    assert "one a fight" in refused(fight, "second-wind Ash")
    do(fight, "finish", START, "damage Ash 12", "second-wind Ash")
    assert hp(fight, "Ash") == 24


def test_healing_drops_a_death_save_that_was_left_for_later():
    assert not battle("damage Ash 24", "next saved=later", "heal Ash 2")["Ash"].badges
