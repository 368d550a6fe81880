"""Changing a Strike, before its roll or after."""

import pytest
from kit import play

from saveends.basics.errors import InvalidCommand

STRIKE = "attack Aki Bandit successes=2"


def duel(*lines):
    return play("l5r", "add Aki kind=pc damage=6", "add Bandit endurance=20 armor=0", *lines)


@pytest.mark.parametrize(
    ("lines", "fatigue"),
    [
        ([f"{STRIKE} half"], 3),
        ([f"{STRIKE} extra=2"], 8),
        ([STRIKE, "amend extra=1"], 7),
        ([STRIKE, "amend tn=1"], 0),
    ],
)
def test_a_strike_honours_the_tables_changes(lines, fatigue):
    assert duel(*lines)["Bandit"].stats["fatigue"] == fatigue


def test_a_check_has_no_bonus_to_amend():
    with pytest.raises(InvalidCommand, match="bonus"):
        duel(STRIKE, "amend bonus=1")
    assert "bonus=" not in [it.text for it in duel().complete("amend ")]
