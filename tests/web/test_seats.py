"""Players who run their own heroes: taking a seat, acting, being asked, and being overruled."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from web.seating import Phone, desk, rule, tap

STATS = "might=2 agility=1 size=1M speed=5 stability=0"
STEEL = (
    f"add Ana pc stamina=30 {STATS}",
    f"add Bo pc stamina=30 {STATS}",
    f"add Ogre stamina=71 free-strike=4 {STATS}",
    'ability Ana Jab bonus=2 t1="1 damage" t2="5 damage" t3="9 damage"',
)
WARD = {
    "action": "triggered",
    "roll": "no",
    "aim": "One ally",
    "effect": "Trigger: The target takes damage.\nEffect: The target takes half the damage.",
}
WASTE = (
    "add Ana pc hp=30 ac=15 initiative=0 speed=6",
    "add Bo pc hp=30 ac=15 initiative=0",
    "add Toad hp=41 ac=17 initiative=0",
    'ability Ana Jab bonus=5 hit="1d6+2 damage"',
)
RINGS = "air=2 earth=2 fire=2 water=2 void=1 rank=1 stance=fire fitness=1 unarmed=1 hands=0 armor=0"
DOJO = (f"add Ana pc {RINGS} damage=2", f"add Thug {RINGS} items=sand")


def stat(tracker, number, name, key):
    return tracker.creature(number, name)["stats"][key]


def log(tracker, number):
    return tracker.api.get(f"/api/encounters/{number}/log?limit=500").json()["steps"]


@pytest.fixture
def steel(tracker):
    """The fight, and Ana's and Bo's phones, in Ana's turn."""
    number = tracker.fight("draw-steel", *STEEL, "start order=Ana,Ogre,Bo")
    return number, Phone(tracker, "Ana"), Phone(tracker, "Bo")


class TestTakingASeat:
    def test_grants_only_the_view_until_the_game_master_admits_it(self, tracker):
        tracker.fight("draw-steel", *STEEL, "start order=Ana")
        ana = Phone(tracker, "ana", admit=False)
        assert desk(tracker)["seats"] == [
            {"id": ana.id, "hero": "Ana", "admitted": False, "code": ana.code}
        ]
        state = ana.state
        assert (state["table"]["turn"], state["you"], state["log"]) == (["Ana"], None, [])
        assert [ana.send("next").status_code, ana.request("GET", "/log").status_code] == [403, 403]
        assert tracker.stranger.get("/api/seats", headers=bearer(ana)).status_code == 401

    def test_is_only_for_a_hero_in_sight_and_with_the_link(self, tracker):
        tracker.fight("draw-steel", *STEEL, "add Spy pc hidden", "start order=Ana")
        link = tracker.watch.rpartition("/")[2]

        def ask(hero, link=link):
            answer = tracker.stranger.post("/api/seat", json={"link": link, "hero": hero})
            return answer.status_code, answer.text.replace(hero, "")

        assert ask("Spy") == ask("Ogre") == ask("Xyz") and ask("Spy")[0] == 400
        assert ask("Ana", "guess")[0] == 404

    def test_a_second_phone_for_a_hero_takes_the_place_of_the_first(self, tracker, steel):
        again = Phone(tracker, "Ana")
        assert steel[1].request("GET").status_code == 401 and again.state["admitted"]

    def test_outlasts_a_restart_and_follows_its_hero_into_the_next_fight(self, tracker, steel):
        _, ana, _ = steel
        ana.do("use Ana Jab Ogre")
        tracker.stop()
        tracker.start()
        assert "Jab against Ogre" in ana.asked
        tracker.fight("draw-steel", "add Bo pc", "start order=Bo")
        assert ana.state["you"] is None and ana.send("next").status_code == 400
        tracker.fight("draw-steel", "add Ana pc", "add Imp", "start order=Ana")
        assert ana.do("next")["table"]["turn"] == ["Imp"]

    @pytest.mark.parametrize("other", ["Ana", "Cy"])
    def test_has_its_step_on_hold_while_the_phones_are_at_another_fight(
        self, tracker, steel, other
    ):
        number, ana, _ = steel
        ana.do("use Ana Jab Ogre")
        tracker.fight("draw-steel", f"add {other} pc", f"start order={other}")
        Phone(tracker, "Cy" if other == "Cy" else "Ana", admit=False)  # so the seating is written
        assert "Jab: Ogre is on hold" in ana.state["notice"] and not ana.asked
        tap(tracker, number, ("text", "damage Ogre 1"))
        assert "Jab against Ogre" in ana.asked and not ana.state["notice"]
        ana.answer("5 5").raise_for_status()
        assert stat(tracker, number, "Ogre", "stamina") == 65

    def test_gives_up_a_step_that_is_on_hold_by_beginning_another(self, tracker, steel):
        number, ana, _ = steel
        ana.do("use Ana Jab Ogre")
        tracker.fight("draw-steel", "add Ana pc", "add Imp", "start order=Ana")
        assert not ana.do("next")["notice"]
        tap(tracker, number, ("text", "damage Ogre 1"))
        assert ana.state["step"] is None

    def test_is_told_of_a_step_that_lapses(self, tracker, steel):
        number, ana, _ = steel
        ana.do("use Ana Jab Ogre")
        tap(tracker, number, ("text", "finish"))
        assert "Jab: Ogre did not happen" in ana.state["notice"]
        Phone(tracker, "Bo", admit=False)  # so the seating is written
        assert "Jab: Ogre did not happen" in ana.state["notice"]

    def test_ends_when_it_is_unseated_or_the_link_is_renewed(self, tracker, steel):
        number, ana, bo = steel
        tracker.api.delete(f"/api/seats/{ana.id}").raise_for_status()
        assert [ana.send("next").status_code, bo.request("GET").status_code] == [401, 200]
        tracker.api.post(f"/fights/{number}/share", json={"fields": [["renew", "yes"]]})
        assert bo.request("GET").status_code == 401 and desk(tracker)["seats"] == []


