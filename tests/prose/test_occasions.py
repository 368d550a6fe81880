"""Printed text about what only the table sees: deeds, things on the map, hiding and teleports."""

import pytest
from kit import creature, do, refused, said, state
from prose.test_kinds import PROSE, START, bog, health, knack, lash

from saveends.rules.prose.readings import Speaker

LASH = "use Warden Lash Ana tier=1"
JAB = 'attack {} Warden t1="1 damage" t2="5 damage" t3="9 damage" bonus=0 dice=6,6'


def test_the_table_tells_of_a_touch_as_often_as_it_happens():
    fight = bog(knack("Any creature who touches the warden takes 3 fire damage."))
    before = state(fight)
    assert "touches the warden" in said(fight, "enter Ana Knack")
    do(fight, "undo")
    assert state(fight) == before
    do(fight, "enter Ana Knack", "enter Ana Knack")
    assert health(fight, "Ana") == [24]


def test_a_deed_that_is_told_may_be_listed_with_one_that_is_logged():
    text = (
        "Whenever an enemy touches the warden or uses a melee ability against them, that enemy"
        " takes 2 damage."
    )
    fight = bog(knack(text), "enter Ana,Imp Knack", JAB.format("Bo"))
    assert health(fight, "Ana", "Imp", "Bo") == [28, 30, 28]


def test_a_pit_is_there_for_as_long_as_its_text_says():
    text = (
        "The warden opens a pit until the end of the round. Any creature who falls into the pit"
        " takes 4 damage and is knocked prone."
    )
    fight = bog(lash(text), START, LASH, "enter Bo Lash")
    assert (health(fight, "Bo"), creature(fight, "Bo").conditions) == ([26], ("prone",))
    do(fight, *["next"] * 4)
    assert "lash" in refused(fight, "enter Bo Lash")


def test_the_table_says_where_a_turn_has_ended():
    fight = bog(knack("If the warden ends their turn in water, they regain 5 Stamina."), START)
    do(fight, "damage Warden 10", "next")
    assert health(fight, "Warden") == [20]
    do(fight, "undo", "next given=Knack")
    assert health(fight, "Warden") == [25]


def test_a_thing_that_is_destroyed_hurts_whoever_the_table_names():
    text = (
        "The warden plants a totem. When the totem is destroyed, each enemy within 2 squares of it"
        " takes 5 damage."
    )
    fight = bog(lash(text), START, LASH, "next", "resolve Warden on=Bo,Imp")
    assert health(fight, "Bo", "Imp") == [25, 30]


def test_a_bomb_goes_off_at_the_time_that_the_sentence_before_gives():
    text = (
        "At the end of the round, the gourd explodes. Each enemy within 2 squares of the gourd"
        " takes 6 damage."
    )
    fight = bog(lash(text), START, LASH)
    assert not creature(fight, "Warden").pending
    do(fight, *["next"] * 4, "resolve Warden on=Bo")
    assert health(fight, "Bo") == [24]


@pytest.mark.parametrize(
    ("life", "first", "second"),
    [("until the end of the round", ("weakened",), ()), ("until it is blown away", (), ())],
)
def test_a_result_lasts_as_long_as_the_thing_that_its_ability_makes(life, first, second):
    fog = lash(
        f"A fog that lingers {life} rolls in.", "the target is weakened until the fog clears"
    )
    fight = bog(fog, START, LASH, "next")
    assert creature(fight, "Ana").conditions == first
    do(fight, *["next"] * 3)
    assert creature(fight, "Ana").conditions == second


def test_a_thing_has_an_aura():
    text = (
        "The warden plants a totem. Each ally within 2 squares of the totem has damage immunity 2."
    )
    fight = bog(lash(text), LASH, "enter Imp,Bo Lash", "damage Imp,Bo 5")
    assert health(fight, "Imp", "Bo") == [27, 25]


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("trait", "Whenever an enemy touches the warden, they regain 5 Stamina."),
        ("rider", "The ground shakes. Any creature who is pushed into a wall takes 3 damage."),
        ("trait", "The warden can jump 3 squares and doesn't provoke opportunity attacks."),
        ("rider", "A wall rises for 2 rounds. Any creature who touches the wall takes 3 damage."),
        ("rider", "The warden leaps 5 squares along with each creature they have grabbed."),
        ("trait", "Any creature who touches an ally takes 3 damage."),
        ("rider", "The warden hums. Any creature who touches the warden takes 3 damage."),
        ("rider", "The warden hums. When the hero is destroyed, each adjacent enemy is prone."),
    ],
)
def test_a_deed_whose_creature_or_time_is_unsure_is_only_shown(kind, text):
    assert not PROSE.read(text, kind, Speaker("Bog Warden")).understood


