"""Each class's defining feature, and the heroes' triggered actions."""

import pytest
from heroic import party, resource_of, stamina
from kit import do, play, refused, roll, state

from saveends.basics.errors import InvalidCommand
from saveends.simulation import simulate

PLAIN = "roll=no reach=neither strike=no"


def blow(who, whom, result="6 damage", more="action=none tier=2"):
    return f'attack {who} {whom} t2="{result}" {more}'


def offered(fight):
    return [it.benefit or it.ability for it in fight.offers()]


# Mark


def tactician(*lines):
    return party("resource=focus", "apply marked Troll from=Ash", *lines)


def test_the_tacticians_side_has_an_edge_against_the_marked():
    fight = tactician()
    rolls = [
        f"attack {it} action=none dice=5,5"
        for it in ("Ash Troll", "Wren Troll", "Newt Troll", "Ash Newt")
    ]
    assert [roll(fight, it).total for it in rolls] == [14, 14, 12, 12]


@pytest.mark.parametrize(
    "line", ["finish", "damage Ash 30", "use Ash Mark Newt", "apply marked Troll from=Wren"]
)
def test_a_mark_ends_with_the_fight_the_tactician_or_another_mark(line):
    fight = tactician(f"ability Ash Mark action=maneuver {PLAIN}", *["next"] * 4)
    assert "marked by Ash" in [it.label for it in fight["Troll"].chips]
    fight.do(line)
    assert "marked by Ash" not in [it.label for it in fight["Troll"].chips]


def test_each_benefit_that_fits_is_an_offer_and_one_is_all():
    fight = tactician("damage Ash 1", blow("Ash", "Troll"))
    assert offered(fight) == ["damage", "recovery", "shift", "taunt"]
    fight.do(fight.offers()[0].command)
    assert (stamina(fight, "Troll"), resource_of(fight), offered(fight)) == (70, 2, [])
    assert "already answered" in refused(fight, "react Ash Mark choose=benefit:shift")


def test_the_extra_damage_is_for_the_marked_alone_and_halved_with_the_rest():
    fight = tactician(blow("Wren", "Newt,Troll"), "react Ash Mark", "amend Troll half")
    assert (stamina(fight, "Troll"), stamina(fight, "Newt")) == (75, 6)


def test_the_dealer_spends_the_recovery_or_shifts():
    fight = tactician("damage Wren 10", blow("Wren", "Troll"))
    fight.do("react Ash Mark choose=benefit:recovery")
    assert (stamina(fight, "Wren"), fight["Wren"].stats["recoveries"]) == (18, 5)
    fight.undo()
    assert "Wren may shift up to 2" in str(fight.do("react Ash Mark benefit=shift"))


def test_only_the_tacticians_own_melee_ability_taunts():
    fight = tactician()
    for line in (blow("Wren", "Troll"), blow("Ash", "Troll") + " ranged"):
        fight.do(line)
        refused(fight, "react Ash Mark choose=benefit:taunt")
    do(fight, blow("Ash", "Troll"), "react Ash Mark choose=benefit:taunt", "next", "next")
    assert "taunted" in fight["Troll"].conditions
    fight.do("next")
    assert "taunted" not in fight["Troll"].conditions


def test_a_benefit_needs_rolled_damage_and_a_tactician_who_can_react():
    fight = tactician("damage Troll 3")
    refused(fight, "react Ash Mark")
    do(fight, "apply dazed Ash", blow("Wren", "Troll"))
    assert "dazed" in refused(fight, "react Ash Mark")


def test_the_focus_that_a_blow_earns_can_pay_for_its_benefit():
    fight = tactician("counter Ash focus 0", blow("Wren", "Troll"), "react Ash Mark")
    assert (stamina(fight, "Troll"), resource_of(fight)) == (70, 0)
    fight.do(blow("Wren", "Troll"))
    assert "costs 1 focus" in refused(fight, "react Ash Mark")


@pytest.mark.parametrize(("ability", "condition"), [("Mark", "marked"), ("Judgment", "judged")])
def test_when_it_drops_another_may_be_picked_for_nothing(ability, condition):
    fight = party("resource=grit", "add Eft", f"apply {condition} Newt from=Ash", "damage Newt 12")
    assert [it.choices for it in fight.offers()] == [("Troll", "Eft")]
    fight.do(f"react Ash {ability} Eft")
    assert condition in fight["Eft"].conditions


