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
            "gets an effect [when it starts a turn: 2 damage to it]",
        ),
    ],
)
def test_a_phrase_is_said_back_as_a_sentence(game, phrase, said):
    fight = Encounter(game)
    fight.do("add Ash pc")
    assert f"Runs as: The target {said}.\n" in str(fight.do(f'effect Ash "{phrase}"'))


@pytest.mark.parametrize(
    ("effect", "said"),
    [
        ("Each enemy adjacent to the ogre is knocked prone.", "Any enemy you name becomes prone."),
        (
            "Each enemy in the encounter takes 3 damage for each ogre adjacent to them.",
            "3 damage to each enemy for each that you count.",
        ),
        (
            "The area burns. Any creature who enters the area or starts their turn there takes 2 fire damage.",
            "Make an area for the fight [when it enters or starts a turn: 2 fire damage to it].",
        ),
        (
            "Until the end of the round, the target takes 2 damage whenever they use a maneuver.",
            "Each target gets an effect for the round [when it acts (maneuver): 2 damage to it].",
        ),
    ],
)
def test_an_effect_is_said_back_with_each_part_beside_what_it_is_about(effect, said):
    fight = Encounter("draw-steel")
    fight.do("add Ogre")
    fight.do(f'ability Ogre Stamp roll=no effect="{effect}"')
    assert fight["Ogre"].card.abilities["Stamp"].understood == said
