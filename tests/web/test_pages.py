"""The pages come from the command types and the rules, whatever the game."""

import html
import re

import msgspec
import pytest

from saveends.encounter import Encounter
from saveends.games import game_names, load_game
from saveends.store import Store
from saveends.views.display import Display, display_of
from saveends.web.demos import add_demos
from saveends.web.pages.controls import fields_of


def post(tracker, number, dice="all", **fields):
    pairs = [[key.replace("_", "."), value] for key, value in fields.items()]
    return tracker.api.post(f"/fights/{number}/do", json={"fields": pairs, "dice": dice})


def words_of(markup):
    """What a reader sees of some HTML: its text, and its placeholders and tooltips."""
    hints = re.findall(r'(?:placeholder|title|aria-label)="(.*?)"', markup)
    return html.unescape(" ".join([re.sub(r"<.*?>", " ", markup, flags=re.S), *hints]))


def walk(tracker, number):
    """Open every panel that a button leads to, and return each path with its HTML."""
    waiting, seen = [f"/fights/{number}"], {}
    while waiting:
        if (path := waiting.pop()) not in seen:
            answer = tracker.api.get(path)
            assert answer.status_code == 200, (path, answer.text)
            seen[path] = answer.text
            opened = re.findall(r'data-open="(.*?)"', answer.text)
            waiting += [f"/fights/{number}/panels/{html.unescape(it)}" for it in opened]
    return seen


@pytest.mark.parametrize("game", game_names())
def test_every_command_has_a_form_that_a_click_leads_to_in_the_tables_words(tracker, game):
    with Store(tracker.folder) as store:
        add_demos(store)
        [number] = [it.id for it in store.fights() if it.game == game]
    pages = walk(tracker, number)
    formed = set(re.findall(r"verb=([\w-]+)", " ".join(pages)))
    placed = {"add", "next", "undo", "redo", "retake", "mode", "edit", "finish", "use"}
    placed |= {"react", "reading", "enter", "leave"}  # beside an offer, a trait or an area
    assert set(load_game(game).verbs) - formed <= placed
    for path, markup in pages.items():
        assert not re.findall(r"[a-z]=\S*|\b(?:WHO|NAME|KEY)\b", words_of(markup)), path


def test_a_game_with_no_forms_laid_out_has_a_working_page(tracker, monkeypatch):
    game = load_game("draw-steel")
    monkeypatch.setattr(game, "display", game.display[game.display.index("[sentences]") :])
    display_of.cache_clear()
    try:
        number = tracker.fight("draw-steel", "add Kira stamina=30", "add Ogre", "start order=Kira")
        assert len(walk(tracker, number)) > 30
        assert 'max="30"' in tracker.api.get(f"/fights/{number}").text
        attack = {"verb": "attack", "options_who": "Kira", "options_targets": "Ogre"}
        assert "tier 3" in post(tracker, number, **attack, reply_total_first="18").text
    finally:
        display_of.cache_clear()


@pytest.mark.parametrize("name", game_names())
def test_a_display_names_only_what_its_game_has(name):
    game = load_game(name)
    it, own = display_of(game), msgspec.toml.decode(game.display, type=Display)
    assert {*it.actions, *it.labels, *it.dials, *it.counters.values()} <= game.verbs.keys()
    assert {*it.announce, *it.beside} <= game.dice.calls.keys()
    fields = {verb: fields_of(game, kind) for verb, kind in game.verbs.items()}
    for form, layout in it.forms.items():
        verb, _, condition = form.partition(".")
        variants = fields[verb]["kind"].choices if verb == "set" else Encounter(name).book.names
        assert not condition or condition in variants
        keys = [key for section in layout.values() for key in section]
        needed = {key for key, field in fields[verb].items() if field.required} - {"who"}
        needed -= {"conditions"} if condition else set()
        assert needed <= set(keys) <= fields[verb].keys(), verb
    options = {word for verb in fields for key in fields[verb] for word in (key, f"{verb}.{key}")}
    assert own.options.keys() <= options


def test_one_panel_holds_the_saves_of_a_whole_squad(tracker):
    lines = ("add Rat count=3 kind=minion", "add Kira kind=pc", "start order=Rat,Kira")
    number = tracker.fight("draw-steel", *lines, "apply dazed Rat1,Rat3", "apply slowed Rat3")
    saves = re.findall(r'aria-label="(\w+) rolls', post(tracker, number, verb="next").text)
    assert saves == ["Rat1", "Rat3", "Rat3"]
    assert tracker.state(number)["turn"] == "Rat1"


def test_faces_typed_in_a_form_are_used_even_where_the_app_rolls_all_the_dice(tracker):
    number = tracker.fight("draw-steel", "add Ogre might=1")
    test = {"verb": "check", "options_who": "Ogre", "options_characteristic": "might"}
    assert "[9 8] + 1" in post(tracker, number, "none", **test, reply_dice_first="9 8").text


def test_a_step_sends_only_the_rows_that_it_changed(tracker):
    number = tracker.fight("gamma-world", "add Toad count=200 hp=9", "start order=Toad1")
    held = re.findall(r'data-digest="(\w+)"', tracker.api.get(f"/fights/{number}").text)
    body = {"fields": [["verb", "next"]], "held": held}
    answer = tracker.api.post(f"/fights/{number}/do", json=body).text
    assert re.findall(r'<li class="row.*?data-id="(\w+)"', answer) == ["Toad1", "Toad2"]
    assert len(answer) < 20_000


@pytest.mark.parametrize(
    "fields",
    [
        {"verb": "add", "options_name": "Kira"},
        {
            "verb": "inflict",
            "options_who": "Kira",
            "options_target": "Bo",
            "options_condition": "blinded",
        },
        {
            "verb": "apply",
            "options_conditions": "dazed",
            "options_who": "Bo",
            "options_until": "end:source",
        },
        {"verb": "apply", "options_conditions": "prone", "options_who": "Bo", "options_tn": "3"},
        {"verb": "next"},
    ],
)
def test_what_goes_wrong_with_a_form_is_told_with_no_word_of_the_command_line(tracker, fields):
    number = tracker.fight("l5r", "add Kira stance=air hands=0", "add Bo stance=air")
    answer = post(tracker, number, **fields)
    told = words_of(answer.text) if answer.is_success else answer.json()["message"]
    assert tracker.state(number)["revision"] == 2
    assert not re.search(r"\w=|with: ", told)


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
    assert "Undone: Kira joins the fight." in post(tracker, number, verb="undo").text
