"""An export that has been tampered with is refused as it is opened, or else plays on."""

import json

import pytest
from kit import play

from saveends.basics.errors import InvalidFile
from saveends.encounter import Encounter
from saveends.views.audience import ROOM


@pytest.fixture
def export():
    fight = play(
        "draw-steel",
        "add Ash pc stamina=30",
        "add Eel stamina=30",
        'area Embers "Any creature who starts their turn in the area takes 2 fire damage."',
        "start order=Ash",
        "apply dazed Ash",
        "attack Ash Eel t1=6 tier=1",
        "amend half",
    )
    return json.loads(fight.to_json())


def test_a_fault_that_only_redo_would_reach_is_found(export):
    [after] = (it[3] for it in export["steps"][-1]["changes"] if it[1] == "Eel")
    after["stamina"] = "plenty"
    with pytest.raises(InvalidFile, match=r"damaged.*stamina"):
        Encounter.from_json(json.dumps(export))


def test_an_unknown_reaction_in_an_area_is_found(export):
    with pytest.raises(InvalidFile, match=r"damaged.*explode"):
        Encounter.from_json(json.dumps(export).replace('"do": "damage"', '"do": "explode"'))


def test_a_history_that_begins_with_an_amendment_can_be_shown(export):
    fight = Encounter.from_json(json.dumps(export | {"steps": export["steps"][-1:], "done": 1}))
    assert "Eel" in str(fight.view(ROOM).log())


def test_an_event_that_has_lost_its_labels_can_be_shown(export):
    fight = Encounter.from_json(json.dumps(export).replace('"labels"', '"lost"'))
    assert len(fight.view().log()) >= len(fight.view(ROOM).log()) > 3


def test_an_event_that_cannot_be_worded_says_so_and_can_be_undone():
    export = json.loads(
        play(
            "l5r", "add Aki fire=2 stance=fire", "check Aki fitness tn=1", table_dice="none"
        ).to_json()
    )
    [roll] = (it for it in export["steps"][-1]["events"] if it["kind"] == "roll")
    roll["symbols"]["kept"] = [99]
    fight = Encounter.from_json(json.dumps(export))
    assert "cannot be read: check Aki" in fight.view().log()[-1].sentence
    assert fight.undo()


def test_an_amendment_for_nobody_is_found(export):
    export["steps"][-1]["attempt"]["responses"][0]["targets"] = ["Zed"]
    with pytest.raises(InvalidFile, match=r"damaged.*Zed"):
        Encounter.from_json(json.dumps(export))
