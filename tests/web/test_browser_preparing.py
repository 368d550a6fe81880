"""Building an encounter in a real browser."""

import json

import pytest
from playwright.sync_api import expect

from web.clicking import PHONE, Board
from web.test_preparation import FILE, TOADS, WARDENS

CROWD = [{"name": f"Newt {n:03}a", "level": 3, "stamina": 9} for n in range(300)]


def file(name, text):
    return {"name": name, "mimeType": "text/plain", "buffer": text.encode()}


@pytest.fixture
def build(tracker, play):
    """Opens the panel that adds creatures, over a stocked library."""

    def open_panel(*lines, **options):
        path = f"/api/encounters/{tracker.fight('draw-steel')}/files?name=pond.json"
        tracker.api.post(path, content=json.dumps(TOADS + CROWD), headers=FILE)
        it = play("draw-steel", *lines, **options)
        it.press("Add creatures")
        return it

    return open_panel


def test_an_evening_is_prepared_from_an_empty_folder(visit):
    it = Board(visit("/"))
    it.page.get_by_label("Draw Steel", exact=True).check()
    files = [file("w.csv", WARDENS), file("pond.json", json.dumps(TOADS))]
    it.page.locator("#files").set_input_files(files)
    it.press("Set the table")
    rating = it.panel.locator(".rating .now")
    for name, word in (("Tadpole", "Trivial"), ("Bog Toad", "Easy"), ("Shade", "Hard")):
        it.press(f"Add {name}")
        expect(rating).to_contain_text(word)
    it.press("One Shade fewer")
    expect(rating).to_contain_text("Easy")
    it.press("Done")
    expect(it.page.locator(".row .name")).to_have_text(["Ash", "Wren", "Tadpole", "Bog Toad"])
    it.page.get_by_role("link", name="Open the party").click()
    it.press("Respite")
    it.press("Prepare a fight")
    expect(it.panel).to_contain_text("Bog Toad")
    expect(it.page.locator(".row .name")).to_have_text(["Ash", "Wren"])


def test_how_many_hidden_and_group_serve_the_library_and_a_typed_name_alike(build, tracker):
    it = build()
    it.field("How many").fill("3")
    it.field("Group").fill("Reeds")
    it.tick("Hidden from the players", "Hero")
    it.press("Add Bog Toad")
    expect(it.page.locator(".row.foes .mark", has_text="hidden")).to_have_count(3)
    assert (
        tracker.api.get("/api/encounters/2/creatures/Bog Toad3").json()["sheet"]["group"] == "Reeds"
    )
    expect(it.field("Hidden from the players")).not_to_be_checked()
    it.field("Name").fill("Orc x2")
    it.keyboard.press("Enter")
    expect(it.page.locator(".row .name")).to_contain_text(["Orc1", "Orc2"])
    it.field("Name").fill("Tadpol")
    it.keyboard.press("Enter")
    expect(it.panel.get_by_text("Tadpol has no stat block")).to_be_in_viewport(ratio=1)


def test_on_a_phone_hundreds_of_blocks_are_searched_filtered_and_read(build):
    it = build(**PHONE)
    rows, search = it.panel.locator("#found li"), it.field("Search the library")
    for control in (search, it.panel.locator(".dashed"), it.button("Done")):
        expect(control).to_be_in_viewport()
    expect(rows).to_have_count(40)
    it.press("Show more")
    expect(rows).to_have_count(120)
    it.field("Role").select_option("Hexer")
    expect(rows).to_have_count(1)
    rows.locator("summary").click()
    expect(rows).to_contain_text("Stamina 4")
    it.field("Role").select_option("")
    search.fill("bog")
    it.keyboard.press("Enter")
    expect(it.page.locator(".row .name")).to_have_text(["Bog Toad"])
    expect(search).to_have_value("bog")
    assert it.panel.evaluate("it => it.scrollWidth <= it.clientWidth")


def test_a_roster_that_gives_no_kinds_asks_whose_side_it_is_on(play):
    it = play("draw-steel")
    it.press("Add creatures")
    it.page.locator("[type=file]").set_input_files(file("sheet.csv", "name,stamina\nAsh,30"))
    it.press("the whole roster")
    it.answer("heroes or foes", "Heroes")
    expect(it.page.locator(".row.heroes")).to_contain_text("30/30")


def test_the_home_form_goes_on_without_a_bad_file_and_opens_every_export(visit, tracker):
    exports = [
        file(f"{game}.json", tracker.api.get(f"/api/encounters/{tracker.fight(game)}/export").text)
        for game in ("l5r", "gamma-world")
    ]
    it = Board(visit("/"))
    it.page.get_by_label("Draw Steel", exact=True).check()
    it.page.locator("#files").set_input_files(
        [*exports, file("w.csv", WARDENS), file("x.pdf", "?")]
    )
    expect(it.page.locator(".fights li")).to_have_count(4)
    it.press("Set the table")
    expect(it.notice).to_contain_text("x.pdf")
    it.press("Set the table")
    expect(it.page.locator(".row .name")).to_have_text(["Ash", "Wren"])


def test_a_file_that_only_one_game_takes_picks_that_game(visit):
    page = visit("/")
    page.get_by_label("Gamma World", exact=True).check()
    page.locator("#files").set_input_files(file("Ash.DS-HERO", "{}"))
    expect(page.get_by_label("Draw Steel", exact=True)).to_be_checked()


def test_a_paused_fight_has_what_was_done_to_its_party(visit, tracker):
    number = tracker.fight("draw-steel", "add Ash pc stamina=30", "start order=Ash")
    party = tracker.api.post("/api/parties", json={"encounter": number}).json()["id"]
    tracker.do(party, "damage Ash 4")
    expect(Board(visit(f"/fights/{number}")).row("Ash")).to_contain_text("26/30")


def test_a_fight_that_the_party_has_left_offers_the_heroes_as_they_stand(visit, tracker):
    number = tracker.fight("draw-steel", "add Ash pc stamina=30", "start order=Ash")
    party = tracker.api.post("/api/parties", json={"encounter": number}).json()["id"]
    later = tracker.api.post("/api/encounters", json={"game": "draw-steel", "party": party})
    tracker.do(later.json()["id"], "start order=Ash", "damage Ash 4")
    it = Board(visit(f"/fights/{number}"))
    expect(it.row("Ash")).to_contain_text("30/30")
    it.press("Bring them as they stand")
    expect(it.row("Ash")).to_contain_text("26/30")
    expect(it.page.locator(".strip")).to_be_hidden()
