"""Printed text that says how many creatures something reaches."""

from kit import do, refused
from prose.test_kinds import START, bog, health, lash

LASH = "use Warden Lash Ana tier=1"


def test_no_more_are_named_than_the_text_allows():
    fight = bog(lash("One enemy within 3 squares takes 2 damage."), START, LASH)
    assert "at most 1" in refused(fight, "resolve Warden on=Ana,Bo")
    do(fight, "resolve Warden on=Bo")
    assert health(fight, "Ana", "Bo") == [26, 28]


def test_fewer_may_be_named():
    fight = bog(lash("Up to two enemies within 3 squares take 2 damage."), START, LASH)
    do(fight, "resolve Warden on=Bo")
    assert health(fight, "Bo") == [28]


def test_a_count_beside_the_target_is_for_each_target():
    fight = bog(lash("One enemy adjacent to the target takes 2 damage."), START)
    do(fight, "use Warden Lash Ana,Bo tier=1", "resolve Warden on=Ana,Bo")
    assert health(fight, "Ana", "Bo") == [24, 24]


def test_a_free_strike_is_at_one_creature():
    fight = bog(lash("The warden can make a free strike."), START, LASH)
    assert "at most 1" in refused(fight, "resolve Warden on=Ana,Bo")


def test_a_count_that_the_text_goes_on_to_raise_is_no_limit():
    text = (
        "One enemy within 3 squares takes 2 damage. The number of enemies affected increases by 1"
        " for each additional Malice spent."
    )
    fight = bog(lash(text), START, LASH, "resolve Warden on=Ana,Bo")
    assert health(fight, "Ana", "Bo") == [24, 28]
