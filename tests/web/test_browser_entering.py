"""The page does what was entered, and only that."""

import re

import pytest
from playwright.sync_api import expect

from web.clicking import PHONE

DUEL = ("add Kira kind=pc stamina=30 might=3", "add Ogre stamina=60", "add Imp stamina=20")
SQUAD = (
    "add Rat count=3 kind=minion stamina=4 free-strike=2 might=0 size=1M",
    "add Boss stamina=20",
    "set Rat captain=Boss",
    "add Kira kind=pc stamina=30 size=1M",
    "add Bram kind=pc stamina=30 size=1M",
    "start order=Rat",
)
SAMURAI = "air=2 earth=2 fire=2 water=2 void=2 unarmed=1 melee=1 fitness=1 hands=0 armor=0"


# Forms


def test_who_until_and_from_are_kept_when_a_condition_needs_an_amount(play):
    it = play(
        "gamma-world",
        "add Fern kind=pc",
        "add Moss kind=pc",
        "add Toad",
        "add Bot",
        "start order=Toad",
    )
    it.press("Add a condition to Fern")
    it.tick("Moss", "End of the fight")
    it.panel.get_by_role("combobox", name="From").select_option("Bot")
    it.press("Ongoing", it.panel)
    expect(it.field("Amount")).to_be_focused()
    it.keyboard.type("5")
    it.field("Damage type").press_sequentially("acid\n")
    expect(it.chips).to_have_text([re.compile("ongoing 5 acid.*fight ends · Bot")] * 2)


def test_a_condition_asks_only_for_what_it_reads(play):
    it = play("glass-empires", "add Odile kind=pc")
    it.apply("Odile", "Concentration")
    expect(it.panel.locator("input:visible")).to_have_count(1)
    it.keyboard.type("the lock\n")
    expect(it.chips).to_contain_text("Concentrating on the lock")


def test_a_condition_can_come_from_nobody(play):
    it = play("draw-steel", *DUEL, "start order=Ogre")
    it.press("Add a condition to Kira")
    it.panel.get_by_role("combobox", name="From").select_option(label="Nobody in particular")
    it.press("Slowed", it.panel)
    expect(it.chips).to_have_text("Slowed, save ends")


def test_an_attack_with_no_result_asks_what_its_tier_does(play):
    it = play("draw-steel", *DUEL, "start order=Kira")
    it.act("Attack", "Ogre")
    it.press("Tier 2", it.foot)
    it.type("What does tier 2 do?", "6 damage")
    expect(it.row("Ogre")).to_contain_text("54/60")


def test_a_mistake_in_the_command_is_not_blamed_on_the_last_reply(play):
    it = play("draw-steel", *DUEL, "start order=Kira")
    it.keyboard.type("/check Kira might choose=x:y saved=yes\n")
    it.type("Kira rolls 2d10+3", "14")
    expect(it.notice).to_contain_text("No roll here was left")
    expect(it.ask).to_be_hidden()


def test_the_players_own_words_outlast_picking_a_method(play):
    it = play(
        "l5r",
        f"add Jiro {SAMURAI} stance=water",
        f"add Bo {SAMURAI} stance=water",
        "start order=Jiro",
    )
    it.act("Inflict", "Bo")
    it.field("How it is done").fill("a sleeve over the eyes")
    it.press("Immobilized, unarmed")
    it.press("Successes 0")
    expect(it.last).to_contain_text("a sleeve over the eyes")


@pytest.mark.parametrize("stance", ["air", "earth", "fire"])
def test_every_method_that_is_listed_as_open_can_be_rolled(play, stance):
    kit = f"{SAMURAI} stance={stance} weapon=staff weapon-range=1-2 items=sand,torch"
    it = play("l5r", f"add Jiro {kit}", f"add Bo {kit}", "start order=Jiro")
    it.act("Inflict", "Bo", "Both")  # in Obscuring terrain, which is not folded away
    methods = it.panel.locator(".way:visible")
    expect(methods.first).to_be_visible()
    for method in methods.all():
        with it.page.expect_response("**/preview"):
            method.click()
        expect(method).to_have_attribute("aria-pressed", "true")
        expect(it.button("Roll here", it.foot)).to_be_visible()


