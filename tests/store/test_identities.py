"""A saved fight names built-in things by identities that outlast any rewording."""

import json
import tomllib
from pathlib import Path

import msgspec
import pytest
import samples
from kit import do, play, refused, roll

from saveends.encounter import Encounter
from saveends.engine.state.events import Rewound
from saveends.games import game_names, load_game
from saveends.history.migrations import FORMAT_1_RIDERS, FORMAT_1_RULES
from saveends.rules import reader
from saveends.store.errors import DamagedFight

SAMPLES = Path(__file__).parent / "samples"
SQUADS = (SAMPLES / "format-1-squads.json").read_text(encoding="utf-8")
GENTLE = '[slowed]\nwithout = ["Speed 2"]\n'
CHILLED = """
[chilled]
summary = "Cold."
[[chilled.rules]]
kind = "react"
says = "Takes 2 as it gains this."
on = "gained"
do = "damage"
amount = 2
"""
KEEP_IT = "A released save can name this. Put it back, or write a migration."


@pytest.fixture
def release(monkeypatch):
    """Change Draw Steel's built-in rules, as a later release might."""
    game = load_game("draw-steel")

    def change(edit):
        edited = edit(game.rules)
        assert edited != game.rules
        monkeypatch.setattr(game, "rules", edited)
        reader.load.cache_clear()

    yield change
    monkeypatch.undo()
    reader.load.cache_clear()


def reworded(rules):
    return rules.replace("Speed 2 at most.", "Two squares a move.").replace(
        "No shifting.", "No shifting, at Speed 2 or any other."
    )


@pytest.mark.parametrize("game", game_names())
class TestWhatAReleasedSaveCanNameIsStillThere:
    def test_conditions_and_their_rules(self, game):
        released = json.loads(FORMAT_1_RULES.read_text(encoding="utf-8")).get(game, {})
        today = dict(reader.sentences(load_game(game)))
        if game == "draw-steel":
            kept = tomllib.loads(FORMAT_1_RIDERS.read_text(encoding="utf-8"))
            today |= {name: [rule["id"] for rule in it["rules"]] for name, it in kept.items()}
        missing = [name for name in released if name not in today]
        missing += [
            (n, it) for n, ids in released.items() for it in ids if it not in today.get(n, ())
        ]
        assert missing == [], KEEP_IT

    def test_the_words_of_rules_files_sheets_and_stored_abilities(self, game):
        released = json.loads((SAMPLES / "format-1-words.json").read_text(encoding="utf-8"))
        today = samples.words(load_game(game))
        for what, words in released.get(game, {}).items():
            assert [word for word in words if word not in today[what]] == [], KEEP_IT

    def test_every_built_in_rule_has_an_id_of_its_own(self, game):
        for name, condition in reader.load(load_game(game)).conditions.items():
            ids = [rule.id for rule in condition.rules]
            assert all(ids) and len(set(ids)) == len(ids), name


class TestALaterRelease:
    def gentle(self):
        fight = play("draw-steel", "add Ash pc speed=6", "apply slowed Ash")
        fight.add_rules(GENTLE)
        return fight.to_json()

    @pytest.mark.parametrize("saved", [gentle, lambda _: SQUADS], ids=["format 2", "format 1"])
    def test_may_reword_a_rule_that_homebrew_drops(self, release, saved):
        text = saved(self)
        release(reworded)
        ash = Encounter.from_json(text)["Ash"]
        assert ash.stats["speed"] == 6
        assert "No shifting" in str(ash.card.cannot)

    def test_may_add_a_condition_that_homebrew_already_has(self, release):
        fight = play("draw-steel", "add Ash pc stamina=20")
        fight.add_rules(CHILLED)
        text = fight.to_json()
        release(lambda rules: rules + CHILLED.replace("amount = 2", "amount = 7"))
        for each in (text, SQUADS):
            opened = Encounter.from_json(each)
            opened.do("apply chilled Ash")
            assert opened["Ash"].stats["stamina"] == 18

    def test_that_lost_a_condition_in_the_history_refuses_the_undo_and_loses_nothing(
        self, release, store
    ):
        played = play("draw-steel", "add Ash", "apply defending Ash", "remove defending Ash")
        store.add(played, "Ford")
        release(lambda rules: rules.replace("[defending", "[guarding"))
        fight = store.open("Ford")
        with pytest.raises(DamagedFight, match="defending"):
            fight.undo()
        assert (fight.steps, fight["Ash"].conditions) == (3, set())


class TestSquadsOfFormatOne:
    def test_keep_their_pool_and_their_captain_though_of_two_names(self):
        fight = Encounter.from_json(SQUADS)
        assert [fight[it].stats["stamina"] for it in ("Rat2", "Bat1", "Eel1")] == [11, 11, 6]
        assert fight["Bat1"].sheet["captain"] == fight["Eel1"].sheet["captain"] == "Boss"
        fight.do("damage Bat1 11")
        assert [it.name for it in fight if not it.dead] == ["Ash", "Boss", "Eel1", "Eel2"]

    def test_are_squads_all_the_way_back_through_their_history(self):
        fight = Encounter.from_json(SQUADS)
        fight.undo()
        assert fight["Rat1"].stats["stamina"] == 16
        do(fight, f"undo {fight.steps}", "redo 9")
        assert fight["Bat2"].stats["stamina"] == 11


def test_undo_says_what_a_step_was_from_its_event_or_from_the_words_of_format_one():
    fight = Encounter.from_json((SAMPLES / "format-1-export.json").read_bytes())
    said = fight.do("tag Ana damp").events[0]
    new, old = msgspec.json.decode(msgspec.json.encode(fight.undo(2).events), type=list[Rewound])
    assert (new.gist, new.summary) == (said, "Ana is tagged damp.")
    assert old.summary == "Cur's turn, with Rat2 and Rat3."


class TestRetiredRidersOfFormatOne:
    @pytest.fixture
    def opened(self):
        text = (SAMPLES / "format-1-riders.json").read_text(encoding="utf-8")
        return Encounter.from_json(Encounter.from_json(text).to_json())

    def test_still_run_on_those_who_have_them(self, opened):
        assert [roll(opened, "attack Troll Ash dice=5,5").total for _ in range(2)] == [10, 12]

    def test_are_still_there_for_the_homebrew_that_implies_or_amends_them(self, opened):
        assert "regains no stamina" in refused(opened, "heal Ash 1")
        assert roll(opened, "attack Ash Troll dice=5,5").total == 12

    def test_come_back_with_undo_all_the_way(self, opened):
        do(opened, "undo", "undo", "undo")
        assert "no shifting" in refused(opened, "move Ash 1 shift")
        do(opened, "undo", "undo", "undo", "undo")
        assert not opened.order

    def test_are_not_brought_into_a_fight_that_never_named_them(self):
        assert "cant-heal" not in Encounter.from_json(SQUADS).to_json()
