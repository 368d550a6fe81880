import json
import re
import sqlite3

import jsonschema
import pytest
from typer.testing import CliRunner

from saveends.basics import limits
from saveends.cli.main import app
from saveends.store import Store

DUEL = ("add Kira kind=pc stamina=30 might=2 agility=1", "add Ogre stamina=60")
FILE = {"Content-Type": "application/octet-stream"}


@pytest.fixture
def duel(tracker):
    return tracker.fight("draw-steel", *DUEL, "start order=Kira,Ogre")


def stamina(tracker, number, name="Ogre"):
    return tracker.creature(number, name)["stats"]["stamina"]


def test_creatures_are_given_as_a_script_gives_them(tracker, tmp_path):
    lines = (*DUEL, "apply slowed Kira", "damage Ogre 35")
    script = tmp_path / "duel.fight"
    script.write_text("\n".join(["game draw-steel", *lines]), encoding="utf-8")
    printed = json.loads(CliRunner().invoke(app, ["run", str(script), "--json"]).stdout)
    assert tracker.state(tracker.fight("draw-steel", *lines))["creatures"] == printed["creatures"]


def test_a_command_answers_with_its_rolls_and_the_fight(tracker, duel):
    result = tracker.send(duel, text='attack Kira Ogre t2="7 damage" dice=5,6').json()
    assert [(it["faces"], it["total"], it["result"]) for it in result["rolls"]] == [
        ([5, 6], 13, "tier 2")
    ]
    assert "Ogre takes 7 damage" in result["text"]
    assert result["encounter"] == tracker.state(duel)


def test_a_typed_command_fits_the_published_schema_and_may_have_a_text_of_its_own(tracker, duel):
    tag = {"verb": "tag", "who": ["Ogre"], "text": "on the bridge"}
    jsonschema.validate(tag, tracker.api.get("/api/games/draw-steel/commands").json())
    assert "tagged on the bridge" in tracker.send(duel, **tag, revision=3).json()["text"]


@pytest.mark.parametrize(
    ("body", "status", "error", "words"),
    [
        ({"text": "aply dazed Kira"}, 400, "invalid", 'Did you mean "apply"'),
        ({"verb": "damage", "who": "Ogre"}, 400, "invalid", "who"),
        ({"text": "next", "revison": 1}, 400, "invalid", 'Did you mean "revision"'),
        ({"text": 7}, 400, "invalid", "text"),
        ({}, 400, "invalid", "Send"),
        ({"text": "rules secrets.toml"}, 400, "invalid", "never opens a file"),
        ({"text": "next", "revision": 1}, 409, "stale", "moved on"),
        ({"text": "act Ogre main"}, 422, "refused", "not Ogre's turn"),
        ({"text": "attack Kira Ogre", "table_dice": "all"}, 428, "question", "2d10"),
    ],
)
def test_each_way_to_fail_has_its_own_documented_answer(tracker, duel, body, status, error, words):
    before, answer = tracker.state(duel), tracker.send(duel, **body)
    assert (answer.status_code, answer.json()["error"]) == (status, error)
    assert words in answer.json()["message"]
    assert tracker.state(duel) == before
    paths = tracker.description()["paths"]
    documented = paths["/api/encounters/{id}/commands"]["post"]["responses"]
    assert error in documented[str(status)]["description"]


def test_a_question_is_answered_by_sending_the_command_again(tracker, duel):
    attack = {"text": 'attack Kira Ogre t3="9 damage"', "table_dice": "pcs"}
    assert tracker.send(duel, **attack).json()["question"]["dice"] == [10, 10]
    tracker.send(duel, **attack, answers=[[9, 8]])
    assert stamina(tracker, duel) == 51


def test_a_retried_command_is_applied_once_even_across_a_restart(tracker, duel):
    key = {"Idempotency-Key": "first blow"}
    first = tracker.send(duel, key, text="damage Ogre 1d6")
    tracker.stop()
    tracker.start()
    assert tracker.send(duel, key, text="damage Ogre 1d6").content == first.content
    assert tracker.state(duel) == first.json()["encounter"]
    assert "different request" in tracker.send(duel, key, text="damage Ogre 2").json()["message"]


def test_a_retried_creation_makes_one_fight(tracker):
    request = {"json": {"game": "l5r"}, "headers": {"Idempotency-Key": "tonight"}}
    answers = [tracker.api.post("/api/encounters", **request) for _ in range(2)]
    assert [it.status_code for it in answers] == [201, 201]
    assert len(tracker.api.get("/api/encounters").json()) == 1


