"""What causes panic, what it does, and when it ends."""

import pytest
from kit import do, play, refused


def road(*lines):
    cast = ("add Isa kind=pc hd=3 level=2", "add Imp count=3 hd=2 level=0")
    return play("glass-empires", *cast, *lines)


def savers(outcome):
    return [it.who for it in outcome.rolls if "panic" in it.what]


def panicked(fight):
    return {it.name for it in fight if "panicked" in it.conditions}


def test_a_groups_first_harm_makes_all_save_in_the_order_added_against_the_striker():
    fight = road("start order=Isa,Imp3,Imp2,Imp1")
    assert savers(do(fight, "attack Isa Imp2 total=9,7,8,6")) == ["Imp1", "Imp2", "Imp3"]
    assert panicked(fight) == {"Imp3"}
    assert fight["Imp3"].chips[0].source == "Isa"


def test_a_group_saves_once_until_a_fight_starts_or_finishes():
    fight, strike = road("set Imp1 hp=50 max-hp=50"), "attack Isa Imp1 total=9"
    for reset in ("start order=Isa", "finish"):
        do(fight, f"{strike} saved=yes,yes,yes")
        assert not savers(do(fight, f"{strike} force"))
        do(fight, reset)
    assert savers(do(fight, f"{strike} saved=yes,yes,yes"))


def test_a_named_group_stands_apart_from_its_side():
    fight = road("set Imp1,Imp3 group=scouts")
    assert savers(do(fight, "attack Isa Imp3 total=9,9,9")) == ["Imp1", "Imp3"]
    assert savers(do(fight, "attack Isa Imp2 total=9,9")) == ["Imp2"]


def test_an_allys_strike_and_an_announced_hit_both_count():
    assert len(savers(do(road(), "attack Imp1 Imp2 total=9,9,9,9"))) == 3
    assert len(savers(do(road("start", "next"), "hit Imp2 1 total=9,9,9"))) == 3


@pytest.mark.parametrize(
    "line", ["damage Imp1 1", "attack Isa Imp1 total=5", "attack Isa Imp1 damage=1 total=7"]
)
def test_only_a_strike_that_does_harm_shakes_the_group(line):
    fight = road(line)
    assert len(savers(do(fight, "attack Isa Imp2 total=9,9,9,9"))) == 3


def test_a_strike_that_kills_still_shakes_the_rest():
    assert savers(do(road(), "attack Isa Imp1 damage=30 total=9,9,9")) == ["Imp2", "Imp3"]


def test_the_panicked_the_immune_and_the_unconscious_do_not_save():
    fight = road("apply panicked Imp1", "set Imp2 immune=panicked", "down Imp3")
    assert not savers(do(fight, "attack Isa Imp1 total=9"))
    assert str(do(fight, "panic Imp1,Imp2,Imp3 cause=trample")).count("no Save") == 3


def test_the_victims_half_hp_save_comes_after_the_groups():
    outcome = do(road(), "attack Isa Imp1 damage=4 total=9,9,9,9,9")
    assert savers(outcome) == ["Imp1", "Imp2", "Imp3", "Imp1"]


def test_a_victim_that_has_just_panicked_makes_no_half_hp_save():
    assert len(savers(do(road(), "attack Isa Imp1 damage=4 total=9,3,9,9"))) == 3


def test_half_hp_is_saved_against_each_time_it_is_passed():
    fight = road("set Isa hp=9 max-hp=9", "damage Isa 4")
    assert savers(do(fight, "damage Isa 1 total=7")) == ["Isa"]
    do(fight, "damage Isa 1", "heal Isa 2", "damage Isa 1 total=6")
    assert panicked(fight) == {"Isa"}


@pytest.mark.parametrize("cause", ["trample", "spectacle"])
def test_a_charge_or_a_spectacle_calls_for_a_save(cause):
    assert panicked(road(f"panic Isa,Imp1 cause={cause} total=7,6")) == {"Imp1"}


def test_a_spell_frightens_only_those_of_fewer_hd_whatever_their_level():
    assert savers(do(road(), "panic Isa,Imp1 cause=spell hd=3 total=9")) == ["Imp1"]
    assert savers(do(road(), "panic Isa cause=spell hd=4 total=9")) == ["Isa"]


def test_saves_against_panic_wait_as_badges_in_remind_mode():
    fight = road("mode remind", "start", "next", "hit Imp1 1")
    assert all(fight[f"Imp{n}"].badges for n in (1, 2, 3))
    do(fight, "down Imp3", "save Imp1,Imp2,Imp3 saved=yes,no")
    assert panicked(fight) == {"Imp2"}
    assert fight["Imp2"].chips[0].source == "Isa"


def test_a_panicked_npc_flees_and_its_turn_says_so():
    fight = road("start", "next", "apply panicked Imp1")
    assert "flee from Isa" in str(do(fight, "next"))
    for line in ("attack Imp1 Imp2", "hit Isa 1", "move Imp1 5 toward=Isa"):
        assert "panicked" in refused(fight, line)
    assert "moves" in str(do(fight, "move Imp1 25 toward=Imp2"))


def test_a_panicked_npc_may_shove_but_not_grapple():
    fight = road("apply panicked Imp1 from=Isa")
    assert "panicked" in refused(fight, "grapple Imp1 Isa")
    assert "shoved" in str(do(fight, "shove Imp1 Isa total=9"))


def test_a_panicked_pc_fights_on():
    fight = road("apply panicked Isa from=Imp1", "move Isa 5 toward=Imp1")
    assert do(fight, "attack Isa Imp1 total=3").rolls


def test_only_a_panicked_pc_takes_double_damage():
    fight = road("apply panicked Isa,Imp1", "damage Isa,Imp1 3 type=acid")
    assert (fight["Isa"].stats["hp"], fight["Imp1"].stats["hp"]) == (14, 5)


def test_panic_doubles_a_failed_mortality_save():
    assert road("apply panicked Isa", "down Isa", "start", "next total=4")["Isa"].stats["hp"] == -2


@pytest.mark.parametrize(
    ("line", "ending"),
    [
        ("apply burning Isa until=5m", "for 10m"),
        ("apply prone Isa until=rounds:2", "for 4 more of Isa's turns"),
        ("apply prone Isa until=eot", "until the end of Isa's next turn"),
        ("apply concentration Isa until=5m", "for 5m"),
        ("tag Isa blessed until=5m", "for 5m"),
        ("apply prone Imp1 until=5m", "for 5m"),
    ],
)
def test_panic_doubles_a_pcs_timed_conditions_but_not_concentration(line, ending):
    fight = road("apply panicked Isa,Imp1", line)
    assert fight[line.split()[2] if "apply" in line else "Isa"].chips[-1].ending == ending


def test_a_second_panic_does_not_lengthen_the_first():
    assert not panicked(road("apply panicked Isa", "wait 30m", "apply panicked Isa", "wait 30m"))


def test_a_pcs_card_leaves_other_doubling_to_the_table():
    fight = road("apply panicked Isa,Imp1")
    assert "table's call" in " ".join(map(str, fight["Isa"].card.rolls))
    assert not fight["Imp1"].card.rolls


def test_panic_gained_in_a_fight_ends_with_it():
    assert not panicked(road("start", "next", "panic Imp1 total=3", "finish"))


def test_panic_gained_outside_a_fight_lasts_an_hour_through_any_fight():
    fight = road("panic Imp1 from=Isa total=3", "start", "next", "finish", "wait 59m")
    assert "panicked" in refused(fight, "move Imp1 5 toward=Isa")
    do(fight, "wait 1m")
    assert not panicked(fight)
