"""An attack's own options for each target, and changing one that has landed."""

from kit import do, play

from saveends.history import responses


def skirmish(*lines):
    return play("gamma-world", "add Rivet kind=pc hp=30", "add Eel hp=40 ac=15", *lines)


def test_options_can_differ_by_target():
    fight = skirmish("add Newt hp=40 ac=15")
    outcome = fight.do(
        "attack Rivet Eel,Newt bonus=5 hit=10 cover=no,superior half=yes,no extra=0,3 dice=15,15"
    )
    assert [it.total for it in outcome.rolls] == [20, 15]
    assert [fight[name].stats["hp"] for name in ("Eel", "Newt")] == [35, 27]


def test_an_amended_hit_that_now_misses_drops_its_damage():
    fight = skirmish('attack Rivet Eel bonus=5 hit="1d8+2; dazed" dice=10,4')
    do(fight, "amend bonus=-1")
    assert (fight["Eel"].stats["hp"], fight["Eel"].conditions) == (40, set())


def test_an_amended_miss_that_now_hits_rolls_its_damage():
    fight = skirmish("attack Rivet Eel bonus=5 hit=1d8+2 dice=9", "amend bonus=1 dice=4")
    assert fight["Eel"].stats["hp"] == 34


def test_offers_of_reactions_replay_the_last_step_once_however_many_there_are(monkeypatch):
    mend = 'immediate trigger="An ally takes damage" effect="The triggering ally regains 1 hp."'
    fight = play("gamma-world", "add Orc count=9 hp=20", f"ability foes Mend {mend}")
    fight.do("damage Orc1 3")
    replays, run = [], responses.run
    monkeypatch.setattr(responses, "run", lambda *it: replays.append(run(*it)))
    assert [it.who for it in fight.offers()] == [f"Orc{n}" for n in range(2, 10)]
    assert len(replays) == 1
    assert fight["Orc1"].stats["hp"] == 17
