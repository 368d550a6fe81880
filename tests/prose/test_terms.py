"""What an ability's text says of the ability itself, and the actions and choices that it gives."""

import pytest
from kit import creature, do, play, said

from saveends import Refused
from saveends.importers import import_file
from saveends.simulation import simulate

SHEET = "stamina=30 speed=5 size=1M stability=0 might=0 agility=0 presence=3 free-strike=3"


def fight_with(effect, tier="2 damage", options="bonus=0"):
    fight = play(
        "draw-steel",
        *(f"add {it} {SHEET}" for it in ("Warden npc", "Imp npc", "Ana pc", "Bo pc")),
        'ability Warden,Imp "Reed Spear" bonus=0 keywords=Signature t1="5 damage" t2="7 damage"',
    )
    tiers = " ".join(f't{n}="{tier}"' for n in (1, 2, 3))
    do(fight, f'ability Warden Lash {options} {tiers} effect="{effect}"')
    return fight


def stamina(fight, *names):
    return [creature(fight, name).health for name in names]


def conditions(fight, name):
    return {it for effect in creature(fight, name).effects for it in effect.conditions}


def test_another_ability_waits_as_one_tap_and_takes_no_action():
    fight = fight_with("The warden then uses Reed Spear against the target.")
    do(fight, "start order=Warden,Ana,Imp,Bo", "use Warden Lash Ana tier=1")
    assert stamina(fight, "Ana") == [28]
    do(fight, "resolve Warden tier=2")
    assert stamina(fight, "Ana") == [21]


def test_an_ally_uses_its_signature_ability_on_those_named_with_what_the_text_adds():
    fight = fight_with("The target can use a signature ability that has a double edge.")
    do(fight, "use Warden Lash Imp tier=1", "resolve Imp on=Ana,Bo dice=1,1")
    assert stamina(fight, "Ana", "Bo") == [23, 23]
    do(fight, 'use Imp "Reed Spear" Ana dice=1,1')
    assert stamina(fight, "Ana") == [18]


def test_an_ability_that_the_creature_lacks_is_left_to_the_table():
    fight = fight_with("The warden uses Bog Hammer.")
    assert "uses Bog Hammer" in said(fight, "use Warden Lash Ana tier=1")
    assert not creature(fight, "Warden").pending


def test_a_given_free_strike_has_its_own_rider_and_not_the_ability_s():
    fight = fight_with(
        "This ability deals an extra 9 damage. The warden can make a free strike."
        " If the target of the free strike has M < 1, they are knocked prone."
    )
    do(fight, "use Warden Lash Ana tier=1", "resolve Warden on=Bo")
    assert stamina(fight, "Ana", "Bo") == [19, 27]
    assert (conditions(fight, "Ana"), conditions(fight, "Bo")) == (set(), {"prone"})


def test_an_extra_action_can_be_taken_out_of_turn_once():
    fight = fight_with("The target can use a maneuver.")
    do(fight, "start order=Warden,Ana,Imp,Bo", "use Warden Lash Imp tier=1", "act Imp maneuver")
    with pytest.raises(Refused):
        do(fight, "act Imp maneuver")


@pytest.mark.parametrize("name", ["prone", "slowed"])
def test_a_worse_condition_takes_the_place_of_one_that_the_target_had(name):
    text = f"If a target made {name} this way is already {name}, they are instead dazed (EoT)."
    fight = fight_with(text, name)
    do(fight, f"apply {name} Ana from=Imp", "use Warden Lash Ana,Bo tier=1")
    assert (conditions(fight, "Ana"), conditions(fight, "Bo")) == ({name, "dazed"}, {name})


def test_of_two_amounts_only_one_is_dealt_even_if_it_meets_the_other_s_condition():
    fight = fight_with(
        "The target takes 14 damage. If they are winded, they take 3 damage instead."
    )
    do(fight, "damage Bo 15", "use Warden Lash Ana,Bo tier=1")
    assert stamina(fight, "Ana", "Bo") == [14, 10]


def test_a_target_that_the_text_rules_out_is_refused():
    fight = fight_with("The target must be grabbed by the warden.")
    do(fight, "apply grabbed Ana from=Imp", "apply grabbed Bo from=Warden")
    with pytest.raises(Refused, match="must be grabbed"):
        do(fight, "use Warden Lash Ana tier=1")
    do(fight, "use Warden Lash Bo tier=1", "use Warden Lash Ana tier=1 force")
    assert stamina(fight, "Ana", "Bo") == [28, 28]


def test_an_ability_for_once_a_round_is_refused_until_the_next():
    fight = fight_with("This ability can be used only once per round.", options="action=none")
    do(fight, "start order=Warden,Ana,Imp,Bo", "use Warden Lash Ana tier=1")
    with pytest.raises(Refused):
        do(fight, "use Warden Lash Ana tier=1")
    do(fight, "next", "next", "next", "next", "use Warden Lash Ana tier=1")
    assert stamina(fight, "Ana") == [26]


