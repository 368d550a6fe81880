"""The games, and the list of fights."""

import re
from functools import reduce
from operator import or_
from typing import Annotated, Any, Literal
from urllib.parse import quote

import msgspec
from litestar import Response, delete, get, patch, post
from litestar.di import NamedDependency
from litestar.params import FromPath, FromQuery, JSONBody, QueryParameter

from saveends.basics import files, limits
from saveends.basics.errors import InvalidCommand
from saveends.encounter import Encounter
from saveends.games import game_names, load_game
from saveends.history import archive
from saveends.store import DamagedFight, Entry, StoreError
from saveends.store.pool import PooledStore
from saveends.views.markdown import markdown_log
from saveends.web.api.audiences import AudienceQuery, audience_of
from saveends.web.api.description import GivesExport, TakesFile, problems
from saveends.web.api.retries import RetryKey, carry_out
from saveends.web.api.shapes import GameInfo, NewEncounter, Renaming, State
from saveends.web.live import Live
from saveends.web.problems import AnyRequest

ONE = "/encounters/{id:int}"


@get("/games", responses=problems(), sync_to_thread=True)
def list_games() -> list[GameInfo]:
    """The installed games."""
    games = map(load_game, game_names())
    return [GameInfo(it.name, it.title, it.credit, list(it.overlays)) for it in games]


@get("/games/{game:str}/commands", responses=problems(), sync_to_thread=True)
def describe_commands(game: FromPath[str]) -> dict[str, Any]:
    """A JSON Schema of the game's typed commands."""
    return msgspec.json.schema(reduce(or_, load_game(game).verbs.values()))


@get("/encounters", responses=problems())
async def list_encounters(
    live: NamedDependency[Live], deleted: FromQuery[bool] = False
) -> list[Entry]:
    """The fights, or the deleted ones, the last played first."""
    return await live.run(lambda store: store.fights(deleted=deleted))


@post("/encounters", responses=problems(413, 415))
async def create_encounter(
    live: NamedDependency[Live],
    request: AnyRequest,
    data: JSONBody[NewEncounter],
    retry: RetryKey = None,
) -> Response[State]:
    """Start a fight."""

    def create(store: PooledStore) -> State:
        new = Encounter(data.game, seed=data.seed)
        for name in data.overlays:
            new.add_overlay(name)
        fight = store.add(new, data.name)
        if data.party is not False:
            store.bring_party(fight, None if data.party is True else store.fight(data.party))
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
    name: Annotated[
        str | None, QueryParameter(description="By default, the name that the export holds.")
    ] = None,
    file: Annotated[
        str, QueryParameter(description="The file's name, for an export that holds none.")
    ] = "Imported fight",
    retry: RetryKey = None,
) -> Response[State]:
    """Save an exported fight, which is the body, as a new one."""
    data = await request.body()

    def save(store: PooledStore) -> State:
        text = files.decode(data, file)
        title = name or archive.name_in(text) or re.sub(r"(?i)\.json$", "", file)
        return State.of(store.add(Encounter.from_json(text), store.unused_name(title)))

    return await carry_out(live, request, retry, save)


@get(ONE, responses=problems(404))
async def get_encounter(live: NamedDependency[Live], id: FromPath[int]) -> State:
    """A fight as it stands now."""
    return await live.run(lambda store: State.of(store.fight(id)))


def _state_after(store: PooledStore, number: int, done: str) -> State:
    """A damaged fight has no state to give, so the error has to say what was done all the same."""
    try:
        return State.of(store.fight(number))
    except DamagedFight as error:
        raise StoreError(f"{done} {error}") from None


@patch(ONE, responses=problems(404, 413, 415))
async def rename_encounter(
    live: NamedDependency[Live], id: FromPath[int], data: JSONBody[Renaming]
) -> State:
    """Give a fight another name."""

    def rename(store: PooledStore) -> State:
        with store.changing():
            store.rename(store.entry(id).id, data.name)
        return _state_after(store, id, "Renamed.")

    return await live.run(rename)


async def require_no_body(request: AnyRequest) -> None:
    """Refuse a body that nothing would read."""
    if (await request.body()).strip() not in (b"", b"{}"):
        raise InvalidCommand("This request takes no body.")


@delete(ONE, responses=problems(404))
async def delete_encounter(
    live: NamedDependency[Live], request: AnyRequest, id: FromPath[int]
) -> None:
    """Take a fight off the list. It can be restored."""
    await require_no_body(request)

    def remove(store: PooledStore) -> None:
        with store.changing():
            store.delete(store.entry(id).id)

    await live.run(remove)


@post(f"{ONE}/restore", status_code=200, responses=problems(404))
async def restore_encounter(
    live: NamedDependency[Live], request: AnyRequest, id: FromPath[int]
) -> State:
    """Bring back a deleted fight."""
    await require_no_body(request)

    def restore(store: PooledStore) -> State:
        with store.changing():
            store.restore(store.entry(id, deleted=True).id)
        return _state_after(store, id, "Restored.")

    return await live.run(restore)


@get(f"{ONE}/export", operation_class=GivesExport, responses=problems(404))
async def export_encounter(
    live: NamedDependency[Live],
    id: FromPath[int],
    kind: Annotated[Literal["json", "md"], QueryParameter(name="format")] = "json",
    audience: AudienceQuery = None,
) -> Response[Any]:
    """The whole fight as JSON, or its log as Markdown. Only the log can be for an audience."""
    if audience is not None and kind == "json":
        raise InvalidCommand("The JSON holds every secret. For players, ask for format=md.")

    def export(store: PooledStore) -> tuple[str, bytes]:
        title = store.entry(id).name
        if kind == "json":
            return title, store.export(id).encode()
        fight = store.fight(id)
        return title, markdown_log(fight, title, audience_of(fight, audience)).encode()

    title, content = await live.run(export)
    name = quote(re.sub(r"\W+", "-", title).strip("-") or "fight")
    return Response(
        content,
        media_type="application/json" if kind == "json" else "text/markdown",
        headers={"Content-Disposition": f"attachment; filename*=UTF-8''{name}.{kind}"},
    )


ROUTES = (
    *(list_games, describe_commands, list_encounters, create_encounter, import_encounter),
    *(get_encounter, rename_encounter, delete_encounter, restore_encounter, export_encounter),
)
