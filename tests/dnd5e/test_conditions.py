"""The fifteen conditions, clause by clause."""

import pytest
from dnd5e.dungeon import battle, fails_unrolled, has, lean, scene, stat, swing
from kit import do, refused, roll

each = pytest.mark.parametrize


class TestBlinded:
    def test_fails_checks_by_sight_and_no_others(self):
        fight = scene("apply blinded Hale")
        assert fails_unrolled(fight, "check Hale investigation sight dc=1")
        assert roll(fight, "check Hale investigation hearing dc=1 dice=1").result == "success"

    def test_sees_no_target(self):
        fight = scene("apply blinded Odile")
        assert "blinded" in refused(fight, "cast Odile hex Lug")
        assert "blinded" in refused(fight, "attack Odile Lug opportunity")
        assert "hex" in has(do(fight, "cast Odile hex Lug sees") and fight, "Lug")

    def test_attacks_with_disadvantage_unless_it_sees_anyway(self):
        fight = scene("apply blinded Hale")
        assert (swing(fight), swing(fight, "sees")) == (-1, 0)


@each(
    "name",
    ["blinded", "paralyzed", "petrified", "restrained", "stunned", "unconscious", "faerie-fire"],
)
def test_attackers_have_advantage(name):
    assert swing(scene(f"apply {name} Lug")) == 1


@each("name", ["paralyzed", "petrified", "stunned", "unconscious"])
def test_implies_incapacitated_for_as_long_as_it_lasts(name):
    fight = scene(f"apply {name} Lug")
    assert "incapacitated" in has(fight, "Lug")
    fight.do(f"remove {name} Lug")
    assert "incapacitated" not in has(fight, "Lug")


@each("name", ["paralyzed", "petrified", "stunned", "unconscious"])
def test_fails_strength_and_dexterity_saves_and_no_others(name):
    fight = scene(f"apply {name},bless Lug")
    assert fails_unrolled(fight, "save Lug str dc=1") and fails_unrolled(fight, "save Lug dex dc=1")
    assert roll(fight, "save Lug wis dc=5 dice=4,1").result == "success"
    assert roll(fight, "check Lug str dc=5 dice=4").result == "success"


@each("name", ["grappled", "paralyzed", "petrified", "restrained", "unconscious"])
def test_speed_is_0_and_nothing_raises_it(name):
    fight = scene("apply haste Lug", f"apply {name} Lug from=Hale")
    assert stat(fight, "Lug", "speed") == 0
    assert name in refused(fight, "move Lug 5")


@each("name", ["paralyzed", "unconscious"])
def test_a_hit_from_within_5_feet_is_critical(name):
    fight = scene(f"apply {name} Lug")
    assert roll(fight, "attack Hale Lug bonus=0 dice=11,2").result == "crit"
    assert roll(fight, "attack Hale Lug bonus=0 dice=10,2").result == "miss"
    assert fight.preview("attack Hale Lug bonus=0 adjacent=no").odds["hit"] > 0
    assert "hit" not in fight.preview("attack Hale Lug ranged adjacent bonus=0").odds


@each("name", ["petrified", "stunned", "restrained"])
def test_no_other_condition_makes_a_hit_critical(name):
    assert roll(scene(f"apply {name} Lug"), "attack Hale Lug bonus=0 dice=15,2").result == "hit"


class TestCharmed:
    @each("line", ["attack Hale Odile,Lug", "grapple Hale Lug", "cast Hale bane Lug dc=10"])
    def test_cannot_attack_its_source_or_make_it_save(self, line):
        assert "charmed" in refused(scene("apply charmed Hale from=Lug"), line)

    def test_may_do_as_it_likes_to_others_and_help_its_source(self):
        fight = scene(
            "apply charmed Hale from=Lug", "attack Hale Odile dice=2", "cast Hale bless Lug"
        )
        assert "bless" in has(fight, "Lug")

    def test_its_source_has_advantage_on_charisma_checks_aimed_at_it(self):
        fight = scene("apply charmed Hale from=Lug")
        checks = ("Lug deception", "Lug cha", "Lug insight", "Odile deception")
        assert [lean(fight, f"check {it} target=Hale") for it in checks] == [1, 1, 0, 0]


def test_the_deafened_fail_checks_by_hearing():
    fight = scene("apply deafened Hale")
    assert fails_unrolled(fight, "check Hale perception hearing dc=1")
    assert roll(fight, "check Hale perception sight dc=1 dice=1").result == "success"


