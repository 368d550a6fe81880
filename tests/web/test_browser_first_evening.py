"""docs/first-evening.md, followed step by step in a real browser.

This also takes the manual's pictures:

    SAVEENDS_PICTURES=docs/images pytest tests/web/test_browser_first_evening.py
"""

import os
import re
from pathlib import Path

from playwright.sync_api import expect

from saveends.basics import limits
from web.clicking import PHONE, Board

ROOT = Path(__file__).parents[2]
PICTURES = os.environ.get("SAVEENDS_PICTURES")
LAPTOP = {"viewport": {"width": 1180, "height": 720}}
SHARP = {"device_scale_factor": 1.25} if PICTURES else {}

# Puts a numbered disc near the top of an element, some fraction of the way across it.
LABEL = """(element, [number, across]) => {
  const disc = document.body.appendChild(document.createElement("b"));
  const { left, top, width } = element.getBoundingClientRect();
  disc.className = "label-of-picture";
  disc.textContent = number;
  disc.style.cssText = `position: fixed; left: ${left + across * width}px; top: ${top + 2}px;
    z-index: 99; width: 28px; height: 28px; border-radius: 50%; background: #111; color: #fff;
    font: bold 17px/28px sans-serif; text-align: center; box-shadow: 0 0 0 2px #fff`;
}"""


def take(name, subject):
    if PICTURES:
        subject.screenshot(path=Path(PICTURES, f"{name}.png"), animations="disabled")


def test_the_first_evening_goes_as_the_manual_says(visit, tracker, monkeypatch):
    monkeypatch.setattr(limits, "TRIAL_PROCESSES", 1)
    it = Board(visit("/", **LAPTOP, **SHARP))
    make_the_party(it)
    pick_the_foes(it)
    try_the_fight(it)
    store_an_ability(it)
    land_a_condition(it)
    roll_under_the_condition(it)
    react_and_save(it)
    play_from_a_phone(it, Board(visit(tracker.watch, **PHONE, **SHARP)))
    go_on_to_the_next_fight(it)


def make_the_party(it):
    it.page.get_by_label("Draw Steel", exact=True).check()
    it.page.get_by_label("Name", exact=True).fill("The ford")
    files = [ROOT / "examples" / name for name in ("party.csv", "bog-hag.yaml", "marsh.yaml")]
    it.page.locator("#files").set_input_files(files)
    it.press("Set the table")
    expect(it.page.locator(".row .name")).to_have_text(["Ash", "Wren", "Odo", "Sable"])


def pick_the_foes(it):
    for foe, rating in (("Bog Hag", "Trivial"), ("Mire Hound", "Standard")):
        it.press(f"Add {foe}")
        expect(it.panel.locator(".rating .now")).to_contain_text(rating)
    take("prepare", it.panel)


def try_the_fight(it):
    it.press("Try this fight", it.panel)
    expect(it.panel).to_contain_text(re.compile(r"The heroes win [<>]?\d+%"))
    if PICTURES:
        expect(it.button("Stop", it.panel)).to_be_hidden(timeout=90_000)
    take("trial", it.panel)
    it.press("Back to adding creatures")
    it.press("Done")


def store_an_ability(it):
    it.row("Ash").locator(".name").click()
    expect(it.card.locator("h2")).to_have_text("Ash")
    it.press("More…")
    it.press("Store an ability", it.panel)
    it.field("Name").fill("Maul")
    it.field("Tier 1").fill("5 damage")
    it.field("Tier 2").fill("8 damage")
    it.field("Tier 3").fill("11 damage; M < 2 dazed (save ends)")
    it.keyboard.press("Enter")
    expect(it.card).to_contain_text("Maul")


def land_a_condition(it):
    it.press("Start the fight")
    it.type("for the heroes to go first", "3")
    it.press("Bog Hag goes next")
    it.act("Peat Claw", "Ash", "Wren")
    it.press("Tier 2", it.panel)
    expect(it.row("Ash")).to_contain_text("22/30")
    expect(it.row("Wren")).to_contain_text("13/21")
    expect(it.chips).to_have_text([re.compile("Weakened, save ends")])


def roll_under_the_condition(it):
    it.press("Wren goes next")
    expect(it.card).to_contain_text("Bane on power rolls")
    it.act("Free strike", "Bog Hag")
    expect(it.foot).to_contain_text(re.compile(r"Tier 1\s*55%\s*36% without conditions"))
    it.field("Face 1").fill("7")
    it.field("Face 2").fill("6")
    take("roll", it.panel)
    it.press("Use this")
    expect(it.row("Bog Hag")).to_contain_text("53/60")
    take("tracker", it.page)
    parts = (it.page.locator("ol.order"), it.chips, it.card, it.last, it.button("may use Sink"))
    for part, label in zip(parts, enumerate((0.35, 1.02, 0.9, 0.88, 0.86), 1), strict=True):
        part.evaluate(LABEL, list(label))
    take("parts", it.page)
    it.page.locator(".label-of-picture").evaluate_all("(all) => all.forEach((it) => it.remove())")


def react_and_save(it):
    it.press("Bog Hag may use Sink")
    expect(it.row("Bog Hag")).to_contain_text("57/60")
    it.press("Mire Hound goes next")
    it.answer("save against weakened", "Saved")
    expect(it.chips).to_have_count(0)
    it.act("Drag Down", "Ash")
    it.press("Tier 3", it.panel)
    expect(it.row("Ash")).to_contain_text(re.compile(r"13/30.*Prone", re.DOTALL))


def play_from_a_phone(it, phone):
    phone.press("Ash")
    phone.press("Play Ash from this phone")
    it.press("Admit")
    it.press("End the turn")
    phone.press("Take my turn")
    expect(it.up).to_have_text("Ash")
    expect(phone.card).to_contain_text("You can still take")
    take("phone", phone.page)
    phone.press("Stand up")
    expect(it.row("Ash")).not_to_contain_text("Prone")
    phone.act("Maul", "Bog Hag")
    phone.press("Tier 3", phone.panel)
    expect(it.row("Bog Hag")).to_contain_text(re.compile(r"46/60.*Dazed", re.DOTALL))
    phone.press("End my turn")
    expect(it.card).to_contain_text("Who goes next?")


def go_on_to_the_next_fight(it):
    it.press("Menu")
    it.press("Finish the fight", it.panel)
    it.tick("1")
    it.press("Finish the fight", it.panel)
    it.press("Another fight with these heroes")
    it.press("Add Reedling")
    it.press("Done")
    expect(it.page.locator(".row .name")).to_contain_text(["Ash", "Sable", "Reedling"])
    expect(it.row("Ash")).to_contain_text("13/30")
    it.row("Ash").locator(".name").click()
    it.press("Catch breath", it.card)
    expect(it.row("Ash")).to_contain_text("23/30")
    expect(it.card).to_contain_text(re.compile(r"Recoveries 9 of 10\s*Victories 1"))
