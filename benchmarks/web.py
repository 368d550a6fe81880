"""The tracker: how soon it is ready, how soon a click shows, and how soon players see it."""

import asyncio
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager

import httpx
from playwright.sync_api import Browser, Playwright, sync_playwright
from timing import show

from saveends.store import Store
from saveends.store.settings import Settings

KEY = "benchmark"
HEADERS = {"Authorization": f"Bearer {KEY}"}
PLAYERS = 50

# From the click until the new board has been laid out and painted.
CLICK = """(selector) => new Promise((resolve) => {
  const start = performance.now();
  new MutationObserver((_, observer) => {
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
  }).observe(document.querySelector("#bar"), { attributeFilter: ["data-revision"] });
  document.querySelector(selector).click();
})"""

ANSWER_SIZES = """() => performance.getEntriesByType("resource")
  .filter((it) => it.name.includes("/do?")).map((it) => it.encodedBodySize)"""


@contextmanager
def serving(folder: str, *options: str) -> Iterator[tuple[httpx.Client, float]]:
    """A client of `saveends serve`, and the seconds from its launch to its first page."""
    command = [sys.executable, "-m", "saveends", "serve", "--no-browser", "--port", "0", *options]
    environment = os.environ | {"SAVEENDS_KEY": KEY, "SAVEENDS_DATA": folder}
    with httpx.Client(headers=HEADERS, trust_env=False, timeout=30) as client:
        start = time.perf_counter()
        with subprocess.Popen(
            command, env=environment, stdout=subprocess.PIPE, encoding="utf-8"
        ) as server:
            try:
                link = next(line for line in server.stdout or () if "?key=" in line)
                client.base_url = httpx.URL(link.strip()).join("/")
                client.get("/").raise_for_status()
                yield client, time.perf_counter() - start
            finally:
                server.terminate()


def crowd(client: httpx.Client, size: int) -> int:
    """A fight of so many creatures, each on its own row, a third of them with a condition."""
    number: int = client.post("/api/encounters", json={"game": "draw-steel"}).json()["id"]
    afflicted = ",".join(f"Orc{n}" for n in range(1, size - 3, 3))
    for line in (
        "add Hero count=4 kind=pc stamina=900",
        f"add Orc count={size - 4} stamina=40",
        "start order=Hero1",
        f"apply slowed,weakened {afflicted},Hero2 until=encounter",
    ):
        client.post(f"/api/encounters/{number}/commands", json={"text": line}).raise_for_status()
    return number


def report(what: str, milliseconds: list[float], goal: int) -> None:
    """The median and the worst of some times."""
    median, worst = statistics.median(milliseconds), max(milliseconds)
    show(what, f"{median:8.0f} ms  (worst {worst:.0f}; goal {goal})")


def launch(playwright: Playwright) -> Browser | None:
    """The system's Chromium. If there is none, it says so."""
    if not (chromium := shutil.which("chromium") or shutil.which("google-chrome")):
        show("click to updated page", "skipped: there is no Chromium on PATH")
        return None
    quiet = ["--disable-background-networking", "--disable-component-update"]
    return playwright.chromium.launch(executable_path=chromium, args=quiet)


def clicks(client: httpx.Client) -> None:
    """Pass the turn again and again, in a real browser."""
    with sync_playwright() as playwright:
        if not (browser := launch(playwright)):
            return
        page = browser.new_page()
        page.goto(str(client.base_url.join(f"/?key={KEY}")))
        for size, goal in ((20, 50), (200, 150)):
            page.goto(str(client.base_url.join(f"/fights/{crowd(client, size)}")))
            times = []
            for _ in range(40):
                page.wait_for_timeout(100)
                times.append(page.evaluate(CLICK, "#pass"))
            report(f"click to updated page, {size} creatures", times, goal)
            sizes = page.evaluate(ANSWER_SIZES)
            show(f"its answer, {size} creatures", f"{statistics.median(sizes) / 1000:8.1f} KB")


async def broadcasts(url: httpx.URL, number: int, share: str) -> list[float]:
    """The time from sending each command until the last player has the new table."""
    arrivals: asyncio.Queue[float] = asyncio.Queue()
    limits = httpx.Limits(max_connections=None)
    async with httpx.AsyncClient(
        base_url=url, trust_env=False, limits=limits, timeout=30
    ) as client:

        async def watch() -> None:
            async with client.stream("GET", f"/watch/{share}/events") as stream:
                async for text in stream.aiter_text():
                    if "</main>" in text:
                        arrivals.put_nowait(time.perf_counter())

        async def last_arrival() -> float:
            return max([await asyncio.wait_for(arrivals.get(), 30) for _ in range(PLAYERS)])

        players = [asyncio.create_task(watch()) for _ in range(PLAYERS)]
        await last_arrival()
        times = []
        for _ in range(20):
            start, path = time.perf_counter(), f"/api/encounters/{number}/commands"
            await client.post(path, json={"text": "next"}, headers=HEADERS)
            times.append(1000 * (await last_arrival() - start))
        for player in players:
            player.cancel()
        await asyncio.wait(players)
    return times


def main() -> None:
    """Print the figures."""
    for options in ((), ("--demo",)):
        times = []
        for _ in range(5):
            with tempfile.TemporaryDirectory() as folder, serving(folder, *options) as (_, ready):
                times.append(1000 * ready)
        report(" ".join(["launch to first page: serve", *options]), times, 1500)
    with tempfile.TemporaryDirectory() as folder, serving(folder) as (client, _):
        clicks(client)
        with Store(folder) as store:
            share = Settings(store.database).share
        times = asyncio.run(broadcasts(client.base_url, crowd(client, 20), share))
        report(f"command to the last of {PLAYERS} players, 20 creatures", times, 200)


if __name__ == "__main__":
    main()