def bearer(phone):
    return {"Authorization": f"Bearer {phone.token}"}


class TestOnTheirTurn:
    def test_a_step_shows_who_took_it_and_can_be_undone(self, tracker, steel):
        number, ana, _ = steel
        ana.do("use Ana Jab Ogre dice=6,6")
        assert stat(tracker, number, "Ogre", "stamina") == 66
        assert log(tracker, number)[-1]["taken_by"] == "Ana"
        assert ana.log[-2:] == [
            "Ana, Jab against Ogre: [6 6] + 2 = 14: tier 2.",
            "Damage is dealt to Ogre.",
        ]
        tracker.do(number, "undo")
        assert ana.log[-1] == "Ana's turn."

    def test_the_turn_is_taken_only_between_turns_and_ended_only_by_its_owner(self, tracker):
        tracker.fight("draw-steel", *STEEL, "start dice=9")
        ana, bo = Phone(tracker, "Ana"), Phone(tracker, "Bo")
        assert bo.state["you"]["turn"] == {"verb": "turn", "label": "Take my turn", "barred": None}
        ana.do("turn Ana")
        assert [bo.send(it).status_code for it in ("turn Bo", "end", "turn Ana")] == [422, 422, 403]
        assert ana.send("next").status_code == 422  # It would pick for the table.
        ana.do("end")
        assert "Sides alternate" in bo.state["you"]["turn"]["barred"]

    def test_a_roll_binds_its_player_so_that_no_defense_can_be_felt_out(self, tracker):
        number = tracker.fight("gamma-world", *WASTE, "start order=Ana")
        ana = Phone(tracker, "Ana")
        question = ana.do("use Ana Jab Toad")["question"]["question"]
        assert question["target"] is None and ana.state["step"]["can_withdraw"]
        ana.answer("total=20")
        assert "1d6+2" in ana.asked and ana.request("DELETE", "/step").status_code == 403
        assert ana.send("use Ana Jab Toad total=19").status_code == 409
        assert ana.answer("7").status_code == 400
        ana.answer("4")
        assert stat(tracker, number, "Toad", "hp") == 35 and "17" not in " ".join(ana.log)

    def test_dice_that_were_rolled_here_stay_as_they_fell(self, tracker):
        number = tracker.fight("l5r", *DOJO, "set Ana fire=5 unarmed=4", "start order=Ana")
        ana = Phone(tracker, "Ana")
        ana.do("attack Ana Thug")
        question = ana.answer("roll").json()["question"]["question"]
        assert (question["target"], len(question["picks"])) == (2, 9)
        tracker.do(number, "roll 3d6")
        assert ana.answer("1,2,3,4,5,6").status_code == 400
        while ana.asked:
            ana.answer("1" if ana.state["question"]["question"]["picks"] else "roll")
        assert f"[{' '.join(question['picks'])}" in " ".join(ana.log)

    def test_a_result_is_asked_for_again_if_something_unknown_bears_on_it(self, tracker, steel):
        number, ana, _ = steel
        tracker.do(number, 'trait Ogre Blur "Strikes against the ogre take a bane."')
        preview = ana.request("POST", "/preview", json={"text": "use Ana Jab Ogre"}).json()
        question = ana.do("use Ana Jab Ogre total=17")["question"]["question"]
        assert "2d10+2" in preview["roll"]["text"] and "2d10:" in question["text"]
        assert question["reasons"] == []

    def test_a_foe_is_named_as_the_players_know_it(self, tracker):
        lines = ("add Rat count=3 stamina=9", "set Rat2 hidden", "start order=Ana")
        number, ana = tracker.fight("draw-steel", *STEEL, *lines), Phone(tracker, "Ana")
        assert {ana.send(f"use Ana Jab Rat{n}").status_code for n in (1, 2, 3)} == {400}
        ana.do('use Ana Jab "Rat B" tier=2')
        assert stat(tracker, number, "Rat3", "stamina") == 4 and "Rat3" not in str(ana.state)

    def test_resources_are_spent_freely_and_gained_by_leave(self, tracker, steel):
        number, ana, _ = steel
        tracker.do(number, "counter Ana grit 2", "tokens 1")
        assert ana.do("counter Ana grit -1", "tokens -1")["you"]["counters"]["grit"] == 1
        assert [ana.send(it).status_code for it in ("counter Ana grit 9", "tokens +1")] == [422] * 2

    def test_a_proviso_of_the_heros_own_can_be_vouched_for_afterwards(self, tracker, steel):
        number, ana, bo = steel
        tracker.do(
            number, 'trait Ana Sunlit "While in sunlight, your strikes deal an extra 3 damage."'
        )
        [offer] = ana.do("use Ana Jab Ogre tier=2")["you"]["offers"]
        assert offer["label"] == "Sunlit applies" and bo.send(offer=offer["id"]).status_code == 409
        assert ana.send(offer=offer["id"]).status_code == 200
        assert stat(tracker, number, "Ogre", "stamina") == 63

    def test_an_action_that_costs_nothing_needs_leave(self, steel):
        ana = steel[1]
        assert [
            ana.send(it).status_code for it in ("use Ana Jab Ogre granted", "recovery Ana")
        ] == [422] * 2
        assert ana.send("use Ana Jab Ogre action=none").status_code == 403

    @pytest.mark.parametrize("verb", ["dash", "disengage", "hide"])
    def test_a_cost_that_the_player_waives_needs_leave(self, tracker, verb):
        tracker.fight("dnd5e", "add Ana pc hp=20 dex=10", "start order=Ana")
        ana = Phone(tracker, "Ana")
        sent = [ana.send(f"{verb} Ana action={it}") for it in ("free", "reaction", "bonus")]
        assert [it.status_code for it in sent] == [422, 422, 200]

    def test_between_fights_a_phone_has_its_hero_as_the_party_does(self, tracker, steel):
        number, ana, _ = steel
        party = tracker.api.post("/api/parties", json={"encounter": number}).json()["id"]
        tracker.do(number, "set Ana recoveries=3")
        tracker.do(party, "set Ana speed=6")
        assert "between fights" in tracker.api.get(f"/fights/{number}").text
        assert ana.state["you"]["seen"]["speed"] == 6
        tracker.do(number, "finish")
        ana.do("recovery Ana")
        tracker.do(party, "respite", "damage Ana 1")
        assert [it["name"] for it in ana.state["table"]["order"]] == ["Ana", "Bo"]
        ana.do("recovery Ana")
        assert tracker.creature(party, "Ana")["stats"]["recoveries"] == 2
        assert tracker.creature(number, "Ana")["stats"]["recoveries"] == 2
        tracker.do(party, "undo 3")
        assert ana.state["table"]["phase"] == "finished"

    def test_an_unknown_verb_suggests_only_what_is_open(self, steel):
        for body in ({"text": "hel Ana 5"}, {"verb": "hel"}):
            assert '"heal"' not in steel[1].send(**body).json()["message"]

    def test_a_key_that_is_null_is_as_good_as_left_out(self, steel):
        assert steel[1].send("move Ana 1", offer=None, verb=None).status_code == 200


