"""The small things that an evening at the table turns on, in a real browser."""

import json

from playwright.sync_api import expect

from web.clicking import Board
from web.test_preparation import TOADS


def file(name, text):
    return {"name": name, "mimeType": "text/plain", "buffer": text.encode()}


def test_stat_blocks_that_are_opened_as_an_export_go_to_a_new_fight_ready_to_search(visit):
    it = Board(visit("/"))
    it.page.locator("#exported").set_input_files([file("pond.json", json.dumps(TOADS))])
    expect(it.page.locator("#notice")).to_contain_text("pond.json is not an exported fight")
    it.press("Set the table")
    expect(it.panel).to_contain_text("Imported")
    expect(it.panel.get_by_role("searchbox")).to_be_focused()


def test_a_folder_of_files_is_named_in_one_short_line(visit):
    it = Board(visit("/"))
    ponds = [file(f"pond {number}.json", json.dumps(TOADS)) for number in range(50)]
    it.page.locator("#exported").set_input_files(ponds)
    expect(it.page.locator("#notice")).to_contain_text("5.json and 44 more are not exported fights")
    expect(it.page.locator("#chosen")).to_contain_text("pond 5.json and 44 more")


def test_a_squads_sheet_offers_its_captain_and_keeps_its_button_in_sight(play, tracker):
    lines = ("add Boss stamina=20", "add Rat minion count=4 stamina=3")
    it = play("draw-steel", *lines, viewport={"width": 1200, "height": 500})
    it.page.locator(".row .name", has_text="Rat").click()
    expect(it.page.locator("#card h2")).to_contain_text("Rat")
    it.press("Sheet")
    it.panel.get_by_role("combobox", name="Captain").select_option("Boss")
    expect(it.panel).not_to_contain_text("Heroic resource")
    expect(it.panel.get_by_role("button", name="Save changes")).to_be_in_viewport(ratio=1)
    it.press("Save changes")
    expect(it.page.locator("#card .facts")).to_contain_text("Captain Boss")


def test_a_finished_fight_links_to_those_prepared_for_its_party(visit, tracker):
    first = tracker.fight("draw-steel", "add Ash pc stamina=30", "add Orc")
    made = {"game": "draw-steel", "party": first, "name": "The crypt"}
    tracker.api.post("/api/encounters", json=made).raise_for_status()
    tracker.api.post("/api/encounters", json={"game": "draw-steel", "name": "Elsewhere"})
    tracker.do(first, "start order=Ash,Orc", "damage Ash 4", "finish")
    page = visit(f"/fights/{first}")
    expect(page.locator("#card")).not_to_contain_text("Elsewhere")
    page.locator("#card").get_by_role("link", name="The crypt").click()
    expect(page.locator(".row")).to_have_count(1)
    expect(page.locator(".row")).to_contain_text("26/30")
