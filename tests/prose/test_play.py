"""Read prose, played in a fight."""

from kit import creature, do, play, roll

SHEET = "stamina=30 speed=5 size=1M stability=0 might=0 free-strike=3"


def fight_with(effect, tier="2 damage"):
    fight = play(
        "draw-steel", f"add Warden npc {SHEET}", f"add Imp npc {SHEET}", f"add Ana pc {SHEET}"
    )
    do(fight, f'ability Warden Lash bonus=0 t1="{tier}" t2="{tier}" t3="{tier}" effect="{effect}"')
    return fight


def test_a_state_that_a_tier_imposes_has_the_rules_of_its_definition():
    fight = fight_with("A mired target takes a bane on strikes.", "the target is mired (save ends)")
    do(fight, "use Warden Lash Ana tier=1")
    assert roll(fight, "attack Ana Imp bonus=0 dice=5,5").total == 8


def test_conditions_that_a_rider_lists_end_with_one_save():
    fight = fight_with("The target is slowed and weakened (save ends).")
    do(fight, "use Warden Lash Ana tier=1")
    assert [it.conditions for it in creature(fight, "Ana").effects] == [("slowed", "weakened")]


def test_an_ally_who_is_given_a_free_strike_picks_whom_it_is_against():
    fight = fight_with("One ally within 3 squares can make a free strike.")
    do(fight, "use Warden Lash Ana tier=1", "resolve Warden on=Imp")
    assert creature(fight, "Ana").health == 28
    do(fight, "resolve Imp on=Ana")
    assert creature(fight, "Ana").health == 25


def test_a_trait_about_its_captives_rides_on_its_own_grabs_alone():
    fight = fight_with("The warden hums.", "grabbed")
    do(
        fight,
        'trait Warden Grip "While grabbed by the warden, a creature takes a bane on strikes."',
    )
    do(fight, "apply grabbed Ana from=Imp")
    assert roll(fight, "attack Ana Imp bonus=0 dice=5,5").total == 10
    do(fight, "release Imp", "use Warden Lash Ana tier=1")
    assert roll(fight, "attack Ana Warden bonus=0 dice=5,5").total == 8


def test_more_potency_on_the_next_strike_is_gone_after_a_strike_with_none():
    fight = fight_with(
        "The warden has an edge on their next strike, and any potency for that strike increases by 1."
    )
    do(fight, "use Warden Lash Ana tier=1")
    assert len(creature(fight, "Warden").effects) == 2
    do(fight, 'attack Warden Ana bonus=0 t2="1 damage" dice=5,5')
    assert not creature(fight, "Warden").effects


def test_a_worse_bane_for_concealment_needs_an_ability_that_concealment_hinders():
    fight = fight_with("The warden hums.")
    text = "Abilities against the warden that would take a bane from cover or concealment"
    do(fight, f'trait Warden Reeds "{text} have a double bane instead."')
    blow = 'attack Ana Warden bonus=0 t1="1 damage" t2="2 damage" concealment dice=6,6'
    do(fight, f"{blow} area")
    assert creature(fight, "Warden").health == 28
    do(fight, f"{blow} strike")
    assert creature(fight, "Warden").health == 27


LAST_STRIKE = (
    "If the warden is reduced to 0 Stamina, they can make a free strike before dying. If the target"
    " of the free strike is reduced to 0 Stamina, the warden is reduced to 2 Stamina instead."
)


def fight_with_trait(text):
    fight = fight_with("The warden hums.")
    do(fight, f'trait Warden Knack "{text}"', "start order=Ana,Warden,Imp")
    return fight


def test_a_last_strike_lands_and_its_striker_stays_dead():
    fight = fight_with_trait(LAST_STRIKE)
    do(fight, "damage Warden 30", "resolve Warden on=Ana")
    assert creature(fight, "Ana").health == 27
    assert creature(fight, "Warden").dead


def test_a_last_strike_that_fells_its_target_brings_the_striker_back():
    fight = fight_with_trait(LAST_STRIKE)
    do(fight, "damage Ana 28", "damage Warden 35", "resolve Warden on=Ana")
    assert (creature(fight, "Warden").dead, creature(fight, "Warden").health) == (False, 2)
    do(fight, "undo")
    assert creature(fight, "Warden").dead


def test_being_moved_through_hurts_once_in_each_round():
    fight = fight_with_trait(
        "The first time in a round that the warden moves through an enemy, that enemy takes 4 damage."
    )
    do(fight, "enter Ana Knack", "enter Ana Knack")
    assert creature(fight, "Ana").health == 26
    do(fight, "next", "next", "next", "enter Ana Knack")
    assert creature(fight, "Ana").health == 22


