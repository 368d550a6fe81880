import pytest
from kit import do, refused, roll

from saveends.basics.errors import InvalidCommand


@pytest.mark.parametrize(("dice", "tier"), [("4,5", 1), ("5,5", 2), ("7,7", 2), ("7,8", 3)])
def test_the_tiers_start_at_12_and_17(fight, dice, tier):
    assert roll(fight, f"attack Ash Troll dice={dice}").result == f"tier {tier}"


@pytest.mark.parametrize(
    ("edges", "banes", "total", "tier"),
    [
        (0, 1, 10, 1),
        (0, 2, 12, 1),
        (0, 5, 12, 1),
        (1, 0, 14, 2),
        (1, 1, 12, 2),
        (1, 3, 10, 1),
        (2, 0, 12, 3),
        (3, 1, 14, 2),
        (4, 2, 12, 2),
    ],
)
def test_edges_and_banes_are_capped_at_two_then_cancel(fight, edges, banes, total, tier):
    made = roll(fight, f"attack Ash Troll edges={edges} banes={banes} dice=5,5")
    assert (made.total, made.result) == (total, f"tier {tier}")


def test_a_natural_19_is_tier_3_whatever_else_applies(fight):
    assert roll(fight, "attack Ash Troll bonus=-9 banes=2 dice=9,10").result == "tier 3"


@pytest.mark.parametrize(
    ("options", "total"),
    [("", 12), ("stat=agility", 11), ("bonus=3", 13), ("stat=might bonus=1", 13)],
)
def test_the_modifier_is_stat_plus_bonus_or_the_better_of_might_and_agility(fight, options, total):
    assert roll(fight, f"attack Ash Troll {options} dice=5,5").total == total


@pytest.mark.parametrize(
    ("options", "total"),
    [
        ("flanking", 14),
        ("ranged flanking", 12),
        ("cover", 10),
        ('cover t2="slowed"', 12),
        ("concealment", 10),
        ("area concealment", 12),
        ("high-ground", 14),
    ],
)
def test_position_gives_edges_and_banes(fight, options, total):
    assert roll(fight, f"attack Ash Troll {options} dice=5,5").total == total


def test_flanking_needs_the_ability_to_take_triggered_actions(fight):
    fight.do("apply dazed Ash")
    assert roll(fight, "attack Ash Troll flanking dice=5,5").total == 12


def test_damage_lands_on_all_targets_before_any_effect(fight):
    outcome = fight.do('attack Ash Troll,Newt t2="slowed; 2 damage" dice=5,5')
    assert [event.kind for event in outcome.events][-4:] == ["damage", "damage", "gained", "gained"]


class TestAnnouncedResults:
    def test_a_tier_stands_as_called(self, fight):
        fight.do("apply weakened Ash")
        fight.do("attack Ash Troll t1=1 t2=2 t3=3 banes=1 tier=3")
        assert fight["Troll"].stats["stamina"] == 77

    def test_each_target_can_have_its_own(self, fight):
        assert [it.result for it in fight.do("attack Ash Troll,Newt tier=1,3").rolls] == [
            "tier 1",
            "tier 3",
        ]

    def test_a_total_has_its_edge_in_it_but_a_double_bane_still_drops_the_tier(self, fight):
        assert roll(fight, "attack Ash Troll edges=1 total=16").result == "tier 2"
        assert roll(fight, "attack Ash Troll banes=2 total=17").result == "tier 2"

    def test_needs_no_stats(self, fight):
        assert do(fight, "add Stranger", "attack Stranger Ash tier=2").assumptions == []

    def test_there_is_no_fourth_tier(self, fight):
        with pytest.raises(InvalidCommand, match="1, 2 or 3"):
            fight.do("attack Ash Troll tier=4")

    def test_hit_spends_the_main_action_of_whoever_is_up(self, begun):
        begun.do('hit Troll,Newt "9; M<1 slowed"')
        assert (begun["Troll"].stats["stamina"], begun["Troll"].conditions) == (71, set())
        assert begun["Newt"].chips[0].source == "Ash"
        assert "main action" in refused(begun, "hit Troll 1")


class TestCriticalHits:
    def test_give_one_more_main_action(self, begun):
        do(begun, "attack Ash Troll dice=10,9", "act Ash main", "act Ash maneuver", "move Ash 1")
        assert "main action" in refused(begun, "act Ash main")

    def test_give_it_off_turn_too_but_only_at_once(self, begun):
        do(begun, "attack Wren Troll granted dice=10,10", "attack Wren Troll dice=10,10", "next")
        assert "turn" in refused(begun, "act Wren main")

    def test_are_never_scored_by_a_maneuver(self, begun):
        do(begun, "attack Ash Troll action=maneuver dice=10,10", "act Ash main")
        assert "main action" in refused(begun, "act Ash main")

    def test_can_be_announced(self, begun):
        begun.do("attack Ash Troll tier=3 crit")
        assert "main action" in begun["Ash"].card.can