class TestOffTheirTurn:
    def test_the_game_masters_step_asks_a_save_on_its_heros_phone(self, tracker, steel):
        number, ana, bo = steel
        tracker.do(number, "apply slowed Ana until=save")
        assert "Asked on <b>Ana" in tap(tracker, number, ("verb", "next"), dice="none")
        assert "save against slowed" in ana.asked and not bo.asked
        assert ana.answer("9").json()["table"]["turn"] == ["Ogre"]
        assert log(tracker, number)[-1]["taken_by"] is None
        assert tracker.creature(number, "Ana")["conditions"] == []

    def test_moving_on_leaves_the_save_waiting_on_the_phone(self, tracker, steel):
        number, ana, _ = steel
        tracker.do(number, "apply slowed Ana until=save")
        tap(tracker, number, ("verb", "next"))
        tap(tracker, number, ("verb", "next"))
        state = ana.state
        assert state["table"]["turn"] == ["Ogre"] and state["question"] is None
        assert [it["text"] for it in state["you"]["badges"]] == ["Ana's save against slowed."]
        assert ana.send("resolve Ana skip").status_code == 422
        assert ana.do("resolve Ana dice=9")["you"]["seen"]["row"]["effects"] == []

    def test_the_game_master_can_answer_a_resistance_roll_for_a_phone(self, tracker):
        number, ana = tracker.fight("l5r", *DOJO, "start order=Thug"), Phone(tracker, "Ana")
        line = "inflict Thug Ana dazed how=sand range=1 successes=4"
        tracker.api.post("/api/seats/steps", json={"text": line}).raise_for_status()
        assert "resisting dazed" in ana.asked and desk(tracker)["steps"][0]["asked_of"] == "Ana"
        question = ana.state["question"]["id"]
        assert rule(tracker, "answer", answer="saved=no").json()["steps"] == []
        late = ana.request("POST", "/answers", json={"question": question, "answer": "saved=yes"})
        assert late.status_code == 409 and "dazed" in tracker.creature(number, "Ana")["conditions"]

    def test_a_foes_dc_is_not_told(self, tracker):
        lines = ("add Ana pc hp=20 wis=10", "add Hag", "start order=Ana")
        scare = "apply frightened Ana from=Hag until=save save=wis dc=77"
        tracker.fight("dnd5e", *lines, scare)
        ana = Phone(tracker, "Ana")
        told = [ana.do("next"), ana.answer("9").json()]
        assert "Wisdom" in told[0]["question"]["question"]["text"] and not told[1]["step"]
        assert "77" not in str([it | {"code": ""} for it in told])

    def test_a_foes_save_is_told_without_its_numbers(self, tracker):
        spark = 'ability Ana Spark save=dex dc=13 fail="4 damage"'
        tracker.fight("dnd5e", "add Ana pc", "add Hag hp=30 dex=19", spark, "start order=Ana")
        ana = Phone(tracker, "Ana")
        assert ana.do("use Ana Spark Hag")["step"]["waits_for"] == "the table"
        rule(tracker, "answer", answer="17")
        assert ana.log[-2:] == ["Ana uses Spark on Hag (action).", "Hag makes its roll."]

    def test_a_reaction_is_offered_for_one_blow(self, tracker, steel):
        number, ana, bo = steel
        tracker.send(number, verb="ability", who=["Bo"], name="Ward", options=WARD)
        tracker.do(number, "next", 'hit Ana "10 damage"')
        [offer] = bo.state["you"]["offers"]
        assert offer["label"] == "Ward" and ana.state["you"]["offers"] == []
        tracker.do(number, "damage Ana 4")
        assert bo.send(offer=offer["id"]).status_code == 409
        tracker.do(number, "undo")
        assert bo.send(offer=offer["id"]).status_code == 200
        assert stat(tracker, number, "Ana", "stamina") == 25
        assert bo.send("react Bo Ward").status_code == 422

    @pytest.mark.parametrize(("hp", "left"), [(20, 12), (5, 0)])
    def test_shield_is_offered_to_a_hero_who_is_hit(self, tracker, hp, left):
        heroes = (f"add Ana pc hp={hp} ac=13", "add Bo pc hp=20 ac=13 casts=no")
        number = tracker.fight("dnd5e", *heroes, "add Hag attacks=5", "start order=Hag")
        ana, bo = Phone(tracker, "Ana"), Phone(tracker, "Bo")
        for blow in ("Ana dice=2", "Bo dice=12"):
            tracker.do(number, f"attack Hag {blow} bonus=3 hit=8")
            assert ana.state["you"]["offers"] == bo.state["you"]["offers"] == []
        tracker.do(number, "attack Hag Ana bonus=3 hit=8 dice=12")
        [offer] = ana.state["you"]["offers"]
        assert (offer["label"], stat(tracker, number, "Ana", "hp")) == ("Shield", left)
        assert ana.send(offer=offer["id"]).status_code == 200
        assert stat(tracker, number, "Ana", "hp") == hp
        tracker.do(number, "attack Hag Ana bonus=3 hit=1 dice=19")
        assert ana.state["you"]["offers"] == []


