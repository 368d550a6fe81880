"""Running out of hit points, and resting."""

import pytest
from dnd5e.dungeon import battle, has, scene, stat
from kit import do, refused

each = pytest.mark.parametrize


def counts(fight):
    return stat(fight, "Odile", "successes"), stat(fight, "Odile", "failures")


def after_saves(*faces, first=()):
    """Odile, once she has dropped and made a death save with each of these."""
    fight = battle(*first, "damage Odile 25", f"next dice={faces[0]}")
    for face in faces[1:]:
        do(fight, "next", "next", f"next dice={face}")
    return fight


def test_a_monster_dies_at_0_and_a_hero_stops_there():
    fight = scene("damage Lug 80", "damage Odile 39")
    assert (fight["Lug"].dead, stat(fight, "Odile")) == (True, 0)
    assert has(fight, "Odile") >= {"dying", "unconscious", "prone"}
    assert counts(fight) == (0, 0)


def test_a_hero_dies_if_what_is_left_over_reaches_its_maximum():
    assert scene("damage Odile 40")["Odile"].dead
    assert not scene("temp Odile 1", "damage Odile 40")["Odile"].dead
    assert scene('attack Lug Odile hit="20 fire damage plus 20 cold damage" dice=19')["Odile"].dead


@each(("face", "tally"), [(10, (1, 0)), (9, (0, 1)), (1, (0, 2))])
def test_a_death_save_is_dc_10_with_no_ability(face, tally):
    assert counts(after_saves(face, first=["set Odile con=20 con-save=9"])) == tally


def test_a_natural_20_restores_1_hit_point():
    fight = after_saves(2, 20)
    assert (stat(fight, "Odile"), counts(fight)) == (1, (0, 0))
    assert has(fight, "Odile") == {"prone", "bloodied"}


def test_bless_and_exhaustion_bear_on_a_death_save_but_make_no_natural_20():
    assert counts(after_saves("7,3", first=["apply bless Odile"])) == (1, 0)
    assert counts(after_saves("19,4", first=["apply bless Odile"])) == (1, 0)
    assert counts(after_saves(11, first=["apply exhaustion Odile"])) == (0, 1)


def test_three_failures_kill():
    assert after_saves(5, 12, 1)["Odile"].dead


def test_three_successes_make_it_stable_and_it_rolls_no_more():
    fight = after_saves(10, 2, 10, 10)
    do(fight, "next", "next", "next")
    assert (counts(fight), stat(fight, "Odile")) == ((0, 0), 0)
    assert has(fight, "Odile") & {"stable", "dying", "unconscious"} == {"stable", "unconscious"}


def test_damage_at_0_is_one_failure_a_blow_and_two_for_a_critical_hit():
    fight, hit = scene("damage Odile 20"), 'hit="1 fire damage plus 1 cold damage"'
    fight.do(f"attack Lug Odile ranged {hit} dice=15")
    assert counts(fight) == (0, 1)
    fight.do(f"attack Lug Odile {hit} dice=15,15")
    assert fight["Odile"].dead


def test_damage_at_0_that_reaches_the_maximum_kills():
    assert scene("damage Odile 20", "damage Odile 20")["Odile"].dead


def test_first_aid_is_medicine_at_dc_10_and_damage_undoes_it():
    fight = scene("damage Odile 20", "damage Odile 1", "stabilize Hale Odile dice=9")
    assert "dying" in has(fight, "Odile")
    fight.do("stabilize Hale Odile dice=10")
    assert ("stable" in has(fight, "Odile"), counts(fight)) == (True, (0, 0))
    fight.do("damage Odile 1")
    assert (has(fight, "Odile") & {"stable", "dying"}, counts(fight)) == ({"dying"}, (0, 1))


@each("lines", [["damage Odile 1"], ["stabilize Hale Odile dice=20"]])
def test_healing_wakes_it_and_clears_its_counts(lines):
    fight = scene("damage Odile 25", *lines, "heal Odile 15")
    assert (stat(fight, "Odile"), counts(fight), has(fight, "Odile")) == (15, (0, 0), {"prone"})


def test_a_hero_with_no_hit_points_entered_can_still_be_dropped_and_healed():
    fight = scene("add Pip pc", "down Pip")
    assert "dying" in has(fight, "Pip")
    fight.do("heal Pip 3")
    assert "dying" not in has(fight, "Pip")


class TestResting:
    def spent(self):
        abilities = ("Breath recharge=6", "Cry usage=rest", "Wish daily=1")
        fight = battle(*(f"ability Hale {it} action=free" for it in abilities))
        do(fight, *(f"use Hale {it} Lug dice=2" for it in ("Breath", "Cry", "Wish")), "finish")
        return fight

    def ready(self, fight):
        return [name for name, it in fight["Hale"].card.abilities.items() if not it.refusal]

    def test_any_rest_recharges_and_a_long_one_restores_daily_uses(self):
        fight = self.spent()
        assert self.ready(fight) == []
        fight.do("rest short")
        assert self.ready(fight) == ["Breath", "Cry"]
        fight.do("rest long")
        assert self.ready(fight) == ["Breath", "Cry", "Wish"]

    def test_a_long_one_restores_hit_points_and_their_maximum_and_ends_temporary_ones(self):
        fight = scene("damage Hale 20", "apply drained Hale amount=8", "temp Hale 3", "rest short")
        assert [stat(fight, "Hale", it) for it in ("hp", "max-hp", "temp")] == [10, 22, 3]
        fight.do("rest long Hale")
        assert [stat(fight, "Hale", it) for it in ("hp", "max-hp", "temp")] == [30, 30, 0]

    def test_is_not_for_a_fight_or_for_one_with_no_hit_points(self):
        assert "fight" in refused(battle(), "rest short")
        assert stat(scene("damage Odile 20", "rest long"), "Odile") == 0


def test_a_lower_maximum_moves_bloodied_and_at_0_kills():
    fight = scene("damage Hale 15", "apply drained Hale amount=10")
    assert "bloodied" not in has(fight, "Hale")
    fight.do("apply drained Hale amount=20")
    assert fight["Hale"].dead
