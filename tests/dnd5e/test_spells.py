"""Concentration, and the ready-made effects."""

import pytest
from dnd5e.dungeon import ROUND, battle, has, lean, scene, stat, swing
from kit import do, play, refused, roll

from saveends.basics.errors import InvalidCommand

each = pytest.mark.parametrize
MISS = "attack Hale Lug bonus=0 dice=2"


class TestConcentration:
    @each(
        "line",
        [
            "cast Lug bless Odile",
            "apply concentration Lug",
            "apply prone,blinded Odile from=Lug concentration",
        ],
    )
    def test_starting_one_ends_the_last(self, line):
        fight = scene("cast Lug bless Hale", line)
        assert (has(fight, "Hale"), has(fight, "Lug")) == (set(), {"concentration"})

    @each(("damage", "dc"), [(1, 10), (21, 10), (23, 11), (60, 30), (79, 30)])
    def test_damage_forces_a_constitution_save_at_half_from_10_to_30(self, damage, dc):
        assert roll(scene("apply concentration Lug"), f"damage Lug {damage} dice=5").target == dc

    def test_is_one_save_a_hit_after_resistance_with_temporary_hit_points_counted(self):
        fight = scene("apply concentration Lug", "set Lug resist=fire", "temp Lug 50")
        rolls = fight.do(
            'attack Hale Lug hit="20 fire damage plus 16 cold damage" dice=19,13'
        ).rolls
        assert [(it.target, it.result) for it in rolls[1:]] == [(13, "success")]

    def test_needs_no_save_for_no_damage_or_if_it_drops(self):
        fight = scene("cast Odile bless Hale", "set Odile immune=fire", "damage Odile 9 type=fire")
        assert "bless" in has(fight, "Hale")
        fight.do("damage Odile 20")
        assert not has(fight, "Hale")

    @each("line", ["damage Lug 1 dice=9", "down Lug", "remove concentration Lug", "dismiss Lug"])
    def test_takes_all_that_hangs_on_it_when_it_ends(self, line):
        fight = scene("cast Lug bless Hale,Odile", "apply deafened Hale from=Lug", line)
        assert (has(fight, "Hale"), has(fight, "Odile")) == ({"deafened"}, set())

    def test_ends_with_its_last_effect(self):
        fight = scene("cast Lug bless Hale,Odile", "remove bless Hale")
        assert "concentration" in has(fight, "Lug")
        fight.do("damage Odile 99")
        assert not has(fight, "Lug")

    def test_ends_if_every_target_saves(self):
        assert not has(scene("cast Odile bane Hale,Lug dc=5 dice=9,9"), "Odile")

    @each(
        "lines",
        [["web Lug dc=5 dice=9"], ["hex Lug", "down Lug"], ["hunters-mark Lug", "down Lug"]],
    )
    def test_outlasts_its_effects_for_a_web_a_hex_or_a_mark_but_not_the_hour(self, lines):
        fight = scene(f"cast Odile {lines[0]}", *lines[1:], "wait 59m")
        assert has(fight, "Odile") == {"concentration"}
        fight.do("wait 1m")
        assert not has(fight, "Odile")

    def test_holds_what_an_attack_imposes_but_for_prone(self):
        fight = scene(
            'attack Odile Lug save=str dc=15 fail="restrained; prone" concentration dice=2'
        )
        fight.do("remove concentration Odile")
        assert has(fight, "Lug") == {"prone"}

    def test_goes_with_the_party_into_the_next_fight(self):
        fight = play("dnd5e", "add Rat", "apply prone Rat")
        fight.add_party(scene("cast Odile hex Hale", "cast Hale bless Odile"))
        fight.do("remove concentration Odile")
        assert (has(fight, "Hale"), has(fight, "Odile")) == ({"concentration"}, {"bless"})

    def test_its_save_can_be_left_for_later(self):
        fight = scene("cast Lug bless Hale", "damage Lug 24 saved=later")
        assert roll(fight, "save Lug dice=11").target == 12
        assert not has(fight, "Hale")


def test_bless_and_bane_bear_on_attacks_and_saves_and_not_on_checks():
    fight = scene("cast Odile bless Hale", "cast Hale bane Lug dc=11 dice=10")
    lines = ("attack Hale Lug bonus=0 dice=5,2", "save Lug dex dice=5,2", "check Lug dex dice=5")
    assert [roll(fight, it).total for it in lines] == [7, 3, 5]


