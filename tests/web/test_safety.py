import os
import re
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager

import httpx
import pytest
from typer.testing import CliRunner

from saveends.cli.main import app
from saveends.games import game_names
from saveends.store import Store
from saveends.web.network import Address, Reach


def guarded_routes(tracker):
    """Every method and path that the app routes, but for the players' and the public ones."""
    for route in tracker.server.config.app.app.routes:
        if not f"{route.path}/".startswith(("/watch", "/static", "/openapi.json", "/api/seat/")):
            for method in getattr(route, "methods", ()):
                yield method, re.sub(r"\{.*?\}", "1", route.path)


def test_everything_of_the_game_masters_needs_the_key(tracker):
    tracker.fight("draw-steel", "add Ogre")
    share = tracker.watch.rpartition("/")[2]
    routes = list(guarded_routes(tracker))
    assert {("POST", "/api/encounters/1/commands"), ("GET", "/fights/1")} <= set(routes)
    for method, path in routes:
        for headers in ({}, {"Authorization": f"Bearer {share}"}, {"Authorization": "Bearer"}):
            answer = tracker.stranger.request(method, path, params={"key": share}, headers=headers)
            assert answer.status_code == 401, path


@pytest.mark.parametrize("start", ["/static", "/watch", "/openapi.json", "/api/seat"])
def test_an_open_path_leads_to_nothing_else(tracker, start):
    tracker.fight("draw-steel", "add Ogre")
    for rest in ("/%2e%2e/api/encounters/1", "/%2e%2e/guard.py", "/..%2fhints.toml"):
        assert tracker.stranger.get(start + rest).status_code == 404


def test_the_link_trades_its_key_for_a_cookie_that_scripts_cannot_read(tracker):
    answer = tracker.stranger.get("/", params={"key": tracker.key})
    cookie = answer.headers["set-cookie"].lower()
    assert (answer.status_code, answer.headers["location"]) == (303, "/")
    assert "httponly" in cookie and "samesite=lax" in cookie and tracker.key not in cookie
    assert tracker.stranger.get("/api/encounters").status_code == 200


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "evil.example"},
        {"Host": "localhost.evil.example"},
        {"Host": "evil.example@localhost"},
        {"Host": "[::1"},
        {"Origin": "http://evil.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_foreign_hosts_and_origins_are_refused_even_with_the_key(tracker, headers):
    made = tracker.api.post("/api/encounters", json={"game": "l5r"}, headers=headers)
    assert made.status_code == tracker.api.get(tracker.watch, headers=headers).status_code == 403
    assert tracker.api.get("/api/encounters", headers={"Origin": tracker.url}).json() == []


def test_only_sharing_listens_beyond_loopback():
    assert (Reach.find(share=False).interface, Reach.find(share=False).hosts) == ("127.0.0.1", ())
    assert Reach.find(share=True).interface == "0.0.0.0"


def test_a_shared_tracker_answers_to_its_own_address_and_shows_it_as_a_qr_code(tracker):
    number, lan = tracker.fight("l5r"), {"Host": f"192.168.7.7:{tracker.port}"}
    assert tracker.stranger.get(tracker.watch, headers=lan).status_code == 403
    tracker.stop()
    tracker.start(Reach(shared=True, addresses=(Address("192.168.7.7"),)))
    assert tracker.stranger.get(tracker.watch, headers=lan).status_code == 200
    assert tracker.stranger.get("/", headers=lan).status_code == 401
    panel = tracker.api.get(f"/fights/{number}/panels/share").text
    assert f"http://{lan['Host']}{tracker.watch}" in panel and 'class="segno"' in panel


def test_json_posted_as_plain_text_is_refused(tracker):
    plain = {"Content-Type": "text/plain"}
    answer = tracker.api.post("/api/encounters", content='{"game": "l5r"}', headers=plain)
    assert answer.status_code == 415


def test_bodies_are_limited(tracker):
    answer = tracker.send(tracker.fight("l5r"), text="x" * 70_000)
    assert (answer.status_code, answer.json()["error"]) == (413, "too-large")


@pytest.mark.parametrize("path", ["/", "/nowhere", "/static/base.css"])
def test_every_answer_has_a_strict_policy(tracker, path):
    for client in (tracker.api, tracker.stranger):
        policy = client.get(path).headers["content-security-policy"]
        assert "default-src 'none'" in policy and "unsafe" not in policy


def test_a_busy_port_gets_a_clear_message(tracker):
    result = CliRunner().invoke(app, ["serve", "--no-browser", "--port", str(tracker.port)])
    assert result.exit_code == 1
    assert f"port {tracker.port}: it is in use" in result.output and "--port" in result.output


@contextmanager
def serving(*options, key=""):
    """`saveends serve` as a process, and a client that has opened the link which it printed."""
    command = [sys.executable, "-m", "saveends", "serve", "--no-browser", "--port", "0", *options]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, env=os.environ | {"SAVEENDS_KEY": key}, **pipes) as process:
        try:
            link = httpx.URL(next(line for line in process.stdout if "?key=" in line).strip())
            with httpx.Client(base_url=link.join("/"), trust_env=False, timeout=30) as client:
                client.get(link)
                yield process, client, link.params["key"]
        finally:
            process.kill()


def test_the_key_and_the_demos_are_made_once_unless_the_environment_sets_the_key():
    keys = []
    for given in ("", "", "a key & more"):
        with serving("--demo", key=given) as (_, client, key):
            listed = client.get("/api/encounters").json()
            keys.append(key)
        assert sorted(it["game"] for it in listed) == sorted(game_names())
        assert {it["phase"] for it in listed} == {"under way"}
    assert keys[0] == keys[1] and len(keys[0]) > 20 and keys[2] == "a key & more"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot signal one process.")
@pytest.mark.parametrize("name", ["SIGINT", "SIGHUP", "SIGTERM"])
def test_ctrl_c_or_closing_the_terminal_ends_open_streams_and_exits_quietly(events, name, request):
    # If the tests run under nohup, the tracker would inherit an ignored signal, and never stop.
    before = signal.signal(getattr(signal, name), signal.SIG_DFL)
    request.addfinalizer(lambda: signal.signal(getattr(signal, name), before))
    with serving() as (process, client, _):
        client.post("/api/encounters", json={"game": "draw-steel"})
        with client.stream("GET", "/api/encounters/1/events") as answer:
            stream = events(answer)
            next(stream)
            process.send_signal(getattr(signal, name))
            assert list(stream) == []
        assert (process.wait(), process.stderr.read()) == (0, "")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot signal one process.")
def test_a_second_ctrl_c_while_the_tracker_stops_changes_nothing(events):
    with serving() as (process, client, _):
        client.post("/api/encounters", json={"game": "draw-steel"})
        with client.stream("GET", "/api/encounters/1/events") as answer:
            stream = events(answer)
            next(stream)
            process.send_signal(signal.SIGINT)
            assert list(stream) == []
            process.send_signal(signal.SIGINT)
        assert process.stderr.read() == ""


def test_the_tracker_starts_while_another_program_holds_the_lock(tmp_path):
    with Store(tmp_path) as store, closing(sqlite3.connect(store.database.path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        with serving("--data", str(tmp_path), key="given") as (_, client, _):
            assert client.get("/api/encounters").json() == []
