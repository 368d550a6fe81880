import pytest
from kit import do, refused


def turns(fight, count):
    return [do(fight, "next") and fight.turn for _ in range(count)]


class TestActions:
    def test_the_main_action_can_stand_in_for_either_other(self, begun):
        do(begun, "act Ash maneuver", "act Ash maneuver", "act Ash move")
        assert "no main action" in refused(begun, "act Ash main")

    def test_there_is_one_triggered_action_a_round_on_any_turn(self, begun):
        do(begun, "act Wren triggered", "next", "next", "act Wren free-triggered")
        assert "triggered" in refused(begun, "act Wren triggered")
        do(begun, "next", "next", "act Wren triggered")

    def test_outside_a_fight_there_is_no_budget(self, fight):
        do(fight, "act Ash main", "act Ash main", "act Ash triggered", "act Ash triggered")
        assert "main action" in fight["Ash"].card.can

    def test_each_villain_action_is_once_a_fight_and_one_a_round(self, begun):
        do(begun, *(f"ability Troll {name} action=villain roll=no" for name in ("Roar", "Stomp")))
        begun.do("use Troll Roar")
        assert "this round" in refused(begun, "use Troll Stomp")
        turns(begun, 4)
        assert "once a fight" in refused(begun, "use Troll Roar")
        begun.do("use Troll Stomp")


class TestOrder:
    @pytest.mark.parametrize(("face", "opens", "waits"), [(6, "Wren", "Troll"), (5, "Newt", "Ash")])
    def test_a_d10_of_6_lets_the_heroes_open_and_the_table_picks(self, fight, face, opens, waits):
        fight.do(f"start dice={face}")
        assert fight.turn is None
        assert "opens each round" in refused(fight, f"turn {waits}")
        fight.do(f"turn {opens}")
        assert fight.turn == opens

    def test_a_wholly_surprised_side_goes_second_with_no_roll(self, fight):
        assert do(fight, "start surprised=Ash,Wren", "next") and fight.turn == "Troll"

    def test_sides_alternate_until_one_runs_out_and_the_same_side_opens_again(self, fight):
        do(fight, "add Crow", "start dice=9")
        assert turns(fight, 6) == ["Ash", "Troll", "Wren", "Newt", "Crow", "Ash"]

    def test_the_table_may_pick_anyone_the_rules_allow_whatever_the_order(self, begun):
        assert "alternate" in refused(begun, "turn Wren")
        begun.do("turn Newt")
        assert "no turn left" in refused(begun, "turn Ash")
        assert turns(begun, 3) == ["Wren", "Troll", "Ash"]

    def test_a_stated_order_is_followed_to_the_letter(self, fight):
        fight.do("start order=Ash,Wren,Troll,Newt")
        assert turns(fight, 4) == ["Wren", "Troll", "Newt", "Ash"]

    def test_a_group_acts_in_succession(self, fight):
        do(fight, "set Troll,Newt group=Bog", "start dice=1", "turn Newt")
        assert "group" in refused(fight, "turn Ash")
        assert turns(fight, 3) == ["Troll", "Ash", "Wren"]

    def test_a_solo_has_two_turns(self, fight):
        do(fight, "dismiss Newt", "set Troll turns=2", "start order=Ash,Troll,Wren")
        assert (turns(fight, 3), fight.round) == (["Troll", "Wren", "Troll"], 1)

    def test_a_solo_may_go_twice_in_a_row_unless_its_sheet_says_not(self, fight):
        do(fight, "dismiss Wren", "set Troll turns=2", "start order=Ash,Troll,Newt", "next")
        assert do(fight, "turn Troll", "undo", "set Troll consecutive=no")
        assert "in a row" in refused(fight, "turn Troll")

    def test_changing_the_order_gives_nobody_a_second_turn(self, begun):
        do(begun, "next", "order Newt,Ash,Wren,Troll")
        assert turns(begun, 3) == ["Wren", "Newt", "Newt"]


class TestDurations:
    def test_eot_includes_the_current_turn(self, begun):
        do(begun, "apply slowed Ash,Wren until=eot", "next")
        assert (begun["Ash"].conditions, begun["Wren"].conditions) == (set(), {"slowed"})
        turns(begun, 2)
        assert begun["Wren"].conditions == set()

    @pytest.mark.parametrize(
        ("sheet", "face", "saved"), [(6, 5, False), (6, 6, True), (5, 5, True)]
    )
    def test_a_save_is_a_d10_at_the_end_of_ones_turn(self, begun, sheet, face, saved):
        outcome = do(
            begun, f"set Ash save-on={sheet}", "apply dazed,slowed Ash", f"next dice={face}"
        )
        assert (len(outcome.rolls), not begun["Ash"].conditions) == (1, saved)

    def test_with_no_duration_prone_and_grabbed_have_none_and_the_rest_are_save_ends(self, fight):
        fight.do("apply prone,grabbed,weakened,bleeding Ash from=Troll")
        assert [chip.ending for chip in fight["Ash"].chips] == ["", "save ends"]

    def test_two_effects_keep_both_durations_and_a_true_repeat_replaces(self, begun):
        do(begun, *["apply slowed Ash from=Troll"] * 2, "apply slowed Ash from=Newt")
        begun.do("next dice=9,2")
        assert [chip.source for chip in begun["Ash"].chips] == ["Newt"]

    def test_timed_effects_lapse_then_saves_come_in_order_then_end_effect(self, begun):
        do(begun, "set Ash end-effect=5", "apply dazed Ash", "apply weakened Ash")
        outcome = do(
            begun, "apply slowed Ash until=eot,save", "next dice=6,1 choose=end-effect:weak"
        )
        ended = [event.conditions for event in outcome.events if event.kind == "ended"]
        assert ended == [("slowed",), ("dazed",), ("weakened",)]

    def test_end_effect_is_declined_by_default_and_cannot_be_reduced(self, begun):
        do(begun, "set Ash end-effect=5 immunity=all:9", "apply dazed Ash")
        assert begun.do("next dice=1").assumptions[0].flips[0].choice == "end-effect"
        do(begun, "undo", "next dice=1 choose=end-effect:dazed")
        assert (begun["Ash"].stats["stamina"], begun["Ash"].conditions) == (31, set())

    def test_a_hero_token_turns_a_failed_save(self, begun):
        do(begun, "tokens 2", "apply dazed Ash", "next dice=1")
        assert begun["Ash"].conditions == {"dazed"}
        do(begun, "undo", "next dice=1 choose=hero-token")
        assert (begun["Ash"].conditions, begun.status["Hero tokens"]) == (set(), "1")


class TestMalice:
    def test_starts_at_average_victories_and_grows_by_living_heroes_plus_the_round(self, fight):
        do(fight, "set Ash victories=5", "start order=Ash,Troll,Wren,Newt")
        assert fight.status["Malice"] == "5"
        do(fight, "damage Wren 99", "next", "next", "next")
        assert fight.status["Malice"] == "8"

    def test_is_spent_by_abilities_and_lost_at_the_end(self, begun):
        do(begun, "ability Troll Smash cost=5", "next")
        assert "5 malice" in refused(begun, "use Troll Smash Ash tier=1")
        do(begun, "malice +3", "use Troll Smash Ash tier=1")
        assert begun.status["Malice"] == "1"
        begun.do("finish")
        assert begun.status["Malice"] == "0"
