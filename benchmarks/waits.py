"""The longest waits while the tracker is busy. The goal is 200 ms, or until the lock is free."""

import json
import sqlite3
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import httpx
import yaml
from timing import seconds, show
from web import crowd, serving

from saveends.encounter import Encounter
from saveends.store import Store
from saveends.store.database import FILE_NAME
from saveends.store.settings import Settings

FILE = {"Content-Type": "application/octet-stream"}
WRITERS = 50
TARGETS = ",".join(f"Orc{n}" for n in range(1, 9))
WIDE_ATTACK = f'attack Hero1 {TARGETS} t2="2d6 fire damage; 2d6 cold damage" t3="3d6 fire damage"'

Load = Callable[[httpx.Client, int, str], object]
"""Something slow to do with a client, a fight's id and the data folder."""


def bestiary(count: int, abilities: int) -> list[dict[str, object]]:
    """So many stat blocks, all different."""
    hag = yaml.safe_load((Path(__file__).parents[1] / "examples/bog-hag.yaml").read_bytes())
    claws = [hag["features"][0] | {"name": f"Claw {n}"} for n in range(abilities)]
    blocks = [hag | {"name": f"Hag {n}", "features": claws} for n in range(count)]
    return json.loads(json.dumps(blocks))  # so that YAML writes no aliases


def long_fight(steps: int) -> bytes:
    """An export with so many steps."""
    fight = Encounter("draw-steel")
    fight.do("add Orc count=20 stamina=90000")
    for step in range(steps):
        fight.do(f"damage Orc{step % 20 + 1} 1")
    return fight.to_json().encode()


def posting(path: str, **request: object) -> Load:
    """A POST, to a path in which {} is the fight."""
    return lambda client, number, _: client.post(path.format(number), **request).raise_for_status()


def reading_the_last(ending: str) -> Load:
    """A GET about the fight that was added last."""

    def load(client: httpx.Client, *_: object) -> None:
        last = max(it["id"] for it in client.get("/api/encounters").json())
        client.get(f"/api/encounters/{last}/{ending}").raise_for_status()

    return load


def locked(client: httpx.Client, number: int, folder: str) -> None:
    """Commands wait for a write lock that another program holds."""
    send = posting("/api/encounters/{}/commands", json={"text": "damage Hero1 1"})
    with (
        ThreadPoolExecutor(WRITERS) as writers,
        closing(sqlite3.connect(Path(folder, FILE_NAME), isolation_level=None)) as other,
    ):
        other.execute("BEGIN EXCLUSIVE")
        sent = []
        for _ in range(WRITERS):
            sent.append(writers.submit(send, client, number, folder))
            time.sleep(0.05)
        other.rollback()
    for command in sent:
        command.result()


def loads() -> dict[str, Load]:
    """Each is done to what those before it have left."""
    one = "/api/encounters/{}"
    dumper = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
    many, large = json.dumps(bestiary(3000, 3)), yaml.dump(bestiary(3000, 17), Dumper=dumper)
    preview = posting(f"{one}/preview", json={"text": WIDE_ATTACK})
    return {
        "a preview on eight targets": preview,
        "the same, as odds": posting(f"{one}/commands", json={"text": f"odds {WIDE_ATTACK}"}),
        f"{WRITERS} commands that wait for the lock": locked,
        "importing a fight of 30,000 steps": posting(
            "/api/encounters/import", content=long_fight(30_000), headers=FILE
        ),
        "exporting it": reading_the_last("export"),
        "exporting its log": reading_the_last("export?format=md"),
        "importing 3,000 stat blocks": posting(
            f"{one}/files?name=many.json", content=many, headers=FILE
        ),
        "the preview, in a fight that holds them": preview,
        f"importing {len(large) / 1e6:.0f} MB of YAML": posting(
            f"{one}/files?name=large.yaml", content=large, headers=FILE
        ),
    }


def first_line(client: httpx.Client, path: str) -> float:
    """The milliseconds until an answer, or a stream's first event, begins."""
    start = time.perf_counter()
    with client.stream("GET", path) as answer:
        next(answer.raise_for_status().iter_lines())
        return 1000 * (time.perf_counter() - start)


def play_on(client: httpx.Client, number: int, busy: Future[object]) -> float:
    """The milliseconds of the slowest command. Each gives the phones something new to show."""
    worst, send = 0.0, posting("/api/encounters/{}/commands", json={"text": "damage Hero2 1"})
    while not busy.done():
        worst = max(worst, 1000 * seconds(lambda: send(client, number, "")))
        time.sleep(0.3)
    return worst


def main() -> None:
    """Print the figures."""
    with tempfile.TemporaryDirectory() as folder, serving(folder) as (client, _):
        client.timeout = httpx.Timeout(300)
        number = crowd(client, 20)
        with Store(folder) as store:
            watch = f"/watch/{Settings(store.database).share}"
        api = f"/api/encounters/{number}"
        pages = ["/", f"/fights/{number}", api, f"{api}/log", f"{api}/events", "/static/base.css"]
        phones = [watch, f"{watch}/json", f"{watch}/events"]
        for path in (*pages, *phones):
            first_line(client, path)
        for what, load in loads().items():
            worst = dict.fromkeys((*pages, *phones), 0.0)
            with ThreadPoolExecutor(2) as background:
                start, busy = time.perf_counter(), background.submit(load, client, number, folder)
                command = background.submit(play_on, client, number, busy)
                while not busy.done():
                    for path, longest in worst.items():
                        worst[path] = max(longest, first_line(client, path))
                        time.sleep(0.01)
                busy.result()
            page, phone = (max(worst[path] for path in paths) for paths in (pages, phones))
            show(
                f"{what} ({time.perf_counter() - start:.1f} s)",
                f"pages {page:4.0f}, phones {phone:4.0f}, commands {command.result():4.0f} ms",
            )


if __name__ == "__main__":
    main()