def test_each_target_has_its_own_choice():
    fight = fight_with(
        "Each target must choose between taking 5 cold damage, or being dazed (EoT)."
    )
    do(fight, "use Warden Lash Ana tier=1", "use Warden Lash Bo tier=1 choose=option:dazed")
    assert stamina(fight, "Ana", "Bo") == [23, 28]
    assert (conditions(fight, "Ana"), conditions(fight, "Bo")) == (set(), {"dazed"})


def test_a_chosen_type_is_that_of_the_whole_blow():
    fight = fight_with("This ability deals cold or fire damage.", "6 damage")
    do(fight, "set Ana immunity=fire:4", "use Warden Lash Ana tier=1 choose=option:fire")
    assert stamina(fight, "Ana") == [28]
    do(fight, "use Warden Lash Ana tier=1")
    assert stamina(fight, "Ana") == [22]


def test_damage_that_cannot_be_reduced_meets_neither_immunity_nor_halving():
    fight = fight_with("The damage from this ability can't be reduced in any way.", "6 damage")
    do(fight, "set Ana immunity=all:4", "use Warden Lash Ana tier=1 half")
    assert stamina(fight, "Ana") == [24]
    do(fight, "damage Ana 6")
    assert stamina(fight, "Ana") == [22]


def test_an_ally_who_ignores_the_damage_takes_none():
    fight = fight_with("An ally targeted by this ability ignores the damage.")
    do(fight, "use Warden Lash Imp,Ana tier=1")
    assert stamina(fight, "Imp", "Ana") == [30, 28]


def test_a_count_on_the_map_is_the_table_s_and_is_otherwise_none():
    fight = fight_with("The target takes 3 damage for each imp adjacent to them.")
    do(fight, "use Warden Lash Ana tier=1", "use Warden Lash Bo tier=1 choose=count:2")
    assert stamina(fight, "Ana", "Bo") == [28, 22]


def test_damage_by_the_square_follows_each_move():
    fight = fight_with(
        "A target slowed this way takes 2 damage for each square they move.", "slowed"
    )
    do(fight, "use Warden Lash Ana tier=1", "move Ana 2")
    assert stamina(fight, "Ana") == [26]
    do(fight, 'attack Imp Ana bonus=0 t1="push 3" tier=1')
    assert stamina(fight, "Ana") == [26]


def test_a_test_comes_when_the_text_says_with_the_ability_s_tiers():
    fight = fight_with(
        "The area is full of mud. An enemy who starts their turn in the mud makes a Might test.",
        "4 damage",
        "test=might",
    )
    do(fight, "start order=Warden,Ana,Imp,Bo", "use Warden Lash", "enter Ana Lash")
    assert stamina(fight, "Ana") == [30]
    do(fight, "next tier=1")
    assert stamina(fight, "Ana") == [26]


def test_a_test_is_rolled_once_whether_or_not_its_targets_were_named():
    fight = fight_with("Each enemy in the area makes a Might test.", "4 damage", "test=might")
    do(fight, "use Warden Lash Ana tier=1")
    assert (stamina(fight, "Ana"), creature(fight, "Warden").pending) == ([26], [])
    do(fight, "use Warden Lash", "resolve Warden on=Bo tier=1")
    assert stamina(fight, "Ana", "Bo") == [26, 26]


def test_the_next_time_comes_only_once():
    fight = fight_with("The next time the target makes a strike, they take 4 acid damage.")
    blow = 'attack Ana Imp bonus=0 t1="1 damage" tier=1'
    do(fight, "use Warden Lash Ana tier=1", blow, blow)
    assert stamina(fight, "Ana") == [24]


def test_an_amount_by_a_score_is_the_user_s_even_on_another_s_turn():
    fight = fight_with(
        "Until the end of the encounter or until you are dying, the target takes damage equal to"
        " twice your Presence score at the start of each of their turns."
    )
    do(fight, "set Ana presence=0", "start order=Warden,Ana,Imp,Bo")
    do(fight, "use Warden Lash Ana tier=1", "next")
    assert stamina(fight, "Ana") == [22]
    do(fight, "damage Warden 30")
    assert not creature(fight, "Ana").effects


def test_only_the_kind_that_the_text_names_can_move_the_restrained():
    fight = fight_with(
        "A target restrained by a dwarf can be force moved by this ability.", "push 2"
    )
    do(fight, "set Imp ancestry=Dwarf", "apply restrained Ana from=Imp", "apply restrained Bo")
    log = said(fight, "use Warden Lash Ana,Bo tier=1")
    assert "Ana is pushed" in log
    assert "Bo is pushed" not in log


def test_summoned_creatures_join_their_summoner_s_side_at_one_tap(tmp_path):
    fight = fight_with("Two reed imps appear in unoccupied spaces within distance.")
    (path := tmp_path / "imp.json").write_text('{"name": "Reed Imp", "stamina": 4, "speed": 5}')
    import_file(fight, path)
    do(fight, "set Warden side=bog", "use Warden Lash Ana tier=1")
    do(fight, "resolve Warden")
    assert [it.side for it in fight._fight.living()[4:]] == ["bog", "bog"]


