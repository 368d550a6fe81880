"""A name never reaches the wrong creature."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from kit import do, play

from saveends.basics.errors import InvalidCommand


def hurt(fight):
    return {it.name for it in fight if it.stats.get("damage-taken")}


def cast(*names):
    return play("draw-steel", *(f"add {name}" for name in names))


@pytest.mark.parametrize("word", ["Goblin1", "goblin1", "g1"])
def test_one_who_has_left_keeps_its_name(word):
    fight = play("draw-steel", "add Goblin count=10", "dismiss Goblin1")
    with pytest.raises(InvalidCommand, match="Goblin1 has left"):
        fight.do(f"damage {word} 10")
    assert word not in fight


def test_a_name_that_has_left_does_not_pass_to_a_longer_one():
    fight = cast("Ash", '"Ashen Hoarder"')
    with pytest.raises(InvalidCommand, match="Ash has left"):
        do(fight, "dismiss Ash", "damage ash 1")
    do(fight, "add ASH", "damage Ash 1")
    assert hurt(fight) == {"ASH"}


@pytest.mark.parametrize("word", ["Eel1", "me1", '"Marsh Eel1"'])
def test_a_number_is_never_cut_short(word):
    with pytest.raises(InvalidCommand, match="Unknown creature"):
        cast('"Marsh Eel12"').do(f"damage {word} 1")


@pytest.mark.parametrize(
    ("word", "names"),
    [
        ("bo", ['"Big Ogre"', "Bolt"]),
        ("hag", ['"Bog Hag"', "Haggis"]),
        ("we", ["Weston", "Rat group=West"]),
    ],
)
def test_a_word_that_fits_two_in_different_ways_is_asked_about(word, names):
    with pytest.raises(InvalidCommand, match="could be"):
        cast(*names).do(f"damage {word} 1")


@pytest.mark.parametrize(
    ("word", "reached"), [("Rats", {"Rat1", "Rat2"}), ("heroes", {"Ash"}), ("West", {"Elk"})]
)
def test_the_whole_name_of_a_group_or_a_side_beats_the_start_of_a_creatures(word, reached):
    fight = cast(
        "Rat minion count=2", "Ratsbane", "Ash pc", "Heroesbane", "Elk group=West", "Weston"
    )
    fight.do(f"damage {word} 1")
    assert hurt(fight) == reached


def test_a_group_is_not_taken_for_one_creature_that_starts_like_it():
    with pytest.raises(InvalidCommand, match="could be Elk1 or Elk2"):
        cast("Elk count=2 group=West", "Weston").do("move West 2")


def test_a_source_that_has_left_is_still_that_source():
    fight = cast("Ash", "Goblin count=10")
    do(fight, "apply dazed Ash from=Goblin1", "apply dazed Ash from=Goblin10", "dismiss Goblin1")
    fight.do("remove dazed Ash from=goblin1")
    assert [chip.source for chip in fight["Ash"].chips] == ["Goblin10"]


def test_a_thing_is_told_from_a_creature_and_from_another_thing():
    fight = cast("Ash", "Elk")
    do(fight, "apply dazed Ash from=web", 'apply slowed Ash from="the pit"', "add Webster")
    do(fight, 'apply prone Ash from="the rope"', "apply dazed Elk from=web")
    assert fight["Elk"].chips[0].source == "web"
    with pytest.raises(InvalidCommand, match="could be the pit or the rope"):
        fight.do("apply slowed Elk from=the")


@pytest.mark.parametrize("name", ["none", "NONE", "Rat:3", '"Rat: 3"', "source"])
def test_a_name_that_could_not_be_targeted_is_refused(name):
    with pytest.raises(InvalidCommand, match="another name"):
        cast(name)


@pytest.mark.parametrize("name", ["Force", "Cover", "Area"])
def test_a_creature_named_like_an_option_is_still_the_target(name):
    fight = cast("Ash", name)
    do(fight, "ability Ash Zap t2=4", f"use Ash Zap {name} tier=2")
    assert hurt(fight) == {name}


@given(
    st.lists(
        st.from_regex(r"[AB][ab]{0,2}( [AB]a?)?[12]{0,2}", fullmatch=True),
        min_size=2,
        max_size=6,
        unique_by=str.lower,
    )
)
def test_dismissing_one_never_sends_a_word_for_it_to_another(names):
    fight = cast(*(f'"{name}"' for name in names))
    words = {name[start:stop] for name in names for start in range(4) for stop in range(9)}
    own = [word for word in words if word in fight and fight[word].name == names[0]]
    fight.do(f'dismiss "{names[0]}"')
    assert own
    assert [word for word in own if word in fight] == []
