"""What each format since the second saved keeps opening, whole. `tests/samples.py` makes them."""

import json
import shutil

import pytest
import samples
from kit import do
from mayhem import every_game

from saveends.encounter import Encounter
from saveends.games import load_game
from saveends.history.archive import VERSION
from saveends.store.database import FILE_NAME
from saveends.store.pool import PooledStore
from saveends.views.audience import ROOM
from saveends.web.pages.desk import rulings
from saveends.web.pages.desk.desk import at_the_desk

FORMATS = [it for it in range(2, VERSION + 1) if (samples.FOLDER / f"format-{it}.sqlite3").exists()]
KEEP_IT = "A released save can name this. Put it back, or write a migration."


@pytest.fixture(params=FORMATS)
def version(request):
    return request.param


def read(version, name):
    return (samples.FOLDER / f"format-{version}-{name}.json").read_text(encoding="utf-8")


def as_json(value):
    return json.loads(json.dumps(value))


@pytest.fixture
def expected(version):
    return json.loads(read(version, "expected"))


@pytest.fixture
def store(version, tmp_path):
    shutil.copyfile(samples.FOLDER / f"format-{version}.sqlite3", tmp_path / FILE_NAME)
    with PooledStore(tmp_path) as store:
        store.database.run("PRAGMA synchronous = OFF")
        yield store


def test_every_step_of_every_export_is_as_it_was(version, expected):
    for game, steps in expected["histories"].items():
        fight = Encounter.from_json(read(version, game))
        assert as_json(samples.history(fight)) == steps
        assert fight.view(ROOM).log() and all(it.card for it in fight)


def test_an_exports_last_action_can_be_amended_and_its_areas_still_act(version, expected):
    for game in expected["histories"]:
        fight = Encounter.from_json(read(version, game))
        faces = [it.event.faces for it in fight.log()[-1].lines if it.kind == "roll"]
        assert fight.do("amend half").rolls[0].faces == faces[0]
        assert "Embers" in str(do(fight, "turn Bo force"))


def test_the_database_has_every_fight_and_party_with_its_history(store, expected):
    entries = store.fights() + store.parties()
    found = {it.name: samples.describe(store.open(it.id)) for it in entries}
    assert as_json(found) == expected["fights"]
    for game, steps in expected["histories"].items():
        fight = store.open(f"{game} played")
        assert as_json(samples.history(Encounter.from_json(fight.to_json()))) == steps
        do(fight, "undo 5", "redo 6")
        assert as_json(samples.describe(fight)) == steps[-1][-1]
        assert [*store.library(game)] == ["Cur"]


def test_a_prepared_fight_still_follows_its_party(store, expected):
    for game in expected["histories"]:
        store.open(f"{game} party").do("trait Bo Lucky It")
        traits = store.open(f"{game} prepared")._fight.creatures.peek("Bo").traits
        assert traits[-1].name == "Lucky"


def test_the_seats_are_kept_and_a_step_that_waited_can_go_on(store):
    with at_the_desk(store) as desk:
        assert [(it.hero, it.admitted) for it in desk.seating.seats] == [
            ("Ana", True),
            ("Bo", True),
        ]
        [step] = rulings.waiting(desk)
        rulings.allow(desk, step)
        samples.finish_step(desk)
        assert desk.fight.log()[-1].taken_by == "Bo"


@every_game
def test_what_a_save_can_name_is_still_there(version, game):
    today = samples.words(load_game(game))
    for what, released in json.loads(read(version, "words")).get(game, {}).items():
        assert [it for it in released if it not in today[what]] == [], KEEP_IT
