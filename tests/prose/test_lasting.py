"""Prose about holds, endings, traps, prices and tests, played in a fight."""

import pytest
from kit import creature, do, play, roll

from saveends import Refused

SHEET = "stamina=30 speed=5 size=1M stability=0 might=0 agility=0 free-strike=3"
TIERS = 't1="6 damage" t2="3 damage" t3="no effect"'


def bog(effect="The warden hums.", trait=None, terms="roll=no"):
    sides = {"Warden": "npc", "Imp": "npc", "Ana": "pc", "Bo": "pc"}
    fight = play("draw-steel", *(f"add {name} {kind} {SHEET}" for name, kind in sides.items()))
    do(fight, f'ability Warden Lash action=none {terms} effect="{effect}"')
    if trait:
        do(fight, f'trait Warden Knack "{trait}"')
    do(fight, "start order=Warden,Ana,Imp,Bo")
    return fight


def answers(fight, name, text):
    options = {"action": "triggered", "roll": "no", "effect": text}
    fight.do({"verb": "ability", "who": ["Warden"], "name": name, "options": options})


def stamina(fight, *names):
    return [creature(fight, name).health for name in names]


def having(fight, condition):
    return [it.name for it in fight._fight.living() if condition in it.conditions]


def test_damage_that_cannot_be_reduced_passes_immunity_and_not_temporary_stamina():
    fight = bog("The target takes 5 damage. This damage can't be reduced in any way.")
    do(fight, "set Ana immunity=all:3", "temp Ana 2", "use Warden Lash Ana")
    assert (creature(fight, "Ana").temp, *stamina(fight, "Ana")) == (0, 27)


@pytest.mark.parametrize(("choice", "held"), [("", "Bo"), ("choose=let-go-1:Bo", "Ana")])
def test_past_its_limit_a_holder_lets_one_go(choice, held):
    fight = bog("The target is grabbed. The warden can have only one creature grabbed at a time.")
    do(fight, "use Warden Lash Ana", f"use Warden Lash Bo {choice}")
    assert having(fight, "grabbed") == [held]


def test_a_limit_on_grabs_in_a_trait_counts_any_grab_of_its_own():
    fight = bog(trait="The warden can grab up to two creatures at once.")
    do(fight, *(f"apply grabbed {name} from=Warden" for name in ("Ana", "Bo", "Imp")))
    assert having(fight, "grabbed") == ["Imp", "Bo"]


def test_an_effect_ends_at_the_event_that_it_waits_for_and_not_at_its_own_blow():
    terms = 'bonus=0 t1="2 damage"'
    fight = bog("The target is dazed until they take damage.", terms=terms)
    do(fight, "use Warden Lash Ana tier=1")
    assert having(fight, "dazed") == ["Ana"]
    do(fight, "damage Ana 1")
    assert not having(fight, "dazed")


def test_an_ending_on_its_users_next_ability_outlasts_the_one_that_brought_it():
    ends = "This invisibility ends early if they use an ability."
    fight = bog(f"The warden turns invisible until the end of the round. {ends}")
    do(fight, "use Warden Lash")
    assert creature(fight, "Warden").effects
    do(fight, 'attack Warden Ana bonus=0 t1="1 damage" tier=1')
    assert not creature(fight, "Warden").effects


def test_an_area_asks_its_test_of_whoever_ends_a_turn_by_it():
    text = "Roots burst from the wall. Any creature who ends their turn adjacent to an affected"
    fight = bog(f"{text} square makes an Agility test.", terms=f"test=agility {TIERS}")
    do(fight, "use Warden Lash", "next", "enter Ana Lash", "next dice=2,2")
    assert stamina(fight, "Ana", "Bo") == [24, 30]


def test_a_trap_goes_off_once_and_can_be_set_again():
    trap = (
        "The warden buries a snare. The first time any enemy enters the area, they take 4 damage."
    )
    fight = bog(trap)
    do(fight, "use Warden Lash", "enter Imp Lash", "enter Ana Lash", "enter Bo Lash")
    assert stamina(fight, "Imp", "Ana", "Bo") == [30, 26, 30]
    do(fight, "use Warden Lash", "enter Bo Lash")
    assert stamina(fight, "Bo") == [26]


