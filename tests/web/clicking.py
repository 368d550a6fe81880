"""A fight's page in Playwright, worked as a game master would work it."""

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True}


class Board:
    """The parts of the page, and the taps that most tests need."""

    def __init__(self, page):
        self.page, self.keyboard = page, page.keyboard
        self.panel, self.ask = page.locator("#panel"), page.locator("#ask")
        self.card, self.last = page.locator("#card"), page.locator("#log li").first
        self.notice, self.foot = page.locator("#notice"), page.locator("#preview")
        self.up, self.chips = page.locator(".row.now .name"), page.locator(".chip")

    def button(self, name, within=None, exact=False):
        return (within or self.page).get_by_role("button", name=name, exact=exact).first

    def press(self, name, within=None, exact=False):
        self.button(name, within, exact).click()

    def row(self, name):
        return self.page.locator(".row", has=self.page.locator(".name", has_text=name))

    def save(self, against):
        return self.ask.get_by_role("group", name=against)

    def field(self, name, within=None):
        found = (within or self.panel).get_by_label(name, exact=True)
        return found.filter(visible=True).first

    def tick(self, *names):
        for name in names:
            self.field(name).check()

    def act(self, action, *ticks):
        """Open one of the card's forms, and tick things in it."""
        self.press(action, self.card)
        self.tick(*ticks)

    def apply(self, name, condition):
        self.press(f"Add a condition to {name}")
        self.press(condition, self.panel)

    def answer(self, question, name):
        expect(self.ask).to_contain_text(question)
        self.press(name, self.ask)

    def type(self, question, text):
        """Type into whatever has the focus once this is asked, and press Enter."""
        expect(self.ask).to_contain_text(question)
        self.keyboard.type(f"{text}\n")