class TestPotency:
    @pytest.mark.parametrize(
        ("needs", "lands"), [("1", True), ("0", False), ("weak", False), ("average", True)]
    )
    def test_lands_below_the_number_or_the_heros_highest_score_less_0_to_2(
        self, fight, needs, lands
    ):
        fight.do(f'attack Ash Troll t2="A < {needs} dazed" dice=5,5')
        assert ("dazed" in fight["Troll"].conditions) == lands

    def test_a_missing_score_is_an_assumption(self, fight):
        outcome = fight.do('attack Ash Troll t2="P < 1 dazed" dice=5,5')
        assert "Troll's presence is 0" in str(outcome.assumptions[0])


class TestFreeStrikes:
    @pytest.mark.parametrize(("tier", "left"), [(1, 76), (2, 73), (3, 71)])
    def test_a_heros_is_2_5_or_7_plus_might_or_agility(self, fight, tier, left):
        fight.do(f"free-strike Ash Troll tier={tier}")
        assert fight["Troll"].stats["stamina"] == left

    def test_a_monsters_is_flat_with_no_roll(self, fight):
        assert fight.do("free-strike Troll Ash").rolls == []
        assert fight["Ash"].stats["stamina"] == 32

    def test_an_opportunity_attack_is_one_and_costs_no_action(self, begun):
        do(
            begun,
            "attack Troll Ash opportunity",
            "attack Troll Ash opportunity",
            "act Troll triggered",
        )
        assert begun["Ash"].stats["stamina"] == 28

    @pytest.mark.parametrize("who", ["Wren", "Troll"])
    def test_an_opportunity_attack_left_with_a_bane_is_refused(self, fight, who):
        fight.do(f"apply weakened {who}")
        assert "weakened" in refused(fight, f"attack {who} Ash opportunity")
        fight.do(f"attack {who} Ash opportunity flanking tier=1")


class TestManeuvers:
    def test_grab_and_knockback_reach_ones_own_size_or_up_to_a_might_of_2_or_more(self, fight):
        assert "too large" in refused(fight, "grab Newt Wren tier=3")
        assert "too large" in refused(fight, "knockback Wren Troll tier=3")
        do(fight, "grab Wren Newt tier=3", "knockback Ash Troll tier=1", "set Troll size=3")
        assert "too large" in refused(fight, "grab Ash Troll tier=3")

    @pytest.mark.parametrize(
        ("tier", "held", "left"), [(1, False, 36), (2, True, 34), (3, True, 36)]
    )
    def test_a_grab_at_tier_2_costs_a_free_strike(self, fight, tier, held, left):
        fight.do(f"grab Ash Newt tier={tier}")
        assert ("grabbed" in fight["Newt"].conditions, fight["Ash"].stats["stamina"]) == (
            held,
            left,
        )

    def test_they_are_melee_abilities_and_not_strikes(self, fight):
        fight.do("apply prone Ash,Newt")
        assert roll(fight, "knockback Ash Newt dice=5,5").total == 14

    def test_knockback_pushes_by_tier_less_stability(self, fight):
        assert "pushed 2" in str(do(fight, "set Newt stability=1", "knockback Ash Newt tier=3"))


class TestMovement:
    def test_a_move_covers_the_speed_and_can_be_continued(self, begun):
        do(begun, "move Ash 3", "act Ash main", "move Ash 2 more")
        assert "0 more" in refused(begun, "move Ash 1 more")

    def test_a_shift_is_one_square(self, fight):
        assert "shift 1" in refused(fight, "move Ash 2 mode=shift")

    def test_a_flier_at_speed_0_falls_and_lands_prone(self, fight):
        do(fight, "set Troll aloft=fly elevation=40", "apply restrained Troll")
        assert (fight["Troll"].stats["stamina"], "prone" in fight["Troll"].conditions) == (30, True)

    def test_a_fall_of_less_than_two_after_agility_does_no_damage(self, fight):
        do(fight, "set Newt aloft=fly elevation=3", "apply restrained Newt")
        assert (fight["Newt"].stats["stamina"], fight["Newt"].conditions) == (12, {"restrained"})

    def test_dropping_prone_is_a_free_maneuver(self, begun):
        do(begun, "act Ash main", "act Ash maneuver", "lie Ash")
        assert begun["Ash"].conditions == {"prone"}
        assert "turn" in refused(begun, "lie Wren")