def test_a_benefit_that_answers_nothing_is_paid_for_and_left_to_the_table():
    fight = tactician()
    assert "For the table to apply: Damage" in str(fight.do('use Ash "Mark: Trigger"'))
    assert resource_of(fight) == 1


def test_a_hero_with_no_resource_has_the_whole_mark_and_pays_on_paper():
    fight = party("", "apply marked Troll from=Ash", blow("Wren", "Troll"))
    assert "pays 1 of their heroic resource" in str(fight.do("react Ash Mark"))
    assert stamina(fight, "Troll") == 70


def test_a_monsters_own_word_marked_is_no_tacticians_mark():
    fight = party("", blow("Troll", "Ash", "the target is marked (save ends)"))
    assert roll(fight, "attack Newt Ash action=none dice=5,5").total == 12
    fight.do("remove marked Ash")
    assert not fight["Ash"].chips


# Judgment


def censor(*lines, fields=""):
    return party(f"resource=wrath {fields}", "apply judged Troll from=Ash", "next", "next", *lines)


def test_a_main_action_of_the_judged_draws_holy_damage_unless_that_is_declined():
    fight = censor("set Troll weakness=holy:1", "act Troll maneuver", "act Troll main")
    assert (stamina(fight, "Troll"), resource_of(fight)) == (75, 3)
    fight.do("retake choose=judgment:no")
    assert (stamina(fight, "Troll"), resource_of(fight)) == (80, 2)


def test_a_censor_who_cannot_take_triggered_actions_deals_none():
    assert stamina(censor("apply dazed Ash", "act Troll main"), "Troll") == 80


@pytest.mark.parametrize("result", ["dazed (save ends)", "30 damage"])
def test_nor_does_one_whom_that_very_action_dazes_or_leaves_dying(result):
    assert stamina(censor(blow("Troll", "Ash", result, "tier=2")), "Troll") == 80


def test_a_bleeding_censor_is_only_offered_it_and_bleeds_for_it():
    fight = censor("apply bleeding Ash", "act Troll main")
    assert stamina(fight, "Troll") == 80
    fight.do("retake choose=judgment:yes dice=2")
    assert (stamina(fight, "Troll"), stamina(fight, "Ash")) == (76, 27)


def test_a_wrath_buys_a_bane_and_the_holy_damage_lands_once():
    fight = censor('attack Troll Wren t1="3 damage" t2="6 damage" dice=5,5', "react Ash Judgment")
    assert (stamina(fight, "Wren"), stamina(fight, "Troll"), resource_of(fight)) == (18, 76, 2)


def test_a_wrath_lowers_a_potency_only_against_a_single_target():
    fight = censor(blow("Troll", "Wren,Ash", "M < 1 prone"))
    refused(fight, "react Ash Judgment choose=benefit:potency")
    do(fight, "undo", blow("Troll", "Wren", "M < 1 prone"))
    fight.do("react Ash Judgment choose=benefit:potency")
    assert "prone" not in fight["Wren"].conditions
    refused(fight, "react Ash Judgment choose=benefit:bane")


def test_a_wrath_strikes_and_stops_the_judged_as_it_shifts():
    fight = censor("move Troll 1 shift", "react Ash Judgment choose=benefit:strike dice=5,5")
    assert (stamina(fight, "Troll"), fight["Troll"].stats["speed"]) == (73, 0)
    fight.do("next")
    assert fight["Troll"].stats["speed"] == 5


def test_the_first_judgment_of_a_turn_brings_the_orders_gift():
    fight = party("resource=wrath subclass=oracle", "apply judged Troll from=Ash")
    fight.do("apply judged Newt from=Ash")
    assert (stamina(fight, "Troll"), stamina(fight, "Newt"), resource_of(fight)) == (76, 12, 3)
    for order, words in (("paragon", "pulled 4"), ("exorcist", "teleport")):
        fight = party(f"resource=wrath subclass={order}")
        assert words in str(fight.do("apply judged Troll from=Ash"))


def test_an_oracle_whose_first_judgment_kills_may_judge_another():
    fight = party("resource=wrath subclass=oracle", "damage Newt 9", "apply judged Newt from=Ash")
    assert offered(fight) == ["again"]
    fight.do("react Ash Judgment Troll")
    assert ("judged" in fight["Troll"].conditions, stamina(fight, "Troll")) == (True, 80)


