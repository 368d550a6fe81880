"""What a stat block's actions and traits do. Every creature here is invented."""

from fractions import Fraction

import pytest
from dnd5e.dungeon import has, lean, monster, scene, stat, swing
from kit import do

from saveends.engine.state.questions import Refused

FIRST = "start order=Lurk,Hale,Odile,Lug"
ROUND = ("next",) * 4
CLAW = "Claw. Melee Attack Roll: +4, reach 5 ft. Hit: 5 Slashing damage."
REPEATS = (
    "repeats the save at the end of each of its turns, ending the effect on itself on a success"
)


def clawed(rider, *lines):
    return monster(f"Actions\n{CLAW} {rider}", *lines)


def gazing(failure, *lines):
    return monster(f"Actions\nGaze. Wisdom Saving Throw: DC 12, each creature. {failure}", *lines)


def refuses(fight, line):
    with pytest.raises(Refused):
        fight.do(line)
    return True


class TestActions:
    def test_multiattack_allows_its_attacks_and_no_more(self):
        fight = clawed("\nMultiattack. The lurk makes two Claw attacks.", FIRST)
        do(fight, "use Lurk Claw Hale dice=19", "use Lurk Claw Hale dice=19")
        assert stat(fight, "Hale") == 20
        assert refuses(fight, "use Lurk Claw Hale dice=19")

    def test_the_odds_of_a_multiattack_add_up_its_attacks(self):
        fight = clawed(
            "The target has the Deafened condition.\nMultiattack. The lurk makes three Claw attacks."
        )
        preview = fight.preview("use Lurk Multiattack Odile,Hale")
        on_odile, on_hale = Fraction(13, 20), Fraction(8, 20)
        assert preview.odds["miss"] == 1 - on_odile
        assert preview.damage == {"Odile": 5 * on_odile, "Hale": 2 * 5 * on_hale}
        assert preview.lands == {
            "Odile: deafened": on_odile,
            "Hale: deafened": 1 - (1 - on_hale) ** 2,
        }
        assert "as it stands now" in preview.assumptions[0]

    def test_a_change_of_shape_changes_its_size_until_it_changes_back(self):
        fight = monster(
            "Bonus Actions\nMolt. The lurk shape-shifts into a Huge eel or a Tiny or Small newt, or"
            " it returns to its true form. Its game statistics, other than its size, are the same"
            " in each form.",
            "use Lurk Molt choose=size:huge",
        )
        assert refuses(fight, "grapple Hale Lurk dice=1")
        do(fight, "use Lurk Molt choose=size:small")
        assert refuses(fight, "grapple Lurk Lug dice=1")
        do(fight, "use Lurk Molt choose=size:true", "grapple Lurk Lug dice=1")
        assert has(fight, "Lug") == {"grappled"}

    def test_a_spent_action_waits_for_its_recharge(self):
        breath = "Dexterity Saving Throw: DC 12, each creature in a 15-foot Cone."
        fight = monster(
            f"Actions\nGust (Recharge 5–6). {breath} Failure: 9 Cold damage. Success: Half damage.",
            *(FIRST, "use Lurk Gust Hale,Odile dice=11,10", *ROUND[1:], "next dice=4"),
        )
        assert (stat(fight, "Hale"), stat(fight, "Odile")) == (21, 16)
        assert refuses(fight, "use Lurk Gust Hale dice=1")
        do(fight, *ROUND[1:], "next dice=5", "use Lurk Gust Hale dice=1")

    def test_legendary_actions_come_between_turns_and_return_with_its_own(self):
        swipe = (
            "Legendary Actions\nLegendary Action Uses: 1. \nSwipe. The lurk makes one Claw attack."
        )
        fight = clawed(f"\n{swipe}", FIRST)
        assert refuses(fight, "use Lurk Swipe Hale dice=19")
        do(fight, "next", "use Lurk Swipe Hale dice=19", "next")
        assert refuses(fight, "use Lurk Swipe Hale dice=19")
        do(fight, *ROUND, "use Lurk Swipe Hale dice=19")
        assert stat(fight, "Hale") == 20

    def test_a_grab_spares_the_large_and_takes_its_rider_with_it(self):
        fight = clawed(
            "If the target is a Medium or smaller creature, it has the Grappled condition"
            " (escape DC 13). While Grappled, the target has the Restrained condition.",
            *("use Lurk Claw Hale dice=19", "use Lurk Claw Lug dice=19"),
        )
        assert (has(fight, "Hale"), has(fight, "Lug")) == ({"grappled", "restrained"}, set())
        assert not has(do(fight, "escape Hale dice=7") and fight, "Hale")

    def test_a_hit_may_force_a_save(self):
        fight = clawed(
            "If the target is a creature, it is subjected to the following effect. Constitution"
            " Saving Throw: DC 10. Failure: The target has the Blinded condition for 1 minute.",
            *("use Lurk Claw Hale dice=19,8", "use Lurk Claw Odile dice=19,9"),
        )
        assert (has(fight, "Hale"), has(fight, "Odile")) == (set(), {"blinded"})

    def test_a_push_parts_a_grapple(self):
        fight = gazing(
            "Failure: The target is pushed up to 15 feet straight away from the lurk.",
            *("apply grappled Hale from=Lug", "use Lurk Gaze Hale dice=1"),
        )
        assert not has(fight, "Hale")

    def test_a_second_failure_is_worse_than_the_first(self):
        fight = gazing(
            "First Failure: The target has the Restrained condition and repeats the save at the end"
            " of its next turn if it is still Restrained, ending the effect on itself on a success."
            " Second Failure: The target has the Petrified condition instead of the Restrained"
            " condition.",
            *(FIRST, "use Lurk Gaze Hale dice=1", "next", "next dice=11"),
        )
        assert has(fight, "Hale") == {"petrified", "incapacitated"}

    def test_a_success_may_ward_off_the_same_action(self):
        fight = gazing(
            "Failure: 4 Psychic damage. Success: The target is immune to this lurk's Gaze for 24"
            " hours.",
            "use Lurk Gaze Hale dice=12",
        )
        assert not fight.do("use Lurk Gaze Hale").rolls

    def test_a_poison_burns_each_turn_until_it_is_shaken_off(self):
        fight = gazing(
            "Failure: The target has the Poisoned condition. While Poisoned, the target takes 3"
            f" Acid damage at the start of each of its turns, and it {REPEATS}.",
            *(FIRST, "use Lurk Gaze Hale dice=1", "next", "next dice=12", *ROUND),
        )
        assert (stat(fight, "Hale"), has(fight, "Hale")) == (27, set())

    def test_few_hit_points_pick_one_result_and_many_the_other(self):
        fight = gazing(
            "Failure: If the target has 25 Hit Points or fewer, it has the Stunned condition for 1"
            " minute. Otherwise, the target takes 9 Psychic damage.",
            "use Lurk Gaze Hale,Odile dice=1,1",
        )
        assert (stat(fight, "Hale"), has(fight, "Hale")) == (21, set())
        assert (stat(fight, "Odile"), "stunned" in has(fight, "Odile")) == (20, True)

    def test_a_drain_lowers_the_maximum_until_a_long_rest(self):
        fight = clawed(
            "The target's Hit Point maximum decreases by an amount equal to the damage taken.",
            *("use Lurk Claw Hale dice=19", "heal Hale 20"),
        )
        assert stat(fight, "Hale") == 25
        do(fight, "rest long")
        assert stat(fight, "Hale") == 30

    def test_dropping_to_0_leaves_a_hero_dying_and_a_monster_dead(self):
        fight = gazing(
            "Failure: The target drops to 0 Hit Points.", "use Lurk Gaze Hale,Lug dice=1,1"
        )
        assert ("dying" in has(fight, "Hale"), fight["Lug"].dead) == (True, True)

    def test_an_action_can_break_concentration(self):
        fight = gazing("Failure: The target loses Concentration.", "cast Odile bless Hale")
        do(fight, "use Lurk Gaze Odile dice=1")
        assert not has(fight, "Hale")

    def test_a_leap_costs_the_movement_that_it_says(self):
        leap = "Hop. The lurk jumps up to 25 feet by spending 10 feet of movement."
        fight = monster(f"Bonus Actions\n{leap}", FIRST, "use Lurk Hop", "move Lurk 20")
        assert refuses(fight, "move Lurk 5")

    @pytest.mark.parametrize("given", ["Butt", "Butt:charge", "charge"])
    def test_a_charge_deals_its_damage_in_the_place_of_the_usual(self, given):
        fight = monster(
            "Actions\nButt. Melee Attack Roll: +4, reach 5 ft. Hit: 2 Force damage, or 7 Force"
            " damage if the lurk moved 30+ feet straight toward the target immediately before the"
            " hit.",
            *(f"use Lurk Butt Hale given={given} dice=19", "use Lurk Butt Odile dice=19"),
        )
        assert (stat(fight, "Hale"), stat(fight, "Odile")) == (23, 18)

    def test_an_action_for_one_creature_is_refused_two(self):
        fight = monster(
            "Actions\nJeer. Wisdom Saving Throw: DC 12, one creature. Failure: 4 Psychic damage."
        )
        assert refuses(fight, "use Lurk Jeer Hale,Odile dice=1,1")

    def test_a_bad_failure_adds_a_stupor_that_ends_with_damage_or_with_the_poison(self):
        fight = gazing(
            "Failure: The target has the Poisoned condition for 8 hours. Failure by 4 or More:"
            " While Poisoned, the target also has the Stunned condition, which ends early if the"
            " target takes damage.",
            "use Lurk Gaze Hale,Odile,Lug dice=8,3,8",
        )
        assert ["stunned" in has(fight, it) for it in ("Hale", "Odile", "Lug")] == [1, 0, 1]
        do(fight, "damage Hale 1", "remove poisoned Lug")
        assert (has(fight, "Hale"), has(fight, "Lug")) == ({"poisoned"}, set())

    def test_a_killing_blow_is_only_the_one_that_brings_a_hero_to_0(self):
        fight = clawed(
            "A creature dies if reduced to 0 Hit Points by this attack.",
            *("damage Hale 30", "damage Odile 18"),
            *("use Lurk Claw Hale adjacent=no dice=19", "use Lurk Claw Odile dice=19"),
        )
        assert (fight["Hale"].dead, fight["Odile"].dead) == (False, True)

    def test_a_grappler_that_pulls_its_catch_nearer_keeps_hold(self):
        fight = gazing(
            "Failure: The lurk pulls the target up to 10 feet straight toward itself.",
            *("apply grappled Hale from=Lurk", "apply grappled Odile from=Lug"),
            "use Lurk Gaze Hale,Odile dice=1,1",
        )
        assert (has(fight, "Hale"), has(fight, "Odile")) == ({"grappled"}, set())

    @pytest.mark.parametrize(
        ("first", "second"), [("move Hale 5", "dodge Hale"), ("dodge Hale", "move Hale 5")]
    )
    def test_a_chill_leaves_a_move_or_an_action(self, first, second):
        fight = clawed(
            "Until the end of its next turn, the target can move or take an action on its turn,"
            " not both.",
            *(FIRST, "use Lurk Claw Hale dice=19", "next", first),
        )
        assert refuses(fight, second)

    def test_a_save_may_be_stated_in_the_sentence_that_it_avoids(self):
        fight = clawed(
            "The target must succeed on a DC 11 Wisdom saving throw or take 3 Cold damage.",
            *("use Lurk Claw Hale dice=19,10", "use Lurk Claw Odile dice=19,5"),
        )
        assert (stat(fight, "Hale"), stat(fight, "Odile")) == (22, 15)

    def test_a_remedy_is_shown_and_the_poison_still_runs(self):
        fight = gazing(
            "Failure: The target has the Poisoned condition. While Poisoned, the target takes 3"
            " Acid damage at the start of each of its turns. Rubbing a pinch of salt on the target"
            " ends the effect early.",
            FIRST,
        )
        assert "pinch of salt" in str(fight.do("use Lurk Gaze Hale dice=1"))
        fight.do("next")
        assert stat(fight, "Hale") == 27

    def test_what_is_not_understood_is_shown_and_the_rest_runs(self):
        fight = clawed("The target owes the lurk a riddle, and cannot attack until it pays.")
        assert "owes the lurk a riddle" in str(fight.do("use Lurk Claw Hale dice=19"))
        assert stat(fight, "Hale") == 25


