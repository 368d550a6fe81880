import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from kit import do, refused, state

from saveends.basics.errors import InvalidCommand
from saveends.encounter import Encounter
from saveends.engine.state.questions import NeedsInput, Refused
from saveends.history import archive
from saveends.history.migrations import from_format_1
from saveends.importers import import_data
from saveends.store import DamagedFight, StaleRevision, Store, StoreError, archives, database
from saveends.views.audience import ROOM
from saveends.views.markdown import markdown_log

SAMPLES = Path(__file__).parent / "samples"


def test_a_reopened_fight_is_the_same_and_undo_and_redo_still_work(store, fight):
    do(fight, "damage Troll 1", "damage Troll 2", "add Newt", "undo 2")
    again = store.open("bri")
    assert again.to_json() == fight.to_json()
    do(again, "redo 2", "undo 3")
    assert store.open("Bridge")["Troll"].stats["stamina"] == 80


@pytest.mark.parametrize(
    ("line", "error"),
    [("damage Troll,Nobody 1", InvalidCommand), ("next", Refused), ("damage Troll d6", NeedsInput)],
)
def test_a_command_that_fails_writes_nothing_and_holds_no_lock(fight, elsewhere, line, error):
    with pytest.raises(error):
        fight.do(line)
    assert not elsewhere.refresh()
    assert elsewhere.do("damage Troll 1") and elsewhere.steps == 4


def test_each_of_two_processes_sees_the_others_commands(fight, elsewhere):
    for each in (fight, elsewhere, fight, elsewhere):
        each.do("damage Troll 5")
    elsewhere.add_rules('[wet]\nsummary = "Damp."')
    do(fight, "apply wet Ash", "add Newt", "undo")
    assert elsewhere.refresh()
    assert (state(elsewhere), elsewhere["Troll"].stats["stamina"]) == (state(fight), 60)


def test_a_command_made_against_an_old_revision_is_turned_back_even_after_an_undo(fight, elsewhere):
    seen = fight.revision
    do(elsewhere, "damage Troll 1", "undo")
    with pytest.raises(StaleRevision), fight.expecting(seen):
        fight.do("damage Troll 1")
    assert fight.revision == seen + 2


def test_a_step_keeps_only_what_it_changed(store, fight):
    do(fight, "add Rat count=200", "start order=Ash,Troll", "next", "damage Troll 1")
    sizes = store.database.run("SELECT length(json) FROM steps ORDER BY number DESC LIMIT 2")
    assert max(sizes) < (1000,)


class TestNamedFights:
    def test_a_new_fight_never_takes_over_a_name(self, store, fight):
        with pytest.raises(InvalidCommand, match="already a fight"):
            store.add(Encounter("draw-steel"), "BRIDGE")
        assert [store.add(Encounter("draw-steel")).name for _ in range(2)] == [
            "Draw Steel",
            "Draw Steel 2",
        ]

    def test_the_last_played_is_listed_first(self, store, fight):
        store.rename(store.copy(fight.id).id, "Ford")
        fight.do("damage Troll 1")
        assert [(it.name, it.steps) for it in store.fights()] == [("Bridge", 4), ("Ford", 3)]

    def test_a_copy_does_not_count_as_played_until_it_is(self, store, fight):
        old = store.add(Encounter("draw-steel"), "Old")
        old.do("add Odo pc")
        fight.do("damage Ash 1")
        copy = store.copy(old.id)
        assert store.last_heroes("draw-steel").name == "Bridge"
        assert (store.fights()[-1].name, store.fights()[-1].revision) == ("Old copy", 0)
        copy.do("add Newt")
        assert store.last_heroes("draw-steel").name == "Old copy"

    def test_a_blank_fight_that_was_named_meanwhile_is_not_discarded(self, store):
        blank = store.add(Encounter("draw-steel"))
        store.rename(blank.id, "Friday")
        store.discard_if_blank(blank.id, "Draw Steel")
        assert [it.name for it in store.fights()] == ["Friday"]

    def test_a_deleted_fight_can_be_restored_even_if_its_name_was_taken(self, store, fight):
        store.delete(fight.id)
        store.add(Encounter("draw-steel"), "Bridge")
        store.restore(store.find("Bridge", deleted=True).id)
        assert len(store.open("Bridge 2")) == 3

    def test_only_a_fight_with_no_steps_is_ever_discarded(self, store, fight):
        fight.undo(3)
        for number in (fight.id, store.add(Encounter("draw-steel")).id):
            store.discard_if_blank(number)
        assert [it.name for it in store.fights()] == ["Bridge"]


