"""Read prose, played in a fight."""

from kit import do, play, roll

SHEET = "stamina=30 speed=5 size=1M stability=0 might=0 free-strike=3"


def fight_with(effect, tier="2 damage"):
    fight = play(
        "draw-steel", f"add Warden npc {SHEET}", f"add Imp npc {SHEET}", f"add Ana pc {SHEET}"
    )
    do(fight, f'ability Warden Lash bonus=0 t1="{tier}" t2="{tier}" t3="{tier}" effect="{effect}"')
    return fight


def creature(fight, name):
    return fight._fight.creatures[name]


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
