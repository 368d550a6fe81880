import pytest
from kit import do, play, refused, roll
from l5r.dojo import ROUND, START, dojo


def fatigue(fight, name="Aki"):
    return fight[name].stats["fatigue"]


def test_the_limits_come_from_the_rings_unless_the_sheet_overrides_them():
    fight = play("l5r", "add Kai air=2 earth=3 fire=1 water=5")
    names = ("endurance", "composure", "focus", "vigilance")
    assert [fight["Kai"].stats[name] for name in names] == [8, 16, 3, 4]
    fight.do("set Kai endurance=20")
    assert fight["Kai"].stats["endurance"] == 20


def test_without_rings_fatigue_is_tallied_until_the_table_drops_the_creature():
    fight = play("l5r", "add Kai", "damage Kai 50")
    assert (fatigue(fight, "Kai"), fight["Kai"].conditions) == (50, set())
    fight.do("down Kai")
    assert fight["Kai"].conditions == {"incapacitated"}


def test_initiative_is_focus_plus_what_a_tactics_check_earns():
    outcome = dojo().do("start surprised=Cho dice=-,-,S,S,S,-")
    assert "Order: Bo 6, Aki 4, Cho 3." in str(outcome)


def test_announced_initiative_is_not_rolled_and_nor_is_any_in_remind_mode():
    assert dojo("init Aki=1 Bo=3 Cho=9", "start").turn == "Cho"
    assert dojo("mode remind", "set Bo focus=9", "start").turn == "Bo"


def test_a_stance_is_set_on_ones_own_turn_before_acting():
    fight = dojo(START, "stance Aki fire", "act Aki support")
    assert "before acting" in refused(fight, "stance Aki air")
    assert "own turn" in refused(fight, "stance Bo air")


def test_a_turn_has_one_action():
    fight = dojo(START, "next", "act Bo support")
    assert "no action left" in refused(fight, "act Bo movement")
    assert "turn" in refused(fight, "act Cho support")


def test_water_stance_adds_an_action_of_another_type_with_no_check():
    fight = dojo(START, "guard Aki dice=-,-")
    assert "support" in refused(fight, "calming-breath Aki")
    assert "check" in refused(fight, "attack Aki Bo")
    fight.do("move Aki 2")
    assert "no action left" in refused(fight, "act Aki scheme")


def test_water_stances_actions_come_in_either_order():
    assert roll(dojo(START, "move Aki 2"), "attack Aki Bo dice=-,-").result == "failure"


def test_the_first_band_is_free_and_the_second_takes_the_action():
    fight = dojo(START, "next", "move Bo 1")
    assert "attack action" in fight["Bo"].card.can
    fight.do("move Bo 1")
    assert fight["Bo"].card.can == []
    assert "at most 2" in refused(fight, "move Bo 1")


def test_a_maneuver_leaves_the_free_band():
    assert "moves 1" in str(dojo(START, "next", "maneuver Bo").do("move Bo 1"))


@pytest.mark.parametrize(("rank", "tn"), [(3, 3), (4, 4)])
def test_air_stance_hinders_attacks_and_schemes_more_from_rank_four(rank, tn):
    fight = dojo(f"set Aki stance=air rank={rank}")
    assert roll(fight, "attack Bo Aki dice=-,-").target == tn
    assert roll(fight, "check Bo command tn=2 action=scheme target=Aki dice=-,-").target == tn


def test_a_strike_deals_damage_and_bonus_successes_less_armor():
    assert fatigue(dojo("set Aki armor=1", "attack Bo Aki successes=4")) == 4
    assert fatigue(dojo("attack Bo Aki successes=1")) == 0


def test_a_strike_uses_melee_or_with_no_weapon_unarmed():
    fight = dojo("set Bo,Cho melee=1 unarmed=2")
    assert len(roll(fight, "attack Bo Aki dice=-,-,-").faces) == 3
    assert len(roll(fight, "attack Cho Aki dice=-,-,-,-").faces) == 4


@pytest.mark.parametrize("band", [0, 3])
def test_a_weapons_range_is_a_minimum_and_a_maximum(band):
    assert "range 1-2" in refused(dojo(), f"attack Bo Aki range={band}")


