"""A fight in each game, from names to the end, by clicking, with a player's phone following."""

import pytest
from playwright.sync_api import expect

from web.clicking import PHONE, Board


class Table(Board):
    """The game master's page and the phone of the first hero's player."""

    def __init__(self, visit, tracker, screen, game, heroes, foes):
        super().__init__(page := visit("/", **screen))
        page.get_by_role("radio", name=game).check()
        page.get_by_label("Heroes", exact=True).fill(heroes)
        page.get_by_label("Foes").fill(foes)
        self.press("Set the table")
        expect(self.card).to_contain_text("Ready when you are")
        self.phone = visit(tracker.watch, **PHONE)
        self.hero = self.phone.locator(".hero:visible")
        self.phone.get_by_role("button", name=heroes.split(",")[0]).click()

    def press(self, name, within=None, exact=False):
        """On a phone, go to the button's tab first."""
        found = (within or self.page).get_by_role(
            "button", name=name, exact=exact, include_hidden=True
        )
        if tab := found.first.evaluate("it => it.closest('#order, #card')?.id"):
            for button in self.page.locator(f"#tabs [data-tab={tab}]:visible").all():
                button.tap()
        found.first.click()

    def is_up(self, name):
        expect(self.up).to_have_text(name)
        expect(self.phone.locator("h1")).to_contain_text(name)

    def finish(self):
        self.press("Menu")
        self.press("Finish the fight")
        self.press("Finish the fight", self.panel.locator("footer"))
        expect(self.page.locator(".round")).to_have_text("Finished")
        expect(self.phone.locator("h1")).to_have_text("The fight is over")


@pytest.fixture(params=[{}, PHONE], ids=["laptop", "phone"])
def table(visit, tracker, request):
    return lambda *setup: Table(visit, tracker, request.param, *setup)


def test_draw_steel(table):
    it = table("Draw Steel", "Kira", "Ogre, Goblin x2")
    it.press("Start the fight")
    it.ask.get_by_role("group", name="to go first").get_by_label(
        "Face", exact=True
    ).press_sequentially("3\n")
    it.press("Ogre goes next")
    it.is_up("Ogre")

    it.apply("Kira", "Frightened")
    expect(it.row("Kira").locator(".chip")).to_have_text("Frightened of Ogre, save ends")
    it.apply("Kira", "Dazed")
    expect(it.hero).to_contain_text("No triggered actions")
    it.press("Damage or heal Kira")
    expect(it.panel.get_by_label("Amount")).to_be_focused()
    it.page.keyboard.type("7\n")
    it.type("Stamina", "30")
    expect(it.hero).to_contain_text("23/30")

    it.press("Next turn")
    it.is_up("Kira")
    it.press("Attack", it.card)
    it.tick("Ogre")
    expect(it.panel).to_contain_text("Bane on ability rolls against Ogre")
    expect(it.panel.get_by_role("table", name="Odds")).to_contain_text("without conditions")
    it.tick("Cover")
    expect(it.panel).to_contain_text("Double bane")
    it.press("Tier 2", it.panel)
    it.answer("What does tier 2 do?", "Nothing")
    expect(it.last).to_contain_text("announced: tier 2")

    it.press("Not available: maneuver")
    it.answer("Dazed (Kira)", "Do it anyway")
    expect(it.last).to_contain_text("The game master's call")

    it.press("Next turn")
    it.press("Saved", it.ask.get_by_role("group", name="frightened"))
    it.press("Later", it.ask.get_by_role("group", name="dazed"))
    it.is_up("Goblin1")
    expect(it.hero).not_to_contain_text("Frightened")
    it.press("save against dazed", it.row("Kira"))
    it.answer("save against dazed", "Saved")
    expect(it.hero).to_contain_text("No conditions")
    it.finish()


