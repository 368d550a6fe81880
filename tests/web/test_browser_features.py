"""Traits, areas, reactions and conditions of one's own, through the page."""

import pytest
from playwright.sync_api import expect

from saveends.encounter import Encounter
from saveends.games import game_names, load_game
from saveends.views.display import display_of

CAST = ("add Kira kind=pc stamina=30 might=0", "add Ox stamina=20", "start order=Kira,Ox")
DUCK = 'ability Ox Duck action=triggered roll=no effect="The ox halves the damage."'
BLOW = 'attack Kira Ox t2="9 damage" tier=2'


def test_a_reaction_that_fits_is_one_tap_and_goes_with_the_next_step(play):
    it = play("draw-steel", *CAST, DUCK, BLOW)
    it.press("Ox may use Duck")
    expect(it.row("Ox")).to_contain_text("16/20")
    expect(it.page.locator("#offers button")).to_have_count(0)


def test_a_reaction_with_an_area_reaches_those_who_are_ticked(play):
    thrash = 'ability Ox Thrash action=triggered area t1=4 t2=4 t3=4 effect="Trigger: The ox takes damage."'
    it = play("draw-steel", *CAST, "add Pip pc stamina=9", thrash + " bonus=0", BLOW)
    it.field("Pip", it.page.locator("#offers")).check()
    it.press("Ox may use Thrash")
    it.press("Tier 1", it.ask)
    expect(it.row("Kira")).to_contain_text("26/30")
    expect(it.row("Pip")).to_contain_text("5/9")


def test_a_reaction_for_any_of_several_is_a_tap_on_a_name(play):
    ward = 'ability Ox Ward action=triggered roll=no effect="Trigger: A creature takes damage."'
    it = play(
        "draw-steel",
        *CAST,
        "add Pip stamina=9",
        "add Eel stamina=9",
        ward,
        "attack Kira Pip,Eel t2=3 tier=2",
    )
    it.press("Ox may use Ward for Eel")
    expect(it.last).to_contain_text("Ox uses Ward on Eel")


def test_kept_opportunity_is_spent_by_tapping(play):
    cast = ("add Aki pc stance=fire", "add Bo composure=8 stance=void", "add Cho composure=8")
    it = play("l5r", *cast, "attack Aki Bo successes=0 opportunity=2")
    it.field("Inflame: which", it.page).select_option(label="Cho")
    it.press("Inflame")
    expect(it.row("Cho")).to_contain_text("2/8")
    expect(it.page.locator("#offers")).to_contain_text("Aki has 1 opportunity")


def test_a_blow_is_changed_from_the_log(play):
    it = play("draw-steel", *CAST, BLOW)
    it.press("Change this blow")
    it.field("Extra damage").fill("3")
    it.press("Change the last blow", it.foot)
    expect(it.row("Ox")).to_contain_text("8/20")


def test_a_blow_is_changed_only_for_its_targets_and_even_for_one_that_it_killed(play):
    sweep = 'attack Kira Ox,Eel t2="9 damage" tier=2'
    it = play("draw-steel", *CAST, "add Eel stamina=6", sweep)
    it.press("Change this blow")
    it.tick("Eel", "Halved")
    expect(it.panel.get_by_label("Kira", exact=True)).to_have_count(0)
    it.press("Change the last blow", it.foot)
    expect(it.row("Eel")).to_contain_text("2/6")
    expect(it.row("Ox")).to_contain_text("11/20")


def test_a_dead_creatures_blast_reaches_those_who_are_ticked(play):
    blast = "When the ox is reduced to 0 Stamina, each adjacent enemy takes 4 damage."
    it = play("draw-steel", *CAST, "add Eel", f'trait Ox Burst "{blast}"', "damage Ox 20")
    it.press("Burst", it.row("Ox"))
    expect(it.ask.get_by_role("checkbox")).to_have_count(1)
    it.field("Kira", it.ask).check()
    it.press("Those ticked")
    expect(it.row("Kira")).to_contain_text("26/30")


def test_an_area_is_entered_and_left_by_tapping(play):
    fumes = "Any enemy who enters the area takes 2 damage."
    it = play("draw-steel", *CAST, f'area Fumes "{fumes}" of=Ox')
    for chips in (1, 0):
        it.press("Fumes", it.page.locator(".areas"))
        it.press("Kira", it.panel)
        expect(it.chips).to_have_count(chips)
    expect(it.row("Kira")).to_contain_text("28/30")


def test_one_tap_switches_a_reading_off(play):
    it = play("draw-steel", *CAST, 'trait Kira Hide "Kira has damage immunity 2."')
    expect(it.card).to_contain_text("Runs as")
    it.page.get_by_role("switch", name="Run Hide").click()
    expect(it.card).not_to_contain_text("Runs as")


def test_a_condition_is_made_from_phrases_and_kept_for_a_later_fight(play):
    it = play("draw-steel", *CAST)
    it.apply("Kira", "Make your own")
    it.press("-N to speed")
    it.keyboard.type("3")
    it.press("a bane on strikes")
    it.field("Called").fill("Mired")
    expect(it.foot).to_contain_text("Runs as: The target gets a bane on its strikes")
    it.press("Keep for later fights")
    expect(it.panel).to_contain_text("Mired is kept")
    later = play("draw-steel", *CAST)
    later.apply("Kira", "Mired")
    expect(later.chips).to_have_text("Mired")
    expect(later.card).to_contain_text("Speed 2")


def test_a_phrase_that_is_pasted_on_two_lines_is_one_sentence(play):
    it = play("draw-steel", *CAST)
    it.apply("Kira", "Make your own")
    it.field("What it does").fill("a bane on\nstrikes")
    expect(it.foot).to_contain_text("a bane on its strikes")
    it.keyboard.press("Enter")
    expect(it.chips).to_have_text("a bane on strikes", ignore_case=True)


@pytest.mark.parametrize("game", game_names())
def test_every_phrase_on_offer_is_read(game):
    fight, phrases = Encounter(game), display_of(load_game(game)).phrases
    fight.do("add Ash")
    for phrase in phrases:
        fight.do({"verb": "effect", "who": ["Ash"], "text": phrase.replace("#", "2")})
    assert len(fight["Ash"].chips) >= len(phrases) > 0
