import pytest
from kit import do, refused, roll
from l5r.dojo import LANDS, ROUND, START, dojo, holding, inflict


def is_holding(fight):
    return any("sustaining" in chip.conditions for chip in fight["Aki"].chips)


@pytest.mark.parametrize(("condition", "ring"), [("immobilized", "water"), ("prone", "earth")])
def test_a_sustained_condition_carries_on_with_no_roll(condition, ring):
    fight = dojo(f"stance Aki {ring}", START, inflict(condition, f"sustain {LANDS}"), *ROUND * 2)
    assert condition in fight["Bo"].conditions


@pytest.mark.parametrize(
    ("condition", "ring", "options"),
    [("dazed", "fire", ""), ("disoriented", "air", ""), ("silenced", "void", "method=scheme")],
)
def test_some_methods_cannot_be_sustained(condition, ring, options):
    fight = dojo(f"stance Aki {ring}", "apply immobilized Bo")
    assert "cannot be sustained" in refused(fight, inflict(condition, f"sustain {options}"))


def test_a_gag_is_sustained_only_on_one_immobilized_by_whatever_cause():
    fight, gag = dojo(START, "stance Aki void"), inflict("silenced", f"sustain {LANDS}")
    assert "immobilized" in refused(fight, gag)
    do(fight, 'apply immobilized Bo from="a net"', gag, *ROUND)
    assert fight["Bo"].conditions == {"silenced"}


def test_a_holder_cannot_gag_its_own_captive_but_can_shout_it_down():
    fight = holding(*ROUND, "stance Aki void")
    assert "sustaining" in refused(fight, inflict("silenced", "sustain"))
    fight.do(inflict("silenced", f"method=scheme {LANDS}"))
    assert "silenced" in fight["Bo"].conditions


def test_a_holder_neither_attacks_nor_maneuvers_but_may_change_stance():
    fight = holding(*ROUND, "stance Aki air")
    for line in ("attack Aki Cho", "act Aki movement", "move Aki 2"):
        assert "sustaining" in refused(fight, line)


def test_a_held_condition_cannot_be_removed():
    fight = holding()
    assert "sustains" in refused(fight, "remove immobilized Bo")
    fight.do("remove immobilized Bo force")
    assert not is_holding(fight)


def test_an_escape_ends_the_condition_at_once_and_costs_no_action():
    fight = holding("next", "escape Bo dice=S,S", "move Bo 2")
    assert not fight["Bo"].conditions
    assert not is_holding(fight)


def test_an_escape_is_offered_and_never_rolled_unasked():
    fight = holding()
    outcome = fight.do("next")
    assert ("may try to escape" in str(outcome), outcome.rolls) == (True, [])
    assert (fight["Bo"].card.offers, fight["Aki"].card.offers) == (["escape"], ["release"])


def test_an_escape_comes_once_in_each_own_turn_for_each_hold():
    fight = holding("apply silenced Bo from=Cho sustain")
    assert "not bo's turn" in refused(fight, "escape Bo")
    do(fight, "next", "escape Bo immobilized dice=-,-")
    assert "already" in refused(fight, "escape Bo immobilized")
    assert "silenced" in roll(fight, "escape Bo dice=-,-").what
    do(fight, *ROUND, "escape Bo immobilized dice=S,S")
    assert fight["Bo"].conditions == {"silenced"}


def test_an_escape_keeps_the_first_increase_and_takes_the_present_stance():
    fight = dojo("stance Aki earth", inflict("prone", "sustain successes=4,0"), "stance Bo fire")
    assert roll(fight, "escape Bo dice=-,-").target == 4


def test_there_is_no_escaping_what_nobody_sustains():
    fight = dojo("apply immobilized Bo")
    assert "nobody" in refused(fight, "escape Bo")
    assert fight["Bo"].card.offers == []


def test_letting_go_leaves_the_condition_to_lapse():
    fight = holding("release Aki", "next")
    assert "immobilized" in fight["Bo"].conditions
    fight.do("next")
    assert not fight["Bo"].conditions


@pytest.mark.parametrize(
    "line",
    [
        "move Aki 1",
        "damage Aki 9",
        "apply unconscious Aki",
        "dismiss Aki",
        "critical Aki 16 resist=no",
        "push Aki 1 by=Cho",
        "push Bo 1 by=Cho",
        "teleport Bo",
    ],
)
def test_a_hold_ends_when_the_holder_moves_drops_or_leaves(line):
    fight = holding(line)
    assert "immobilized" in fight["Bo"].conditions
    assert "nobody" in refused(fight, "escape Bo")


def test_a_push_that_does_not_part_them_keeps_the_hold():
    assert is_holding(holding("push Bo 1 by=Cho apart=no"))


def test_a_hold_ends_with_its_captive_or_with_the_fight():
    assert not is_holding(holding("dismiss Bo"))
    assert not is_holding(holding("finish"))


def test_a_hold_takes_over_a_copy_that_nobody_holds():
    fight = dojo("apply immobilized,dazed Bo", START, inflict("immobilized", f"sustain {LANDS}"))
    do(fight, *ROUND)
    assert fight["Bo"].conditions == {"immobilized"}


def test_a_hold_settled_at_the_table_has_the_stated_tn():
    fight = dojo("stance Bo water", "apply immobilized Bo from=Aki sustain tn=2")
    assert roll(fight, "escape Bo dice=-,-").target == 2
    assert "sustain" in refused(fight, "apply dazed Bo from=Cho sustain")
