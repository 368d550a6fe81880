"""Effects and traits in the game's own words."""

import pytest
from kit import do, play, roll

from saveends.basics.errors import InvalidCommand

STRIKE, CHECK = "attack Aki Bandit successes=0", "check Aki fitness tn=2 successes=0"


def scene(*lines):
    return play("l5r", "add Aki kind=pc composure=9 endurance=9", "add Bandit", *lines)


@pytest.mark.parametrize("command", ["effect Aki", "trait Aki Scar"])
@pytest.mark.parametrize(
    ("text", "tns"),
    [
        ("+1 TN on Attack checks", [3, 2]),
        ("-1 TN on Fitness checks", [2, 1]),
        ("+2 TN on Attack and Scheme checks", [4, 2]),
        ("increases the TN of their checks by 1", [3, 3]),
    ],
)
def test_a_phrase_changes_the_checks_that_it_names(command, text, tns):
    fight = scene(f'{command} "{text}"')
    assert [roll(fight, line).target for line in (STRIKE, CHECK)] == tns


def test_a_change_to_the_next_check_is_used_up():
    fight = scene('effect Aki "+1 TN on their next check"')
    assert [roll(fight, CHECK).target for _ in range(2)] == [3, 2]


@pytest.mark.parametrize("command", ["effect Aki", "trait Aki Haunted"])
@pytest.mark.parametrize(
    ("text", "strife", "fatigue"),
    [("takes 2 strife", 5, 0), ("suffers 2 fatigue", 3, 2), ("removes 1 strife", 2, 0)],
)
def test_strain_can_come_as_each_turn_starts(command, text, strife, fatigue):
    fight = scene("strife Aki 3", f'{command} "{text} at the start of their turn"')
    do(fight, "start order=Bandit,Aki", "next")
    assert (fight["Aki"].stats["strife"], fight["Aki"].stats["fatigue"]) == (strife, fatigue)


def test_a_bare_bonus_is_not_taken_for_a_tn():
    with pytest.raises(InvalidCommand, match="tag"):
        scene('effect Aki "+1 to Attack checks"')
