"""Wordings that are easily read too freely: choices, limits, and rules that look like scenery."""

import pytest
from kit import creature, do, play, roll

from saveends.encounter import Encounter
from saveends.games.draw_steel.prose.reader import DrawSteelProse
from saveends.rules.prose.readings import Speaker

PROSE = DrawSteelProse.of(Encounter("draw-steel")._fight.book)
SHEET = "stamina=30 speed=5 size=1M stability=0 might=0 free-strike=3"


def read(text, kind="rider"):
    return PROSE.read(text, kind, Speaker("Bog Warden"))


def bog(effect="The warden hums.", trait=None):
    fight = play(
        "draw-steel", f"add Warden npc {SHEET}", f"add Imp npc {SHEET}", f"add Ana pc {SHEET}"
    )
    do(fight, f'ability Warden Lash roll=no effect="{effect}"')
    if trait:
        do(fight, f'trait Warden Knack "{trait}"')
    do(fight, "start order=Warden,Ana,Imp")
    return fight


@pytest.mark.parametrize(("option", "health"), [("strike", 27), ("Sting", 25)])
def test_of_two_actions_that_are_offered_only_one_is_taken(option, health):
    fight = bog("The warden can either make a free strike or use Sting.")
    do(fight, 'ability Warden Sting roll=no effect="The target takes 5 damage."')
    do(fight, "use Warden Lash", f"resolve Warden choose=option:{option}", "resolve Warden on=Ana")
    assert creature(fight, "Ana").health == health
    assert not creature(fight, "Warden").pending


def test_a_choice_of_offers_can_be_declined():
    fight = bog("The target can make a free strike or use a maneuver.")
    do(fight, "use Warden Lash Imp", "resolve Warden skip")
    assert not creature(fight, "Imp").pending


def test_one_kind_of_creature_or_another_is_summoned():
    (rule,) = read("The warden summons two leeches or three newts into unoccupied spaces.").rules
    assert (rule.do, rule.optional) == ("choose", True)
    assert [(it.text, it.amount) for it in rule.rules] == [("leeches", 2), ("newts", 3)]


def test_a_limit_on_two_triggers_is_one_limit():
    fight = bog(
        trait="Once per turn, when the warden force moves a creature or shifts,"
        " they can make a free strike."
    )
    do(fight, "push Ana 1 by=Warden", "resolve Warden on=Ana", "move Warden 1 shift")
    assert creature(fight, "Ana").health == 27
    assert not creature(fight, "Warden").pending


@pytest.mark.parametrize(("given", "health"), [("", 30), (" given=Lash", 26)])
def test_what_depends_on_the_next_turn_is_over_after_it(given, health):
    fight = bog("A target who starts their next turn adjacent to two or more imps takes 4 damage.")
    do(fight, "use Warden Lash Ana")
    assert creature(fight, "Ana").effects
    do(fight, f"next{given}")
    assert creature(fight, "Ana").health == health
    assert not creature(fight, "Ana").effects


@pytest.mark.parametrize(
    "crowd", ["with two or more wardens adjacent to them", "with three or more wardens nearby"]
)
def test_what_takes_a_crowd_happens_once_however_many_are_in_it(crowd):
    text = f"Any enemy {crowd} takes 2 damage at the start of each of their turns."
    fight = bog(trait=text)
    do(fight, f'trait Imp Knack "{text}"', "enter Ana Knack of=Warden", "enter Ana Knack of=Imp")
    do(fight, "next")
    assert creature(fight, "Ana").health == 28
    do(fight, "leave Ana Knack of=Warden", "next", "next", "next")
    assert creature(fight, "Ana").health == 26


def test_every_minion_in_an_attack_gains_what_the_ability_gives_its_user():
    fight = play(
        "draw-steel",
        f"add Ana pc {SHEET}",
        "add Newt minion count=3 stamina=4 free-strike=2 group=Newts",
    )
    effect = (
        "The newt has a +2 bonus to speed until the end of the round. The target takes 1 damage."
    )
    do(fight, f'ability Newts Nip bonus=0 t1="1 damage" effect="{effect}"')
    do(fight, "start order=Newts,Ana", "use Newts Nip Ana:2 tier=1")
    assert [len(creature(fight, f"Newt{n}").effects) for n in (1, 2, 3)] == [1, 1, 0]
    assert creature(fight, "Ana").health == 30 - (1 + 2) - 1


def test_one_who_cannot_hide_is_not_hidden_by_an_offer():
    fight = bog("The target can't hide (save ends). The target can attempt to hide.")
    do(fight, "use Warden Lash Imp")
    assert creature(fight, "Warden").pending
    do(fight, "resolve Warden")
    assert "hidden" not in creature(fight, "Imp").conditions


def test_a_chorus_is_not_offered_again_to_one_who_has_yet_to_answer():
    fight = bog()
    text = "If any target hasn't used their own Croak maneuver on this turn, they can use it."
    do(fight, f"add Toad npc {SHEET}")
    do(fight, f'ability Warden,Imp,Toad Croak area roll=no action=maneuver effect="{text}"')
    do(fight, "use Warden Croak Imp,Toad", "resolve Imp on=Toad")
    assert len(creature(fight, "Toad").pending) == 1