class TestExhaustion:
    def test_levels_add_up_and_the_sixth_kills(self):
        fight = scene("apply exhaustion Hale amount=2", "apply exhaustion Hale amount=3")
        assert (stat(fight, "Hale", "exhaustion"), fight["Hale"].dead) == (5, False)
        fight.do("apply exhaustion Hale")
        assert fight["Hale"].dead

    @each("line", ["attack Lug Hale bonus=0", "save Lug wis", "check Lug arcana"])
    def test_takes_2_a_level_off_every_d20_test(self, line):
        assert roll(scene("apply exhaustion Lug amount=3"), f"{line} dice=10").total == 4

    def test_leaves_damage_and_dcs_alone(self):
        fight = scene(
            "apply exhaustion Lug amount=3", 'attack Lug Odile bonus=9 hit="1d4 damage" dice=15,4'
        )
        assert stat(fight, "Odile") == 16
        assert roll(fight, "grapple Lug Hale dice=20").target == 14

    def test_takes_5_feet_a_level_off_speed(self):
        assert stat(scene("apply exhaustion Lug amount=3"), "Lug", "speed") == 25

    def test_a_long_rest_takes_off_a_level(self):
        fight = scene("apply exhaustion Lug amount=2", "rest short", "rest long")
        assert stat(fight, "Lug", "exhaustion") == 1


class TestFrightened:
    def test_has_disadvantage_on_attacks_and_checks_with_its_source_in_sight(self):
        fight = scene("apply frightened Hale from=Lug")
        lines = (
            "attack Hale Odile",
            "check Hale str",
            "save Hale str",
            "check Hale str source-seen=no",
        )
        assert [lean(fight, it) for it in lines] == [-1, -1, 0, 0]

    def test_its_source_is_assumed_to_be_in_sight(self):
        fight = scene("apply frightened Hale from=Lug", "check Hale str dice=15,2")
        assert fight.do("retake source-seen=no").rolls[0].total == 18

    def test_cannot_move_toward_any_of_its_sources(self):
        fight = scene("apply frightened Hale from=Lug", "apply frightened Hale from=Odile")
        assert all(
            "frightened" in refused(fight, f"move Hale 5 toward={it}") for it in ("Lug", "Odile")
        )


class TestGrappled:
    def test_has_disadvantage_on_attacking_any_but_the_grappler(self):
        fight = scene("apply grappled Hale from=Lug")
        assert (swing(fight), swing(fight, target="Odile")) == (0, -1)

    @each(("size", "left"), [("tiny", 20), ("small", 10), ("medium", 10), ("large", 10)])
    def test_is_dragged_at_a_foot_more_for_each_unless_it_is_tiny(self, size, left):
        fight = battle(f"set Lug size={size}", "apply grappled Lug from=Hale", "move Hale 10")
        assert stat(fight, "Hale", "movement") == left

    def test_is_dragged_for_nothing_by_one_two_sizes_larger(self):
        fight = battle("set Hale size=gargantuan", "apply grappled Lug from=Hale", "move Hale 10")
        assert stat(fight, "Hale", "movement") == 20


class TestIncapacitated:
    @each("kind", ["action", "bonus", "reaction", "legendary", "speak"])
    def test_takes_no_action_and_cannot_speak(self, kind):
        fight = scene("set Lug legendary=3", "apply incapacitated Lug")
        assert "incapacitated" in refused(fight, f"act Lug {kind}")

    def test_can_move_as_can_the_stunned(self):
        assert stat(battle("apply stunned Hale", "move Hale 25"), "Hale", "movement") == 5

    def test_loses_concentration_and_cannot_start_any(self):
        fight = scene("cast Odile bless Hale", "apply stunned Odile")
        assert not has(fight, "Hale") and "concentration" not in has(fight, "Odile")
        assert "incapacitated" in refused(fight, "apply concentration Odile")

    def test_has_disadvantage_on_initiative(self):
        assert lean(scene("apply incapacitated Hale"), "start") == -1


