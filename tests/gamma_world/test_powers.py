"""Marks, recharge, bonuses, resistance, areas and immediate actions."""

import pytest
from gamma_world.wasteland import battle, edge, hp, scene
from kit import do, refused

from saveends.basics.errors import InvalidCommand
from saveends.engine.state.events import ForTheTable

ROUND = ("next",) * 3


def shown(outcome):
    return [str(it) for it in outcome.events if isinstance(it, ForTheTable)]


def strike(text, key="hit"):
    return f'attack Ash Crab bonus=9 {key}="{text}" dice=10'


def test_a_mark_costs_two_on_attacks_that_leave_the_marker_out():
    fight = scene(strike("the target is marked"))
    assert [edge(fight, who="Crab", target=it) for it in ("Bolt", "Ash")] == [-2, 0]


@pytest.mark.parametrize("line", ["damage Ash 24", "damage Ash 99", "apply unconscious Ash"])
def test_a_mark_and_an_aura_end_when_their_maker_falls(line):
    aura = 'area Glare "enemies in the aura take a -2 penalty to AC" of=Ash'
    fight = scene("apply marked Crab from=Ash until=encounter", aura, "enter Crab Glare", line)
    assert (fight["Crab"].conditions, fight["Crab"].stats["ac"]) == (set(), 14)
    with pytest.raises(InvalidCommand):
        fight.do("enter Crab Glare")


def test_spent_powers_roll_to_recharge_in_the_order_stored():
    fight = battle(
        "ability Ash Zap recharge=6 minor hit=1",
        "ability Ash Arc usage=recharge recharge=4 hit=1",
        *("use Ash Arc Crab dice=2", "use Ash Zap Crab dice=2", "next", "next", "next dice=5,4"),
    )
    assert "recharge" in refused(fight, "use Ash Zap Crab dice=2")
    assert fight.do("use Ash Arc Crab dice=2").rolls


def test_a_recharge_power_must_say_what_recharges_it():
    with pytest.raises(InvalidCommand, match="recharge=5"):
        scene("ability Ash Zap usage=recharge")


def test_regeneration_comes_before_ongoing_damage():
    fight = battle(
        'trait Bolt Moss "regeneration 5"',
        *("damage Bolt 1", "apply ongoing Bolt amount=4", "next"),
    )
    assert hp(fight, "Bolt") == 17


@pytest.mark.parametrize(
    ("text", "stat", "value"),
    [
        ("+2 power bonus to AC", "ac", 16),
        ("you gain a +2 power bonus to AC and Reflex", "ac", 14),
        ("the target takes a −2 penalty to all defenses", "will", 8),
        ("-1 to Fortitude, Reflex, and Will", "reflex", 10),
        ("takes a -2 penalty to speed", "speed", 5),
        ("-9 to speed", "speed", 0),
        ("slowed and -2 to AC (save ends both)", "ac", 12),
        ("5 fire damage", "hp", 55),
    ],
)
def test_an_effect_changes_a_stat(text, stat, value):
    assert scene(strike(text))["Crab"].stats[stat] == value


@pytest.mark.parametrize(
    ("text", "damage", "left"),
    [
        ("resist 5 all", "10", 55),
        ("resist 5 fire", "10 type=cold", 50),
        ("resist 5 physical", "10 type=physical", 55),
        ("vulnerable 5 fire", "10 type=fire", 45),
        ("resist 3 fire and resist 5 all", "10 type=fire", 55),
    ],
)
@pytest.mark.parametrize("command", ["effect Crab", "trait Crab Shell"])
def test_resist_and_vulnerable_can_be_effects_or_traits(command, text, damage, left):
    assert hp(scene(f'{command} "{text}"', f"damage Crab {damage}"), "Crab") == left


def test_one_power_never_counts_twice_whoever_used_it():
    fight = scene(
        'ability Ash,Bolt Jinx effect="the target takes a -2 penalty to attack rolls"',
        *("use Ash Jinx Crab", "use Bolt Jinx Crab"),
    )
    assert edge(fight, who="Crab", target="Ash") == -2
    do(fight, 'effect Crab "-2 to attack rolls" from=Ash')
    assert edge(fight, who="Crab", target="Ash") == -4


def test_a_bonus_on_the_next_roll_is_used_up_by_it():
    fight = scene('effect Ash "+2 power bonus to its next attack roll"')
    assert [edge(fight), edge(fight)] == [2, 0]


def test_a_bonus_to_damage_rolls_adds_to_a_hit_and_to_nothing_else():
    fight = scene('effect Ash "+2 bonus to damage rolls"', strike("5"), "damage Crab 1")
    assert hp(fight, "Crab") == 52


def test_combat_advantage_granted_to_you_is_the_imposers_alone():
    fight = scene(strike("the target grants combat advantage to you"))
    assert [edge(fight), edge(fight, who="Bolt")] == [2, 0]


def test_an_effect_with_no_duration_lasts_as_a_condition_would():
    fight = battle('effect Crab "-2 to AC" from=Ash', *ROUND)
    assert fight["Crab"].stats["ac"] == 12
    do(fight, "next")
    assert fight["Crab"].stats["ac"] == 14
    do(fight, 'effect Bolt "-2 to AC"', "next dice=10")
    assert fight["Bolt"].stats["ac"] == 15


def test_a_duration_covers_only_its_own_clause():
    fight = battle(strike("the target is dazed, and the target is slowed (save ends)"))
    do(fight, "next", "next", "next dice=10")
    assert fight["Crab"].conditions == {"dazed"}


