import pytest
from kit import do, play

from saveends.basics.errors import InvalidCommand
from saveends.views.audience import ROOM


def rated(*lines):
    party = "add Hero count=4 pc level=1 victories=2"
    return play("draw-steel", party, *lines).do("difficulty").events[0]


@pytest.mark.parametrize(
    ("word", "least", "most"),
    [
        ("trivial", 0, 23),
        ("easy", 24, 29),
        ("standard", 30, 36),
        ("hard", 37, 48),
        ("extreme", 49, 500),
    ],
)
def test_each_word_has_its_span_of_encounter_value(word, least, most):
    assert [rated(f"add Troll ev={ev}").word for ev in (least, most)] == [word, word]


def test_a_minion_is_a_quarter_of_its_printed_value_and_the_total_rounds_up():
    assert rated('add Rat count=5 minion ev="3 for four minions"').total == 4
    assert rated("add Rat count=2 minion ev=3", "add Bat count=2 minion ev=3").total == 3


def test_a_foe_with_no_value_is_named_and_left_out():
    rating = rated("add Troll ev=9", "add Newt", "add Eft ev=-")
    assert (rating.total, rating.uncounted) == (9, ("Newt", "Eft"))
    assert "Left out, with no EV: Newt and Eft." in str(rating)


def test_an_ally_counts_as_a_hero_and_one_hero_is_the_average_rounded_down():
    fight = play("draw-steel", "add Ash count=2 pc level=1", "add Mule side=heroes level=2 ev=50")
    rating = fight.do("difficulty").events[0]
    assert [band.most for band in rating.bands] == [13, 19, 26, 38, None]
    assert rating.total == 0


def test_fallen_foes_still_count_and_dismissed_ones_do_not():
    assert (
        rated("add Troll count=3 ev=9 stamina=5", "damage Troll1 5", "dismiss Troll2").total == 18
    )


def test_with_no_heroes_there_is_no_word():
    said = str(play("draw-steel", "add Troll ev=9").do("difficulty"))
    assert said == "The foes come to 9 EV. Add heroes to rate that."


def test_players_are_not_told():
    fight = play("draw-steel", "add Ash pc", "add Troll ev=9")
    assert "rated standard" in str(do(fight, "difficulty"))
    assert not fight.view(ROOM).log()


def test_a_game_with_no_budget_has_no_such_command():
    with pytest.raises(InvalidCommand):
        play("l5r", "difficulty")