def test_a_command_whose_receipt_cannot_be_written_leaves_no_trace(tracker, duel):
    saves = sqlite3.connect(tracker.store.database.path, isolation_level=None)
    saves.execute("CREATE TRIGGER jam BEFORE INSERT ON receipts BEGIN SELECT RAISE(FAIL, 'x'); END")
    key = {"Idempotency-Key": "blow"}
    assert tracker.send(duel, key, text="damage Ogre 5").status_code == 503
    assert stamina(tracker, duel) == 60
    saves.execute("DROP TRIGGER jam")
    saves.close()
    tracker.send(duel, key, text="damage Ogre 5")
    assert stamina(tracker, duel) == 55


def test_a_preview_gives_reasons_and_odds_and_changes_nothing(tracker, duel):
    tracker.do(duel, "apply weakened Kira")
    before, attack = tracker.state(duel), {"text": 'attack Kira Ogre t3="10 damage; dazed"'}
    preview = tracker.api.post(f"/api/encounters/{duel}/preview", json=attack).json()
    assert "Weakened" in preview["reasons"][0]
    assert (preview["odds"]["tier 3"], preview["baseline"]["tier 3"]) == (0.1, 0.21)
    assert (preview["lands"], preview["damage"]) == ({"Ogre: dazed": 0.1}, {"Ogre": 1})
    assert tracker.state(duel) == before


def test_the_log_comes_in_pages(tracker, duel):
    first = tracker.api.get(f"/api/encounters/{duel}/log?limit=2").json()
    second = tracker.api.get(f"/api/encounters/{duel}/log?start={first['next']}").json()
    assert [it["command"] for it in first["steps"]] == list(DUEL)
    assert ([it["number"] for it in second["steps"]], second["next"]) == ([2], None)


def test_the_stream_follows_the_api_and_other_processes(tracker, duel, events):
    with tracker.api.stream("GET", f"/api/encounters/{duel}/events") as answer:
        changes = map(json.loads, events(answer))
        assert next(changes)["turn"] == "Kira"
        tracker.do(duel, "next")
        assert next(changes)["turn"] == "Ogre"
        with Store(tracker.folder) as terminal:
            terminal.open(duel).do("next")
        assert next(changes)["round"] == 2


def test_a_fight_is_renamed_exported_deleted_and_restored(tracker, duel):
    api, path = tracker.api, f"/api/encounters/{duel}"
    assert api.patch(path, json={"name": 'Pont "é"/1'}).json()["name"] == "Pont 'é'/1"
    export = api.get(f"{path}/export")
    assert export.headers["content-disposition"].endswith("Pont-%C3%A9-1.json")
    assert "Kira's turn" in api.get(f"{path}/export?format=md").text
    copy = api.post("/api/encounters/import", content=export.content, headers=FILE).json()
    assert copy["creatures"] == tracker.state(duel)["creatures"]
    api.delete(path)
    assert tracker.send(duel, text="next").json()["error"] == "not-found"
    assert api.post(f"{path}/restore").json()["turn"] == "Kira"


def test_a_new_fight_can_bring_the_party_or_else_is_not_made(tracker, duel):
    made = tracker.api.post("/api/encounters", json={"game": "draw-steel", "party": True})
    assert [it["name"] for it in made.json()["creatures"]] == ["Kira"]
    failed = tracker.api.post("/api/encounters", json={"game": "l5r", "party": True})
    assert (failed.status_code, len(tracker.api.get("/api/encounters").json())) == (400, 2)


def test_files_bring_creatures_and_a_bad_one_is_named(tracker, duel):
    def upload(name, text):
        path = f"/api/encounters/{duel}/files"
        return tracker.api.post(path, params={"name": name}, content=text, headers=FILE)

    assert upload("foes.csv", "name,stamina\nWolf,12\n").status_code == 200
    tracker.do(duel, "add Wolf")
    assert stamina(tracker, duel, "Wolf") == 12
    assert "house.toml" in upload("house.toml", "[dazed").json()["message"]


