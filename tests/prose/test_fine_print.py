"""The details of a printed rule that are easily lost: which strike, whose aura, what harm."""

import pytest
from kit import creature, do, refused, roll, said
from prose.test_kinds import SHEET, START, ability, bog, health, knack, lash, parry

STRIKE = "attack Ana Warden t1=8 t2=8 t3=8 bonus=0 dice=2,2 force"
NEXT_STRIKE = "The target takes a bane on their next strike."


def test_a_share_of_a_blow_is_known_whatever_words_its_trigger_has():
    text = "The target takes half the damage and the warden takes the other half."
    fight = bog(parry(text, "An enemy makes a strike against the target."), START)
    do(fight, "attack Ana Imp t1=9 tier=1 force", "react Warden Parry")
    assert health(fight, "Imp", "Warden") == [26, 25]


@pytest.mark.parametrize("strike", ["free-strike Imp Ana force", "hit Ana 3 who=Imp force"])
def test_a_strike_that_is_not_rolled_here_is_still_the_next_strike(strike):
    fight = bog(lash(NEXT_STRIKE), START, "use Warden Lash Imp tier=1", strike)
    assert not creature(fight, "Imp").effects


def test_a_strike_with_no_roll_is_not_the_next_roll():
    fight = bog(lash("The target takes a bane on their next power roll."), START)
    do(fight, "use Warden Lash Imp tier=1", "free-strike Imp Ana force")
    assert creature(fight, "Imp").effects


def test_one_abilitys_effect_from_two_users_counts_once_and_ends_as_one():
    twin = lash(NEXT_STRIKE) | {"who": ["Warden", "Imp"]}
    fight = bog(twin, START, "use Warden Lash Ana tier=1", "use Imp Lash Ana tier=1 force")
    assert roll(fight, STRIKE).total == 2
    assert not creature(fight, "Ana").effects


FIRST_STRIKE = (
    "The first time each round that the warden is targeted by a strike, it takes a bane and the"
    " warden halves any damage from it."
)


def test_two_changes_to_the_first_strike_both_count_and_only_for_it():
    fight = bog(knack(FIRST_STRIKE), START)
    assert [roll(fight, STRIKE).total for _ in range(2)] == [2, 4]
    assert health(fight, "Warden") == [18]


def test_a_first_strike_with_no_roll_leaves_no_bane_for_the_second():
    fight = bog(knack(FIRST_STRIKE), START, "free-strike Imp Warden force")
    assert roll(fight, STRIKE).total == 4


def test_concealment_that_an_attack_states_is_not_asked_again():
    fight = bog(knack("While the warden has concealment, they have damage immunity 3."), START)
    do(fight, f"{STRIKE} concealment")
    assert health(fight, "Warden") == [25]


def test_a_trait_that_asks_two_things_offers_each_by_itself():
    text = (
        "While the warden is in direct sunlight, they have damage weakness 3. While the warden has"
        " concealment, they have damage immunity 3."
    )
    fight = bog(knack(text), START)
    assert "Knack:concealment" in said(fight, STRIKE)
    do(fight, f"{STRIKE} given=sunlight")
    assert health(fight, "Warden") == [30 - 8 - 11]


def test_a_refusal_that_rests_on_an_assumption_says_so():
    text = "A creature can't hide from the warden while the warden has line of effect to them."
    fight = bog(knack(text), START, "apply hidden Ana")
    assert "knack" in refused(fight, "free-strike Warden Ana")
    do(fight, "free-strike Warden Ana given=Knack")


def test_an_aura_that_names_its_owner_bears_on_its_owner():
    text = "Any strike made against the warden or any ally within 2 squares of the warden takes a bane."
    assert roll(bog(knack(text), START), STRIKE).total == 2


@pytest.mark.parametrize(("way", "total"), [("fly", 4), ("climb", 2)])
def test_climbing_is_not_flying(way, total):
    text = "While the warden isn't flying, strikes made against them take a bane."
    assert roll(bog(knack(text), START, f"set Warden aloft={way}"), STRIKE).total == total


def test_a_ban_on_triggered_actions_takes_in_free_ones():
    fight = bog(lash("The target can't use triggered actions until the end of the round."), START)
    do(fight, "use Warden Lash Imp tier=1")
    assert "triggered" in refused(fight, "free-strike Imp Ana opportunity")