def test_gamma_world(table):
    it = table("Gamma World", "Fern", "Toad")
    it.press("Enter initiative")
    it.panel.get_by_label("Fern").fill("9")
    it.panel.get_by_label("Toad").fill("15")
    it.press("Initiative", it.panel)
    expect(it.last).to_contain_text("Toad 15, Fern 9")
    it.press("Start the fight")
    it.is_up("Toad")

    it.apply("Fern", "Ongoing")
    it.panel.get_by_label("Amount").fill("5")
    it.panel.get_by_label("Type").fill("acid")
    it.press("Apply", it.panel)
    expect(it.hero).to_contain_text("ongoing 5 acid damage")
    it.apply("Fern", "Prone")
    expect(it.hero).to_contain_text("Prone")

    it.press("Attack", it.card)
    it.tick("Fern")
    expect(it.panel).to_contain_text("combat advantage")
    it.panel.get_by_label("Face", exact=True).fill("14")
    it.page.keyboard.press("Enter")
    it.type("What is Fern's AC?", "16")
    it.type("What does Toad's hit do to Fern?", "prone")
    expect(it.last).to_contain_text("[14] + 2 = 16, needs 16: hit")

    it.press("Next turn")
    it.type("maximum", "20")
    it.is_up("Fern")
    expect(it.hero).to_contain_text("15/20")
    it.press("Stand up")
    expect(it.hero).not_to_contain_text("Prone")
    it.press("Next turn")
    it.answer("ongoing 5 acid", "Saved")
    expect(it.hero).to_contain_text("No conditions")
    it.finish()


def test_glass_empires(table):
    it = table("Glass Empires", "Odile", "Bailiff")
    it.press("Start the fight")
    it.press("Odile goes next")
    it.is_up("Odile")
    it.apply("Odile", "Burning")
    expect(it.hero).to_contain_text("Burning")
    it.press("Extinguish")
    it.answer("Odile rolls 2d6", "Result pass")
    expect(it.hero).not_to_contain_text("Burning")

    it.press("Next turn")
    it.is_up("Bailiff")
    it.press("Strike", it.card)
    it.tick("Odile")
    it.press("Result pass", it.panel)
    it.type("What is Bailiff's damage on a Pass?", "3")
    it.type("maximum HP", "12")
    it.answer("against being panicked", "Result pass")
    expect(it.hero).to_contain_text("9/12")
    it.press("Undo")
    expect(it.hero).to_contain_text("Damage 0")
    it.finish()


def test_l5r(table, tracker):
    it = table("Legend of the Five Rings", "Jiro", "Bandit")
    tracker.do(
        1, "set Jiro,Bandit air=3 earth=3 fire=3 water=3 void=3 hands=0 stance=earth armor=0"
    )
    tracker.do(1, "start order=Bandit,Jiro")
    it.is_up("Bandit")

    it.press("Water", it.card)
    expect(it.row("Bandit")).to_contain_text("water")
    it.press("Inflict", it.card)
    it.tick("Jiro")
    it.panel.get_by_text("closed, and why").click()
    expect(it.panel.get_by_role("button", name="Dazed, unarmed")).to_contain_text("Fire stance")
    it.press("Immobilized, unarmed")
    it.tick("Sustain it")
    expect(it.panel).to_contain_text("TN 2")
    it.panel.get_by_role("group", name="Strife").get_by_label("1").check()
    it.press("Successes 3")
    it.type("How many ranks has Jiro in Fitness?", "0")
    it.answer("resisting immobilized", "Successes 0")
    expect(it.hero).to_contain_text("Immobilized")
    expect(it.row("Bandit")).to_contain_text("Strife 1/12")

    it.press("Next turn")
    it.is_up("Jiro")
    it.press("Escape the hold")
    it.field("Faces").fill("S ST OT")
    it.keyboard.press("Enter")
    it.ask.get_by_label("ST success strife").uncheck()
    it.answer("Tap the dice to keep", "Keep these")
    expect(it.last).to_contain_text("keeps S = 1 success")
    it.finish()


@pytest.mark.parametrize("game", ["Gamma World", "Legend of the Five Rings"])
def test_a_table_of_names_alone_starts_without_a_stat_or_a_die(table, game):
    it = table(game, "Fern, Jiro", "Toad x3")
    it.press("Start the fight")
    it.press("go in the order listed", it.ask)
    it.is_up("Fern")
    it.press("Next turn")
    it.is_up("Jiro")


def test_two_taps_answer_every_question_of_an_initiative(table):
    it = table("Legend of the Five Rings", "Jiro", "Bandit x3")
    it.press("Start the fight")
    it.press("Take the usual", it.ask)
    it.press("Roll all the rest", it.ask)
    expect(it.page.locator(".row.now")).to_be_visible()
