import io

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from kit import do, play

from saveends.basics.errors import InvalidCommand, InvalidFile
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
        30,
        -1,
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
        ("gamma-world", "ac", "17", 17),
        ("glass-empires", "height", "5,5", 5.5),
        ("l5r", "theology", "2", 2),
        ("draw-steel", "immunity", "fire:5, all:2", {"fire": 5, "all": 2}),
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
    assert sheets(f"name,might\n{name},−1")[name]["might"] == -1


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
        (CLEAN.replace("Ogre", "Rat:3"), "row 4.*cannot be called"),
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
    ids=range(17),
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


def as_bytes(book):
    book.save(data := io.BytesIO())
    return data.getvalue()


def party_book():
    return openpyxl.load_workbook(io.BytesIO(workbook([["name", "stamina"], ["Ana", 20]])))


@pytest.mark.parametrize("state", ["hidden", "veryHidden"])
def test_a_hidden_sheet_is_left_out_and_named(state):
    book = party_book()
    lookup = book.create_sheet("Lists")
    lookup["A1"], lookup["A2"], lookup["A50000"], lookup.sheet_state = "name", "Dazed", "x", state
    report = str(import_data(play("draw-steel"), as_bytes(book), "a.xlsx"))
    assert "Imported Ana from" in report
    assert 'the hidden sheet "Lists"' in report


def test_a_far_cell_counts_only_if_it_holds_something():
    book = party_book()
    book.active["XFD1048576"].font = openpyxl.styles.Font(bold=True)
    assert list(sheets(as_bytes(book), "a.xlsx")) == ["Ana"]
    book.active["CL1000000"] = "x"
    with pytest.raises(InvalidFile, match="limit of 10,000 rows"):
        sheets(as_bytes(book), "a.xlsx")


def test_an_error_in_a_cell_is_not_a_blank():
    with pytest.raises(InvalidFile, match=r"row 2.*#DIV/0!"):
        sheets(workbook([["name", "stamina"], ["Ana", "#DIV/0!"]]), "a.xlsx")


@pytest.mark.parametrize("heading", ["", "Unnamed: 0", "index"])
def test_a_column_of_row_numbers_is_left_out(heading):
    numbered = sheets(f"{heading},name,fire\n0,Ana,2\n1,Bo,3", game="l5r")
    assert numbered == sheets("name,fire\nAna,2\nBo,3", game="l5r")


def test_a_name_that_a_command_cannot_say_is_changed_and_reported():
    fight = play("draw-steel")
    report = str(import_data(fight, b'name\n"Oda ""Nettle"" Fenn, Jr"', "a.csv"))
    assert "is now Oda 'Nettle' Fenn Jr" in report
    assert "joins" in str(fight.do("add \"Oda 'Nettle' Fenn Jr\""))


def test_control_characters_become_harmless():
    fight = play("draw-steel")
    report = import_data(fight, "T\x07\nname,notes,\x1bx\nAna,a\x1b[2Jb\x9b,1".encode(), "\x1b.csv")
    said = f"{report} {fight.do('add Ana')} {fight.log()[0].command}"
    assert "Notes: a b" in said
    assert said.replace("\n", "").isprintable()


@pytest.mark.parametrize("name", ["Odo", "ODO"])
def test_replacing_a_creature_is_reported_and_can_be_undone(name):
    fight = play("draw-steel")
    for _ in range(2):
        assert "replaces" not in str(
            import_data(fight, b"name,stamina,notes\nOdo,20,Brave", "a.csv")
        )
    fight.do("add Odo")
    report = str(import_data(fight, f"name,stamina\n{name},5".encode(), "b.csv"))
    assert "replaces the earlier Odo: undo brings it back" in report
    assert "traits of Odo in this fight" in report
    fight.do("add New like=Odo")
    assert fight["New"].stats["stamina"] == 5
    do(fight, "undo 2", "add Old like=Odo")
    assert fight["Old"].stats["stamina"] == 20
