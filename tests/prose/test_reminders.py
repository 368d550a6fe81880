"""A sentence that does not run is shown at the moment that it bears on, and not otherwise."""

import pytest
from kit import do, play, said

STEPS = {
    "start": "start order=Ana,Warden",
    "struck": 'attack Ana Warden bonus=0 t1="3 damage" tier=1',
    "turn": "next",
    "strike": 'attack Warden Ana bonus=0 t1="3 damage" tier=1',
    "turn-end": "next",
    "death": "damage Warden 99",
}


def fight_with(text):
    fight = play("draw-steel", "add Warden npc stamina=30", "add Ana pc stamina=30")
    do(fight, f'trait Warden Odd "{text}"')
    return fight


@pytest.mark.parametrize(
    ("text", "step"),
    [
        ("The warden starts the encounter with a secret bonus.", "start"),
        ("Strikes against the warden are judged by the moon.", "struck"),
        ("The warden can walk on reeds.", "turn"),
        ("The warden's strikes can reach around corners.", "strike"),
        ("At the end of their turn, the warden must recite a verse.", "turn-end"),
        ("The warden is remembered by every ally if it dies.", "death"),
    ],
)
def test_an_unread_trait_is_shown_at_its_one_moment(text, step):
    fight = fight_with(text)
    assert [name for name, line in STEPS.items() if text in said(fight, line)] == [step]


@pytest.mark.parametrize(
    ("text", "step"),
    [
        ("Strikes against the warden are judged by the moon.", "struck"),
        ("The warden's strikes can reach around corners.", "strike"),
    ],
)
def test_what_bears_on_a_roll_is_shown_before_it(text, step):
    log = said(fight_with(text), STEPS[step])
    assert log.index(text) < log.index("tier 1")


def test_what_is_only_about_the_map_is_shown_once_a_fight():
    fight = fight_with(text := "The warden can walk on reeds.")
    do(fight, STEPS["start"])
    assert sum(text in said(fight, "next") for _ in range(6)) == 1


def test_what_is_unread_of_a_condition_that_an_ability_imposes_comes_up_while_it_lasts():
    text = "While slowed this way, the target must hop at the start of their turn."
    fight = fight_with("The warden hums.")
    do(fight, "start order=Warden,Ana")
    do(fight, f'attack Warden Ana bonus=0 t1="slowed (EoT)" effect="{text}" name=Lash tier=1')
    assert [text in said(fight, "next") for _ in range(3)] == [True, False, False]


def test_unread_text_that_lasts_stays_on_its_user_and_comes_up_until_it_ends():
    text = (
        "Until the end of the round, the warden's strikes sing to the moon in any way they choose."
    )
    fight = fight_with("The warden hums.")
    do(fight, "start order=Warden,Ana")
    do(fight, f'attack Warden Ana roll=no action=none effect="{text}" name=Chant')
    assert text in said(fight, STEPS["strike"])
    do(fight, "next", "next")
    assert text not in said(fight, STEPS["strike"])


def test_a_form_that_lasts_until_death_or_the_fights_end_comes_up_at_each_strike():
    form = "The warden becomes a bell until they die or until the end of the encounter."
    text = "While a bell, their strikes toll twice."
    fight = fight_with("The warden hums.")
    do(fight, "start order=Warden,Ana")
    do(fight, f'attack Warden Ana roll=no action=none effect="{form} {text}" name=Ring')
    do(fight, "next", "next")
    assert text in said(fight, STEPS["strike"])


def test_unread_text_for_the_round_s_end_is_shown_then_and_once():
    text = "At the end of this round, each hero must choose a verse."
    fight = fight_with("The warden hums.")
    do(fight, "start order=Warden,Ana")
    do(fight, f'attack Warden Ana roll=no effect="{text}" name=Chant')
    assert [text in said(fight, "next") for _ in range(4)] == [False, True, False, False]


def test_a_trait_that_speaks_to_its_player_never_nags():
    fight = fight_with("You know a rite. A target can't use this benefit twice.")
    assert not any("benefit" in said(fight, line) for line in STEPS.values())


def test_the_same_text_on_several_creatures_is_shown_once_a_fight():
    fight = play("draw-steel", "add Imp", "add Newt", "add Ana pc")
    for name in ("Imp", "Newt"):
        do(fight, f'trait {name} Odd "The {name.lower()} can walk on reeds."')
    lines = ("start order=Imp,Ana,Newt", "next", "next")
    assert ["on reeds" in said(fight, it) for it in lines] == [True, False, False]


def test_the_sentences_of_one_trait_at_one_moment_make_one_line():
    fight = fight_with(text := "The warden can walk on reeds. The warden can sleep on water.")
    do(fight, STEPS["start"])
    assert f"Odd (Warden): {text}" in said(fight, "next")


def test_what_hangs_on_a_move_is_shown_though_no_move_is_logged():
    fight = fight_with(text := "Whenever the warden moves, they can carry a bell as if grabbed.")
    do(fight, STEPS["start"])
    assert text in said(fight, "next")


def test_unread_text_that_lasts_goes_by_the_name_of_its_ability():
    text = "Until the start of their next turn, the warden's strikes sing in any way they choose."
    fight = fight_with("The warden hums.")
    do(fight, "start order=Warden,Ana", f'attack Warden Ana roll=no effect="{text}" name=Chant')
    assert [it.label for it in fight["Warden"].chips] == ["Chant"]
    do(fight, "next", "next")
    assert not fight["Warden"].chips


def test_what_lasts_and_is_about_enemies_comes_up_on_their_turns():
    text = "Until the end of the round, any enemy who starts their turn on reeds must sing."
    fight = fight_with("The warden hums.")
    do(fight, "start order=Warden,Ana", f'attack Warden Ana roll=no effect="{text}" name=Chant')
    assert [text in said(fight, "next") for _ in range(3)] == [True, False, False]


def test_what_is_due_as_the_round_ends_outlasts_its_user():
    text = "At the end of this round, each hero must choose a verse."
    fight = fight_with("The warden hums.")
    do(fight, "add Imp", "start order=Warden,Ana,Imp")
    do(fight, f'attack Warden Ana roll=no effect="{text}" name=Chant', "damage Warden 99")
    assert [text in said(fight, "next") for _ in range(3)] == [False, False, True]


def test_what_would_run_on_targets_is_shown_if_none_is_named():
    fight = fight_with("The warden hums.")
    do(fight, 'ability Warden Gust roll=no effect="Each target is pushed 3 squares."')
    assert "pushed 3 squares" in said(fight, "use Warden Gust")
    assert "For the table" not in said(fight, "use Warden Gust Ana")


def test_unread_text_about_an_aura_is_for_those_inside():
    fight = fight_with("Any enemy who starts their turn in the area must sing of the moon.")
    do(fight, "start order=Warden,Ana")
    assert "For the table" not in said(fight, "next")
    do(fight, "enter Ana Odd", "next")
    assert "For the table to apply: Odd (Ana)" in said(fight, "next")


def test_a_guess_about_abilities_waits_for_one_that_rolls():
    text = "The warden has line of effect through reeds."
    fight = fight_with(text)
    do(fight, 'ability Warden Hum roll=no effect="The warden regains 2 Stamina."')
    assert text not in said(fight, "use Warden Hum")
    assert text in said(fight, STEPS["strike"])
