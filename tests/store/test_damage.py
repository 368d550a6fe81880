"""One bad fight never condemns the others."""

import json

import pytest
from kit import do

from saveends.encounter import Encounter
from saveends.store import DamagedFight


@pytest.fixture
def bad(store, fight):
    bad = store.add(Encounter("draw-steel"), "Ford")
    bad.add_rules('[wet]\nsummary = "Damp."')
    do(bad, "add Eel pc stamina=9", "damage Eel 1")
    return bad


@pytest.mark.parametrize(
    ("sql", "cause"),
    [
        ("UPDATE records SET json = '{' WHERE key = 'Eel' AND fight = ?", "truncated"),
        (
            "UPDATE records SET json = x'7b226e616d65223a22ff227d' WHERE key = 'Eel' AND fight = ?",
            "(?i:utf-8)",
        ),
        (
            "UPDATE records SET json = replace(CAST(json AS TEXT), '[wet]', '[wet') WHERE shelf = 'homebrew' AND fight = ?",
            "homebrew",
        ),
        ("DELETE FROM records WHERE shelf = 'scene' AND fight = ?", "not there"),
        ("UPDATE fights SET game = 'draw' WHERE id = ?", "not installed"),
    ],
)
def test_a_fight_that_cannot_be_read_is_named_and_can_be_looked_after(store, bad, sql, cause):
    store.database.run(sql, bad.id)
    for attempt in (store.open, store.copy):
        with pytest.raises(DamagedFight, match=f'"Ford" cannot be read: .*{cause}') as raised:
            attempt(bad.id)
    assert str(store.folder) not in str(raised.value)
    assert len(json.loads(store.export(bad.id))["steps"]) == 3
    assert store.last_heroes("draw-steel").name == "Bridge"
    store.rename(bad.id, "Weir")
    store.delete(bad.id)
    assert store.restore(bad.id) == "Weir"
    assert {it.name for it in store.fights()} == {"Bridge", "Weir"}


@pytest.mark.parametrize(
    "sql",
    [
        "DELETE FROM steps",
        "UPDATE steps SET json = 'x'",
        "UPDATE steps SET json = json_set(CAST(json AS TEXT), '$.changes[0][2]', 5)",
        "UPDATE steps SET json = json_set(CAST(json AS TEXT), '$.changes[0][0]', 'nowhere')",
    ],
)
def test_a_damaged_step_cannot_be_undone_and_play_goes_on(store, bad, sql):
    store.database.run(f"{sql} WHERE number = 2 AND fight = ?", bad.id)
    with pytest.raises(DamagedFight, match="Ford"):
        bad.undo()
    bad.do("damage Eel 1")
    assert (bad.steps, bad["Eel"].gauge, store.open("Ford")["Eel"].gauge) == (4, "7/9", "7/9")
    assert json.loads(store.export(bad.id))["name"] == "Ford"


def test_steps_that_another_process_dropped_are_not_damage(fight, elsewhere):
    do(elsewhere, "undo 3", "add Newt")
    assert [step.command for step in fight.log()] == ["add Newt"]


def test_a_step_whose_events_make_no_sense_says_so_and_can_be_undone(store, fight):
    fight.do("damage Troll 5")
    store.database.run(
        "UPDATE steps SET json = json_set(CAST(json AS TEXT), '$.events[0].kind', 'x')"
    )
    assert "cannot be read: damage Troll 5" in fight.view().log()[-1].sentence
    fight.undo()
    assert fight["Troll"].stats["stamina"] == 80