def test_an_ability_that_ends_effects_spares_its_own_gift():
    fight = bog(
        "The target has a +2 bonus to speed (EoT). The target ends any effect on them that can be"
        " ended by a saving throw or that ends at the end of their turn."
    )
    do(fight, "apply dazed Imp until=save", "use Warden Lash Imp")
    assert [it.text for it in creature(fight, "Imp").effects] == ["+2 speed"]


def test_allies_who_are_targets_do_not_make_a_test_that_is_for_enemies():
    fight = bog()
    text = (
        "Each target gains 2 temporary Stamina. Each enemy adjacent to a target makes a Might test."
    )
    do(
        fight,
        f'ability Warden Surge test=might t1="4 damage" t2="4 damage" t3="4 damage" effect="{text}"',
    )
    do(fight, "use Warden Surge Imp")
    assert (creature(fight, "Imp").health, creature(fight, "Imp").temp) == (30, 2)
    do(fight, "resolve Warden on=Ana dice=5,5")
    assert creature(fight, "Ana").health == 26


def test_the_table_says_which_bystanders_this_ability_gave_a_condition():
    fight = bog("Each enemy slowed by this ability takes 2 cold damage.")
    do(fight, "apply slowed Ana from=Warden", "use Warden Lash Imp")
    assert creature(fight, "Ana").health == 30
    do(fight, "resolve Warden on=Ana")
    assert creature(fight, "Ana").health == 28


def test_the_attacking_creature_is_not_taken_for_the_target():
    (rule,) = read("You push the attacking creature up to 2 squares.", "answer").rules
    assert rule.to == "named"


def test_a_recovery_that_is_spent_for_another_does_not_heal_its_owner():
    text = "You spend a Recovery and one ally regains Stamina equal to your recovery value."
    assert [it.do for it in read(text).rules] == ["give-recovery"]


@pytest.mark.parametrize(("given", "total"), [("", 8), (" given=Knack", 10)])
def test_concealment_of_one_origin_is_ignored_when_the_table_says_so(given, total):
    fight = bog(trait="The warden ignores concealment created by fog.")
    assert roll(fight, f"attack Warden Ana bonus=0 concealment dice=5,5{given}").total == total


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("rider", "The warden uses Sting. The warden hums. Neither of these abilities has a cost."),
        ("rider", "The mire lasts until the start of your next turn. At the start of your turn, each ally in the area gains 1 surge."),
        ("answer", "With a splash you become the target, if you dare. You take half the damage."),
    ],
)  # fmt: skip
def test_what_would_run_at_the_wrong_time_cost_or_creature_is_only_shown(kind, text):
    assert not read(text, kind).understood


@pytest.mark.parametrize(
    ("scene", "whole"),
    [
        ("The warden turns invisible.", False),
        ("The warden can hide in plain sight.", False),
        ("The warden has cover.", False),
        ("The warden is then destroyed.", False),
        ("The warden can teleport to a space that has cover.", True),
        ("The area provides concealment.", True),
        ("The warden shifts up to 2 squares.", True),
    ],
)
def test_words_that_change_a_roll_or_a_life_are_more_than_scenery(scene, whole):
    reading = read(f"The target takes 2 damage. {scene}")
    assert reading.understood
    assert reading.runs_whole is whole


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("rider", "The warden has an edge on their next strike, that strike deals an extra 2 damage, and the target is dazed (EoT)."),
        ("rider", "The warden chooses a creature. That creature takes 5 damage, and each enemy adjacent to them takes 2 damage."),
        ("rider", "Wind fills the area. Any creature who is blown out of it takes 3 damage."),
        ("rider", "The warden can spend 1 Malice to shift 2 squares."),
        ("rider", "Until the end of the round, they regain 3 Stamina at the end of each turn."),
        ("rider", "The warden can make a free strike against the target if they are prone."),
        ("rider", "Fire burns until the end of the round. Any enemy damaged by this ability is slowed (EoT)."),
        ("rider", "Each ally gains 2 surges before making the strike."),
        ("rider", "The warden nods at an ally. They gain 2 temporary Stamina."),
        ("rider", "If you end this charm by waking, you gain 1 surge."),
        ("rider", "Until the end of the round, whenever the target fails a saving throw, they take 2 damage."),
        ("rider", "The target is slowed until they sleep."),
        ("rider", "Three lanterns appear adjacent to the warden."),
        ("rider", "The target takes the same amount of damage."),
        ("trait", "The warden regains 2 Stamina for each Malice spent."),
    ],
)  # fmt: skip
def test_a_wording_close_to_one_that_runs_is_not_taken_for_it(kind, text):
    assert not read(text, kind).understood


def test_what_its_user_does_next_is_not_under_the_trigger_before():
    text = "Until the end of the round, any creature who strikes the warden takes 2 damage."
    fight = bog(f"{text} The warden then gains 3 temporary Stamina.")
    do(fight, "use Warden Lash")
    assert creature(fight, "Warden").temp == 3