# Prayer and domains


@pytest.mark.parametrize(("dice", "piety", "left"), [("1,4", 2, 25), ("2", 3, 30), ("3", 5, 30)])
def test_a_prayer_adds_to_the_turns_die(dice, piety, left):
    fight = party("resource=piety immunity=psychic:9", start=False)
    said = str(fight.do(f"start order=Ash choose=pray:yes dice={dice}"))
    assert (resource_of(fight), stamina(fight, "Ash")) == (piety, left)
    assert ("prayer effect" in said) is (dice == "3")


def praying(options, resource="piety"):
    text = "One enemy within 10 squares takes 6 fire damage."
    known = f'ability Ash "Sun Prayer Effect" action=none {PLAIN} effect="{text}"'
    return party(f"resource={resource}", known, f"start order=Ash {options}", start=False)


def test_a_prayer_effect_reaches_the_target_that_is_named_and_only_once():
    fight = praying("choose=pray:yes dice=3")
    assert not fight["Ash"].card.abilities["Sun Prayer Effect"].refusal
    fight.do("use Ash Sun Troll")
    assert stamina(fight, "Troll") == 74
    assert "a prayer and a 3" in fight["Ash"].card.abilities["Sun Prayer Effect"].refusal


@pytest.mark.parametrize(
    ("options", "then"),
    [
        ("dice=3", []),
        ("choose=pray:yes dice=2", []),
        ("choose=pray:yes dice=3", ["next"]),
        ("choose=pray:yes dice=3", ["end"]),
        ("choose=pray:yes dice=3", ["finish"]),
    ],
)
def test_a_prayer_effect_needs_this_turns_prayer(options, then):
    fight = praying(options)
    do(fight, *then)
    assert "a prayer and a 3" in refused(fight, "use Ash Sun Troll")


def test_a_conduit_who_keeps_piety_on_paper_is_trusted_with_prayer():
    fight = praying("", resource="none")
    fight.do("use Ash Sun Troll")
    assert stamina(fight, "Troll") == 74


DOMAINS = [
    ("creation", [blow("Troll", "Ash")], blow("Troll", "Ash") + " area"),
    ("death", ["add Rat minion stamina=1", "damage Rat 1", "damage Troll 40"], "damage Newt 12"),
    ("death", ["damage Wren 11"], "damage Wren 10"),
    ("death", ['set Troll role="Solo"', "damage Troll 39"], "damage Troll 1"),
    ("fate", ["check Wren might tier=1", "check Ash might tier=3"], "check Wren might tier=3"),
    ("fate", ["check Troll might tier=3"], "attack Troll Ash action=none tier=1"),
    ("knowledge", ["malice 1", "malice +5"], blow("Troll", "Ash") + " spend=1"),
    ("knowledge", ["malice 9"], "malice -2"),
    ("life", ["heal Wren 3", "damage Troll 9"], "heal Troll 1"),
    (
        "love",
        [f"attack Wren Wren action=none {PLAIN}", blow("Troll", "Newt")],
        f"attack Wren Ash action=none {PLAIN}",
    ),
    ("love", ["aid Troll Ash force"], "aid Wren Troll force"),
    ("nature", ["damage Troll 1 type=psychic"], "damage Wren 1 type=sonic"),
    ("protection", ["temp Troll 3"], "temp Wren 3"),
    ("storm", ["push Wren 1"], "push Newt 1"),
    ("sun", ["damage Wren 1 type=fire", "damage Troll 1 type=cold"], "damage Troll 1 type=holy"),
    ("trickery", ["act Ash maneuver"], "hide Newt force"),
    (
        "war",
        ["damage Troll 6", "next", "damage Troll 6", "damage Newt 6", "damage Troll 5"],
        "damage Troll 1",
    ),
]


@pytest.mark.parametrize(("domain", "misses", "trigger"), DOMAINS)
def test_a_domain_gives_2_piety_the_first_time_that_its_trigger_is_met(domain, misses, trigger):
    fight = party(f"resource=piety domains={domain}", *misses, die=1)
    assert resource_of(fight) == 1
    fight.do(trigger)
    assert resource_of(fight) == 3
    do(fight, "damage Troll 30", trigger if domain != "death" else "damage Troll 50")
    assert resource_of(fight) == 3


