import pytest
from kit import play, refused, roll
from l5r.dojo import LANDS, START, dojo, inflict, pools

RINGS = ("air", "earth", "fire", "water", "void")
STANCE = {
    "dazed": "fire",
    "disoriented": "air",
    "immobilized": "water",
    "prone": "earth",
    "silenced": "void",
}
RESIST = {
    "dazed": (3, 2, 2, 1, 2),
    "disoriented": (2, 3, 1, 2, 2),
    "immobilized": (1, 2, 2, 3, 2),
    "prone": (2, 1, 3, 2, 2),
    "silenced": (2, 2, 3, 2, 1),
}
WEAPONS = [("immobilized", "snaring"), ("prone", "cumbersome")]
each_condition = pytest.mark.parametrize("condition", STANCE)


def ready(condition, *lines):
    return dojo(f"stance Aki {STANCE[condition]}", *lines)


@each_condition
def test_each_condition_is_inflicted_unarmed_and_resisted_with_fitness(condition):
    fight = ready(condition, "set Aki unarmed=1", "set Bo fitness=2")
    attack = roll(fight, inflict(condition, "dice=S,-,S,-,-,-,-"))
    assert (attack.target, pools(fight)) == (2, [(6, 6, 12), (6, 6, 12, 12)])
    assert fight["Bo"].conditions == {condition}


@each_condition
def test_the_attacker_must_be_in_the_methods_stance(condition):
    wrong = "air" if condition != "disoriented" else "fire"
    assert f"{STANCE[condition]} stance" in refused(dojo(f"stance Aki {wrong}"), inflict(condition))


@each_condition
def test_an_unarmed_method_needs_a_free_hand(condition):
    assert "free hand" in refused(ready(condition, "set Aki hands=2"), inflict(condition))


@each_condition
def test_an_unarmed_method_works_only_up_close(condition):
    too_far = 2 if condition == "dazed" else 1
    assert "range" in refused(ready(condition), inflict(condition, f"range={too_far}"))


@each_condition
def test_the_tn_to_resist_follows_the_targets_stance(condition):
    def tn(ring):
        fight = ready(condition, f"stance Bo {ring}")
        return fight.do(inflict(condition, "successes=3,0")).rolls[1].target

    assert tuple(map(tn, RINGS)) == RESIST[condition]


def test_inflicting_is_an_attack_action():
    fight = dojo(START, inflict("immobilized", LANDS))
    assert "no attack action left" in refused(fight, "act Aki attack")


def test_only_the_five_conditions_can_be_inflicted():
    assert "no action inflicts bleeding" in refused(dojo(), inflict("bleeding"))
    assert "no scheme method" in refused(dojo(), inflict("prone", "method=scheme"))


def test_the_player_says_how_and_the_log_keeps_it():
    fight = dojo()
    assert "how=" in refused(fight, "inflict Aki Bo immobilized")
    assert "a trick" in str(fight.do(inflict("immobilized", LANDS)))


@pytest.mark.parametrize(
    ("line", "option"),
    [
        ("stance Bo air", ""),
        ("guard Bo dice=S,-", ""),
        ("apply lightly-wounded Aki", ""),
        ("stance Bo void", "obscuring=target"),
    ],
)
def test_whatever_raises_a_strikes_tn_raises_this_one(line, option):
    assert roll(dojo(line), inflict("immobilized", f"{option} dice=-,-")).target == 3


def test_earth_stance_is_no_defense():
    assert dojo("stance Bo earth", inflict("immobilized", LANDS))["Bo"].conditions


def test_a_miss_or_a_passed_resistance_lands_nothing():
    assert not dojo(inflict("immobilized", "dice=S,-"))["Bo"].conditions
    assert not dojo(inflict("immobilized", "dice=S,S,S,S"))["Bo"].conditions


def test_a_target_may_decline_to_resist():
    assert dojo(inflict("immobilized", "resist=no dice=S,S"))["Bo"].conditions == {"immobilized"}


@pytest.mark.parametrize(("successes", "tn"), [(3, 2), (4, 3), (5, 3), (6, 4)])
def test_every_two_bonus_successes_raise_the_tn_to_resist(successes, tn):
    assert dojo().do(inflict("immobilized", f"successes={successes},0")).rolls[1].target == tn


def test_fire_stances_bonus_successes_count_toward_that():
    assert ready("dazed").do(inflict("dazed", "dice=ST,ST,-,-")).rolls[1].target == 3


def test_the_floor_of_one_comes_before_bonus_successes():
    fight = dojo()
    fight.add_rules("[resist.immobilized]\nvoid = 0")
    assert fight.do(inflict("immobilized", "successes=4,0")).rolls[1].target == 2


def test_inflicting_causes_no_fatigue_and_no_critical_strike():
    fight = dojo("set Aki damage=9")
    outcome = fight.do(inflict("immobilized", "successes=5,0 opportunity=4"))
    assert (len(outcome.rolls), fight["Bo"].stats["fatigue"]) == (2, 0)


