"""Burning, concentration, encumbered and prone."""

import pytest
from kit import do, play, refused, roll


def yard(*lines):
    cast = ("add Jun kind=pc", "add Isa kind=pc hd=3 level=2 height=6 immune=panicked")
    return play("glass-empires", *cast, *lines)


def alight(*lines):
    return yard("apply burning Isa from=Jun", "start", "next", *lines)


def busy(*lines):
    return yard('apply concentration Isa task="the cipher"', *lines)


def test_each_of_several_conditions_works_by_itself():
    fight = alight("apply prone Isa", "set Isa load=9", "submerge Isa")
    assert fight["Isa"].conditions == {"prone", "encumbered"}
    assert fight["Isa"].stats["travel-speed"] == 25 / 8


def test_a_failed_save_against_burning_costs_the_burning_ones_own_power():
    fight = alight()
    assert "5 fire damage" in str(do(fight, "next dice=1,5"))
    assert fight["Isa"].stats["hp"] == 15


def test_a_seven_spares_the_damage_and_the_fire_goes_on():
    isa = alight("next dice=2,5")["Isa"]
    assert (isa.stats["hp"], isa.conditions) == (20, {"burning"})


def test_catching_fire_twice_changes_nothing():
    assert len(do(alight("apply burning Isa"), "next dice=1,5").rolls) == 1


def test_burning_with_no_power_entered_reports_the_default():
    fight = yard("apply burning Jun")
    assert "hd is 1" in str(do(fight, "start", "next saved=no"))
    assert fight["Jun"].stats["damage-taken"] == 1


@pytest.mark.parametrize("lines", [("mode remind", "next"), ("next saved=later",)])
def test_the_save_against_burning_can_wait_as_a_badge(lines):
    fight = alight(*lines)
    assert (len(fight["Isa"].badges), fight["Isa"].stats["hp"]) == (1, 20)
    do(fight, "save Isa total=4")
    assert (fight["Isa"].badges, fight["Isa"].stats["hp"]) == ([], 15)


def test_water_ends_burning():
    assert not alight("submerge Isa")["Isa"].conditions


@pytest.mark.parametrize(("total", "left"), [(7, {"prone"}), (6, {"prone", "burning"})])
def test_rolling_takes_the_turn_for_a_save_and_leaves_one_prone_either_way(total, left):
    fight = alight("next saved=yes", f"extinguish Isa total={total}")
    assert fight["Isa"].conditions == left
    assert "full-turn" in refused(fight, "stand Isa")


def test_only_the_burning_can_extinguish():
    assert "not burning" in refused(yard(), "extinguish Isa")


def test_the_card_offers_the_ways_to_put_a_fire_out():
    assert alight()["Isa"].card.offers == ["extinguish", "submerge"]


@pytest.mark.parametrize(
    "line",
    [
        "damage Isa 1",
        "damage Isa 99",
        "set Isa hp=0",
        "apply incapacitated Isa",
        "jolt Isa dice=1,5",
    ],
)
def test_losing_concentration_fails_the_task(line):
    fight = busy()
    said = str(do(fight, line))
    assert "concentration" not in fight["Isa"].conditions
    assert "the cipher" in said
    assert "fail" in said


def test_damage_that_armor_absorbs_breaks_concentration():
    isa = busy("set Isa armor-points=5", "damage Isa 2")["Isa"]
    assert (isa.stats["hp"], isa.conditions) == (20, set())


def test_damage_reduced_to_nothing_does_not_break_concentration():
    fight = busy("set Isa immunity=cold", "damage Isa 4 type=cold")
    do(fight, "attack Jun Isa damage=1 total=7")
    assert fight["Isa"].conditions == {"concentration"}


def test_the_incapacitated_cannot_begin_to_concentrate():
    fight = yard("down Isa", "apply concentration Isa")
    assert "concentration" not in fight["Isa"].conditions


def test_a_jolt_is_saved_against_once_a_round():
    fight = busy("start", "next", "jolt Isa dice=3,4", "next")
    assert "no roll" in str(do(fight, "jolt Isa"))
    do(fight, "next", "jolt Isa bonus=-1 dice=3,4")
    assert not fight["Isa"].conditions


def test_outside_a_fight_every_jolt_is_saved_against():
    assert do(busy("jolt Isa saved=yes"), "jolt Isa saved=yes").rolls


def test_half_of_maximum_load_rounds_up_both_ways():
    fight = yard("set Isa max-load=13")
    for load, encumbered in ((7, False), (7.5, True), (7, False)):
        do(fight, f"set Isa load={load}")
        assert ("encumbered" in fight["Isa"].conditions) is encumbered


def test_encumbered_cannot_be_removed_while_the_load_stays():
    assert "load" in refused(yard("set Isa load=6"), "remove encumbered Isa")


def test_encumbered_halves_travel_speed_only():
    stats = yard("set Isa speed=35 load=6", "move Isa 35")["Isa"].stats
    assert (stats["speed"], stats["travel-speed"]) == (35, 17.5)


def test_encumbered_hinders_saves_of_agility_and_no_others():
    fight = yard("set Isa load=6", "set Jun immune=panicked")
    lines = ("check Isa agility", "check Isa dexterity", "check Isa", "attack Isa Jun")
    assert [roll(fight, f"{line} dice=5,4").total for line in lines] == [8, 8, 9, 9]


def test_nobody_moves_above_maximum_load():
    fight = yard("set Isa load=10", "move Isa 5", "set Isa load=11")
    assert "maximum load" in refused(fight, "move Isa 5")


def test_prone_quarters_speeds_and_height_and_keeps_the_fractions():
    fight = yard("set Isa speed=30", "lie Isa", "move Isa 7.5")
    stats = fight["Isa"].stats
    assert (stats["speed"], stats["travel-speed"], stats["height"]) == (7.5, 7.5, 1.5)
    assert "prone" in refused(fight, "move Isa 8")


@pytest.mark.parametrize(
    ("how", "total"), [("melee", 6), ("ranged", 4), ("ranged adjacent", 5), ("long-range", 3)]
)
def test_the_prone_are_easier_in_melee_and_harder_from_a_distance(how, total):
    assert roll(yard("lie Isa"), f"attack Jun Isa {how} dice=1,4").total == total


def test_a_shot_at_the_prone_is_assumed_to_be_distant():
    assert "adjacent" in yard("lie Isa").preview("attack Jun Isa ranged").assumptions[0]


def test_prone_is_offered_as_a_fact_and_counts_only_if_stated():
    fight = yard("lie Isa")
    assert "prone" in fight.preview("check Isa").assumptions[0]
    stated = ("", "choose=prone:hinders", "choose=prone:helps")
    assert [roll(fight, f"check Isa {it} dice=5,4").total for it in stated] == [9, 8, 10]


def test_standing_up_is_one_action():
    fight = yard("apply prone Jun", "start", "next", "stand Jun", "move Jun 25")
    assert not fight["Jun"].conditions
    assert "no action left" in refused(fight, "move Jun 5")
