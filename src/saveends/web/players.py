"""The players' view: read-only, and open to whoever has its link."""

from litestar import Response, get
from litestar.di import NamedDependency
from litestar.exceptions import NotFoundException
from litestar.params import FromPath
from litestar.response import ServerSentEvent
from markupsafe import Markup

from saveends.web.guard import same_secret
from saveends.web.live import Live
from saveends.web.rendering import page, render
from saveends.web.seen import Seen
from saveends.web.unseen_turns import players_view


def _seen(live: Live) -> Seen:
    fight = live.showing()
    return players_view(fight) if fight else Seen()


def _html(live: Live) -> str:
    return render("players/table.html", seen=live.shared(_seen))


def _admit(live: Live, secret: str) -> None:
    if not same_secret(secret, live.settings.share):
        raise NotFoundException("This link no longer works. Ask the game master for the new one.")


@get("/watch/{secret:str}")
async def watch(live: NamedDependency[Live], secret: FromPath[str]) -> Response[str]:
    """The page."""
    _admit(live, secret)
    return page("players/page.html", table=Markup(live.shared(_html)))


@get("/watch/{secret:str}/json")
async def watch_json(live: NamedDependency[Live], secret: FromPath[str]) -> Seen:
    """The same, for an overlay or a bot."""
    _admit(live, secret)
    return live.shared(_seen)


@get("/watch/{secret:str}/events")
async def watch_events(live: NamedDependency[Live], secret: FromPath[str]) -> ServerSentEvent:
    """The whole table each time it looks different, so that a secret step sends nothing."""

    def table() -> str:
        _admit(live, secret)
        return live.shared(_html)

    return live.stream("table", table)


ROUTES = (watch, watch_json, watch_events)
