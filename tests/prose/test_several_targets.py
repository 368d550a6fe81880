"""What text does when its ability has several targets, and each fares differently."""

import pytest
from kit import creature, do, play

SHEET = "stamina=30 speed=5 size=1M stability=0 might=0 agility=0 free-strike=3"


def bog(effect="The warden hums.", t2="2 damage; M < 1 prone", t3="3 damage"):
    """Of the warden's two foes, only Bo is weak enough to be knocked down."""
    fight = play(
        "draw-steel", f"add Warden npc {SHEET}", f"add Ana pc {SHEET}", f"add Bo pc {SHEET}"
    )
    do(fight, "set Ana might=3", "damage Warden 20")
    do(fight, f'ability Warden Lash t1="1 damage" t2="{t2}" t3="{t3}" effect="{effect}"')
    return fight


def healths(fight):
    return [creature(fight, name).health for name in ("Warden", "Ana", "Bo")]


@pytest.mark.parametrize("targets", ["Ana,Bo", "Bo,Ana"])
def test_a_condition_on_any_target_is_asked_of_each(targets):
    fight = bog("If any target is prone, the warden regains 5 Stamina.")
    do(fight, f"use Warden Lash {targets} tier=2")
    assert healths(fight) == [15, 28, 28]


@pytest.mark.parametrize("targets", ["Ana,Bo", "Bo,Ana"])
def test_an_offer_is_against_only_the_targets_that_earned_it(targets):
    fight = bog("If the target is knocked prone, the warden can make a free strike against them.")
    do(fight, f"use Warden Lash {targets} tier=2", "resolve Warden")
    assert healths(fight) == [10, 28, 25]


def test_an_outcome_against_a_later_target_counts():
    fight = bog("On a tier 3 outcome, the warden regains 5 Stamina.")
    do(fight, "use Warden Lash Ana,Bo dice=7,7 edges=0,2")
    assert healths(fight) == [15, 28, 27]


def test_what_a_tier_does_for_its_user_is_done_once():
    fight = bog(t2="2 damage; the warden regains 4 Stamina; the Director gains 1 Malice")
    do(fight, "use Warden Lash Ana,Bo tier=2")
    assert healths(fight) == [14, 28, 28]
    assert fight._fight.scene.malice == 1


def test_of_different_tiers_its_user_has_the_best():
    fight = bog(t2="2; the warden regains 4 Stamina", t3="3; the warden regains 6 Stamina")
    do(fight, "use Warden Lash Ana,Bo dice=7,7 edges=0,2")
    assert healths(fight) == [16, 28, 27]


@pytest.mark.parametrize(("target", "offered"), [("Ana", False), ("Bo", True)])
def test_nothing_is_offered_when_no_target_fits(target, offered):
    fight = bog("The warden can push a target knocked prone this way up to 2 squares.")
    do(fight, f"use Warden Lash {target} tier=2")
    assert bool(creature(fight, "Warden").pending) is offered


@pytest.mark.parametrize("whom", ["other target", "other enemy", "other creature"])
def test_others_are_not_taken_for_all_but_the_speaker(whom):
    fight = bog(f"One target is grabbed. Each {whom} takes 4 damage.")
    do(fight, "use Warden Lash Ana,Bo tier=1")
    assert healths(fight) == [10, 29, 29]


def test_this_way_means_by_this_use():
    fight = bog("A target knocked prone this way takes 4 damage.")
    do(fight, "apply prone Ana from=Warden", "use Warden Lash Ana,Bo tier=2")
    assert healths(fight) == [10, 28, 24]


@pytest.mark.parametrize(("targets", "left"), [("Ana,Bo", [10, 28, 25]), ("Ana", [10, 28, 30])])
def test_a_free_strike_is_only_against_those_knocked_down(targets, left):
    fight = bog("The warden can make a free strike against each target they knock prone.")
    do(fight, f"use Warden Lash {targets} tier=2", "resolve Warden")
    assert healths(fight) == left


@pytest.mark.parametrize(
    "text",
    [
        "Any enemy ability that includes the warden as a target takes a bane.",
        "Any enemy who makes a power roll that includes the warden as a target"
        " takes a bane on the roll.",
    ],
)
def test_a_roll_that_includes_a_creature_is_hindered_against_all(text):
    fight = bog()
    do(fight, f"add Imp npc {SHEET}", f'trait Warden Knack "{text}"')
    attack = "attack Ana {} t1=1 t2=2 t3=3 dice=5,5"
    assert [it.total for it in fight.do(attack.format("Imp,Warden")).rolls] == [11, 11]
    assert [it.total for it in fight.do(attack.format("Imp,Bo")).rolls] == [13, 13]


def test_a_hindered_creature_suffers_against_all_of_its_targets():
    fight = bog(
        "Until the end of the encounter, the target takes a bane on abilities"
        " that include the warden as a target."
    )
    do(fight, "use Warden Lash Ana tier=1")
    rolls = fight.do("attack Ana Bo,Warden t1=1 t2=2 t3=3 dice=5,5").rolls
    assert [it.total for it in rolls] == [11, 11]


def test_each_minion_does_to_its_own_target_what_the_text_says():
    fight = bog()
    do(fight, "add Mite minion count=2 stamina=3 free-strike=1 size=1M group=Swarm")
    do(fight, 'ability Swarm Cling t2="1 damage" effect="The target is grabbed."')
    do(fight, "use Swarm Cling Ana,Bo tier=2")
    assert [creature(fight, it).effects[0].source for it in ("Ana", "Bo")] == ["Mite1", "Mite2"]