class TestInvisible:
    def test_has_advantage_on_initiative(self):
        assert lean(scene("apply invisible Hale"), "start") == 1

    def test_is_no_target_for_what_must_see_it(self):
        fight = scene("apply invisible Lug")
        assert "invisible" in refused(fight, "cast Odile hold-person Lug dc=12")
        do(fight, "cast Odile slow Lug dc=12 dice=2", "cast Hale hex Lug sees")
        assert has(fight, "Lug") >= {"slow", "hex"}

    def test_attacks_with_advantage_and_is_attacked_with_disadvantage(self):
        fight = scene("apply invisible Hale")
        assert (swing(fight), swing(fight, who="Lug", target="Hale")) == (1, -1)
        assert (swing(fight, "sees"), swing(fight, "sees", "Lug", "Hale")) == (0, 0)


class TestPetrified:
    def test_is_noted_as_stone(self):
        assert "ten times as heavy" in str(scene("apply petrified Lug")["Lug"].card.rolls)

    def test_resists_all_damage_and_no_more_for_a_second_resistance(self):
        fight = scene(
            "set Lug resist=fire", "apply petrified Lug", "damage Lug 9", "damage Lug 9 type=fire"
        )
        assert stat(fight, "Lug") == 72

    def test_stops_being_poisoned_and_cannot_be_again(self):
        fight = scene("apply poisoned Lug", "apply petrified Lug")
        assert "immune" in str(fight.do("apply poisoned Lug"))
        assert "poisoned" not in has(fight, "Lug")


def test_the_poisoned_have_disadvantage_on_attacks_and_checks():
    fight = scene("apply poisoned Hale")
    lines = ("attack Hale Lug", "check Hale history", "start", "save Hale con")
    assert [lean(fight, it) for it in lines] == [-1, -1, -1, 0]


class TestProne:
    def test_crawls_at_a_foot_more_for_each_and_so_does_difficult_terrain(self):
        assert stat(battle("lie Hale", "move Hale 5 difficult"), "Hale", "movement") == 15

    def test_stands_for_half_its_speed_rounded_down(self):
        fight = battle("set Hale speed=25", "lie Hale", "stand Hale")
        assert (stat(fight, "Hale", "movement"), has(fight, "Hale")) == (13, set())

    def test_cannot_stand_with_less_than_that_left_or_at_speed_0(self):
        assert "movement" in refused(battle("move Hale 20", "lie Hale"), "stand Hale")
        assert "restrained" in refused(scene("apply prone,restrained Hale"), "stand Hale")

    def test_attacks_with_disadvantage(self):
        assert swing(scene("apply prone Hale")) == -1

    def test_is_easy_to_hit_from_within_5_feet_and_hard_from_further_off(self):
        fight = scene("apply prone Lug")
        assert [swing(fight, it) for it in ("", "adjacent=no", "ranged")] == [1, -1, -1]


def test_the_restrained_attack_and_make_dexterity_saves_with_disadvantage():
    fight = scene("apply restrained Hale")
    lines = ("attack Hale Lug", "save Hale dex", "save Hale str", "check Hale dex")
    assert [lean(fight, it) for it in lines] == [-1, -1, 0, 0]


class TestUnconscious:
    def test_falls_prone_and_stays_so(self):
        assert has(scene("apply unconscious Lug", "remove unconscious Lug"), "Lug") == {"prone"}

    def test_fails_perception_checks(self):
        assert fails_unrolled(scene("apply unconscious Lug"), "check Lug perception dc=1")


@each(("damage", "bloodied"), [(15, False), (16, True)])
def test_bloodied_holds_at_half_of_its_maximum_or_less(damage, bloodied):
    fight = scene("set Hale max-hp=31 hp=31", f"damage Hale {damage}")
    assert ("bloodied" in has(fight, "Hale")) == bloodied


def test_a_condition_does_nothing_to_the_immune_and_a_new_immunity_ends_it():
    fight = scene("apply poisoned,charmed Lug from=Hale", "set Lug immune=poison,charmed")
    assert has(fight, "Lug") == {"poisoned"}
    assert "immune" in str(fight.do("apply charmed Lug from=Hale"))


def test_copies_from_two_sources_count_once_and_end_apart():
    fight = scene("cast Odile bless Lug", "cast Hale bless Lug")
    assert roll(fight, "save Lug wis dice=10,4").total == 14
    fight.do("remove concentration Odile")
    assert "bless" in has(fight, "Lug")


def test_speed_takes_additions_and_then_multipliers():
    assert stat(scene("apply haste,exhaustion Lug"), "Lug", "speed") == 70
