"""A server on loopback that stands in for the publisher of a game's bestiary."""

import json
import socket
import threading
from contextlib import contextmanager, suppress
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

from saveends.games import load_game

FOLDER = "/pond-press/pond-life/abc123/"
BLOCKS, MALICE = "Monsters/all.json", "Monsters/Bog Toads/Toad Malice.json"
HOP = {"name": "Hop To It", "cost": "3 Malice", "effects": [{"effect": "Each toad hops."}]}
FILES = {
    BLOCKS: [
        {"name": "Bog Toad", "level": 1, "stamina": 15, "ancestry": ["Toad"]},
        {"name": "Reed Eel", "level": 2, "stamina": 30},
    ],
    MALICE: {
        "type": "featureblock",
        "featureblock_type": "Malice Features",
        "name": "Toad Malice",
        "features": [HOP],
    },
}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        path = unquote(self.path).removeprefix(FOLDER)
        self.server.asked.append(path)
        answer = self.server.files.get(path)
        with suppress(ConnectionError):
            if callable(answer):
                answer(self)
            elif answer is None:
                self.send_error(404)
            else:
                self.send(answer)

    def send(self, body, status=200, **headers):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class Mirror(ThreadingHTTPServer):
    """`files` holds bytes, or a function that is given the request. `go` is for those to wait on."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files = {path: json.dumps(content).encode() for path, content in FILES.items()}
        self.asked, self.go = [], threading.Event()

    def description(self):
        """The bestiary.toml of the files as they are now."""
        hashes = [f'"{path}" = "{sha256(it).hexdigest()}"' for path, it in self.files.items()]
        facts = (
            'title = "Pond Life"\nlicence = "Free to Frogs"\nrepository = "pond-press/pond-life"'
        )
        return "\n".join([facts, 'commit = "abc123"', "[sha256]", *hashes])

    def hold_back(self, path):
        """Send a file only once `go` is set."""
        data = self.files[path]
        self.files[path] = lambda request: self.go.wait() and request.send(data)


@contextmanager
def publishing(monkeypatch, game):
    """Within this, the game's bestiary is an invented one, and comes from a mirror of it."""
    look_up = socket.getaddrinfo

    def only_loopback(host, *args, **options):
        assert host in ("127.0.0.1", b"127.0.0.1"), f"A test tried to reach {host}."
        return look_up(host, *args, **options)

    monkeypatch.setattr(socket, "getaddrinfo", only_loopback)
    with Mirror() as mirror:
        monkeypatch.setattr(load_game(game), "bestiary", mirror.description())
        monkeypatch.setenv("SAVEENDS_MIRROR", mirror.url)
        monkeypatch.setenv("no_proxy", "*")
        threading.Thread(target=mirror.serve_forever, args=(0.01,), daemon=True).start()
        yield mirror
        mirror.go.set()
        mirror.shutdown()
