"""D20 tests, damage, and forced saves."""

from fractions import Fraction
from itertools import product

import pytest
from dnd5e.dungeon import battle, has, lean, scene, stat, swing
from hypothesis import given, settings
from hypothesis import strategies as st
from kit import do, refused, roll

from saveends.basics.errors import InvalidCommand

each = pytest.mark.parametrize
FIRE = 'attack Odile Hale,Lug save=dex dc=12 fail="2d6 fire damage; prone" success="half damage"'


@each(("face", "result"), [(10, "miss"), (11, "hit")])
def test_an_attack_hits_on_reaching_the_ac(face, result):
    assert roll(scene(), f"attack Hale Lug bonus=0 dice={face}").result == result


def test_a_natural_1_misses_and_a_20_is_critical_on_attacks_alone():
    fight = scene()
    lines = ("attack Hale Lug bonus=50 dice=1", "attack Hale Lug bonus=-50 dice=20")
    lines += ("save Hale str dc=4 dice=1", "check Hale dex dc=21 dice=20")
    assert [roll(fight, it).result for it in lines] == ["miss", "crit", "success", "failure"]


def test_any_advantage_and_any_disadvantage_cancel():
    fight = scene("apply poisoned,prone,restrained Hale")
    assert (swing(fight), swing(fight, "advantage")) == (-1, 0)


def test_a_test_is_one_roll_of_the_d20s_and_then_bless_and_then_bane():
    outcome = scene("apply bane,bless Hale").do("save Hale wis dc=15 advantage dice=4,13,3,1")
    assert [(it.total, it.target, it.result) for it in outcome.rolls] == [(15, 15, "success")]
    assert "[4 13] keeps 13 + [3] - [1] = 15" in str(outcome)


def test_an_announced_total_has_its_extra_dice_in_it():
    fight = scene("apply bless Hale")
    assert roll(fight, "attack Hale Lug bonus=2 total=22").result == "hit"
    assert roll(fight, "attack Hale Lug bonus=2 total=23 crit").result == "crit"


@settings(max_examples=15)
@given(st.integers(-5, 12), st.sampled_from(["", "advantage", "disadvantage"]), st.booleans())
def test_the_odds_are_those_of_every_throw(bonus, leaning, baned):
    fight = scene("apply bless Hale", *["apply bane Hale"] * baned)
    keep = {"": lambda a, b: a, "advantage": max, "disadvantage": min}[leaning]
    d20, d4 = range(1, 21), range(1, 5)
    throws = [(keep(a, b), more - less * baned) for a, b, more, less in product(d20, d20, d4, d4)]
    misses = sum(it == 1 or (it < 20 and it + more + bonus < 11) for it, more in throws)
    odds = fight.preview(f"attack Hale Lug bonus={bonus} {leaning}").odds
    assert odds["miss"] == Fraction(misses, len(throws))


def test_the_odds_give_the_damage_to_expect_and_what_may_land():
    preview = scene().preview('attack Hale Lug bonus=0 hit="1d4 fire damage; prone"')
    assert preview.damage == {"Lug": Fraction(9, 20) * Fraction(5, 2) + Fraction(1, 20) * 5}
    assert preview.lands == {"Lug: prone": Fraction(1, 2)}


@each(("cover", "more"), [("half", 2), ("three-quarters", 5)])
def test_cover_adds_to_ac_and_to_dexterity_saves(cover, more):
    fight = scene()
    assert roll(fight, f"attack Hale Lug cover={cover} dice=2").target == 11 + more
    assert roll(fight, f"attack Hale Lug save=dex dc=9 cover={cover} dice=2").total == 2 + more
    assert roll(fight, f"save Lug con cover={cover} dice=2").total == 2


def test_total_cover_refuses():
    assert "total cover" in refused(scene(), "attack Hale Odile,Lug cover=no,total")


def test_a_ranged_attack_has_disadvantage_at_long_range_or_beside_a_watchful_target():
    assert [swing(scene(), f"ranged {it}") for it in ("", "long-range", "adjacent")] == [0, -1, -1]
    assert swing(scene("apply incapacitated Lug"), "ranged adjacent") == 0
    assert swing(scene("apply blinded Lug"), "ranged adjacent") == 1
    assert swing(scene("apply invisible Hale"), "ranged adjacent") == 1