def test_resisting_is_hindered_by_wounds_but_not_by_dazed_or_disoriented():
    fight = dojo("apply dazed,disoriented,lightly-wounded Bo")
    assert fight.do(inflict("immobilized", LANDS)).rolls[1].target == 3


def test_each_side_chooses_what_it_keeps():
    fight = dojo(inflict("immobilized", "keep=1,2 resist-keep=1 dice=S,S,S,S"))
    assert "immobilized" in fight["Bo"].conditions


def test_dazing_uses_up_an_item_even_on_a_miss():
    fight = ready("dazed", inflict("dazed", "dice=-,-"))
    assert fight["Aki"].sheet["items"] == ("lamp",)
    assert "item" in refused(fight, inflict("dazed", "item=ash"))
    fight.do(inflict("dazed", "dice=-,-"))
    assert "item" in refused(fight, inflict("dazed"))


@pytest.mark.parametrize(
    ("options", "dazed"),
    [("range=0 dice=S,S,S,S", True), ("range=0 dice=-,-", False), (LANDS, False)],
)
def test_dazing_at_range_zero_catches_the_attacker_on_any_success(options, dazed):
    assert ("dazed" in ready("dazed", inflict("dazed", options))["Aki"].conditions) is dazed


def test_an_unstated_range_is_assumed_aloud():
    assert "range is 1" in ready("dazed").preview(inflict("dazed")).assumptions[0]


@pytest.mark.parametrize(("inside", "tn"), [("attacker", 2), ("target", 3)])
def test_disorienting_from_afar_needs_no_hand_and_either_party_obscured(inside, tn):
    fight = ready("disoriented", "set Aki hands=2 ranged=1")
    line = inflict("disoriented", f"method=ranged obscuring={inside} dice=-,-,-")
    assert roll(fight, line).target == tn


def test_disorienting_from_afar_works_only_at_range_three_in_obscuring_terrain():
    fight = ready("disoriented")
    assert "obscuring" in refused(fight, inflict("disoriented", "method=ranged"))
    assert "range 3" in refused(fight, inflict("disoriented", "method=ranged obscuring range=2"))


@pytest.mark.parametrize(("condition", "quality"), WEAPONS)
def test_a_weapon_method_needs_its_quality_and_range_but_no_hand(condition, quality):
    fight = ready(condition, "set Aki hands=2 weapon-range=2-3 melee=1")
    assert quality in refused(fight, inflict(condition, "method=weapon"))
    fight.do(f"set Aki qualities={quality}")
    assert "range 2-3" in refused(fight, inflict(condition, "method=weapon range=1"))
    fight.do(inflict(condition, "method=weapon range=3 sustain dice=S,-,S,-,-"))
    assert condition in fight["Bo"].conditions


def test_silencing_by_command_is_resisted_with_meditation():
    fight = ready("silenced", "set Aki command=1 hands=2", "set Bo meditation=1 stance=fire")
    resistance = fight.do(inflict("silenced", "method=scheme dice=S,-,S,-,-,S")).rolls[1]
    assert (pools(fight)[1], resistance.target) == ((6, 6, 12), 3)


def test_silencing_by_command_is_loud_and_needs_some_distance():
    fight = ready("silenced")
    assert "quietly" in refused(fight, inflict("silenced", "method=scheme quietly"))
    assert "range 1-2" in refused(fight, inflict("silenced", "method=scheme range=0"))


def test_silencing_by_command_is_a_scheme_that_air_stance_hinders_and_a_guard_does_not():
    fight = ready("silenced", "stance Bo air", "guard Bo dice=S,-")
    assert roll(fight, inflict("silenced", "method=scheme obscuring dice=-,-")).target == 3


def test_a_resistance_left_for_later_waits_as_a_badge():
    fight = dojo(inflict("immobilized", "successes=4 saved=later"))
    assert fight["Bo"].badges
    assert roll(fight, "save Bo successes=3").target == 3
    assert not fight["Bo"].conditions


def test_an_immune_target_rolls_nothing_and_gains_nothing():
    outcome = dojo("set Bo immune=immobilized").do(inflict("immobilized", "dice=S,S"))
    assert "immune" in str(outcome)


def test_creatures_with_only_names_can_be_inflicted_upon():
    fight = play("l5r", "add Aki", "add Bo", inflict("prone", "successes=2 saved=no"))
    assert fight["Bo"].conditions == {"prone"}


def test_force_overrules_what_a_method_needs():
    assert dojo(inflict("prone", f"force {LANDS}"))["Bo"].conditions == {"prone"}


def test_methods_lists_all_nine_with_why_each_is_closed():
    said = str(dojo().do("methods Aki Bo"))
    assert (said.count("Open:"), said.count("Closed:")) == (1, 8)
    assert 'how="an arm lock"' in said
    assert "Snaring weapon" in said
