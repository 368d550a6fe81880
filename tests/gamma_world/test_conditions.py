import pytest
from gamma_world.wasteland import battle, edge, hp, scene
from kit import do, refused, roll, worded

from saveends.engine.state.events import Flip

KINDS = ("standard", "move", "minor", "free", "immediate", "opportunity")
EXPOSING = ("blinded", "dazed", "dominated", "helpless", "restrained", "stunned", "surprised")


@pytest.mark.parametrize("condition", [*EXPOSING, "unconscious"])
def test_a_condition_that_lowers_the_guard_grants_combat_advantage(condition):
    assert edge(scene(f"apply {condition} Crab"), "ranged") == 2


@pytest.mark.parametrize("condition", ["deafened", "immobilized", "slowed", "weakened"])
def test_the_other_conditions_grant_no_combat_advantage(condition):
    assert edge(scene(f"apply {condition} Crab")) == 0


@pytest.mark.parametrize(
    "condition", ["blinded", "dazed", "dominated", "stunned", "surprised", "unconscious"]
)
def test_one_who_cannot_flank_gains_nothing_and_is_told_why(condition):
    fight = scene(f"apply {condition} Ash")
    assert edge(fight, "flanking force") == edge(fight, "force")
    reasons = roll(fight, "attack Ash Crab flanking force dice=10").reasons
    assert f"{condition.capitalize()} (Ash): No flanking." in reasons


@pytest.mark.parametrize("condition", ["stunned", "surprised", "unconscious"])
@pytest.mark.parametrize("kind", KINDS)
def test_no_actions_means_none_of_any_kind(condition, kind):
    assert condition in refused(scene(f"apply {condition} Ash"), f"act Ash {kind}")


def test_a_creature_stunned_partway_through_a_move_stops():
    assert "stunned" in refused(battle("move Ash 1", "apply stunned Ash"), "move Ash 1 more")


def test_a_check_is_no_action_so_the_stunned_can_make_one():
    assert roll(scene("apply stunned Ash"), "check Ash perception dice=8").total == 11


def test_to_the_blinded_every_target_is_totally_concealed():
    fight = scene("apply blinded Ash")
    reaches = ("melee", "ranged", "close", "area")
    assert [edge(fight, reach) for reach in reaches] == [-5, -5, 0, 0]
    assert edge(fight, "concealment") == edge(fight, "concealment=total") == -5


def test_the_blinded_never_have_combat_advantage():
    assert edge(scene("apply blinded Ash", "apply stunned Crab"), "close") == 0


def test_the_blinded_make_no_opportunity_attacks():
    fight = battle("apply blinded Crab")
    assert "blinded" in refused(fight, "attack Crab Ash action=opportunity")
    assert edge(fight, "action=immediate", "Crab", "Ash") == -5


@pytest.mark.parametrize(
    ("condition", "lost", "kept"),
    [("blinded", "sight", "hearing"), ("deafened", "hearing", "sight")],
)
def test_a_lost_sense_refuses_checks_by_it_and_costs_ten_perception(condition, lost, kept):
    fight = scene(f"apply {condition} Ash")
    assert condition in refused(fight, f"check Ash perception sense={lost}")
    assert condition in refused(fight, f"check Ash insight sense={lost}")
    assert roll(fight, f"check Ash perception sense={kept} dice=12").total == 5
    assert roll(fight, "check Ash athletics dice=12").total == 12


def test_a_perception_check_that_names_no_sense_is_allowed_with_both_penalties():
    assert roll(scene("apply blinded,deafened Ash"), "check Ash perception dice=19").total == 2


def test_the_dazed_take_one_action_and_any_free_ones():
    fight = battle("apply dazed Ash", "act Ash free", "move Ash 2", "act Ash free")
    for kind in KINDS[:3]:
        assert "dazed" in refused(fight, f"act Ash {kind}")


@pytest.mark.parametrize("kind", ["immediate", "opportunity"])
def test_the_dazed_do_not_react(kind):
    assert "dazed" in refused(battle("apply dazed Crab"), f"act Crab {kind}")


def test_dazed_after_acting_is_done_until_the_daze_ends():
    fight = battle("act Ash minor", "apply dazed Ash")
    assert "dazed" in refused(fight, "act Ash standard")
    do(fight, "remove dazed Ash", "act Ash standard", "act Ash move")
    assert "no minor action left" in refused(fight, "act Ash minor")


def test_only_the_dominator_picks_the_action():
    fight = battle("apply dominated Ash from=Crab")
    assert "dominated" in refused(fight, "act Ash free")
    assert "dominated" in refused(fight, "act Ash standard by=Bolt")
    do(fight, 'hit Bolt "4" by=Crab')
    assert hp(fight, "Bolt") == 17


@pytest.mark.parametrize("kind", KINDS[:4])
def test_the_dominator_picks_just_one_action_even_a_free_one(kind):
    fight = battle("apply dominated Ash from=Crab", f"act Ash {kind} by=Crab")
    assert "dominated" in refused(fight, "act Ash minor by=Crab")


