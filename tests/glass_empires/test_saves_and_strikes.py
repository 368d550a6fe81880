"""The Save, the Strike, the sheet, and damage."""

import pytest
from kit import do, play, refused, roll

from saveends.basics.errors import InvalidCommand
from saveends.engine.state.questions import NeedsInput


def duel(*lines, **options):
    cast = (
        "add Isa kind=pc hd=3 level=2",
        "add Boar hd=10 level=0",
        "set Isa,Boar immune=panicked",
    )
    return play("glass-empires", *cast, *lines, **options)


@pytest.mark.parametrize(
    ("total", "result"),
    [
        (2, "fumble"),
        (3, "fail"),
        (6, "fail"),
        (7, "seven"),
        (8, "pass"),
        (11, "pass"),
        (12, "crit"),
    ],
)
def test_a_save_is_read_from_its_total(total, result):
    made = roll(duel(), f"check Isa bonus={total - 7} dice=2,5")
    assert (made.total, made.result) == (total, result)


def test_natural_twos_and_twelves_ignore_modifiers():
    assert roll(duel(), "check Isa bonus=9 dice=1,1").result == "fumble"
    assert roll(duel(), "check Isa bonus=-9 dice=6,6").result == "crit"


@pytest.mark.parametrize(
    ("call", "hp"),
    [
        ("total=9", 34),
        ("result=crit", 28),
        ("saved=yes", 34),
        ("saved=no", 40),
        ("saved=seven", 37),
    ],
)
def test_a_strike_may_be_announced(call, hp):
    assert duel(f"attack Isa Boar damage=6 {call}")["Boar"].stats["hp"] == hp


def test_an_announced_total_already_has_its_modifiers():
    assert roll(duel("apply prone Boar"), "attack Isa Boar total=7").result == "seven"


def test_saved_is_left_for_the_saves_that_an_announced_strike_sets_off():
    fight = duel("set Boar immune=none", "attack Isa Boar total=9 saved=no")
    assert "panicked" in fight["Boar"].conditions


def test_a_strike_cannot_be_left_for_later():
    with pytest.raises(InvalidCommand, match="cannot wait"):
        duel("attack Isa Boar saved=later")


def test_the_table_is_told_the_modifiers_before_it_rolls():
    with pytest.raises(NeedsInput) as need:
        duel("apply prone Boar", "attack Isa Boar")
    assert "2d6+1" in need.value.question.text
    assert "Prone" in need.value.question.reasons[0]


@pytest.mark.parametrize(
    ("dice", "dealt"), [("6,6", 14), ("5,4", 7), ("5,2", 3), ("1,4", 0), ("1,1", 0)]
)
def test_damage_is_double_whole_half_or_nothing(dice, dealt):
    assert duel(f"attack Isa Boar damage=7 dice={dice}")["Boar"].stats["hp"] == 40 - dealt


def test_a_strike_deals_the_sheets_damage_or_else_an_assumed_two():
    fight = duel()
    assert "damage is 2" in str(do(fight, "attack Isa Boar dice=5,4"))
    do(fight, "set Isa damage=5", "attack Isa Boar dice=5,4")
    assert fight["Boar"].stats["hp"] == 33


@pytest.mark.parametrize(
    ("facts", "total"),
    [("cover", 7), ("cover=half", 7), ("cover=full", 5), ("ranged long-range", 8), ("ranged", 9)],
)
def test_cover_and_long_range_hinder_a_strike(facts, total):
    assert roll(duel(), f"attack Isa Boar {facts} dice=5,4").total == total


def test_a_strike_has_one_target():
    with pytest.raises(InvalidCommand, match="one target"):
        duel("add Pig", "attack Isa Boar,Pig")


def test_a_stored_strike_lands_its_effect_on_a_pass_but_not_a_seven():
    fight = duel('ability Isa Torch damage=4 type=fire effect="burning for 2 rounds"')
    do(fight, "use Isa Torch Boar dice=3,4")
    assert not fight["Boar"].conditions
    do(fight, "use Isa Torch Boar dice=4,4")
    assert [str(chip) for chip in fight["Boar"].chips] == ["burning (for 2 more of Boar's turns)"]


def test_hit_lands_an_announced_result_and_spends_the_save_action():
    fight = duel("set Boar armor-points=1", "start", "next", 'hit Boar "5 damage; prone"')
    assert (fight["Boar"].stats["hp"], fight["Boar"].conditions) == (36, {"prone"})
    assert "save" in refused(fight, "attack Isa Boar")


def test_hp_defaults_to_four_times_power():
    assert duel()["Isa"].gauge == "20/20"


def test_a_missing_level_is_reported():
    assert "level 0" in str(do(duel(), "add Pig hd=2").assumptions[0])


def test_a_bare_name_has_the_usual_stats_and_a_tally():
    pig = duel("add Pig", "damage Pig 50")["Pig"]
    assert (pig.stats["speed"], pig.stats["travel-speed"], pig.stats["height"]) == (25, 25, 5)
    assert (pig.stats["damage-taken"], pig.dead, pig.conditions) == (50, False, set())


def test_death_comes_at_minus_power():
    fight = duel("damage Isa 24")
    assert not fight["Isa"].dead
    do(fight, "damage Isa 1")
    assert fight["Isa"].dead


def test_dying_by_a_power_that_nobody_entered_is_reported():
    fight = duel("add Pig hp=3")
    assert "hd is 1" in str(do(fight, "damage Pig 4"))
    assert fight["Pig"].dead


@pytest.mark.parametrize(
    ("defense", "dealt"), [("resistance", 2), ("weakness", 10), ("immunity", 0)]
)
def test_defenses_scale_damage_of_their_type(defense, dealt):
    fight = duel(f"set Boar {defense}=Cold", "damage Boar 5 type=cold", "damage Boar 1")
    assert fight["Boar"].stats["hp"] == 39 - dealt


def test_armor_points_are_used_up_by_physical_damage_only():
    fight = duel("set Isa armor-points=3", "damage Isa 2 type=fire")
    assert fight["Isa"].gauge == "18/20 +3 AP"
    do(fight, "damage Isa 4")
    assert fight["Isa"].gauge == "17/20"


def test_a_save_ends_effect_ends_on_a_seven():
    fight = duel("start", "next", "apply prone Isa until=save", "next dice=3,4")
    assert not fight["Isa"].conditions


def test_a_bare_result_word_announces_a_save_or_answers_for_one():
    assert roll(duel(), "attack Isa Boar crit").result == "crit"
    assert duel().do("check Isa agility", ["seven"]).rolls[0].result == "seven"
