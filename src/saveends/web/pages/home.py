"""The list of fights, starting a new one, and the conditions reference."""

import re
import time

from litestar import Response, get, post
from litestar.di import NamedDependency
from litestar.params import FromPath, JSONBody

from saveends.encounter import Encounter
from saveends.engine.commands import Add
from saveends.games import game_names, load_game
from saveends.store.pool import PooledStore
from saveends.views import reference
from saveends.web.live import Live
from saveends.web.pages.submission import Sent, Submission
from saveends.web.pages.tracker import FIGHT, in_plain_words
from saveends.web.rendering import page

_COUNTED = re.compile(r"(?P<name>.+?)\s+[x×]\s?(?P<count>\d{1,9})", re.IGNORECASE)
_SPANS = (("day", 86400), ("hour", 3600), ("minute", 60))


def _ago(moment: float) -> str:
    for unit, seconds in _SPANS:
        if (count := int((time.time() - moment) // seconds)) > 0:
            return f"{count} {unit}{'s' * (count > 1)} ago"
    return "just now"


@get("/")
async def home(live: NamedDependency[Live]) -> Response[str]:
    """Every fight, and the form for a new one."""

    def listing(store: PooledStore) -> Response[str]:
        return page(
            "home.html",
            games={name: load_game(name) for name in game_names()},
            fights=store.fights(),
            deleted=store.fights(deleted=True),
            ago=_ago,
        )

    return await live.run(listing)


@post("/fights")
async def new_fight(live: NamedDependency[Live], data: JSONBody[Sent]) -> dict[str, int]:
    """Start a fight from names, such as `Kira, Bram` and `Goblin x4`. It is all or nothing."""
    asked = Submission(data.fields)

    def create(store: PooledStore) -> int:
        with in_plain_words(), store.changing():
            fight = store.add(Encounter(asked.one("game")), asked.one("name") or None)
            if party := asked.one("party"):
                fight.add_party(
                    store.fight(int(party)) if party.isdecimal() else store.party_source(fight)
                )
            _add_names(fight, asked)
        return fight.id

    return {"id": await live.run(create)}


@post(f"{FIGHT}/names", status_code=204)
async def add_names(live: NamedDependency[Live], id: FromPath[int], data: JSONBody[Sent]) -> None:
    """The names of a new fight that had files to take in first, which may hold their sheets."""

    def add(store: PooledStore) -> None:
        fight = store.fight(id)
        with in_plain_words(), store.changing():
            _add_names(fight, Submission(data.fields))

    await live.run(add)


def _add_names(fight: Encounter, asked: Submission) -> None:
    for field, kind in (("heroes", "pc"), ("foes", "")):
        for entry in filter(None, map(str.strip, asked.one(field).split(","))):
            counted = _COUNTED.fullmatch(entry)
            name, count = (counted["name"], int(counted["count"])) if counted else (entry, None)
            add = Add(name=name, count=count, fields={"kind": kind} if kind else {})
            fight.do(add, table_dice="none", asks=False)


def _sheet(fight: Encounter) -> Response[str]:
    games = {name: load_game(name).title for name in game_names()}
    entries = reference.entries(fight.book)
    return page("reference.html", game=fight.game, entries=entries, games=games)


@get("/reference/{game:str}", sync_to_thread=True)
def game_reference(game: FromPath[str]) -> Response[str]:
    """A game's conditions. It prints on one page."""
    return _sheet(Encounter(game))


@get(f"{FIGHT}/reference")
async def fight_reference(live: NamedDependency[Live], id: FromPath[int]) -> Response[str]:
    """The same, with a fight's homebrew."""
    return await live.run(lambda store: _sheet(store.fight(id)))


ROUTES = (home, new_fight, add_names, game_reference, fight_reference)
