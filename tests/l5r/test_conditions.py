import pytest
from kit import do, refused, roll
from l5r.dojo import ROUND, START, dojo

TYPES = ("attack", "scheme", "movement", "support")


@pytest.mark.parametrize(
    ("condition", "tns"),
    [("dazed", [3, 3, 1, 1]), ("disoriented", [1, 1, 3, 3]), ("silenced", [1, 4, 1, 1])],
)
def test_a_condition_raises_the_tn_of_its_own_types_of_action(condition, tns):
    fight = dojo(f"apply {condition} Aki")
    lines = [f"check Aki games tn=1 action={kind} dice=-,-" for kind in TYPES]
    assert [roll(fight, line).target for line in lines] == tns


@pytest.mark.parametrize(
    ("condition", "lingers"),
    [
        ("dazed", ["attack", "scheme"]),
        ("disoriented", ["movement", "support"]),
        ("immobilized", ["movement"]),
        ("prone", ["movement"]),
        ("silenced", ["scheme"]),
    ],
)
def test_a_condition_lapses_after_an_own_turn_without_its_types_of_action(condition, lingers):
    def stays(kind):
        fight = dojo(START, f"apply {condition} Aki", f"act Aki {kind} force", "next")
        return condition in fight["Aki"].conditions

    assert list(filter(stays, TYPES)) == lingers


def test_another_creatures_turn_lapses_nothing():
    assert dojo(START, "apply dazed Cho", "next", "next")["Cho"].conditions == {"dazed"}


def test_a_repeat_changes_nothing():
    fight = dojo("apply dazed Aki from=Bo", "apply dazed Aki from=Cho")
    assert len(fight["Aki"].chips) == 1


@pytest.mark.parametrize("until", ["rounds:2", "removed"])
def test_a_stated_duration_takes_the_place_of_the_lapse(until):
    assert dojo(START, f"apply dazed Aki until={until}", *ROUND)["Aki"].conditions == {"dazed"}


def test_in_remind_mode_a_lapse_waits_as_a_badge():
    fight = dojo("mode remind", START, "apply dazed Aki", "next")
    assert fight["Aki"].conditions and fight["Aki"].badges
    fight.do("resolve Aki")
    assert not fight["Aki"].conditions


@pytest.mark.parametrize("line", ["move Aki 1", "act Aki movement", "stance Aki air"])
def test_the_immobilized_neither_move_nor_change_stance(line):
    assert "immobilized" in refused(dojo(START, "apply immobilized Aki"), line)


def test_the_prone_move_one_band_a_turn_and_the_free_band_does_not_keep_them_down():
    fight = dojo(START, "lie Aki", "move Aki 1")
    assert "prone" in refused(fight, "move Aki 1")
    assert "prone" in refused(fight, "stand Aki")
    fight.do("next")
    assert not fight["Aki"].conditions


def test_an_invocation_is_harder_for_the_silenced_and_keeps_them_so():
    fight = dojo(START, "apply silenced Aki")
    assert roll(fight, "check Aki theology tn=1 invocation dice=-,-").target == 4
    do(fight, *ROUND)
    assert "silenced" in fight["Aki"].conditions
    fight.do("next")
    assert not fight["Aki"].conditions


def test_compromised_lasts_while_strife_is_above_composure():
    assert not dojo("strife Aki 8")["Aki"].conditions
    assert dojo("strife Aki 9")["Aki"].conditions == {"compromised"}
    assert not dojo("strife Aki 9", "strife Aki -1")["Aki"].conditions


def test_the_compromised_keep_no_die_with_strife():
    fight = dojo("set Aki strife=9")
    assert roll(fight, "check Aki fitness tn=1 dice=ET,ST").total == 0
    assert "compromised" in refused(fight, "check Aki fitness tn=1 keep=1 dice=ET,S")


def test_the_incapacitated_take_no_action_that_needs_a_check():
    fight = dojo("set Aki fatigue=9")
    for line in ("attack Aki Bo", "act Aki attack", "guard Aki"):
        assert "incapacitated" in refused(fight, line)
    fight.do("calming-breath Aki")
    assert not fight["Aki"].conditions


def test_damage_to_the_incapacitated_is_a_critical_strike_and_knocks_them_out():
    fight = dojo("set Aki fatigue=9", "attack Bo Aki dice=S,S,-,-")
    assert fight["Aki"].conditions == {"incapacitated", "severely-wounded", "unconscious"}
    assert fight["Aki"].stats["fatigue"] == 9


def test_a_minion_is_out_when_incapacitated():
    assert dojo("set Bo kind=minion", "damage Bo 9")["Bo"].dead


def test_the_unconscious_neither_move_nor_act_but_still_resist_worse_critical_strikes():
    fight = dojo("apply unconscious Aki")
    assert "unconscious" in refused(fight, "move Aki 1")
    assert "unconscious" in refused(fight, "act Aki support")
    fight.do("critical Aki 3 dice=S,-")
    assert "dying" in fight["Aki"].conditions


@pytest.mark.parametrize(("wound", "tn"), [("lightly-wounded", 2), ("severely-wounded", 4)])
def test_a_wound_hinders_only_its_ring(wound, tn):
    fight, line = dojo(f"apply {wound} Aki ring=fire"), "check Aki fitness tn=1 dice=-,-"
    assert roll(fight, line).target == 1
    fight.do("stance Aki fire")
    assert roll(fight, line).target == tn


def test_a_second_light_wound_on_a_ring_is_severe():
    fight = dojo("apply lightly-wounded Aki", "apply lightly-wounded Aki ring=air")
    fight.do("critical Aki 3 resist=no")
    labels = [chip.label for chip in fight["Aki"].chips]
    assert labels == ["lightly wounded (air)", "severely wounded (water)"]


def test_bleeding_costs_fatigue_for_kept_strife_past_armor_even_in_void_stance():
    fight = dojo("set Bo armor=5", "apply bleeding Bo", "check Bo fitness tn=1 dice=ST,ST")
    assert fight["Bo"].stats["fatigue"] == 2


def test_burning_hurts_after_each_action_but_not_a_free_move():
    fight = dojo("set Aki armor=5", "apply burning Aki", "move Aki 1", "act Aki support")
    assert (fight["Aki"].stats["fatigue"], fight["Aki"].stats["strife"]) == (3, 3)


def test_the_dying_die_as_their_last_turn_ends():
    fight = dojo(START, "apply dying Bo until=rounds:2", *ROUND, "next")
    assert not fight["Bo"].dead
    fight.do("next")
    assert fight["Bo"].dead


def test_the_end_of_a_fight_spares_wounds_and_dying():
    fight = dojo(START, "apply dazed Bo", "critical Bo 12 resist=no", "finish")
    assert fight["Bo"].conditions == {"severely-wounded", "bleeding", "dying"}
