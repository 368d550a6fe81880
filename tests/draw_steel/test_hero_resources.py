"""Heroic resources: what raises them, what spends them, and what ends them."""

import pytest
from heroic import party, resource_of
from kit import do, refused, state

from saveends.basics.errors import InvalidCommand


def test_a_resource_opens_at_victories_and_goes_with_the_fight_as_surges_do():
    fight = party("resource=focus victories=3", start=False)
    assert [fight["Ash"].stats[key] for key in ("focus", "surges", "victories")] == [0, 0, 3]
    do(fight, "start order=Ash,Wren,Troll,Newt", "counter Ash,Wren surges 2")
    assert resource_of(fight) == 5
    fight.do("finish")
    assert (fight["Ash"].counters, fight["Wren"].counters) == (
        {"focus": 0, "surges": 0},
        {"surges": 0},
    )


@pytest.mark.parametrize("name", ["wrath", "essence", "discipline", "focus"])
def test_four_classes_gain_2_a_turn(name):
    assert resource_of(party(f"resource={name}")) == 2


@pytest.mark.parametrize("name", ["piety", "ferocity", "insight", "clarity", "drama"])
def test_five_classes_gain_1d3_a_turn(name):
    assert resource_of(party(f"resource={name}", die=3)) == 3


def test_a_heros_own_gains_take_the_place_of_level_1s():
    fight = party("resource=ferocity gains=start:1d3+1,take-damage:3", "damage Ash 1", die=2)
    assert resource_of(fight) == 6
    assert "Gains 1d3+1 as its turn starts." in fight["Ash"].card.traits[0].text


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ("resource=focus gains=winded:2", "winded"),
        ("resource=focus gains=start:lots", "lots"),
        ("resource=piety domains=cheese", "cheese"),
        ("resource=stamina", "taken"),
    ],
)
def test_a_sheet_that_cannot_work_is_an_error(fields, fault):
    with pytest.raises(InvalidCommand, match=fault):
        party(fields, start=False)


def test_a_resource_that_goes_to_paper_and_back_keeps_the_heros_own_gains():
    fight = party("resource=focus gains=start:3", "set Ash resource=none", "set Ash resource=focus")
    do(fight, *["next"] * 4)
    assert resource_of(fight) == 6


def test_any_other_resource_gains_victories_and_nothing_more():
    fight = party('resource="Sea Legs" victories=2', "damage Ash 3")
    assert fight["Ash"].stats["sea-legs"] == 2


def test_a_hero_pays_from_its_resource_and_is_refused_when_it_cannot():
    fight = party("resource=focus", 'ability Ash Bash cost=3 t2="9 damage"', "malice 7")
    assert "costs 3 focus, and ash has 2" in refused(fight, "use Ash Bash Troll dice=5,5")
    do(fight, "counter Ash focus +3", "use Ash Bash Troll tier=2 spend=1")
    assert (resource_of(fight), fight.counters["Malice"]) == (1, 7)


def test_a_table_that_keeps_a_resource_on_paper_is_never_asked_or_refused():
    fight = party("resource=piety", "set Ash resource=none", die=1)
    fight.asks = True
    do(fight, 'ability Ash Bash cost=9 t2="9 damage"', "next", "next", "next", "next")
    assert "pays 9 of their heroic resource" in str(fight.do("use Ash Bash Troll tier=2"))
    assert not fight["Ash"].card.traits


def test_outside_a_fight_nobody_gains_or_pays():
    fight = party("resource=ferocity", 'ability Ash Bash cost=3 t2="9 damage"', start=False)
    do(fight, "damage Ash 20", "use Ash Bash Troll tier=2")
    assert resource_of(fight) == 0


def test_an_enhancement_runs_when_it_is_bought():
    jab = 'ability Ash Jab action=none t2="1 damage" effect="Spend 2: The target is knocked prone."'
    fight = party("resource=focus", jab, "use Ash Jab Troll tier=2")
    assert "prone" not in fight["Troll"].conditions
    fight.do("use Ash Jab Troll tier=2 spend=2")
    assert ("prone" in fight["Troll"].conditions, resource_of(fight)) == (True, 0)


