"""Fifth edition on the page: its overlay, pasted stat blocks, and concentration."""

from dnd5e.dungeon import CAST, HEAD, START
from playwright.sync_api import expect

from web.clicking import Board

BITE = "Actions\nBite. Melee Attack Roll: +4, reach 5 ft. Hit: 5 (1d6\n+ 2) Piercing damage."


def paste(it, text):
    if not it.field("Stat blocks as text").count():
        it.panel.get_by_text("Paste a stat block").click()
    it.field("Stat blocks as text").fill(text)
    it.press("Read it")


def test_an_overlay_is_offered_only_for_its_game_and_is_played_by(visit):
    page = visit("/")
    old = page.get_by_label("Play by the 2014 rules")
    page.get_by_label("Fifth edition").check()
    old.check()
    page.get_by_label("Draw Steel").check()
    expect(old).to_be_hidden()
    page.get_by_label("Fifth edition").check()
    expect(old).not_to_be_checked()
    old.check()
    Board(page).press("Set the table")
    page.wait_for_url("**/fights/*")
    page.goto(f"{page.url}/reference")
    expect(page.locator("main")).to_contain_text("From level 2, speed halved.")


def test_the_api_takes_an_overlay_by_name_and_never_a_path(tracker, tmp_path):
    (tmp_path / "mine.toml").write_text("[dizzy]\n")

    def start(name):
        return tracker.api.post("/api/encounters", json={"game": "dnd5e", "overlays": [name]})

    assert start("2014").is_success
    assert start(str(tmp_path / "mine.toml")).is_client_error


def test_a_pasted_stat_block_joins_the_library_and_a_bad_one_stays_to_be_mended(play):
    it = play("dnd5e", *CAST)
    it.press("Add creatures")
    paste(it, "Bog Lurk, a shy thing")
    expect(it.panel.locator(".fault")).to_contain_text("no stat block")
    expect(it.field("Stat blocks as text")).to_have_value("Bog Lurk, a shy thing")
    paste(it, f"{HEAD}\n{BITE}")
    it.press("Bog Lurk", it.panel.locator("#found"))
    expect(it.row("Bog Lurk")).to_contain_text("40/40")


def test_what_hangs_on_a_caster_leaves_the_board_with_her_concentration(play):
    it = play("dnd5e", *CAST, START, "apply bless Hale from=Odile concentration")
    expect(it.row("Hale")).to_contain_text("Bless")
    it.page.locator("#command input").fill("damage Odile 5 dice=1")
    it.keyboard.press("Enter")
    expect(it.row("Hale")).not_to_contain_text("Bless")
