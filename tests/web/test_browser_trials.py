"""Trying a fight, as a game master does it."""

import re

import pytest
from playwright.sync_api import expect

from saveends.basics import limits
from web.clicking import PHONE
from web.test_trials import BRAWL, eventually

HOUSE = '[dazed]\nrules = [{kind = "forbid", on = "heal", says = "No <b>cure</b> for Zoë."}]'


@pytest.fixture(autouse=True)
def one_process(monkeypatch):
    monkeypatch.setattr(limits, "TRIAL_PROCESSES", 1)


def shown_trial(it):
    figures = it.page.locator("#figures")
    expect(figures).to_have_attribute("data-trial", re.compile(r"\d"))
    return f"/api/encounters/1/trials/{figures.get_attribute('data-trial')}"


def test_a_prepared_fight_is_tried_stopped_and_tried_again_once_it_moves_on(play, tracker):
    it = play("gamma-world", *BRAWL)
    revision = tracker.state(1)["revision"]
    it.press("Try this fight")
    expect(it.panel).to_contain_text(re.compile(r"The heroes win [<>]?\d+%"))
    it.press("Stop", it.panel)
    expect(it.panel).to_contain_text("before it was stopped")
    report = tracker.api.get(shown_trial(it)).json()["report"]
    expect(it.panel.locator(".playing b")).to_have_text(f"{report['fights']:,}")
    drawn = it.panel.locator(".outcomes .ours").get_attribute("width")
    assert drawn == f"{report['win-rates']['heroes']['value']:.1%}"
    expect(it.panel.locator(".drops li")).to_have_text(re.compile(r"Ana\s+drops \S+% dies \S+%"))
    assert tracker.state(1)["revision"] == revision

    tracker.do(1, "damage Ana 5")
    expect(it.panel).to_contain_text("The fight has moved on")
    it.press("Try it as it is now", it.panel)
    expect(it.panel.locator(".price")).to_contain_text("of 15")
    trial = shown_trial(it)
    it.keyboard.press("Escape")
    assert eventually(lambda: tracker.api.get(trial).json()["status"] == "cancelled")


def test_one_change_is_compared_on_a_phone_and_a_rules_file_stays_out_of_the_fight(play, tracker):
    it = play("gamma-world", *BRAWL, "start", **PHONE)
    revision = tracker.state(1)["revision"]
    it.press("Menu")
    it.press("Try this fight", it.panel)
    it.tick("A monster more")
    expect(it.panel.locator(".key")).to_have_text(["As it stands", "With one more Cur"])
    assert it.panel.evaluate("(it) => it.scrollWidth <= it.clientWidth")

    it.tick("A condition less")
    it.field("The condition to leave out").select_option("blinded")
    expect(it.panel.locator(".verdict")).to_contain_text("Blinded never came up")
    expect(it.panel.locator(".headline")).to_have_count(1)

    it.tick("A homebrew rule")
    file = {"name": "house.toml", "mimeType": "text/plain", "buffer": HOUSE.encode("utf-16")}
    it.panel.locator("[type=file]").set_input_files(file)
    expect(it.panel.locator(".verdict li")).to_have_text("No <b>cure</b> for Zoë.")
    it.panel.locator("[type=file]").set_input_files(file | {"buffer": b"[dazed"})
    expect(it.panel.locator(".refusal")).to_contain_text("house.toml")
    assert tracker.state(1)["revision"] == revision


def test_the_library_leads_to_a_trial_and_back_and_one_of_names_alone_says_why_not(play):
    it = play("draw-steel", "add Ana pc", "add Cur")
    it.page.request.post(
        "/fights/1/library", data={"fields": [["keep", "Cur"]]}, fail_on_status_code=True
    )
    it.press("Add creatures")
    it.press("Try this fight", it.panel)
    expect(it.panel.locator(".refusal")).to_contain_text("With no Stamina entered")
    it.press("Back to adding creatures", it.panel)
    expect(it.field("Search the library")).to_be_visible()
