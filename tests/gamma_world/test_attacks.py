import pytest
from gamma_world.wasteland import battle, edge, hp, scene
from kit import do, play, refused, roll

from saveends.basics.errors import InvalidCommand


@pytest.mark.parametrize(
    ("options", "result"),
    [
        ("bonus=4 dice=9", "miss"),
        ("bonus=4 dice=10", "hit"),
        ("bonus=40 dice=1", "miss"),
        ("bonus=-6 dice=20", "crit"),
        ("bonus=-7 dice=20", "hit"),
        ("total=13", "miss"),
        ("total=20", "hit"),
        ("total=24 crit", "crit"),
    ],
)
def test_an_attack_hits_when_it_reaches_the_defense_but_for_naturals(options, result):
    assert roll(scene(), f"attack Ash Crab {options}").result == result


def test_an_attack_names_its_defense():
    fight = scene()
    defenses = ("ac", "fortitude", "reflex", "will")
    needs = [roll(fight, f"attack Ash Crab vs={it} dice=2").target for it in defenses]
    assert needs == [14, 17, 11, 10]


def test_a_critical_hit_rolls_no_damage_and_deals_the_most():
    assert hp(scene('attack Ash Crab hit="2d6+1 damage" dice=20'), "Crab") == 47


def test_each_target_has_its_own_roll_and_damage_is_rolled_once_after_them():
    fight = scene('attack Crab Ash,Bolt close hit="1d10" dice=18,17,4')
    assert (hp(fight, "Ash"), hp(fight, "Bolt")) == (20, 17)


def test_a_critical_on_one_target_leaves_the_roll_for_the_other():
    fight = scene('attack Crab Ash,Bolt close hit="1d10" dice=20,17,4')
    assert (hp(fight, "Ash"), hp(fight, "Bolt")) == (14, 17)


def test_a_plain_miss_rolls_no_damage():
    assert len(scene().do('attack Ash Crab hit="1d10" dice=2').rolls) == 1


def test_half_damage_on_a_miss_shares_the_roll_and_none_of_the_effects():
    fight = scene('attack Crab Ash,Bolt area hit="1d10; dazed" miss="half damage" dice=2,17,7')
    assert (hp(fight, "Ash"), hp(fight, "Bolt")) == (21, 14)
    assert not fight["Ash"].conditions


def test_a_miss_can_have_damage_and_effects_of_its_own():
    fight = scene('attack Ash Crab hit="3d6" miss="1d4; slowed (save ends)" dice=2,3')
    assert (hp(fight, "Crab"), fight["Crab"].conditions) == (57, {"slowed"})


def test_weakened_and_a_miss_halve_twice():
    fight = scene("apply weakened Ash", 'attack Ash Crab hit="15" miss="half damage" dice=2')
    assert hp(fight, "Crab") == 57


def test_a_minion_has_one_hit_point_and_a_miss_does_not_hurt_it():
    fight = scene("add Gnat kind=minion ac=12", 'attack Ash Gnat hit="2d6" miss="half" dice=2')
    assert hp(fight, "Gnat") == 1
    do(fight, 'attack Ash Gnat hit="1" dice=12')
    assert fight["Gnat"].dead


def test_combat_advantage_is_two_however_many_reasons_give_it():
    assert edge(scene("apply stunned,prone,blinded Crab"), "flanking advantage") == 2


def test_flanking_helps_only_in_melee():
    assert [edge(scene(), f"flanking {it}") for it in ("melee", "ranged", "close")] == [2, 0, 0]


@pytest.mark.parametrize(
    ("options", "change"),
    [
        ("cover", -2),
        ("cover=superior area", -5),
        ("concealment", -2),
        ("concealment=total ranged", -5),
        ("concealment=total close", 0),
        ("concealment area", 0),
        ("cover concealment", -4),
    ],
)
def test_cover_and_concealment_are_penalties(options, change):
    assert edge(scene(), options) == change


@pytest.mark.parametrize(
    ("sheet", "damage", "taken"),
    [
        ("resist=fire:5,all:2", "9 type=fire", 4),
        ("resist=fire:5,all:2", "9", 7),
        ("resist=fire:5", "3 type=fire", 0),
        ("vulnerable=cold:4,all:1", "9 type=cold", 13),
        ("vulnerable=cold:4", "0 type=cold", 0),
        ("resist=acid:5 vulnerable=acid:3", "4 type=acid", 2),
        ("resist=fire:5", "12 type=fire half", 3),
        ("vulnerable=fire:5", "12 type=fire half", 8),
    ],
)
def test_the_highest_resistance_and_vulnerability_come_before_halving(sheet, damage, taken):
    assert hp(scene(f"set Crab {sheet}", f"damage Crab {damage}"), "Crab") == 60 - taken