@pytest.mark.parametrize("named", ["Ana,Bo", ""])
def test_a_bane_on_the_test_is_for_those_whom_it_describes(named):
    text = (
        "Each enemy in the encounter makes an Agility test. A prone enemy takes a bane on the test."
    )
    fight = bog(text, terms=f"test=agility {TIERS}")
    do(fight, "apply prone Ana", f"use Warden Lash {named} dice=6,6,6,6")
    assert stamina(fight, "Ana", "Bo") == [24, 27]


def test_a_target_with_some_immunity_passes_the_test_unrolled():
    text = "Each target makes a Might test. A target with fire immunity automatically obtains"
    fight = bog(f"{text} a tier 3 outcome.", terms=f"test=might {TIERS}")
    do(fight, "set Ana immunity=fire:2", "use Warden Lash Ana,Bo dice=1,1,1,1")
    assert stamina(fight, "Ana", "Bo") == [30, 24]


def test_what_is_bought_with_malice_waits_and_is_paid_for_once():
    fight = bog("The warden can spend 2 Malice to make the target slowed (save ends).")
    do(fight, "malice 5", "use Warden Lash Ana")
    before = fight._fight.scene.malice
    assert not having(fight, "slowed")
    do(fight, "resolve Warden")
    assert (having(fight, "slowed"), fight._fight.scene.malice) == (["Ana"], before - 2)


def test_only_the_sentence_that_says_so_counts_for_each_purchase():
    text = (
        "1+ Malice: The warden regains 1 Stamina. The target takes 2 damage for each Malice spent."
    )
    fight = bog(text)
    do(fight, "malice 5", "damage Warden 5", "use Warden Lash Ana spend=3")
    assert stamina(fight, "Warden", "Ana") == [26, 24]


def test_text_about_malice_spent_outside_an_enhancement_is_only_shown():
    fight = bog("The target takes 2 damage for each Malice spent.")
    do(fight, "use Warden Lash Ana")
    assert stamina(fight, "Ana") == [30]


def test_an_aura_lessens_the_healing_of_those_inside():
    fight = bog(trait="Any enemy who regains Stamina within 3 squares regains only half as much.")
    do(fight, "damage Ana,Bo 10", "enter Ana Knack", "heal Ana,Bo 7")
    assert stamina(fight, "Ana", "Bo") == [23, 27]


def test_each_neighbor_adds_its_own_share():
    text = "Whenever an enemy takes fire damage, they take 1 extra fire damage for each {} adjacent to them."
    fight = bog(trait=text.format("warden"))
    do(fight, f'trait Imp Knack "{text.format("imp")}"')
    do(
        fight,
        "enter Ana Knack of=Warden",
        "enter Ana Knack of=Imp",
        "damage Ana 3 type=fire",
        "damage Ana 3",
    )
    assert stamina(fight, "Ana") == [22]


def test_one_who_cannot_have_surges_neither_gains_nor_uses_them():
    fight = bog("The target can't gain or use surges (save ends). The target gains 1 surge.")
    do(fight, "set Ana counters=surges:1", "use Warden Lash Ana", "next")
    assert creature(fight, "Ana").counters["surges"] == 1
    with pytest.raises(Refused, match="surges"):
        do(fight, 'attack Ana Imp bonus=0 t1="1 damage" tier=1 surges=1')


def test_a_heroic_resource_is_lost_only_as_far_as_nothing():
    fight = bog("The target loses 3 of their Heroic Resource.")
    do(fight, "set Ana resource=focus counters=focus:2", "use Warden Lash Ana")
    assert creature(fight, "Ana").counters["focus"] == 0


def test_a_free_strike_against_each_target_reaches_them_all():
    fight = bog("The warden makes a free strike against each target.")
    do(fight, "use Warden Lash Ana,Bo")
    assert stamina(fight, "Ana", "Bo") == [27, 27]


def test_a_free_strike_can_feed_its_maker():
    fight = bog("The target can make a free strike, and regains Stamina equal to the damage dealt.")
    do(fight, "damage Imp 9", "use Warden Lash Imp", "resolve Imp on=Ana")
    assert stamina(fight, "Imp", "Ana") == [24, 27]


