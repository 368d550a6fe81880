"""Rolls that several heroes make are on all of their phones at once."""

import re

import pytest

from web.seating import Phone, desk, rule, tap

WASTE = ("add Ana pc initiative=1", "add Cy pc initiative=0", "add Bo pc initiative=2")
RINGS = "air=2 earth=2 fire=2 water=2 void=2 tactics=0"


def order(tracker, number):
    steps = tracker.api.get(f"/api/encounters/{number}/log").json()["steps"]
    return re.search(r"Order: ([^.]*)", str(steps))[1]


@pytest.fixture
def starting(tracker):
    """A fight whose initiative is being rolled. Cy, between the two phones, has none."""
    number = tracker.fight("gamma-world", *WASTE)
    phones = Phone(tracker, "Ana"), Phone(tracker, "Bo")
    tap(tracker, number, ("verb", "start"), dice="all")
    return number, *phones


class TestInitiative:
    def test_is_answered_in_any_order(self, tracker, starting):
        number, ana, bo = starting
        assert (ana.asked, bo.asked) == tuple(
            f"{it}: initiative." for it in ("Ana rolls 1d20+1", "Bo rolls 1d20+2")
        )
        assert desk(tracker)["steps"][0]["also_asked"] == ["Bo"]
        waiting = ana.state["question"]["id"]
        assert bo.answer("18").json()["question"] is None
        assert ana.state["question"]["id"] == waiting
        ana.answer("3")
        assert rule(tracker, "answer", answer="10").json()["steps"] == []
        assert order(tracker, number) == "Bo 20, Cy 10, Ana 4"

    def test_stays_on_a_phone_while_the_game_master_is_asked(self, tracker, starting):
        _, ana, bo = starting
        waiting = bo.state["question"]["id"]
        ana.answer("3")
        assert desk(tracker)["steps"][0]["says"] == "Cy rolls 1d20: initiative."
        rule(tracker, "answer", answer="10")
        assert bo.state["question"]["id"] == waiting

    def test_a_face_that_the_die_lacks_is_refused_at_once(self, starting):
        _, _, bo = starting
        assert bo.answer("21").json()["message"] == "That is not a roll of 1d20."
        assert bo.asked

    def test_moving_on_holds_for_the_rest_of_the_step(self, tracker, starting):
        _, ana, bo = starting
        rule(tracker, "move-on")
        assert (ana.asked, bo.asked) == ("", "")
        assert rule(tracker, "answer", answer="10").json()["steps"] == []

    def test_a_player_goes_through_a_whole_check_without_waiting(self, tracker):
        number = tracker.fight("l5r", f"add Ana pc {RINGS}", f"add Bo pc {RINGS}")
        ana, bo = Phone(tracker, "Ana"), Phone(tracker, "Bo")
        tap(tracker, number, ("verb", "start"), dice="all")
        bo.answer("fire")
        assert "Tactics, Fire" in bo.asked
        bo.answer("ST S")
        bo.answer("1,2")
        assert (ana.asked, bo.asked) == ("What is Ana's stance?", "")
        ana.answer("air")
        ana.answer("successes=1")
        assert order(tracker, number) == "Bo 7, Ana 5"


class TestOtherRolls:
    @pytest.fixture
    def struck(self, tracker):
        lines = ("add Ana pc hd=3", "add Bo pc hd=3", "add Wolf damage=1", "start surprised=Ana,Bo")
        number = tracker.fight("glass-empires", *lines)
        phones = Phone(tracker, "Ana"), Phone(tracker, "Bo")
        step = {"text": "attack Wolf Ana force", "table_dice": "all"}
        tracker.api.post("/api/seats/steps", json=step).raise_for_status()
        return number, *phones

    def test_a_groups_saves_are_asked_together(self, tracker, struck):
        number, ana, bo = struck
        rule(tracker, "answer", answer="4 5")
        bo.answer("1 2")
        ana.answer("6 5")
        conditions = [tracker.creature(number, it)["conditions"] for it in ("Ana", "Bo")]
        assert ["panicked" in it for it in conditions] == [False, True]

    def test_none_is_asked_before_the_roll_that_it_hangs_on(self, struck):
        _, ana, bo = struck
        assert (ana.asked, bo.asked) == ("", "")


def test_moving_on_opens_the_game_masters_own_next_question(tracker, starting):
    step = str(desk(tracker)["steps"][0]["id"])
    assert '<dialog id="ask">' in tap(tracker, starting[0], ("desk.move-on", step))