def test_protection_counts_a_triggered_action_that_lessens_damage():
    parry = f"ability Wren Parry action=triggered {PLAIN}"
    fight = party("resource=piety domains=protection", parry, blow("Troll", "Wren"), die=1)
    fight.do("react Wren Parry")
    assert resource_of(fight) == 3


def test_a_censors_domain_gives_nothing():
    assert resource_of(party("resource=wrath domains=sun", "damage Troll 1 type=holy")) == 2


# Persistent magic


def elementalist(*lines):
    return party(
        "resource=essence",
        'ability Ash Blaze action=none cost=1 t2="3 damage" effect="Persistent 2: Use a maneuver to do it over."',
        'ability Ash Spark action=none t2="1 damage" effect="Persistent 1: It glows."',
        *lines,
    )


def test_maintaining_is_declined_by_default_and_takes_from_each_turns_essence():
    fight = elementalist(
        "use Ash Blaze Troll tier=2", "use Ash Spark Troll tier=2 choose=persist:yes"
    )
    assert "It glows." in str(do(fight, *["next"] * 4))
    assert resource_of(fight) == 2


def test_what_would_take_the_gain_below_0_cannot_be_maintained():
    fight = elementalist("use Ash Spark Troll tier=2 choose=persist:yes")
    assert "only 1 a turn" in refused(fight, "use Ash Blaze Troll tier=2 choose=persist:yes")


def test_a_maintained_ability_is_used_again_for_nothing():
    fight = elementalist()
    refused(fight, "use Ash Blaze Troll tier=2 again")
    do(fight, "use Ash Blaze Troll tier=2 choose=persist:yes", "use Ash Blaze Troll tier=2 again")
    assert (stamina(fight, "Troll"), resource_of(fight)) == (74, 1)


@pytest.mark.parametrize("line", ["finish", "remove persistent Ash", "damage Ash 1"])
def test_maintaining_ends_with_the_fight_at_will_or_on_5_times_reason_in_a_turn(line):
    fight = elementalist("use Ash Spark Troll tier=2 choose=persist:yes", "damage Ash 9", "next")
    do(fight, "damage Ash 4", "damage Ash 5")
    assert "persistent" in fight["Ash"].conditions
    fight.do(line)
    assert "persistent" not in fight["Ash"].conditions


# Growing ferocity and discipline


@pytest.mark.parametrize(
    ("fields", "pushed"),
    [
        ("ferocity subclass=berserker", 3),
        ("ferocity subclass=reaver", 2),
        ("discipline subclass=metakinetic", 3),
    ],
)
def test_2_of_the_resource_lengthens_knockback_and_no_other_push(fields, pushed):
    fight = party(f"resource={fields} gains=start:2")
    assert f"pushed {pushed}" in str(fight.do("knockback Ash Newt tier=1"))
    assert "pushed 1" in str(fight.do(blow("Ash", "Newt", "push 1")))


@pytest.mark.parametrize(
    ("aspect", "how", "other"), [("berserker", "push", "slide"), ("reaver", "slide", "push")]
)
def test_4_ferocity_gives_a_surge_for_the_first_of_a_turn(aspect, how, other):
    fight = party(
        f"resource=ferocity subclass={aspect} gains=start:4", blow("Ash", "Newt", f"{other} 1")
    )
    assert fight["Ash"].stats["surges"] == 0
    do(fight, *[blow("Ash", "Newt", f"{how} 1")] * 2)
    assert fight["Ash"].stats["surges"] == 1


def test_a_benefit_lasts_to_the_end_of_the_turn_that_spends_it():
    fight = party(
        "resource=ferocity subclass=berserker gains=start:6", "attack Ash Troll cost=5 tier=1"
    )
    assert roll(fight, "check Ash might dice=5,5").total == 14
    assert roll(fight, "knockback Ash Newt dice=5,5").total == 14
    assert roll(fight, "check Ash agility dice=5,5").total == 11
    fight.do("next")
    assert roll(fight, "check Ash might dice=5,5").total == 12


@pytest.mark.parametrize(("level", "surges"), [(3, 1), (4, 2)])
def test_the_higher_benefits_wait_for_their_level(level, surges):
    fight = party(f"resource=discipline subclass=metakinetic level={level} gains=start:8")
    do(fight, "damage Ash 1", "push Ash 1")
    assert fight["Ash"].stats["surges"] == surges


