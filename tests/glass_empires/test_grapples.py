"""Grapple, Shove, and grapples of several."""

import pytest
from kit import do, play, refused, roll


def ring(*lines):
    cast = ("add Isa kind=pc weight=20", "add Jun kind=pc weight=20", "add Ape weight=20 hd=3")
    return play("glass-empires", *cast, "set Isa,Jun,Ape immune=panicked", *lines)


def held(*lines):
    return ring("grapple Isa Ape total=8", *lines)


def pile(*lines):
    return held("grapple Jun Ape total=8", *lines)


def grappled(fight):
    return {it.name for it in fight if "grappled" in it.conditions}


def test_both_parties_are_grappled_and_neither_moves():
    fight = held()
    assert grappled(fight) == {"Isa", "Ape"}
    assert all("grappled" in refused(fight, f"move {name} 1") for name in ("Isa", "Ape"))


def test_applying_grappled_binds_the_source_too():
    assert grappled(ring("apply grappled Ape from=Jun")) == {"Jun", "Ape"}


def test_grappling_back_changes_nothing():
    assert len(held("grapple Ape Isa total=8")["Isa"].chips) == 1


@pytest.mark.parametrize("verb", ["grapple", "shove"])
@pytest.mark.parametrize(
    ("weight", "bonus"),
    {
        200: -4,
        199: -2,
        40: -2,
        39: -1,
        22: -1,
        21: 0,
        19: 0,
        18: 1,
        11: 1,
        10: 2,
        3: 2,
        2: 4,
    }.items(),
)
def test_the_opponents_weight_modifies_the_save(verb, weight, bonus):
    assert roll(ring(f"set Ape weight={weight}"), f"{verb} Isa Ape dice=3,4").total == 7 + bonus


def test_a_weight_that_nobody_entered_is_reported():
    assert "weight is 15" in ring("add Imp").preview("grapple Isa Imp").assumptions[0]


@pytest.mark.parametrize("result", ["seven", "fail", "fumble"])
def test_below_a_pass_a_grapple_needs_the_targets_consent(result):
    assert not grappled(ring(f"grapple Isa Ape result={result}"))
    assert grappled(ring(f"grapple Isa Ape result={result} choose=agree")) == {"Isa", "Ape"}


def test_a_crit_floors_the_target_if_the_attacker_likes():
    assert ring("grapple Isa Ape result=crit")["Ape"].conditions == {"grappled"}
    assert "prone" in ring("grapple Isa Ape result=crit choose=floor")["Ape"].conditions


def test_on_a_fumble_a_willing_target_may_floor_the_attacker():
    assert "prone" in ring("grapple Isa Ape result=fumble choose=agree,floor")["Isa"].conditions


@pytest.mark.parametrize(
    ("result", "said"),
    [("crit", "24 feet"), ("pass", "12 feet"), ("seven", "6 feet"), ("fumble", "Isa is moved")],
)
def test_a_shove_goes_by_the_targets_height(result, said):
    assert said in str(do(ring("set Ape height=6"), f"shove Isa Ape result={result}"))


@pytest.mark.parametrize("pair", ["Isa Ape", "Ape Isa"])
def test_either_breaks_the_grapple_with_a_shove_of_seven_or_better(pair):
    fight = held(f"shove {pair} total=6", f"shove {pair} total=2")
    assert grappled(fight) == {"Isa", "Ape"}
    do(fight, f"shove {pair} total=7")
    assert not grappled(fight)


def test_the_shover_may_keep_the_grapple():
    assert grappled(held("shove Isa Ape total=9 choose=keep")) == {"Isa", "Ape"}


def test_the_target_may_hold_on_only_against_a_seven():
    assert grappled(held("shove Isa Ape total=7 choose=hold")) == {"Isa", "Ape"}
    assert not grappled(held("shove Isa Ape total=8 choose=hold"))


def test_shoving_a_bystander_does_not_free_the_shover():
    assert grappled(held("shove Isa Jun total=9")) == {"Isa", "Ape"}


def test_an_outsider_can_shove_someone_out_of_a_grapple():
    assert not grappled(held("shove Jun Ape total=9"))


def test_a_shove_breaks_a_grapple_that_was_applied_with_no_source():
    assert not grappled(ring("apply grappled Isa,Ape", "shove Isa Ape total=9"))


def test_shoving_one_of_several_leaves_the_rest_grappled():
    assert grappled(pile("shove Ape Isa total=9")) == {"Jun", "Ape"}


def test_melee_strikes_from_inside_or_outside_have_two_more_however_many_hold_on():
    fight = pile("add Imp")
    lines = ("attack Isa Ape", "attack Ape Jun", "attack Imp Ape", "attack Imp Ape ranged")
    assert [roll(fight, f"{line} dice=1,2").total for line in lines] == [5, 5, 5, 3]


def test_grapple_and_shove_are_not_strikes():
    fight = held("apply prone Ape")
    assert [roll(fight, f"{it} Jun Ape dice=1,2").total for it in ("grapple", "shove")] == [3, 3]


def test_more_than_twice_the_heaviest_opponent_drags_them_all():
    fight = pile("set Ape weight=41")
    assert "drags Isa and Jun" in str(do(fight, "move Ape 25"))
    assert grappled(fight) == {"Isa", "Jun", "Ape"}
    do(fight, "set Jun weight=20.5")
    assert "grappled" in refused(fight, "move Ape 5")


def test_an_ally_in_the_grapple_is_dragged_but_is_no_opponent():
    assert "drags Ape and Jun" in str(do(pile("set Isa,Jun weight=50"), "move Isa 5"))


@pytest.mark.parametrize("line", ["down Isa", "set Isa hp=-9", "dismiss Isa", "teleport Isa"])
def test_one_who_drops_or_goes_leaves_the_grapple_to_the_rest(line):
    assert grappled(pile(line)) == {"Jun", "Ape"}


def test_a_grapple_ends_when_the_one_they_all_held_drops():
    assert not grappled(pile("damage Ape 12"))