def test_nothing_is_paid_for_an_enhancement_whose_potency_fails():
    text = "Spend 1: If the target has M < 2, they are knocked prone."
    fight = party("resource=focus", f'ability Ash Jab action=none t2="1 damage" effect="{text}"')
    fight.do("use Ash Jab Troll tier=2 spend=1")
    assert resource_of(fight) == 2
    fight.do("use Ash Jab Newt tier=2 spend=1")
    assert ("prone" in fight["Newt"].conditions, resource_of(fight)) == (True, 1)


def test_each_gain_of_a_round_keeps_its_own_count():
    fight = party("resource=wrath", "apply judged Troll from=Ash")
    blows = [f'attack {it} action=none t2="1 damage" tier=2' for it in ("Ash Troll", "Troll Ash")]
    do(fight, *blows, *blows, 'attack Ash Newt t2="1 damage" tier=2')
    assert resource_of(fight) == 4
    do(fight, *["next"] * 4, *blows)
    assert resource_of(fight) == 8


def test_a_killing_blow_still_counts_as_damaging_the_marked():
    fight = party("resource=focus", "apply marked Newt from=Ash")
    fight.do('attack Wren Newt action=none t2="20 damage" tier=2')
    assert resource_of(fight) == 3


def test_an_elementalist_gains_for_typed_damage_other_than_holy():
    fight = party("resource=essence", "damage Troll 2", "damage Troll 2 type=holy")
    assert resource_of(fight) == 2
    do(fight, "damage Troll 2 type=cold", "damage Ash 2 type=fire")
    assert resource_of(fight) == 3


def test_a_fury_gains_once_for_becoming_winded_or_dying_and_not_for_being_so():
    fight = party("resource=ferocity", "damage Ash 15", start=False)
    do(fight, "start order=Ash dice=1", "damage Ash 1")
    assert resource_of(fight) == 2
    do(fight, "damage Ash 14 dice=3", "heal Ash 30", "damage Ash 15")
    assert resource_of(fight) == 5


def test_damage_for_a_gain_is_what_passes_immunity_and_bleeding_is_none():
    fight = party("resource=ferocity immunity=fire:5", "damage Ash 5 type=fire", die=1)
    do(fight, "apply bleeding Ash", "act Ash main dice=1")
    assert resource_of(fight) == 1
    do(fight, "temp Ash 5", "damage Ash 1")
    assert resource_of(fight) == 2


def test_gains_come_before_anything_else_as_a_turn_starts():
    fight = party("resource=insight", start=False)
    fight.do('effect Ash "takes 1d6 damage at the start of each of their turns"')
    fight.do("start order=Ash dice=3,6")
    assert (resource_of(fight), fight["Ash"].stats["stamina"]) == (3, 24)


def test_a_null_gains_when_the_director_uses_an_ability_that_costs_malice():
    fight = party("resource=discipline", "malice 9", "malice -1")
    fight.do("attack Troll Wren action=none spend=1 tier=1")
    assert resource_of(fight) == 2
    do(fight, *["attack Troll Wren action=none cost=1 tier=1"] * 2)
    assert resource_of(fight) == 3


def test_a_tactician_gains_for_an_allys_heroic_ability_and_not_for_an_enhancement():
    fight = party("resource=focus", "attack Ash Troll cost=1 tier=1")
    fight.do("attack Wren Troll action=none spend=1 tier=1")
    assert resource_of(fight) == 1
    fight.do("attack Wren Troll action=none cost=3 tier=1")
    assert resource_of(fight) == 2


def test_a_shadow_pays_1_less_only_if_an_edge_is_left():
    stab = 'ability Ash Stab action=none cost=3 t2="5 damage"'
    fight = party("resource=insight", stab, die=2)
    refused(fight, "use Ash Stab Troll tier=2 edges=1 banes=1")
    do(fight, "apply prone Newt", "use Ash Stab Troll,Newt tier=2")
    assert resource_of(fight) == 0