def test_the_target_is_not_taken_for_that_of_a_later_strike():
    text = "The warden gains an edge on their next strike, and the target is slowed (save ends)."
    assert creature(bog(lash(text), LASH), "Ana").conditions == ("slowed",)


def test_one_area_is_not_both_stood_in_and_told_of():
    text = (
        "The warden opens a pit. Any enemy in the area takes a bane on strikes. Any creature who"
        " falls into the pit takes 4 damage."
    )
    assert "falls into" in PROSE.read(text, "rider", Speaker("Bog Warden")).shown


def test_an_area_conceals_only_those_whom_its_text_names():
    text = (
        "Until the end of the round, the area provides concealment for the warden and their allies."
    )
    fight = bog(lash(text), START, LASH, "enter Warden,Bo Lash", "next", JAB.format("Ana"))
    assert health(fight, "Warden") == [29]
    do(fight, "next", "next", JAB.format("Imp").replace("Warden", "Bo"))
    assert health(fight, "Bo") == [25]


def test_a_creature_is_hidden_from_one_enemy_and_not_from_the_rest():
    text = "The warden is hidden from the target until the end of the round."
    fight = bog(lash(text), START, LASH, "next")
    assert "hidden from" in refused(fight, JAB.format("Ana"))
    do(fight, JAB.format("Ana") + " area", "next", JAB.format("Bo"))
    assert health(fight, "Warden") == [20]


def test_a_seeker_finds_only_those_whom_its_trait_names():
    fight = bog(knack("Any bleeding creature can't be hidden from the warden."), "hide Ana")
    assert "only with an area" in refused(fight, "free-strike Warden Ana")
    do(fight, "apply bleeding Ana", "free-strike Warden Ana")
    assert "only with an area" in refused(fight, "free-strike Imp Ana")


@pytest.mark.parametrize(
    ("line", "left"),
    [
        ('trait Ana Eyes "Ana has speed 5."', 29),
        ('trait Ana Eyes "Ana can see invisible creatures."', 25),
        ('trait Warden Glow "The warden can\'t become invisible."', 25),
    ],
)
def test_invisibility_is_no_help_against_one_who_sees_through_it(line, left):
    fight = bog(knack("The warden is invisible."), line, JAB.format("Ana"))
    assert health(fight, "Warden") == [left]


def test_what_holds_during_a_move_counts_only_when_the_table_says():
    text = "The warden shifts up to 3 squares and has damage immunity 4 during this movement."
    fight = bog(lash(text), START, LASH, "damage Warden 5", "damage Warden 5 given=Lash")
    assert health(fight, "Warden") == [24]


def test_a_creature_that_provokes_no_opportunity_attack_can_still_be_struck():
    fight = bog(knack("The warden never provokes opportunity attacks."))
    assert "never provokes" in refused(fight, "free-strike Ana Warden opportunity tier=1")
    do(fight, "free-strike Ana Warden tier=1")


def test_a_teleport_ends_a_hold_and_is_offered_only_to_one_who_is_held():
    fight = bog(lash("The warden teleports up to 3 squares."), "apply restrained Warden", LASH)
    assert creature(fight, "Warden").conditions == ()
    fight = bog(lash("The warden can teleport up to 3 squares."), LASH)
    assert not creature(fight, "Warden").pending
    do(fight, "apply grabbed Warden from=Bo", LASH, "resolve Warden")
    assert creature(fight, "Warden").conditions == ()


def test_a_teleport_that_is_one_of_two_ways_to_move_is_left_to_the_table():
    text = "The warden shifts 2 squares or teleports up to 3 squares."
    assert not PROSE.read(text, "rider", Speaker("Bog Warden")).understood


def test_a_bomb_that_reaches_nobody_does_not_go_off_again():
    text = "At the end of the round, the gourd bursts. Each enemy adjacent to it takes 6 damage."
    fight = bog(lash(text), START, LASH, *["next"] * 4, "resolve Warden skip", *["next"] * 4)
    assert not creature(fight, "Warden").pending


def test_a_creature_is_not_freed_if_nobody_spends_the_action():
    text = "An adjacent creature can use a maneuver to free a target restrained this way."
    fight = bog(lash(text, "restrained (save ends)"), START, LASH, "next", "next saved=no")
    assert creature(fight, "Ana").pending
    do(fight, "resolve Ana choose=on:nobody")
    assert (creature(fight, "Ana").conditions, creature(fight, "Ana").pending) == (
        ("restrained",),
        [],
    )


def test_what_follows_the_speakers_own_deed_is_offered_and_never_taken_unasked():
    text = "Whenever the warden eats a corpse, they regain 5 Stamina."
    fight = bog(knack(text), "damage Warden 9", START)
    assert health(fight, "Warden") == [21]
    do(fight, "resolve Warden")
    assert health(fight, "Warden") == [26]