def test_a_trait_that_is_named_for_a_threshold_holds_only_from_there():
    fight = party("resource=focus", 'trait Ash "Swift (Focus 3)" "You gain a +2 bonus to speed."')
    assert fight["Ash"].stats["speed"] == 5
    fight.do("counter Ash focus +1")
    assert fight["Ash"].stats["speed"] == 7


def test_a_threshold_trait_can_wait_for_the_first_push_of_a_turn():
    text = "The first time you push a creature on a turn, you gain 1 surge."
    fight = party("resource=focus", f'trait Ash "Rough (Focus 2)" "{text}"')
    do(fight, blow("Wren", "Troll", "push 1"), blow("Ash", "Troll", "slide 1"))
    assert fight["Ash"].stats["surges"] == 0
    do(fight, *[blow("Ash", "Troll", "push 1")] * 2)
    assert fight["Ash"].stats["surges"] == 1


def test_psionic_martial_arts_grabs_and_knocks_back_with_intuition():
    fight = party("resource=discipline might=0", 'trait Ash "Psionic Martial Arts" Odd.')
    assert roll(fight, "knockback Ash Troll dice=5,5").total == 12


# Null Field


def null(*lines):
    field = f'ability Ash,Wren "Null Field" action=none area {PLAIN}'
    return party("resource=discipline", field, 'use Ash "Null Field" Troll', *lines)


def test_enemies_in_two_null_fields_have_only_1_less_potency():
    fight = null('use Wren "Null Field" Troll', blow("Troll", "Wren", "M < 1 prone; M < 2 slowed"))
    assert fight["Wren"].conditions & {"prone", "slowed"} == {"slowed"}


def test_only_a_main_action_inside_the_field_gives_discipline():
    fight = null("next", "next", "act Troll maneuver", "act Newt main force")
    assert resource_of(fight) == 2
    fight.do("act Troll main")
    assert resource_of(fight) == 3


@pytest.mark.parametrize(
    "line", ["damage Ash 30", "remove null-field Ash", 'remove "Null Field" Ash']
)
def test_a_null_field_outlasts_the_fight_and_ends_when_the_null_is_dying_or_ends_it(line):
    fight = null("finish", 'enter Newt "Null Field"')
    fight.do(line)
    assert not fight.view().areas()
    assert not fight["Newt"].chips
    assert "null field" in refused(fight, 'enter Newt "Null Field"')


# Performances


def troubadour(*lines):
    songs = ["Choreography", '"Ballad of the Beast"', "Hum"]
    known = [f"ability Ash {it} action=none area keywords=Performance {PLAIN}" for it in songs]
    return party("resource=drama gains=start:0", *known, "use Ash Choreography", *lines)


def test_choreography_speeds_whoever_of_its_side_starts_a_turn_inside():
    fight = troubadour("enter Wren,Troll Choreography")
    speeds = []
    for name in ("Wren", "Troll", "Newt", "Ash"):
        fight.do("next")
        speeds.append(fight[name].stats["speed"])
    assert speeds == [8, 5, 7, 7]
    assert fight["Wren"].stats["speed"] == 6


def test_one_performance_is_kept_going_and_changed_once_a_round():
    fight = troubadour()
    assert "once a round" in refused(fight, "use Ash Hum")
    do(fight, *["next"] * 4, "use Ash Ballad Wren", "next")
    assert [it.name for it in fight.view().areas()] == ["Ballad of the Beast"]
    assert fight["Wren"].stats["surges"] == 1


@pytest.mark.parametrize("line", ["apply dazed Ash until=encounter", "damage Ash 99"])
def test_a_performance_ends_as_a_round_starts_with_the_troubadour_dazed_or_dead(line):
    fight = troubadour("enter Wren Choreography", line, "next")
    assert fight["Wren"].stats["speed"] == 8
    do(fight, *["next"] * 3)
    assert not fight.view().areas()


@pytest.mark.parametrize(
    ("text", "reach", "turns"),
    [
        ("Each target who starts their turn in the area may hum.", "area", 1),
        ("At the end of each combat round, you may hum.", "ranged", 4),
    ],
)
def test_a_performance_that_is_not_read_is_shown_when_it_is_due(text, reach, turns):
    known = f'ability Ash Hum action=none roll=no {reach} keywords=Performance effect="{text}"'
    fight = party("resource=drama gains=start:0", known, "use Ash Hum Wren")
    shown = [text in str(fight.do("next")) for _ in range(turns)]
    assert shown == [False] * (turns - 1) + [True]


