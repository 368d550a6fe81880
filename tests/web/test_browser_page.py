"""What the page does in any game."""

import re

import pytest
from playwright.sync_api import expect

from saveends.games import game_names
from saveends.store import Store

HOMEBREW = '[soaked]\nsummary = "Wet through."\nuntil = "eot"\n'
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}


@pytest.fixture
def duel(tracker):
    lines = ("add Kira kind=pc stamina=30", "add Ogre stamina=60", "start order=Ogre,Kira")
    return tracker.fight("draw-steel", *lines)


def press(within, name):
    within.get_by_role("button", name=name).first.click()


def test_a_chip_is_put_on_several_explained_edited_and_removed(visit, duel):
    page = visit(f"/fights/{duel}")
    panel, chips = page.locator("#panel"), page.locator(".chip")
    press(page, "Add a condition to Kira")
    panel.get_by_label("End of the round").check()
    panel.get_by_role("checkbox", name="Ogre").check()
    press(panel, "Slowed")
    expect(chips).to_contain_text(["until round 1 ends"] * 2)
    chips.first.click()
    expect(panel).to_contain_text("Speed 2 at most")
    press(panel, "Save ends")
    expect(chips.first).to_have_text("Slowed, save ends")
    chips.last.click()
    panel.get_by_role("button", name="Remove", exact=True).click()
    expect(chips).to_have_text(["Slowed, save ends"])


def test_a_squad_is_one_row_and_attacks_together(visit, tracker, duel):
    lines = (
        "add Rat count=3 kind=minion stamina=4 free-strike=2",
        'ability Rat Bite t2="3 damage"',
    )
    tracker.do(duel, *lines, "turn Rat force", "apply slowed Rat1,Rat3")
    page = visit(f"/fights/{duel}")
    expect(page.locator(".row.now")).to_contain_text("12/12")
    press(page, "1, 3")
    press(page.locator("#panel"), "Rat3")
    page.get_by_role("button", name="Remove", exact=True).click()
    expect(page.locator(".chip")).to_have_text("1 Slowed, save ends")
    press(page, "Bite")
    page.locator("#panel").get_by_label("Kira").first.select_option(label="2")
    press(page.locator("#panel"), "Tier 2")
    expect(page.locator(".row", has_text="Kira")).to_contain_text("25/30")


def test_an_assumption_is_flipped_from_the_roll_form(visit, tracker, duel):
    tracker.do(duel, "ability Ogre Rock either bonus=2", "apply prone Kira")
    page = visit(f"/fights/{duel}")
    press(page, "Rock")
    page.get_by_role("checkbox", name="Kira").check()
    expect(page.locator("#preview")).to_contain_text("2d10+4")
    press(page, "Instead: ranged")
    expect(page.locator("#preview")).to_contain_text("2d10+2")


def test_a_choice_is_flipped_and_flipped_back(visit, tracker):
    lines = ("add Odile kind=pc", "add Thug", "start order=Odile", "apply prone Odile")
    page = visit(f"/fights/{tracker.fight('glass-empires', *lines)}")
    preview, flip = page.locator("#preview"), page.get_by_label("Instead: hinders")
    press(page, "Make a Save")
    flip.check()
    expect(preview).to_contain_text("is a Fact here")
    flip.uncheck()
    expect(preview).to_contain_text("is no Fact")


def test_the_last_steps_assumption_is_flipped_from_the_log(visit, tracker, duel):
    tracker.do(
        duel, 'ability Ogre Rock either bonus=0 t1="1 damage" t2="5 damage"', "apply prone Kira"
    )
    tracker.do(duel, "use Ogre Rock Kira dice=5,5")
    page = visit(f"/fights/{duel}")
    expect(page.locator(".row").last).to_contain_text("25/30")
    expect(page.locator("#log")).not_to_contain_text("If not")
    press(page, "Instead: ranged")
    expect(page.locator(".row").last).to_contain_text("29/30")


def test_a_change_from_the_terminal_takes_neither_focus_nor_typed_text(visit, tracker, duel):
    page = visit(f"/fights/{duel}")
    page.keyboard.type("/damage Og")
    with Store(tracker.folder) as terminal:
        terminal.open(duel).do("apply dazed Kira")
        expect(page.locator(".chip")).to_contain_text("Dazed")
        expect(page.get_by_role("option")).to_have_text("Ogre")
        page.keyboard.press("Tab")
        page.keyboard.type("9\n")
        expect(page.locator(".row").first).to_contain_text("51/60")

        add = page.get_by_role("button", name="Add a condition to Kira")
        add.focus()
        terminal.open(duel).do("order Kira,Ogre")
    expect(page.locator(".row .name").first).to_have_text("Kira")
    expect(add).to_be_focused()


def test_a_mistake_comes_back_to_the_command_bar(visit, duel):
    page = visit(f"/fights/{duel}")
    page.keyboard.type("/damage Orge 5\n")
    expect(page.get_by_role("alert")).to_contain_text('Did you mean "Ogre"')
    expect(page.get_by_label("Command")).to_have_value("damage Orge 5")


def test_keys_pass_turns_undo_and_deal_damage(visit, duel):
    page = visit(f"/fights/{duel}")
    name = page.locator("#card h2")
    for key, shown in (("n", "Kira"), ("Control+z", "Ogre"), ("y", "Kira"), ("k", "Ogre")):
        page.keyboard.press(key)
        expect(name).to_have_text(shown)
    page.keyboard.press("d")
    expect(page.get_by_label("Amount")).to_be_focused()
    page.keyboard.type("12\n")
    expect(page.locator("#card")).to_contain_text("48/60")


