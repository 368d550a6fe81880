"""A request that is stuck holds up no other. Each is stuck until the test lets it go."""

import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import pytest

from saveends.analysis import previews
from saveends.encounter import Encounter
from saveends.history import archive
from saveends.store import SavedEncounter, Store

FILE = {"Content-Type": "application/octet-stream"}
ATTACK = 'attack Kira Ogre t3="9 damage"'
PATIENCE = 30


@pytest.fixture
def duel(tracker):
    lines = ("add Kira kind=pc stamina=30", "add Ogre stamina=60", "start order=Kira,Ogre")
    return tracker.fight("draw-steel", *lines)


@pytest.fixture
def background(tracker):
    tracker.api.timeout = PATIENCE
    with ThreadPoolExecutor(64) as threads:
        yield threads


@contextmanager
def gate(monkeypatch, owner, name):
    """Calls of a function wait until this ends. What it gives waits for one more to arrive."""
    arrived, opened, original = threading.Semaphore(0), threading.Event(), getattr(owner, name)

    def held(*arguments, **options):
        arrived.release()
        opened.wait()
        return original(*arguments, **options)

    monkeypatch.setattr(owner, name, held)
    try:
        yield lambda: arrived.acquire(timeout=PATIENCE)
    finally:
        opened.set()


def assert_all_can_read(tracker, number, events):
    api, watch = f"/api/encounters/{number}", tracker.watch
    pages = ("/", f"/fights/{number}", f"/fights/{number}/panels/share", "/static/base.css")
    for path in (*pages, api, f"{api}/log", watch, f"{watch}/json"):
        assert tracker.api.get(path).status_code == 200, path
    for path in (f"{api}/events", f"{watch}/events"):
        with tracker.api.stream("GET", path) as answer:
            assert "Kira" in next(events(answer))


def stamina(tracker, number):
    return tracker.creature(number, "Ogre")["stats"]["stamina"]


ROSTER = {"content": "name\nWolf\n", "headers": FILE | {"Idempotency-Key": "wolves"}}
EXPORT = {"content": Encounter("l5r").to_json(), "headers": FILE | {"Idempotency-Key": "old"}}
ODDS = (previews, "first_checks")


@pytest.mark.parametrize(
    ("slow", "path", "request_"),
    [
        ((Encounter, "check_blocks"), "/api/encounters/1/files?name=pack.csv", ROSTER),
        ((archive, "verify_history"), "/api/encounters/import", EXPORT),
        ((archive, "dump"), "/api/encounters/import", EXPORT),
        ((archive, "dump"), "/api/encounters/1/export", None),
        (ODDS, "/api/encounters/1/preview", {"json": {"text": ATTACK}}),
        (ODDS, "/api/encounters/1/commands", {"json": {"text": f"odds {ATTACK}"}}),
        (ODDS, "/fights/1/do", {"json": {"fields": [["text", f"odds {ATTACK}"]]}}),
    ],
)
def test_slow_work_holds_up_neither_reads_nor_commands(
    tracker, duel, background, monkeypatch, events, slow, path, request_
):
    with gate(monkeypatch, *slow) as arrival:
        method = "POST" if request_ else "GET"
        stuck = background.submit(tracker.api.request, method, path, **request_ or {})
        assert arrival()
        tracker.do(duel, "damage Ogre 5")
        assert_all_can_read(tracker, duel, events)
        assert not stuck.done()
    assert stuck.result().is_success
    assert stamina(tracker, duel) == 55


@pytest.mark.parametrize("lock", ["IMMEDIATE", "EXCLUSIVE"])
def test_commands_that_wait_for_the_lock_hold_up_no_reader_and_all_land(
    tracker, duel, background, monkeypatch, events, lock
):
    with closing(sqlite3.connect(tracker.store.database.path)) as other:
        other.execute(f"BEGIN {lock}")
        with gate(monkeypatch, SavedEncounter, "_transact") as arrival:
            blows = [background.submit(tracker.send, duel, text="damage Ogre 1") for _ in range(45)]
            assert all(arrival() for _ in blows)
        assert_all_can_read(tracker, duel, events)
        assert tracker.send(duel, text=f"odds {ATTACK}").status_code == 200
        assert not any(it.done() for it in blows)
    assert sorted(it.result().json()["revision"] for it in blows) == list(range(4, 49))
    assert stamina(tracker, duel) == 15


@pytest.mark.parametrize("line", ["damage Ogre 5", "add Wolf"])
def test_a_retry_that_overlaps_its_first_try_is_carried_out_once(
    tracker, duel, background, monkeypatch, line
):
    key = {"Idempotency-Key": "once"}
    with gate(monkeypatch, SavedEncounter, "_transact") as arrival:
        tries = [background.submit(tracker.send, duel, key, text=line) for _ in range(2)]
        assert all(arrival() for _ in tries)
    first, second = (it.result().json() for it in tries)
    assert first == second and first["revision"] == 4
    assert [it.result() for it in [background.submit(tracker.state, duel) for _ in range(4)]] == [
        first["encounter"]
    ] * 4


def test_an_import_whose_receipt_cannot_be_written_leaves_no_trace(tracker, duel):
    jam = "CREATE TRIGGER jam BEFORE INSERT ON receipts BEGIN SELECT RAISE(FAIL, 'x'); END"
    with Store(tracker.folder) as store:
        store.database.run(jam)
        answer = tracker.api.post(f"/api/encounters/{duel}/files?name=pack.csv", **ROSTER)
        assert (answer.status_code, list(store.library("draw-steel"))) == (503, [])
    assert tracker.state(duel)["revision"] == 3


def test_reading_writes_nothing(tracker, duel, events):
    with Store(tracker.folder) as store:
        before = store.database.run("PRAGMA data_version")
        assert_all_can_read(tracker, duel, events)
        assert store.database.run("PRAGMA data_version") == before
