"""The panel that adds creatures: by name, from files, from a party and from the library."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple
from urllib.parse import urlencode

from litestar import Response, get, post
from litestar.di import NamedDependency
from litestar.params import FromPath, FromQuery, JSONBody
from msgspec.structs import replace

from saveends.basics.errors import InvalidCommand
from saveends.basics.names import fold, stem_of
from saveends.engine.state.events import Event, Imported, Noted, RulesLoaded
from saveends.store import DamagedFight, SavedEncounter
from saveends.store.pool import PooledStore
from saveends.views.log import LogLine
from saveends.web.live import Live
from saveends.web.pages import controls, drops
from saveends.web.pages.board import context
from saveends.web.pages.submission import Sent, Submission
from saveends.web.pages.tracker import FIGHT, in_plain_words
from saveends.web.problems import AnyRequest
from saveends.web.rendering import page

Query = Mapping[str, str]

PAGE = 40
_FOR_ANY = ("count", "hidden", "group")
"""The options that serve a typed name and the library alike."""
_MOST_UNFOLDED = 8
"""With more routine lines than this, a report folds them away."""


class Band(NamedTuple):
    """The foes of one name."""

    name: str
    members: list[str]
    hidden: bool


def _found(fight: SavedEncounter, query: Query) -> dict[str, Any]:
    """The search in a query: its words are `q`, and each filter is `filter.LABEL`."""
    asked = Submission(list(query.items()))
    filters = {label: values[-1] for label, values in asked.under("filter").items()}
    most = int(asked.one("most")[:6]) if asked.one("most").isdecimal() else PAGE
    here, is_party = {fold(it.name) for it in fight if it.is_of_the_party}, fight.is_party
    found = fight.library.catalogue().search(
        asked.one("q"),
        filters,
        limit=most,
        among=lambda it: (
            fold(it.name) not in here if it.is_hero or it.is_companion else not is_party
        ),
    )
    search = [it for it in asked.fields if it[0] == "q" or it[0].startswith("filter.")]
    return {
        "found": found,
        "has_library": bool(found.searched),
        "is_stocked": found.searched > PAGE,
        "words": asked.one("q"),
        "chosen": filters,
        "search": urlencode(search),
        "more": urlencode([*search, ("most", most + 2 * PAGE)]),
    }


def _tally(fight: SavedEncounter) -> dict[str, Any]:
    bands: dict[tuple[str, bool], list[str]] = defaultdict(list)
    for foe in (it for it in fight if it.side != "heroes" and not it.dead):
        bands[stem_of(foe.name).strip(), foe.hidden].append(foe.name)
    groups = {str(it.sheet["group"]) for it in fight if "group" in it.sheet}
    return {
        "bands": [Band(name, members, hidden) for (name, hidden), members in bands.items()],
        "groups": sorted(groups),
    }


def _absent(store: PooledStore, fight: SavedEncounter) -> list[str]:
    """The party's heroes who are not here."""
    here = {fold(it.name) for it in fight}
    with suppress(DamagedFight):
        if party := fight.party:
            return [
                it.name for it in store.fight(party.id) if not (it.dead or fold(it.name) in here)
            ]
    return []


def _form(fight: SavedEncounter, in_library: int) -> controls.CommandForm:
    """The form for a typed name. The larger the library, the more is folded to keep it in sight."""
    form = controls.CommandForm(fight, fight.game.verbs["add"], {})
    elsewhere: tuple[str, ...] = _FOR_ANY if in_library else ()
    if fight.is_party:
        elsewhere = ("kind", "side", *_FOR_ANY)
    sections: dict[str, list[controls.Control]] = defaultdict(list)
    for title, section in form.sections.items():
        for it in (each for each in section if each.key not in elsewhere):
            stays = it.key in ("name", "kind") if in_library > PAGE else title == "Main"
            shown = replace(it, example="") if fight.is_party and it.key == "name" else it
            sections[title if stays or not in_library else "More"].append(shown)
    form.sections = sections
    return form


def _panel(
    store: PooledStore,
    fight: SavedEncounter,
    query: Query,
    *,
    told: Sequence[LogLine] = (),
    faults: Collection[str] = (),
    shelved: str = "",
) -> Response[str]:
    found, routine = _found(fight, query), [*filter(_is_routine, told)]
    folds = len(routine) > _MOST_UNFOLDED
    return page(
        "panels/add.html",
        **context(fight),
        **found,
        **_tally(fight),
        absent=_absent(store, fight),
        told=[it for it in told if not (folds and _is_routine(it))],
        folded=routine if folds else (),
        faults=faults,
        shelved=shelved,
        has_just_got="got" in query,
        form=_form(fight, found["found"].searched),
        put_aside=fight.library.put_aside(),
    )


