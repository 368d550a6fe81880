"""Trying a fight through the API and the page's routes, with real worker processes."""

import json
import multiprocessing
import os
import signal
import sys
import time

import jsonschema
import msgspec
import pytest

from saveends.basics import limits
from saveends.simulation import crew, simulate
from saveends.store import Store
from web.test_safety import serving

BRAWL = (
    "add Ana pc hp=20 ac=12",
    "add Cur count=2 hp=10 ac=12",
    "ability Cur1,Cur2 Jab bonus=2 hit=3",
    'ability Ana Zap bonus=2 hit="3; dazed (save ends)"',
)
ENDLESS = ("add Ana pc count=90 stamina=900000", "add Cur count=90 stamina=900000 free-strike=1")
LONG = {"runs": limits.TRIAL_RUNS}


@pytest.fixture(autouse=True)
def one_process(monkeypatch):
    monkeypatch.setattr(limits, "TRIAL_PROCESSES", 1)


@pytest.fixture
def brawl(tracker):
    return tracker.fight("gamma-world", *BRAWL)


@pytest.fixture
def new_processes():
    """Gives the processes that have been started since the test began, and are alive."""
    others = set(multiprocessing.active_children())
    return lambda: set(multiprocessing.active_children()) - others


def eventually(test):
    for _ in range(1200):
        if found := test():
            return found
        time.sleep(0.05)
    raise AssertionError("It never came about.")


def start(api, fight, **body):
    """The address of a new trial."""
    answer = api.post(f"/api/encounters/{fight}/trials", json=body)
    assert answer.status_code == 202, answer.text
    return f"/api/encounters/{fight}/trials/{answer.json()['id']}"


def once(api, trial, test):
    return eventually(lambda: test(state := api.get(trial).json()) and state)


def ended(api, trial):
    return once(api, trial, lambda it: it["status"] != "running")


def test_a_trial_gives_the_report_that_a_simulation_does_and_changes_nothing(tracker, brawl):
    before, seen = tracker.state(brawl), tracker.stranger.get(f"{tracker.watch}/json").text
    state = ended(tracker.api, start(tracker.api, brawl, runs=40, seed=5))
    with Store(tracker.folder) as store:
        expected = simulate(store.open(brawl), 40, seed=5, jobs=1)
    assert (state["status"], state["stale"], state["comparison"]) == ("done", False, None)
    assert state["report"] == json.loads(msgspec.json.encode(expected))
    assert tracker.state(brawl) == before
    assert tracker.stranger.get(f"{tracker.watch}/json").text == seen


def test_each_kind_of_change_is_compared_and_fits_the_published_schema(tracker, brawl):
    components = tracker.description()["components"]
    schema = {"$ref": "#/components/schemas/TrialState", "components": components}
    rules = {"name": "house.toml", "text": "[dazed]\nremove = true"}
    for change, title, foes, conditions in (
        ({"more": "cur"}, "With one more Cur", 3, []),
        ({"fewer": "Cur"}, "With one fewer Cur", 1, []),
        ({"without": "daze"}, "Without dazed", 2, ["dazed"]),
        ({"rules": rules}, "With house.toml", 2, ["dazed"]),
    ):
        state = ended(tracker.api, start(tracker.api, brawl, runs=5, compare=change))
        jsonschema.validate(state, schema)
        both = state["comparison"]
        assert (state["change"], both["before"]) == (title, state["report"])
        assert len(both["after"]["sides"]["foes"]["members"]) == foes
        assert [it["condition"] for it in both["conditions"]] == conditions


def test_a_cancelled_trial_keeps_its_figures_and_says_when_the_fight_moves_on(tracker, brawl):
    api, trial = tracker.api, start(tracker.api, brawl, **LONG)
    once(api, trial, lambda it: it["report"])
    state = api.delete(trial).json()
    assert (state["status"], state["report"]["interrupted"]) == ("cancelled", True)
    tracker.do(brawl, "damage Ana 1")
    assert api.get(trial).json() == state | {"stale": True}
    assert "has moved on" in api.get(trial.replace("/api/encounters", "/fights")).text
    tracker.do(brawl, "undo")
    assert api.get(trial).json() == state


def test_the_stream_ends_with_the_trial(tracker, brawl, events):
    with tracker.api.stream("GET", f"{start(tracker.api, brawl, runs=30)}/events") as answer:
        *early, last = map(json.loads, events(answer))
    assert {it["status"] for it in early} <= {"running"}
    assert (last["status"], last["report"]["fights"]) == ("done", 30)


def test_however_many_are_started_only_a_few_run_and_in_the_same_processes(tracker, new_processes):
    api, fights = tracker.api, [tracker.fight("gamma-world", *BRAWL) for _ in range(5)]
    trials = [start(api, fight, **LONG) for fight in (*fights[:1] * 20, *fights)]
    statuses = [api.get(it).json().get("status") for it in trials]
    assert statuses == [None] * 5 + ["cancelled"] * 16 + ["running"] * limits.TRIALS
    for trial in trials[-limits.TRIALS :]:
        once(api, trial, lambda it: it["report"])
    assert len(new_processes()) == 1
    assert api.get(trials[-1].replace(f"/{fights[-1]}/", f"/{fights[0]}/")).status_code == 404