def test_a_strike_has_one_target(play):
    it = play("glass-empires", "add Odile kind=pc", "add Thug", "add Cur", "start order=Odile")
    it.act("Strike", "Thug", "Cur")
    expect(it.field("Thug")).not_to_be_checked()


def test_a_stat_can_be_cleared_and_hidden_is_not_kept_for_the_next_creature(play):
    it = play("draw-steel", *DUEL, "start order=Kira")
    it.press("Sheet")
    it.field("Might").fill("")
    it.press("Save changes")
    expect(it.panel).to_be_hidden()
    expect(it.card.locator(".facts")).not_to_contain_text("Might")
    it.press("Add creatures")
    it.tick("Hidden from the players")
    it.field("Name").fill("Shade")
    it.press("Add", it.panel, exact=True)
    expect(it.row("Shade")).to_contain_text("hidden")
    expect(it.field("Hidden from the players")).not_to_be_checked()


def test_a_tag_is_hidden_from_its_chip(play):
    it = play("draw-steel", *DUEL, 'tag Kira "carries the key"')
    it.chips.click()
    it.press("Hide from the players")
    expect(it.chips).to_contain_text("Hidden: Carries the key")


def test_closing_the_question_of_a_flip_leaves_the_step(play):
    rock = 'ability Ogre Rock either bonus=0 t1="1d6 damage" t2="5 damage"'
    it = play(
        "draw-steel",
        *DUEL,
        rock,
        "start order=Ogre",
        "apply prone Kira",
        "use Ogre Rock Kira dice=5,5",
    )
    it.press("Instead: ranged")
    it.answer("1d6", "Close")
    it.page.reload()
    expect(it.row("Kira")).to_contain_text("25/30")
    it.press("Instead: ranged")
    it.type("1d6", "2")
    expect(it.row("Kira")).to_contain_text("28/30")
    expect(it.last).not_to_contain_text("reach=")


@pytest.mark.parametrize(
    ("game", "answers"),
    [
        ("l5r", {"armor": 0, "endurance": 8}),
        ("glass-empires", {"maximum HP": 8, "Hit Dice": 3, "level": 0}),
    ],
)
def test_from_names_only_health_is_asked_for_and_a_creature_drops(play, game, answers):
    it = play(game, "add Odile kind=pc")
    it.press("Damage or heal Odile")
    it.field("Amount").press_sequentially("9\n")
    for question, answer in answers.items():
        it.type(question, answer)
    expect(it.row("Odile")).to_contain_text("Incapacitated")


# Squads


def test_a_squads_panels_tick_no_member_unasked(play):
    it = play("draw-steel", *SQUAD)
    it.press("Add a condition to Rat")
    it.tick("Rat2")
    it.press("Slowed", it.panel)
    expect(it.chips).to_have_text("2 Slowed, save ends")
    it.press("Damage or heal Rat")
    it.tick("Rat3")
    it.field("Amount").fill("4")
    it.press("Damage", it.panel, exact=True)
    expect(it.page.locator(".fallen")).to_have_text(["3"])


def test_a_squad_makes_free_strikes_together(play):
    it = play("draw-steel", *SQUAD)
    it.act("Free strike")
    it.panel.get_by_role("combobox", name="Kira").select_option(label="2")
    it.panel.get_by_role("combobox", name="Bram").select_option(label="1")
    it.press("Free strike", it.foot)
    expect(it.row("Kira")).to_contain_text("26/30")
    expect(it.row("Bram")).to_contain_text("28/30")


def test_a_squad_grabs_several_with_one_roll(play):
    it = play("draw-steel", *SQUAD)
    it.act("Grab", "Kira", "Bram")
    it.press("Tier 3", it.foot)
    expect(it.row("Kira")).to_contain_text("Grabbed by Rat1")
    expect(it.row("Bram")).to_contain_text("Grabbed by Rat2")


