"""Initiative, what a turn has room for, and the named actions."""

import pytest
from dnd5e.dungeon import ROUND, battle, has, lean, scene, stat, swing
from kit import do, play, refused, roll

each = pytest.mark.parametrize
MISS = "attack Hale Lug bonus=0 dice=2"


def order(fight):
    return [it.name for it in fight.order]


def test_initiative_ties_go_to_the_higher_modifier_and_then_to_the_first_added():
    assert order(scene("start dice=12,10,12")) == ["Odile", "Hale", "Lug"]
    assert order(scene("set Lug initiative=5", "start dice=12,9,7")) == ["Lug", "Hale", "Odile"]


def test_surprise_only_gives_disadvantage_on_initiative():
    fight = scene("start surprised=Hale dice=20,19,1,1", "act Hale action")
    assert (order(fight)[0], has(fight, "Hale")) == ("Hale", set())
    assert lean(scene(), "start surprised=Hale") == -1


def test_a_minute_is_ten_rounds():
    fight = battle("cast Hale bless Lug", *ROUND * 9, "next", "next")
    assert "bless" in has(fight, "Lug")
    fight.do("next")
    assert not has(fight, "Lug") | has(fight, "Hale")


def test_a_condition_with_no_duration_stays():
    assert has(battle("apply poisoned Lug", *ROUND * 2, "finish"), "Lug") == {"poisoned"}


@each("kind", ["action", "bonus", "reaction"])
def test_a_turn_has_one_of_each(kind):
    fight = battle(f"act Hale {kind}")
    assert "left" in refused(fight, f"act Hale {kind}")
    do(fight, *ROUND, f"act Hale {kind}")


def test_only_the_reaction_is_good_on_the_turns_of_others_and_it_renews_with_ones_own():
    fight = battle("attack Odile Lug opportunity dice=2")
    lines = ("act Odile action", "act Odile bonus", "move Odile 5")
    assert all("turn" in refused(fight, it) for it in lines)
    assert "reaction" in refused(fight, "act Odile reaction")
    do(fight, "next", "act Odile reaction")


def test_movement_comes_in_any_pieces():
    fight = battle("move Hale 10", MISS, "move Hale 20")
    assert "0 feet" in refused(fight, "move Hale 1")


def test_outside_a_fight_nothing_is_counted():
    fight = scene(*[MISS, "dash Hale", "act Hale reaction", "move Hale 500"] * 2)
    assert stat(fight, "Hale", "movement") == 30


def test_the_attack_action_holds_its_attacks_of_which_a_grapple_is_one():
    fight = battle(MISS)
    assert "action" in refused(fight, "dodge Hale")
    fight.do("grapple Hale Lug dice=20")
    assert "action" in refused(fight, MISS)


def test_another_speed_is_less_what_has_been_moved():
    fight = battle("set Hale fly=50", "move Hale 20", "move Hale 30 fly")
    assert "0 feet" in refused(fight, "move Hale 5 fly")
    assert stat(battle("move Hale 10 swim"), "Hale", "movement") == 10
    assert "cannot fly" in refused(battle(), "move Hale 5 fly")


def test_a_turn_starts_with_what_lapses_then_effects_then_recharge_then_the_death_save():
    fight = battle(
        'ability Odile Zap hit="1 damage" recharge=6 action=free', "use Odile Zap Lug dice=2"
    )
    do(fight, "apply burning Odile", "apply deafened Odile until=start:Odile", "set Odile hp=2")
    outcome = fight.do("next dice=3,5,15")
    assert [it.faces for it in outcome.rolls] == [(3,), (5,), (15,)]
    assert str(outcome).index("deafened") < str(outcome).index("fire")
    assert stat(fight, "Odile", "successes") == 1


def test_a_turn_ends_with_saves_before_anything_lapses():
    fight = battle("apply bless Hale until=eot", "apply poisoned Hale save=wis dc=10")
    assert roll(fight, "next dice=8,2").result == "success"


def test_dash_adds_speed_for_the_turn():
    fight = battle("dash Hale", "dash Hale action=bonus", "move Hale 5")
    assert stat(fight, "Hale", "movement") == 85
    do(fight, *ROUND)
    assert stat(fight, "Hale", "movement") == 30


def test_disengage_bars_opportunity_attacks_for_the_turn():
    fight = battle("disengage Hale")
    assert "disengaged" in refused(fight, "attack Lug Hale opportunity")
    do(fight, "next", "attack Lug Hale opportunity dice=2")


