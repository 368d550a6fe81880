"""Effects and traits in the game's own words."""

import pytest
from kit import play, roll


def scene(*lines):
    return play("glass-empires", "add Ada kind=pc hp=40 speed=30", "add Brute hp=30", *lines)


@pytest.mark.parametrize("command", ["effect Ada", "trait Ada Limp"])
@pytest.mark.parametrize(
    ("text", "line", "total"),
    [
        ("-1 to Saves", "check Ada", 5),
        ("+2 to Saves of agility", "check Ada", 6),
        ("+2 to Saves of agility", "check Ada agility", 8),
        ("-1 on Strikes", "attack Ada Brute", 5),
        ("-1 on Strikes", "check Ada", 6),
    ],
)
def test_a_phrase_changes_the_saves_that_it_names(command, text, line, total):
    assert roll(scene(f'{command} "{text}"'), f"{line} dice=3,3").total == total


def test_an_effect_lasts_as_long_as_it_says():
    fight = scene('effect Ada "half speed for 2 minutes"')
    assert fight["Ada"].stats["speed"] == 15
    fight.do("wait 2m")
    assert fight["Ada"].stats["speed"] == 30


@pytest.mark.parametrize("sheet", ["cold", "fire"])
def test_a_resistance_counts_once(sheet):
    fight = scene(
        f"set Ada resistance={sheet}",
        *('effect Ada "resistance to fire"', 'trait Ada Scales "fire resistance"'),
        "damage Ada 8 type=fire",
    )
    assert fight["Ada"].stats["hp"] == 36


def test_prone_outlasts_the_fight_until_the_character_stands():
    fight = scene("start order=Ada,Brute", "apply prone Ada", "finish")
    assert "prone" in fight["Ada"].conditions
    fight.do("stand Ada")
    assert not fight["Ada"].conditions