def test_more_targets_than_are_printed_are_pointed_out_unless_paid_for():
    fight = fight_with(
        "2 Malice: The ability targets one additional target.", options='aim="One creature"'
    )
    assert "room for 1" in said(fight, "use Warden Lash Ana,Bo tier=1")
    assert "room for" not in said(fight, "use Warden Lash Ana,Bo tier=1 spend=2")


def test_a_counter_that_is_full_is_spent_on_a_free_strike():
    fight = fight_with("The warden hums.")
    text = (
        "A creature who starts their turn with 3 or more rage expends their rage."
        " Then they make a free strike. A creature who takes damage from this free strike gains 1 rage."
    )
    do(fight, f'trait Warden Curse "{text}"', "counter Imp rage 4", "counter Bo rage 2")
    do(fight, "start order=Bo,Imp,Ana,Warden", "next", "resolve Imp on=Ana")
    assert [creature(fight, it).counters["rage"] for it in ("Imp", "Ana", "Bo")] == [0, 1, 2]


def test_only_enemies_in_an_area_have_its_condition_and_only_while_inside():
    fight = fight_with("The area is full of vines. While in the area, any enemy is slowed.")
    do(fight, "use Warden Lash Bo tier=1", "enter Ana,Imp Lash")
    assert ["slowed" in creature(fight, it).conditions for it in ("Ana", "Imp")] == [True, False]
    do(fight, "leave Ana Lash")
    assert "slowed" not in creature(fight, "Ana").conditions


def test_a_state_can_bring_conditions():
    fight = fight_with("A mired target is slowed and weakened.", "the target is mired (save ends)")
    do(fight, "use Warden Lash Ana tier=1")
    assert {"slowed", "weakened"} <= set(creature(fight, "Ana").conditions)


def test_what_lasts_while_something_holds_comes_and_goes_with_it():
    fight = fight_with(
        "Until the end of the encounter, the target has speed 1 while they are dazed."
    )
    do(fight, "start order=Warden,Ana,Imp,Bo", "use Warden Lash Ana tier=1", "next")
    do(fight, "move Ana 2", "apply dazed Ana until=encounter", "next", "next", "next", "next")
    with pytest.raises(Refused):
        do(fight, "move Ana 2")


def test_a_bane_against_one_target_of_a_roll_spares_only_that_one():
    fight = fight_with("The warden hums.")
    do(
        fight,
        'ability Ana Ward action=triggered roll=no effect="The power roll takes a bane against the target."',
    )
    do(fight, 'use Imp "Reed Spear" Ana,Bo dice=6,6', "react Ana Ward Ana")
    assert stamina(fight, "Ana", "Bo") == [25, 23]


def test_a_hero_is_reduced_to_0_once_though_it_lives_on():
    fight = fight_with("The warden hums.", "31 damage")
    text = "Whenever the warden reduces a creature to 0 Stamina, they regain 5 Stamina."
    do(fight, f'trait Warden Feast "{text}"', "damage Warden 20", "use Warden Lash Ana tier=1")
    do(fight, 'use Warden "Reed Spear" Ana tier=1')
    assert stamina(fight, "Warden") == [15]
    do(fight, "use Warden Lash Imp tier=1")
    assert stamina(fight, "Warden") == [20]


def test_what_is_done_before_the_triggering_ability_changes_its_roll():
    fight = fight_with("The warden hums.")
    text = "The target is knocked prone before the triggering ability is resolved."
    do(fight, f'ability Ana Trip action=triggered roll=no effect="{text}"')
    do(fight, 'use Imp "Reed Spear" Ana dice=6,6', "react Ana Trip Imp")
    assert (stamina(fight, "Ana"), conditions(fight, "Imp")) == ([25], {"prone"})


def test_a_hero_who_cannot_gain_its_resource_gains_none_as_its_turn_starts():
    text = "While dazed this way, a target can't gain Heroic Resources."
    fight = fight_with(text, "dazed (EoT)")
    do(fight, "set Ana,Bo resource=focus", "start order=Warden,Ana,Bo,Imp")
    do(fight, "use Warden Lash Ana tier=1", "next", "next")
    assert [creature(fight, it).counters.get("focus", 0) for it in ("Ana", "Bo")] == [0, 2]


def test_a_simulation_passes_over_an_ability_that_could_be_refused():
    fight = fight_with("The target must be grabbed by the warden.", "40 damage")
    assert simulate(fight, 2, seed=1, jobs=1).fights == 2


@pytest.mark.parametrize(
    "trigger",
    [
        "A creature makes a strike against the warden and obtains a tier 1 outcome.",
        "An enemy obtains a tier 1 outcome on a power roll.",
    ],
)
def test_a_reaction_to_a_poor_roll_is_offered_after_that_tier_alone(trigger):
    fight = fight_with("The warden hums.")
    do(fight, f'ability Warden Jeer action=triggered roll=no effect="Trigger: {trigger}"')
    offered = []
    for dice in ("1,1", "7,7"):
        do(fight, f'attack Ana Warden bonus=0 t1="1 damage" t2="2 damage" dice={dice}')
        offered.append(bool(fight.offers()))
    assert offered == [True, False]
