"""Getting a game's published bestiary, which goes on after the request that starts it."""

import asyncio
from typing import TYPE_CHECKING, Annotated, Literal

from litestar import get, post
from litestar.di import NamedDependency
from litestar.params import FromPath
from msgspec import Struct

from saveends.basics.errors import SaveEndsError
from saveends.basics.forms import doc
from saveends.engine.game import AnyGame
from saveends.games import load_game
from saveends.store.bestiaries import add_bestiary, bestiary_of
from saveends.web.api.description import problems
from saveends.web.api.encounters import require_no_body
from saveends.web.live import Live
from saveends.web.problems import AnyRequest, report_fault

if TYPE_CHECKING:
    from saveends.importers.downloads import Download

BESTIARY = "/games/{game:str}/bestiary"


class BestiaryState(Struct):
    """A game's published bestiary, and how this server's last try at getting it stands."""

    title: str
    source: str
    licence: str
    files: int
    checked: Annotated[int, doc("How many of the files have arrived whole.")] = 0
    status: Literal["not asked", "running", "done", "failed"] = "not asked"
    text: Annotated[str, doc("What was added, or why nothing was.")] = ""


class Downloads:
    """At most one under way for each game."""

    def __init__(self, live: Live) -> None:
        self._live = live
        self._last: dict[str, tuple[BestiaryState, asyncio.Task[None]]] = {}

    def state(self, game: AnyGame) -> BestiaryState:
        """How the last one stands."""
        return self._last[game.name][0] if game.name in self._last else _not_asked(game)

    def start(self, game: AnyGame) -> BestiaryState:
        """Begin one, unless one is under way."""
        from saveends.importers.downloads import Download

        if self.state(game).status != "running":
            download, state = Download(bestiary_of(game)), _not_asked(game)
            state.status = "running"
            self._last[game.name] = state, asyncio.create_task(self._get(game, download, state))
        return self.state(game)

    async def _get(self, game: AnyGame, download: "Download", state: BestiaryState) -> None:
        try:
            files = await download.files(lambda done: setattr(state, "checked", done))
            state.text, state.status = await self._live.run(add_bestiary, game, files), "done"
        except SaveEndsError as error:
            state.text, state.status = str(error), "failed"
        except Exception as error:
            state.text, state.status = report_fault(error), "failed"


def _not_asked(game: AnyGame) -> BestiaryState:
    bestiary = bestiary_of(game)
    return BestiaryState(bestiary.title, bestiary.page, bestiary.licence, len(bestiary.sha256))


@get(BESTIARY, responses=problems())
async def describe_bestiary(
    downloads: NamedDependency[Downloads], game: FromPath[str]
) -> BestiaryState:
    """Where the game's published bestiary is, and how getting it is going. It fetches nothing."""
    return downloads.state(load_game(game))


@post(BESTIARY, status_code=202, responses=problems())
async def get_bestiary(
    downloads: NamedDependency[Downloads], request: AnyRequest, game: FromPath[str]
) -> BestiaryState:
    """Start to download it into the library. Ask with GET until it is no longer `running`."""
    await require_no_body(request)
    return downloads.start(load_game(game))


ROUTES = (describe_bestiary, get_bestiary)
