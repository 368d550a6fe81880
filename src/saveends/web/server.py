"""Starting and stopping the tracker."""

import os
import signal
import socket
import threading
import webbrowser
from contextlib import suppress
from types import FrameType
from urllib.parse import urlencode

import uvicorn

from saveends.store import Store, StoreError
from saveends.store.settings import Settings
from saveends.web import interpreter, qr
from saveends.web.app import create_app
from saveends.web.demos import add_demos
from saveends.web.live import Live
from saveends.web.network import LOOPBACK, Reach, listen

START_PATIENCE_MILLISECONDS = 1000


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

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """A second Ctrl-C does no more than the first: stopping takes a second at most."""
        self.should_exit = True

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._live.close()
        await super().shutdown(sockets)


def run(store: Store, port: int, *, share: bool, demo: bool, browser: bool) -> None:
    """Serve until Ctrl-C, or until the terminal is closed."""
    reach, live, settings = Reach.find(share=share), Live(store), Settings(store.database)
    store.database.run(f"PRAGMA busy_timeout = {START_PATIENCE_MILLISECONDS}")
    with suppress(StoreError):  # then they are made later, unless they have to be printed now
        settings.make_secrets()
    key = os.environ.get("SAVEENDS_KEY", "").strip() or settings.key
    with listen(reach.interface, port) as listener, suppress(KeyboardInterrupt):
        if demo and (added := add_demos(store)):
            with live.pool.borrow() as borrowed:
                if borrowed.showing() is None:
                    borrowed.show(added[-1], stays=False)
        server, port = Server(live, key, reach), listener.getsockname()[1]
        _stop_with_the_terminal(server)
        interpreter.share_fairly()
        link = f"http://127.0.0.1:{port}/?{urlencode({'key': key})}"
        if share:
            _show_players_link(reach, port, settings.share)
        print(f"The game master's page (keep this link to yourself):\n  {link}")
        print(f"Fights are saved in {store.folder}. Ctrl-C stops the tracker.", flush=True)
        if browser:
            # Some browsers' launchers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
        server.run([listener])


def _stop_with_the_terminal(server: Server) -> None:
    """Stop in good order, so that the saves are closed. A signal that nohup ignores stays so."""
    for name in ("SIGINT", "SIGHUP", "SIGTERM", "SIGBREAK"):
        if (number := getattr(signal, name, None)) and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, server.handle_exit)


def _show_players_link(reach: Reach, port: int, secret: str) -> None:
    first, *others = reach.addresses or [LOOPBACK]
    if reach.addresses:
        qr.print_code(first.link(port, secret))
    else:
        print("This computer is on no network, so phones cannot reach it yet.")
    print(f"The players' view:\n  {first.link(port, secret)}")
    if others:
        print(f"That is on {first.adapter}. The page's phone button also has a code for:")
        for address in others:
            print(f"  {address.link(port, secret)}  ({address.adapter})")
