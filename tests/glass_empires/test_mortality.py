"""Incapacitated, and the Mortality Save."""

import pytest
from kit import do, play, refused

DOWN = {"incapacitated", "unconscious", "prone"}


def standing(*lines):
    cast = ("add Jun kind=pc", "add Isa kind=pc hd=3 level=2")
    return play("glass-empires", *cast, "start", "next", *lines)


def fallen(*lines):
    return standing("damage Isa 21", *lines)


def stable(*lines):
    return fallen("next result=pass", "next", *lines)


@pytest.mark.parametrize("kind", ["pc", "npc"])
def test_at_no_hp_anyone_is_prone_unconscious_and_cannot_act(kind):
    fight = play("glass-empires", f"add Isa kind={kind} hd=2", "damage Isa 8")
    assert fight["Isa"].conditions == DOWN
    for line in ("act Isa free", "move Isa 1", "stand Isa"):
        assert "incapacitated" in refused(fight, line)


def test_unconscious_has_no_rules_of_its_own():
    assert "acts" in str(do(standing("apply unconscious Jun"), "act Jun action"))


@pytest.mark.parametrize("name", sorted(DOWN))
def test_ordinary_means_do_not_wake_the_incapacitated(name):
    assert "incapacitated" in refused(fallen(), f"remove {name} Isa")


def test_the_game_master_can_wake_anyone():
    assert fallen("remove incapacitated Isa force")["Isa"].conditions == {"prone"}


def test_a_mortality_save_comes_as_each_turn_starts():
    fight = fallen("next total=7", "next")
    assert [it.what for it in do(fight, "next total=7").rolls] == ["Mortality Save"]


@pytest.mark.parametrize(
    ("dice", "hp", "conditions"),
    [("6,6", 1, {"prone"}), ("5,4", -1, DOWN | {"stable"}), ("5,2", -1, DOWN), ("1,4", -2, DOWN)],
)
def test_a_crit_wakes_a_pass_steadies_a_seven_waits_and_a_fail_hurts(dice, hp, conditions):
    isa = fallen(f"next dice={dice}")["Isa"]
    assert (isa.stats["hp"], isa.conditions) == (hp, conditions)


def test_a_fumble_kills():
    assert fallen("next dice=1,1")["Isa"].dead


def test_a_fail_can_be_the_last_point_before_death_and_armor_is_no_help():
    assert fallen("set Isa hp=-4 armor-points=3", "next saved=no")["Isa"].dead


@pytest.mark.parametrize("result", ["pass", "seven", "fail", "fumble"])
def test_the_stable_keep_saving_and_nothing_short_of_a_crit_matters(result):
    isa = stable(f"next result={result}")["Isa"]
    assert (isa.stats["hp"], isa.stats["stable"], isa.dead) == (-1, 1, False)


def test_a_crit_wakes_the_stable():
    isa = stable("next result=crit")["Isa"]
    assert (isa.stats["hp"], isa.stats["stable"], isa.conditions) == (1, 0, {"prone"})


def test_new_damage_ends_stability():
    assert stable("damage Isa 1")["Isa"].stats["stable"] == 0


def test_healing_adds_to_negative_hp_and_wakes_at_one_still_prone():
    fight = fallen("heal Isa 1")
    assert fight["Isa"].conditions == DOWN
    do(fight, "heal Isa 1")
    assert fight["Isa"].conditions == {"prone"}


def test_a_timed_prone_does_not_stand_the_fallen_up():
    fight = standing("apply prone Isa until=10m", "down Isa", "heal Isa 3", "finish", "wait 1h")
    assert fight["Isa"].conditions == {"prone"}


def test_burning_comes_before_the_mortality_save():
    outcome = do(standing("down Isa", "apply burning Isa"), "next total=8,7")
    assert [it.what for it in outcome.rolls] == ["Save against burning", "Mortality Save"]


def test_one_dropped_by_burning_makes_no_mortality_save_that_turn():
    fight = standing("set Isa hp=4", "apply burning Isa")
    assert len(do(fight, "next total=4").rolls) == 1
    assert "incapacitated" in fight["Isa"].conditions


def test_a_character_with_no_hp_entered_can_drop_and_wake():
    fight = standing("down Jun", "next")
    assert fight["Jun"].conditions == DOWN
    do(fight, "next result=crit")
    assert fight["Jun"].conditions == {"prone"}


def test_a_mortality_save_waits_as_a_badge_in_remind_mode():
    fight = fallen("mode remind", "next")
    assert "Mortality" in fight["Isa"].badges[0].text
    do(fight, "save Isa result=fumble")
    assert fight["Isa"].dead


def test_dropping_ends_what_lasted_until_then():
    fight = standing("apply prone Jun until=down:Isa", "down Isa")
    assert not fight["Jun"].conditions


def test_waking_clears_a_waiting_mortality_save():
    assert not fallen("next saved=later", "heal Isa 5")["Isa"].badges
