"""What follows from a power: aftereffects, failed saves, secondary attacks and sustaining."""

import pytest
from kit import do, play, refused, worded

from saveends.basics.errors import InvalidCommand
from saveends.importers import import_data

SHEET = "hp=50 ac=10 fortitude=10 reflex=10 will=10"


def marsh(*lines):
    """It is the toad's turn, and then Ash's."""
    cast = (f"add Toad {SHEET}", f"add Ash pc {SHEET}", "start order=Toad,Ash")
    return play("gamma-world", *cast, *lines)


def hp(fight):
    return fight["Ash"].stats["hp"]


@pytest.fixture(params=['hit Ash "{}"', 'effect Ash "{}"'])
def suffering(request):
    """Ash has this, from a hit or from `effect`, and it is her turn."""
    return lambda text: marsh(request.param.format(text), "next")


class TestSequels:
    @pytest.mark.parametrize(
        ("sequel", "chip"),
        [
            ("slowed (save ends)", "slowed (save ends)"),
            ("ongoing 5 fire damage (save ends)", "taking ongoing 5 fire damage (save ends)"),
            ("the target takes a -2 penalty to AC (save ends)", "-2 penalty to AC (save ends)"),
            ("slowed until the end of its next turn", "slowed (until the end of Ash's next turn)"),
        ],
    )
    def test_an_aftereffect_is_any_result(self, suffering, sequel, chip):
        fight = suffering(f"dazed (save ends). Aftereffect: {sequel}")
        fight.do("next saved=yes")
        assert [it.lower() for it in worded(fight["Ash"].chips)] == [chip.lower()]

    def test_the_end_of_the_fight_brings_no_aftereffect(self, suffering):
        fight = suffering("dazed (save ends); aftereffect: 5 damage")
        fight.do("finish")
        assert hp(fight) == 50

    def test_failed_saves_worsen_it_by_stages_and_the_aftereffect_waits(self, suffering):
        fight = suffering(
            "slowed (save ends). First Failed Saving Throw: The target is dazed instead of slowed"
            " (save ends). Second Failed Saving Throw: stunned. Aftereffect: 5 damage"
        )
        stages = []
        for saved in ("no", "no", "no", "yes"):
            do(fight, f"next saved={saved}", "next")
            stages.append((*fight["Ash"].conditions, hp(fight)))
        assert stages == [("dazed", 50), ("stunned", 50), ("stunned", 50), (45,)]

    @pytest.mark.parametrize(("which", "left"), [("Each", 44), ("First", 47)])
    def test_damage_on_a_failed_save_leaves_the_effect_on(self, suffering, which, left):
        fight = suffering(f"slowed (save ends). {which} failed save: The target takes 3 damage")
        do(fight, "save Ash saved=no", "next saved=no", "next", "next saved=no")
        assert (hp(fight), "slowed" in fight["Ash"].conditions) == (left, True)

    def test_the_same_power_twice_is_one_effect(self):
        line = 'effect Ash "dazed (save ends); aftereffect: 5 damage"'
        assert len(marsh(line, line)["Ash"].chips) == 1

    def test_an_unread_aftereffect_of_a_hit_is_shown_when_it_comes(self):
        fight = marsh('hit Ash "dazed (save ends); aftereffect: it smells of pond"', "next")
        assert "For the table to apply: Ash: it smells" in str(fight.do("next saved=yes"))

    def test_effect_refuses_an_unread_aftereffect(self):
        with pytest.raises(InvalidCommand, match="smells"):
            marsh('effect Ash "dazed (save ends); aftereffect: it smells of pond"')


