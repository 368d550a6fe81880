"""Preparing a fight, as the page's requests and the API do it."""

import base64
import html
import json

import pytest

FILE = {"Content-Type": "application/octet-stream"}
WARDENS = "name,kind,stamina\nAsh,pc,30\nWren,pc,20\n"
TOADS = [
    {"name": "Bog Toad", "level": 1, "stamina": 15, "roles": ["Horde Brute"], "ev": "3"},
    {"name": "Tadpole", "level": 1, "stamina": 4, "roles": ["Minion Harrier"], "ev": "3"},
    {"name": "Shade", "level": 2, "stamina": 4, "roles": ["Elite Hexer"], "ev": "16"},
]


def body(files, fields):
    sent = [{"name": n, "data": base64.b64encode(it.encode()).decode()} for n, it in files.items()]
    return {
        "fields": [[key.replace("_", "-"), str(it)] for key, it in fields.items()],
        "files": sent,
    }


@pytest.fixture
def set_the_table(tracker):
    def post(files=None, **fields):
        return tracker.api.post(
            "/fights", json=body(files or {}, {"game": "draw-steel"} | fields)
        ).json()

    return post


@pytest.fixture
def drop(tracker):
    def post(number, files):
        return html.unescape(tracker.api.post(f"/fights/{number}/files", json=body(files, {})).text)

    return post


def health(tracker, number):
    creatures = tracker.state(number)["creatures"]
    return {it["name"]: it["stats"].get("stamina") for it in creatures}


def listed(tracker, path="/api/encounters"):
    return [it["name"] for it in tracker.api.get(path).json()]


def page(tracker, path):
    return html.unescape(tracker.api.get(path).text)


def play(tracker, number, *lines):
    tracker.do(number, "add Rat", "start order=Rat", *lines, "finish")


class TestTheHomeForm:
    def test_dropped_heroes_are_a_party_and_are_not_doubled_by_their_names(
        self, tracker, set_the_table
    ):
        number = set_the_table({"w.csv": WARDENS}, heroes="ash, Odo")["id"]
        assert health(tracker, number) == {"Ash": 30, "Wren": 20, "Odo": None}
        assert listed(tracker, "/api/parties") == ["Ash's party"]

    def test_typed_names_make_no_party(self, tracker, set_the_table):
        made = set_the_table(heroes="Ash", foes="Ogre")
        assert (made["adding"], listed(tracker, "/api/parties")) == (False, [])
        assert "party" not in page(tracker, f"/fights/{made['id']}").lower()

    def test_a_hero_dropped_again_is_updated_in_the_party_and_keeps_their_wounds(
        self, tracker, set_the_table
    ):
        play(tracker, first := set_the_table({"w.csv": WARDENS})["id"], "damage Ash 10")
        waiting = set_the_table(party=first)["id"]
        second = set_the_table({"ash.csv": "name,kind,stamina\nAsh,pc,39"})["id"]
        assert health(tracker, second) == health(tracker, waiting) == {"Ash": 29, "Wren": 20}
        assert len(listed(tracker, "/api/parties")) == 1

    def test_a_party_can_be_made_with_no_fight(self, tracker, set_the_table):
        files = {"sheet.csv": "name,stamina\nAsh,30"}
        number = set_the_table(files, only_party="yes", name="Wardens", heroes="Odo")["id"]
        assert (health(tracker, number), listed(tracker)) == ({"Ash": 30, "Odo": None}, [])

    def test_a_bad_file_is_named_and_nothing_is_left_behind(self, tracker, set_the_table):
        answer = set_the_table({"w.csv": WARDENS, "bad.csv": "name,stamina\nEel,lots"})
        assert list(answer["faults"]) == ["bad.csv"]
        for path in ("/api/encounters", "/api/encounters?deleted=true", "/api/parties"):
            assert listed(tracker, path) == []
        assert tracker.api.get("/api/games/draw-steel/library").json()["total"] == 0

    def test_an_unknown_column_is_named(self, tracker, set_the_table):
        number = set_the_table({"w.csv": "name,kind,Birthday\nAsh,pc,May"})["id"]
        assert '"Birthday"' in page(tracker, f"/fights/{number}/panels/add?report=yes")

    def test_a_name_never_crosses_sides_to_fit_the_library(self, tracker, set_the_table):
        set_the_table({"w.csv": WARDENS, "toads.json": json.dumps(TOADS)})
        number = set_the_table(heroes="Shade", foes="Ash, Tadpole x2")["id"]
        rows = tracker.api.get(f"/api/encounters/{number}/board").json()["rows"]
        assert [it["side"] for it in rows] == ["heroes", "foes", "foes"]
        assert health(tracker, number) == {"Shade": None, "Ash": None, "Tadpole1": 8, "Tadpole2": 8}

    def test_the_list_tells_prepared_running_and_finished_fights_apart(self, tracker):
        for lines in (2, 3, 1):
            tracker.fight("draw-steel", *["add Rat", "start order=Rat", "finish"][:lines])
        phases = [it["phase"] for it in tracker.api.get("/api/encounters").json()]
        assert phases == ["preparing", "finished", "under way"]
        assert all(f">{it}<" in page(tracker, "/") for it in ("Prepared", "Finished", "Under way"))