@pytest.mark.parametrize(("harm", "dead"), [("damage Warden 30", False), ("move Warden 1", True)])
def test_a_loss_of_stamina_is_not_damage(harm, dead):
    text = (
        "The first time the warden is reduced to 0 Stamina by damage, they instead have 5 Stamina."
    )
    fight = bog(knack(text), 'trait Warden Leak "Whenever the warden moves, they lose 30 Stamina."')
    do(fight, START, harm)
    assert creature(fight, "Warden").dead is dead


def test_the_moves_of_a_turn_add_up_and_count_once():
    text = "Whenever the warden moves 3 or more squares on their turn, they take 2 damage."
    fight = bog(knack(text), START, "move Warden 2")
    assert health(fight, "Warden") == [30]
    do(fight, "move Warden 2", "move Warden 1 force")
    assert health(fight, "Warden") == [28]


def test_a_maneuver_has_a_tier_too():
    text = (
        "Whenever an enemy obtains a tier 1 outcome on a melee ability used against the warden,"
        " that enemy takes 2 damage."
    )
    fight = bog(knack(text), START, "knockback Ana Warden tier=1 force")
    assert health(fight, "Ana") == [28]


def test_a_paid_instead_that_does_not_run_stops_what_it_replaces():
    text = f"Effect: {NEXT_STRIKE}\n3 Malice: The target instead forgets every edge they know."
    fight = bog(lash(text), START, "malice 5")
    assert NEXT_STRIKE in said(fight, "use Warden Lash Ana tier=1 spend=3")
    assert not creature(fight, "Ana").effects


def test_a_death_can_be_answered_though_the_dead_are_no_target():
    text = (
        "Trigger: A creature within distance who has a soul dies.\n"
        "Effect: The warden gains 4 temporary Stamina."
    )
    aim = "The triggering creature"
    feast = ability("Feast", action="triggered", roll="no", effect=text, aim=aim)
    fight = bog(feast, f"add Newt npc {SHEET}", "attack Ana Newt t1=30 tier=1")
    do(fight, "react Warden Feast")
    assert creature(fight, "Warden").temp == 4


@pytest.mark.parametrize(
    ("deed", "left"),
    [
        ("attack Ana Warden t1=3 tier=1", 28),
        ("grab Ana Warden tier=1", 28),
        ("grab Ana Warden tier=3", 28),
        ('attack Ana Warden t1="3 damage; grabbed" tier=1', 28),
        ('attack Ana Warden ranged t1="3 damage; grabbed" tier=1', 28),
        ('attack Ana Warden ranged t1="grabbed" tier=1 given=Knack:farther-away', 30),
        ("attack Ana Warden ranged t1=3 tier=1", 30),
    ],
)
def test_any_grab_or_melee_ability_stings_and_one_that_is_both_stings_once(deed, left):
    text = (
        "Whenever an adjacent enemy grabs the warden or uses a melee ability against them,"
        " that enemy takes 2 damage."
    )
    assert health(bog(knack(text), START, f"{deed} force"), "Ana") == [left]


@pytest.mark.parametrize("deed", ["melee t1=3", "ranged t1=grabbed", "melee t1=grabbed"])
def test_triggers_that_count_once_between_them_each_do_all_that_follows(deed):
    text = (
        "Whenever an adjacent enemy grabs the warden or uses a melee ability against them,"
        " that enemy takes 2 damage, and if they have M < 4 they are slowed (save ends)."
    )
    fight = bog(knack(text), START, f"attack Ana Warden {deed} tier=1 force")
    assert health(fight, "Ana") == [28]
    assert "slowed" in creature(fight, "Ana").conditions


@pytest.mark.parametrize(("failed", "other"), [("grab", "knockback"), ("knockback", "grab")])
def test_a_bane_on_that_ability_stays_with_the_maneuver_that_earned_it(failed, other):
    text = (
        "Whenever an enemy obtains a tier 1 outcome on a melee ability used against the warden,"
        " they take a bane on that ability until the end of the encounter."
    )
    fight = bog(knack(text), START, f"{failed} Ana Warden tier=1 force")
    assert roll(fight, f"{failed} Ana Imp dice=2,2 force").total == 2
    assert roll(fight, f"{other} Ana Imp dice=2,2 force").total == 4


def test_triggers_that_count_once_between_them_do_the_same_thing_to_each_creature_named():
    text = (
        "Whenever an adjacent enemy grabs the warden or uses a melee ability against them,"
        " that enemy takes 2 damage and the warden takes 1 damage."
    )
    fight = bog(knack(text), START, "grab Ana Warden tier=3 force")
    assert health(fight, "Ana", "Warden") == [28, 29]
