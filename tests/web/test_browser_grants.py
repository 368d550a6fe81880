"""An ability that another one gives, through the page."""

from playwright.sync_api import expect


def test_a_given_ability_asks_whom_it_is_for_and_then_for_its_roll(play):
    it = play(
        "draw-steel",
        "add Kira kind=pc stamina=30",
        "add Ox stamina=20",
        'ability Ox Gore bonus=0 t1="3 damage" t2="6 damage" t3="9 damage"',
        'ability Ox Stampede roll=no effect="The ox shifts 2 squares, then uses Gore."',
        "start order=Ox,Kira",
        "use Ox Stampede",
    )
    it.row("Ox").locator(".badge").click()
    it.field("Kira", it.ask).check()
    it.ask.locator("button[type=submit], button.primary").first.click()
    it.press("Tier 2", it.ask)
    expect(it.row("Kira")).to_contain_text("24/30")
