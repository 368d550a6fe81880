"""Playing one fight: commands, previews, files, the log and the event stream."""

from typing import Annotated, Any

import msgspec
from litestar import Response, get, post
from litestar.di import NamedDependency
from litestar.exceptions import NotFoundException
from litestar.params import FromPath, FromQuery, JSONBody, QueryParameter
from litestar.response import ServerSentEvent

from saveends.basics import limits
from saveends.basics.errors import InvalidCommand, unknown
from saveends.basics.names import fold
from saveends.store import SavedEncounter
from saveends.store.pool import PooledStore
from saveends.store.seats import load_seating
from saveends.views.board import Board
from saveends.views.creatures import CreatureState
from saveends.views.fight import FightView
from saveends.web import uploads
from saveends.web.api.audiences import AudienceQuery, audience_of
from saveends.web.api.description import TakesFile, problems
from saveends.web.api.encounters import ONE
from saveends.web.api.retries import RetryKey, carry_out
from saveends.web.api.shapes import CommandRequest, Forecast, LogPage, LogStep, Result, Suggestion
from saveends.web.live import Live
from saveends.web.problems import AnyRequest

_ENVELOPE = ("answers", "revision", "table_dice", "asks")


async def _command(request: AnyRequest, data: CommandRequest) -> str | dict[str, Any]:
    """The line, or the typed command, in a body. `tag` has a `text` of its own."""
    own = {key: it for key, it in (await request.json()).items() if key not in _ENVELOPE}
    if data.verb is not None:
        return own
    if data.text is None:
        raise InvalidCommand('Send {"text": "next"}, or a typed command such as {"verb": "next"}.')
    if strays := own.keys() - {"text", "verb"}:
        raise InvalidCommand(unknown("key", min(strays), _ENVELOPE))
    return data.text


@post(f"{ONE}/commands", status_code=200, responses=problems(404, 409, 413, 415, 422, 428))
async def send_command(
    live: NamedDependency[Live],
    request: AnyRequest,
    id: FromPath[int],
    data: JSONBody[CommandRequest],
    retry: RetryKey = None,
) -> Response[Result]:
    """Carry out a command. It is saved before it is answered."""
    command = await _command(request, data)

    def do(store: PooledStore) -> Result:
        fight = store.fight(id)
        fight.require_revision(data.revision)  # for what takes no lock, such as `odds`
        with fight.expecting(data.revision):
            outcome = fight.do(command, data.answers, table_dice=data.table_dice, asks=data.asks)
        return Result.of(fight, outcome)

    return await carry_out(live, request, retry, do)


@post(f"{ONE}/preview", status_code=200, responses=problems(404, 409, 413, 415))
async def preview_command(
    live: NamedDependency[Live],
    request: AnyRequest,
    id: FromPath[int],
    data: JSONBody[CommandRequest],
) -> Forecast:
    """What a command would meet, up to its first roll. It changes nothing."""
    command = await _command(request, data)
    if data.answers or data.asks:
        raise InvalidCommand(
            "A preview asks no questions, so it takes neither `answers` nor `asks`."
            " Put any choice in the command itself."
        )

    def foresee(store: PooledStore) -> Forecast:
        fight = store.fight(id)
        fight.require_revision(data.revision)
        return Forecast.of(fight.preview(command))

    return await live.run(foresee)


@post(
    f"{ONE}/files",
    status_code=200,
    request_max_body_size=limits.IMPORT_BYTES,
    operation_class=TakesFile,
    responses=problems(404, 413, 415),
)
async def upload_file(
    live: NamedDependency[Live],
    request: AnyRequest,
    id: FromPath[int],
    name: FromQuery[str],
    retry: RetryKey = None,
) -> Response[Result]:
    """Take in the body as homebrew rules, a roster or stat blocks, by the ending of `name`."""
    data = await request.body()

    def load(store: PooledStore) -> Result:
        fight = store.fight(id)
        return Result.of(fight, uploads.load(fight, data, name))

    return await carry_out(live, request, retry, load)


@get(f"{ONE}/board", responses=problems(404))
async def read_board(
    live: NamedDependency[Live], id: FromPath[int], audience: AudienceQuery = None
) -> Board:
    """The order, with a row for each creature or squad."""
    return await live.run(lambda store: _view(store.fight(id), audience).board())


@get(f"{ONE}/creatures/{{name:path}}", responses=problems(404))
async def read_creature(
    live: NamedDependency[Live],
    id: FromPath[int],
    name: FromPath[str],
    audience: AudienceQuery = None,
) -> CreatureState:
    """One creature's whole state and its card, by the name that the board gives it."""
    wanted = name.removeprefix("/")

    def read(store: PooledStore) -> CreatureState:
        known = {it.name: it for it in _view(store.fight(id), audience).creatures()}
        for seen_as, creature in known.items():
            if fold(seen_as) == fold(wanted):
                return creature.state()
        raise NotFoundException(unknown("creature", wanted, known))

    return await live.run(read)


def _view(fight: SavedEncounter, audience: str | None) -> FightView:
    return fight.view(audience_of(fight, audience))


@get(f"{ONE}/log", responses=problems(404))
async def read_log(
    live: NamedDependency[Live],
    id: FromPath[int],
    start: Annotated[int, QueryParameter(ge=0)] = 0,
    limit: Annotated[int, QueryParameter(ge=1, le=500)] = 100,
) -> LogPage:
    """A page of the log."""

    def read(store: PooledStore) -> LogPage:
        with store.database.transaction(write=False):
            fight, stop = store.fight(id), start + limit
            found = enumerate(fight.log(start, stop), start)
        steps = [LogStep(number, it.command, it.lines, it.taken_by) for number, it in found]
        return LogPage(steps, fight.steps, stop if stop < fight.steps else None)

    return await live.run(read)


@get(f"{ONE}/completions", responses=problems(404))
async def complete_line(
    live: NamedDependency[Live], id: FromPath[int], line: FromQuery[str] = ""
) -> list[Suggestion]:
    """What could finish the last word of a half-typed command."""
    return [Suggestion(*it) for it in await live.run(lambda store: store.fight(id).complete(line))]


def _headline(store: PooledStore, number: int) -> str:
    fight = store.fight(number)
    keys = ("revision", "name", "round", "turn", "steps")
    seats = {"seats": stamp} if (stamp := load_seating(store.database).stamp) else {}
    return msgspec.json.encode({key: getattr(fight, key) for key in keys} | seats).decode()


@get(f"{ONE}/events", media_type="text/event-stream", responses=problems(404))
async def follow_encounter(live: NamedDependency[Live], id: FromPath[int]) -> ServerSentEvent:
    """Server-sent events: `change`, at once and after each change, and `ping` while idle."""
    await live.run(_headline, id)
    return live.stream("change", lambda: live.shared(_headline, id))


ROUTES = (
    *(send_command, preview_command, upload_file, read_board, read_creature),
    *(read_log, complete_line, follow_encounter),
)