def test_a_rule_on_power_rolls_lets_other_actions_pass():
    fight = bog(
        "Until the end of the round, whenever the target makes a power roll, they take 2 damage."
    )
    do(fight, "use Warden Lash Ana", "next", "act Ana maneuver")
    assert stamina(fight, "Ana") == [30]
    do(fight, 'attack Ana Imp bonus=0 t1="1 damage" tier=1')
    assert stamina(fight, "Ana") == [28]


def test_what_is_for_the_next_turn_holds_only_then():
    fight = bog("The target takes a bane on strikes during their next turn.")
    strike = 'attack Bo Imp bonus=0 action=none t1="1 damage" dice=3,3'
    do(fight, "use Warden Lash Bo")
    totals = [roll(fight, strike).total]
    do(fight, "next", "next", "next")
    totals.append(roll(fight, strike).total)
    do(fight, "next")
    assert [*totals, roll(fight, strike).total] == [6, 4, 6]


def test_a_trait_hears_of_its_bearers_failed_save():
    fight = bog(trait="Whenever the warden fails a saving throw, they gain 4 temporary Stamina.")
    do(fight, "apply slowed Warden until=save", "next dice=1")
    assert creature(fight, "Warden").temp == 4


def test_an_effect_that_needs_no_save_ends_with_the_next_turn():
    text = "Any effect on the warden that would be ended by a saving throw instead ends"
    fight = bog(trait=f"{text} automatically at the end of their next turn.")
    do(fight, "next", "apply slowed Warden until=save", "next", "next", "next")
    assert having(fight, "slowed") == ["Warden"]
    do(fight, "next")
    assert not having(fight, "slowed")


def test_the_slain_rise_as_the_next_round_starts():
    text = "Any living creature who dies from this damage rises at the start of the next round"
    fight = bog(f"{text} as a wisp under the Director's control.", terms='bonus=0 t1="50 damage"')
    do(fight, "use Warden Lash Bo tier=1", "next", "next")
    assert not creature(fight, "Warden").pending
    do(fight, "next")
    assert [it.rule.do for it in creature(fight, "Warden").pending] == ["summon"]


def test_a_mentioned_creature_is_the_one_that_the_table_names():
    fight = bog("The warden chooses one enemy within 9 squares. That enemy takes 4 damage.")
    do(fight, "use Warden Lash", "resolve Warden on=Bo")
    assert stamina(fight, "Ana", "Bo") == [30, 26]


def test_an_edge_against_a_chosen_creature_is_the_choosers_alone():
    gain = "The warden gains an edge on strikes against that creature until the end of the round."
    fight = bog(f"The warden chooses one creature within 5 squares. {gain}")
    do(fight, "use Warden Lash", "resolve Warden on=Bo")
    blow = 'bonus=0 action=none t1="1 damage" dice=3,3'
    pairs = ("Warden Bo", "Warden Ana", "Imp Bo")
    assert [roll(fight, f"attack {it} {blow}").total for it in pairs] == [8, 6, 6]


def test_a_second_sentence_goes_on_with_the_trigger_of_the_first():
    first = "Whenever the warden takes damage from a strike, they gain 1 temporary Stamina."
    fight = bog(trait=f"{first} The creature making the strike takes 4 damage.")
    do(fight, "next", 'attack Ana Warden bonus=0 t1="1 damage" tier=1')
    assert stamina(fight, "Ana") == [26]


@pytest.mark.parametrize("last", ["move Ana 2", "act Ana maneuver"])
def test_a_trigger_on_a_move_can_be_answered_whether_or_not_the_move_was_logged(last):
    fight = bog()
    text = "Trigger: An enemy moves away from the warden.\nEffect: The target takes 2 damage."
    answers(fight, "Trip", text)
    do(fight, "next", last)
    assert bool(fight.offers()) == last.startswith("move")
    do(fight, "react Warden Trip Ana")
    assert stamina(fight, "Ana") == [28]


def test_healing_can_be_matched_by_a_triggered_action():
    fight = bog()
    text = "Trigger: A creature regains Stamina.\nEffect: The warden regains the same amount of Stamina."
    answers(fight, "Leech", text)
    do(fight, "damage Warden,Ana 9", "heal Ana 4", "react Warden Leech")
    assert stamina(fight, "Warden") == [25]


