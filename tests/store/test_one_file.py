"""The file is whole by itself, nothing is acknowledged that is not in it, and backups are safe."""

import os
import shutil
import sqlite3
import time
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from saveends.basics.errors import InvalidFile
from saveends.encounter import Encounter
from saveends.store import StaleRevision, Store, StoreError, restore_backup
from saveends.store.database import FILE_NAME
from saveends.store.journal import Journal
from saveends.store.pool import PooledStore
from saveends.store.settings import Settings

SAMPLE = Path(__file__).parent / "samples" / "format-1.sqlite3"

can_move_open_files = pytest.mark.skipif(os.name == "nt", reason="Windows forbids it")


@pytest.fixture
def spare(tmp_path_factory):
    return tmp_path_factory.mktemp("spare")


@pytest.fixture
def backup(store, fight, spare):
    store.back_up(spare / "backup")
    return spare / "backup"


def troll(folder):
    with Store(folder) as store:
        assert store.database.run("PRAGMA integrity_check") == [("ok",)]
        return store.open("Bridge")["Troll"].stats["stamina"]


@contextmanager
def another_program(store, sql):
    with closing(sqlite3.connect(store.database.path, isolation_level=None)) as other:
        other.executescript(sql)
        yield


def reading(store):
    return another_program(store, "BEGIN; SELECT * FROM fights")


def test_the_file_alone_holds_a_command_once_it_is_acknowledged(store, fight, spare):
    fight.do("damage Troll 5")
    shutil.copy(store.database.path, spare)
    assert troll(spare) == 75


def test_a_command_that_a_reader_kept_out_of_the_file_follows_by_itself(store, fight, spare):
    log = Journal(store.database.path)
    with reading(store):
        fight.do("damage Troll 5")
        assert not log.is_empty()
    for _ in range(1000):
        if not log.is_empty():
            time.sleep(0.01)
    shutil.copy(store.database.path, spare)
    assert troll(spare) == 75


def test_opening_and_reading_do_not_wait_for_a_writer(store, fight, tmp_path):
    with another_program(store, "BEGIN IMMEDIATE; DELETE FROM fights"):
        assert troll(tmp_path) == 80


def test_commits_are_flushed_all_the_way_to_the_disk(store):
    settings = ("synchronous", "fullfsync", "checkpoint_fullfsync")
    assert [store.database.run(f"PRAGMA {it}")[0][0] for it in settings] == [2, 1, 1]


class TestALogLeftByAKill:
    @pytest.fixture
    def killed(self, store, fight, backup, spare):
        fight.do("damage Troll 5")
        with reading(store):
            fight.do("damage Troll 5")
            return shutil.copytree(
                store.folder, spare / "killed", ignore=lambda *_: [f"{FILE_NAME}-shm"]
            )

    def test_it_completes_its_own_file(self, killed):
        assert troll(killed) == 70

    def test_it_is_not_applied_to_a_backup_put_in_the_files_place(self, killed, backup):
        shutil.copy(backup, killed / FILE_NAME)
        assert troll(killed) == 80
        assert (killed / "saveends.stray-wal").exists()

    def test_it_is_not_applied_to_a_backup_of_format_one(self, killed):
        shutil.copy(SAMPLE, killed / FILE_NAME)
        with Store(killed) as store:
            assert len([store.open(it.id) for it in store.fights()]) == 4


class TestAFileThatIsNoLongerThere:
    @can_move_open_files
    def test_deleting_it_fails_commands_and_the_fight_can_still_be_exported(self, store, fight):
        shutil.rmtree(store.folder)
        with pytest.raises(StoreError, match="deleted or moved"):
            fight.do("damage Troll 5")
        assert Encounter.from_json(store.export(fight.id))["Troll"].stats["stamina"] == 80

    @can_move_open_files
    def test_play_goes_on_once_a_moved_folder_is_put_back(self, store, fight, spare):
        moved = store.folder.rename(spare / "moved")
        with pytest.raises(StoreError, match="put it back"):
            fight.do("damage Troll 5")
        moved.rename(store.folder)
        fight.do("damage Troll 1")
        assert troll(store.folder) == 79

    @pytest.mark.parametrize(
        "put", [shutil.copy, pytest.param(os.replace, marks=can_move_open_files)]
    )
    def test_replacing_it_fails_commands_and_leaves_the_new_one_whole(
        self, store, fight, backup, put
    ):
        fight.do("add Rat count=100")
        put(backup, store.database.path)
        with pytest.raises(StoreError, match="replaced while in use"):
            fight.do("damage Troll 5")
        store.close()
        assert troll(store.folder) == 80


