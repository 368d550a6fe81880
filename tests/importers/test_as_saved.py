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