def test_a_misspelled_resistance_is_an_error():
    with pytest.raises(InvalidCommand, match="fire"):
        scene("set Crab resist=frie:5")


def test_temporary_hit_points_go_first_and_keep_the_larger_pool():
    stats = scene("temp Ash 6", "temp Ash 4", "damage Ash 8")["Ash"].stats
    assert (stats["temp"], stats["hp"]) == (0, 22)


def test_bloodied_is_half_of_the_maximum_or_less():
    assert "bloodied" not in scene("damage Bolt 10")["Bolt"].conditions
    assert "bloodied" in scene("damage Bolt 11")["Bolt"].conditions


@pytest.mark.parametrize(
    ("text", "chips"),
    [
        ("slowed until the end of your next turn", ["slowed (until the end of Ash's next turn)"]),
        ("dazed", ["dazed (until the end of Ash's next turn)"]),
        ("Ongoing 5 acid damage (save ends)", ["taking ongoing 5 acid damage (save ends)"]),
        ("dazed and slowed (save ends both)", ["dazed and slowed (save ends)"]),
        ("helpless and slowed (save ends both)", ["helpless and slowed (save ends)"]),
        ("knocked prone and dazed (save ends)", ["prone", "dazed (save ends)"]),
        ("3 damage, and you push the target 2 squares. It falls prone.", ["prone"]),
        (
            "2 damage, and the target is slowed and takes ongoing 5 damage (save ends both)",
            ["slowed and taking ongoing 5 damage (save ends)"],
        ),
    ],
)
def test_the_text_of_a_hit_reads_as_printed(text, chips):
    fight = battle()
    assert "For the table" not in str(fight.do(f'hit Crab "{text}"'))
    assert [str(chip) for chip in fight["Crab"].chips] == chips


def test_text_that_is_not_understood_is_left_to_the_table():
    said = str(battle().do('hit Crab "4; it glows; aftereffect: it smokes; ongoing"'))
    assert said.count("For the table") == 3


def test_a_stored_ability_is_used_with_options_of_the_moment():
    fight = scene('ability Ash Zap ranged vs=reflex bonus=3 hit="1d6 electricity damage"')
    assert roll(fight, "use Ash Zap Crab cover dice=10,5").total == 11
    assert hp(fight, "Crab") == 55
    assert "+3 vs Reflex" in str(fight["Ash"].card.abilities["Zap"])


def test_an_ability_needs_targets():
    with pytest.raises(InvalidCommand, match="needs targets"):
        scene("ability Ash Zap bonus=3", "use Ash Zap")


def test_a_named_encounter_power_is_used_once_a_fight():
    fight = battle("ability Ash Nova usage=encounter action=minor", "use Ash Nova Crab dice=3")
    assert "encounter power" in refused(fight, "use Ash Nova Crab")
    assert do(fight, "finish", "use Ash Nova Crab dice=3").rolls


def test_a_preview_gives_the_reasons_without_rolling():
    preview = scene("apply dazed Crab").preview("attack Ash Crab cover")
    assert "Cover: -2." in preview.reasons
    assert "Combat advantage: +2." in preview.reasons


def test_a_defense_that_nobody_entered_is_assumed_aloud():
    fight = play("gamma-world", "add Ash", "add Crab")
    said = str(fight.do('attack Ash Crab hit="6" dice=19'))
    assert "Crab's AC is 15" in said
    assert "bonus is 0" in said
    assert "ac" not in fight["Crab"].stats
    assert fight["Crab"].stats["damage-taken"] == 6


def test_a_check_succeeds_at_its_difficulty():
    fight = scene("set Ash skills=stealth:4")
    assert roll(fight, "check Ash stealth dc=15 dice=11").result == "success"
    assert roll(fight, "check Ash stealth dc=15 bonus=3 dice=11").result == "failure"
    assert roll(fight, "check Ash juggling dc=15 total=15").result == "success"


def test_a_misspelled_skill_is_an_error():
    with pytest.raises(InvalidCommand, match="perception"):
        scene("check Ash percepton")