@pytest.mark.parametrize(
    ("line", "left"),
    [
        ("set Ash resist=fire:5", 40),
        ("set Ash resist=fire:5,cold:2", 42),
        ("set Ash resist=fire:5,all:3", 43),
        ("set Ash vulnerable=cold:5", 35),
        ('trait Ash Coat "immune to fire damage"', 40),
        ('trait Ash Coat "immune to fire damage. immune to cold damage"', 50),
    ],
)
@pytest.mark.parametrize("text", ["10 fire and cold damage", "ongoing 10 fire and cold damage"])
def test_damage_of_two_types_is_stopped_only_by_a_defense_against_both(line, text, left):
    assert hp(marsh(line, f'hit Ash "{text}"', "next")) == left


@pytest.mark.parametrize(("text", "totals"), [("skill", [8, 8]), ("Stealth", [8, 10])])
def test_a_penalty_to_checks_spares_attacks(text, totals):
    fight = marsh(f'effect Toad "-2 to {text} checks"')
    checks = [fight.do(f"check Toad {it} bonus=0 dice=10") for it in ("stealth", "nature")]
    assert [it.rolls[0].total for it in checks] == totals
    assert fight.do("attack Toad Ash bonus=0 dice=10").rolls[0].total == 10


BLOCK = """Bog Toad   Level 2 Brute
HP 40; AC 14, Fortitude 14, Reflex 12, Will 12
STANDARD ACTIONS
Tongue ✦ At-Will
Attack: Melee 2 (one creature); +5 vs. AC
Hit: 3 damage, and the toad makes a secondary attack against the same target.
{}Secondary Attack: +3 vs. Fortitude
Hit: The target is slowed (save ends).
Reek ✦ Encounter
Effect: The burst creates a zone that lasts until the end of the toad's next turn. Any enemy that
starts its turn in the zone takes 2 poison damage.
Sustain Minor: The zone persists until the end of the toad's next turn.
Stare ✦ At-Will
Attack: Ranged 5 (one creature); +3 vs. Will
Hit: The target is immobilized until the end of the toad's next turn.
Sustain Move: The effect persists, and the target takes 1 psychic damage.
"""


def bog(aside=""):
    fight = play("gamma-world", f"add Ash pc {SHEET}")
    import_data(fight, BLOCK.format(aside).encode(), "toad.txt")
    do(fight, 'add "Bog Toad"', "start order=Bog,Ash")
    return fight


class TestPrintedPowers:
    def test_a_secondary_attack_follows_a_hit_and_counts_in_the_odds(self):
        fight = bog()
        assert float(fight.preview("use Bog Tongue Ash").lands["Ash: slowed"]) == pytest.approx(
            0.56
        )
        assert len(fight.rehearse("use Bog Tongue Ash dice=2").rolls) == 1
        fight.do("use Bog Tongue Ash dice=10,10")
        assert (hp(fight), "slowed" in fight["Ash"].conditions) == (47, True)

    def test_one_with_another_target_is_the_tables_to_aim(self):
        fight = bog("Secondary Target: One other creature\n")
        assert "For the table" in str(fight.do("use Bog Tongue Ash dice=10"))
        fight.do('use Bog "Tongue (secondary attack)" Ash dice=10')
        assert "slowed" in fight["Ash"].conditions

    def test_a_zone_lasts_only_while_it_is_sustained(self):
        fight = bog()
        do(fight, "use Bog Reek", "enter Ash Reek", "next", "next", 'use Bog "Reek sustain"')
        do(fight, *["next"] * 4)
        assert (hp(fight), fight["Ash"].chips) == (46, [])
        assert "left to sustain" in refused(fight, 'use Bog "Reek sustain"')

    def test_sustaining_keeps_a_condition_and_does_the_rest(self):
        fight = bog()
        do(
            fight,
            "use Bog Stare Ash dice=10",
            "next",
            "next",
            'use Bog "Stare sustain" Ash',
            "next",
        )
        assert (hp(fight), "immobilized" in fight["Ash"].conditions) == (49, True)

    def test_a_zone_ends_with_its_makers_death(self):
        fight = bog()
        do(fight, "use Bog Reek", "enter Ash Reek", "damage Bog 40")
        assert fight["Ash"].chips == []
