import pytest
from kit import do, refused, roll

from saveends.engine.state.events import Flip


def stamina(fight, who):
    return fight[who].stats["stamina"]


class TestTheEndOfAFight:
    def test_ends_what_was_gained_in_it_unless_kept(self, begun):
        do(begun, "apply slowed,weakened Ash", "apply prone Ash", "finish keep=Ash:slowed")
        assert begun["Ash"].conditions == {"slowed"}

    def test_leaves_what_was_there_before(self, fight):
        do(fight, "apply dazed Wren", "start order=Ash,Troll", "finish")
        assert fight["Wren"].conditions == {"dazed"}

    def test_does_not_end_dying_its_bleeding_or_unconscious(self, begun):
        do(begun, "damage Ash 36", "apply unconscious Wren", "finish")
        assert {"dying", "bleeding"} <= begun["Ash"].conditions
        assert {"unconscious", "prone"} <= begun["Wren"].conditions

    def test_a_kept_grab_keeps_its_holder(self, begun):
        do(begun, "apply grabbed Troll from=Ash", "finish keep=Troll:grabbed")
        assert begun["Ash"].stats["speed"] == 2


class TestBleeding:
    @pytest.mark.parametrize("action", ["main", "triggered", "free-triggered"])
    def test_a_main_or_triggered_action_costs_a_d6_plus_level(self, fight, action):
        do(fight, "apply bleeding Ash", f"act Ash {action} dice=4")
        assert stamina(fight, "Ash") == 29

    @pytest.mark.parametrize(
        "line", ["act Ash maneuver", "move Ash 3", "check Ash reason dice=5,5"]
    )
    def test_other_things_cost_nothing(self, fight, line):
        do(fight, "apply bleeding Ash", line)
        assert stamina(fight, "Ash") == 36

    @pytest.mark.parametrize(
        "line",
        [
            "check Ash might",
            "check Ash agility",
            "knockback Ash Newt",
            "attack Ash Newt action=maneuver",
            "attack Ash Newt action=maneuver bonus=2 weapon",
        ],
    )
    def test_a_might_or_agility_roll_costs_it_too(self, fight, line):
        do(fight, "apply bleeding Ash", f"{line} dice=5,5,1")
        assert stamina(fight, "Ash") == 32

    def test_the_loss_comes_once_and_after_the_action(self, fight):
        outcome = do(fight, "apply bleeding Ash", 'attack Ash Troll,Newt t2="3 damage" dice=5,5,2')
        assert [event.who for event in outcome.events if event.kind == "damage"] == [
            "Troll",
            "Newt",
            "Ash",
        ]

    def test_it_passes_immunity_weakness_and_temporary_stamina_by(self, fight):
        do(fight, "set Ash immunity=all:3 weakness=all:9", "temp Ash 9", "apply bleeding Ash")
        fight.do("act Ash main dice=2")
        assert (stamina(fight, "Ash"), fight["Ash"].stats["temp"]) == (31, 9)

    def test_an_action_off_turn_costs_it(self, begun):
        do(begun, "apply bleeding Wren", "attack Wren Troll granted dice=5,5,3")
        assert stamina(begun, "Wren") == 17

    def test_gained_during_an_action_it_costs_nothing_for_that_action(self, fight):
        fight.do('attack Ash Ash t2="bleeding" dice=5,5')
        assert ("bleeding" in fight["Ash"].conditions, stamina(fight, "Ash")) == (True, 36)

    def test_a_main_action_spent_as_a_maneuver_or_move_costs_nothing(self, begun):
        do(begun, "apply bleeding Ash", "act Ash maneuver", "move Ash 2", "move Ash 2")
        assert stamina(begun, "Ash") == 36

    def test_a_minions_comes_off_the_pool(self, fight):
        do(
            fight,
            "add Rat minion count=3 stamina=5 level=1",
            "apply bleeding Rat2",
            "act Rat2 main dice=2",
        )
        assert stamina(fight, "Rat1") == 12

    def test_a_dying_hero_cannot_stop_bleeding_until_healed(self, fight):
        fight.do("damage Wren 23")
        assert "dying" in refused(fight, "remove bleeding Wren")
        fight.do("heal Wren 2")
        assert "bleeding" in fight["Wren"].conditions
        fight.do("heal Wren 1")
        assert fight["Wren"].conditions == {"winded"}

    def test_one_who_is_immune_is_spared_dyings(self, fight):
        do(fight, "set Wren immune=bleeding", "damage Wren 21")
        assert fight["Wren"].conditions == {"winded", "dying"}


