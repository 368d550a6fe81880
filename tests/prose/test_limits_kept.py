"""Limits and circumstances that a reading must keep: who is hidden, how near, and for how long."""

import pytest
from kit import creature, do, play, said

from saveends.rules.prose.readings import Speaker

SHEET = "stamina=30 speed=5 size=1M stability=0 might=0 agility=0 free-strike=3"
NEARBY = "Each adjacent enemy takes 5 damage."


def bog(effect="The warden hums.", t2="2 damage", trait=None):
    fight = play(
        "draw-steel", f"add Warden npc {SHEET}", f"add Imp npc {SHEET}", f"add Ana pc {SHEET}"
    )
    do(fight, f'ability Warden Lash t1="1 damage" t2="{t2}" t3="3 damage" effect="{effect}"')
    if trait:
        do(fight, f'trait Warden Knack "{trait}"')
    return fight


@pytest.mark.parametrize(("hidden", "health"), [(True, 24), (False, 28)])
def test_a_hidden_creature_is_hidden_from_its_target(hidden, health):
    fight = bog("If the warden was hidden from the target, this ability deals an extra 4 damage.")
    do(fight, *["apply hidden Warden"] * hidden, "use Warden Lash Ana tier=2")
    assert creature(fight, "Ana").health == health


@pytest.mark.parametrize(("state", "option"), [("is flanked", "flanking"), ("has cover", "cover")])
def test_what_the_command_states_need_not_be_given_again(state, option):
    fight = bog(f"If the target {state}, this ability deals an extra 4 damage.")
    do(fight, f"use Warden Lash Ana tier=2 {option}", "use Warden Lash Ana tier=2")
    assert creature(fight, "Ana").health == 22


def test_a_melee_attacker_is_only_assumed_to_be_adjacent():
    fight = bog(
        trait="Whenever an adjacent enemy uses a melee ability against the warden,"
        " that enemy takes 2 damage."
    )
    assert "farther-away" in said(fight, "attack Ana Warden t2=1 tier=2")
    assert creature(fight, "Ana").health == 28
    do(fight, "retake given=Knack:farther-away")
    assert creature(fight, "Ana").health == 30


def test_a_higher_potency_is_for_the_next_ability_even_if_that_has_none():
    fight = bog("The next ability used against the target has its potency increased by 1.")
    do(fight, "use Warden Lash Ana tier=2")
    assert creature(fight, "Ana").effects
    do(fight, "attack Imp Ana t2=1 tier=2")
    assert not creature(fight, "Ana").effects


def test_a_strike_does_not_use_up_what_its_own_tier_gives():
    fight = bog(t2="2 damage; the warden deals an extra 4 damage on their next strike")
    do(fight, "use Warden Lash Ana tier=2", *["attack Warden Ana t2=1 tier=2"] * 2)
    assert creature(fight, "Ana").health == 30 - 2 - 5 - 1


def test_one_save_ends_a_condition_and_a_state_that_came_together():
    fight = bog(
        "A mired target takes a bane on strikes.", "slowed and the target is mired (save ends)"
    )
    do(fight, "use Warden Lash Ana tier=2")
    (effect,) = creature(fight, "Ana").effects
    assert (effect.text, fight["Ana"].conditions) == ("mired", {"slowed"})


@pytest.mark.parametrize("result", ["dazed", "can't shift", "turns purple"])
def test_a_creature_that_never_saves_sheds_every_kind_of_effect(result):
    fight = bog(
        trait="Any effect on the warden that would be ended by a saving throw"
        " instead ends automatically at the end of their next turn."
    )
    do(fight, "start order=Ana,Warden,Imp", f'hit Warden "{result} (save ends)"', "next", "next")
    assert not creature(fight, "Warden").effects


def test_one_or_more_effects_are_all_shortened_with_one_tap():
    fight = bog(
        trait="At the start of each of their turns, the warden can choose one or more effects on"
        " them that can be ended by a saving throw. Those effects instead end at the end of their"
        " turn."
    )
    do(fight, "apply dazed Warden", "apply slowed Warden", "start order=Warden,Ana,Imp")
    fight.do("resolve Warden", asks=True)
    do(fight, "next")
    assert not creature(fight, "Warden").effects


def test_how_long_some_other_effect_lasts_is_no_tag_on_the_target():
    fight = bog(t2="2 damage; the effect lasts until the end of the encounter")
    assert "the effect lasts" in said(fight, "use Warden Lash Ana tier=2")
    assert not creature(fight, "Ana").effects


def test_a_kind_of_trait_counts_as_that_trait():
    fight = bog("Each ally with a Phasing trait gains 4 temporary Stamina.")
    do(fight, 'trait Imp "Marsh Phasing" "The imp drifts."', "use Warden Lash Ana tier=1")
    assert creature(fight, "Imp").temp == 4