def _is_routine(line: LogLine) -> bool:
    """Whether a line of a report says only that a file came in, and how much of it runs."""
    if isinstance(line.event, Noted):
        return line.event.message.code in ("import.shared", "import.automation")
    return isinstance(line.event, Imported)


def _report(events: Iterable[Event | None]) -> list[LogLine]:
    """What imports had to say."""
    return [LogLine.of(it) for it in events if isinstance(it, Imported | Noted | RulesLoaded)]


@get(f"{FIGHT}/panels/add")
async def add_panel(
    live: NamedDependency[Live], request: AnyRequest, id: FromPath[int]
) -> Response[str]:
    """The whole panel. With `report`, it says what came of the files that began the fight."""
    query = dict(request.query_params.items())

    def fill(store: PooledStore) -> Response[str]:
        fight = store.fight(id)
        steps = fight.log() if "report" in query else ()
        events = (line.event for step in steps if not step.attempt for line in step.lines)
        return _panel(store, fight, query, told=_report(events))

    return await live.run(fill)


@get(f"{FIGHT}/library")
async def search(
    live: NamedDependency[Live], request: AnyRequest, id: FromPath[int]
) -> Response[str]:
    """The creatures that fit a search."""
    query = dict(request.query_params.items())

    def fill(store: PooledStore) -> Response[str]:
        fight = store.fight(id)
        return page("library/found.html", fight=fight, **_found(fight, query))

    return await live.run(fill)


@get(f"{FIGHT}/library/block")
async def stat_block(
    live: NamedDependency[Live], id: FromPath[int], key: FromQuery[str]
) -> Response[str]:
    """One creature of the library to read, or those of a roster."""

    def fill(store: PooledStore) -> Response[str]:
        library = store.fight(id).library
        if key not in library:
            raise InvalidCommand(f"{key} is no longer in the library.")
        with in_plain_words():
            creatures = library.scratch_fight(key).order
        return page("library/block.html", creatures=creatures, is_roster=library[key].members)

    return await live.run(fill)


@get(f"{FIGHT}/library/tally")
async def tally(live: NamedDependency[Live], id: FromPath[int]) -> Response[str]:
    """The foes so far, and how hard they are."""

    def fill(store: PooledStore) -> Response[str]:
        fight = store.fight(id)
        return page("library/tally.html", fight=fight, **_tally(fight))

    return await live.run(fill)


def _shelve(fight: SavedEncounter, asked: Submission) -> Iterator[str]:
    """Change the library, with a sentence for each change."""
    library = fight.library
    for block in library.to_keep(fight[name] for name in asked.all("keep")):
        had = library.get(block.key) == block
        yield f"The library {'already' if had else 'now'} has {block.key}."
        yield from (f"The earlier {key} is put aside." for key in library.keep([block]))
    for key in asked.all("forget"):
        yield f"{library.forget(key)} is out of the library, and put aside."
    for key in asked.all("bring-back"):
        replaces = fold(key) in library.spellings()
        yield f"{library.bring_back(key)} is back in the library."
        if replaces:
            yield "The one that was there is put aside."


@post(f"{FIGHT}/library", status_code=200)
async def change_library(
    live: NamedDependency[Live], request: AnyRequest, id: FromPath[int], data: JSONBody[Sent]
) -> Response[str]:
    """Keep a creature, forget one or bring one back. Show the library, and say what was done."""
    asked, query = Submission(data.fields), dict(request.query_params.items())

    def change(store: PooledStore) -> Response[str]:
        fight = store.fight(id)
        with store.changing():
            shelved = " ".join(_shelve(fight, asked))
        return _panel(store, fight, query, shelved=shelved)

    return await live.run(change)


@post(f"{FIGHT}/party", status_code=200)
async def bring_party(
    live: NamedDependency[Live], id: FromPath[int], data: JSONBody[Sent]
) -> Response[str]:
    """Bring in a party, and show the panel again."""
    number = Submission(data.fields).number("party")

    def bring(store: PooledStore) -> Response[str]:
        fight = store.fight(id)
        with in_plain_words(), store.changing():
            events = store.bring_party(fight, store.fight(number)).events
        return _panel(store, fight, {}, told=[*map(LogLine.of, events)])

    return await live.run(bring)


@post(f"{FIGHT}/files", status_code=200, request_max_body_size=drops.BODY_BYTES)
async def drop_files(
    live: NamedDependency[Live], id: FromPath[int], data: JSONBody[drops.Dropped]
) -> Response[str]:
    """Take in what can be used of some files, and say what became of each."""

    def take(store: PooledStore) -> Response[str]:
        fight = store.fight(id)
        drop = drops.Drop(fight, data.files)
        with in_plain_words(), store.changing():
            drop.add_heroes(store)
        return _panel(store, fight, {}, told=_report(drop.events), faults=drop.faults.values())

    return await live.run(take)


ROUTES = (add_panel, search, stat_block, tally, change_library, bring_party, drop_files)