@each(
    ("spell", "total"),
    [
        ("bane", 11),
        ("hold-person", 12),
        ("slow", 12),
        ("sleep", 12),
        ("web", 13),
        ("faerie-fire", 13),
    ],
)
def test_its_named_save_avoids_a_spell(spell, total):
    fight = scene("set Lug cha=12 wis=14 dex=16")
    assert roll(fight, f"cast Odile {spell} Lug dc={total} dice=10").total == total
    assert not has(fight, "Lug")


@each(
    "spell", ["bane Lug dc=9", "hold-person Lug dc=9", "haste Lug", "hunters-mark Lug", "hex Lug"]
)
def test_some_spells_must_see_their_target(spell):
    assert "invisible" in refused(scene("apply invisible Lug"), f"cast Odile {spell}")


def test_hold_person_paralyzes_only_a_humanoid_until_it_saves():
    assert "humanoid" in refused(scene("set Lug type=giant"), "cast Odile hold-person Lug dc=12")
    fight = battle("cast Hale hold-person Lug dc=12 dice=2", "next", "next", "next dice=11")
    assert "paralyzed" in has(fight, "Lug")
    do(fight, "next", "next", "next dice=12")
    assert not has(fight, "Lug") | has(fight, "Hale")


class TestHaste:
    def hasted(self, *lines):
        return scene("cast Odile haste Hale", "start order=Hale,Odile,Lug", *lines)

    def test_doubles_speed_and_helps_ac_and_dexterity_saves(self):
        fight = self.hasted()
        assert (stat(fight, "Hale", "speed"), stat(fight, "Hale", "ac")) == (60, 19)
        assert lean(fight, "save Hale dex") == 1

    @each(
        "lines",
        [
            [MISS] * 3,
            [MISS, MISS, "dash Hale"],
            ["disengage Hale", MISS, MISS],
            [MISS, "dodge Hale"],
        ],
    )
    def test_has_an_extra_action_for_one_attack_dash_or_disengage(self, lines):
        assert "action" in refused(self.hasted(*lines), MISS)

    @each("lines", [["dodge Hale"], [MISS, MISS]])
    def test_has_it_for_nothing_else(self, lines):
        assert "action" in refused(self.hasted(*lines), "cast Hale bless")

    def test_leaves_it_incapacitated_at_speed_0_to_the_end_of_its_next_turn(self):
        fight = self.hasted("remove concentration Odile", *ROUND)
        assert "incapacitated" in has(fight, "Hale") and stat(fight, "Hale", "speed") == 0
        fight.do("next")
        assert not has(fight, "Hale")


class TestSlow:
    def slowed(self, *lines):
        return scene("cast Odile slow Hale dc=15 dice=2", "start order=Hale,Odile,Lug", *lines)

    def test_halves_speed_and_takes_2_off_ac_and_dexterity_saves(self):
        fight = self.slowed()
        assert (stat(fight, "Hale", "speed"), stat(fight, "Hale", "ac")) == (15, 15)
        assert roll(fight, "save Hale dex dice=10").total == 8

    @each(
        ("first", "second"),
        [
            ("move Hale 5", "act Hale reaction"),
            ("act Hale bonus", MISS),
            (MISS, "act Hale bonus"),
            (MISS, MISS),
        ],
    )
    def test_allows_no_reaction_and_one_action_of_one_attack(self, first, second):
        assert "slow" in refused(self.slowed(first), second)

    def test_ends_on_a_repeated_save(self):
        assert not has(self.slowed("next dice=15"), "Hale")


def test_faerie_fire_leaves_nothing_of_invisible():
    fight = scene(
        "apply invisible Hale", "cast Odile faerie-fire Hale dc=15 dice=2", "cast Lug hex Hale"
    )
    assert (swing(fight), swing(fight, who="Lug", target="Hale"), lean(fight, "start")) == (0, 1, 0)


@each(("spell", "kind"), [("hunters-mark", "force"), ("hex", "necrotic")])
def test_a_mark_is_a_bonus_action_and_adds_1d6_to_its_casters_attacks_alone(spell, kind):
    fight = battle(f"cast Hale {spell} Lug", f"set Lug vulnerable={kind}")
    assert "bonus" in refused(fight, "act Hale bonus")
    do(fight, 'attack Hale Lug hit="1 fire damage" dice=19,3', "finish")
    do(
        fight,
        'attack Odile Lug hit="1 damage" dice=19',
        'attack Hale Lug save=dex dc=9 fail="1 damage" dice=1',
    )
    assert stat(fight, "Lug") == 80 - 7 - 1 - 1


def test_hex_hinders_the_checks_of_one_ability():
    fight = scene("cast Odile hex Lug ability=wis")
    lines = ("check Lug insight", "check Lug athletics", "save Lug wis")
    assert [lean(fight, it) for it in lines] == [-1, 0, 0]


