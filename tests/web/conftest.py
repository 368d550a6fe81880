"""A real server on loopback, a client that holds its key, and the system's Chromium."""

import os
import shutil
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import patch

import httpx
import pytest

from saveends.store import Store
from saveends.store.settings import Settings
from saveends.web import app
from saveends.web.live import Live
from saveends.web.network import Reach, listen
from saveends.web.server import Server

KEY = "open-sesame"
PATIENCE = 15_000

# The page drops a tap or an Enter that comes too soon after another. A test is never too soon.
UNHURRIED = """{
  const { get } = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp");
  Object.defineProperty(Event.prototype, "timeStamp", { get() { return 1e6 * get.call(this); } });
}"""

# Chromium starts two more pages for each window's address bar, which is half the cost of a test.
# The first line stops that. The rest is Playwright's own list, which this one replaces.
FEATURES_OFF = """
    WebUIOmniboxPopup WebUIOmniboxAimPopup
    AimEnabled AvoidCorsURLLoaderRestartOnRedirect AvoidUnnecessaryBeforeUnloadCheckSync
    DestroyProfileOnBrowserClose HttpsFirstBalancedModeAutoEnable HttpsUpgrades LensOverlay
    MediaRouter NetworkTimeServiceQuerying OptimizationHints PaintHolding PreconnectToSearch
    SuppressFullscreenFromUnfocusedView TcpPortRandomizationWin ThirdPartyStoragePartitioning
"""

IDLE_APPS = []
"""Those of stopped servers. Building one costs more than most tests do."""
DESCRIPTION = {}


class Tracker:
    """A server in a thread, with a client for the game master and one for a stranger."""

    def __init__(self, folder):
        self.folder, self.key, self.port = folder, KEY, 0
        self.start()
        self.url = f"http://127.0.0.1:{self.port}"
        plain = {"base_url": self.url, "trust_env": False, "verify": False}
        self.api = httpx.Client(headers={"Authorization": f"Bearer {KEY}"}, **plain)
        self.stranger = httpx.Client(**plain)

    def start(self, reach=None):
        self.store = Store(self.folder)
        Settings(self.store.database).make_secrets()
        listener = listen("127.0.0.1", self.port)
        self.port = listener.getsockname()[1]
        self.app = IDLE_APPS.pop() if IDLE_APPS else app.routed()
        with patch.object(app, "routed", return_value=self.app):
            self.server = Server(Live(self.store), KEY, reach or Reach())
        self.thread = threading.Thread(target=self.server.run, args=([listener],))
        self.thread.start()
        while self.thread.is_alive() and not self.server.started:
            time.sleep(0.005)

    def stop(self):
        self.server.should_exit = True
        self.thread.join()
        self.store.close()
        if self.app:
            IDLE_APPS.append(self.app)
        self.app = None

    def fight(self, game, *lines):
        """The id of a new fight after these commands."""
        number = self.api.post("/api/encounters", json={"game": game, "seed": 1}).json()["id"]
        self.do(number, *lines)
        return number

    def send(self, number, headers=None, **body):
        return self.api.post(f"/api/encounters/{number}/commands", json=body, headers=headers)

    def do(self, number, *lines):
        for line in lines:
            answer = self.send(number, text=line)
            assert answer.status_code == 200, answer.text

    def state(self, number):
        return self.api.get(f"/api/encounters/{number}").json()

    def creature(self, number, name):
        return next(it for it in self.state(number)["creatures"] if it["name"] == name)

    def description(self):
        """What /openapi.json says. It is slow to write, and the same for every server."""
        if not DESCRIPTION:
            DESCRIPTION.update(self.stranger.get("/openapi.json").json())
        return DESCRIPTION

    @property
    def watch(self):
        """The path of the players' view."""
        with Store(self.folder) as store:
            return f"/watch/{Settings(store.database).share}"


@pytest.fixture(scope="package")
def meanwhile():
    """Runs a function while the next test does. A server waits a quarter of a second to stop."""
    started = []
    with ThreadPoolExecutor() as threads:
        yield lambda work: started.append(threads.submit(work))
    for work in started:
        work.result()


@pytest.fixture
def tracker(tmp_path, meanwhile):
    running = Tracker(tmp_path / "data")
    yield running
    running.api.close()
    running.stranger.close()
    meanwhile(running.stop)


@pytest.fixture
def events():
    """Reads the data of each event in a streamed answer."""

    def read(answer):
        data = []
        for line in answer.iter_lines():
            if line.startswith("data:"):
                data.append(line.removeprefix("data: "))
            elif data and not line:
                yield "\n".join(data)
                data = []

    return read


@pytest.fixture(scope="package")
def browser():
    """Playwright keeps an event loop running, so it must end before tests that start their own."""
    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    if not (path := next(filter(None, map(shutil.which, names)), None)):
        required = os.environ.get("SAVEENDS_REQUIRE_BROWSER") == "1"
        (pytest.fail if required else pytest.skip)("There is no Chromium on PATH.")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update"]
        features = f"--disable-features={','.join(FEATURES_OFF.split())}"
        yield playwright.chromium.launch(executable_path=path, args=[*quiet, features])


@pytest.fixture
def visit(browser, tracker):
    """Opens a path in a browser of its own. A script error or a blocked resource fails the test.

    `script` runs before the page's own.
    """
    contexts, faults = [], []

    def open_page(path, script=UNHURRIED, **options):
        context = browser.new_context(base_url=tracker.url, **options)
        contexts.append(context)
        context.add_init_script(script)
        page = context.new_page()
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda it: "Content Security" in it.text and faults.append(it.text))
        if not path.startswith("/watch"):
            context.request.get(f"/?key={KEY}", max_redirects=0)
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def play(visit, tracker):
    """Opens the page of a new fight after these commands."""
    from web.clicking import Board

    def open_board(game, *lines, **options):
        return Board(visit(f"/fights/{tracker.fight(game, *lines)}", **options))

    return open_board