@pytest.mark.parametrize("kind", KINDS[3:])
def test_the_dominator_picks_nothing_on_other_turns(kind):
    fight = battle("apply dominated Bolt from=Crab")
    assert "dominated" in refused(fight, f"act Bolt {kind} by=Crab")


@pytest.mark.parametrize("line", ["attack Ash Bolt usage=encounter", "second-wind Ash"])
def test_the_dominator_picks_only_at_will_powers(line):
    assert "at-will" in refused(battle("apply dominated Ash from=Crab"), f"{line} by=Crab")


def test_either_of_two_dominators_may_pick():
    fight = scene("apply dominated Ash from=Crab", "apply dominated Ash from=Bolt")
    assert edge(fight, "by=Crab") == edge(fight, "by=Bolt") == 0


def test_with_no_dominator_named_anyone_else_may_pick():
    fight = scene("apply dominated Ash")
    assert "dominated" in refused(fight, "act Ash minor")
    assert edge(fight, "by=Bolt") == 0


def test_a_dominator_cannot_make_the_stunned_act():
    fight = battle("apply dominated,stunned Ash from=Crab")
    assert "stunned" in refused(fight, "act Ash standard by=Crab")


def test_nobody_picks_for_a_creature_that_is_not_dominated():
    assert "only a dominated" in refused(scene(), "act Ash standard by=Crab")


def test_helpless_stands_alone_and_forbids_nothing():
    fight = scene("apply helpless Ash")
    assert fight["Ash"].conditions == {"helpless"}
    assert edge(fight) == 0


def test_prone_gives_advantage_to_enemies_in_melee_only():
    fight = scene("apply prone Crab,Bolt")
    assert [edge(fight, reach) for reach in ("melee", "ranged", "close")] == [2, 0, 0]
    assert edge(fight, target="Bolt") == 0


def test_prone_is_harder_for_distant_enemies_to_shoot():
    fight = scene("apply prone Crab,Bolt")
    shots = (
        "Crab ranged",
        "Crab ranged vs=will",
        "Crab ranged adjacent",
        "Crab area",
        "Bolt ranged",
    )
    needs = [roll(fight, f"attack Ash {shot} dice=5").target for shot in shots]
    assert needs == [16, 12, 14, 14, 15]
    assert fight["Crab"].stats["ac"] == 14


def test_a_shooter_is_assumed_not_to_be_adjacent_where_that_matters():
    fight, shot = scene(), "attack Ash Crab ranged bonus=1 dice=5"
    assert not fight.do(shot).assumptions
    do(fight, "apply prone Crab")
    assert [it.flips for it in fight.do(shot).assumptions] == [(Flip("adjacent", "yes"),)]
    assert not fight.do(f"{shot} adjacent=no").assumptions


def test_prone_and_restrained_each_take_two_off_attacks_and_nothing_off_checks():
    assert edge(scene("apply prone Ash")) == edge(scene("apply restrained Ash")) == -2
    fight = scene("apply prone,restrained Ash")
    assert edge(fight) == -4
    assert roll(fight, "check Ash perception dice=10").total == 13


def test_the_unconscious_are_helpless_and_wake_prone():
    fight = scene("apply unconscious Crab")
    assert fight["Crab"].conditions == {"unconscious", "helpless", "prone"}
    do(fight, "remove unconscious Crab")
    assert fight["Crab"].conditions == {"prone"}


def test_what_cannot_be_prone_stays_up_when_unconscious():
    assert (
        "prone" not in scene("set Crab immune=prone", "apply unconscious Crab")["Crab"].conditions
    )


def test_the_unconscious_notice_nothing():
    assert "unconscious" in refused(scene("apply unconscious Ash"), "check Ash perception")


def test_the_unconscious_lose_five_from_every_defense():
    stats = scene("apply unconscious Crab")["Crab"].stats
    assert [stats[key] for key in ("ac", "fortitude", "reflex", "will")] == [9, 12, 6, 5]


def test_weakened_halves_attacks_rolled_or_announced():
    fight = battle("apply weakened Ash", 'hit Crab "9"')
    assert hp(fight, "Crab") == 56
    do(fight, 'attack Ash Crab free hit="1d8+4" dice=18,7')
    assert hp(fight, "Crab") == 51


def test_weakened_spares_ongoing_damage_and_damage_with_no_attack():
    fight = battle("apply weakened Ash until=encounter", 'hit Crab "ongoing 7 damage"')
    do(fight, "damage Crab 3", "next", "next")
    assert hp(fight, "Crab") == 50


def test_a_condition_from_two_sources_counts_once():
    fight = scene(
        "apply weakened,restrained Ash from=Crab", "apply weakened,restrained Ash from=Bolt"
    )
    assert roll(fight, 'attack Ash Crab hit="8" dice=19').total == 17
    assert hp(fight, "Crab") == 56


def test_the_card_says_what_is_left_and_offers_to_stand():
    card = battle("apply dazed,prone Ash", "act Ash minor")["Ash"].card
    assert card.can == ["free action"]
    assert card.offers == ["stand"]
    assert "No flanking. (dazed)" in worded(card.cannot)