class TestTheGameMaster:
    def test_can_have_steps_wait_for_a_tap(self, tracker, steel):
        number, ana, _ = steel
        tracker.api.patch("/api/seats", json={"confirm": True})
        assert ana.do("use Ana Jab Ogre tier=3")["step"]["waits_for"] == "the table"
        assert "Ogre takes 9 damage: 62 Stamina left." in desk(tracker)["steps"][0]["lines"]
        rule(tracker, "decline")
        assert ana.state["notice"] == "The game master said no to Jab: Ogre."
        ana.do("use Ana Jab Ogre tier=2")
        assert stat(tracker, number, "Ogre", "stamina") == 71
        rule(tracker, "allow")
        assert stat(tracker, number, "Ogre", "stamina") == 66

    def test_is_sent_a_refusal_as_a_request(self, tracker, steel):
        number, _, bo = steel
        assert bo.send("defend Bo").json()["message"] == "It is not Bo's turn."
        assert bo.send("defend Bo", request=True).json()["step"]["can_withdraw"]
        assert bo.send("set Bo stamina=99", request=True).status_code == 403
        assert desk(tracker)["steps"][0]["says"] == "It is not Bo's turn."
        rule(tracker, "allow")
        assert tracker.creature(number, "Bo")["conditions"] == ["defending"]

    def test_is_asked_the_questions_about_a_foe(self, tracker):
        number = tracker.fight("gamma-world", *WASTE, "add Bot", "start order=Ana")
        ana = Phone(tracker, "Ana")
        state = ana.do("use Ana Jab Bot dice=2")
        assert state["question"] is None and state["step"]["waits_for"] == "the table"
        assert desk(tracker)["steps"][0]["says"] == "What is Bot's AC?"
        rule(tracker, "answer", answer=14)
        assert ana.log[-1].endswith("[2] + 5 = 7: miss.")
        assert stat(tracker, number, "Bot", "ac") == 14

    def test_approves_a_result_in_the_players_own_words(self, tracker, steel):
        number, ana, _ = steel
        ana.do("attack Ana Ogre tier=2")
        ana.answer("60 damage")
        assert desk(tracker)["steps"][0]["waits_for"] == "approval"
        assert stat(tracker, number, "Ogre", "stamina") == 71

    def test_keeps_a_half_answered_question_through_a_players_step(self, tracker, steel):
        number, ana, _ = steel
        begun = tracker.state(number)["revision"]
        fields = [("text", "roll 1d6"), ("reply.dice.first", "4")]
        ana.do("move Ana 2")
        stale = tracker.api.post(f"/fights/{number}/do", json={"fields": fields, "revision": begun})
        assert stale.status_code == 409
        tap(tracker, number, *fields, ("answering", "yes"), revision=begun)
        assert log(tracker, number)[-1]["command"] == "roll 1d6"

    def test_passing_the_turn_first_leaves_nothing_for_a_held_end_to_do(self, tracker, steel):
        number, ana, _ = steel
        tracker.api.patch("/api/seats", json={"confirm": True})
        ana.do("next")
        tracker.do(number, "next")
        assert desk(tracker)["steps"] == [] and ana.state["step"] is None