class TestBackups:
    def test_one_made_during_a_write_is_a_single_file_of_what_was_committed(
        self, store, fight, spare
    ):
        with another_program(store, "BEGIN IMMEDIATE; DELETE FROM records"):
            store.back_up(spare / FILE_NAME)
        assert [it.name for it in spare.iterdir()] == [FILE_NAME]
        assert troll(spare) == 80

    def test_restoring_keeps_what_it_replaces_each_time(self, store, fight, backup):
        kept = []
        for damage in (1, 2):
            fight.do(f"damage Troll {damage}")
            kept.append(restore_backup(backup, store.folder))
        for file, stamina in zip(kept, (79, 78), strict=True):
            restore_backup(file, store.folder)
            assert troll(store.folder) == stamina

    def test_an_open_fight_becomes_the_restored_one_even_at_the_same_revision(
        self, store, fight, backup, spare
    ):
        restore_backup(backup, spare)
        with Store(spare) as other:
            other.open("Bridge").do("add Eel")
            other.back_up(backup, overwrite=True)
        fight.do("add Newt")
        seen = fight.revision
        restore_backup(backup, store.folder)
        with pytest.raises(StaleRevision), fight.expecting(seen):
            fight.do("damage Troll 1")
        fight.do("damage Eel 1")
        assert "Newt" not in fight
        assert fight.to_json() == store.export(fight.id)

    def test_a_fight_made_since_is_gone_and_its_id_is_not_used_again(self, store, backup):
        since = store.add(Encounter("l5r"))
        restore_backup(backup, store.folder)
        assert store.add(Encounter("l5r")).id > since.id
        with pytest.raises(StoreError, match="not among the saves"):
            since.do("add Emiko")

    def test_the_players_see_the_fight_that_they_saw_when_it_was_made(self, store, fight, backup):
        with PooledStore(store.folder) as borrowed:
            fight.do("start order=Ash")
            shown = borrowed.add(Encounter("l5r")).id
            borrowed.show(shown)
            borrowed.back_up(backup, overwrite=True)
            borrowed.show(fight.id)
            restore_backup(backup, store.folder)
            assert borrowed.showing() == shown

    def test_a_withdrawn_players_link_does_not_come_back(self, store, backup):
        settings = Settings(store.database)
        settings.make_secrets()
        withdrawn = settings.share
        store.back_up(backup, overwrite=True)
        settings.renew_share()
        restore_backup(backup, store.folder)
        assert settings.share != withdrawn

    @pytest.mark.parametrize("start", [0, 8192])
    def test_restoring_mends_a_damaged_file_and_keeps_it(self, store, backup, start):
        store.close()
        ruined = store.database.path.read_bytes()[:start] + b"ruined" * 20_000
        store.database.path.write_bytes(ruined)
        assert restore_backup(backup, store.folder).read_bytes() == ruined
        assert troll(store.folder) == 80

    def test_one_of_format_one_restores_where_there_are_no_saves_and_is_only_read(
        self, tmp_path, spare
    ):
        old = Path(shutil.copy(SAMPLE, spare))
        assert restore_backup(old, tmp_path / "new") is None
        with Store(tmp_path / "new") as store:
            assert [bool(store.open(it.id).do("next")) for it in store.fights()] == [True] * 4
        assert [it.read_bytes() for it in spare.iterdir()] == [SAMPLE.read_bytes()]

    @pytest.mark.parametrize(
        "spoil",
        [
            lambda _: b"",
            lambda _: b"{}" * 500,
            lambda data: data[: len(data) // 2],
            lambda data: data[:8192] + bytes(len(data) - 8192),
            lambda data: data[:60] + (99).to_bytes(4) + data[64:],
        ],
        ids=["empty", "text", "cut short", "zeroed", "newer"],
    )
    def test_a_bad_one_is_refused_and_changes_nothing(self, store, fight, backup, spoil):
        fight.do("damage Troll 1")
        backup.write_bytes(spoil(backup.read_bytes()))
        with pytest.raises(InvalidFile, match="backup cannot be restored"):
            restore_backup(backup, store.folder)
        assert troll(store.folder) == 79
