"""The pages come from the command types and the rules, whatever the game."""

import html
import re

import pytest

from saveends.basics.forms import form_of
from saveends.games import game_names, load_game
from saveends.notation.parse import forms_for
from saveends.store import Store
from saveends.web.demos import add_demos


def post(tracker, number, **fields):
    pairs = [[key.replace("_", "."), value] for key, value in fields.items()]
    return tracker.api.post(f"/fights/{number}/do", json={"fields": pairs})


def walk(tracker, number):
    """Open every panel that a button leads to, and return their paths."""
    waiting, seen = [f"/fights/{number}"], set()
    while waiting:
        if (path := waiting.pop()) not in seen:
            seen.add(path)
            answer = tracker.api.get(path)
            assert answer.status_code == 200, (path, answer.text)
            opened = re.findall(r'data-open="(.*?)"', answer.text)
            waiting += [f"/fights/{number}/panels/{html.unescape(it)}" for it in opened]
    return seen


@pytest.mark.parametrize("game", game_names())
def test_every_command_has_a_form_that_a_click_leads_to(tracker, game):
    with Store(tracker.folder) as store:
        add_demos(store)
        [number] = [it.id for it in store.fights() if it.game == game]
    formed = set(re.findall(r"verb=([\w-]+)", " ".join(walk(tracker, number))))
    assert set(load_game(game).verbs) - formed <= {"add", "next", "undo", "redo", "mode"}


def test_a_game_with_no_hints_has_a_working_page(tracker, monkeypatch):
    monkeypatch.setattr(hints, "_all", dict)
    hints.hints_for.cache_clear()
    try:
        number = tracker.fight("draw-steel", "add Kira stamina=30", "add Ogre", "start order=Kira")
        assert len(walk(tracker, number)) > 30
        assert 'max="30"' in tracker.api.get(f"/fights/{number}").text
        attack = {"verb": "attack", "options_who": "Kira", "options_targets": "Ogre"}
        assert "tier 3" in post(tracker, number, **attack, reply_total="18").text
    finally:
        hints.hints_for.cache_clear()


@pytest.mark.parametrize("name", game_names())
def test_hints_name_only_what_the_game_has(name):
    game = load_game(name)
    it = hints.hints_for(game)
    assert {*it.actions, *it.labels, *it.dials, *it.counters.values()} <= game.verbs.keys()
    assert {*it.announce, *it.beside} <= game.calls.keys()
    for verb, keys in (*it.shown.items(), *it.folded.items()):
        known = {key for form in forms_for(game, game.verbs[verb]) for key in form.fields}
        assert set(keys) <= known, verb
    assert set(it.dials) <= form_of(game.creature).fields.keys()


def test_one_panel_holds_the_saves_of_a_whole_squad(tracker):
    lines = ("add Rat count=3 kind=minion", "add Kira kind=pc", "start order=Rat,Kira")
    number = tracker.fight("draw-steel", *lines, "apply dazed Rat1,Rat3", "apply slowed Rat3")
    saves = re.findall(r'name="saves\.(\w+) rolls', post(tracker, number, text="next").text)
    assert saves == ["Rat1", "Rat3", "Rat3"]
    assert tracker.state(number)["turn"] == "Rat1"


def test_a_new_fight_with_a_bad_name_in_it_is_not_made(tracker):
    fields = [["game", "l5r"], ["heroes", "Jiro, Jiro"]]
    answer = tracker.api.post("/fights", json={"fields": fields})
    assert "Jiro is already here" in answer.json()["message"]
    assert tracker.api.get("/api/encounters").json() == []


def test_a_command_that_is_no_step_shows_its_answer(tracker):
    number = tracker.fight("draw-steel", "add Kira", "add Ogre")
    assert "tier 3" in post(tracker, number, text="odds attack Kira Ogre").text


def test_what_would_end_a_condition_is_on_the_card_and_the_phone(tracker):
    lines = ("add Odile kind=pc", "start order=Odile", "apply prone Odile")
    number = tracker.fight("glass-empires", *lines)
    for path in (f"/fights/{number}", tracker.watch):
        assert "The Stand Up action ends it" in tracker.api.get(path).text


def test_an_undo_is_told_in_words_and_not_as_a_command(tracker):
    number = tracker.fight("draw-steel", "add Kira kind=pc")
    assert "Undone: Kira joins the fight." in post(tracker, number, text="undo").text