def test_a_bonus_is_the_sheets_or_else_the_abilitys_modifier():
    fight = scene()
    lines = ("save Odile wis", "save Odile str", "check Hale athletics", "check Odile stealth")
    assert [roll(fight, f"{it} dice=10").total for it in lines] == [16, 9, 16, 12]


def test_offered_two_saves_a_creature_takes_the_higher():
    assert roll(scene(), "attack Lug Odile save=str,dex dc=10 dice=10").total == 12


def test_a_critical_hit_doubles_every_die_beside_its_own_and_then_the_marks():
    fight = scene("cast Hale hunters-mark Lug")
    hit = 'hit="1d8+3 slashing damage plus 1d4 fire damage"'
    outcome = fight.do(f"attack Hale Lug {hit} dice=20,8,7,4,3,6,5")
    assert [it.faces for it in outcome.rolls[1:]] == [(8, 7), (4, 3), (6, 5)]
    assert stat(fight, "Lug") == 80 - 36


def test_flat_damage_is_no_roll():
    assert len(scene().do('attack Hale Lug hit="4 fire damage" dice=20').rolls) == 1


def test_each_type_is_halved_for_a_save_then_resisted_then_doubled_rounding_each_time():
    fight = scene("set Lug resist=fire vulnerable=fire immune=cold")
    fail = 'fail="15 fire damage plus 9 cold damage plus 5 acid damage" success="half damage"'
    fight.do(f"attack Odile Lug save=dex dc=1 {fail} dice=10")
    assert stat(fight, "Lug") == 80 - 6 - 2


def test_temporary_hit_points_go_first_and_the_larger_pool_stays():
    fight = scene("temp Lug 7", "temp Lug 3", "damage Lug 9")
    assert (stat(fight, "Lug"), stat(fight, "Lug", "temp")) == (78, 0)


class TestAForcedSave:
    def test_has_each_target_save_and_then_rolls_its_damage_once(self):
        fight = scene(f"{FIRE} dice=11,12,5,4")
        assert (stat(fight, "Hale"), stat(fight, "Lug")) == (21, 76)
        assert (has(fight, "Hale"), has(fight, "Lug")) == ({"prone"}, set())

    def test_rolls_no_damage_if_none_is_dealt(self):
        assert len(scene().do('attack Odile Lug save=dex dc=5 fail="2d6 damage" dice=9').rolls) == 1

    def test_may_be_announced_but_not_put_off(self):
        assert stat(scene(f"{FIRE} saved=no,yes dice=3,3"), "Lug") == 77
        with pytest.raises(InvalidCommand, match="cannot wait"):
            scene(f"{FIRE} saved=later")

    def test_gives_its_ability_and_dc_to_what_a_save_ends(self):
        fight = battle('attack Hale Odile save=wis dc=15 fail="stunned (save ends)" dice=2', "next")
        assert (it := roll(fight, "next dice=9")).target == 15 and it.result == "success"

    def test_can_be_amended_on_the_same_dice(self):
        fight = scene(f"{FIRE} dice=11,12,5,4", "amend Hale bonus=1")
        assert (stat(fight, "Hale"), has(fight, "Hale")) == (26, set())

    def test_needs_its_dc(self):
        with pytest.raises(InvalidCommand, match="DC"):
            scene("attack Odile Lug save=dex")


class TestARepeatedSave:
    def test_comes_as_each_turn_ends_in_the_order_gained(self):
        fight = battle("apply poisoned Hale save=con dc=12", "apply deafened Hale save=wis dc=9")
        assert [it.target for it in fight.do("next dice=9,9").rolls] == [12, 9]
        assert has(fight, "Hale") == {"poisoned"}

    def test_that_fails_can_replace_the_condition_with_no_more_saves(self):
        fight = battle("apply restrained Hale until=save save=con dc=12 failed=petrified")
        do(fight, "next dice=2", "next", "next", "next")
        assert has(fight, "Hale") == {"petrified", "incapacitated"}

    def test_with_no_dc_waits_for_the_table(self):
        fight = battle("apply poisoned Hale until=save", "next")
        assert fight["Hale"].badges
        fight.do("save Hale saved=yes")
        assert not has(fight, "Hale")


def test_whatever_bears_on_dexterity_checks_bears_on_initiative():
    fight = scene("cast Odile hex Hale ability=dex", "apply exhaustion Hale")
    assert lean(fight, "start") == -1
    assert roll(fight, "start dice=9,12,1,1").total == 7