def test_a_trial_stops_at_its_time_limit_or_when_nobody_reads_it(tracker, brawl, monkeypatch):
    api = tracker.api
    assert ended(api, start(api, brawl, seconds=0.01, **LONG))["status"] == "out of time"
    monkeypatch.setattr(limits, "TRIAL_UNSEEN_SECONDS", 0)
    assert ended(api, start(api, brawl, **LONG))["status"] == "abandoned"


def test_a_process_gives_way_and_is_ended_in_mid_fight_by_a_cancel(
    tracker, new_processes, monkeypatch
):
    monkeypatch.setattr(crew, "GRACE_SECONDS", 0.2)
    trial = start(tracker.api, tracker.fight("draw-steel", *ENDLESS))
    (process,) = eventually(new_processes)
    if sys.platform != "win32":
        lowered = min(19, os.getpriority(os.PRIO_PROCESS, 0) + 1)
        eventually(lambda: os.getpriority(os.PRIO_PROCESS, process.pid) >= lowered)
    assert tracker.api.delete(trial).json()["report"] is None
    eventually(lambda: not new_processes())


def test_a_process_starts_only_when_wanted_and_ends_when_idle(
    tracker, brawl, new_processes, monkeypatch
):
    monkeypatch.setattr(crew, "IDLE_SECONDS", 0.1)
    assert "data-try" in tracker.api.get(f"/fights/{brawl}").text
    assert not new_processes()
    tracker.api.post(f"/fights/{brawl}/trials", json={"fields": [["warm", "yes"]]})
    eventually(new_processes)
    eventually(lambda: not new_processes())


def test_a_process_that_dies_fails_its_trial_and_no_later_one(tracker, brawl, new_processes):
    api, trial = tracker.api, start(tracker.api, brawl, **LONG)
    once(api, trial, lambda it: it["report"])
    new_processes().pop().kill()
    state = ended(api, trial)
    assert (state["status"], "want of memory" in state["error"]) == ("failed", True)
    assert ended(api, start(api, brawl, runs=2))["status"] == "done"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot signal one process.")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGKILL"])
def test_no_process_outlives_the_server(name):
    with serving() as (server, api, _):
        api.post("/api/encounters", json={"game": "gamma-world"})
        for line in BRAWL:
            api.post("/api/encounters/1/commands", json={"text": line})
        once(api, start(api, 1, **LONG), lambda it: it["report"])
        server.send_signal(getattr(signal, name))
        # Its pipes close only when every process that it started has ended.
        assert server.communicate(timeout=30)[1] == ""


@pytest.mark.parametrize(
    ("game", "lines", "words"),
    [
        ("dnd5e", [], "Nobody is here"),
        ("dnd5e", ["add Cur count=2 hp=4"], "Only the foes are here"),
        ("draw-steel", ["add Ana pc", "add Cur"], "no Stamina entered, Ana and Cur could never"),
        ("l5r", ["add Ana pc earth=2 fire=2", "add Cur"], "no limit to Fatigue entered, Cur"),
        ("dnd5e", ["add Ana pc hp=9", "add Cur hp=4"], "Ana would have nothing to attack with"),
        ("gamma-world", [*BRAWL, "start", "damage Ana 20"], "Only the foes are still standing"),
        ("gamma-world", [*BRAWL, "start", "finish"], "is finished"),
    ],
)
def test_a_fight_that_cannot_be_tried_says_why(tracker, new_processes, game, lines, words):
    fight = tracker.fight(game, *lines)
    answer = tracker.api.post(f"/api/encounters/{fight}/trials")
    assert (answer.status_code, words in answer.json()["message"]) == (400, True)
    assert "=" not in answer.json()["message"]
    assert words in tracker.api.post(f"/fights/{fight}/trials", json={}).text
    assert not new_processes()


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({"runs": limits.TRIAL_RUNS + 1}, "100000"),
        ({"seconds": 0}, "seconds"),
        ({"run": 5}, "run"),
        ({"compare": {}}, "Say what to compare"),
        ({"compare": {"more": "Cut"}}, 'Did you mean "Cur"'),
        ({"compare": {"fewer": "Ana"}}, "With one fewer Ana, it cannot be tried. Only the foes"),
        ({"compare": {"without": "dizzy"}}, "Unknown condition"),
        ({"compare": {"overlay": "house"}}, "Unknown overlay"),
        ({"compare": {"rules": {"text": "[dazed"}}}, "homebrew.toml"),
    ],
)
def test_a_mistake_in_a_request_is_named(tracker, brawl, body, words):
    answer = tracker.api.post(f"/api/encounters/{brawl}/trials", json=body)
    assert (answer.status_code, words in answer.json()["message"]) == (400, True), answer.text
