"""The foot of a form says what its command would meet."""

from kit import play

from saveends.web.pages.foresight import foresee
from saveends.web.pages.submission import Submission


def seen(*lines, **options):
    fight = play("draw-steel", "add Ash pc stamina=20", "add Ogre stamina=20", *lines)
    return foresee(fight, Submission.of_form("attack", {"who": "Ash", "targets": "Ogre"} | options))


def test_a_stat_that_nobody_entered_is_said_to_be_missing():
    assert seen(t1="3 damage").lacks_stats


def test_a_choice_before_the_roll_is_no_missing_stat():
    choice = "You can have this ability deal holy damage."
    foot = seen("set Ogre stability=0", t1="3 damage", bonus="2", effect=choice)
    assert foot.question
    assert not foot.lacks_stats


def test_the_odds_call_a_condition_what_its_chip_does():
    odds = seen(t3="prone and can't stand (EoT)", bonus="2").odds
    assert sorted(odds.lands) == ["Ogre: prone", "Ogre: unable to stand"]
