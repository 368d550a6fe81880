"""Auras and zones, whose members the table states."""

import json

import pytest
from brewing import aura, condition, feature, imply, lost, modify, react, skirmish
from kit import do, play, refused

from saveends.basics.errors import InvalidCommand, SaveEndsError
from saveends.encounter import Encounter

SLOW = modify("speed", add=-1)
FIRE = '"Any creature who starts their turn in the area takes 2 fire damage."'


def reeking(*rules, then=("enter Ash Reek",)):
    return skirmish(feature("Reek", aura(*rules)), 'trait Cur Reek "It is so."', *then)


def speeds(fight, *names):
    return [fight[name].stats["speed"] for name in names]


@pytest.mark.parametrize(
    "ending",
    [
        "leave Ash Reek",
        "damage Cur 99",
        "dismiss Cur",
        "reading Cur Reek off",
        "trait Cur Reek",
        "finish",
        "undo",
    ],
)
def test_an_aura_bears_on_those_inside_until_they_leave_or_it_ends(ending):
    fight = reeking(SLOW, then=["start order=Ash,Cur", "enter Ash Reek"])
    assert speeds(fight, "Ash", "Bo", "Cur") == [5, 6, 6]
    assert fight.do(ending) and speeds(fight, "Ash") == [6]


def test_the_aura_of_a_condition_ends_with_it():
    fight = skirmish(condition(aura(SLOW)), "apply odd Cur", "enter Ash odd")
    assert speeds(fight, "Ash") == [5]
    assert fight.do("remove odd Cur") and speeds(fight, "Ash") == [6]


def test_those_inside_have_what_it_implies_from_its_owner():
    fight = reeking(imply("frightened"))
    assert "Frightened (Ash)" in str(fight.do("attack Ash Cur bonus=0 t1=1 dice=5,5"))
    assert "reek" in refused(fight, "remove frightened Ash")
    assert fight.do("leave Ash Reek") and fight["Ash"].conditions == set()


def test_entering_and_starting_a_turn_can_share_one_use_a_round():
    sting = react(["entered", "turn-start"], "lose", amount=2, once="round")
    fight = reeking(sting, then=["start order=Cur,Ash", "enter Ash Reek", "leave Ash Reek"])
    do(fight, "enter Ash Reek", "next")
    assert lost(fight, "Ash") == [2]


def test_a_side_enters_without_the_auras_own_creature():
    fight = reeking(SLOW, then=["enter foes Reek"])
    assert speeds(fight, "Cur", "Dog") == [6, 5]
    assert "reek" in refused(fight, "enter Cur Reek")


def test_of_picks_among_several():
    fight = reeking(SLOW, then=['trait Dog Reek "It is so."'])
    with pytest.raises(InvalidCommand, match="Cur or Dog"):
        fight.do("enter Ash Reek")
    do(fight, "enter Ash Reek of=Dog", "damage Cur 99")
    assert speeds(fight, "Ash") == [5]


@pytest.mark.parametrize("ending", ["damage Dog 99", "dismiss Dog"])
def test_a_zone_outlasts_its_maker(ending):
    fight = skirmish("", f"area Embers {FIRE} of=Dog", "start order=Cur,Ash", "enter Ash Embers")
    do(fight, ending, "next")
    assert lost(fight, "Ash") == [2]


def test_a_zone_that_is_timed_on_the_dead_ends_with_the_round():
    fight = skirmish("", "dismiss Bo", "start order=Dog,Ash,Cur")
    do(fight, f"area Embers {FIRE} of=Dog until=start:Dog", "enter Ash Embers", "damage Dog 99")
    do(fight, "next", "next", "next")
    assert (fight.round, fight["Ash"].chips) == (2, [])


def test_the_dying_can_leave_a_zone():
    text = feature("Ooze", react("died", "area", rules=[SLOW]))
    fight = skirmish(text, 'trait Cur Ooze "It is so."', "damage Cur 99", "enter Ash Ooze")
    assert speeds(fight, "Ash") == [5]


def test_nobodys_zone_until_the_end_of_the_turn_ends_with_the_open_turn():
    fight = skirmish("", "start order=Cur,Bo", f"area Embers {FIRE} until=eot", "enter Bo Embers")
    assert fight.do("next") and lost(fight, "Bo") == [0]


@pytest.mark.parametrize("until", ["save", "save-ends"])
def test_no_save_ends_an_area(until):
    with pytest.raises(InvalidCommand, match="No save"):
        skirmish("", f"area Embers {FIRE} until={until}")


def test_a_saved_area_whose_owner_is_missing_is_refused_on_opening():
    saved = skirmish("", f"area Embers {FIRE} of=Dog").to_json()
    assert Encounter.from_json(saved).do("enter Ash Embers")
    damaged = json.dumps(json.loads(saved)).replace('"owner": "Dog"', '"owner": "Elk"')
    with pytest.raises(SaveEndsError, match="Elk"):
        Encounter.from_json(damaged)


def test_a_party_leaves_its_areas_behind():
    fight = play("draw-steel")
    fight.add_party(skirmish("", f"area Embers {FIRE}", "enter Ash Embers"))
    assert fight["Ash"].chips == []
