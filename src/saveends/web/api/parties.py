"""Parties. A party takes commands at the routes of a fight, by its id."""

from typing import Annotated

from litestar import Response, get, post
from litestar.di import NamedDependency
from litestar.params import FromPath, FromQuery, JSONBody, QueryParameter

from saveends.basics.errors import InvalidCommand
from saveends.store import Entry
from saveends.store.pool import NoSuchFight, PooledStore
from saveends.web.api.description import problems
from saveends.web.api.encounters import ONE, require_no_body
from saveends.web.api.retries import RetryKey, carry_out
from saveends.web.api.shapes import NewParty, Result, State
from saveends.web.live import Live
from saveends.web.problems import AnyRequest


@get("/parties", responses=problems())
async def list_parties(
    live: NamedDependency[Live], deleted: FromQuery[bool] = False
) -> list[Entry]:
    """The parties, or the deleted ones."""
    return await live.run(lambda store: store.parties(deleted=deleted))


@post("/parties", responses=problems(404, 413, 415))
async def create_party(
    live: NamedDependency[Live],
    request: AnyRequest,
    data: JSONBody[NewParty],
    retry: RetryKey = None,
) -> Response[State]:
    """Start a party: an empty one, or one of a fight's heroes."""

    def create(store: PooledStore) -> State:
        fight = None if data.encounter is None else store.fight(data.encounter)
        if not (game := data.game or (fight and fight.game.name)):
            raise InvalidCommand("Give the party's `game`, or the `encounter` that has its heroes.")
        return State.of(store.add_party(game, data.name, fight))

    return await carry_out(live, request, retry, create)


@get("/parties/{id:int}", responses=problems(404))
async def get_party(live: NamedDependency[Live], id: FromPath[int]) -> State:
    """A party's heroes as they stand, and where from."""

    def read(store: PooledStore) -> State:
        if id not in (it.id for it in store.parties()):
            raise NoSuchFight(f"There is no party {id}.")
        return State.of(store.fight(id))

    return await live.run(read)


@post(f"{ONE}/party", status_code=200, responses=problems(404))
async def bring_party(
    live: NamedDependency[Live],
    request: AnyRequest,
    id: FromPath[int],
    source: Annotated[
        int | None,
        QueryParameter(
            name="from",
            description="A party's id or a fight's. By default, its own party or the last played.",
        ),
    ] = None,
    retry: RetryKey = None,
) -> Response[Result]:
    """Bring in heroes as they stand, and make this one of their party's fights."""
    await require_no_body(request)

    def bring(store: PooledStore) -> Result:
        fight, other = store.fight(id), None if source is None else store.fight(source)
        return Result.of(fight, store.bring_party(fight, other))

    return await carry_out(live, request, retry, bring)


ROUTES = (list_parties, create_party, get_party, bring_party)
