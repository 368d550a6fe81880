"""The manual's tables name only what the library has."""

import re
from pathlib import Path

from saveends import Encounter
from saveends.store import Store

PAGE = (Path(__file__).parents[1] / "docs" / "library.md").read_text(encoding="utf-8")


def test_each_listed_method_and_attribute_exists(tmp_path):
    fight = Encounter("draw-steel")
    fight.do("add Ash pc")
    tables = re.findall(r"(?m)^\| on a (\w+) .*\n((?:\|.*\n)+)", PAGE)
    with Store(tmp_path) as store:
        owners = {"fight": fight, "creature": fight["Ash"], "view": fight.view()}
        owners |= {"store": store, "library": store.library("draw-steel")}
        assert {owner for owner, _ in tables} == owners.keys()
        listed = [
            (owner, name)
            for owner, rows in tables
            for cell in re.findall(r"(?m)^\|([^|]*)", rows)
            for name in re.findall(r"`(\w+)[(`]", cell)
        ]
        assert [(owner, name) for owner, name in listed if not hasattr(owners[owner], name)] == []
