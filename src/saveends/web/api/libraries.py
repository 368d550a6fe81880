"""Each game's library of creatures."""

from typing import Annotated

from litestar import get
from litestar.di import NamedDependency
from litestar.exceptions import NotFoundException
from litestar.params import FromPath, QueryParameter

from saveends.store.pool import PooledStore
from saveends.views.catalogue import Found
from saveends.views.creatures import CreatureState
from saveends.web.api.description import problems
from saveends.web.live import Live
from saveends.web.problems import AnyRequest

_LIBRARY = "/games/{game:str}/library"


@get(_LIBRARY, responses=problems())
async def search_library(
    live: NamedDependency[Live],
    request: AnyRequest,
    game: FromPath[str],
    q: Annotated[str, QueryParameter(description="Words to look for.")] = "",
    start: Annotated[int, QueryParameter(ge=0)] = 0,
    limit: Annotated[int, QueryParameter(ge=1, le=500)] = 50,
) -> Found:
    """Search a library. Any other key of the query is one of the answer's `filters`."""
    query = request.query_params
    filters = {it: ",".join(query.getall(it)) for it in query if it not in ("q", "start", "limit")}
    return await live.run(
        lambda store: store.library(game).catalogue().search(q, filters, start, limit)
    )


@get(f"{_LIBRARY}/{{key:path}}", responses=problems(404))
async def read_stat_block(
    live: NamedDependency[Live], game: FromPath[str], key: FromPath[str]
) -> list[CreatureState]:
    """The creatures that adding one key would bring, each with its card."""
    wanted = key.removeprefix("/")

    def read(store: PooledStore) -> list[CreatureState]:
        library = store.library(game)
        if wanted not in library:
            raise NotFoundException(f'The library has no "{wanted}".')
        return [creature.state() for creature in library.scratch_fight(wanted)]

    return await live.run(read)


ROUTES = (search_library, read_stat_block)
