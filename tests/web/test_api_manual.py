"""The API's manual tells of the server as it is. test_api.py runs its Python."""

import json
import re
from pathlib import Path

import typer

from saveends.cli.main import app

MANUAL = (Path(__file__).parents[2] / "docs" / "http-api.md").read_text(encoding="utf-8")


def test_it_names_every_route_and_no_other(tracker):
    spelled_out = MANUAL.replace(" …", " /api/encounters/{id}")
    listed = set(re.findall(r"`(GET|POST|PATCH|PUT|DELETE) ([^`?]+)", spelled_out))
    paths = tracker.description()["paths"]
    assert listed == {(method.upper(), path) for path in paths for method in paths[path]}


def test_it_starts_the_server_with_options_that_exist():
    [options] = re.findall(r"saveends serve (-.*)", MANUAL)
    typer.main.get_command(app).commands["serve"].make_context("serve", options.split())


def test_its_change_event_has_the_keys_of_a_real_one(tracker, events):
    [shown] = re.findall(r"(?m)^data: (.*)", MANUAL)
    number = tracker.fight("draw-steel", "add Kira pc")
    with tracker.api.stream("GET", f"/api/encounters/{number}/events") as answer:
        assert json.loads(next(events(answer))).keys() == json.loads(shown).keys()