def test_a_dazed_captains_hit_is_its_own(play):
    it = play("draw-steel", *SQUAD, "apply dazed Boss", "act Boss maneuver")
    it.press("with Boss")
    expect(it.card.locator("h2")).to_have_text("Boss")
    it.act("Announce a hit", "Kira")
    it.field("What it does").fill("5")
    expect(it.foot).to_contain_text("Dazed (Boss)")
    it.press("Do it anyway")
    expect(it.last).to_contain_text("Boss hits Kira")


# Rolls


def test_one_total_is_worked_out_for_each_target(play):
    axe = 'ability Kira Axe stat=might t1="1 damage" t2="5 damage" t3="9 damage"'
    it = play("draw-steel", *DUEL, axe, "start order=Kira", "apply prone Imp")
    it.act("Axe", "Ogre", "Imp")
    expect(it.foot).to_contain_text(re.compile(r"2d10\+3.*against Ogre.*Imp it is 2d10\+5", re.S))
    it.field("Total").fill("11")
    it.keyboard.press("Enter")
    expect(it.row("Ogre")).to_contain_text("59/60")
    expect(it.row("Imp")).to_contain_text("15/20")


def test_a_total_that_needs_a_natural_20_is_a_critical_hit(play):
    it = play("draw-steel", *DUEL, 'ability Kira Axe stat=might t3="9 damage"', "start order=Kira")
    it.act("Axe", "Ogre")
    it.field("Total").fill("23")
    it.press("Use this")
    expect(it.last).to_contain_text(re.compile("critical hit", re.I))


def test_the_app_never_rolls_in_place_of_typed_faces_or_on_enter(play):
    it = play("draw-steel", *DUEL, "start order=Kira")
    it.act("Test", "Might")
    expect(it.button("Roll here")).to_be_visible()
    it.field("Bonus").fill("1")
    it.keyboard.press("Enter")
    expect(it.field("Total")).to_be_focused()
    it.keyboard.press("Tab")
    it.keyboard.type("9 8")
    expect(it.page.get_by_role("button", name="Roll here")).to_be_hidden()
    it.field("Bonus").press("Enter")
    expect(it.last).to_contain_text("[9 8] + 4")


def test_faces_that_will_not_do_come_back_to_be_mended(play):
    it = play("draw-steel", *DUEL, "start order=Kira")
    it.act("Test", "Might")
    it.field("Face 1").press_sequentially("9 11\n")
    expect(it.ask.get_by_role("alert")).to_contain_text("11")
    expect(it.field("Face 1", it.ask)).to_have_value("9")
    it.field("Face 2", it.ask).fill("1")
    it.press("Tier 3", it.ask)
    expect(it.ask.get_by_role("alert")).to_contain_text("just one")
    it.press("Use this", it.ask)
    expect(it.last).to_contain_text("[9 1] + 3")


def test_from_names_only_a_skill_is_asked_for_and_no_die_passes_to_the_defender(play):
    it = play(
        "l5r",
        "add Jiro kind=pc hands=0 stance=water water=3",
        "add Bo stance=water water=2 fitness=0",
        "start order=Jiro",
    )
    it.act("Inflict", "Bo")
    it.press("Immobilized, unarmed")
    it.field("Faces").fill("S S S S")
    it.keyboard.press("Enter")
    it.type("Unarmed", "1")
    expect(it.ask).to_contain_text("[S S S S]")
    expect(it.ask).to_contain_text("Bo rolls 2d6")
    expect(it.field("Faces", it.ask)).to_be_empty()


def test_with_remind_only_a_hero_still_chooses_which_dice_to_keep(play):
    it = play("l5r", f"add Jiro kind=pc {SAMURAI} stance=water", "start order=Jiro", "mode remind")
    it.act("Check", "2")
    it.field("Skill").fill("fitness")
    it.field("Faces").fill("ST S O")
    it.keyboard.press("Enter")
    expect(it.ask).to_contain_text("Tap the dice")
    for die in it.ask.get_by_role("checkbox").all():
        die.uncheck()
    it.press("Keep these")
    expect(it.notice).to_have_text("Keep at least one die.")
    it.field("S success", it.ask).check()
    it.press("Keep these")
    expect(it.last).to_contain_text("keeps S = 1 success")


