"""The parts of a sentence combine, however they are worded and joined."""

import pytest
from kit import do, play, roll

from saveends import Encounter, Refused
from saveends.games.draw_steel.prose.reader import DrawSteelProse
from saveends.rules.prose.readings import Speaker

PROSE = DrawSteelProse.of(Encounter("draw-steel")._fight.book)
SHEET = "stamina=30 speed=5 size=1M stability=0 might=0 free-strike=3"


def read(text, kind="rider"):
    return PROSE.read(text, kind, Speaker("Bog Warden"))


def fight_with(effect="The warden hums.", tier="2 damage", trait=None):
    sides = {"Warden": "npc", "Imp": "npc", "Ana": "pc", "Bo": "pc"}
    fight = play("draw-steel", *(f"add {name} {kind} {SHEET}" for name, kind in sides.items()))
    do(fight, f'ability Warden Lash bonus=0 t1="{tier}" t2="{tier}" t3="{tier}" effect="{effect}"')
    if trait:
        do(fight, f'trait Warden Habit "{trait}"')
    return fight


def stamina(fight, *names):
    return [fight._fight.creatures[name].health for name in names]


def conditions(fight, name):
    return set(fight._fight.creatures[name].conditions)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("The warden knocks the target prone.", "The target falls prone."),
        ("The warden hums and pushes the target 2 squares.", "The target is pushed 2 squares."),
        ("The target is unable to shift (EoT).", "The target can't shift (EoT)."),
        ("The warden regains 2 Stamina per target.", "He regains 2 Stamina for each target."),
        ("The size of the cube and the potency each increase by 1.", "The potency increases by 1."),
    ],
)
def test_two_wordings_of_one_rule_are_read_alike(one, other):
    assert read(one).understood == read(other).understood != ""


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("rider", "The warden can shift 2 squares and push the target 2 squares."),
        ("rider", "The warden can grab the target and deal 3 damage to them."),
        ("rider", "The warden pushes the target 2 squares if they are winded."),
        ("rider", "The target pushes each adjacent enemy 2 squares."),
        ("rider", "The warden takes 3 damage at the end of their next turn."),
        ("rider", "If the target is adjacent to another enemy, they take 3 damage."),
        ("rider", "The warden deals an extra 2 damage and has speed 7 until the end of the round."),
        ("rider", "The warden causes the target to fall prone and regains 5 Stamina."),
        ("rider", "The warden nods at an ally near the target, who regains 5 Stamina."),
        ("trait", "When an enemy damages the warden, they deal 3 damage to each adjacent ally."),
        ("answer", "Each ally in the area halves the damage."),
    ],
)
def test_a_sentence_that_can_be_taken_two_ways_is_shown(kind, text):
    assert not read(text, kind).understood


def test_a_condition_with_no_subject_is_about_whoever_acts():
    fight = fight_with("While prone, the warden deals 5 damage to the target.")
    do(fight, "apply prone Ana", "use Warden Lash Ana tier=1")
    assert stamina(fight, "Ana") == [28]


def test_the_attacker_is_whoever_dealt_the_blow():
    fight = fight_with(
        trait="When the warden takes damage from a strike, the attacker takes 4 damage."
    )
    do(fight, 'attack Ana Warden t2="5 damage" tier=2')
    assert stamina(fight, "Warden", "Ana", "Bo") == [25, 26, 30]


def test_extra_damage_with_a_duration_is_on_every_later_blow():
    fight = fight_with("Until the end of the encounter, each target deals an extra 2 damage.")
    do(fight, "use Warden Lash Imp tier=1", *['attack Imp Ana t2="5 damage" tier=2'] * 2)
    assert stamina(fight, "Imp", "Ana") == [28, 16]


def test_a_duration_does_not_reach_back_to_this_ability_s_extra_damage():
    fight = fight_with("The target takes an extra 3 damage and is slowed (save ends).")
    do(fight, "use Warden Lash Ana tier=1", 'attack Imp Ana t2="5 damage" tier=2')
    assert (stamina(fight, "Ana"), conditions(fight, "Ana")) == ([20], {"slowed"})


