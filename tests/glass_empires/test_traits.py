"""Traits and effects in the game's own words."""

from kit import do, play, refused, said, state


def lair(text, *lines):
    cast = ("add Isa pc hp=20 hd=2 damage=2", "add Troll hp=20 hd=2 damage=2 immune=panicked")
    return play("glass-empires", *cast, f'trait Troll Knack "{text}"', *lines)


def test_a_rule_can_wait_for_a_crit():
    fight = lair("On a Crit, the target is knocked prone.", "attack Troll Isa total=9 saved=yes")
    assert not fight["Isa"].conditions
    fight.do("attack Troll Isa result=crit")
    assert fight["Isa"].conditions == {"prone"}


def test_a_hit_can_hurt_the_striker():
    text = "Whenever a character hits the troll with a melee Strike, that character takes 1 damage."
    fight = lair(text, "attack Isa Troll total=9", "attack Isa Troll ranged total=9")
    assert fight["Isa"].stats["hp"] == 19


def test_an_aura_can_call_for_a_save():
    text = "Any character that starts its turn next to the troll must Save or take 3 damage."
    fight = lair(text, "enter Isa Knack", "start")
    assert "Save against Knack" in said(fight, "turn Isa saved=no")
    assert fight["Isa"].stats["hp"] == 17


def test_a_rule_can_hold_at_half_hp():
    text = "While at half HP or less, the troll deals 2 extra damage."
    fight = lair(text, "damage Troll 9", "attack Troll Isa total=9 saved=yes", "damage Troll 1")
    fight.do("attack Troll Isa total=9")
    assert fight["Isa"].stats["hp"] == 20 - 2 - 4


def test_one_who_never_panics_makes_no_save_against_it():
    fight = lair("Big.", 'trait Isa Calm "never panics"')
    assert not fight.do("damage Isa 10").rolls


def test_a_bonus_against_panic_is_for_that_save_alone():
    fight = lair("Big.", 'effect Isa "+2 to Saves against panic"')
    assert fight.do("damage Isa 10 dice=3,3").rolls[0].total == 8
    assert fight.do("check Isa dice=3,3").rolls[0].total == 6


def test_armor_points_are_given_and_taken_at_once():
    fight = lair("Big.", 'effect Isa "+3 armor"', 'effect Isa "-1 armor"')
    assert fight["Isa"].stats["armor-points"] == 2
    assert "Isa has 0 Armor Points" in said(fight, 'effect Isa "-5 armor"')


def test_a_turn_can_be_cut_to_one_action():
    fight = lair("Big.", 'effect Isa "only one action a turn"')
    do(fight, "start", "turn Isa", "move Isa 5")
    assert "only one action" in refused(fight, "attack Isa Troll total=9")


def test_a_reaction_is_offered_and_changes_the_blow_on_the_same_dice():
    parry = 'trigger="A melee Strike hits you." answer="You take half damage."'
    fight = lair("Big.", f"ability Troll Parry {parry}", "attack Isa Troll ranged dice=5,5")
    assert fight.offers() == []
    fight.do("attack Isa Troll dice=6,6")
    before = state(fight)
    fight.do(fight.offers()[0].command)
    assert (fight["Troll"].stats["hp"], fight.offers()) == (20 - 2 - 2, [])
    fight.undo()
    assert state(fight) == before


def test_one_who_cannot_act_has_no_reaction():
    parry = 'trigger="You take damage." answer="The attacker takes 1 damage."'
    fight = lair("Big.", f"ability Troll Spite {parry}", "attack Isa Troll total=9")
    fight.do("react Troll Spite")
    assert fight["Isa"].stats["hp"] == 19
    do(fight, "damage Troll 17", "attack Isa Troll total=9")
    assert fight.offers() == []


def test_in_answer_to_a_blow_at_an_ally_the_table_says_who_the_attacker_is():
    spite = 'trigger="An ally takes damage." answer="The attacker takes 1 damage."'
    fight = lair("Big.", "add Pup hp=9 immune=panicked", f"ability Troll Spite {spite}")
    do(fight, "attack Isa Pup total=9", "react Troll Spite", "resolve Troll on=Isa")
    assert (fight["Isa"].stats["hp"], fight["Pup"].stats["hp"]) == (19, 9 - 2)


def test_a_reaction_that_harms_its_target_is_aimed_at_the_striker():
    spite = 'trigger="A Strike hits you." answer="The target takes 1 damage."'
    fight = lair("Big.", f"ability Troll Spite {spite}", "attack Isa Troll total=9")
    fight.do("react Troll Spite")
    assert (fight["Isa"].stats["hp"], fight["Troll"].stats["hp"]) == (19, 18)


def test_a_rule_can_answer_only_strikes_in_melee():
    text = "Anyone who Strikes the troll in melee takes 1 damage."
    fight = lair(text, "attack Isa Troll ranged total=9")
    assert fight["Isa"].stats["hp"] == 20
    fight.do("attack Isa Troll total=9")
    assert fight["Isa"].stats["hp"] == 19


def test_more_damage_can_be_for_one_kind_of_strike():
    fight = lair("Big.", 'effect Isa "+3 damage with melee Strikes"')
    do(fight, "attack Isa Troll ranged total=9", "attack Isa Troll total=9")
    assert fight["Troll"].stats["hp"] == 20 - 2 - 5


def test_a_rule_for_those_within_some_feet_is_an_aura():
    text = "Enemies within 10 feet of the troll get -1 to Strikes."
    assert "seven" in said(lair(text, "enter Isa Knack"), "attack Isa Troll dice=4,4").lower()
