"""Things done on the page in an order that nobody planned."""

from gamma_world.test_last_acts import TICK
from gamma_world.wasteland import CAST
from playwright.sync_api import expect

from web.test_browser_fifth import paste


def test_heal_tapped_before_the_amount_is_what_enter_does(play):
    it = play("gamma-world", *CAST, "damage Ash 10")
    it.press("Damage or heal Ash")
    it.press("Heal", it.panel, exact=True)
    it.field("Amount").fill("4")
    it.keyboard.press("Enter")
    expect(it.row("Ash")).to_contain_text("18/24")


def test_done_reads_a_stat_block_that_was_only_pasted(play):
    it = play("gamma-world", *CAST)
    it.press("Add creatures")
    paste(it, TICK.replace("Rust Tick", "Dust Mite"))
    expect(it.panel.locator("#found")).to_contain_text("Dust Mite")
    it.panel.get_by_text("Paste a stat block").click()
    it.field("Stat blocks as text").fill(TICK)
    expect(it.button("Read it")).to_be_in_viewport()
    it.press("Done")
    expect(it.panel.locator("#found")).to_contain_text("Rust Tick")


def test_a_kept_condition_keeps_its_end_and_its_chip_says_what_it_does(play):
    it = play("gamma-world", *CAST)
    it.apply("Ash", "Make your own")
    it.field("What it does").fill("-2 to AC; slowed")
    it.field("Called").fill("Mired")
    it.panel.get_by_role("combobox", name="Until").select_option(label="Until removed")
    it.press("Keep for later fights")
    expect(it.panel).to_contain_text("Mired is kept")
    later = play("gamma-world", *CAST)
    later.apply("Bolt", "Mired")
    expect(later.chips).to_have_text("Mired and slowed")
    later.chips.click()
    expect(later.panel).to_contain_text("-2 to AC")


def test_a_phrase_that_cannot_be_read_gets_no_tip_about_typed_commands(play):
    it = play("gamma-world", *CAST)
    it.apply("Ash", "Make your own")
    it.field("What it does").fill("smells of onions")
    expect(it.foot).to_contain_text("Add it as a tag instead")