class TestDazed:
    @pytest.mark.parametrize("first", ["main", "maneuver", "move"])
    @pytest.mark.parametrize("second", ["main", "maneuver", "move"])
    def test_a_turn_holds_one_thing(self, begun, first, second):
        do(begun, "apply dazed Ash", f"act Ash {first}")
        assert "dazed" in refused(begun, f"act Ash {second}")

    @pytest.mark.parametrize("action", ["triggered", "free-triggered", "free-maneuver"])
    def test_there_are_no_triggered_or_free_actions(self, fight, action):
        fight.do("apply dazed Ash")
        assert "dazed" in refused(fight, f"act Ash {action}")

    def test_a_critical_hit_still_earns_a_main_action(self, begun):
        do(begun, "apply dazed Ash", "attack Ash Troll dice=10,10", "act Ash main")
        assert "dazed" in refused(begun, "act Ash main")

    def test_dazed_partway_one_is_done_until_the_daze_ends(self, begun):
        do(begun, "move Ash 1", "apply dazed Ash")
        assert begun["Ash"].card.can == []
        do(begun, "remove dazed Ash", "act Ash main", "act Ash maneuver")
        assert "no move action" in refused(begun, "move Ash 1")


class TestFrightened:
    @pytest.fixture(autouse=True)
    def afraid(self, fight):
        fight.do("apply frightened Ash from=Troll")

    def test_ability_rolls_against_the_source_have_a_bane(self, fight):
        assert [it.total for it in fight.do("attack Ash Troll,Newt dice=5,5").rolls] == [10, 12]

    def test_the_source_alone_has_an_edge(self, fight):
        assert [roll(fight, f"attack {who} Ash dice=5,5").total for who in ("Troll", "Newt")] == [
            14,
            12,
        ]

    def test_one_does_not_approach_a_source_whose_place_is_known(self, fight):
        assert "frightened" in refused(fight, "move Ash 1 toward=Troll")
        do(
            fight,
            "move Ash 1 toward=Troll knows=no",
            "move Ash 1 toward=Newt",
            "pull Ash 1 by=Troll",
        )

    def test_a_new_source_of_fear_displaces_the_old(self, fight):
        fight.do("apply frightened Ash from=Newt")
        assert [chip.source for chip in fight["Ash"].chips] == ["Newt"]

    def test_displacing_it_leaves_the_rest_of_its_effect(self, fight):
        do(fight, "apply frightened,slowed Wren from=Troll", "apply frightened Wren from=Newt")
        assert [chip.label for chip in fight["Wren"].chips] == ["slowed", "frightened of Newt"]

    def test_fear_outlasts_its_source(self, fight):
        fight.do("damage Troll 80")
        assert "frightened" in fight["Ash"].conditions

    def test_a_thing_can_be_feared(self, fight):
        fight.do('apply frightened Ash from="the idol"')
        assert "the idol" in refused(fight, 'move Ash 1 toward="The Idol"')
        assert roll(fight, "attack Troll Ash dice=5,5").total == 12