def test_an_export_may_be_larger_than_any_other_file(tracker):
    export = tracker.api.get(f"/api/encounters/{tracker.fight('l5r', 'add Jiro')}/export")
    padded = export.content + b" " * limits.IMPORT_BYTES
    copy = tracker.api.post("/api/encounters/import", content=padded, headers=FILE)
    assert copy.json()["order"] == ["Jiro"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_are_read_as_an_editor_on_windows_saves_them(tracker, encoding):
    number = tracker.fight("draw-steel")
    path = f"/api/encounters/{number}"

    def send(path, text):
        return tracker.api.post(path, content=text.encode(encoding), headers=FILE).json()

    send(f"{path}/files?name=house.toml", '[soaked]\nsummary = "Tremp\u00e9."\n')
    send(f"{path}/files?name=party.csv", "name,stamina\nZo\u00eb,30\n")
    tracker.do(number, "add party.csv", "apply soaked Zo\u00eb")
    copy = send("/api/encounters/import", tracker.api.get(f"{path}/export").text)
    assert tracker.creature(copy["id"], "Zo\u00eb")["conditions"] == ["soaked"]


def test_the_description_says_which_routes_take_a_file(tracker):
    paths = tracker.description()["paths"]
    for path in ("/api/encounters/import", "/api/encounters/{id}/files"):
        assert list(paths[path]["post"]["requestBody"]["content"]) == [FILE["Content-Type"]]


def test_a_fight_with_stats_fits_its_own_description(tracker):
    components = tracker.description()["components"]
    state = tracker.state(tracker.fight("glass-empires", "add Odile hp=9", "apply prone Odile"))
    jsonschema.validate(state, {"$ref": "#/components/schemas/State", "components": components})


def test_the_manuals_example_prints_what_it_says(tracker, capsys, monkeypatch, pytestconfig):
    manual = (pytestconfig.rootpath / "docs/http-api.md").read_text(encoding="utf-8")
    code = "".join(re.findall(r"```py\n(.*?)```", manual, re.DOTALL))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    names = {"secret": tracker.watch.rpartition("/")[2]}
    exec(code.replace("http://127.0.0.1:8420", tracker.url).replace("sesame", tracker.key), names)
    names["api"].close()
    names["seat"].close()
    assert capsys.readouterr().out.splitlines() == re.findall(r"# > (.*)", code)


def test_the_description_has_both_kinds_of_export(tracker):
    export = tracker.description()["paths"]["/api/encounters/{id}/export"]
    kinds = export["get"]["responses"]["200"]["content"]
    assert list(kinds) == ["application/json", "text/markdown"]


def test_a_preview_past_the_limit_keeps_its_odds_and_says_what_it_lacks(tracker, duel, monkeypatch):
    monkeypatch.setattr(limits, "ODDS_EVENTS", 3)
    attack = 'attack Kira Ogre t3="10 damage; dazed"'
    preview = tracker.api.post(f"/api/encounters/{duel}/preview", json={"text": attack}).json()
    assert (preview["odds"]["tier 3"], preview["lands"], preview["damage"]) == (0.21, {}, {})
    assert preview["notes"] == [preview["incomplete"]] and "limit of 3" in preview["incomplete"]
    fields = [["verb", "attack"], ["options.who", "Kira"], ["options.targets", "Ogre"]]
    page = tracker.api.post(f"/fights/{duel}/preview", json={"fields": fields}).text
    assert "21%" in page and preview["incomplete"] in page


@pytest.mark.parametrize(
    ("route", "body", "status"),
    [
        ("preview", {"text": "attack Kira Ogre", "revision": 3}, 200),
        ("preview", {"text": "attack Kira Ogre", "revision": 2}, 409),
        ("preview", {"text": "attack Kira Ogre", "answers": ["9 9"]}, 400),
        ("preview", {"text": "attack Kira Ogre", "asks": True}, 400),
        ("commands", {"text": "odds attack Kira Ogre", "revision": 2}, 409),
        ("restore", {"name": "Again"}, 400),
    ],
)
def test_what_a_request_holds_is_honoured_or_refused(tracker, duel, route, body, status):
    assert tracker.api.post(f"/api/encounters/{duel}/{route}", json=body).status_code == status


def described(tracker, answer, route, method="get"):
    """An answer's JSON, once it is known to fit what /openapi.json says of it."""
    description = tracker.description()
    responses = description["paths"][f"/api/encounters/{{id}}/{route}"][method]["responses"]
    schema = responses[str(answer.status_code)]["content"]["application/json"]["schema"]
    jsonschema.validate(answer.json(), schema | {"components": description["components"]})
    return answer.json()


def sent(tracker, number, **body):
    return described(tracker, tracker.send(number, **body), "commands", "post")


def test_events_come_as_data_beside_their_words(tracker, duel):
    tracker.do(duel, "apply weakened Kira")
    result = sent(tracker, duel, text='attack Kira Ogre t2="7; slowed (save ends)" dice=6,6')
    events = {line["kind"]: line["event"] for line in result["events"]}
    assert (events["damage"]["amount"], events["gained"]["conditions"]) == (7, ["slowed"])
    assert events["roll"]["why"][0]["condition"] == "weakened"
    log = described(tracker, tracker.api.get(f"/api/encounters/{duel}/log"), "log")
    assert (log["steps"][-1]["lines"], log["steps"][-1]["taken_by"]) == (result["events"], None)


def test_the_phase_tells_a_finished_fight_from_a_new_one(tracker):
    number = tracker.fight("draw-steel", *DUEL)
    phases = [tracker.state(number)["phase"]]
    phases += [sent(tracker, number, text=it)["encounter"]["phase"] for it in ("start", "finish")]
    assert phases == ["preparing", "under way", "finished"]


def test_an_assumption_is_flipped_by_a_retake_on_the_same_dice(tracker, duel):
    first = sent(tracker, duel, text="attack Kira Ogre reach=either")
    (flip,) = first["assumptions"][0]["flips"]
    again = sent(tracker, duel, verb="retake", options={flip["option"]: flip["value"]})
    assert (again["assumptions"], again["rolls"][0]["faces"]) == ([], first["rolls"][0]["faces"])


def test_a_question_and_a_refusal_have_both_words_and_data(tracker, duel):
    tracker.do(duel, "apply weakened Kira")
    asked = sent(tracker, duel, text="attack Kira Ogre", table_dice="all")
    question = asked["question"]
    assert (question["text"], question["options"], question["picks"]) == (asked["message"], [], [])
    assert "Weakened" in question["reasons"][0]
    assert question["why"][0]["condition"] == "weakened"
    assert [line["text"] for line in asked["events"]] == asked["so_far"] != []
    assert sent(tracker, duel, text="act Ogre main")["refusal"]["code"] == "not-your-turn"
    preview = tracker.api.post(f"/api/encounters/{duel}/preview", json={"text": "act Ogre main"})
    assert described(tracker, preview, "preview", "post")["refused"]["who"] == "Ogre"


def test_the_dice_that_one_request_asks_for_are_not_saved_with_the_fight(tracker, duel):
    tracker.send(duel, text="damage Ogre 1", table_dice="all")
    with Store(tracker.folder) as store:
        assert store.open(duel).table_dice == "none"


@pytest.mark.parametrize(("query", "names"), [({}, 3), ({"audience": "room"}, 2)])
def test_the_board_is_given_for_an_audience(tracker, duel, query, names):
    tracker.do(duel, "add Lurker hidden")
    answer = tracker.api.get(f"/api/encounters/{duel}/board", params=query)
    rows = described(tracker, answer, "board")["rows"]
    assert [row["name"] for row in rows] == ["Kira", "Ogre", "Lurker"][:names]


def test_a_creature_is_given_with_no_more_than_its_audience_may_know(tracker, duel):
    tracker.do(duel, 'add "Lurker 1/2" hidden', "ability Kira Jab t1=2", "apply slowed Kira")

    def read(name, **query):
        answer = tracker.api.get(f"/api/encounters/{duel}/creatures/{name}", params=query)
        return described(tracker, answer, "creatures/{name}")

    assert (read("ogre")["stats"]["stamina"], read("Ogre", audience="room")["stats"]) == (60, {})
    assert list(read("Kira", audience="Kira")["card"]["abilities"]) == ["Jab"]
    assert read("Kira", audience="room")["card"]["abilities"] == {}
    assert read("Lurker 1/2")["hidden"]
    unseen = read("Lurker", audience="Kira")
    assert (unseen["error"], "1/2" in unseen["message"]) == ("not-found", False)
    assert read("Kira", audience="Ogre")["error"] == "invalid"


def test_only_the_log_is_exported_for_players(tracker, duel):
    tracker.do(duel, "add Lurker hidden", "apply slowed Kira,Lurker")
    route = f"/api/encounters/{duel}/export?audience=room"
    log = tracker.api.get(f"{route}&format=md").text
    assert ("Kira is now slowed" in log, "Lurker" in log) == (True, False)
    assert tracker.api.get(route).status_code == 400