def test_a_part_that_is_shed_ends_one_condition_and_no_more():
    fight = fight_with_trait(
        "While the warden has a shell, whenever they are dazed or slowed, they can lose their shell"
        " to end that condition."
    )
    do(fight, "apply dazed Warden", "apply slowed Warden", "resolve Warden Knack")
    assert list(creature(fight, "Warden").conditions) == ["slowed"]
    do(fight, "apply dazed Warden")
    assert not creature(fight, "Warden").pending


def test_a_chosen_foe_and_its_chooser_add_a_die_against_each_other_alone():
    fight = fight_with_trait(
        "At the start of the encounter, the warden chooses one creature. Both the warden and that"
        " creature can add a d4 to power rolls they make against each other."
    )
    do(fight, "resolve Warden on=Ana")
    tiers = 'bonus=0 t1="1 damage" t2="5 damage" dice=4,4,4'
    do(fight, f"attack Ana Warden {tiers}", "next", f"attack Warden Ana {tiers}")
    assert creature(fight, "Ana").health == creature(fight, "Warden").health == 25
    do(fight, "next", "next")
    assert roll(fight, "attack Ana Imp bonus=0 dice=4,4").total == 8
    assert not creature(fight, "Warden").pending


def test_forced_movement_can_ignore_stability():
    fight = fight_with("The warden pushes the target 2 squares, ignoring stability.")
    do(
        fight,
        "set Ana stability=5",
        'trait Ana Frail "Whenever Ana is force moved, she takes 1 damage."',
    )
    do(fight, "use Warden Lash Ana tier=1")
    assert creature(fight, "Ana").health == 27


def test_healing_that_waits_for_a_name_remembers_the_damage_dealt():
    fight = fight_with("One ally within 3 squares regains Stamina equal to the damage dealt.")
    do(fight, "damage Imp 10", "use Warden Lash Ana tier=1", "resolve Warden on=Imp")
    assert creature(fight, "Imp").health == 22


def test_a_standing_rule_lasts_as_long_as_the_scene_before_it():
    fight = fight_with(
        "The warden bristles until the end of the round. Whenever an enemy makes a melee strike"
        " against the warden, that enemy takes 3 damage."
    )
    do(fight, "start order=Warden,Ana,Imp", "use Warden Lash Imp tier=1", "next")
    do(fight, "free-strike Ana Warden dice=5,5")
    assert creature(fight, "Ana").health == 27
    do(fight, "next", "next")
    assert not creature(fight, "Warden").effects


def test_ending_one_condition_leaves_the_others_of_its_effect():
    fight = fight_with("One ally within 3 squares ends one condition on themself.")
    do(fight, "apply dazed,slowed Imp", "use Warden Lash Ana tier=1")
    do(fight, "resolve Warden on=Imp choose=end:slowed")
    assert list(creature(fight, "Imp").conditions) == ["dazed"]


def test_ending_all_conditions_asks_nothing():
    fight = fight_with("Each target ends all conditions on themself.")
    do(fight, "apply dazed Imp", "apply prone Imp", "use Warden Lash Imp tier=1")
    assert not creature(fight, "Imp").conditions


def test_a_creature_that_cannot_benefit_from_edges_still_takes_banes():
    fight = fight_with("The target can't benefit from edges or double edges (save ends).")
    do(fight, "use Warden Lash Ana tier=1")
    assert roll(fight, "attack Ana Imp bonus=0 edges=1 banes=1 dice=5,5").total == 8


def test_an_immunity_that_acting_suspends_is_back_in_the_next_round():
    fight = fight_with_trait(
        "The warden has damage immunity 4. When they use a main action, they lose this immunity"
        " until the end of the round."
    )
    do(fight, "damage Warden 5", "next", "use Warden Lash Ana tier=1", "damage Warden 5")
    assert creature(fight, "Warden").health == 24
    do(fight, "next", "next", "damage Warden 5")
    assert creature(fight, "Warden").health == 23


def test_a_trait_can_be_lost_while_its_creature_has_a_condition():
    fight = fight_with_trait(
        "Whenever an ally takes damage, the warden regains 2 Stamina. The warden loses this trait"
        " while they are dazed."
    )
    do(fight, "damage Warden 10", "damage Imp 1", "apply dazed Warden", "damage Imp 1")
    assert creature(fight, "Warden").health == 22