def test_an_edge_that_is_added_later_gives_the_shadow_its_discount():
    fight = party("resource=insight", "attack Ash Troll cost=3 tier=2", die=3)
    fight.do("amend edges=1")
    assert resource_of(fight) == 1


def test_a_talent_gains_once_a_round_when_anyone_is_force_moved():
    fight = party("resource=clarity", "set Troll stability=3", "push Troll 2", die=1)
    assert resource_of(fight) == 1
    do(fight, "push Newt 1", "slide Wren 1")
    assert resource_of(fight) == 2


def test_a_talent_overspends_by_1_and_its_reason_and_is_strained():
    fight = party("resource=clarity", die=1)
    assert "can go down to -3" in refused(fight, "attack Ash Troll cost=5 tier=1")
    fight.do("attack Ash Troll cost=4 tier=1")
    assert "strained" in fight["Ash"].conditions
    refused(fight, "counter Ash clarity -1")
    do(fight, "counter Ash clarity +1", "next")
    assert fight["Ash"].stats["stamina"] == 28
    do(fight, "next", "next", "next dice=2")
    assert "strained" not in fight["Ash"].conditions


def test_strains_damage_comes_before_anything_else_as_a_turn_ends():
    fight = party("resource=clarity", "counter Ash clarity -2", die=1)
    do(fight, 'effect Ash "damage weakness 4" until=eot', "next")
    assert fight["Ash"].stats["stamina"] == 25


@pytest.mark.parametrize(("cost", "applies"), [(1, False), (2, True)])
def test_a_strained_entry_applies_if_the_talent_is_strained_once_it_has_paid(cost, applies):
    effect = 'effect="Strained: The target is knocked prone."'
    fight = party("resource=clarity", die=1)
    said = str(fight.do(f'attack Ash Troll cost={cost} t2="push 1" tier=2 {effect}'))
    assert ("prone" in fight["Troll"].conditions) is applies
    assert "For the table" not in said


def test_a_troubadour_gains_for_winded_heroes_naturals_and_deaths():
    fight = party("resource=drama", "damage Troll 50", "damage Wren 11", "damage Ash 15", die=1)
    assert resource_of(fight) == 3
    do(fight, "attack Troll Ash,Wren action=none dice=9,10", "check Newt agility dice=10,10")
    do(fight, "check Newt agility dice=9,9")
    assert resource_of(fight) == 9
    do(fight, "damage Newt 50", "damage Wren 50")
    assert resource_of(fight) == 19


def test_a_troubadour_gains_once_when_three_heroes_use_abilities_in_one_turn():
    fight = party("resource=drama", "add Bo pc might=1 agility=1", die=1)
    use = "attack {} Troll action=none tier=1".format
    do(fight, use("Ash"), use("Wren"), use("Wren"), "next", use("Bo"), use("Ash"))
    assert resource_of(fight) == 1
    do(fight, use("Wren"), use("Bo"))
    assert resource_of(fight) == 3


@pytest.mark.parametrize("command", ["resolve Ash", "revive Ash"])
def test_a_dead_troubadour_goes_on_gaining_and_at_30_may_return(command):
    fight = party("resource=drama", "counter Ash drama 17", "damage Ash 60", die=1)
    assert (resource_of(fight), fight["Ash"].badges) == (27, [])
    do(fight, "check Troll might dice=10,9", *["next"] * 4)
    assert fight["Ash"].dead
    fight.do(command)
    assert (fight["Ash"].stats["stamina"], resource_of(fight), fight["Ash"].badges) == (1, 0, [])


def test_a_gain_is_counted_once_through_an_amendment_and_undone_exactly():
    fight = party("resource=ferocity", die=1)
    before = state(fight)
    fight.do('attack Troll Ash action=none t2="16 damage" tier=2 dice=2')
    assert resource_of(fight) == 4
    fight.do("amend half")
    assert resource_of(fight) == 2
    fight.do("amend extra=20")
    assert resource_of(fight) == 4
    fight.undo(3)
    assert state(fight) == before


