"""What the table is asked when an ability has several targets, and what the players hear."""

import pytest
from heroic import party
from kit import do

from saveends import NeedsInput
from saveends.views.audience import ROOM

TWO = 'attack Ash Troll,Newt t2="5 damage; M < 2 prone" tier=2'


def question(fight, line, *answers):
    with pytest.raises(NeedsInput) as asked:
        fight.do(line, answers, asks=True)
    return asked.value.question


def stamina(fight):
    return [fight[it].stats["stamina"] for it in ("Troll", "Newt")]


def test_a_hero_with_several_targets_is_asked_who_gets_its_surges(begun):
    begun.do("counter Ash surges 2")
    assert question(begun, f"{TWO} surges=2").options == ("Troll", "Newt")
    begun.do(f"{TWO} surges=2", ["Newt"], asks=True)
    assert stamina(begun) == [75, 3]


def test_surges_go_to_the_first_target_if_nobody_is_asked(begun):
    do(begun, "counter Ash surges 2", f"{TWO} surges=2")
    assert stamina(begun) == [71, 7]


def test_surges_that_are_given_by_target_raise_no_question(begun):
    begun.do("counter Ash surges 2")
    begun.do(f"{TWO} surges=0,2", asks=True)
    assert stamina(begun) == [75, 3]


def test_surges_for_potency_are_aimed_in_the_same_way(begun):
    begun.do("counter Ash surges 2")
    line = 'attack Ash Newt,Troll t2="5 damage; M < 2 prone" tier=2 surges-potency'
    begun.do(line, ["Troll"], asks=True)
    assert "prone" in begun["Troll"].conditions


def test_a_question_about_one_target_says_what_will_happen_to_it(fight):
    result = "one target is grabbed; one target is pushed up to 2 squares"
    line = f'attack Troll Ash,Wren t2="{result}" tier=2'
    assert question(fight, line).text == "Which one of Troll's targets is grabbed?"
    assert question(fight, line, "Ash").text.endswith(" is pushed up to 2 squares?")


def test_a_squads_proviso_is_assumed_once_however_many_targets_it_has(fight):
    still = "If the rat doesn't use a move action this turn, this ability gains an edge."
    outcome = do(
        fight,
        "add Rat minion count=4 stamina=3 free-strike=1",
        f'ability Rats Spit ranged bonus=2 t2="2 damage" effect="{still}"',
        "use Rats Spit Ash:2,Wren:2 dice=5,5",
    )
    assert str(outcome).count("this does not apply") == 1


def test_the_players_hear_of_a_heros_critical_hit_and_not_of_a_foes(begun):
    do(begun, 'attack Ash Troll t3="1 damage" dice=10,10', "next")
    begun.do('attack Troll Ash t3="1 damage" dice=10,10')
    heard = [it.sentence for it in begun.view(ROOM).log() if "critical" in it.sentence]
    assert heard == ["A critical hit gives Ash another main action."]


def test_the_players_hear_that_a_prayer_has_earned_its_effect(fight):
    do(fight, "set Wren resource=piety domains=sun", "start order=Ash,Wren,Troll,Newt")
    fight.do("next choose=pray:yes dice=3")
    assert any("prayer effect" in it.sentence for it in fight.view(ROOM).log())


def test_players_are_told_that_a_foe_is_pushed_but_not_its_stability():
    fight = party("", "set Troll stability=1", "knockback Ash Troll tier=3")
    assert fight.view(ROOM).log()[-1].sentence == "Troll is pushed 2."
