"""The manual lists the routes that the server has."""

import re


def test_the_manual_names_every_route_and_no_other(tracker, pytestconfig):
    manual = (pytestconfig.rootpath / "docs/http-api.md").read_text(encoding="utf-8")
    manual = manual.replace(" …", " /api/encounters/{id}")
    listed = set(re.findall(r"`(GET|POST|PATCH|PUT|DELETE) ([^`?]+)", manual))
    paths = tracker.stranger.get("/openapi.json").json()["paths"]
    assert listed == {(method.upper(), path) for path in paths for method in paths[path]}
