"""What the table types: the clauses of a hit, effects, and the options of a casting."""

import pytest
from dnd5e.dungeon import ROUND, battle, has, lean, scene, stat, swing
from kit import do

from saveends.basics.errors import InvalidCommand
from saveends.engine.state.questions import Refused


def hit(text):
    return f'attack Hale Lug bonus=0 hit="{text}" dice=15'


class TestClauses:
    @pytest.mark.parametrize("text", ["push 10 feet", "the fighter pulls the target 5 feet"])
    def test_a_push_or_a_pull_is_in_feet(self, text):
        assert not has(scene("apply grappled Lug from=Odile", hit(text)), "Lug")

    @pytest.mark.parametrize(
        ("line", "left"),
        [
            (hit("pull 5 feet"), {"grappled"}),
            ('attack Hale Lug save=str dc=15 fail="pull 5 feet" dice=1', {"grappled"}),
            ('hit Lug "pull 5 feet" who=Hale', {"grappled"}),
            (hit("push 5 feet"), set()),
            ("pull Lug 5 by=Hale", set()),
        ],
    )
    def test_a_grappler_keeps_hold_of_what_its_own_attack_pulls(self, line, left):
        assert has(scene("apply grappled Lug from=Hale", line), "Lug") == left

    def test_the_attacker_may_knock_the_target_prone(self):
        assert has(scene(hit("2 damage, and you knock the target prone")), "Lug") == {"prone"}

    def test_any_other_noun_than_the_target_is_the_attacker(self):
        fight = battle(hit("blinded until the start of the knight's next turn"), *ROUND[1:])
        assert has(fight, "Lug") == {"blinded"}
        fight.do("next")
        assert not has(fight, "Lug")

    def test_a_penalty_with_no_duration_stays(self):
        fight = battle(hit("disadvantage on attack rolls"), *ROUND, *ROUND[1:])
        assert swing(fight, who="Lug", target="Hale") == -1

    def test_a_grapple_has_its_dc_and_takes_what_came_with_it(self):
        fight = scene(hit("grappled (escape DC 17) and restrained"), "escape Lug dice=12")
        assert has(fight, "Lug") == {"grappled", "restrained"}
        fight.do("escape Lug dice=13")
        assert not has(fight, "Lug")

    def test_a_critical_hit_rolls_each_extra_die_beside_its_own(self):
        fight = scene('attack Hale Lug bonus=0 hit="1d8+1d4 fire damage" dice=20,8,7,1,2')
        assert stat(fight, "Lug") == 62

    def test_a_failures_damage_is_rolled_before_that_of_a_success(self):
        results = 'fail="1d8 cold damage" success="1d4 cold damage"'
        fight = scene(f"attack Odile Hale,Lug save=dex dc=10 {results} dice=15,2,8,1")
        assert (stat(fight, "Hale"), stat(fight, "Lug")) == (29, 72)


class TestEffects:
    def test_one_may_add_a_die_to_a_roll(self):
        fight = scene('effect Hale "+1d6 to attack rolls"')
        assert fight.do("attack Hale Lug bonus=0 dice=10,6").rolls[0].total == 16

    def test_one_may_add_to_damage(self):
        assert stat(scene('effect Hale "+2 to damage rolls"', hit("5 damage")), "Lug") == 73

    def test_one_may_halve_a_speed(self):
        assert stat(scene('effect Lug "speed halved"'), "Lug", "speed") == 20

    @pytest.mark.parametrize("checks", ["Dexterity (Sleight of Hand)", "sleight of hand"])
    def test_one_may_bear_on_a_single_skill(self, checks):
        fight = scene(f'effect Hale "advantage on {checks} checks"')
        assert (lean(fight, "check Hale sleight"), lean(fight, "check Hale stealth")) == (1, 0)

    def test_one_may_end_on_a_save_with_an_ability(self):
        fight = battle('effect Hale "-2 to AC" save=con dc=15', "next dice=12", *ROUND[1:])
        assert stat(fight, "Hale", "ac") == 15
        fight.do("next dice=13")
        assert stat(fight, "Hale", "ac") == 17

    def test_one_may_hang_on_concentration(self):
        fight = scene('effect Hale "+2 to AC" from=Odile concentration')
        assert stat(fight, "Hale", "ac") == 19
        fight.do("damage Odile 3 dice=2")
        assert stat(fight, "Hale", "ac") == 17

    def test_a_rage_put_on_by_hand_has_its_usual_strength(self):
        assert stat(scene("apply rage Hale", hit("5 damage")), "Lug") == 73


class TestCasting:
    def test_each_target_may_have_its_own_cover_and_advantage(self):
        cast = "cast Odile web Hale,Lug dc=12 cover=half,no advantage=no,yes dice=10,2,11"
        fight = scene(cast)
        assert ["web" in has(fight, it) for it in ("Hale", "Lug")] == [False, True]

    def test_a_minute_is_ten_turns_for_those_who_go_before_its_caster(self):
        fight = battle("next", "cast Odile bless Hale", *ROUND * 9, *ROUND[1:])
        assert (fight.turn, has(fight, "Hale")) == ("Hale", {"bless"})
        fight.do("next")
        assert (has(fight, "Hale"), has(fight, "Odile")) == (set(), set())


def test_a_refusal_names_the_conditions_that_bring_the_one_at_fault():
    fight = scene("cast Odile hold-person Lug dc=12 dice=1")
    with pytest.raises(Refused, match="Incapacitated comes with hold-person and paralyzed"):
        fight.do("act Lug action")


@pytest.mark.parametrize(
    "lines", [["fall Hale 5"], ["set Hale immune=bludg", "fall Hale 10 dice=6"]]
)
def test_a_fall_that_does_no_damage_leaves_a_creature_standing(lines):
    assert not has(scene(*lines), "Hale")


def test_an_ability_that_recharges_must_say_on_what():
    fight = scene()
    do(fight, "ability Lug Spit bonus=1 usage=recharge recharge=5")
    with pytest.raises(InvalidCommand, match="recharge=5"):
        fight.do("ability Lug Spit bonus=1 usage=recharge")


@pytest.mark.parametrize("trigger", ["You are hit by an attack roll", "An attack roll hits you"])
def test_a_trigger_may_speak_to_its_hero(trigger):
    fight = scene(f'ability Lug Flinch action=reaction trigger="{trigger}"', hit("3 damage"))
    assert "Flinch" in repr(fight.offers())
    fight.do("attack Hale Lug bonus=0 dice=1")
    assert "Flinch" not in repr(fight.offers())
