"""Rules and responses that feed each other stop at a limit, and leave the fight as it was."""

import evening
import pytest
from brewing import aura, condition, feature, react
from kit import do, play, state
from mayhem import every_game

from saveends.basics.errors import LimitExceeded

SPREAD = react("force-moved", "force", to="everyone", text="push", amount=1)


@every_game
def test_traits_that_reach_everyone_stop_at_the_limit(game):
    fight = play(game, "add Ash pc", "add Rat count=9 group=Rats", table_dice="none")
    fight.add_rules(feature("Jostle", SPREAD))
    fight.do('trait Rats Jostle "It is so."')
    before = state(fight)
    with pytest.raises(LimitExceeded, match=r"setting each other off.*Jostle"):
        fight.do("push Rat1 1 by=Ash")
    assert state(fight) == before


@every_game
def test_an_aura_and_a_condition_that_feed_each_other_stop_at_the_limit(game):
    fight = play(game, "add Ash pc", "add Cur", table_dice="none")
    back = react("force-moved", "force", to="source", text="pull", amount=1)
    fight.add_rules(condition(aura(back), SPREAD))
    do(fight, "apply odd Cur", "enter Ash Odd")
    before = state(fight)
    with pytest.raises(LimitExceeded, match="setting each other off"):
        fight.do("push Ash 1 by=Cur")
    assert state(fight) == before


def test_an_action_takes_only_so_many_amendments():
    fight = evening.table("gamma-world", 0)
    do(fight, "use Ana Zap Cur", *["amend bonus=1"] * 100)
    before = state(fight)
    with pytest.raises(LimitExceeded, match="100 responses"):
        fight.do("amend half")
    assert state(fight) == before
