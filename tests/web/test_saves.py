"""What is done to the saves, and what goes wrong with them, as the pages and the players see it."""

import shutil
import sys

import pytest

from saveends.encounter import Encounter
from saveends.store import Store, StoreError
from saveends.store.pool import StorePool
from saveends.web.players import AWAY

FILE = {"Content-Type": "application/octet-stream"}
TITLE = "Kira's last stand: part 2"
MOVES_OPEN_FILES = pytest.mark.skipif(sys.platform == "win32", reason="Windows refuses to.")


def under_way(tracker, hero):
    return tracker.fight("draw-steel", f"add {hero} kind=pc", f"start order={hero}")


def heroes_seen(tracker):
    return [row["name"] for row in tracker.stranger.get(f"{tracker.watch}/json").json()["order"]]


def sql(tracker, statement):
    with Store(tracker.folder) as store:
        store.database.run(statement)


@pytest.mark.parametrize("serving", [True, False])
@pytest.mark.parametrize("started", [True, False])
def test_filing_fights_in_the_shell_changes_nothing_for_the_players(tracker, serving, started):
    old, gone = (
        tracker.fight("draw-steel", f"add {hero} kind=pc", *["start order=Odo"] * started)
        for hero in ("Odo", "Odo")
    )
    tracker.fight("draw-steel", "add Kira kind=pc", *["start order=Kira"] * started)
    tracker.api.delete(f"/api/encounters/{gone}")
    if not serving:
        tracker.stop()
    with Store(tracker.folder) as shell:
        shell.copy(old)
        shell.add(shell.open(old), "Imported")
        shell.rename(old, "Renamed")
        shell.restore(gone)
    if not serving:
        tracker.start()
    tracker.fight("l5r")  # any change through the tracker makes it look again at once
    assert heroes_seen(tracker) == ["Kira"]


def test_filing_fights_through_the_api_changes_nothing_for_the_players(tracker):
    api, path = tracker.api, f"/api/encounters/{under_way(tracker, 'Odo')}"
    api.delete(path)
    api.post(f"{path}/restore")
    api.patch(path, json={"name": "Renamed"})
    api.post("/api/encounters/import", content=api.get(f"{path}/export").content, headers=FILE)
    assert heroes_seen(tracker) == []
    tracker.do(1, "next")
    assert heroes_seen(tracker) == ["Odo"]


def test_the_players_follow_the_terminal_and_stay_when_its_fight_is_finished(tracker, events):
    first = under_way(tracker, "Odo")
    under_way(tracker, "Kira")
    with tracker.stranger.stream("GET", f"{tracker.watch}/events") as answer:
        tables = events(answer)
        assert "Kira" in next(tables)
        with Store(tracker.folder) as terminal:
            terminal.open(first).do("next")
        assert "Odo" in next(tables)
    tracker.do(first, "next", "finish")
    tracker.fight("draw-steel", "add Wren kind=pc")
    assert heroes_seen(tracker) == ["Odo"]


def test_the_fight_that_format_1_showed_is_still_shown(tracker):
    first = under_way(tracker, "Odo")
    under_way(tracker, "Kira")
    tracker.stop()
    sql(tracker, f"UPDATE settings SET name = 'showing', value = '{first}' WHERE name = 'audience'")
    tracker.start()
    assert heroes_seen(tracker) == ["Odo"]


@pytest.mark.parametrize(
    ("query", "name"), [({"file": "k.json"}, TITLE), ({"name": "Mine"}, "Mine")]
)
def test_an_export_keeps_its_name_unless_given_another(tracker, query, name):
    path = f"/api/encounters/{tracker.fight('l5r')}"
    tracker.api.patch(path, json={"name": TITLE})
    export = tracker.api.get(f"{path}/export").content
    tracker.api.delete(path)
    copy = tracker.api.post("/api/encounters/import", params=query, content=export, headers=FILE)
    assert copy.json()["name"] == name


@pytest.fixture
def damaged(tracker):
    """The players' fight, which no longer opens. There is a sound one before it."""
    under_way(tracker, "Odo")
    number = under_way(tracker, "Kira")
    tracker.api.patch(f"/api/encounters/{number}", json={"name": "Ambush"})
    tracker.stop()
    sql(tracker, f"UPDATE records SET json = '{{' WHERE fight = {number} AND shelf = 'scene'")
    tracker.start()
    return number


def test_a_damaged_fight_can_be_exported_and_deleted_and_harms_no_other(tracker, damaged):
    api, path = tracker.api, f"/api/encounters/{damaged}"
    page = api.get(f"/fights/{damaged}", headers={"Accept": "text/html"})
    assert page.status_code == 503 and "Ambush" in page.text
    assert "Ambush" in api.get("/").text and len(api.get("/api/encounters").json()) == 2
    assert api.get("/fights/1/panels/share").status_code == 200
    assert "Kira" in api.get(f"{path}/export").text
    assert api.delete(path).status_code == 204
    assert api.post(f"{path}/restore").json()["message"].startswith("Restored.")
    tracker.do(1, "next")