class TestGrabbed:
    @pytest.fixture(autouse=True)
    def seized(self, fight):
        fight.do("apply grabbed Ash from=Troll")

    def test_speed_is_zero(self, fight):
        assert fight["Ash"].stats["speed"] == 0
        assert "grabbed" in refused(fight, "move Ash 1 mode=shift")

    def test_only_the_holder_can_force_move_the_victim(self, fight):
        assert "grabbed" in refused(fight, "push Ash 1 by=Newt")
        fight.do("push Ash 1 by=Troll apart=no")
        assert "grabbed" in fight["Ash"].conditions

    def test_there_is_no_knockback(self, fight):
        assert "grabbed" in refused(fight, "knockback Ash Newt dice=5,5")

    def test_an_ability_that_leaves_the_holder_out_has_a_bane(self, fight):
        assert roll(fight, "attack Ash Newt dice=5,5").total == 10

    def test_one_that_includes_the_holder_has_it_against_nobody(self, fight):
        assert [it.total for it in fight.do("attack Ash Newt,Troll dice=5,5").rolls] == [12, 12]

    def test_the_victim_is_carried_along(self, fight):
        assert "Carries Ash along" in str(fight.do("move Troll 5"))
        assert "grabbed" in fight["Ash"].conditions

    @pytest.mark.parametrize(("size", "speed"), [("1L", 5), ("1M", 2), ("1S", 2)])
    def test_a_holder_no_larger_than_the_victim_has_half_speed(self, fight, size, speed):
        fight.do(f"set Troll size={size}")
        assert fight["Troll"].stats["speed"] == speed

    def test_a_holders_speed_is_halved_before_slowed_caps_it(self, fight):
        do(fight, "apply grabbed Wren from=Newt", "apply slowed Newt")
        assert fight["Newt"].stats["speed"] == 2

    @pytest.mark.parametrize(
        ("tier", "held", "left"), [(1, True, 36), (2, False, 32), (3, False, 36)]
    )
    def test_escape_grab_can_end_it(self, fight, tier, held, left):
        fight.do(f"escape Ash tier={tier}")
        assert ("grabbed" in fight["Ash"].conditions, stamina(fight, "Ash")) == (held, left)

    def test_an_escape_at_tier_2_can_be_declined(self, fight):
        fight.do("escape Ash tier=2 choose=escape:no")
        assert ("grabbed" in fight["Ash"].conditions, stamina(fight, "Ash")) == (True, 36)

    def test_escaping_a_larger_holder_has_a_bane(self, fight):
        assert roll(fight, "escape Ash dice=4,4").total == 8

    def test_an_escape_targets_the_holder_for_grab_and_taunt_and_nothing_else(self, fight):
        do(
            fight,
            "set Troll size=1M",
            "apply taunted,frightened Ash from=Troll",
            "apply prone Troll",
        )
        assert roll(fight, "escape Ash dice=4,4").reasons == ()

    @pytest.mark.parametrize(
        "line",
        [
            "teleport Ash",
            "teleport Troll",
            "move Ash 9 mode=teleport",
            "push Troll 1 by=Wren",
            "slide Ash 1 by=Troll",
            "release Troll",
            "damage Troll 80",
            "dismiss Troll",
        ],
    )
    def test_teleporting_parting_letting_go_or_losing_the_holder_ends_it(self, fight, line):
        fight.do(line)
        assert [chip.label for it in fight for chip in it.chips] == []

    def test_letting_go_costs_nothing_and_needs_no_turn(self, begun):
        do(begun, "apply dazed Troll", "release Troll")
        assert begun["Ash"].conditions == set()

    def test_a_push_that_stability_stops_parts_nobody(self, fight):
        do(fight, "set Troll stability=2", "push Troll 2 by=Wren")
        assert "grabbed" in fight["Ash"].conditions

    def test_a_victim_has_one_holder(self, fight):
        fight.do("apply grabbed Ash from=Newt")
        assert (fight["Troll"].chips, fight["Newt"].stats["speed"]) == ([], 3)

    def test_a_thing_has_no_size_and_holds_until_escaped(self, fight):
        fight.do('apply grabbed Wren from="the web"')
        assert roll(fight, "escape Wren dice=5,5").total == 12
        assert (fight["Wren"].conditions, stamina(fight, "Wren")) == (set(), 21)


