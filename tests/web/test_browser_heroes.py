"""A hero's counters, spends and benefits, through the page."""

from playwright.sync_api import expect

CAST = (
    "add Kira pc stamina=30 might=2 agility=0 reason=2 resource=essence",
    "add Ox stamina=40",
    'ability Kira Blaze t2="5 damage" effect="Persistent 1: It burns on."',
    "start order=Kira,Ox",
)


def test_surges_are_counted_on_the_card_and_spent_on_the_form(play):
    it = play("draw-steel", *CAST)
    it.press("One more surges", it.card)
    expect(it.card.get_by_role("group", name="Surges")).to_contain_text("1")
    it.act("Blaze", "Ox")
    it.field("1", it.panel.get_by_role("group", name="Surges on damage")).check()
    it.field("Yes", it.panel.get_by_role("group", name="Maintain it")).check()
    it.press("Tier 2", it.panel)
    expect(it.row("Ox")).to_contain_text("33/40")
    expect(it.row("Kira")).to_contain_text("Maintaining Blaze")


def test_a_benefit_is_one_tap_and_so_is_a_victory(play):
    marked = ("apply marked Ox from=Kira", 'attack Kira Ox t2="5 damage" tier=2')
    it = play("draw-steel", *CAST, *marked)
    it.press("Damage", it.page.locator("#offers"))
    expect(it.row("Ox")).to_contain_text("31/40")
    it.keyboard.press("m")
    it.press("Finish", it.panel)
    it.tick("2")
    it.press("Finish", it.panel)
    expect(it.page.locator("#log")).to_contain_text("Kira gains 2 Victories")


PARRYING = (
    "add Kira pc stamina=30 resource=focus",
    "add Wren pc stamina=20 might=0 agility=0",
    "add Ox stamina=40",
    "ability Kira Parry action=triggered",
)


def test_a_reaction_that_is_tapped_on_the_card_answers_the_blow(play):
    it = play("draw-steel", *PARRYING, "start order=Ox", 'attack Ox Kira t2="8 damage" tier=2')
    it.row("Kira").locator(".name").click()
    it.press("Parry", it.card)
    expect(it.row("Kira")).to_contain_text("26/30")


def test_between_turns_the_side_that_is_up_comes_first_and_the_rest_are_grey(play):
    it = play("draw-steel", *PARRYING, "start dice=9", "turn Kira", "end")
    expect(it.card.locator("button")).to_have_text(["Ox", "Wren"])
    expect(it.card.locator(".barred")).to_have_text(["Wren"])


def test_a_step_brings_the_log_back_to_its_result(play):
    it = play("draw-steel", *PARRYING, *["damage Ox 1"] * 24, "start order=Kira")
    it.page.locator("#log li").last.scroll_into_view_if_needed()
    it.keyboard.press("n")
    expect(it.last).to_contain_text("Ox's turn")
    expect(it.last).to_be_in_viewport()


def test_an_ability_with_nothing_to_pick_is_used_with_enter(play):
    brace = 'ability Kira Brace roll=no aim=Self effect="You gain 5 temporary Stamina."'
    it = play("draw-steel", *PARRYING, brace, "start order=Kira")
    it.act("Brace")
    expect(it.foot).to_contain_text("Brace")
    it.keyboard.press("Enter")
    expect(it.row("Kira")).to_contain_text("+5")


def test_the_heroes_can_rest_where_the_fight_finished(play):
    it = play("draw-steel", *PARRYING, "start order=Kira", "damage Kira 9", "finish")
    it.press("Respite", it.card)
    expect(it.row("Kira")).to_contain_text("30/30")


def test_a_reactions_enhancement_is_ticked_beside_its_offer(play):
    guide = (
        'ability Kira "Word of Guidance" action=triggered effect="Spend 1: It is a double edge."'
    )
    blow = 'attack Wren Ox t1="1 damage" t2="5 damage" dice=1,1'
    it = play("draw-steel", *PARRYING, guide, "start order=Kira,Wren", "next", blow)
    it.field("Spend 1", it.page.locator("#offers")).check()
    it.press("Word of Guidance", it.page.locator("#offers"))
    expect(it.row("Ox")).to_contain_text("35/40")
    expect(it.last).to_contain_text("spends 1 focus")
