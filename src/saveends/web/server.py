"""Starting and stopping the tracker."""

import os
import socket
import threading
import webbrowser
from contextlib import suppress
from urllib.parse import urlencode

import segno
import uvicorn

from saveends.store import Store
from saveends.web.app import create_app
from saveends.web.demos import add_demos
from saveends.web.live import Live
from saveends.web.network import Reach, listen


class Server(uvicorn.Server):
    """A server whose open event streams do not keep it from stopping."""

    def __init__(self, live: Live, key: str, reach: Reach) -> None:
        config = uvicorn.Config(
            create_app(live, key, reach),
            interface="asgi3",
            ws="none",
            lifespan="on",
            proxy_headers=False,
            server_header=False,
            access_log=False,
            log_level="warning",
            timeout_graceful_shutdown=1,
        )
        super().__init__(config)
        self._live = live

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._live.close()
        await super().shutdown(sockets)


def run(store: Store, port: int, *, share: bool, demo: bool, browser: bool) -> None:
    """Serve until Ctrl-C."""
    reach, live = Reach.find(share=share), Live(store)
    key = os.environ.get("SAVEENDS_KEY", "").strip() or live.settings.key
    with listen(reach.interface, port) as listener, suppress(KeyboardInterrupt):
        if demo:
            add_demos(store)
        server, port = Server(live, key, reach), listener.getsockname()[1]
        link = f"http://127.0.0.1:{port}/?{urlencode({'key': key})}"
        if share:
            _show_players_link(reach, port, live.settings.share)
        print(f"The game master's page (keep this link to yourself):\n  {link}")
        print(f"Fights are saved in {store.folder}. Ctrl-C stops the tracker.", flush=True)
        if browser:
            # Some browsers' launchers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
        server.run([listener])


def _show_players_link(reach: Reach, port: int, secret: str) -> None:
    links = reach.links(port, secret)
    if reach.addresses:
        segno.make(links[0], micro=False).terminal(compact=True, border=2)
    else:
        print("This computer is on no network, so phones cannot reach it yet.")
    print("The players' view:", *links, sep="\n  ")
