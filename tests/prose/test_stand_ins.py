"""Printed text about living shields, captives, later strikes, crowds and tests to try."""

from kit import creature, do, refused, said
from prose.test_kinds import START, ability, bog, health, knack, lash, parry

LASH = "use Warden Lash Ana tier=1"
BURN = 'attack Ana Warden t1="7 fire damage" tier=1'


def test_an_ally_takes_a_blow_and_its_type_in_the_speakers_place():
    text = "The warden swaps places with an adjacent ally, who takes the damage instead."
    fight = bog(parry(text), "add Toad npc stamina=30 weakness=fire:2", BURN)
    do(fight, "react Warden Parry choose=creature:Toad")
    assert health(fight, "Warden", "Imp", "Toad", "Bo") == [30, 30, 21, 30]


def test_an_ally_whom_the_table_picks_takes_the_other_half():
    text = "The warden halves the damage, and an ally within 5 squares takes the other half."
    fight = bog(parry(text), BURN, "react Warden Parry")
    assert health(fight, "Warden", "Imp") == [27, 26]


def test_a_captive_that_takes_half_and_then_all_takes_the_blow_once():
    text = (
        "The warden halves the damage. If the warden has a creature grabbed, that creature takes"
        " the rest.\n1 Malice: The grabbed creature takes the damage instead."
    )
    fight = bog(parry(text), "apply grabbed Bo from=Warden", BURN, "react Warden Parry spend=1")
    assert health(fight, "Warden", "Bo") == [30, 23]


def test_with_no_captive_the_speaker_is_not_spared():
    fight = bog(parry("A grabbed creature takes the damage instead."), BURN, "react Warden Parry")
    assert health(fight, "Warden") == [23]


def test_an_ability_needs_a_captive_and_lets_it_go():
    text = (
        "The warden can use this ability only while they have a creature grabbed. The grabbed"
        " creature takes 5 damage and is released."
    )
    fight = bog(lash(text))
    assert "only while" in refused(fight, LASH)
    do(fight, "apply grabbed Bo from=Warden", LASH, "resolve Warden on=Bo,Ana")
    assert (health(fight, "Ana", "Bo"), creature(fight, "Bo").conditions) == ([26, 25], ())


def test_the_next_strike_and_no_other_weakens_its_target():
    text = (
        "The warden gains an edge on their next strike, and if the target of that strike has M < 1,"
        " they are weakened (save ends)."
    )
    fight = bog(ability("Whet", roll="no", effect=text), "use Warden Whet")
    do(fight, "free-strike Warden Ana", "free-strike Warden Bo")
    assert [creature(fight, it).conditions for it in ("Ana", "Bo")] == [("weakened",), ()]


def test_strikes_are_of_another_type_for_a_time():
    text = "Until the end of the round, the warden's strikes deal fire damage."
    fight = bog(ability("Kindle", roll="no", action="maneuver", effect=text), START)
    do(fight, "set Ana weakness=fire:4", "use Warden Kindle", "free-strike Warden Ana")
    assert health(fight, "Ana") == [23]


def test_extra_damage_reaches_the_target_and_those_beside_it():
    text = "This ability deals an extra 2 acid damage to the target and each adjacent enemy."
    fight = bog(lash(text), LASH, "resolve Warden on=Bo")
    assert health(fight, "Ana", "Bo") == [24, 28]


def test_only_those_whom_the_damage_winds_suffer_more():
    text = (
        "Each creature in the warden's path when they land and within 2 squares of the crater takes"
        " 6 damage. Any creature who is made winded by this damage is dazed (save ends)."
    )
    fight = bog(lash(text), "damage Bo 10", LASH, "resolve Warden on=Bo,Imp")
    assert [creature(fight, it).conditions for it in ("Bo", "Imp")] == [("dazed", "winded"), ()]


def test_a_hero_may_spend_a_maneuver_on_a_test_that_the_text_allows():
    text = "Any creature adjacent to the root can attempt a Might test as a maneuver to uproot it."
    root = ability("Root", test="might", t1="3 damage", t2="", t3="", effect=text)
    fight = bog(root, START, "use Warden Root", "next", "resolve Warden on=Ana dice=1,1")
    assert health(fight, "Ana") == [27]
    do(fight, "act Ana main")
    assert "maneuver" in refused(fight, "act Ana maneuver")


def test_a_chosen_pair_replaces_the_damage_type_and_the_condition():
    text = (
        "The warden can choose to replace the damage type and condition with acid damage and"
        " slowed, or cold damage and dazed."
    )
    fight = bog(lash(text, "4 fire damage; M < 1 bleeding (save ends)"), "set Bo weakness=cold:3")
    do(fight, LASH, "use Warden Lash Bo tier=1 choose=option:cold")
    assert [creature(fight, it).conditions for it in ("Ana", "Bo")] == [("bleeding",), ("dazed",)]
    assert health(fight, "Ana", "Bo") == [26, 23]


def test_a_pair_that_is_chosen_ahead_is_for_one_use_of_one_ability():
    text = (
        "The warden enhances their next use of Lash, changing the damage type and condition to one"
        " of the following pairs: acid damage and slowed, or cold damage and dazed."
    )
    fight = bog(ability("Brew", roll="no", effect=text), lash("", "weakened (save ends)"))
    do(fight, "use Warden Brew", 'attack Warden Imp t1="bleeding (EoT)" tier=1')
    do(fight, LASH, "use Warden Lash Bo tier=1")
    had = [creature(fight, it).conditions for it in ("Imp", "Ana", "Bo")]
    assert had == [("bleeding",), ("slowed",), ("weakened",)]


def test_a_triggered_action_leaves_a_creature_alive():
    text = "The warden remains at 2 Stamina instead."
    fight = bog(parry(text, "The warden is reduced to 0 Stamina."), "damage Warden 25", BURN)
    do(fight, "react Warden Parry")
    assert (health(fight, "Warden"), creature(fight, "Warden").dead) == ([2], False)


def test_only_a_failed_save_against_that_effect_makes_it_worse():
    text = (
        "If a target slowed this way fails a saving throw to end this effect, they take 3 damage."
    )
    fight = bog(lash(text, "slowed (save ends)"), "apply dazed Ana", START, LASH, "next")
    do(fight, "next saved=no,no")
    assert health(fight, "Ana") == [27]


def test_what_a_trait_allows_is_offered_each_turn_and_takes_its_action():
    fight = bog(knack("As a maneuver, the warden can regain 5 Stamina."), "damage Warden 9", START)
    do(fight, "resolve Warden", "act Warden main")
    assert health(fight, "Warden") == [26]
    assert "maneuver" in refused(fight, "act Warden maneuver")


def test_one_entry_of_a_list_is_chosen():
    text = "The target chooses one of the following: take 5 damage, lose 2 Stamina, or fall prone."
    fight = bog(lash(f"Effect: {text}"), LASH + " choose=option:prone")
    assert (health(fight, "Ana"), creature(fight, "Ana").conditions) == ([26], ("prone",))


def test_a_bonus_for_each_neighbor_takes_the_tables_count():
    text = "The warden deals an extra 2 damage on strikes for each ally adjacent to the target."
    fight = bog(knack(text), "free-strike Warden Ana choose=count:2")
    assert health(fight, "Ana") == [23]


def test_what_ends_an_effect_early_is_given_as_the_reason():
    text = "A target dazed this way has speed 0. The dazed condition ends if they take damage."
    fight = bog(lash(text, "dazed (save ends)"), LASH)
    assert "ends if they take damage" in said(fight, "damage Ana 1")
