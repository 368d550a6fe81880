"""Forge Steel's files, dropped on the page and posted to the API."""

import base64
import json

from forging import ability, feature, hero, monster, roll
from playwright.sync_api import expect

from saveends.store import Store
from web.clicking import PHONE, Board

SUMMON = feature("Summon", summons=[{"monster": monster("Wisp")}])


def file(document, name="isolde.ds-hero"):
    return {"name": name, "mimeType": "", "buffer": json.dumps(document).encode()}


def test_a_dropped_hero_joins_and_a_level_up_keeps_its_wounds(tracker, visit):
    number = tracker.fight("draw-steel")
    it = Board(visit(f"/fights/{number}"))
    it.press("Add creatures")
    it.page.locator("input[type=file]").set_input_files(file(hero(SUMMON)))
    expect(it.page.locator(".row")).to_contain_text(["18/18"])
    tracker.do(number, "damage Isolde 5")
    it.page.locator("input[type=file]").set_input_files(file(hero(SUMMON, level=2)))
    expect(it.page.locator(".row")).to_contain_text(["19/24"])


def test_a_card_with_many_traits_shows_each_on_a_tap(tracker, visit):
    traits = [feature("Text", f"Knack {n}", f"You hum tune {n}.") for n in range(12)]
    abilities = [ability(f"Cut {n}", roll("1 damage")) for n in range(12)]
    number = tracker.fight("draw-steel")
    tracker.api.post(
        f"/api/encounters/{number}/files?name=i.ds-hero",
        content=json.dumps(hero(*traits, *abilities)),
        headers={"Content-Type": "application/octet-stream"},
    ).raise_for_status()
    tracker.do(number, "add Isolde", "start order=Isolde")
    page = visit(f"/fights/{number}", **PHONE)
    page.locator('#tabs [data-tab="card"]').click()
    expect(page.locator("#card .ability")).to_have_count(12)
    expect(page.get_by_text("You hum tune 7.")).to_be_hidden()
    page.locator("#card summary", has_text="Knack 7").click()
    expect(page.get_by_text("You hum tune 7.")).to_be_visible()


def test_a_dropped_hero_brings_its_retainer_and_a_token_to_the_party_but_no_summon(tracker):
    retainer = feature("Retainer", selected=monster("Squire"))
    data = base64.b64encode(json.dumps(hero(retainer, SUMMON)).encode()).decode()
    sent = {"fields": [["game", "draw-steel"]], "files": [{"name": "i.ds-hero", "data": data}]}
    tracker.api.post("/fights", json=sent).raise_for_status()
    with Store(tracker.folder) as store:
        for entry in (*store.fights(), *store.parties()):
            saved = store.open(entry.id)
            assert [it.name for it in saved] == ["Isolde", "Squire"]
            assert saved.status["Hero tokens"] == "1"