def test_each_ban_in_a_list_holds():
    fight = fight_with("The target can't shift or be made dazed (save ends).")
    do(fight, "use Warden Lash Ana tier=1")
    with pytest.raises(Refused):
        do(fight, "move Ana 1 shift")
    do(fight, "apply dazed Ana")
    assert not conditions(fight, "Ana")


def test_a_target_is_made_winded_only_once():
    fight = fight_with("A target made winded by this ability takes 1 damage.", "8 damage")
    do(fight, *["use Warden Lash Ana tier=1"] * 3)
    assert stamina(fight, "Ana") == [5]


def test_a_trait_that_feeds_on_damage_counts_each_target_once():
    trait = "When the warden damages an enemy, he regains Stamina equal to the damage dealt."
    fight = fight_with(trait=trait)
    do(fight, "damage Warden 10", "use Warden Lash Ana,Bo tier=1")
    assert stamina(fight, "Warden") == [24]


def test_a_bane_on_strikes_at_others_spares_those_at_its_source():
    fight = fight_with("The target takes a bane on strikes that don't target the warden (EoT).")
    do(fight, "use Warden Lash Ana tier=1")
    rolls = (roll(fight, f"attack Ana {it} bonus=0 dice=5,5").total for it in ("Imp", "Warden"))
    assert list(rolls) == [8, 10]


def test_a_full_stop_that_was_left_out_still_ends_its_sentence():
    assert read(
        "The target is slowed until the end of their next turn Each target takes 2 damage."
    ).runs_whole


def total(fight, line):
    return roll(fight, f"{line} bonus=0 dice=5,5").total


def test_cover_is_one_bane_however_many_things_grant_it():
    fight = fight_with(trait="The warden has cover.")
    do(fight, 'effect Warden "has cover"')
    blow = 'attack Ana Warden t1="1 damage" t2="1 damage" t3="1 damage"'
    assert [total(fight, blow), total(fight, f"{blow} cover")] == [8, 8]
    assert total(fight, blow.replace("Warden", "Imp")) == 10


def test_the_invisible_have_concealment_from_all_who_do_not_ignore_it():
    fight = fight_with("The warden turns invisible until the end of the encounter.")
    do(fight, "use Warden Lash Ana tier=1", 'trait Bo Keen "You ignore concealment."')
    assert [total(fight, f"attack {it} Warden") for it in ("Ana", "Bo")] == [8, 10]


def test_a_creature_that_cannot_be_hidden_from_one_is_hidden_from_the_rest():
    fight = fight_with(
        trait="Any creature within 2 squares of the warden can't be hidden from them."
    )
    do(fight, "hide Ana")
    with pytest.raises(Refused):
        do(fight, "use Warden Lash Ana tier=1")
    do(fight, "enter Ana Habit", "use Warden Lash Ana tier=1")
    with pytest.raises(Refused):
        do(fight, 'attack Imp Ana t2="5 damage" tier=2')
    assert total(fight, "attack Ana Warden") == 10
    do(fight, "undo")
    assert total(fight, "attack Ana Imp") == 12


def test_an_attempt_to_hide_is_offered_and_not_taken():
    fight = fight_with("The warden shifts 2 squares and can attempt to hide.")
    do(fight, "use Warden Lash Ana tier=1")
    assert not conditions(fight, "Warden")
    do(fight, "resolve Warden")
    assert conditions(fight, "Warden") == {"hidden"}


@pytest.mark.parametrize(("dice", "left"), [("10,9", 23), ("9,9", 28)])
def test_a_rider_for_a_critical_hit_needs_a_natural_19(dice, left):
    fight = fight_with("On a critical hit, this ability deals an extra 5 damage.")
    do(fight, f"use Warden Lash Ana dice={dice}")
    assert stamina(fight, "Ana") == [left]


