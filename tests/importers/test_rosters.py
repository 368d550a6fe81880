import io

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from kit import do, play

from saveends import InvalidCommand, InvalidFile
from saveends.importers import import_data

CLEAN = "name,kind,stamina,might,free-strike\nZoë,pc,30,2,\nRené d’Or,pc,24,-1,\nOgre,,90,2,5\n"


def sheets(data, name="party.csv", game="draw-steel"):
    fight = play(game)
    import_data(fight, data if isinstance(data, bytes) else data.encode(), name)
    fight.do(f"add {name}")
    return {creature.name: creature.sheet for creature in fight}


def workbook(*tables):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for number, rows in enumerate(tables):
        sheet = book.create_sheet(f"Page {number + 1}", number)
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


def test_a_row_is_a_creature_and_an_empty_cell_is_a_stat_not_entered():
    party = sheets(CLEAN)
    assert list(party) == ["Zoë", "René d’Or", "Ogre"]
    assert (party["Zoë"]["stamina"], party["René d’Or"]["might"], party["Ogre"]["kind"]) == (
        "30",
        "-1",
        "npc",
    )
    assert "free-strike" not in party["Zoë"]


@pytest.mark.parametrize(
    "saved",
    [
        *(CLEAN.replace(",", separator) for separator in (";", "\t", " , ", "|")),
        *(CLEAN.encode(encoding) for encoding in ("utf-8-sig", "cp1252", "utf-16")),
        *(CLEAN.replace("\n", ending) for ending in ("\r\n", "\r", ",,\n", "\n,,,,\n\n")),
        "sep=;\r\n" + CLEAN.replace(",", ";"),
        "The party, as of May;;\n;;\n" + CLEAN.replace(",", ";"),
        CLEAN.replace("name,kind", " NAME , Kind")
        .replace("free-strike", "Free Strike")
        .replace("pc", "PC"),
        CLEAN.replace(",2,", ",+2,").replace("-1", "−1").replace("30", "30.0"),
        CLEAN.replace(",2,", ",'+2,").replace("Ogre,,", '"Ogre",-,'),
        "".join(f",{line}\n" for line in CLEAN.splitlines()),
        CLEAN.replace("Ogre", CLEAN.splitlines()[0] + "\nOgre"),
    ],
)
def test_a_file_as_spreadsheets_save_it_gives_the_same_party(saved):
    assert sheets(saved) == sheets(CLEAN)


def test_a_workbook_gives_the_same_party_from_all_its_sheets():
    head = ["Name", "Kind", "Stamina", "Might", "Free strike"]
    heroes = [["Heroes"], [], head, ["Zoë", "pc", 30.0, "+2"], [], ["René d’Or", "pc", 24, -1]]
    assert sheets(workbook(heroes, [head, ["Ogre", None, 90, 2, 5]]), "party.xlsx") == sheets(CLEAN)


@pytest.mark.parametrize(
    ("game", "column", "cell", "value"),
    [
        ("gamma-world", "ac", "17", "17"),
        ("glass-empires", "height", "5,5", "5.5"),
        ("l5r", "theology", "2", "2"),
        ("draw-steel", "immunity", "fire:5, all:2", "fire:5,all:2"),
    ],
)
def test_every_game_has_its_own_columns(game, column, cell, value):
    assert sheets(f"name;{column}\nAna;{cell}", game=game)["Ana"][column] == value


def test_a_row_can_be_added_singly_or_counted_or_be_like_another():
    fight = play("draw-steel")
    import_data(
        fight,
        b"name,stamina,speed,count,like,notes\nRat,4,6,3,,\nKing,9,,,Rat,Wears a crown",
        "den.csv",
    )
    outcome = do(fight, "add rat", "add King")
    assert [it.name for it in fight] == ["Rat1", "Rat2", "Rat3", "King"]
    assert (fight["King"].stats["speed"], "Wears a crown" in str(outcome)) == (6, True)


@pytest.mark.parametrize("name", ["Иван", "דוד", "李", "Zoë", "🐉", "Ægir"])
def test_what_is_valid_utf_8_is_read_as_utf_8(name):
    assert sheets(f"name,might\n{name},−1")[name]["might"] == "-1"


def test_a_merged_cell_holds_for_each_of_its_rows():
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in (["name", "kind"], ["Ana", "pc"], ["Bo"], ["Cur"], ["Total"]):
        book.active.append(row)
    book.active.merge_cells("B2:B3")
    book.save(data)
    assert [it["kind"] for it in sheets(data.getvalue(), "a.xlsx").values()] == ["pc", "pc", "npc"]


def test_where_any_skill_is_a_column_a_slip_is_still_caught():
    with pytest.raises(InvalidFile, match='Did you mean "fire"'):
        sheets("name,Fier\nAna,3", game="l5r")


def test_text_that_is_not_a_creature_is_named():
    report = str(
        import_data(play("draw-steel"), b"Tuesday group\nname,#age,Owner\nAna,9,Sam", "a.csv")
    )
    assert 'the title "Tuesday group", the column "#age" and the unknown column "Owner"' in report


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (
            CLEAN.replace("stamina", "Stamna"),
            'row 1: Unknown column "Stamna". Did you mean "stamina"',
        ),
        (
            CLEAN.replace("24", "lots"),
            'row 3, column "stamina": stamina needs a number, not "lots"',
        ),
        (CLEAN.replace("24", '"1,250"'), 'row 3, column "stamina"'),
        ("name,size\n\nAna,1M\nBo,huge", 'row 4, column "size"'),
        ("name,immune\nAna,dazzed", 'Did you mean "dazed"'),
        (CLEAN.replace("Ogre", ""), "row 4.*no name"),
        (CLEAN.replace("Ogre", "zoë"), "row 4: zoë is also in row 2"),
        (CLEAN.replace(",5", ",5,7"), 'row 4, column 6: "7" has no heading'),
        (CLEAN.replace("might", "kind"), "two columns"),
        (CLEAN.replace("Ogre", '"Ogre'), "row 4|line 4"),
        ('name,notes\nA,"open\nB,x\nC,"y"\nD,z', "line 2.*quote left open"),
        (CLEAN.replace("stamina", "HP"), 'Did you mean "stamina"'),
        (CLEAN.replace("name", "nmae"), 'Is "nmae" meant'),
        ("name\n" + "x\n" * 10_001, "limit of 10,000 rows"),
        (workbook([["name", "stamina"], ["Ana", "=3*8"]]), 'row 2, column "stamina".*formula'),
        (b"PK\x03\x04 and no more", "cannot be read as an .xlsx"),
    ],
    ids=range(16),
)
def test_a_mistake_names_its_row_and_column_and_nothing_is_imported(data, message):
    fight = play("draw-steel")
    with pytest.raises(InvalidFile, match=message):
        import_data(
            fight, *((data, "a.xlsx") if isinstance(data, bytes) else (data.encode(), "a.csv"))
        )
    assert fight.complete("add ") == []


@given(
    st.lists(
        st.sampled_from(["name", "stamina", "Ana", "3", ",", ";", "\n", '"', " ", "\x00", "é", "#"])
    )
)
def test_any_text_is_imported_or_gets_a_documented_error(pieces):
    fight = play("draw-steel")
    try:
        import_data(fight, "".join(["name", *pieces]).encode(), "a.csv")
    except InvalidCommand:
        assert fight.steps == 0
    else:
        assert fight.do("add a.csv") and len(fight)