class TestProne:
    @pytest.fixture(autouse=True)
    def down(self, fight):
        fight.do("apply prone Ash")

    @pytest.mark.parametrize(
        ("how", "total"), [("melee", 10), ("ranged", 10), ("area", 12), ("strike=no", 12)]
    )
    def test_strikes_have_a_bane(self, fight, how, total):
        assert roll(fight, f"attack Ash Troll {how} dice=5,5").total == total

    @pytest.mark.parametrize(
        ("how", "total"), [("melee", 14), ("strike=no", 14), ("ranged", 12), ("area", 12)]
    )
    def test_melee_abilities_against_it_have_an_edge(self, fight, how, total):
        assert roll(fight, f"attack Troll Ash {how} dice=5,5").total == total

    def test_each_square_costs_two(self, fight):
        fight.do("move Ash 2")
        assert "prone" in refused(fight, "move Ash 3")

    @pytest.mark.parametrize("mode", ["climb", "jump", "swim", "fly"])
    def test_there_is_no_leaving_the_ground(self, fight, mode):
        assert "prone" in refused(fight, f"move Ash 1 mode={mode}")

    @pytest.mark.parametrize(
        ("sheet", "left"), [("aloft=climb", 15), ("aloft=fly", 15), ("aloft=fly hover", 21)]
    )
    def test_one_who_is_off_the_ground_falls_unless_it_hovers(self, fight, sheet, left):
        do(fight, f"set Wren {sheet} elevation=5", "apply prone Wren")
        assert stamina(fight, "Wren") == left

    def test_standing_is_a_maneuver_on_ones_own_turn(self, begun):
        do(begun, "apply prone Wren", "act Ash main", "stand Ash")
        assert begun["Ash"].conditions == set()
        assert "no maneuver" in refused(begun, "act Ash maneuver")
        assert "turn" in refused(begun, "stand Wren")

    def test_an_adjacent_ally_can_stand_up_the_willing(self, fight):
        assert "adjacent" in refused(fight, "stand Ash by=Wren adjacent=no")
        assert "willing" in refused(fight, "stand Ash by=Wren willing=no")
        assert "ally" in refused(fight, "stand Ash by=Troll")
        assert fight.do("stand Ash by=Wren").assumptions[0].flips == (Flip("adjacent", "no"),)
        assert fight["Ash"].conditions == set()

    def test_an_effect_can_forbid_standing(self, fight):
        fight.do("apply prone Wren cant-stand until=save")
        assert "cannot stand" in refused(fight, "stand Wren")
        assert "cannot stand" in refused(fight, "stand Wren by=Ash")

    def test_the_ban_goes_with_being_prone(self, fight):
        do(fight, "apply prone Wren cant-stand until=save", "remove prone Wren")
        assert fight["Wren"].chips == []

    def test_saving_lifts_the_ban_and_leaves_one_prone(self, fight):
        fight.do('hit Wren "prone and can’t stand (save ends)" who=Troll')
        fight.do("save Wren prone dice=6")
        assert fight["Wren"].conditions == {"prone"}


class TestRestrained:
    @pytest.fixture(autouse=True)
    def bound(self, fight):
        fight.do("apply restrained Ash")

    def test_speed_is_zero(self, fight):
        assert "restrained" in refused(fight, "move Ash 1")

    def test_there_is_no_stand_up_but_an_ally_may_help(self, fight):
        do(fight, "apply prone Ash,Wren")
        assert "restrained" in refused(fight, "stand Ash")
        assert "restrained" in refused(fight, "stand Wren by=Ash")
        fight.do("stand Ash by=Wren")
        assert fight["Ash"].conditions == {"restrained"}

    def test_there_is_no_forced_movement(self, fight):
        assert "restrained" in refused(fight, "slide Ash 2 by=Troll")

    def test_a_tier_or_knockback_skips_the_push_and_the_rest_stands(self, fight):
        assert "skipped" in str(fight.do("knockback Troll Ash tier=3"))
        assert "skipped" in str(fight.do('attack Troll Ash t1="3 damage; push 2, prone" tier=1'))
        assert (stamina(fight, "Ash"), "prone" in fight["Ash"].conditions) == (33, True)

    def test_ability_rolls_have_a_bane(self, fight):
        assert roll(fight, "attack Ash Troll stat=reason dice=5,5").total == 8

    @pytest.mark.parametrize(("stat", "total"), [("might", 10), ("agility", 9), ("reason", 10)])
    def test_might_and_agility_tests_have_a_bane(self, fight, stat, total):
        assert roll(fight, f"check Ash {stat} dice=5,5").total == total

    def test_abilities_against_it_have_an_edge(self, fight):
        assert roll(fight, "attack Troll Ash area dice=5,5").total == 14

    @pytest.mark.parametrize("line", ["teleport Ash", "remove restrained Ash"])
    def test_a_teleport_or_an_ability_ends_it(self, fight, line):
        fight.do(line)
        assert fight["Ash"].conditions == set()


