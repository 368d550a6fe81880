"""Whatever is hidden never reaches a player's HTML, JSON or stream."""

import pytest

from saveends.store import Store

HEALTH = {
    "draw-steel": "stamina",
    "gamma-world": "hp",
    "glass-empires": "hp",
    "l5r": "endurance",
}


@pytest.fixture
def sent(tracker, events):
    """All that a player can get, as one text."""

    def everything():
        stranger, watch = tracker.stranger, tracker.watch
        with stranger.stream("GET", f"{watch}/events") as answer:
            streamed = next(events(answer))
        return "\n".join([stranger.get(watch).text, stranger.get(f"{watch}/json").text, streamed])

    return everything


@pytest.mark.parametrize("game", HEALTH)
def test_no_secret_reaches_a_player(tracker, sent, game):
    number = tracker.fight(
        game,
        f"add Kira kind=pc {HEALTH[game]}=4321",
        f"add Ogre {HEALTH[game]}=7919 speed=6007",
        f"add Turncoat kind=pc side=cultists {HEALTH[game]}=7907",
        "add Stalker hidden",
        "add Ghost kind=pc hidden",
        "add Shade count=2 kind=minion group=Umbra hidden",
        "start order=Stalker,Kira,Ogre",
        "apply prone Kira,Ogre from=Stalker until=end:Stalker,down:Shade1",
        'tag Kira,Ogre "cursed bloodline" hidden until=save',
        'tag Kira "marked by the stalker" until=save',
        'tag Kira "wet socks" from=Ghost',
        "damage Ogre 1013",
    )
    tracker.api.patch(f"/api/encounters/{number}", json={"name": "Betrayal"})
    secrets = (
        "stalker ghost shade umbra bloodline betrayal cultists 7919 7907 6906 6007 1013 malice"
    )
    for line in ("mode remind", "next", "next", "dismiss Stalker", "undo 2", "finish"):
        tracker.do(number, line)
        text = sent().lower()
        assert [word for word in secrets.split() if word in text] == [], line
        assert "4321" in text and "kira" in text


def test_a_hidden_source_is_left_out_of_a_condition_that_still_explains_itself(tracker, sent):
    tracker.fight(
        "draw-steel",
        *("add Kira kind=pc", "add Stalker hidden", "start order=Stalker,Kira"),
        *("apply frightened Kira", "apply grabbed Kira", "apply taunted Stalker from=Kira"),
    )
    seen = tracker.stranger.get(f"{tracker.watch}/json").json()
    assert seen["turn"] == []
    assert {"frightened", "grabbed"} <= {it["label"] for it in seen["order"][0]["effects"]}
    assert seen["heroes"][0]["speed"] == 0
    assert "Stalker" not in sent()


def test_a_visible_name_that_holds_a_hidden_one_is_no_secret(tracker, sent):
    tracker.fight(
        "draw-steel",
        *("add Kira kind=pc", 'add "Rat King"', "add Rat hidden", "start order=Kira"),
        'apply frightened Kira from="Rat King"',
    )
    assert "frightened of Rat King" in sent()


def test_a_squad_counts_only_those_in_sight(tracker):
    tracker.fight("draw-steel", "add Rat count=4 kind=minion", "set Rat1 hidden", "start order=Rat")
    assert [
        it["count"] for it in tracker.stranger.get(f"{tracker.watch}/json").json()["order"]
    ] == [3]


def test_a_squads_condition_says_how_many_have_it(tracker, sent):
    tracker.fight(
        "draw-steel", "add Rat count=3 kind=minion", "start order=Rat", "apply dazed Rat2"
    )
    assert "1 of 3" in sent()


@pytest.mark.parametrize("game", HEALTH)
def test_a_hidden_creatures_turn_is_nobodys_and_what_it_does_shows(tracker, sent, game):
    lines = ("add Kira kind=pc", "add Stalker hidden", "start order=Kira,Stalker")
    tracker.fight(game, *lines, "next", "apply prone Kira from=Stalker")
    seen = tracker.stranger.get(f"{tracker.watch}/json").json()
    assert (seen["turn"], seen["order"][0]["effects"][0]["label"]) == ([], "prone")
    assert [it["standing"] for it in seen["order"]] == ["done"]
    assert "Stalker" not in sent()


def test_players_cannot_tell_a_hidden_turn_from_the_pause_before_it(tracker, sent):
    lines = ("add Kira kind=pc", "add Stalker hidden", "start order=Kira,Stalker", "end")
    number = tracker.fight("draw-steel", *lines)
    before = sent()
    tracker.do(number, "turn Stalker")
    assert sent() == before


def test_a_creature_that_hides_on_its_own_turn_is_gone_at_once(tracker, sent):
    lines = ("add Kira kind=pc", "add Stalker", "start order=Stalker,Kira", "set Stalker hidden")
    tracker.fight("draw-steel", *lines)
    assert "Stalker" not in sent()


def test_a_secret_step_sends_nothing(tracker, events):
    number = tracker.fight("draw-steel", "add Kira kind=pc", "add Ogre stamina=60", "start order=K")
    with tracker.stranger.stream("GET", f"{tracker.watch}/events") as answer:
        tables = events(answer)
        next(tables)
        tracker.do(number, "add Stalker hidden", "damage Ogre 5", "malice +2", "tag Kira x hidden")
        tracker.do(number, "apply dazed Kira")
        assert "Dazed" in next(tables)


def test_players_follow_the_fight_being_played_and_not_one_being_prepared(tracker, sent, events):
    prepared = tracker.fight("gamma-world", "add Fern kind=pc", "add Dragon")
    assert "Fern" in sent() and "Dragon" not in sent()
    tracker.fight("l5r", "add Bandit", "start order=Bandit")
    tracker.do(prepared, "add Hydra")
    assert "Bandit" in sent() and "Hydra" not in sent()
    with tracker.stranger.stream("GET", f"{tracker.watch}/events") as answer:
        tables = events(answer)
        next(tables)
        with Store(tracker.folder) as terminal:
            terminal.open(prepared).do("start order=Fern")
        assert "Hydra" in next(tables)


def test_the_players_link_is_read_only(tracker):
    for path in (tracker.watch, f"{tracker.watch}/json"):
        assert tracker.stranger.post(path, json={"text": "next"}).status_code == 405


def test_renewing_the_link_cuts_off_the_old_one(tracker, events):
    number, old = tracker.fight("l5r", "add Jiro kind=pc"), tracker.watch
    with tracker.stranger.stream("GET", f"{old}/events") as answer:
        tables = events(answer)
        next(tables)
        tracker.api.post(f"/fights/{number}/share", json={"fields": [["renew", "yes"]]})
        assert list(tables) == []
    for path in (old, f"{old}/json", f"{old}/events"):
        assert tracker.stranger.get(path).status_code == 404
    assert "Jiro" in tracker.stranger.get(tracker.watch).text