# Surges


def test_up_to_three_surges_add_the_highest_characteristic_against_one_target():
    fight = party("resource=insight", "counter Ash surges 4", die=1)
    blow = 'attack Ash Troll,Newt action=none t2="4 damage" tier=2'
    assert "at most three" in refused(fight, f"{blow} surges=4")
    do(fight, f"{blow} surges=3", f"{blow} surges=0,1")
    assert [fight[it].stats["stamina"] for it in ("Troll", "Newt")] == [66, 2]
    assert (fight["Ash"].stats["surges"], resource_of(fight)) == (0, 2)
    assert "has 0" in refused(fight, f"{blow} surges=1")


def test_surges_go_to_one_target_and_need_a_roll():
    fight = party("", "counter Ash surges 4")
    assert "one target" in refused(fight, "attack Ash Troll,Newt tier=2 surges=1,1")
    refused(fight, 'attack Ash Troll roll=no t1="4 damage" t2="4 damage" t3="4 damage" surges=1')


def test_surges_are_halved_with_the_blow_and_meet_immunity_once():
    fight = party("", "counter Ash surges 2", "set Troll immunity=all:1")
    fight.do('attack Ash Troll t2="5 damage" tier=2 surges=2 half')
    assert fight["Troll"].stats["stamina"] == 77


def test_two_surges_raise_a_potency_against_one_target():
    fight = party("", "counter Ash surges 2", "add Ox might=2 stamina=9")
    fight.do('attack Ash Troll,Ox t2="M < 2 prone" tier=2 surges-potency=no,yes')
    assert ["prone" in fight[it].conditions for it in ("Troll", "Ox")] == [False, True]
    assert fight["Ash"].stats["surges"] == 0


def test_surges_that_would_do_nothing_are_kept():
    fight = party("", "counter Ash surges 3")
    fight.do('attack Ash Troll t2="push 1" tier=2 surges=1 surges-potency')
    assert fight["Ash"].stats["surges"] == 3


# Kits and hero tokens


@pytest.mark.parametrize(
    ("options", "dealt"),
    [
        ("keywords=Melee,Weapon", 9),
        ("ranged weapon", 6),
        ("keywords=Melee,Magic", 5),
        ("keywords=Weapon area", 5),
        ("keywords=Melee,Weapon kit=no", 5),
    ],
)
def test_a_kit_adds_once_to_melee_and_ranged_weapon_abilities(options, dealt):
    fight = party("melee-bonus=0,0,4 ranged-bonus=1,1,1")
    fight.do(f'attack Ash Troll t3="5 damage" tier=3 {options}')
    assert fight["Troll"].stats["stamina"] == 80 - dealt


def test_a_hero_has_one_benefit_of_a_token_a_turn():
    fight = party("", "tokens 2", "apply slowed Ash", "apply dazed Ash")
    fight.do("next dice=1,1 choose=hero-token")
    assert (fight["Ash"].conditions, fight.counters["Hero tokens"]) == ({"dazed"}, 1)


# Victories


@pytest.mark.parametrize(
    ("lines", "gained"),
    [
        (["damage Newt 20", "finish"], 0),
        (["damage Newt 20", "apply unconscious Troll", "finish"], 1),
        (["damage Newt 20", "dismiss Troll", "finish"], 1),
        (["damage Newt,Troll 99", "finish victory=0"], 0),
        (["finish victory=2"], 2),
    ],
)
def test_surviving_heroes_gain_a_victory_for_a_win_or_what_the_director_gives(lines, gained):
    fight = party("", "damage Ash 30", "damage Wren 99", *lines)
    assert [fight[it].stats["victories"] for it in ("Ash", "Wren")] == [gained, 0]
    fight.do("respite")
    assert fight["Ash"].stats["victories"] == 0