@pytest.mark.parametrize(
    "text",
    [
        "3 damage, and the target takes a -2 penalty to AC and ongoing 5 damage (save ends both)",
        "3 damage and ongoing 5 damage, and the target takes a -2 penalty to AC (save ends both)",
    ],
)
def test_save_ends_both_is_one_save(text):
    fight = battle(strike(text), "next", "next")
    assert (hp(fight, "Crab"), fight["Crab"].stats["ac"]) == (52, 12)
    do(fight, "next dice=10")
    assert (fight["Crab"].conditions, fight["Crab"].stats["ac"]) == (set(), 14)


def test_a_clause_that_cannot_be_read_is_shown_and_costs_the_others_nothing():
    fight = scene()
    outcome = fight.do(
        strike("3 damage, and the target sprouts a tail, and the gator knocks the target prone")
    )
    assert (hp(fight, "Crab"), fight["Crab"].conditions) == (57, {"prone"})
    assert ["sprouts a tail" in it for it in shown(outcome)] == [True]


@pytest.mark.parametrize(
    "text",
    [
        "if the moon is full, the target is dazed, and the target takes a -2 penalty to AC",
        "Aftereffect: the target takes 5 damage, and the target takes a -2 penalty to AC",
        "the gator shifts 1 square, and it takes a -2 penalty to AC",
    ],
)
def test_what_hangs_on_other_words_does_not_land_on_the_target(text):
    fight = scene(strike(text))
    assert (hp(fight, "Crab"), fight["Crab"].stats["ac"]) == (60, 14)


def test_an_effect_alone_has_no_roll_and_rolls_its_damage_once():
    fight = scene('ability Ash Flash effect="1d6 laser damage; dazed; you regain 2 hit points"')
    outcome = do(fight, "damage Ash 9", "apply weakened Ash", "use Ash Flash Bolt,Crab dice=4")
    assert [hp(fight, it) for it in ("Ash", "Bolt", "Crab")] == [17, 17, 56]
    assert len(outcome.rolls) == 1


def test_an_effect_on_its_user_needs_no_target():
    fight = scene('ability Ash Brace effect="you gain a +2 power bonus to AC"', "use Ash Brace")
    assert fight["Ash"].stats["ac"] == 18


def test_entering_a_zone_hurts_once_a_turn():
    fight = battle('area Pit "any creature that enters the zone takes 5 acid damage"')
    do(fight, "enter Crab Pit", "leave Crab Pit", "enter Crab Pit")
    assert hp(fight, "Crab") == 55


def test_an_aura_can_be_a_trait_that_helps_only_allies():
    fight = scene('trait Ash Banner "allies in the aura gain a +1 bonus to AC"')
    do(fight, "enter Bolt,Crab Banner")
    assert [fight[it].stats["ac"] for it in ("Ash", "Bolt", "Crab")] == [16, 16, 14]


def test_an_interrupt_halves_the_attack_that_it_answers():
    fight = battle(
        'ability Crab Duck immediate effect="you take half damage from the triggering attack"',
        *(strike("10"), "react Crab Duck"),
    )
    assert hp(fight, "Crab") == 55
    assert "immediate" in refused(fight, "act Crab immediate")


def test_a_reaction_follows_its_trigger_and_changes_nothing_before_it():
    fight = battle(
        'ability Crab Snap immediate trigger="an enemy hits the crab" bonus=9 hit="4; stunned"',
        "attack Ash Crab minor bonus=0 hit=10 dice=2",
    )
    assert "an enemy hits the crab" in refused(fight, "react Crab Snap dice=10")
    do(fight, strike("10"), "react Crab Snap dice=10")
    assert [hp(fight, "Ash"), hp(fight, "Crab")] == [20, 50]


def test_an_interrupt_can_shield_an_ally():
    fight = battle(
        'ability Bolt Cover immediate effect="the target takes half damage'
        ' from the triggering attack"',
        *("next", "next", "attack Crab Ash bonus=9 hit=10 dice=10", "react Bolt Cover"),
    )
    assert hp(fight, "Ash") == 19


@pytest.mark.parametrize("lasting", ["until the end of your next turn", "(save ends)"])
def test_a_timed_vulnerability_is_only_to_its_own_type(lasting):
    fight = scene(strike(f"the target gains vulnerable 5 fire {lasting}"))
    do(fight, "damage Crab 1 type=cold", "damage Crab 1 type=fire")
    assert hp(fight, "Crab") == 53


def test_a_state_that_the_game_lacks_is_left_to_the_table():
    assert shown(scene().do(strike("the target is petrified (save ends)")))


def test_a_critical_hit_has_its_extra_dice_at_their_most():
    fight = scene('trait Ash Keen "your attacks deal 1d6 extra damage"')
    do(fight, "attack Ash Crab bonus=0 hit=1d8 dice=20")
    assert hp(fight, "Crab") == 46


@pytest.mark.parametrize(("sequel", "face"), [("Aftereffect", 10), ("First failed save", 9)])
def test_a_penalty_can_have_a_sequel(sequel, face):
    fight = battle(strike(f"the target takes a -2 penalty to AC (save ends). {sequel}: dazed"))
    do(fight, "next", "next", f"next dice={face}")
    assert (fight["Crab"].conditions, fight["Crab"].stats["ac"]) == ({"dazed"}, 14)


def test_the_unconscious_have_no_aura():
    fight = scene('trait Crab Reek "enemies in the aura take a -2 penalty to AC"')
    do(fight, "apply unconscious Crab")
    assert "no aura" in refused(fight, "enter Ash Reek")