def test_forced_movement_can_be_lessened_by_a_triggered_action():
    fight = bog()
    text = (
        "Trigger: The warden is force moved.\nEffect: The warden reduces the forced movement by 2."
    )
    answers(fight, "Root", text)
    do(fight, "next", 'attack Ana Warden bonus=0 t1="push 3" tier=1')
    events = fight.do("react Warden Root").events
    assert [it.distance for it in events if type(it).__name__ == "ForceMoved"] == [1]


def test_a_deed_of_story_is_told_by_entering_and_takes_what_the_trait_lists():
    lost = "their fire immunity, any nondamaging effects of their signature ability, and their Lash"
    told = "If a creature rings the warden's bell, the warden loses"
    fight = bog(trait=f"{told} {lost} ability until the end of the encounter.")
    do(fight, "set Warden immunity=fire:5,cold:5", "use Warden Lash")
    do(fight, 'ability Warden Bite action=none keywords=Signature bonus=0 t1="2 damage; prone"')
    do(fight, "use Warden Bite Bo tier=1", "enter Ana Knack", "use Warden Bite Ana tier=1")
    do(fight, "damage Warden 4 type=fire", "damage Warden 4 type=cold")
    assert (having(fight, "prone"), stamina(fight, "Warden", "Ana")) == (["Bo"], [26, 28])
    assert not creature(fight, "Ana").effects
    with pytest.raises(Refused, match="Lash"):
        do(fight, "use Warden Lash")


def test_a_bane_on_that_ability_spares_its_users_others():
    text = "Whenever an enemy obtains a tier 1 outcome on a melee ability used against the warden,"
    fight = bog(trait=f"{text} they take a bane on that ability until the end of the encounter.")
    for name in ("Jab", "Kick"):
        do(fight, f'ability Ana {name} action=none bonus=0 t1="1 damage" t2="1 damage"')
    do(fight, "use Ana Jab Warden dice=2,2")
    assert [roll(fight, f"use Ana {it} Imp dice=4,4").total for it in ("Jab", "Kick")] == [6, 8]


def test_a_floor_on_the_tier_holds_for_the_tests_that_the_table_says():
    text = "The warden can't obtain less than a tier 2 outcome when making tests to wade or dive."
    fight = bog(trait=text)
    lines = ("test Warden might dice=1,1", "test Warden might dice=1,1 given=Knack")
    assert [roll(fight, it).result for it in lines] == ["tier 1", "tier 2"]


def test_what_it_leaves_as_it_dies_is_an_area_that_outlives_it():
    text = "When the warden is reduced to 0 Stamina, they melt into a puddle."
    fight = bog(trait=f"{text} The first time any enemy enters the puddle, they take 3 damage.")
    do(fight, "damage Warden 30", "enter Imp Knack", "enter Ana Knack", "enter Bo Knack")
    assert stamina(fight, "Imp", "Ana", "Bo") == [30, 27, 30]


def test_each_target_chooses_whether_to_duck():
    text = "A target can choose to drop prone, in which case the ability takes a bane against them."
    fight = bog(text, terms='ranged bonus=0 t1="1 damage" t2="5 damage"')
    do(fight, "use Warden Lash Ana,Bo dice=6,6 choose=option@ana:prone")
    assert (having(fight, "prone"), stamina(fight, "Ana", "Bo")) == (["Ana"], [29, 25])


def test_damage_for_each_surge_counts_the_targets_own():
    text = "The target takes an extra 2 damage for each surge they have."
    fight = bog(text, terms='bonus=0 t1="1 damage"')
    do(fight, "set Ana counters=surges:2", "use Warden Lash Ana,Bo tier=1")
    assert stamina(fight, "Ana", "Bo") == [25, 29]


def test_being_made_winded_by_damage_is_the_blow_that_crosses_half():
    text = "Whenever the warden is made winded by fire damage, they gain 2 temporary Stamina."
    fight = bog(trait=text)
    gained = []
    for amount in (14, 1, 3):
        do(fight, f"damage Warden {amount} type=fire")
        gained.append(creature(fight, "Warden").temp)
    assert gained == [0, 2, 0]
