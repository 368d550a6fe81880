"""Nothing leaves the library without a notice and a way back."""

import tempfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from kit import do

from saveends.basics.errors import InvalidCommand
from saveends.encounter import Encounter
from saveends.engine.state.records import Block
from saveends.importers import import_data
from saveends.store import Store, StoreError


def creature(name, stamina):
    return Block(name, {"stamina": str(stamina)})


def bring_in(fight, name, stamina):
    return str(import_data(fight, f"name,stamina\n{name},{stamina}".encode(), "roster.csv"))


@pytest.fixture
def library(fight):
    fight.library.keep([creature("Odo", 50)])
    return fight.library


def test_an_import_names_what_it_replaces_and_undo_and_redo_take_the_library_along(
    store, fight, library
):
    before = dict(library)
    assert "Replaced in the library: Odo." in bring_in(fight, "ODO", 7)
    assert any("Replaced in the library: Odo." in line.text for line in fight.log()[-1].lines)
    after = dict(library)
    for _ in range(2):
        assert "Back in the library as before: Odo." in str(store.open(fight.id).undo())
        assert (dict(library), library.put_aside()) == (before, [])
        assert "Replaced in the library: Odo." in str(fight.redo())
        assert (dict(library), library.put_aside()) == (after, ["Odo"])


def test_importing_the_same_again_replaces_nothing(fight):
    bring_in(fight, "Odo", 7)
    assert "Replaced" not in bring_in(fight, "Odo", 7)
    fight.undo()
    assert "Odo" in fight.library


def test_undo_leaves_what_was_kept_after_the_import(fight, library):
    bring_in(fight, "Odo", 7)
    library.keep([creature("Odo", 60)])
    assert "Changed in the library since, and left so: Odo." in str(fight.undo())
    assert library["Odo"] == creature("Odo", 60)


def test_a_step_that_takes_an_undone_imports_place_does_not_bring_it_back(fight, library):
    bring_in(fight, "Odo", 7)
    do(fight, "undo", "add Newt", "undo", "redo")
    assert dict(library) == {"Odo": creature("Odo", 50)}


def test_keep_reports_only_a_different_earlier_version_in_any_case(library):
    assert library.keep([creature("Odo", 50), creature("Eel", 1)]) == []
    assert library.keep([creature("odo", 9)]) == ["Odo"]
    assert list(library) == ["Eel", "odo"]


def test_forget_wants_the_whole_name(library):
    library.keep([creature("Ashen Hoarder", 9), Block("Imp", level="2")])
    with pytest.raises(InvalidCommand, match='Did you mean "Ashen Hoarder"'):
        library.forget("Ash")
    assert [library.forget(it) for it in ("ashen hoarder", "imp")] == [
        "Ashen Hoarder",
        "Imp (level 2)",
    ]
    assert library.put_aside() == ["Imp (level 2)", "Ashen Hoarder"]


def test_a_bad_row_is_named_and_troubles_no_other(store, fight, library):
    library.keep([creature("Eel", 1)])
    store.database.run("UPDATE library SET json = '{' WHERE key = 'Eel'")
    with pytest.raises(StoreError, match='"Eel" cannot be read'):
        fight.do("add Eel")
    assert [it.name for it in library.values()] == ["Odo"]
    assert fight.do("add Odo") and library.forget("Eel") == "Eel"


NAMES = st.sampled_from(["Odo", "ODO"])


@settings(max_examples=25, derandomize=True, deadline=None)
@given(
    st.lists(st.tuples(st.sampled_from(["keep", "forget", "import", "undone"]), NAMES), max_size=8)
)
def test_every_version_that_was_kept_can_be_brought_back(moves):
    with tempfile.TemporaryDirectory() as folder, Store(folder) as store:
        fight = store.add(Encounter("draw-steel"))
        library, kept = fight.library, [creature("Odo", 99)]
        library.keep(kept)
        for stamina, (move, name) in enumerate(moves, 1):
            before = dict(library)
            if move == "keep":
                library.keep([creature(name, stamina)])
            elif move != "forget":
                bring_in(fight, name, stamina)
            elif "Odo" in library or "ODO" in library:
                library.forget(name)
            if move == "undone":
                fight.undo()
                assert dict(library) == before
            kept += [it for it in library.values() if not it.members]
        reached = library.values()
        for _ in kept:
            if "odo" in map(str.lower, library.put_aside()):
                reached.append(library[library.bring_back("odo")])
        assert all(it in reached for it in kept)