class TestTraits:
    @staticmethod
    def having(text, *lines):
        return monster(f"Traits\n{text}\nActions\n{CLAW}", *lines)

    def test_magic_resistance_is_for_magic_alone(self):
        fight = self.having(
            "Warded. The lurk has Advantage on saving throws against spells and other magical"
            " effects."
        )
        assert lean(fight, "save Lurk wis dc=10 magical") == 1
        assert lean(fight, "save Lurk wis dc=10") == 0

    def test_a_bloodied_trait_waits_for_half(self):
        fight = self.having("Fury. While Bloodied, the lurk has Advantage on attack rolls.")
        assert swing(fight, who="Lurk") == 0
        do(fight, "damage Lurk 20")
        assert swing(fight, who="Lurk") == 1

    def test_regeneration_stalls_for_a_turn_after_fire(self):
        fight = self.having(
            "Mending. The lurk regains 5 Hit Points at the start of each of its turns. If the lurk"
            " takes Fire damage, this trait doesn't function on the lurk's next turn.",
            *(FIRST, "next", "damage Lurk 12 type=fire", *ROUND[1:]),
        )
        assert stat(fight, "Lurk") == 28
        do(fight, *ROUND)
        assert stat(fight, "Lurk") == 33

    @pytest.mark.parametrize(("face", "left"), [(18, 1), (17, 0)])
    def test_fortitude_is_a_save_against_five_and_the_damage(self, face, left):
        fight = self.having(
            "Stubborn. If damage reduces the lurk to 0 Hit Points, it makes a Constitution saving"
            " throw (DC 5 plus the damage taken) unless the damage is Cold or from a Critical Hit."
            " On a successful save, the lurk drops to 1 Hit Point instead.",
            *("damage Lurk 30", f"damage Lurk 14 dice={face}"),
        )
        assert stat(fight, "Lurk") == left

    def test_a_reading_says_what_is_added_to_a_dc(self):
        text = (
            "If damage reduces the lug to 0 Hit Points, it makes a Wisdom saving throw (DC 2 plus"
            " the damage taken) unless the damage is Cold or from a Critical Hit. On a successful"
            " save, the lug drops to 3 Hit Points instead."
        )
        assert "DC 2 + the triggering damage" in str(scene().do(f'trait Lug Grit "{text}"'))

    def test_an_aura_burns_those_who_have_entered_it(self):
        fight = self.having(
            "Heat. At the end of each of the lurk's turns, each creature in a 5-foot Emanation"
            " originating from the lurk takes 4 Fire damage.",
            *(FIRST, "enter Hale Heat", "next"),
        )
        assert (stat(fight, "Hale"), stat(fight, "Odile")) == (26, 20)