def test_a_web_is_escaped_by_athletics_alone_at_its_dc():
    fight = scene("cast Hale web Odile dc=12 dice=2")
    assert (it := roll(fight, "escape Odile dice=12")).total == 11 and it.target == 12
    assert "restrained" in has(fight, "Odile")


class TestSleep:
    def drowsy(self, *lines):
        return battle("cast Hale sleep Lug dc=12 dice=2", "next", "next", *lines)

    def test_ends_on_its_one_repeated_save(self):
        assert not has(self.drowsy("next dice=12"), "Lug")

    def test_deepens_on_a_failure_and_still_hangs_on_its_caster(self):
        fight = self.drowsy("next dice=11", *ROUND)
        assert has(fight, "Lug") >= {"sleep", "unconscious"}
        fight.do("remove concentration Hale")
        assert has(fight, "Lug") == {"prone"}

    def test_ends_with_damage(self):
        assert not has(self.drowsy("damage Lug 1"), "Lug")

    def test_is_barred_by_immunity_to_exhaustion(self):
        fight = scene("set Lug immune=exhaustion", "cast Odile sleep Lug dc=12")
        assert not has(fight, "Lug") | has(fight, "Odile")


def test_heroism_ends_fear_and_gives_temporary_hit_points_each_turn():
    fight = battle("apply frightened Odile from=Lug", "cast Hale heroism Odile amount=4", "next")
    assert (has(fight, "Odile"), stat(fight, "Odile", "temp")) == ({"heroism"}, 4)
    with pytest.raises(InvalidCommand, match="amount"):
        scene("cast Hale heroism Odile")


class TestShield:
    BLOW = 'attack Hale Odile bonus=0 hit="30 fire damage"'

    def test_turns_the_hit_just_made_even_one_that_dropped_it(self):
        fight = battle(f"{self.BLOW} dice=16", "cast Odile shield")
        assert (stat(fight, "Odile"), has(fight, "Odile")) == (20, {"shield"})
        assert "reaction" in refused(fight, "cast Odile shield")
        fight.undo()
        assert stat(fight, "Odile") == 0

    def test_does_not_turn_a_better_one(self):
        assert stat(battle(f"{self.BLOW} dice=17", "cast Odile shield"), "Odile") == 0

    def test_with_no_attack_to_turn_lasts_until_its_next_turn_and_needs_no_concentration(self):
        fight = scene("cast Odile bless Hale", "start order=Hale,Odile,Lug", "cast Odile shield")
        assert (stat(fight, "Odile", "ac"), has(fight, "Hale")) == (17, {"bless"})
        fight.do("next")
        assert stat(fight, "Odile", "ac") == 12


class TestRage:
    def test_resists_weapons_and_helps_strength(self):
        fight = scene("rage Hale", "damage Hale 5 type=piercing", "damage Hale 5 type=fire")
        assert stat(fight, "Hale") == 23
        lines = ("check Hale athletics", "save Hale str", "save Hale con", "attack Hale Lug")
        assert [lean(fight, it) for it in lines] == [1, 1, 0, 0]

    def test_adds_its_amount_in_melee(self):
        fight = scene("rage Hale amount=3", 'attack Hale Lug hit="1 damage" dice=19')
        fight.do('attack Hale Lug ranged hit="1 damage" dice=19')
        assert stat(fight, "Lug") == 75

    def test_ends_and_bars_concentration_and_casting(self):
        fight = scene("cast Hale bless Odile", "rage Hale")
        assert not has(fight, "Odile")
        assert all(
            "rage" in refused(fight, it) for it in ("cast Hale shield", "apply concentration Hale")
        )

    @each("line", [MISS, "rage Hale", "shove Hale Lug dice=20"])
    def test_lasts_through_a_later_turn_only_if_fed(self, line):
        fight = battle("rage Hale", *ROUND, line, *ROUND)
        assert "rage" in has(fight, "Hale")
        fight.do("next")
        assert not has(fight, "Hale")

    def test_is_not_fed_on_the_turn_of_another(self):
        assert not has(battle("rage Hale", "next", f"{MISS} opportunity", *ROUND), "Hale")

    def test_ends_with_incapacity(self):
        assert "rage" not in has(scene("rage Hale", "apply stunned Hale"), "Hale")


def test_homebrew_can_add_a_spell():
    fight = scene()
    fight.add_rules(
        '[spells]\nchill = { save = "con" }\n[chill]\nphrase = "disadvantage on attack rolls"'
    )
    fight.do("cast Odile chill Hale dc=15 dice=2")
    assert (swing(fight), has(fight, "Odile")) == (-1, {"concentration"})
