"""Parties and the library, at the terminal."""

import json

import pytest
from cli.test_terminal import saveends

POND = [
    {"name": "Bog Toad", "level": 1, "stamina": 15, "roles": ["Horde Brute"], "ev": "6"},
    {"name": "Reed Eel", "level": 4, "stamina": 30, "roles": ["Elite Hexer"], "ev": "24"},
]
FOUNDING = ["new-party Wardens", "add Ash stamina=30", "new Ford party", "new Bridge party"]


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pond.json").write_text(json.dumps(POND), encoding="utf-8")


def after(line, *lines, status=0):
    return saveends("play", "draw-steel", typed=lines, status=status).rpartition(f"> {line}\n")[2]


def test_a_prepared_fight_opens_with_tonights_heroes_and_says_where_from():
    lines = [*FOUNDING, "start order=Ash", "damage Ash 12", "finish", "resume Ford"]
    shown = after("resume Ford", *lines)
    assert 'From Wardens, as "Bridge" left them.' in shown and "18/30" in shown
    assert "Ash · 18/30" in saveends("parties")
    after("respite", "open-party", "respite")
    assert "30/30" in after("status", "new Weir party=ward", "status")


def test_an_old_fight_says_that_its_party_has_moved_on():
    lines = [*FOUNDING, "start order=Ash", "resume Ford", "start order=Ash", "resume Bridge"]
    assert 'went on to "Ford"' in after("resume Bridge", *lines)


def test_a_party_is_renamed_deleted_and_restored_as_a_fight_is():
    after("", *FOUNDING)
    for command in ("rename Wardens Watch", "delete Watch"):
        saveends(*command.split())
    assert "Watch" in saveends("parties", "--deleted") and "no parties" in saveends("parties")
    saveends("restore", "Watch")
    assert "Ash" in saveends("parties")


def test_a_fight_that_cannot_have_its_party_is_not_made():
    assert "no living heroes" in after("new Ford party", "add Rat", "new Ford party", status=1)
    assert "Ford" not in saveends("fights")


def test_the_library_is_searched_and_read_and_each_addition_is_rated():
    lines = ["import pond.json", "add Ash pc", "library role=brute level=1-3"]
    shown = after(lines[-1], *lines)
    assert "Level 1 · Horde Brute · EV 6" in shown and "Eel" not in shown
    assert "Stamina 30/30" in after("stat-block reed", "stat-block reed")
    assert "rated standard" in after('add "Bog Toad"', "add Ash pc", 'add "Bog Toad"')
    assert "takes Brute or Hexer" in saveends("library", "draw-steel", "role=mount")