class TestFailures:
    def test_on_a_full_disk_the_command_is_refused_and_memory_rolls_back(self, store, fight):
        before = fight.to_json()
        store.database.run("PRAGMA max_page_count = 1")
        with pytest.raises(StoreError, match="disk is full"):
            fight.do("add Rat count=400")
        assert fight.to_json() == store.open("Bridge").to_json() == before
        store.database.run("PRAGMA max_page_count = 100000")
        assert fight.do("add Rat count=400") and len(store.open("Bridge")) == 403

    def test_a_failure_after_the_step_is_made_rolls_memory_back_too(self, store, fight):
        before = fight.to_json()
        store.database.run(
            "CREATE TEMP TRIGGER jam BEFORE UPDATE ON fights BEGIN SELECT RAISE(ABORT, 'x'); END"
        )
        for line in ("damage Troll 9", "undo 2"):
            with pytest.raises(StoreError):
                fight.do(line)
            assert fight.to_json() == before

    def test_a_read_only_file_says_so(self, store, fight):
        store.database.run("PRAGMA query_only = 1")
        with pytest.raises(StoreError, match="cannot be written"):
            fight.do("damage Troll 1")

    def test_a_folder_that_cannot_be_made_says_so(self, tmp_path):
        (tmp_path / "file").touch()
        with pytest.raises(StoreError, match="cannot be written"):
            Store(tmp_path / "file" / "saves")

    @pytest.mark.parametrize(
        ("sql", "message"),
        [
            (None, "damaged"),
            ("CREATE TABLE other (x)", "another program"),
            ("PRAGMA user_version = 99", "newer Save Ends"),
        ],
    )
    def test_a_damaged_foreign_or_newer_file_is_named_and_left_as_it_is(
        self, tmp_path, sql, message
    ):
        path = tmp_path / database.FILE_NAME
        if sql:
            with closing(sqlite3.connect(path)) as connection:
                connection.execute(sql)
        else:
            path.write_bytes(b"not a database" * 100)
        before = path.read_bytes()
        with pytest.raises(StoreError, match=message):
            Store(tmp_path)
        assert path.read_bytes() == before


class TestFormatOne:
    @pytest.fixture
    def folder(self, tmp_path):
        shutil.copy(SAMPLES / "format-1.sqlite3", tmp_path / database.FILE_NAME)
        return tmp_path

    def test_every_fight_in_the_sample_opens_whole_and_goes_on(self, folder):
        expected = json.loads((SAMPLES / "format-1-expected.json").read_text(encoding="utf-8"))
        with Store(folder) as store:
            assert {it.name for it in store.fights()} == set(expected)
            for name, creatures in expected.items():
                fight = store.open(name)
                steps = fight.steps
                do(fight, f"undo {steps}", f"redo {steps}")
                assert {it.name: [it.gauge, sorted(it.conditions)] for it in fight} == creatures
                assert fight.do("next") and fight.turn

    def test_the_exported_sample_opens(self):
        fight = Encounter.from_json((SAMPLES / "format-1-export.json").read_bytes())
        assert (
            "poisoned" in fight["Ana"].conditions,
            fight.do("add Eel") and fight["Eel"].gauge,
        ) == (True, "9/9")

    def test_every_step_of_its_history_knows_whether_the_fight_was_over(self):
        fight = Encounter.from_json((SAMPLES / "format-1-two-fights.json").read_bytes())
        phases = [*["preparing"] * 3, *["under way"] * 2, *["finished"] * 3]
        phases += [*["under way"] * 2, *["finished"] * 2]
        assert (fight.steps, fight.undone, fight.phase) == (8, 3, "under way")
        for travel in [fight.undo] * 8 + [fight.redo] * 11 + [fight.undo] * 11:
            travel()
            assert fight.phase == phases[fight.steps]

    def test_its_steps_cannot_be_retaken_and_are_not_for_players(self):
        fight = Encounter.from_json((SAMPLES / "format-1-two-fights.json").read_bytes())
        assert "cannot be taken again" in refused(fight, "retake")
        assert (fight.view().log()[0].sentence, fight.view(ROOM).log()) == (
            "Ana joins the fight.",
            [],
        )

    def test_an_older_file_is_backed_up_first(self, folder):
        Store(folder).close()
        with closing(sqlite3.connect(folder / "saveends.v1.backup")) as backup:
            assert backup.execute("PRAGMA user_version").fetchone() == (1,)

    def test_an_earlier_backup_of_that_format_is_not_overwritten(self, folder):
        (folder / "saveends.v1.backup").write_bytes(b"earlier")
        Store(folder).close()
        assert (folder / "saveends.v1.backup").read_bytes() == b"earlier"
        assert (folder / "saveends.v1-2.backup").stat().st_size > 100_000

    def test_one_in_a_read_only_folder_can_be_read_and_is_not_touched(self, folder, monkeypatch):
        monkeypatch.setattr(database.os, "access", lambda *_: False)
        with Store(folder) as store:
            fight = store.open(store.fights()[0].id)
            assert len(Encounter.from_json(store.export(fight.id))) == len(fight) > 0
            with pytest.raises(StoreError, match="cannot be written"):
                fight.do("add Newt")
        sample = (SAMPLES / "format-1.sqlite3").read_bytes()
        assert [it.read_bytes() for it in folder.iterdir()] == [sample]

    def test_a_migration_that_was_rolled_back_is_made_again(self, folder):
        with Store(folder) as store:
            with pytest.raises(InvalidCommand), store.database.transaction():
                fight = store.open(store.fights()[0].id)
                fight.do("damage Nobody 1")
            fight.do("add Newt")
            sql = "SELECT format FROM fights WHERE id = ?"
            assert store.database.run(sql, fight.id) == [(archive.VERSION,)]

    def test_each_fight_goes_through_the_migration_of_exports_once_and_on_its_own(
        self, folder, monkeypatch
    ):
        def migrate(document):
            if document["game"] == "l5r":
                document["records"]["scene"] = {}
            document["steps"][0]["command"] += " # migrated"
            return from_format_1(document)

        monkeypatch.setitem(archive.MIGRATIONS, 1, migrate)
        with Store(folder) as store:
            for entry in store.fights() * 2:
                if entry.game == "l5r":
                    before = archives.read(store.database, entry.id)
                    with pytest.raises(DamagedFight, match=entry.name):
                        store.open(entry.id)
                    assert store.export(entry.id).encode() == before
                else:
                    assert store.open(entry.id).log()[0].command.count("# migrated") == 1
            assert "l5r" in {entry.game for entry in store.fights()}


