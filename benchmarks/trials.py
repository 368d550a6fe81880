"""Trying a fight: how soon its figures come and sharpen, and a click at the table meanwhile."""

import os
import tempfile
import time
from pathlib import Path

import httpx
from playwright.sync_api import sync_playwright
from simulation import FIGHTS, set_up
from timing import show
from web import CLICK, KEY, crowd, launch, report, serving

from saveends.store import Store

SHARP = 0.03


def sharpening(client: httpx.Client, fight: int) -> tuple[float, float, int]:
    """The seconds to the first figures and to 3 points either way, and the fights that it took."""
    start, first = time.perf_counter(), 0.0
    trials = f"/api/encounters/{fight}/trials"
    trial = f"{trials}/{client.post(trials, json={'seed': 1, 'seconds': 120}).json()['id']}"
    while True:
        state, now = client.get(trial).json(), time.perf_counter() - start
        if found := state["report"]:
            first, rate = first or now, found["win-rates"]["heroes"]
            if max(rate["high"] - rate["value"], rate["value"] - rate["low"]) <= SHARP:
                client.delete(trial)
                return first, now, found["fights"]
        if state["status"] != "running":
            raise RuntimeError(f"The trial was {state['status']}: {state['error']}")
        time.sleep(0.1 if first else 0.02)


def clicks(client: httpx.Client, tried: int) -> None:
    """Pass the turn in a fight of 20, and again while another page is drawing a trial."""
    with sync_playwright() as playwright:
        if not (browser := launch(playwright)):
            return
        # Each has a window of its own, as a tab behind another draws only once a second.
        table, other = (browser.new_page(base_url=str(client.base_url)) for _ in range(2))
        table.goto(f"/?key={KEY}")
        other.goto(f"/?key={KEY}")
        table.goto(f"/fights/{crowd(client, 20)}")
        other.goto(f"/fights/{tried}")
        for when in ("with no trial", "during a trial"):
            times = []
            while len(times) < 30:
                if when == "during a trial" and not other.locator("[data-running]").count():
                    other.locator("[data-again], [data-try]").last.click()
                    other.wait_for_selector("[data-running] .headline")
                table.wait_for_timeout(100)
                times.append(table.evaluate(CLICK, "#pass"))
            report(f"click to updated page, {when}", times, 50)


def main() -> None:
    """Print the figures. BENCH_FIGHTS names more scripts to time."""
    extra = [Path(path) for path in os.environ.get("BENCH_FIGHTS", "").split(os.pathsep) if path]
    for path in (*extra, *FIGHTS):
        with tempfile.TemporaryDirectory() as folder:
            with Store(folder) as store:
                fight = store.add(set_up(path)).id
            with serving(folder) as (client, _):
                cold, sharp, fights = sharpening(client, fight)
                warm = sharpening(client, fight)[0]
                both = f"{cold:8.2f} s   ({warm:.2f} with its processes awake; goal 1)"
                show(f"{path.stem}: first figures", both)
                show(f"{path.stem}: to 3 points", f"{sharp:8.2f} s   ({fights:,} fights; goal 5)")
                if path == (*extra, *FIGHTS)[0]:
                    clicks(client, fight)


if __name__ == "__main__":
    main()