def test_a_dying_troubadour_plays_on():
    fight = troubadour("damage Ash 30", *["next"] * 4)
    assert fight["Ash"].stats["speed"] == 7


# Triggered actions


def with_reaction(name, *lines):
    return party("resource=focus", f'ability Ash "{name}" action=triggered {PLAIN}', *lines)


def test_parry_halves_an_allys_damage_and_lowers_the_potency_once_a_round():
    fight = with_reaction("Parry")
    before = state(fight)
    do(fight, blow("Troll", "Wren", "9 damage; M < 1 prone"), "react Ash Parry")
    assert (stamina(fight, "Wren"), fight["Wren"].conditions) == (17, set())
    fight.do(blow("Troll", "Wren"))
    assert "triggered action this round" in refused(fight, "react Ash Parry")
    fight.undo(3)
    assert state(fight) == before


def test_a_reaction_for_one_of_several_is_for_the_one_named():
    fight = with_reaction("Parry", "add Bo pc stamina=20", blow("Troll", "Wren,Bo"))
    with pytest.raises(InvalidCommand, match="Wren or Bo"):
        fight.do("react Ash Parry")
    fight.do("react Ash Parry Bo")
    assert (stamina(fight, "Wren"), stamina(fight, "Bo")) == (15, 17)


@pytest.mark.parametrize(
    "name", ["Inertial Shield", "Unearthly Reflexes", "Defensive Roll", "Skin Like Castle Walls"]
)
@pytest.mark.parametrize("spend", [0, 1])
def test_four_reactions_halve_the_damage_and_for_1_lower_the_potency(name, spend):
    fight = with_reaction(name, blow("Troll", "Ash", "9 damage; M < 3 prone"))
    fight.do(f'react Ash "{name}" spend={spend}')
    assert (stamina(fight, "Ash"), resource_of(fight)) == (26, 2 - spend)
    assert ("prone" in fight["Ash"].conditions) is (not spend)
    do(fight, "undo 2", blow("Troll", "Wren"))
    assert bool(fight.offers()) is name.startswith("Skin")


def test_a_reaction_that_fits_its_user_and_an_ally_must_be_told_which():
    fight = with_reaction("Parry", blow("Troll", "Ash,Wren"))
    with pytest.raises(InvalidCommand, match="Ash or Wren"):
        fight.do("react Ash Parry")
    assert [it.target for it in fight.offers()] == ["Ash", "Wren"]


def test_repel_halves_the_damage_or_else_answers_the_push():
    fight = with_reaction("Repel", blow("Troll", "Wren", "6 damage; push 3"))
    assert offered(fight) == ["damage", "distance"]
    fight.do("react Ash Repel")
    assert (stamina(fight, "Wren"), offered(fight)) == (18, [])


def test_an_ability_with_tiers_of_its_own_is_not_the_built_in_of_that_name():
    fight = party("resource=focus", 'ability Ash Mark t2="3 damage"', "use Ash Mark Troll tier=2")
    assert (stamina(fight, "Troll"), fight["Troll"].conditions) == (77, frozenset())


@pytest.mark.parametrize("ability", ["Parry", 'Duck effect="You take half the damage."'])
def test_a_typed_answer_with_no_tiers_asks_for_no_roll(ability):
    fight = party("", f"ability Ash {ability} action=triggered", blow("Troll", "Ash"))
    fight.do(f"react Ash {ability.split()[0]}")
    assert stamina(fight, "Ash") == 27


def test_riposte_gives_whoever_a_melee_strike_hurt_a_free_strike():
    fight = with_reaction("Riposte", blow("Troll", "Wren"), "react Ash Riposte tier=2")
    assert stamina(fight, "Troll") == 73
    do(fight, "undo 2", blow("Troll", "Wren") + " ranged")
    assert not fight.offers()


def test_in_all_this_confusion_halves_and_then_teleports():
    fight = with_reaction("In All This Confusion", blow("Troll", "Ash", "9 damage; grabbed"))
    fight.do("react Ash Confusion")
    assert (stamina(fight, "Ash"), fight["Ash"].conditions) == (26, set())


