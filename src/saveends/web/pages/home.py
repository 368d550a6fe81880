"""The lists of fights and parties, starting a new one, and the conditions reference."""

import time
from typing import Any

from litestar import Response, get, post
from litestar.di import NamedDependency
from litestar.params import FromPath, JSONBody

from saveends.basics.errors import InvalidCommand
from saveends.basics.names import plural
from saveends.encounter import Encounter
from saveends.games import game_names, games_by_title
from saveends.importers import builders
from saveends.store import DamagedFight, Entry, SavedEncounter
from saveends.store.pool import PooledStore
from saveends.views import reference
from saveends.web.live import Live
from saveends.web.pages import drops
from saveends.web.pages.lineups import lineups
from saveends.web.pages.names import add_names
from saveends.web.pages.submission import Submission
from saveends.web.pages.tracker import FIGHT, in_plain_words
from saveends.web.rendering import page

_SPANS = (("day", 86400), ("hour", 3600), ("minute", 60))


def _ago(moment: float) -> str:
    for unit, seconds in _SPANS:
        if (count := int((time.time() - moment) // seconds)) > 0:
            return f"{plural(count, unit)} ago"
    return "just now"


def _readable(store: PooledStore, entry: Entry) -> SavedEncounter | None:
    try:
        return store.fight(entry.id)
    except DamagedFight:
        return None


@get("/")
async def home(live: NamedDependency[Live]) -> Response[str]:
    """Every party and every fight, and the form for a new one."""

    def listing(store: PooledStore) -> Response[str]:
        fights, parties = store.fights(), store.parties()
        return page(
            "home.html",
            games=games_by_title(),
            fights=fights,
            lineups=lineups(store, fights),
            parties=[(entry, _readable(store, entry)) for entry in parties],
            to_bring=[(game, it) for game in game_names() for it in store.heroes_to_bring(game)],
            suffixes=builders.suffixes,
            party_names={entry.id: entry.name for entry in parties},
            deleted=[*store.parties(deleted=True), *store.fights(deleted=True)],
            ago=_ago,
        )

    return await live.run(listing)


class _Unusable(Exception):
    """Some files could not be used, so nothing is made. It holds each one's fault."""


@post("/fights", request_max_body_size=drops.BODY_BYTES)
async def new_fight(live: NamedDependency[Live], data: JSONBody[drops.Dropped]) -> dict[str, Any]:
    """Start a fight or a party, from files and from names. It is all or nothing.

    The answer has its `id`, or else the `faults` of the files that were in the way.
    """
    asked = Submission(data.fields)

    def create(store: PooledStore) -> dict[str, Any]:
        try:
            with in_plain_words(), store.changing():
                made = _party(store, asked) if asked.one("only-party") else _fight(store, asked)
                for name in asked.all("overlay"):
                    made.add_overlay(name)
                if (drop := drops.Drop(made, data.files)).faults:
                    raise _Unusable(drop.faults)
                drop.add_heroes(store)
                add_names(made, asked.one("heroes"), asked.one("foes"))
        except _Unusable as unusable:
            return {"faults": unusable.args[0]}
        wants_more = not len(made) if made.is_party else all(it.is_of_the_party for it in made)
        return {"id": made.id, "adding": bool(data.files or (made.party and wants_more))}

    return await live.run(create)


def _fight(store: PooledStore, asked: Submission) -> SavedEncounter:
    fight = store.add(Encounter(asked.one("game")), asked.one("name") or None)
    if asked.one("party"):
        store.bring_party(fight, store.fight(asked.number("party")))
    return fight


def _party(store: PooledStore, asked: Submission) -> SavedEncounter:
    if asked.one("foes"):
        raise InvalidCommand("A party has no foes. Clear those, or set the table for a fight.")
    source = store.fight(asked.number("party")) if asked.one("party") else None
    return store.add_party(asked.one("game"), asked.one("name") or None, source)


def _sheet(fight: Encounter) -> Response[str]:
    games = {name: game.title for name, game in games_by_title().items()}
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


ROUTES = (home, new_fight, game_reference, fight_reference)