class TestInAFight:
    def test_of_dropped_files_the_good_are_taken_and_the_bad_named(self, tracker, drop):
        number = tracker.fight("draw-steel")
        said = drop(number, {"bad.csv": "name,stamina\nEel,lots", "w.csv": WARDENS})
        assert "Nothing was imported from bad.csv." in said and "Wren from w.csv" in said
        assert health(tracker, number) == {"Ash": 30, "Wren": 20}

    def test_a_file_may_need_one_that_comes_after_it(self, tracker, drop):
        files = {"gran.csv": "name,like\nGran,Bog Toad", "toads.json": json.dumps(TOADS)}
        assert "Imported Gran" in drop(tracker.fight("draw-steel"), files)

    def test_a_prepared_fight_says_where_its_heroes_come_from(self, tracker, set_the_table):
        first = set_the_table({"w.csv": WARDENS}, name="Bridge")["id"]
        second = set_the_table(party=first)["id"]
        play(tracker, first, "damage Ash 10")
        assert 'as "Bridge" left them' in page(tracker, f"/fights/{second}")
        assert health(tracker, second)["Ash"] == 20

    def test_a_fight_prepared_with_no_heroes_offers_those_last_played(self, tracker, set_the_table):
        first = set_the_table(heroes="Ash", name="Bridge")["id"]
        second = set_the_table(foes="Eel")["id"]
        play(tracker, first)
        set_the_table(heroes="Touched last")
        assert "Bring the heroes of Bridge" in page(tracker, f"/fights/{second}")
        assert "The heroes of Bridge" in page(tracker, "/")

    def test_a_question_about_a_prepared_fight_can_still_be_answered(self, tracker, set_the_table):
        first = set_the_table({"w.csv": WARDENS})["id"]
        second = set_the_table(party=first, foes="Eel")["id"]
        play(tracker, first, "damage Ash 10")
        asked = {
            "text": "start",
            "table_dice": "all",
            "revision": tracker.state(second)["revision"],
        }
        assert tracker.send(second, **asked).status_code == 428
        assert tracker.send(second, **asked, answers=["7"]).status_code == 200
        assert health(tracker, second)["Ash"] == 20

    def test_the_players_never_see_a_party_being_edited(self, tracker, set_the_table):
        tracker.fight("draw-steel", "add Kira pc")
        set_the_table(only_party="yes", heroes="Secret")
        assert "Secret" not in tracker.stranger.get(tracker.watch).text


class TestTheApi:
    def test_a_party_is_made_edited_and_brought_by_its_id(self, tracker):
        party = tracker.api.post("/api/parties", json={"game": "draw-steel", "name": "W"}).json()
        tracker.do(party["id"], "add Ash stamina=30")
        asked = {"game": "draw-steel", "party": party["id"]}
        first, second = (tracker.api.post("/api/encounters", json=asked).json() for _ in range(2))
        play(tracker, first["id"], "damage Ash 10")
        now = tracker.api.get(f"/api/parties/{party['id']}").json()
        assert (now["party"]["source"]["id"], health(tracker, party["id"])) == (
            first["id"],
            {"Ash": 20},
        )
        tracker.do(party["id"], "respite")
        assert health(tracker, second["id"]) == {"Ash": 30}

    def test_a_fights_heroes_become_a_party_that_another_brings(self, tracker):
        old, new = tracker.fight("l5r", "add Jiro pc"), tracker.fight("l5r")
        party = tracker.api.post("/api/parties", json={"encounter": old}).json()
        brought = tracker.api.post(f"/api/encounters/{new}/party?from={party['id']}").json()
        assert brought["encounter"]["order"] == ["Jiro"]

    @pytest.mark.parametrize(
        "path, sent, status",
        [
            ("/api/parties", {}, 400),
            ("/api/parties", {"encounter": 99}, 404),
            ("/api/parties", {"encounter": 1, "game": "l5r"}, 400),
            ("/api/encounters", {"game": "l5r", "party": 1}, 400),
            ("/api/encounters", {"game": "l5r", "party": -(10**30)}, 404),
            ("/api/encounters/1/party?from=1", {}, 400),
        ],
    )
    def test_what_cannot_be_done_leaves_nothing(self, tracker, path, sent, status):
        tracker.fight("draw-steel", "add Ash pc")
        assert tracker.api.post(path, json=sent).status_code == status
        assert (len(listed(tracker)), listed(tracker, "/api/parties")) == (1, [])

    def test_the_library_is_searched_read_and_rated(self, tracker, set_the_table):
        number = set_the_table({"w.csv": WARDENS, "toads.json": json.dumps(TOADS)})["id"]
        library = "/api/games/draw-steel/library"
        (found,) = tracker.api.get(f"{library}?q=toa&level=1&role=brute").json()["blocks"]
        (toad,) = tracker.api.get(f"{library}/{found['key']}").json()
        assert toad["stats"]["stamina"] == 15
        added = tracker.send(number, verb="add", name=found["key"], count=4).json()
        assert added["encounter"]["difficulty"]["word"] == "standard"
        for path, status in (("?colour=red", 400), ("/Nobody", 404)):
            assert tracker.api.get(library + path).status_code == status


def test_prepared_fights_with_no_name_are_listed_with_their_foes(tracker):
    tracker.fight("draw-steel", "add Ash pc", "add Rat count=3", "add Ogre")
    named = tracker.fight("draw-steel", "add Hydra")
    tracker.api.patch(f"/api/encounters/{named}", json={"name": "The ford"}).raise_for_status()
    listing = tracker.api.get("/").text
    assert "Rat, Ogre ·" in listing and "Hydra" not in listing


def test_the_report_of_many_files_folds_away_all_but_what_went_wrong(tracker, drop):
    number = tracker.fight("draw-steel")
    files = {f"{n}.json": json.dumps(TOADS[0] | {"name": f"Toad {n}"}) for n in "ABCDEFGHIJ"}
    report = drop(number, files | {"torn.json": "{"}).partition('class="shelved report"')[2]
    shown, _, rest = report.partition("<details>")
    assert "torn.json" in shown and "A.json" not in shown
    assert "Toad J" in rest.partition("</details>")[0]