class TestDodge:
    def test_hinders_the_attackers_that_it_sees_and_helps_dexterity_saves(self):
        fight = scene("dodge Lug")
        assert (swing(fight), lean(fight, "save Lug dex")) == (-1, 1)
        fight.do("apply invisible Hale")
        assert swing(fight) == 1

    @each("line", ["apply stunned Hale", "apply restrained Hale", 'effect Hale "-30 to speed"'])
    def test_ends_with_incapacity_or_at_speed_0(self, line):
        assert "dodging" not in has(battle("dodge Hale", line), "Hale")

    def test_lapses_as_its_next_turn_starts(self):
        fight = battle("dodge Hale", "next", "next")
        assert "dodging" in has(fight, "Hale")
        fight.do("next")
        assert "dodging" not in has(fight, "Hale")


class TestHelp:
    def test_gives_advantage_to_an_allys_next_attack_on_that_enemy(self):
        fight = scene("aid Odile Lug")
        assert (swing(fight, who="Odile"), swing(fight)) == (0, 1)
        fight.do("attack Hale Lug dice=2,2")
        assert swing(fight) == 0

    def test_lapses_as_the_helpers_next_turn_starts(self):
        assert swing(battle("aid Hale Lug", *ROUND, "next"), who="Odile") == 0


class TestAGrapple:
    def test_is_a_save_against_8_plus_strength_and_proficiency_which_is_also_to_escape(self):
        fight = scene("set Hale proficiency=3")
        assert (it := roll(fight, "grapple Hale Odile dice=11")).target == 14 and it.total == 13
        assert (it := roll(fight, "escape Odile dice=11")).target == 14 and it.total == 13
        fight.do("escape Odile dice=12")
        assert not has(fight, "Odile")

    @each("verb", ["grapple", "shove"])
    def test_takes_a_target_at_most_a_size_larger(self, verb):
        assert "larger" in refused(scene("set Lug size=huge"), f"{verb} Hale Lug")

    def test_takes_an_action_to_escape_and_nothing_to_let_go(self):
        fight = battle("apply grappled Hale from=Lug dc=30", "escape Hale dice=2")
        assert "action" in refused(fight, "escape Hale")
        fight.do("release Lug")
        assert not has(fight, "Hale")

    @each(
        "line",
        [
            "apply stunned Lug",
            "down Lug",
            "push Lug 5",
            "pull Hale 5",
            "teleport Hale",
            "teleport Lug",
        ],
    )
    def test_ends_with_all_that_came_with_it(self, line):
        fight = scene("apply grappled,restrained Hale from=Lug dc=12")
        assert has(fight, "Hale") == {"grappled", "restrained"}
        fight.do(line)
        assert not has(fight, "Hale")


def test_a_shove_pushes_5_or_knocks_prone():
    fight = scene()
    assert "pushed 5" in str(fight.do("shove Hale Lug dice=2"))
    assert not has(fight, "Lug")
    fight.do("shove Hale Lug prone dice=2")
    assert has(fight, "Lug") == {"prone"}


def test_hide_is_stealth_at_dc_15_for_invisible_until_it_attacks():
    assert not has(scene("hide Odile dice=12"), "Odile")
    fight = scene("hide Odile dice=13")
    assert roll(fight, "attack Odile Lug bonus=0 dice=2,9").total == 9
    assert not has(fight, "Odile")


class TestFalling:
    @each("name", ["prone", "incapacitated", "restrained"])
    def test_comes_to_a_flier_that_cannot_hover(self, name):
        fight = scene("set Lug fly=60 aloft=fly elevation=25", f"apply {name} Lug dice=4,5")
        assert (stat(fight, "Lug"), "prone" in has(fight, "Lug")) == (71, True)
        assert stat(scene("set Lug aloft=fly elevation=25 hover", f"apply {name} Lug"), "Lug") == 80

    def test_is_20d6_at_most(self):
        assert stat(scene(f"fall Lug 900 dice={','.join('2' * 20)}"), "Lug") == 40


@each(("rating", "word"), [("2", "low"), ("3", "moderate"), ("4", "beyond"), ("1/8", "low")])
def test_difficulty_is_the_lowest_budget_that_the_xp_does_not_exceed(rating, word):
    assert f"rated {word}" in str(scene(f"set Lug cr={rating}").do("difficulty"))


def test_xp_that_just_meets_a_budget_is_within_it():
    assert "rated high" in str(scene("set Lug xp=1000").do("difficulty"))


def test_only_a_creature_with_legendary_actions_has_them_on_its_card():
    fight = play("dnd5e", "add Ash pc", "add Wyrm legendary=3")
    assert "legendary" in fight["Wyrm"].action_kinds
    assert "legendary action" in fight["Wyrm"].card.can
    assert "legendary" not in fight["Ash"].action_kinds
    assert "legendary action" not in fight["Ash"].card.can