def test_players_hear_nothing_of_a_damaged_fight_and_catch_up(tracker, damaged, events):
    page, json = (tracker.stranger.get(tracker.watch + it) for it in ("", "/json"))
    assert (page.status_code, json.status_code, json.json()["message"]) == (503, 503, AWAY)
    assert AWAY in page.text and "Ambush" not in page.text
    assert tracker.stranger.get("/watch/wrong").status_code == 404
    with tracker.stranger.stream("GET", f"{tracker.watch}/events") as answer:
        tables = events(answer)
        assert next(tables) in page.text
        tracker.do(1, "next")
        assert "Odo" in next(tables)


@MOVES_OPEN_FILES
@pytest.mark.parametrize("replaced", [False, True])
def test_nothing_is_acknowledged_or_made_once_the_saves_have_gone(tracker, replaced):
    number, watch = under_way(tracker, "Kira"), tracker.watch
    shutil.rmtree(tracker.folder)
    if replaced:
        Store(tracker.folder).close()
    answers = (
        tracker.send(number, text="next"),
        tracker.api.post(f"/fights/{number}/do", json={"fields": [["text", "next"]]}),
        tracker.api.post("/api/encounters", json={"game": "l5r"}),
    )
    for answer in answers:
        assert answer.status_code == 503 and "nothing more can be saved" in answer.json()["message"]
    assert tracker.folder.name + "/" not in tracker.stranger.get(watch).text
    assert tracker.folder.exists() == replaced


@MOVES_OPEN_FILES
def test_once_the_saves_have_gone_an_open_store_can_export_and_no_new_one_is_made(tmp_path):
    with Store(tmp_path / "data") as store:
        pool = StorePool(store)
        with pool.borrow() as borrowed:
            borrowed.add(Encounter("l5r")).do("add Jiro")
        shutil.rmtree(store.folder)
        with pool.borrow() as borrowed:
            assert "Jiro" in Encounter.from_json(borrowed.export(1))
            with pytest.raises(StoreError, match="deleted"), pool.borrow():
                pass
        pool.close_idle()
    assert not store.folder.exists()


def test_no_store_writes_to_an_older_file_that_was_copied_over_the_saves(tmp_path):
    with Store(tmp_path) as store:
        pool = StorePool(store)
        with pool.borrow() as borrowed:
            borrowed.add(Encounter("l5r"))
            shutil.copyfile(store.database.path, tmp_path / "older")
            borrowed.fight(1).do("add Jiro")
            shutil.copyfile(tmp_path / "older", store.database.path)
            with pool.borrow() as new, pytest.raises(StoreError, match="replaced"):
                new.fight(1).do("add Emiko")
        pool.close_idle()


def test_the_players_stream_outlasts_saves_that_cannot_be_read(tracker, events):
    under_way(tracker, "Kira")
    with tracker.stranger.stream("GET", f"{tracker.watch}/events") as answer:
        tables = events(answer)
        table = next(tables)
        sql(tracker, "ALTER TABLE settings RENAME TO elsewhere")
        assert next(tables) == f'<main id="table"><p class="away" role="status">{AWAY}</p></main>'
        sql(tracker, "ALTER TABLE elsewhere RENAME TO settings")
        assert next(tables) == table


@MOVES_OPEN_FILES
def test_the_page_says_that_a_step_was_not_saved(tracker, visit):
    page = visit(f"/fights/{under_way(tracker, 'Kira')}")
    shutil.rmtree(tracker.folder)
    page.click("#pass")
    page.locator("#notice", has_text="nothing more can be saved").wait_for()


def test_the_page_says_why_it_has_stopped_following_a_fight(tracker, visit):
    page = visit(f"/fights/{under_way(tracker, 'Kira')}")
    sql(tracker, "UPDATE fights SET game = 'chess', lineage = 7")
    page.locator(".offline", has_text="is not installed").wait_for()


def test_the_library_says_what_it_did_and_can_bring_back_what_it_put_aside(tracker):
    number = tracker.fight("draw-steel", "add Ash stamina=50")

    def press(button):
        return tracker.api.post(
            f"/fights/{number}/library", json={"fields": [[button, "Ash"]]}
        ).text

    kept = press("keep")
    assert "The library now has Ash." in kept and "bring-back" not in kept
    tracker.do(number, "set Ash max-stamina=9")
    assert "The earlier Ash is put aside." in press("keep")
    assert "The one that was there is put aside." in press("bring-back")
    forgotten = press("forget")
    assert "Ash is out of the library" in forgotten and 'name="bring-back" value="Ash"' in forgotten
    assert "Ash is back in the library." in press("bring-back")
    assert tracker.creature(tracker.fight("draw-steel", "add Ash"), "Ash")["stats"]["stamina"] == 50
