"""The main paths in Firefox and in WebKit, by WebDriver. One that is not installed is skipped."""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager

import pytest

webdriver = pytest.importorskip("selenium.webdriver")
ui = pytest.importorskip("selenium.webdriver.support.ui")

STARTED = (
    "add Kira kind=pc stamina=30 might=2",
    "add Ogre stamina=60",
    'ability Kira Axe stat=might t1="1 damage" t2="5 damage; slowed" t3="9 damage"',
    "start order=Kira,Ogre",
)
LOOK = 0.35  # the page drops a second tap on one spot, or a second Enter, that comes sooner


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"No {names[0]}.")


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    path, screen = program("WebKitWebDriver"), [program("Xvfb"), "-displayfd", "1"]
    with subprocess.Popen(screen, stdout=subprocess.PIPE, encoding="ascii") as xvfb:
        try:
            display = {"DISPLAY": f":{xvfb.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(path, env=os.environ | display)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            xvfb.terminate()


@pytest.fixture(scope="module", params=[firefox, webkit])
def driver(request):
    with request.param() as running:
        running.set_window_size(1260, 900)
        yield running


class Window:
    """A few of a user's moves. Each waits for what it needs."""

    def __init__(self, driver, tracker):
        self.driver, self.url = driver, tracker.url
        self.wait = ui.WebDriverWait(driver, 15, poll_frequency=0.05).until
        self.go(f"/?key={tracker.key}")

    def go(self, path):
        self.driver.get(self.url + path)

    def find(self, selector, words=""):
        script = """return document.readyState === "complete"
          && [...document.querySelectorAll(arguments[0])].find(
            (it) => it.getClientRects().length && it.textContent.includes(arguments[1]))"""
        return self.wait(lambda it: it.execute_script(script, selector, words), (selector, words))

    def click(self, selector, words=""):
        self.find(selector, words).click()
        time.sleep(LOOK)

    def type(self, keys):
        webdriver.ActionChains(self.driver).send_keys(keys).perform()
        time.sleep(LOOK)


@pytest.fixture
def window(driver, tracker):
    yield Window(driver, tracker)
    driver.get("about:blank")


def test_a_fight_is_set_from_names_started_and_finished(window):
    window.click("label", "Gamma World")
    window.find("[name=heroes]").send_keys("Fern")
    window.find("[name=foes]").send_keys("Toad x2")
    window.click("button", "Set the table")
    window.click("#pass", "Start the fight")
    window.click("#ask button", "go in the order listed")
    window.find(".row.now", "Fern")
    window.click("[data-open=menu]")
    window.click("#panel button", "Finish the fight")
    window.click("#panel footer button")
    window.find(".round", "Finished")


def test_a_roll_a_condition_and_a_save_are_entered(window, tracker):
    window.go(f"/fights/{tracker.fight('draw-steel', *STARTED)}")
    window.click(".ability", "Axe")
    window.click("#panel .pill", "Ogre")
    window.click("#preview .thrown input")
    window.type("6 5" + webdriver.Keys.ENTER)
    window.find(".row", "55/60")
    window.click(".row.now .add")
    window.click(".condition", "Dazed")
    window.click("#pass")
    window.click("#ask button", "Saved")
    window.find("#log li", "Kira is no longer dazed")
    window.find(".row.now .chip", "Slowed")


def test_keys_deal_damage_undo_and_type_a_command(window, tracker):
    window.go(f"/fights/{tracker.fight('draw-steel', *STARTED)}")
    window.find("#card", "Kira")
    window.type("d")
    window.find("#panel input:focus")
    window.type("12" + webdriver.Keys.ENTER)
    window.find(".row.now", "18/30")
    window.type("u")
    window.find("#said", "Undone")
    window.type("/damage Orge 5" + webdriver.Keys.ENTER)
    window.find("#notice", 'Did you mean "Ogre"')


def test_a_double_click_is_one_step(window, tracker):
    number = tracker.fight("draw-steel", *STARTED)
    window.go(f"/fights/{number}")
    clicks = webdriver.ActionChains(window.driver).click(window.find("#pass"))
    clicks.pause(0.1).click().perform()
    window.click(".row.now .add[aria-label$=Ogre]")
    window.find("#panel", "Add a condition")
    assert tracker.state(number)["turn"] == "Ogre"


def test_the_players_view_follows(window, tracker):
    number = tracker.fight("draw-steel", *STARTED)
    window.go(tracker.watch)
    window.click("[data-hero]", "Kira")
    tracker.do(number, "apply slowed Kira")
    window.find(".hero", "Speed 2 at most")
