import time

import pytest
from mirror import BLOCKS, MALICE, publishing
from playwright.sync_api import expect

from saveends.store import Store

PATH = "/api/games/draw-steel/bestiary"


@pytest.fixture(autouse=True)
def mirror(monkeypatch):
    with publishing(monkeypatch, "draw-steel") as running:
        yield running


def state_once(tracker, wanted):
    while not wanted(state := tracker.api.get(PATH).json()):
        assert state["status"] == "running", state
        time.sleep(0.01)
    return state


def keys(tracker):
    with Store(tracker.folder) as store:
        return list(store.library("draw-steel"))


def test_nothing_is_fetched_until_the_game_master_asks(tracker, mirror):
    state = tracker.api.get(PATH).json()
    assert (state["status"], state["licence"], state["files"]) == ("not asked", "Free to Frogs", 2)
    assert tracker.stranger.post(PATH).status_code == 401
    assert tracker.api.post(PATH, json={"mirror": mirror.url}).status_code == 400
    assert mirror.asked == []


def test_play_goes_on_during_a_download_and_asking_twice_makes_one(tracker, mirror):
    mirror.hold_back(MALICE)
    assert [tracker.api.post(PATH).status_code for _ in range(2)] == [202, 202]
    state_once(tracker, lambda it: it["checked"] == 1)
    fight = tracker.fight("draw-steel", "add Ash")
    assert keys(tracker) == []
    mirror.go.set()
    assert "2 creatures" in state_once(tracker, lambda it: it["status"] == "done")["text"]
    assert sorted(mirror.asked) == sorted([BLOCKS, MALICE])
    tracker.do(fight, 'add "Reed Eel"')
    assert tracker.creature(fight, "Reed Eel")["stats"]["stamina"] == 30


def test_the_tracker_stops_during_a_download_with_nothing_added(tracker, mirror):
    mirror.hold_back(MALICE)
    tracker.api.post(PATH)
    state_once(tracker, lambda it: it["checked"] == 1)
    tracker.stop()
    tracker.start()
    assert (tracker.api.get(PATH).json()["status"], keys(tracker)) == ("not asked", [])


def test_a_game_with_nothing_to_fetch_says_so(tracker):
    answer = tracker.api.post("/api/games/l5r/bestiary")
    assert (answer.status_code, "no published bestiary" in answer.text) == (400, True)


def test_the_button_tells_of_a_failure_then_of_progress_and_then_shows_the_creatures(
    tracker, visit, mirror
):
    malice = mirror.files.pop(MALICE)
    page = visit(f"/fights/{tracker.fight('draw-steel')}#add")
    offer = page.locator("[data-bestiary]")
    expect(offer).to_contain_text("Licence: Free to Frogs")
    offer.get_by_role("button").click()
    expect(offer.get_by_role("status").get_by_role("link").first).to_contain_text(BLOCKS)
    mirror.files[MALICE] = malice
    mirror.hold_back(MALICE)
    offer.get_by_role("button").click()
    expect(offer).to_contain_text("Downloaded 1 of 2 files.")
    mirror.go.set()
    expect(offer).to_contain_text("Added to the library: 2 creatures")
    expect(page.get_by_text("Reed Eel").first).to_be_visible()
