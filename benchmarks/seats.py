"""Players' phones: how soon one's step reaches the other screens, with eight of them seated."""

import asyncio
import re
import tempfile
import time
from collections import defaultdict

import httpx
from web import HEADERS, report, serving

from saveends.store import Store
from saveends.store.settings import Settings

HEROES = [f"Hero{number}" for number in range(1, 9)]
STEPS = 48
GOAL = 100
TIERS = 't1="3 damage" t2="5 damage; M < 1 slowed (save ends)" t3="8 damage; prone"'


def prepare(client: httpx.Client) -> int:
    """Eight heroes with six abilities each, against twelve foes, of whom one is hidden."""
    number: int = client.post("/api/encounters", json={"game": "draw-steel"}).json()["id"]
    for line in (
        "add Hero count=8 kind=pc stamina=60 might=2 agility=1 speed=5",
        "add Orc count=11 stamina=9000 might=2",
        "add Spy hidden stamina=20",
        *(f"ability heroes Blow{n} bonus=2 {TIERS}" for n in range(6)),
        f"start order={','.join(HEROES)}",
        "apply weakened Hero2,Hero5,Orc1,Orc4 until=encounter",
    ):
        client.post(f"/api/encounters/{number}/commands", json={"text": line}).raise_for_status()
    return number


async def steps(url: httpx.URL, number: int, link: str) -> dict[str, list[float]]:
    """The time from each tap on a phone until the last phone, and the game master, has its page."""
    seat, arrivals = f"/watch/{link}/seat", asyncio.Queue[float]()
    limits = httpx.Limits(max_connections=None)
    async with httpx.AsyncClient(base_url=url, trust_env=False, limits=limits, timeout=30) as http:

        async def take_seat(hero: str) -> dict[str, str]:
            token = (await http.post("/api/seat", json={"link": link, "hero": hero})).json()[
                "token"
            ]
            asking = (await http.get("/api/seats", headers=HEADERS)).json()["seats"][-1]
            await http.post(f"/api/seats/{asking['id']}/admit", headers=HEADERS)
            return {"Cookie": f"saveends-seat={token}"}

        async def phone(cookie: dict[str, str]) -> None:
            async with http.stream("GET", f"{seat}/events", headers=cookie) as stream:
                async for text in stream.aiter_text():
                    if text.endswith("\r\n\r\n"):
                        arrivals.put_nowait(time.perf_counter())

        async def game_master() -> None:
            path, held = f"/api/encounters/{number}/events", list[str]()
            async with http.stream("GET", path, headers=HEADERS) as stream:
                async for _ in stream.aiter_text():
                    body = {"held": held}  # as its page does, to be sent only what has changed
                    board = await http.post(f"/fights/{number}/board", json=body, headers=HEADERS)
                    arrivals.put_nowait(time.perf_counter())
                    held = " ".join(re.findall(r'data-digests="(.*?)"', board.text)).split()

        async def last_arrival() -> float:
            return max([await asyncio.wait_for(arrivals.get(), 10) for _ in range(len(HEROES) + 1)])

        cookies = [await take_seat(hero) for hero in HEROES]
        screens = [*(asyncio.create_task(phone(it)) for it in cookies)]
        screens.append(asyncio.create_task(game_master()))
        await last_arrival()
        times = defaultdict(list)
        for count in range(STEPS):
            place = count // 2 % len(HEROES)
            use = {"verb": "use", "options.who": HEROES[place], "options.ability": "Blow1"}
            use |= {"options.targets": "Orc2", "rolling": "yes"}
            what, fields = ("the end of a turn", {"verb": "next"}) if count % 2 else ("a blow", use)
            await asyncio.sleep(0.2)
            start, body = time.perf_counter(), {"fields": [*fields.items()]}
            (await http.post(f"{seat}/do", json=body, headers=cookies[place])).raise_for_status()
            times[what].append(1000 * (await last_arrival() - start))
            if count % 2 and place == len(HEROES) - 1:
                undo = {"text": f"undo {2 * len(HEROES)}"}
                await http.post(f"/api/encounters/{number}/commands", json=undo, headers=HEADERS)
                await last_arrival()
        for screen in screens:
            screen.cancel()
        await asyncio.wait(screens)
    return times


def main() -> None:
    """Print the figures."""
    with tempfile.TemporaryDirectory() as folder, serving(folder) as (client, _):
        number = prepare(client)
        with Store(folder) as store:
            link = Settings(store.database).share
        for what, times in asyncio.run(steps(client.base_url, number, link)).items():
            report(f"{what}, to the last of 9 screens", times, GOAL)


if __name__ == "__main__":
    main()
