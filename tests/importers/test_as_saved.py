"""Files as people really save them read as clean ones do, or are told what is wrong."""

import pytest

from saveends.basics.errors import InvalidFile
from saveends.encounter import Encounter
from saveends.importers import import_data

MIRED = '[mired]\nsummary = "Stuck in mud."\n[[mired.rules]]\nkind = "modify"\nsays = "Slow."\non = "speed"\nadd = -2\n'


@pytest.mark.parametrize("change", [("\n", "\r"), ("\n", "\r\n"), (" ", "\N{NO-BREAK SPACE}")])
def test_homebrew_reads_with_any_line_ends_and_spaces(change):
    clean, other = Encounter("draw-steel"), Encounter("draw-steel")
    clean.add_rules(MIRED)
    other.add_rules(MIRED.replace(*change))
    assert other.book.conditions["mired"] == clean.book.conditions["mired"]


def test_a_number_in_quotes_is_told_so():
    with pytest.raises(InvalidFile, match=r"add: .*If you mean -2, take its quotes off"):
        Encounter("draw-steel").add_rules(MIRED.replace("-2", '"-2"'))


@pytest.mark.parametrize("game", ["dnd5e", "gamma-world"])
def test_a_text_file_that_is_no_roster_is_told_what_a_stat_block_needs(game):
    with pytest.raises(InvalidFile, match="Nor has it a stat block, with"):
        import_data(Encounter(game), b"Fen Wyrm\nIt bites.", "wyrm.txt")


def test_a_reaction_with_no_name_is_a_mistake():
    text = MIRED.replace("modify", "react").replace('"speed"\nadd = -2', '"damaged"\ndo = ""')
    with pytest.raises(InvalidFile, match="do: Unknown reaction"):
        Encounter("draw-steel").add_rules(text)


def test_half_an_emoji_in_json_is_marked_and_a_whole_one_is_kept():
    text = rb'{"name": "Eel \ud83d\ude00", "stamina": 5, "traits": [{"name": "Slick", "effect": "So \ud83d \\ud83d"}]}'
    import_data(fight := Encounter("draw-steel"), text, "eel.json")
    [eel] = Encounter.from_json(fight.to_json()).known_blocks()
    assert (eel.name, eel.traits[0].text) == ("Eel 😀", "So \ufffd \\ud83d")
