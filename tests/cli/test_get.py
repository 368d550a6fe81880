import gzip
import re
import socket

import pytest
from mirror import BLOCKS, FOLDER, MALICE, publishing
from typer.testing import CliRunner

from saveends.basics import limits
from saveends.cli.main import app
from saveends.encounter import Encounter
from saveends.engine.game.bestiary import Bestiary
from saveends.engine.state.records import Block
from saveends.games import game_names, load_game
from saveends.store import Store

BY_HAND = f"https://raw.githubusercontent.com{FOLDER}{BLOCKS}"


@pytest.fixture(autouse=True)
def mirror(monkeypatch):
    with publishing(monkeypatch, "draw-steel") as running:
        yield running


def get(*args, game="draw-steel", status=0):
    result = CliRunner().invoke(app, ["get", game, *args], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


def library():
    with Store() as store:
        return dict(store.library("draw-steel"))


def failure(*args):
    """The message of a download that fails. It adds nothing, and says what to do."""
    said = get(*args, status=1)
    assert (library(), "Nothing was added" in said, BY_HAND in said) == ({}, True, True)
    return said


def test_it_names_the_source_and_the_licence_and_fills_the_library():
    said = get()
    assert "https://github.com/pond-press/pond-life/tree/abc123" in said
    assert "Licence: Free to Frogs" in said
    assert "2/2 files checked" in said
    assert "Added to the library: 2 creatures and 1 shared feature list." in said
    with Store() as store:
        assert store.fights() == []
        fight = store.add(Encounter("draw-steel"))
        fight.do('add "Bog Toad"')
        fight.do("malice 3")
        assert "Each toad hops." in str(fight.do('use "Bog Toad" "Hop To It"'))


def test_getting_it_again_changes_nothing():
    get()
    before = library()
    assert "already has all of it" in get()
    assert library() == before


def test_a_creature_that_it_replaces_is_named_and_can_be_brought_back():
    mine = Block("Bog Toad", {"stamina": "99"}, level="1")
    with Store() as store:
        store.library("draw-steel").keep([mine])
    assert "Replaced in the library: Bog Toad (level 1)" in get()
    with Store() as store:
        store.library("draw-steel").bring_back("Bog Toad")
    assert library()[mine.key] == mine


def test_a_game_with_nothing_to_fetch_says_so(mirror):
    assert "has no published bestiary" in get(game="l5r", status=1)
    assert mirror.asked == []


def test_the_option_comes_before_the_environment(mirror, monkeypatch):
    monkeypatch.setenv("SAVEENDS_MIRROR", "nowhere")
    get("--mirror", f"{mirror.url}/")
    assert sorted(mirror.asked) == sorted([BLOCKS, MALICE])


@pytest.mark.parametrize(
    "address", ["", "nowhere", "file:///tmp", "http://", "http://[", "{}?a=b", "{}0000"]
)
def test_a_mirror_must_be_a_web_address(mirror, address):
    assert "is not the address" in get("--mirror", address.format(mirror.url), status=1)
    assert mirror.asked == []


def test_a_file_that_has_moved_or_comes_compressed_is_the_same_file(mirror):
    packed = gzip.compress(mirror.files[BLOCKS])
    mirror.files["moved"] = lambda request: request.send(packed, **{"Content-Encoding": "gzip"})
    mirror.files[BLOCKS] = lambda request: request.send(b"", 301, Location=f"{FOLDER}moved")
    assert "2 creatures" in get()


@pytest.mark.parametrize("path", [BLOCKS, MALICE])
@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (None, "answered 404 Not Found for"),
        (b'{"name": "Bog Toad", "stamina": 1}', "SHA-256 differs"),
        (lambda request: request.send(b"[", **{"Content-Length": 99}), "did not arrive"),
        (lambda request: request.send(b"", 302, Location=request.path), "did not arrive"),
        (lambda request: None, "did not arrive"),
    ],
    ids=["missing", "changed", "cut short", "redirected in a circle", "hung up"],
)
def test_one_bad_file_is_named_and_none_is_used(mirror, path, answer, words):
    mirror.files[path] = answer
    assert re.search(f"{words}.*{path}|{path}.*{words}", failure())


def test_offline_it_says_which_file_to_bring():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        said = failure("--mirror", f"http://127.0.0.1:{deaf.getsockname()[1]}")
    assert "bring all.json" in said


def test_an_endless_file_is_cut_off(mirror):
    def endless(request):
        request.send(b"", **{"Content-Length": 2**40})
        while True:
            request.wfile.write(bytes(2**20))

    mirror.files[MALICE] = endless
    assert "limit of 20 MB" in failure()


@pytest.mark.parametrize(
    ("limit", "words"),
    [("DOWNLOAD_SECONDS", "took over 0.1 seconds"), ("DOWNLOAD_SILENCE_SECONDS", "sent nothing")],
)
def test_a_server_that_stalls_is_given_up_on(mirror, monkeypatch, limit, words):
    monkeypatch.setattr(limits, limit, 0.1)
    mirror.hold_back(MALICE)
    assert words in failure()


def test_a_proxy_setting_that_makes_no_sense_is_named(monkeypatch):
    monkeypatch.delenv("no_proxy")
    monkeypatch.setenv("http_proxy", "pigeon://loft")
    assert "proxy or certificate settings" in failure()


def test_the_games_own_bestiaries_are_pinned_to_a_commit_and_to_hashes():
    described = [type(load_game(name)).bestiary for name in game_names()]
    assert any(described)
    for bestiary in filter(None, map(Bestiary.read, described)):
        assert re.fullmatch("[0-9a-f]{40}", bestiary.commit)
        assert all(re.fullmatch("[0-9a-f]{64}", it) for it in bestiary.sha256.values())
