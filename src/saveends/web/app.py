"""The application, put together."""

from pathlib import Path

from litestar import Litestar, Router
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

    downloads, door, trials = bestiaries.Downloads(live), Door(live), Trials()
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
    app = Litestar(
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
        dependencies={
            "door": Provide(lambda: door, sync_to_thread=False),
            "live": Provide(lambda: live, sync_to_thread=False),
            "downloads": Provide(lambda: downloads, sync_to_thread=False),
            "trials": Provide(lambda: trials, sync_to_thread=False),
            "reach": Provide(lambda: reach, sync_to_thread=False),
        },
        exception_handlers={
            SaveEndsError: problems.answer,
            HTTPException: problems.answer,
            Exception: problems.fault,
        },
        request_class=problems.BoundedRequest,
        logging_config=None,
        request_max_body_size=BODY_BYTES,
        openapi_config=description.config(),
        lifespan=[lambda _: live.running(), lambda _: trials.running()],
    )
    return Guard(app, key, reach.hosts)