class TestEachTakesEffectOnce:
    def test_a_retry(self, tracker, steel):
        number, ana, _ = steel
        tracker.do(number, "counter Ana grit 5")
        sent = [ana.send("counter Ana grit -1", {"Idempotency-Key": "k"}) for _ in range(2)]
        assert sent[0].text == sent[1].text and stat(tracker, number, "Ana", "grit") == 4

    def test_a_double_tap_and_two_players_at_once(self, tracker, steel):
        number, ana, bo = steel
        tracker.do(number, "tokens 9")
        with ThreadPoolExecutor(4) as threads:
            sent = threads.map(lambda it: it.send("tokens -1", revision=0), [ana, bo] * 2)
        assert sorted(it.status_code for it in sent) == [200, 200, 409, 409]
        assert tracker.state(number)["status"]["Hero tokens"] == "7"

    def test_two_players_who_both_take_the_turn(self, tracker):
        tracker.fight("draw-steel", *STEEL, "start dice=9")
        phones = {name: Phone(tracker, name) for name in ("Ana", "Bo")}
        with ThreadPoolExecutor(2) as threads:
            sent = threads.map(lambda name: phones[name].send(f"turn {name}"), phones)
        assert sorted(it.status_code for it in sent) == [200, 422]


class TestLimits:
    def test_of_size(self, steel):
        assert steel[1].send("move Ana 1" + " " * 9000).status_code == 413

    @pytest.mark.parametrize(
        "body, says", [("[" * 3000 + "]" * 3000, "nested"), ("", "body")], ids=["deep", "none"]
    )
    def test_a_body_that_cannot_be_read_is_a_mistake(self, steel, body, says):
        answer = steel[1].request(
            "POST", "/commands", {"Content-Type": "application/json"}, content=body
        )
        assert answer.status_code == 400 and says in answer.json()["message"]

    def test_of_rate_fall_on_one_seat_alone(self, steel, monkeypatch):
        _, ana, bo = steel
        monkeypatch.setattr("saveends.web.seats.access.monotonic", lambda: 1e9)
        answers = [ana.request("GET") for _ in range(62)]
        assert (answers[0].status_code, answers[-1].status_code) == (200, 429)
        assert "retry-after" in answers[-1].headers and bo.state["admitted"]

    def test_the_page_takes_no_line_flip_or_force(self, tracker, steel):
        number, ana, _ = steel
        steps, path = len(log(tracker, number)), f"{tracker.watch}/seat/do"
        for fields in (
            [("text", "damage Ogre 5")],
            [("flip", "0.0")],
            [("verb", "undo")],
            [("desk.admit", "1")],
            [("verb", "defend"), ("options.who", "Ana"), ("force", "yes")],
            [("verb", "defend"), ("options.who", "Bo")],
        ):
            cookie = {"Cookie": f"saveends-seat={ana.token}"}
            answer = tracker.stranger.post(path, json={"fields": fields}, headers=cookie)
            assert answer.status_code == 403, fields
        assert len(log(tracker, number)) == steps
