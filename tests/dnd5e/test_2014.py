"""The 2014 rules, as an overlay."""

import pytest
from dnd5e.dungeon import ROUND, has, lean, scene, stat, swing
from kit import do, refused, roll

from saveends.encounter import Encounter


def older(*lines):
    return scene(*lines, rules=["2014"])


@pytest.mark.parametrize(
    ("level", "expected"),
    [
        (1, (-1, 40, 0, 0, 80)),
        (2, (-1, 20, 0, 0, 80)),
        (3, (-1, 20, -1, -1, 80)),
        (4, (-1, 20, -1, -1, 40)),
        (5, (-1, 0, -1, -1, 40)),
    ],
)
def test_exhaustions_levels_add_in_turn(level, expected):
    fight = older(f"apply exhaustion Lug amount={level}")
    check, attack, save = (
        lean(fight, it) for it in ("check Lug str", "attack Lug Hale", "save Lug str")
    )
    assert (
        check,
        stat(fight, "Lug", "speed"),
        attack,
        save,
        stat(fight, "Lug", "max-hp"),
    ) == expected
    assert roll(fight, "check Lug dex dice=9,9").total == 9


def test_exhaustion_kills_at_6_and_gives_the_maximum_back_below_4():
    assert older("apply exhaustion Lug amount=6")["Lug"].dead
    assert stat(older("apply exhaustion Lug amount=4", "rest long"), "Lug") == 80


def test_the_grappled_attack_anyone_as_well_as_ever():
    assert swing(older("apply grappled Hale from=Odile")) == 0


@pytest.mark.parametrize(("face", "lands"), [(11, True), (12, False)])
def test_a_grapple_or_a_shove_is_a_contest_that_a_tie_does_not_win(face, lands):
    fight = older(f"grapple Hale Lug dice=10,{face}", f"shove Hale Lug prone dice=10,{face}")
    assert has(fight, "Lug") == ({"grappled", "prone"} if lands else set())


@pytest.mark.parametrize(("face", "free"), [(13, True), (12, False)])
def test_so_is_an_escape(face, free):
    fight = older("grapple Hale Lug dice=20,1", f"escape Lug dice={face},10")
    assert ("grappled" not in has(fight, "Lug")) == free


def test_the_surprised_cannot_move_act_or_react_until_their_first_turn_ends():
    assert lean(older(), "start surprised=Hale") == 0
    fight = older("start order=Hale,Odile,Lug surprised=Odile")
    assert "surprised" in refused(fight, "act Odile reaction")
    fight.do("next")
    assert all("surprised" in refused(fight, it) for it in ("move Odile 5", "act Odile action"))
    do(fight, "next", "act Odile reaction", *ROUND)


def test_the_stunned_cannot_move_but_can_speak():
    fight = older("apply stunned Lug", "act Lug speak")
    assert "stunned" in refused(fight, "move Lug 5")


@pytest.mark.parametrize("name", ["incapacitated", "invisible"])
def test_no_condition_bears_on_initiative_of_itself(name):
    assert lean(older(f"apply {name} Hale"), "start") == 0


def test_the_dc_of_concentration_has_no_cap():
    assert [
        it.target for it in older("apply concentration Lug").do("damage Lug 70 dice=5").rolls
    ] == [35]


def test_a_saved_fight_keeps_the_overlay():
    assert "surprised" in Encounter.from_json(older().to_json()).book.names