class TestTheParty:
    def test_heroes_come_over_with_health_recoveries_and_kept_conditions(self, store, fight):
        do(
            fight,
            "ability Ash Jab t1=2",
            "start order=Ash",
            "damage Ash 25",
            "recovery Ash",
            "tokens 2",
        )
        do(
            fight,
            "apply weakened,slowed Ash",
            "apply grabbed Wren from=Troll",
            "finish keep=Ash:weakened,Wren:grabbed",
        )
        later = store.add(Encounter("draw-steel"), "Ford")
        do(later, "add Eel", "apply dazed Eel")
        later.add_party(store.last_heroes("draw-steel"))
        assert [(it.name, it.gauge, it.conditions) for it in later] == [
            ("Eel", "", {"dazed"}),
            ("Ash", "15/30", {"weakened", "winded"}),
            ("Wren", "20/20", set()),
        ]
        assert (
            later["Ash"].stats["recoveries"],
            list(later["Ash"].card.abilities),
            later.status["Hero tokens"],
        ) == (3, ["Jab"], "2")

    def test_taking_it_from_a_fight_under_way_leaves_that_fight_as_it_was(self, fight):
        before = (
            do(fight, "start order=Ash", "apply dazed Ash", "damage Wren 99") and fight.to_json()
        )
        later = Encounter("draw-steel")
        later.add_party(fight)
        assert ([(it.name, it.conditions) for it in later], fight.to_json()) == (
            [("Ash", set())],
            before,
        )

    def test_its_homebrew_and_clock_times_come_too(self, fight):
        fight.add_rules('[wet]\nsummary = "Damp."')
        do(fight, "apply wet Ash until=1h", "wait 20m")
        later = Encounter("draw-steel")
        later.add_party(fight)
        assert list(map(str, later["Ash"].chips)) == ["wet (for 40m)"]

    def test_a_hero_is_never_doubled(self, fight):
        with pytest.raises(InvalidCommand, match="already has Ash and Wren"):
            fight.add_party(fight)


class TestTheLibrary:
    def test_imported_and_kept_creatures_serve_later_fights_of_that_game_only(self, store, fight):
        import_data(fight, b"name,stamina\nEel,9", "pond.csv")
        do(fight, "ability Troll Smash t1=5", "damage Troll 7")
        fight.library.keep([fight["Troll"].as_block()])
        later = store.add(Encounter("draw-steel"))
        assert [it.text for it in later.complete("add ")] == ["Eel", "Troll", "pond.csv"]
        do(later, "add eel count=2", "add Troll", "use Troll Smash Eel1 tier=1")
        assert [it.gauge for it in later] == ["4/9", "9/9", "80/80"]
        assert list(store.library("l5r")) == []

    def test_a_fight_keeps_its_own_copy_of_what_it_uses(self, store, fight):
        fight.do("ability Troll Smash t1=5")
        fight.library.keep([fight["Troll"].as_block()])
        later = store.add(Encounter("draw-steel"))
        later.do("add Troll")
        later.library.forget("Troll")
        assert "Smash" in Encounter.from_json(later.to_json())["Troll"].card.abilities


def test_the_markdown_log_has_headings_and_keeps_names_as_text(fight):
    do(fight, 'add "<b>*Eel*"', "start order=Ash")
    log = markdown_log(fight, "# Bridge")
    assert log.startswith("# \\# Bridge\n")
    assert "- \\<b\\>\\*Eel\\* joins the fight.\n\n## Round 1\n" in log


def test_nothing_is_written_that_could_not_be_read_back(store):
    fight = store.add(Encounter("l5r"))
    do(fight, "add Ana", "damage Ana 1000000")
    with pytest.raises(InvalidCommand, match="past a limit"):
        fight.do("damage Ana 1")
    assert store.open(fight.id)["Ana"].stats["fatigue"] == 1_000_000
