"""A reading is said back in words that a game master can check against the printed text."""

import pytest

from saveends.encounter import Encounter


@pytest.mark.parametrize(
    ("game", "phrase", "said"),
    [
        ("draw-steel", "an edge on their next strike", "gets an edge on its next strike"),
        ("draw-steel", "a double bane on strikes", "gets a double bane on its strikes"),
        ("draw-steel", "can't shift", "cannot shift"),
        ("draw-steel", "can't regain Stamina", "cannot heal"),
        ("dnd5e", "can't take reactions", "cannot take reactions"),
        ("dnd5e", "resistance to fire damage", "gets resistance (fire)"),
        ("l5r", "+1 TN on all checks", "gets +1 TN on its checks"),
        (
            "glass-empires",
            "takes 2 damage at the start of their turn",
            "gets an effect that acts when it starts a turn: 2 damage to it",
        ),
    ],
)
def test_a_phrase_is_said_back_as_a_sentence(game, phrase, said):
    fight = Encounter(game)
    fight.do("add Ash pc")
    assert f"Runs as: The target {said}.\n" in str(fight.do(f'effect Ash "{phrase}"'))
