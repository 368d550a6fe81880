"""Format 1 kept traits only to show them. They run once the fight or the library is opened."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from saveends.encounter import Encounter
from saveends.games.draw_steel.old_traits import standing
from saveends.store import Store, database

SAMPLES = Path(__file__).parent / "samples"
SODDEN = "When the hag takes fire damage, steam fills the squares around her."
SPITE = "Whenever an enemy takes damage, the hag gains 2 temporary Stamina."


def test_a_trait_in_a_saved_fight_hears_what_happens_to_others():
    text = (SAMPLES / "format-1-export.json").read_text(encoding="utf-8")
    fight = Encounter.from_json(text.replace(SODDEN, SPITE))
    fight.do("add Newt pc stamina=9")
    assert "2 temporary" in str(fight.do("damage Newt 1"))


def test_a_trait_in_the_library_runs(tmp_path):
    path = shutil.copy(SAMPLES / "format-1.sqlite3", tmp_path / database.FILE_NAME)
    trait = {"name": "Hide", "text": "The toad has damage immunity 2.", "moments": ["damaged"]}
    block = json.dumps({"name": "Toad", "fields": {"stamina": "9"}, "traits": [trait]}).encode()
    with closing(sqlite3.connect(path)) as file, file:
        rows = [("Toad", block), ("Torn", b"{")]
        file.executemany("INSERT INTO library VALUES ('draw-steel', ?, ?)", rows)
    with Store(tmp_path) as store:
        fight = store.add(Encounter("draw-steel"), "Pond")
        fight.do("add Toad")
        assert "takes 3 damage" in str(fight.do("damage Toad 5"))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Hide: 2 Malice", "The toad has damage immunity 2."),
        ("Hide: While Winded", "The toad has damage immunity 2."),
        ("Hop", "a triggered action, if this holds. The toad takes damage."),
        ("Also", "flavor: The toad has damage immunity 2."),
    ],
)
def test_text_that_does_not_always_hold_is_still_only_shown(name, text):
    block = {"name": "Toad", "traits": [{"name": name, "text": text, "moments": ["damaged"]}]}
    assert standing(block)["traits"] == [{"name": name, "text": text}]


def test_what_was_already_on_the_sheet_does_not_run_twice():
    text = "The toad can't be slowed. It is green. (Already run: immune=slowed.)"
    block = {"name": "Toad", "traits": [{"name": "Slick", "text": text, "moments": ["imposed"]}]}
    assert standing(block)["traits"][0]["text"] == "It is green."
