import pytest
from gamma_world.wasteland import battle, hp, scene
from kit import do, roll

from saveends.basics.errors import InvalidCommand

ROUND = ("next",) * 3


def test_an_effect_outlives_the_turn_that_made_it_and_ends_with_the_imposers_next():
    fight = battle("apply slowed Crab", *ROUND)
    assert fight["Crab"].conditions == {"slowed"}
    do(fight, "next")
    assert not fight["Crab"].conditions


def test_an_effect_made_off_turn_ends_with_the_imposers_coming_turn():
    assert not battle("apply slowed Crab from=Bolt", "next", "next")["Crab"].conditions


@pytest.mark.parametrize("line", ["apply dazed Ash", 'apply dazed Ash from="the vent"'])
def test_with_no_imposer_a_save_ends_it(line):
    assert not battle(line, "next dice=10")["Ash"].conditions


@pytest.mark.parametrize("condition", ["prone", "helpless", "unconscious"])
def test_some_conditions_have_no_duration(condition):
    assert condition in battle(f"apply {condition} Crab", *ROUND, *ROUND)["Crab"].conditions


def test_eot_is_the_bearers_open_turn_or_else_its_next():
    fight = battle("apply dazed Ash,Bolt until=eot", "next")
    assert (fight["Ash"].conditions, fight["Bolt"].conditions) == (set(), {"dazed"})
    do(fight, "next")
    assert not fight["Bolt"].conditions


def test_timed_copies_are_all_kept_so_a_new_order_changes_which_is_longest():
    fight = battle("apply dazed Ash from=Bolt", "apply dazed Ash from=Crab", "order Ash,Crab,Bolt")
    do(fight, "next", "next")
    assert [chip.source for chip in fight["Ash"].chips] == ["Bolt"]
    do(fight, "next")
    assert not fight["Ash"].conditions


def test_a_save_ends_copy_runs_beside_a_timed_one():
    fight = battle("apply dazed Ash until=save", "apply dazed Ash from=Crab", "next dice=15")
    assert fight["Ash"].conditions == {"dazed"}


def test_identical_save_ends_effects_take_one_save():
    fight = battle("apply dazed Ash from=Bolt until=save", "apply dazed Ash from=Crab until=save")
    assert len(fight.do("next dice=10").rolls) == 1
    assert not fight["Ash"].conditions


@pytest.mark.parametrize("leaving", ["down", "dismiss"])
def test_an_effect_timed_on_one_who_is_gone_ends_when_that_place_passes(leaving):
    fight = battle("apply dazed Ash from=Crab", f"{leaving} Crab", "next")
    assert fight["Ash"].conditions == {"dazed"}
    do(fight, "next")
    assert not fight["Ash"].conditions


@pytest.mark.parametrize(("rank", "needs"), [("standard", 10), ("elite", 8), ("solo", 5)])
def test_a_save_needs_ten_and_rank_helps(rank, needs):
    fight = scene(f"set Crab rank={rank}", "apply dazed Crab", f"save Crab dice={needs - 1}")
    assert fight["Crab"].conditions == {"dazed"}
    assert roll(fight, f"save Crab dice={needs}").result == "success"
    assert not fight["Crab"].conditions


def test_save_ends_both_is_one_save():
    assert not battle("apply dazed,slowed Ash until=save", "next dice=12")["Ash"].conditions


def test_saves_go_in_the_order_gained_even_for_one_who_cannot_act():
    fight = battle("apply stunned Ash", "apply blinded Ash", "next dice=3,15")
    assert fight["Ash"].conditions == {"stunned"}


def test_saves_come_before_the_death_save_and_timed_effects_lapse_last():
    fight = battle("apply slowed Ash until=eot", "damage Ash 24", "apply dazed Ash")
    outcome = fight.do("next dice=4,12")
    assert [it.what for it in outcome.rolls] == ["save against dazed", "death save"]
    assert str(outcome).index("death save") < str(outcome).index("no longer slowed")


def test_a_save_can_be_announced_or_left_for_later():
    fight = battle("apply dazed Ash", "apply slowed Ash", "next saved=yes,later")
    assert (fight["Ash"].conditions, len(fight["Ash"].badges)) == ({"slowed"}, 1)
    do(fight, "save Ash total=10")
    assert not fight["Ash"].conditions


def test_an_aftereffect_is_not_saved_against_on_the_turn_it_starts():
    fight = battle("apply stunned Ash until=save after=dazed", "next dice=14")
    assert [str(chip) for chip in fight["Ash"].chips] == ["dazed (save ends)"]


