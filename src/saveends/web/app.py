"""The application, put together."""

from pathlib import Path
from typing import Any

from litestar import Litestar, Router
from litestar.datastructures import State
from litestar.di import Provide
from litestar.exceptions import HTTPException
from litestar.static_files import create_static_files_router
from litestar.types import ControllerRouterHandler

from saveends.basics.errors import SaveEndsError
from saveends.web import players, problems
from saveends.web.api import bestiaries, description, encounters, libraries, parties, play
from saveends.web.api import trials as trial_api
from saveends.web.guard import Guard
from saveends.web.live import Live
from saveends.web.network import Reach
from saveends.web.pages import home, library, panels, tracker, trial
from saveends.web.seats import api, master, phone
from saveends.web.seats.access import Door
from saveends.web.trials import Trials

BODY_BYTES = 64 * 1024


def create_app(live: Live, key: str, reach: Reach) -> Guard:
    """The ASGI application for these saves."""
    app = routed()
    app.state.update(
        live=live,
        reach=reach,
        downloads=bestiaries.Downloads(live),
        door=Door(live),
        trials=Trials(),
    )
    return Guard(app, key, reach.hosts)


def routed() -> Litestar:
    """Every route. Whatever belongs to one set of saves is in its `state`."""
    static = create_static_files_router("/static", [Path(__file__).with_name("static")])
    pages: list[ControllerRouterHandler] = [
        *home.ROUTES,
        *tracker.ROUTES,
        *panels.ROUTES,
        *library.ROUTES,
        *trial.ROUTES,
        *players.ROUTES,
        phone.ROUTER,
        static,
    ]
    return Litestar(
        [
            Router(
                "/api",
                route_handlers=[
                    *encounters.ROUTES,
                    *play.ROUTES,
                    *trial_api.ROUTES,
                    *parties.ROUTES,
                    *libraries.ROUTES,
                    *bestiaries.ROUTES,
                    *master.ROUTES,
                    api.ROUTER,
                ],
            ),
            Router("/", route_handlers=[*pages, description.openapi], include_in_schema=False),
        ],
        dependencies={it: _kept(it) for it in ("door", "live", "downloads", "trials", "reach")},
        exception_handlers={
            SaveEndsError: problems.answer,
            HTTPException: problems.answer,
            Exception: problems.fault,
        },
        request_class=problems.BoundedRequest,
        logging_config=None,
        request_max_body_size=BODY_BYTES,
        openapi_config=description.config(),
        lifespan=[lambda app: app.state.live.running(), lambda app: app.state.trials.running()],
    )


def _kept(name: str) -> Provide:
    def from_state(state: State) -> Any:
        return state[name]

    return Provide(from_state, sync_to_thread=False)
