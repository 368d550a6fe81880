"""An attack's own options for each target, and changing one that has landed."""

from kit import do, play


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