@pytest.mark.parametrize(("spend", "dice", "left"), [(0, "4,4", 74), (1, "5,5", 71)])
def test_word_of_guidance_gives_an_allys_roll_an_edge_or_a_double_edge(spend, dice, left):
    tiers = 't1="3 damage" t2="6 damage" t3="9 damage"'
    fight = with_reaction("Word of Guidance", f"attack Wren Troll action=none {tiers} dice={dice}")
    fight.do(f"react Ash Guidance spend={spend}")
    assert stamina(fight, "Troll") == left


@pytest.mark.parametrize(("spend", "dice"), [(0, "5,5"), (1, "7,7")])
def test_word_of_judgment_gives_a_bane_for_that_ally_alone(spend, dice):
    attack = f'attack Troll Wren,Ash action=none t1="3 damage" t2="6 damage" dice={dice}'
    fight = with_reaction("Word of Judgment", attack, f"react Ash Word spend={spend}")
    assert (stamina(fight, "Wren"), stamina(fight, "Ash")) == (18, 24)


def test_my_life_for_yours_gives_the_censors_own_recovery():
    fight = with_reaction("My Life for Yours", blow("Troll", "Wren", "15 damage; prone"))
    fight.do("react Ash Life spend=1")
    assert (stamina(fight, "Wren"), fight["Wren"].conditions) == (16, set())
    assert [fight[it].stats["recoveries"] for it in ("Ash", "Wren")] == [7, 6]


def test_my_life_for_yours_answers_the_start_of_a_turn_and_needs_a_recovery():
    fight = with_reaction(
        "My Life for Yours", "apply slowed Wren", "next", "react Ash Life spend=1"
    )
    assert not fight["Wren"].conditions
    do(fight, "undo 2", "set Ash recoveries=0", "next")
    assert "no recoveries" in refused(fight, "react Ash Life")


def test_feedback_loop_deals_half_of_the_damage_as_it_ends_up():
    fight = with_reaction(
        "Feedback Loop", "set Troll weakness=psychic:1", blow("Troll", "Wren", "9 damage")
    )
    fight.do("react Ash Feedback")
    assert (stamina(fight, "Wren"), stamina(fight, "Troll")) == (12, 75)
    fight.do("amend Wren half")
    assert (stamina(fight, "Wren"), stamina(fight, "Troll")) == (17, 77)


def test_hesitation_is_weakness_takes_the_next_turn_from_the_foes():
    known = f'ability Wren "Hesitation Is Weakness" action=free-triggered {PLAIN}'
    fight = party("", known, "order Ash,Troll,Wren", "next")
    assert (fight.turn, offered(fight)) == ("Troll", ["Hesitation Is Weakness"])
    fight.do("react Wren Hesitation")
    assert fight.turn == "Wren"
    fight.do("next")
    assert (fight.turn, offered(fight)) == ("Troll", [])


def test_a_benefit_is_a_mistake_for_an_ability_that_has_none():
    fight = with_reaction("Parry", blow("Troll", "Ash"))
    with pytest.raises(InvalidCommand, match="none to pick from"):
        fight.do("react Ash Parry benefit=damage")


def test_an_ability_of_the_same_name_with_its_own_text_keeps_that_text():
    own = 'effect="You take half the damage." action=triggered'
    fight = party(
        "", f"ability Ash Parry {own} {PLAIN}", blow("Troll", "Ash", "8 damage; M < 3 prone")
    )
    fight.do("react Ash Parry")
    assert (stamina(fight, "Ash"), fight["Ash"].conditions) == (26, {"prone"})


# Ability text


def using(effect, *lines, fields="resource=focus", more=""):
    ability = f'ability Ash Deed action=none {more or PLAIN} effect="{effect}"'
    return party(fields, ability, *lines)


def surges(fight, name):
    return fight[name].stats["surges"]


def test_a_named_target_takes_the_recovery_that_it_is_offered_only_if_it_is_hurt():
    fight = using("The target can spend a Recovery.", "use Ash Deed Wren", "damage Wren 10")
    fight.do("use Ash Deed Wren")
    assert (stamina(fight, "Wren"), fight["Wren"].stats["recoveries"]) == (18, 5)


def test_a_recovery_for_someone_unnamed_waits_for_the_table():
    fight = using("You or one ally within distance can spend a Recovery.", "damage Wren 10")
    do(fight, "use Ash Deed Troll", "resolve Ash on=Wren")
    assert stamina(fight, "Wren") == 18


