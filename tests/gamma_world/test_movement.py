import pytest
from gamma_world.wasteland import battle, hp, scene
from kit import do, refused

MODES = ("walk", "shift", "climb", "swim", "jump", "fly")


def test_a_move_walks_up_to_speed_or_shifts_one():
    fight = scene("move Ash 6", "move Crab 7", "move Ash 1 mode=shift")
    assert "can move 6" in refused(fight, "move Ash 7")
    assert "can shift 1" in refused(fight, "move Ash 2 mode=shift")


@pytest.mark.parametrize("condition", ["immobilized", "restrained"])
@pytest.mark.parametrize("mode", MODES)
def test_the_held_cannot_leave_their_square(condition, mode):
    assert condition in refused(scene(f"apply {condition} Ash"), f"move Ash 1 mode={mode}")


@pytest.mark.parametrize("condition", ["immobilized", "restrained", "prone", "slowed"])
def test_nothing_hinders_a_teleport_and_it_ends_nothing(condition):
    fight = scene(f"apply {condition} Ash", "teleport Ash", "move Ash 9 mode=teleport")
    assert fight["Ash"].conditions == {condition}


@pytest.mark.parametrize("condition", ["immobilized", "prone", "slowed"])
def test_forced_movement_goes_its_whole_way(condition):
    assert "pushed 5" in str(scene(f"apply {condition} Ash").do("push Ash 5 by=Crab"))


@pytest.mark.parametrize("verb", ["push", "pull", "slide"])
def test_the_restrained_cannot_be_force_moved(verb):
    assert "restrained" in refused(scene("apply restrained Ash"), f"{verb} Ash 1 by=Crab")


def test_a_hit_on_the_restrained_lands_without_its_push():
    fight = battle("apply restrained Crab")
    assert "skipped" in str(fight.do('hit Crab "5; push 2"'))
    assert hp(fight, "Crab") == 55


@pytest.mark.parametrize("condition", ["immobilized", "restrained"])
def test_the_held_can_stand_up(condition):
    fight = scene(f"apply prone,{condition} Ash", "stand Ash")
    assert fight["Ash"].conditions == {condition}


def test_the_prone_crawl_at_half_speed_rounded_down():
    assert "prone" in refused(scene("apply prone Crab", "move Crab 3"), "move Crab 4")


@pytest.mark.parametrize("mode", MODES[1:])
def test_the_prone_can_only_crawl(mode):
    assert "prone" in refused(scene("apply prone Ash"), f"move Ash 1 mode={mode}")


def test_lying_down_is_a_minor_action_and_standing_a_move():
    fight = battle("act Ash standard", "act Ash move", "lie Ash")
    assert "no move action" in refused(fight, "stand Ash")


def test_an_ally_can_spend_the_move_action_but_not_on_the_unconscious():
    fight = battle("apply prone Bolt", "stand Bolt by=Ash")
    assert not fight["Bolt"].conditions
    do(fight, "apply unconscious Bolt")
    assert "unconscious" in refused(fight, "stand Bolt by=Ash")


def test_a_dominator_can_pick_standing_up():
    fight = battle("apply prone Ash", "apply dominated Ash from=Crab", "stand Ash by=Crab")
    assert "dominated" in refused(fight, "lie Ash by=Crab")


@pytest.mark.parametrize("mode", ["walk", "climb", "swim", "jump", "fly"])
def test_slowed_caps_every_mode_at_two(mode):
    fight = scene("apply slowed Ash", f"move Ash 2 mode={mode}")
    assert "slowed" in refused(fight, f"move Ash 3 mode={mode}")


def test_slowed_never_raises_speed():
    assert scene("set Ash speed=1", "apply slowed Ash")["Ash"].stats["speed"] == 1


def test_slowed_caps_speed_before_a_crawl_halves_it():
    assert "can move 1" in refused(scene("apply slowed,prone Ash"), "move Ash 2")


def test_slowed_partway_stops_once_two_squares_are_spent():
    fight = battle("move Ash 1", "apply slowed Ash", "move Ash 1 more")
    assert "slowed" in refused(fight, "move Ash 1 more")


def test_a_climber_knocked_prone_takes_a_die_for_every_two_squares():
    fight = scene("set Crab aloft=climb elevation=5", "apply prone Crab dice=6,2")
    assert (hp(fight, "Crab"), fight["Crab"].stats["elevation"]) == (52, 0)


def test_a_flier_knocked_prone_comes_down_unhurt_even_if_it_hovers():
    fight = scene("set Crab aloft=fly elevation=9 hover", "apply prone Crab")
    assert (hp(fight, "Crab"), fight["Crab"].stats["elevation"]) == (60, 0)


def test_a_stunned_flier_lands_unhurt_and_prone():
    fight = scene("set Crab aloft=fly elevation=9", "apply stunned Crab")
    assert (hp(fight, "Crab"), fight["Crab"].stats["elevation"]) == (60, 0)
    assert fight["Crab"].conditions == {"stunned", "prone"}


@pytest.mark.parametrize("how", ["aloft=fly hover", "aloft=climb"])
def test_the_stunned_stay_up_if_they_hover_or_climb(how):
    assert (
        scene(f"set Crab {how} elevation=3", "apply stunned Crab")["Crab"].stats["elevation"] == 3
    )


def test_a_fall_hurts_and_leaves_the_creature_prone():
    fight = scene("fall Crab 3 dice=7")
    assert (hp(fight, "Crab"), fight["Crab"].conditions) == (53, {"prone"})


def test_in_remind_mode_a_fall_waits_for_its_dice():
    fight = scene("mode remind", "set Crab aloft=climb elevation=2", "apply prone Crab")
    assert (hp(fight, "Crab"), len(fight["Crab"].badges)) == (60, 1)
    do(fight, "resolve Crab dice=4")
    assert hp(fight, "Crab") == 56
