"""Changing a Strike, before its roll or after."""

import pytest
from kit import play


@pytest.mark.parametrize(
    ("lines", "left"),
    [
        (["attack Ada Brute dice=4,4 half"], 27),
        (["attack Ada Brute dice=4,4 extra=2"], 22),
        (["attack Ada Brute dice=4,4", "amend half"], 27),
        (["attack Ada Brute dice=4,4", "amend bonus=-2"], 30),
    ],
)
def test_a_strike_honours_the_tables_changes(lines, left):
    fight = play("glass-empires", "add Ada kind=pc damage=6", "add Brute hp=30 immune=panicked")
    for line in lines:
        fight.do(line)
    assert fight["Brute"].stats["hp"] == left