def test_what_replaces_being_knocked_down_replaces_being_kept_down():
    fight = bog(
        "If a target made prone this way is already prone, they are grabbed instead.",
        "prone and can't stand (save ends)",
    )
    do(fight, "apply prone Ana", "use Warden Lash Ana tier=2")
    assert fight["Ana"].conditions == {"prone", "grabbed"}


def test_a_state_is_the_same_from_an_ability_that_points_to_it():
    fight = bog("While mired this way, the target is slowed.", "the target is mired (save ends)")
    do(fight, 'ability Warden Stomp t2="the target is mired (see Lash)"')
    do(fight, "use Warden Stomp Ana tier=2")
    assert "slowed" in fight["Ana"].conditions


def test_ignoring_all_but_the_damage_ignores_the_effect_text_too():
    fight = bog("The target is slowed (EoT). The target takes 4 fire damage.")
    text = "Trigger: Ana takes damage.\nEffect: Ana ignores any effects associated with the damage."
    options = {"action": "triggered", "roll": "no", "effect": text}
    fight.do({"verb": "ability", "who": ["Ana"], "name": "Slip", "options": options})
    do(fight, "use Warden Lash Ana tier=2", "react Ana Slip")
    assert (creature(fight, "Ana").health, fight["Ana"].conditions) == (24, set())


def test_what_is_only_asked_about_is_no_invented_state():
    fight = bog(trait="The warden deals an extra 4 damage with strikes if they are flanking.")
    do(fight, "use Warden Lash Ana tier=2 flanking")
    assert creature(fight, "Ana").health == 24


@pytest.mark.parametrize(
    ("kind", "before", "text"),
    [
        ("rider", "The warden roars at each enemy within 5 squares.", "Each enemy takes 3 damage."),
        ("rider", "The warden pulls the target 3 squares.", "They then gain 5 temporary Stamina."),
        ("rider", "The potency increases by 1.", "Each target who has M < 2 is knocked prone."),
        ("rider", "", "This ability ignores cover, and gains an edge if the target is prone."),
        ("rider", "", "If the target isn't prone, they fall prone. Otherwise, they take 3 damage."),
        ("rider", "The warden can devour a corpse.", "They regain 10 Stamina."),
        ("rider", "At the end of their next turn, the warden bursts.", NEARBY),
        ("answer", "", "The warden and the target each take half the damage."),
        ("rider", NEARBY, "If any enemy has M < 2, they are dazed (EoT) unless they are prone."),
        ("rider", NEARBY, "Any enemy who is made winded by this damage falls prone if slowed."),
        ("rider", "", "Each enemy in the mud is suffocating."),
        ("rider", "", "The warden lets go of the target."),
        (
            "trait",
            "",
            "Once per encounter, when the warden takes damage, they can regain 9 Stamina.",
        ),
        ("trait", "", "Once per round, when the warden takes damage, they can regain 9 Stamina."),
    ],
)
def test_what_might_run_wrongly_is_left_to_the_table(kind, before, text):
    prose = bog()._fight.readings.prose
    last = prose.read(f"{before} {text}".strip(), kind, Speaker("Bog Warden")).sentences[-1]
    assert (last.shown, last.understood, last.only_scenery) == (text, "", False)


def test_an_effect_that_bursts_at_death_still_knows_its_enemies():
    fight = bog(
        "Until the end of the encounter, whenever a minion is reduced to 0 Stamina,"
        " they deal 4 damage to each enemy within 3 squares of them."
    )
    do(fight, "add Mite minion stamina=3", "use Warden Lash Ana tier=1", "damage Mite 3")
    do(fight, "resolve Mite on=Ana,Imp")
    assert [creature(fight, it).health for it in ("Ana", "Imp")] == [25, 30]


def test_a_badge_that_reaches_nobody_says_so():
    fight = bog("Each adjacent enemy takes 4 damage.")
    do(fight, "use Warden Lash Ana tier=1")
    assert "Nothing comes of it" in said(fight, "resolve Warden on=Imp")


def test_a_creature_is_on_the_ground_unless_it_is_aloft():
    fight = bog(trait="While the warden is on the ground, they have damage immunity 2.")
    do(fight, "damage Warden 5", "set Warden aloft=fly", "damage Warden 5")
    assert creature(fight, "Warden").health == 22


def test_what_replaces_a_condition_keeps_its_other_limits():
    fight = bog(
        "If a minion target made prone this way is already prone, they are grabbed instead.",
        "prone",
    )
    do(fight, "apply prone Ana", "use Warden Lash Ana tier=2")
    assert fight["Ana"].conditions == {"prone"}


def test_ending_sooner_is_not_worded_as_being_shed_for_a_while():
    text = (
        "Any effect on the warden that would be ended by a saving throw"
        " instead ends automatically at the end of their next turn."
    )
    reading = bog()._fight.readings.prose.read(text, "trait", Speaker("Bog Warden"))
    assert "will last only until the end of its next turn" in reading.understood
