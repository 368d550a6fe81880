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