def test_two_opportunity_buy_a_critical_strike_unless_declined_or_against_earth_stance():
    line = "attack Bo Aki successes=2 opportunity=2"
    assert dojo(f"{line} saved=no")["Aki"].conditions == {"severely-wounded"}
    assert not dojo(f"{line} critical=no")["Aki"].conditions
    assert not dojo("stance Aki earth", line)["Aki"].conditions


def test_a_cumbersome_weapon_is_harder_to_swing_after_moving():
    fight = dojo("set Bo qualities=Cumbersome", START, "next")
    assert fight.preview("attack Bo Aki").reasons == ()
    fight.do("move Bo 1")
    assert roll(fight, "attack Bo Aki dice=-,-").target == 3


def test_a_target_in_obscuring_terrain_is_harder_to_strike():
    assert roll(dojo(), "attack Bo Aki obscuring dice=-,-").target == 3


def test_a_guard_raises_the_tn_of_attacks_until_the_guards_next_turn():
    fight = dojo(START, "guard Aki Cho successes=3", "next")
    assert roll(fight, "attack Bo Cho dice=-,-").target == 4
    do(fight, *ROUND)
    assert roll(fight, "attack Bo Cho dice=-,-").target == 2


def test_a_calming_breath_eases_only_what_is_above_half():
    stats = dojo("set Aki fatigue=4 strife=5", "calming-breath Aki")["Aki"].stats
    assert (stats["fatigue"], stats["strife"]) == (4, 4)


def test_the_scenes_end_brings_strain_down_to_half_rounded_up():
    stats = dojo("set Aki endurance=9 fatigue=12 strife=3", START, "finish")["Aki"].stats
    assert (stats["fatigue"], stats["strife"]) == (5, 3)


@pytest.mark.parametrize(
    ("severities", "marks"),
    [
        ((0, 2), "in damaged armor"),
        ((3, 4), "lightly wounded (water)"),
        ((5, 6), "severely wounded (water)"),
        ((7, 11), "bleeding, scarred (water)"),
        ((12, 13), "severely wounded (water), bleeding, dying (for 3 more of Aki's turns)"),
        ((14, 15), "severely wounded (water), bleeding, dying (until the end of Aki's next turn)"),
    ],
)
def test_a_critical_strike_leaves_marks_by_its_severity(severities, marks):
    for severity in severities:
        chips = dojo(f"critical Aki {severity} dice=-,-")["Aki"].chips
        assert ", ".join(map(str, chips)) == marks


def test_a_fitness_check_takes_one_and_its_bonus_successes_off_the_severity():
    assert dojo("critical Aki 17 dice=S,-")["Aki"].dead
    assert not dojo("critical Aki 17 dice=S,S")["Aki"].dead


def test_a_critical_strikes_check_can_be_left_for_later():
    fight = dojo("critical Aki 5 saved=later")
    assert not fight["Aki"].conditions
    fight.do("resolve Aki successes=1")
    assert fight["Aki"].conditions == {"lightly-wounded"}


def test_an_announced_hit_spends_the_attack_and_lands_its_text():
    fight = dojo("set Bo armor=1", START, 'hit Bo "4; 2 strife; critical 3; prone" saved=no')
    assert (fatigue(fight, "Bo"), fight["Bo"].stats["strife"]) == (3, 2)
    assert fight["Bo"].conditions == {"lightly-wounded", "prone"}
    assert "attack action" not in fight["Aki"].card.can


def test_a_stored_attack_brings_its_own_weapon():
    fight = dojo('ability Bo "Fire Arrow" ranged damage=5 weapon-range=2-4 effect=burning')
    fight.do("use Bo fire Aki range=4 dice=S,S")
    assert (fatigue(fight), fight["Aki"].conditions) == (5, {"burning"})


def test_damage_is_less_armor_unless_it_says_otherwise_and_healing_takes_it_off():
    fight = dojo("set Aki armor=2", "damage Aki 3", "damage Aki 3 past-armor", "heal Aki 1")
    assert fight["Aki"].gauge == "3/8 · strife 0/8 · Water"
