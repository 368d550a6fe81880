"""Printed text about living shields, captives, later strikes, crowds and tests to try."""

from kit import creature, do, refused
from prose.test_kinds import START, ability, bog, health, lash, parry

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