class TestSlowed:
    @pytest.mark.parametrize(("base", "speed"), [(6, 2), (2, 2), (1, 1)])
    def test_speed_is_capped_at_two(self, fight, base, speed):
        do(fight, f"set Ash speed={base}", "apply slowed Ash")
        assert fight["Ash"].stats["speed"] == speed

    def test_there_is_no_shifting(self, fight):
        fight.do("apply slowed Ash")
        assert "slowed" in refused(fight, "move Ash 1 shift")


class TestTaunted:
    @pytest.fixture(autouse=True)
    def goaded(self, fight):
        fight.do("apply taunted Troll from=Ash")

    @pytest.mark.parametrize(
        ("rest", "result"),
        [("Wren", "tier 1"), ("Wren,Ash", "tier 2"), ("Wren line-of-effect=no", "tier 2")],
    )
    def test_leaving_the_taunter_out_is_a_double_bane_given_line_of_effect(
        self, fight, rest, result
    ):
        assert roll(fight, f"attack Troll {rest} dice=5,5").result == result

    def test_a_test_is_unaffected(self, fight):
        assert roll(fight, "check Troll might dice=5,5").result == "tier 2"

    def test_a_new_taunter_displaces_the_old(self, fight):
        fight.do("apply taunted Troll from=Wren")
        assert roll(fight, "attack Troll Ash dice=5,5").result == "tier 1"
        assert fight["Ash"].chips == []

    @pytest.mark.parametrize("line", ["damage Ash 54", "dismiss Ash"])
    def test_it_ends_when_the_taunter_dies_or_leaves(self, fight, line):
        fight.do(line)
        assert fight["Troll"].conditions == set()


class TestWeakened:
    @pytest.mark.parametrize("line", ["attack Ash Troll", "check Ash might", "grab Ash Newt"])
    def test_power_rolls_have_one_bane_however_many_copies(self, fight, line):
        do(fight, "apply weakened Ash from=Troll", "apply weakened Ash from=Newt")
        assert roll(fight, f"{line} dice=4,4").total == 8

    def test_a_save_is_not_a_power_roll(self, fight):
        fight.do("apply weakened Ash")
        assert roll(fight, "save Ash dice=6").result == "success"


class TestOtherStates:
    def test_the_unconscious_lie_still_and_are_easy_to_hit(self, fight):
        fight.do("apply unconscious Wren")
        assert "unconscious" in refused(fight, "act Wren free-triggered")
        assert fight["Wren"].stats["speed"] == 0
        assert roll(fight, "attack Troll Wren ranged dice=5,5").result == "tier 3"
        fight.do("remove unconscious Wren")
        assert fight["Wren"].conditions == {"prone"}

    def test_surprise_bars_reactions_and_gives_an_edge_until_round_one_ends(self, fight):
        fight.do("start order=Ash,Troll,Wren,Newt surprised=Troll")
        assert "surprised" in refused(fight, "act Troll free-triggered")
        assert roll(fight, "attack Ash Troll dice=5,5").total == 14
        do(fight, "next", "next", "next")
        assert "surprised" in fight["Troll"].conditions
        fight.do("next")
        assert fight["Troll"].conditions == set()

    def test_defending_is_a_double_bane_until_ones_next_turn(self, begun):
        do(begun, "defend Ash", "next")
        assert roll(begun, "attack Troll Ash dice=5,5").result == "tier 1"
        do(begun, "next", "next", "next")
        assert begun["Ash"].conditions == set()

    def test_defending_is_nothing_to_one_who_has_someone_taunted(self, fight):
        do(fight, "defend Ash", "apply taunted Newt from=Ash")
        assert roll(fight, "attack Troll Ash dice=5,5").result == "tier 2"


@pytest.mark.parametrize(
    ("trait", "speed"), [("Grit", 2), ("Perseverance", 3), ("Perseverence", 3)]
)
def test_perseverance_leaves_a_slowed_creature_a_square_more(fight, trait, speed):
    do(fight, f'trait Ash {trait} text="You keep going."', "apply slowed Ash")
    assert fight["Ash"].stats["speed"] == speed
