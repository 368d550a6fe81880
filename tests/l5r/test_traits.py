"""Traits and effects in the game's own words."""

import pytest
from kit import play, said

SHEET = "air=3 earth=3 fire=3 water=3 void=1 stance=water rank=1 armor=0 damage=4 deadliness=4"


def shrine(text, *lines):
    cast = (f"add Emi pc {SHEET}", f"add Oni {SHEET}")
    return play("l5r", *cast, f'trait Oni Knack "{text}"', *lines)


def test_an_order_to_change_a_tn_bears_on_checks_against_its_creature():
    fight = shrine("Increase the TN of Attack checks targeting the oni by 1.")
    assert fight.do("attack Emi Oni successes=0").rolls[0].target == 3
    assert fight.do("attack Oni Emi successes=0").rolls[0].target == 2


def test_a_martial_art_is_named_as_the_book_does():
    fight = shrine("Reduce the TN of the oni's Martial Arts [Unarmed] checks by 1.")
    assert fight.do("check Oni unarmed tn=3 successes=0").rolls[0].target == 2
    assert fight.do("check Oni melee tn=3 successes=0").rolls[0].target == 3


@pytest.mark.parametrize(("successes", "strife"), [(2, 1), (1, 0)])
def test_a_rule_can_wait_for_an_attack_to_succeed(successes, strife):
    fight = shrine("After the oni succeeds at an Attack check, the target receives 1 strife.")
    fight.do(f"attack Oni Emi successes={successes}")
    assert fight["Emi"].stats["strife"] == strife


def test_a_range_is_an_area_that_the_table_keeps():
    text = "Any character who starts their turn at range 0-1 of the oni receives 1 strife."
    assert shrine(text, "enter Emi Knack", "start order=Emi,Oni")["Emi"].stats["strife"] == 1


@pytest.mark.parametrize("kind", ["npc", "minion"])
def test_a_defeat_can_hurt_those_in_range(kind):
    text = "When the oni is defeated, each character at range 0-1 suffers 3 damage."
    fight = shrine(text, f"set Oni kind={kind}", "damage Oni 13", "resolve Oni on=Emi")
    assert fight["Emi"].stats["fatigue"] == 3


def test_critical_strikes_can_be_less_severe():
    fight = shrine("Reduce the severity of critical strikes the oni suffers by 2.")
    assert "severity 3" in said(fight, "critical Oni 5 successes=0")


@pytest.mark.parametrize(("kind", "fatigue"), [("physical", 3), ("supernatural", 5)])
def test_resistance_of_one_type_is_no_help_against_the_other(kind, fatigue):
    fight = shrine("+2 physical resistance", f"damage Oni 5 type={kind}")
    assert fight["Oni"].stats["fatigue"] == fatigue


def test_a_reaction_takes_no_action_and_no_check():
    jeer = 'trigger="An Attack misses you." answer="The attacker receives 2 strife."'
    fight = shrine("Big.", f"ability Oni Jeer {jeer}", "start order=Emi,Oni")
    fight.do("attack Emi Oni successes=1")
    assert len(fight.do(fight.offers()[0].command).rolls) == 1
    assert fight["Emi"].stats["strife"] == 2


def test_a_rule_can_hold_in_one_stance():
    text = "While in Fire stance, the oni deals 2 additional damage."
    fight = shrine(text, "attack Oni Emi successes=2", "set Oni stance=fire")
    fight.do("attack Oni Emi successes=2 strife=0")
    assert fight["Emi"].stats["fatigue"] == 4 + 6


def test_a_rule_can_answer_an_attack_whether_or_not_it_succeeds():
    text = "After a character performs an Attack targeting the oni, that character gains 2 strife."
    fight = shrine(text, "attack Emi Oni successes=0 strife=0")
    assert (fight["Emi"].stats["strife"], fight["Oni"].stats["strife"]) == (2, 0)
