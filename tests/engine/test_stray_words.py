"""A word in the wrong place is answered with what its typist most likely meant."""

import pytest
from kit import play

from saveends.basics.errors import InvalidCommand


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("damage Ash 20 fire", "Did you mean type=fire?"),
        ("apply slowed Ash eot", "Did you mean until=eot?"),
        ("attack Ash Ash maneuver", "Did you mean action=maneuver?"),
        ("add bog hag", 'quotes: "bog hag"'),
        ("add Newt hiden", 'Did you mean "hidden"?'),
        ("slowed Ash", 'Did you mean "apply slowed"?'),
    ],
)
def test_the_hint_is_the_line_that_would_work(line, hint):
    with pytest.raises(InvalidCommand) as raised:
        play("draw-steel", "add Ash pc", line)
    assert hint in str(raised.value)
