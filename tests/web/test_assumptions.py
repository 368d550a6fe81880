"""An assumption is told in plain words, and a tap takes its other case."""

import pytest

from saveends import Encounter
from saveends.web.assumptions import plain, retakes


def offered(fight, command):
    [assumed] = [it for it in fight.do(command).assumptions if it.flip]
    assert plain(assumed) == f"Assumed: {assumed.text}"
    return {flip.label: text for flip, text in retakes(fight.game, command, str(assumed)).items()}


def duel(game, *lines):
    fight = Encounter(game, seed=1)
    for line in ("add Kira kind=pc", "add Ogre", *lines):
        fight.do(line)
    return fight


@pytest.mark.parametrize(
    ("game", "before", "command", "label", "blank"),
    [
        ("draw-steel", "ability Ogre Rock either", "use Ogre Rock Kira", "Instead: ranged", ""),
        ("draw-steel", "tag Kira x", "apply frightened Kira", "Give the source", "Ogre"),
        ("gamma-world", "tag Kira x", "attack Ogre Kira", "Give the bonus", "4"),
        ("glass-empires", "apply prone Kira", "check Kira", "Instead: hinders", ""),
    ],
)
def test_the_retaken_command_no_longer_assumes_it(game, before, command, label, blank):
    fight = duel(game, before)
    text = offered(fight, command)[label]
    fight.undo()
    assert [it for it in fight.do(text + blank).assumptions if it.flip] == []


def test_a_flip_that_is_no_option_of_the_command_is_not_offered():
    assert offered(duel("gamma-world", "mode remind"), "start") == {}