def test_remind_mode_is_a_switch_that_turns_refusals_into_warnings(visit, duel):
    page = visit(f"/fights/{duel}")
    page.get_by_role("switch", name="Remind only").click()
    expect(page.get_by_role("switch")).to_be_checked()
    press(page, "Spend: main action")
    press(page, "Not available: main action")
    expect(page.locator("#log li").first).to_contain_text("Warning")


def test_an_answer_to_a_question_about_an_older_fight_is_turned_back(visit, tracker, duel):
    tracker.do(duel, "apply dazed Ogre")
    page = visit(f"/fights/{duel}")
    press(page, "Next turn")
    expect(page.locator("#ask")).to_be_visible()
    tracker.do(duel, "next saved=no")
    press(page.locator("#ask"), "Saved")
    expect(page.get_by_role("alert")).to_contain_text("moved on")
    assert tracker.state(duel)["turn"] == "Kira"


def test_files_start_a_fight_and_homebrew_gets_a_button(visit):
    page = visit("/")
    roster = b"name,kind,stamina\nKira,pc,30\nWolf,npc,12\n"
    page.locator("#files").set_input_files(
        [
            {"name": "party.csv", "mimeType": "text/csv", "buffer": roster},
            {"name": "house.toml", "mimeType": "text/plain", "buffer": HOMEBREW.encode()},
        ]
    )
    press(page, "Set the table")
    press(page, "the whole roster")
    expect(page.locator(".row .name")).to_have_text(["Kira", "Wolf"])
    page.keyboard.press("Escape")
    press(page, "Add a condition to Wolf")
    press(page, "Soaked")
    expect(page.locator(".chip")).to_contain_text("Soaked")


def test_names_typed_beside_a_file_get_its_sheets(visit):
    page = visit("/")
    roster = {"name": "den.csv", "mimeType": "text/csv", "buffer": b"name,stamina\nWolf,12\n"}
    page.locator("#files").set_input_files(roster)
    page.get_by_label("Foes").fill("Wolf x2")
    press(page, "Set the table")
    expect(page.locator(".row")).to_contain_text(["12/12"] * 2)


def test_a_finished_fight_leads_to_the_next_with_the_same_heroes(visit, tracker, duel):
    tracker.do(duel, "damage Kira 4", "finish")
    page = visit(f"/fights/{duel}")
    press(page, "Another fight with these heroes")
    expect(page.locator(".row")).to_have_count(1)
    expect(page.locator(".row")).to_contain_text("26/30")


def test_a_fight_is_renamed_deleted_and_restored(visit, duel):
    page = visit("/")
    page.get_by_label("Rename, export or delete").click()
    page.locator(".manage").get_by_label("Name").fill("Bridge")
    press(page.locator(".manage"), "Rename")
    page.get_by_label("Rename, export or delete Bridge").click()
    press(page.locator(".manage"), "Delete")
    page.get_by_text("Deleted fights").click()
    press(page, "Restore Bridge")
    page.get_by_role("link", name="Bridge").click()
    expect(page.locator("h1")).to_have_text("Bridge")


def test_a_creature_named_script_is_only_oddly_named(visit, tracker):
    name = "<script>alert('x')</script><i a=&amp; #1>"
    number = tracker.fight("draw-steel", f'add "{name}" kind=pc', "add Ogre", "start order=Ogre")
    page, phone = visit(f"/fights/{number}"), visit(tracker.watch)
    press(page, f"Add a condition to {name}")
    press(page, "Grabbed")
    expect(page.locator(".chip").first).to_have_text(f"Grabbing {name}")
    expect(phone.locator(".chip").first).to_have_text(f"Grabbing {name}")
    expect(page.locator("body script").or_(page.locator("i[a]"))).to_have_count(0)


def test_a_phone_catches_up_after_a_restart_and_keeps_its_hero(visit, tracker, duel):
    phone = visit(tracker.watch, **PHONE)
    press(phone, "Kira")
    tracker.stop()
    expect(phone.get_by_text("Catching up")).to_be_visible()
    with Store(tracker.folder) as terminal:
        terminal.open(duel).do("apply slowed Kira")
    tracker.start()
    expect(phone.locator(".hero:visible")).to_contain_text("Speed 2 at most")
    expect(phone.get_by_text("Catching up")).to_be_hidden()


def test_on_a_phone_each_tab_fills_the_width_and_nothing_overflows(visit, tracker, duel):
    tracker.do(duel, "tokens 2", "apply frightened Kira")
    page = visit(f"/fights/{duel}", **PHONE)
    for tab in ("card", "log", "order"):
        page.locator(f"#tabs [data-tab={tab}]").tap()
        assert page.locator(f"#{tab}").bounding_box()["width"] == 360
        assert page.locator(f"#{tab}").evaluate("it => it.scrollWidth") <= 360
    expect(page.get_by_role("switch")).to_be_in_viewport(ratio=1)


def test_on_a_phone_every_button_is_big_enough_for_a_finger(visit, tracker, duel):
    tracker.do(duel, "tokens 2", "add Rat count=3 kind=minion", "apply dazed Rat2")
    page = visit(f"/fights/{duel}", **PHONE)
    boxes = [it.bounding_box() for it in page.locator("button:visible").all()]
    assert min(min(box["width"], box["height"]) for box in boxes) >= 44


@pytest.mark.parametrize("game", game_names())
def test_the_reference_is_searchable_and_prints_on_one_page(visit, game):
    page = visit(f"/reference/{game}")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1
    everything = page.locator(".entry").count()
    page.get_by_label("Search").fill("PRONE")
    expect(page.get_by_role("heading", name="Prone", exact=True)).to_be_visible()
    assert page.locator(".entry:visible").count() < everything