def test_the_example_of_faces_is_accepted(play):
    it = play("l5r", f"add Jiro kind=pc {SAMURAI} stance=water", "start order=Jiro")
    it.act("Check", "2")
    it.field("Skill").fill("fitness")
    it.field("Faces").fill(it.field("Faces").get_attribute("placeholder"))
    it.press("Use this")
    expect(it.ask.get_by_text("Tap the dice").or_(it.last.get_by_text("Fitness"))).to_be_visible()


# Saves


def test_a_death_save_among_other_saves_takes_a_20(play):
    it = play(
        "gamma-world",
        "add Fern kind=pc hp=20",
        "add Toad",
        "start order=Fern,Toad",
        "down Fern",
        "apply slowed Fern until=save",
    )
    it.press("Next turn")
    it.press("20 or more", it.save("death save"))
    it.press("Failed", it.save("slowed"))
    expect(it.up).to_have_text("Toad")
    expect(it.row("Fern")).not_to_contain_text("Dying")


def test_a_mortality_save_among_other_saves_takes_a_seven(play):
    it = play(
        "glass-empires",
        "add Odile kind=pc hp=9 hd=2 level=1",
        "add Thug",
        "start order=Thug,Odile",
        "down Odile",
        "apply burning Odile",
    )
    it.press("Next turn")
    it.press("Result seven", it.save("Mortality"))
    it.press("Result pass", it.save("burning"))
    expect(it.last).to_contain_text("Mortality Save: announced: seven")


def test_a_panel_of_saves_shows_those_answered_and_lets_them_be_changed(play):
    it = play(
        "draw-steel",
        *DUEL,
        "start order=Kira,Ogre",
        "apply dazed Kira",
        "apply slowed Kira",
        "apply weakened Kira",
    )
    it.press("Next turn")
    it.press("Failed", it.save("slowed"))
    expect(it.save("slowed").locator("b")).to_have_text("Failed")
    it.type("dazed", "9")
    expect(it.save("dazed").locator("b")).to_have_text("Total 9")
    it.press("Change", it.save("slowed"))
    it.press("Saved", it.save("slowed"))
    it.press("Failed", it.save("weakened"))
    expect(it.chips).to_have_text(["Weakened, save ends"])


def test_a_badge_asks_for_its_own_roll(play):
    it = play(
        "draw-steel",
        *DUEL,
        "start order=Kira,Ogre",
        "apply dazed Kira",
        "apply slowed Kira",
        "next saved=later",
    )
    it.press("save against slowed", it.row("Kira"))
    it.answer("slowed", "Saved")
    expect(it.chips).to_contain_text(["Dazed", "save against dazed"])


# Turns and the end


@pytest.mark.parametrize("game", ["draw-steel", "glass-empires"])
def test_the_table_picks_who_opens_the_next_round(play, game):
    first = "start dice=9" if game == "draw-steel" else "start"
    it = play(game, "add Ash kind=pc", "add Bo kind=pc", "add Ogre", first)
    order = ["Ash", "Ogre", "Bo"] if game == "draw-steel" else ["Ash", "Bo", "Ogre"]
    for name in [*order, "Bo"]:
        it.press(f"{name} goes next")
        expect(it.last).to_contain_text(f"{name}'s turn")
    expect(it.page.locator(".round")).to_have_text("Round 2")
    expect(it.button("Ash goes next")).to_be_visible()