def test_a_hero_may_spend_its_own_recovery_on_another():
    text = (
        "You can spend a Recovery to allow one ally to regain Stamina equal to your recovery value."
    )
    fight = using(text, "damage Wren 15", "use Ash Deed Troll", "resolve Ash on=Wren")
    assert (stamina(fight, "Wren"), fight["Ash"].stats["recoveries"]) == (16, 7)


def test_text_gives_surges_and_resources():
    fight = using(
        "Each target gains 2 surges. You gain a surge and gain 1 focus.", "use Ash Deed Wren"
    )
    assert (surges(fight, "Wren"), surges(fight, "Ash"), resource_of(fight)) == (2, 1, 3)


def test_surges_can_follow_the_tier():
    text = "One ally gains a number of surges equal to the tier outcome of your power roll."
    fight = using(text, "use Ash Deed Troll tier=3", "resolve Ash on=Wren", more="roll=yes")
    assert surges(fight, "Wren") == 3


def test_a_surge_gained_before_the_roll_can_be_spent_on_it():
    text = "If an ally is adjacent to the target, you gain 1 surge before making the power roll."
    fight = using(text, more='t2="3 damage"')
    refused(fight, "use Ash Deed Troll tier=2 surges=1")
    fight.do("use Ash Deed Troll tier=2 surges=1 given=Deed")
    assert stamina(fight, "Troll") == 75


def test_a_repeatable_enhancement_counts_for_each_point():
    fight = using(
        "Spend 1+: You gain 1 additional surge for each focus spent.", "use Ash Deed spend=2"
    )
    assert (surges(fight, "Ash"), resource_of(fight)) == (2, 0)


def test_text_may_offer_something_for_a_cost():
    fight = using(
        "You can spend 2 focus to gain 5 temporary Stamina.", "use Ash Deed", "resolve Ash"
    )
    assert (fight["Ash"].stats["temp"], resource_of(fight)) == (5, 0)
    fight.do("use Ash Deed")
    assert "costs 2 focus" in refused(fight, "resolve Ash")


@pytest.mark.parametrize("text", ["You mark the target.", "The target is marked by you."])
def test_another_abilitys_mark_leaves_the_first_where_it_is(text):
    fight = using(text, "apply marked Troll from=Ash", "use Ash Deed Newt")
    assert all("marked" in fight[it].conditions for it in ("Troll", "Newt"))


def test_healing_grace_buys_a_target_or_an_enhancement_with_each_piety():
    grace = f'ability Ash "Healing Grace" action=none {PLAIN}'
    fight = party("resource=piety", grace, "damage Ash,Wren 20", "apply slowed Wren", die=3)
    fight.do("use Ash Grace Wren,Ash spend=3 choose=enhancement-2:end")
    assert (stamina(fight, "Wren"), stamina(fight, "Ash"), resource_of(fight)) == (15, 20, 0)
    assert not fight["Wren"].conditions


def test_blessing_of_the_faithful_gives_one_surge_to_each_as_the_censors_turn_ends():
    blessing = f'ability Ash "Blessing of the Faithful" action=none area {PLAIN}'
    fight = party("resource=wrath", blessing, "use Ash Blessing Ash,Wren", "next", "next")
    assert (surges(fight, "Ash"), surges(fight, "Wren")) == (1, 1)


def test_what_a_later_level_adds_to_a_built_in_ability_is_shown():
    fight = party("resource=focus")
    options = {"action": "none", "roll": "no", "effect": "Effect: Odd.\nAmbush: It trips."}
    fight.do({"verb": "ability", "who": ["Ash"], "name": "Mark", "options": options})
    said = str(fight.do("use Ash Mark Troll"))
    assert "Ambush: It trips." in said
    assert "Odd." not in said


def test_a_simulated_censor_judges_and_so_wins_more():
    def wins(*lines):
        fight = play(
            "draw-steel",
            "add Ash pc stamina=30 might=0 agility=0 presence=9 resource=wrath",
            "add Troll stamina=50 free-strike=7",
            *lines,
        )
        return simulate(fight, 4, seed=1, jobs=1).wins["heroes"]

    assert (wins(), wins(f"ability Ash Judgment action=maneuver {PLAIN}")) == (0, 4)