def test_an_aftereffect_follows_a_timed_effect_too():
    assert battle("apply stunned Ash until=eot after=dazed", "next")["Ash"].conditions == {"dazed"}


def test_a_first_failed_save_worsens_the_effect():
    fight = battle("apply slowed Ash from=Crab failed=immobilized", "next dice=9")
    assert [str(chip) for chip in fight["Ash"].chips] == ["immobilized (save ends)"]


def test_failing_a_granted_save_worsens_nothing():
    fight = battle("apply slowed Ash failed=immobilized", "save Ash dice=2")
    assert fight["Ash"].conditions == {"slowed"}


@pytest.mark.parametrize("options", ["failed=stunned until=eot", "after=ongoing"])
def test_a_sequel_that_could_not_work_is_an_error(options):
    with pytest.raises(InvalidCommand, match="needs"):
        scene(f"apply slowed Ash {options}")


@pytest.mark.parametrize(
    ("text", "face", "left"),
    [
        ("stunned (save ends); aftereffect: dazed (save ends)", 15, "dazed"),
        ("stunned (save ends). Aftereffect: The target is weakened (save ends).", 15, "weakened"),
        ("slowed (save ends); first failed save: immobilized (save ends)", 2, "immobilized"),
        ("slowed (save ends). First Failed Saving Throw: blinded instead of slowed", 2, "blinded"),
    ],
)
def test_the_text_of_a_hit_can_name_a_sequel(text, face, left):
    fight = battle(f'hit Bolt "{text}"', "next", f"next dice={face}")
    assert fight["Bolt"].conditions == {left}


def test_ongoing_damage_lands_as_the_turn_starts_even_on_the_stunned():
    fight = battle("set Bolt resist=acid:1", "apply stunned Bolt")
    do(fight, "apply ongoing Bolt amount=4 type=acid", "next")
    assert hp(fight, "Bolt") == 18


@pytest.mark.parametrize("amounts", [(3, 6), (6, 3)])
def test_of_ongoing_damage_of_one_type_only_the_highest_counts(amounts):
    fight = battle(*(f"apply ongoing Bolt amount={n} type=fire" for n in amounts), "next")
    assert hp(fight, "Bolt") == 15
    do(fight, "next dice=10")
    assert not fight["Bolt"].conditions


def test_each_type_of_ongoing_damage_has_its_own_save():
    fight = battle("apply ongoing Bolt amount=2 type=fire", "apply ongoing Bolt amount=3", "next")
    assert hp(fight, "Bolt") == 16
    do(fight, "next dice=2,10", "next", "next")
    assert hp(fight, "Bolt") == 14


def test_the_end_of_the_fight_ends_what_needs_turns_with_no_aftereffect():
    fight = battle("apply dazed Crab after=slowed", "apply prone Crab", "finish")
    assert fight["Crab"].conditions == {"prone"}


def test_an_aftereffect_starts_only_after_all_of_that_turns_saves():
    fight = battle("apply stunned Ash after=dazed", "apply dazed Ash", "next dice=15,15")
    assert fight["Ash"].conditions == {"dazed"}


def test_the_aftereffect_of_an_effect_that_worsens_waits_for_the_worse_one_to_end():
    fight = battle("apply slowed Ash failed=stunned after=dazed", "next dice=2")
    assert fight["Ash"].conditions == {"stunned"}
    do(fight, "save Ash dice=10")
    assert fight["Ash"].conditions == {"dazed"}


def test_a_repeated_effect_keeps_its_place_in_the_order_of_saves():
    fight = battle("apply dazed Ash", "apply slowed Ash", "apply dazed Ash from=Crab until=save")
    do(fight, "next dice=15,2")
    assert fight["Ash"].conditions == {"slowed"}


def test_two_sources_timed_copies_are_both_kept_though_they_end_together():
    fight = battle(*(f"apply dazed Ash from={it} until=encounter" for it in ("Bolt", "Crab")))
    do(fight, "remove dazed Ash from=Crab")
    assert fight["Ash"].conditions == {"dazed"}


def test_an_effect_outlives_the_turn_that_made_it_though_the_imposer_dies_on_it():
    fight = battle("apply dazed Bolt", "damage Ash 99", "next", "next")
    assert fight["Bolt"].conditions == {"dazed"}
    do(fight, "next")
    assert not fight["Bolt"].conditions
