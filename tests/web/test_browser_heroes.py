"""A hero's counters, spends and benefits, through the page."""

from playwright.sync_api import expect

CAST = (
    "add Kira pc stamina=30 might=2 agility=0 reason=2 resource=essence",
    "add Ox stamina=40",
    'ability Kira Blaze t2="5 damage" effect="Persistent 1: It burns on."',
    "start order=Kira,Ox",
)


def test_surges_are_counted_on_the_card_and_spent_on_the_form(play):
    it = play("draw-steel", *CAST)
    it.press("One more surges", it.card)
    expect(it.card.get_by_role("group", name="Surges")).to_contain_text("1")
    it.act("Blaze", "Ox")
    it.field("1", it.panel.get_by_role("group", name="Surges on damage")).check()
    it.field("Yes", it.panel.get_by_role("group", name="Maintain it")).check()
    it.press("Tier 2", it.panel)
    expect(it.row("Ox")).to_contain_text("33/40")
    expect(it.row("Kira")).to_contain_text("Maintaining Blaze")


def test_a_benefit_is_one_tap_and_so_is_a_victory(play):
    marked = ("apply marked Ox from=Kira", 'attack Kira Ox t2="5 damage" tier=2')
    it = play("draw-steel", *CAST, *marked)
    it.press("Damage", it.page.locator("#offers"))
    expect(it.row("Ox")).to_contain_text("31/40")
    it.keyboard.press("m")
    it.press("Finish", it.panel)
    it.tick("2")
    it.press("Finish", it.panel)
    expect(it.page.locator("#log")).to_contain_text("Kira gains 2 Victories")
