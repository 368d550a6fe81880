"""The players' view: open to whoever has its link.

An error's own words can hold a path or a fight's name, so players are told only `AWAY`.
"""

from typing import NamedTuple

from litestar import Response, get
from litestar.di import NamedDependency
from litestar.exceptions import NotFoundException, ServiceUnavailableException
from litestar.params import FromPath
from litestar.response import Redirect, ServerSentEvent
from markupsafe import Markup

from saveends.basics.errors import SaveEndsError
from saveends.store.pool import PooledStore
from saveends.views.audience import ROOM
from saveends.views.display import Display, display_of
from saveends.views.players import PlayersView
from saveends.web.guard import same_secret
from saveends.web.live import Live
from saveends.web.problems import AnyRequest
from saveends.web.rendering import page, render
from saveends.web.seats.access import AWAY, NO_LINK, Door, link_secret
from saveends.web.seats.phone import token_of


class _View(NamedTuple):
    """What players are sent. `seen` is None if the fight cannot be read."""

    seen: PlayersView | None
    html: str


def _view(store: PooledStore) -> _View:
    with store.database.transaction(write=False):
        number = store.showing()
        fight = store.fight(number) if number else None
        seen = fight.view(ROOM).for_phones() if fight else PlayersView()
    display = display_of(fight.game) if fight else Display()
    return _View(seen, render("players/table.html", seen=seen, display=display))


async def _look(live: Live, secret: str) -> _View:
    try:
        if not same_secret(secret, await live.shared(link_secret)):
            raise NotFoundException(NO_LINK)
        return await live.shared(_view)
    except SaveEndsError:
        return _View(None, render("players/away.html", message=AWAY))


@get("/watch/{secret:str}")
async def watch(
    door: NamedDependency[Door], request: AnyRequest, secret: FromPath[str]
) -> Response[str]:
    """The page. A phone that has a seat goes on to that."""
    view = await _look(door.live, secret)
    if view.seen and await door.seat(token_of(request)):
        return Redirect(f"/watch/{secret}/seat", status_code=303)
    return page("players/page.html", 503 if view.seen is None else 200, table=Markup(view.html))


@get("/watch/{secret:str}/json")
async def watch_json(live: NamedDependency[Live], secret: FromPath[str]) -> PlayersView:
    """The same, for an overlay or a bot."""
    if (seen := (await _look(live, secret)).seen) is None:
        raise ServiceUnavailableException(AWAY)
    return seen


@get("/watch/{secret:str}/events")
async def watch_events(live: NamedDependency[Live], secret: FromPath[str]) -> ServerSentEvent:
    """The whole table each time it looks different, so that a secret step sends nothing."""

    async def table() -> str:
        return (await _look(live, secret)).html

    await table()
    return live.stream("table", table)


ROUTES = (watch, watch_json, watch_events)