def test_an_enhancement_can_turn_a_strike_into_an_area():
    fight = fight_with(
        "1 Malice: The ability takes the Area keyword and loses the Strike keyword,"
        " its distance becomes a 1 burst, and it targets each enemy in the area."
    )
    do(fight, "malice 3", "hide Ana")
    with pytest.raises(Refused):
        do(fight, "use Warden Lash Ana,Bo tier=1")
    do(fight, "use Warden Lash Ana,Bo tier=1 spend=1")
    assert stamina(fight, "Ana", "Bo") == [28, 28]


def test_an_effect_that_is_ended_on_another_is_not_the_user_s_own():
    fight = fight_with("The warden ends one effect on the target that a save can end.")
    do(fight, "apply slowed Warden,Imp until=save", "use Warden Lash Imp tier=1")
    assert [conditions(fight, it) for it in ("Warden", "Imp")] == [{"slowed"}, set()]


def test_during_that_time_is_as_long_as_the_sentence_before_said():
    text = "The warden sings until the end of the round. During that time, he has speed 9."
    assert read(text).understood == read("He has speed 9 this round.").understood != ""
    assert not read("During that time, he has speed 9.", "trait").understood


@pytest.mark.parametrize(("banes", "tier"), [(0, 2), (1, 2), (3, 1)])
def test_one_bane_is_negated_and_a_double_bane_becomes_one(banes, tier):
    fight = fight_with(
        trait="The warden can negate a bane on their abilities or turn a double bane into a bane."
    )
    thrown = roll(fight, f"attack Warden Ana bonus=0 dice=6,6 banes={banes}")
    assert (thrown.total, thrown.result) == (10 if tier == 1 else 12, f"tier {tier}")


def test_a_creature_that_is_invisible_to_one_is_plain_to_the_rest():
    fight = fight_with("The warden is invisible to the target until the end of the encounter.")
    do(fight, "use Warden Lash Ana tier=1")
    blows = ("Ana Warden", "Ana Imp", "Bo Warden")
    assert [total(fight, f"attack {it}") for it in blows] == [8, 10, 10]


def test_an_immunity_against_one_kind_of_blow_spares_no_other():
    fight = fight_with(trait="The warden has damage immunity 3 against ranged strikes.")
    blow = 'attack Ana Warden t2="5 damage" tier=2'
    do(fight, blow, f"{blow} ranged")
    assert stamina(fight, "Warden") == [23]


def test_in_a_trait_the_target_is_whoever_its_trigger_struck():
    fight = fight_with(trait="Whenever the warden damages an enemy, the target is slowed (EoT).")
    do(fight, "use Warden Lash Ana tier=1")
    assert [conditions(fight, it) for it in ("Ana", "Bo", "Warden")] == [{"slowed"}, set(), set()]


def test_a_chorus_is_offered_once_a_turn_to_each_target_that_has_the_ability():
    text = "If any target hasn't used their own Yelp maneuver on this turn, they can use it."
    fight = fight_with()
    for name in ("Warden", "Imp"):
        do(fight, f'ability {name} "{name}’s Yelp" area roll=no action=maneuver effect="{text}"')
    do(fight, "start order=Warden,Ana,Imp,Bo", "use Warden Yelp Imp,Ana")
    creatures = fight._fight.creatures
    assert [len(creatures[it].pending) for it in ("Imp", "Ana")] == [1, 0]
    do(fight, "resolve Imp on=Warden")
    assert [len(creatures[it].pending) for it in ("Imp", "Warden")] == [0, 0]


def test_an_ability_that_is_given_twice_can_be_taken_against_two_creatures():
    fight = fight_with()
    do(fight, 'ability Warden Rush roll=no effect="The warden can use their Lash ability twice."')
    do(
        fight,
        "use Warden Rush",
        "resolve Warden badge=1 on=Ana tier=1",
        "resolve Warden on=Bo tier=1",
    )
    assert stamina(fight, "Ana", "Bo") == [28, 28]
