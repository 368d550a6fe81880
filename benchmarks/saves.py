"""Saved commands, early and late in a long fight, and importing at scale."""

import json
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from itertools import cycle
from pathlib import Path

from timing import seconds, show

from saveends.encounter import Encounter
from saveends.importers import import_data
from saveends.store import Store

STEPS = 10_000
LINES = ["damage Rat3 2", "apply slowed Rat5 from=Rat1", "next", "heal Rat3 2", "check Rat1 might"]
WATCHER = """
import sqlite3, sys, threading, time
db = sqlite3.connect(sys.argv[1], timeout=0, isolation_level=None)
waiting = threading.Thread(target=sys.stdin.read)
waiting.start()
print(flush=True)
longest, free = 0, time.perf_counter()
while waiting.is_alive():
    try:
        db.executescript("BEGIN IMMEDIATE; ROLLBACK")
        free = time.perf_counter()
    except sqlite3.OperationalError:
        longest = max(longest, time.perf_counter() - free)
    time.sleep(0.002)
print(longest)
"""


def percentile_95(times: list[float]) -> str:
    return f"{sorted(times)[len(times) * 95 // 100] * 1e3:8.2f} ms"


def long_fight(creatures: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        with Store(folder) as store:
            fight = store.add(Encounter("draw-steel", seed=1), "Siege")
            fight.do(f"add Rat count={creatures} stamina=50 might=1")
            fight.do("start order=Rat1")
            lines = cycle(LINES)
            times = [seconds(lambda: fight.do(next(lines))) for _ in range(STEPS)]
        show(
            f"{creatures} creatures: a saved command, p95 of the first 500",
            percentile_95(times[:500]),
        )
        show(
            f"{creatures} creatures: a saved command, p95 of the last 500",
            percentile_95(times[-500:]),
        )

        def reopen() -> None:
            with Store(folder) as store:
                store.open("Siege")

        show(
            f"{creatures} creatures: opening after {STEPS:,} steps",
            f"{seconds(reopen) * 1e3:8.2f} ms",
        )
        size = sum(path.stat().st_size for path in Path(folder).iterdir())
        show(f"{creatures} creatures: bytes on disk a step", f"{size / STEPS:8.0f}")


def bare_commit() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(sqlite3.connect(Path(folder) / "a", isolation_level=None)) as db,
    ):
        db.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE t (x)")
        times = [seconds(lambda: db.execute("INSERT INTO t VALUES (1)")) for _ in range(500)]
    show("this disk: a bare SQLite commit, p95", percentile_95(times))


def longest_lock(path: Path, work: Callable[[], object]) -> float:
    """The longest that another writer would have had to wait during some work."""
    watcher = subprocess.Popen(
        [sys.executable, "-c", WATCHER, path], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    )
    watcher.stdout.readline()
    work()
    return float(watcher.communicate()[0])


def big_import(count: int) -> None:
    def block(number: int) -> dict[str, object]:
        tiers = {
            f"tier{t}": f"{number % 20 + t} damage; M < {t} slowed (save ends)" for t in (1, 2, 3)
        }
        effects = [{"roll": "Power Roll + 2", **tiers}, {"effect": f"Rider {number}. " * 20}]
        features = [
            {"name": f"Move {n}", "usage": "Main action", "effects": effects} for n in range(4)
        ]
        return {"name": f"Beast {number}", "level": 1, "stamina": "30", "features": features}

    data = json.dumps([block(number) for number in range(count)]).encode()
    with tempfile.TemporaryDirectory() as folder, Store(folder) as store:
        fight = store.add(Encounter("draw-steel"))
        start = time.perf_counter()
        held = longest_lock(store.database.path, lambda: import_data(fight, data, "beasts.json"))
        took = time.perf_counter() - start
        show(f"importing {count:,} stat blocks ({len(data) / 1e6:.0f} MB)", f"{took * 1e3:8.0f} ms")
        show("of which the write lock is held for", f"{held * 1e3:8.0f} ms")
        other = store.add(Encounter("draw-steel"))
        again = data.replace(b'"30"', b'"31"')
        held = longest_lock(store.database.path, lambda: import_data(other, again, "beasts.json"))
        show("replacing them all: the write lock is held for", f"{held * 1e3:8.0f} ms")
        later = store.add(Encounter("draw-steel"))
        show(
            "adding one from that library",
            f"{seconds(lambda: later.do('add Boss like=b7'), 1) * 1e3:8.2f} ms",
        )


def main() -> None:
    bare_commit()
    long_fight(8)
    long_fight(200)
    big_import(3000)
