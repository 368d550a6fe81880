"""The games, and the list of fights."""

import asyncio
import re
from functools import reduce
from operator import or_
from typing import Annotated, Any, Literal
from urllib.parse import quote

import msgspec
from litestar import Response, delete, get, patch, post
from litestar.di import NamedDependency
from litestar.params import FromPath, FromQuery, JSONBody, QueryParameter

from saveends import files
from saveends.encounter import Encounter
from saveends.engine import limits
from saveends.export import markdown_log
from saveends.games import game_names, load_game
from saveends.store import Entry
from saveends.web.api.description import GivesExport, TakesFile, problems
from saveends.web.api.retries import RetryKey, carry_out
from saveends.web.api.shapes import GameInfo, NewEncounter, Renaming, State
from saveends.web.live import Live
from saveends.web.problems import AnyRequest

ONE = "/encounters/{id:int}"


@get("/games", responses=problems())
async def list_games() -> list[GameInfo]:
    """The installed games."""
    return [GameInfo(it.name, it.title, it.credit) for it in map(load_game, game_names())]


@get("/games/{game:str}/commands", responses=problems())
async def describe_commands(game: FromPath[str]) -> dict[str, Any]:
    """A JSON Schema of the game's typed commands."""
    return msgspec.json.schema(reduce(or_, load_game(game).verbs.values()))


@get("/encounters", responses=problems())
async def list_encounters(
    live: NamedDependency[Live], deleted: FromQuery[bool] = False
) -> list[Entry]:
    """The fights, or the deleted ones, the last played first."""
    return live.store.fights(deleted=deleted)


@post("/encounters", responses=problems(413, 415))
async def create_encounter(
    live: NamedDependency[Live],
    request: AnyRequest,
    data: JSONBody[NewEncounter],
    retry: RetryKey = None,
) -> Response[State]:
    """Start a fight."""

    def create() -> State:
        fight = live.store.add(Encounter(data.game, seed=data.seed), data.name)
        if data.party:
            fight.add_party(live.store.party_source(fight))
        return State.of(fight)

    return await carry_out(live, request, retry, create)


@post(
    "/encounters/import",
    request_max_body_size=limits.ARCHIVE_BYTES,
    operation_class=TakesFile,
    responses=problems(413, 415),
)
async def import_encounter(
    live: NamedDependency[Live],
    request: AnyRequest,
    name: FromQuery[str] = "Imported fight",
    retry: RetryKey = None,
) -> Response[State]:
    """Save an exported fight, which is the body, as a new one."""
    data, store = await request.body(), live.store
    # A long fight takes seconds to check, and the players' phones should not wait for it.
    fight = await asyncio.to_thread(lambda: Encounter.from_json(files.decode(data, name)))
    return await carry_out(
        live, request, retry, lambda: State.of(store.add(fight, store.unused_name(name)))
    )


@get(ONE, responses=problems(404))
async def get_encounter(live: NamedDependency[Live], id: FromPath[int]) -> State:
    """A fight as it stands now."""
    return State.of(live.fight(id))


@patch(ONE, responses=problems(404, 413, 415))
async def rename_encounter(
    live: NamedDependency[Live], id: FromPath[int], data: JSONBody[Renaming]
) -> State:
    """Give a fight another name."""
    with live.changing():
        live.store.rename(live.entry(id).id, data.name)
    return State.of(live.fight(id))


@delete(ONE, responses=problems(404))
async def delete_encounter(live: NamedDependency[Live], id: FromPath[int]) -> None:
    """Take a fight off the list. It can be restored."""
    with live.changing():
        live.store.delete(live.entry(id).id)


@post(f"{ONE}/restore", status_code=200, responses=problems(404))
async def restore_encounter(live: NamedDependency[Live], id: FromPath[int]) -> State:
    """Bring back a deleted fight."""
    with live.changing():
        live.store.restore(live.entry(id, deleted=True).id)
    return State.of(live.fight(id))


@get(f"{ONE}/export", operation_class=GivesExport, responses=problems(404))
async def export_encounter(
    live: NamedDependency[Live],
    id: FromPath[int],
    kind: Annotated[Literal["json", "md"], QueryParameter(name="format")] = "json",
) -> Response[Any]:
    """The whole fight as JSON, or its log as Markdown."""
    fight = live.fight(id)
    text = fight.to_json() if kind == "json" else markdown_log(fight, fight.name)
    name = quote(re.sub(r"\W+", "-", fight.name).strip("-") or "fight")
    return Response(
        text.encode(),
        media_type="application/json" if kind == "json" else "text/markdown",
        headers={"Content-Disposition": f"attachment; filename*=UTF-8''{name}.{kind}"},
    )


ROUTES = (
    *(list_games, describe_commands, list_encounters, create_encounter, import_encounter),
    *(get_encounter, rename_encounter, delete_encounter, restore_encounter, export_encounter),
)