def test_finish_shows_what_stays_keeps_what_is_ticked_and_the_fight_stays_finished(play):
    it = play(
        "draw-steel",
        *DUEL,
        "apply weakened Kira until=removed",
        "start order=Ogre",
        "apply slowed,dazed Kira",
    )
    it.press("Menu")
    it.press("Finish the fight")
    expect(it.panel.locator("section")).to_contain_text("Kira: Weakened")
    it.tick("Kira: slowed")
    it.press("Finish the fight", it.panel)
    expect(it.chips).to_have_text([re.compile("^Weakened"), re.compile("^Slowed(?!.*dazed)")])
    it.press("One more Hero tokens")
    expect(it.page.get_by_role("group", name="Hero tokens")).to_contain_text("1")
    expect(it.page.locator(".round")).to_have_text("Finished")


# Cards, phones and the keyboard


def test_a_card_is_the_whole_stat_block_and_greys_what_its_bearer_cannot_do(play):
    ogre = (
        "add Ogre stamina=60 might=2 size=2 stability=3 free-strike=5 immunity=fire:4 end-effect=5"
    )
    club = 'ability Ogre Club bonus=2 t1="3 damage" effect="The ground shakes."'
    it = play("draw-steel", ogre, club, "start order=Ogre", "apply restrained Ogre")
    for words in (
        "Might +2",
        "Size 2",
        "Stability 3",
        "Free Strike 5",
        "fire 4",
        "End Effect",
        "2d10+2",
        "The ground shakes.",
    ):
        expect(it.card).to_contain_text(words)
    expect(it.button("Move", it.card.locator(".actions"))).to_have_class(re.compile("barred"))


def test_a_samurais_phone_shows_their_stance_and_how_to_escape(play, visit, tracker):
    play(
        "l5r",
        f"add Jiro kind=pc {SAMURAI} stance=water",
        "add Bo",
        "start order=Bo",
        "apply immobilized Jiro from=Bo sustain tn=3",
    )
    phone = visit(tracker.watch, **PHONE)
    phone.get_by_role("button", name="Jiro").tap()
    expect(phone.locator(".hero")).to_contain_text(re.compile("water stance.*Fitness.*TN 3", re.S))


def test_on_a_phone_a_roll_form_is_one_scrolling_area_and_dice_can_be_typed(play):
    it = play(
        "l5r",
        f"add Jiro kind=pc {SAMURAI} stance=water",
        f"add Bo {SAMURAI} stance=water",
        "start order=Jiro",
        **PHONE,
    )
    it.press("Damage or heal Bo")
    it.press("Type dice")
    expect(it.field("Amount")).to_have_attribute("inputmode", "text")
    it.press("Close")
    it.press("Card", exact=True)
    it.act("Inflict", "Bo")
    it.press("Immobilized, unarmed")
    it.button("Roll here").scroll_into_view_if_needed()
    scrolls = (
        "it => it.scrollHeight > it.clientHeight + 1 && getComputedStyle(it).overflowY == 'auto'"
    )
    assert it.panel.locator("*").evaluate_all(f"all => all.filter({scrolls}).length") == 0
    assert it.panel.evaluate("it => it.scrollWidth - it.clientWidth") == 0
    expect(it.button("Roll here")).to_be_in_viewport(ratio=1)


def test_the_keyboard_reaches_an_ability_at_once_and_is_never_left_nowhere(play):
    it = play(
        "draw-steel",
        *DUEL,
        'ability Kira Axe stat=might t2="5 damage"',
        "start dice=9",
        "apply prone Kira",
    )
    it.keyboard.type("g\n")
    expect(it.up).to_have_text("Kira")
    expect(it.card).to_be_focused()
    it.button("Stand up").press("Enter")
    expect(it.chips).to_have_count(0)
    expect(it.card).to_be_focused()
    it.keyboard.type("t\n")
    expect(it.field("Ogre")).to_be_focused()
    it.keyboard.type(" ")
    expect(it.field("Total")).to_be_visible()
    it.keyboard.type("\n13\n")
    expect(it.row("Ogre")).to_contain_text("55/60")
    expect(it.button("Axe")).to_be_focused()
    it.keyboard.press("u")
    expect(it.page.locator("#said")).to_contain_text("Undone: Kira uses Axe")
