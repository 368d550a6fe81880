"""A player's phone and the game master's page, side by side."""

from playwright.sync_api import expect

from web.clicking import PHONE, Board

STATS = "stamina=30 might=2 agility=1 speed=5"
JAB = 'ability Ana Jab bonus=2 t1="1 damage" t2="5 damage" t3="9 damage"'


def test_a_player_takes_a_seat_and_plays_a_turn(tracker, play, visit):
    lines = (f"add Ana pc {STATS}", f"add Ogre {STATS}", JAB, "start order=Ana")
    master = play("draw-steel", *lines)
    phone = Board(visit(tracker.watch, **PHONE))
    desk, foot = master.page.locator("#desk"), phone.page.locator("#now")

    phone.press("Ana")
    phone.press("Play Ana from this phone")
    expect(desk).to_contain_text(f"Phone {phone.page.locator('.code').inner_text()} asks")
    master.press("Admit")

    phone.act("Jab", "Ogre")
    phone.field("Face 1").fill("6")
    master.apply("Ana", "Slowed")
    expect(phone.card).to_contain_text("Slowed")
    phone.field("Face 2").fill("5")  # The first is still there.
    phone.press("Use this")
    expect(master.last).to_contain_text("[6 5] + 2 = 13")
    expect(master.last.locator(".taker")).to_have_text("Ana")

    phone.press("Defend")
    phone.answer("Ana has no main action left", "Ask the game master")
    master.press("Allow it", desk)
    expect(phone.card).to_contain_text("Defending")

    tracker.do(1, "apply dazed Ana until=save")
    expect(master.row("Ana")).to_contain_text("Dazed")
    master.press("Next turn")
    expect(foot).to_contain_text("Your roll")
    assert phone.page.evaluate("document.documentElement.scrollWidth") == 390
    master.press("Move on", desk)
    expect(master.up).to_have_text("Ogre")
    phone.press("Ana's save against dazed", foot)
    phone.press("Saved", foot)
    expect(master.row("Ana")).not_to_contain_text("Dazed")

    master.press("1 seated")
    master.press("Unseat Ana")
    expect(phone.page.locator("h1")).to_have_text("This phone has no seat")


def test_a_reaction_that_is_tapped_among_the_abilities_answers_the_blow(tracker, play, visit):
    lines = (f"add Ana pc {STATS}", f"add Ogre {STATS}", "ability Ana Parry action=triggered")
    master = play("draw-steel", *lines, "start order=Ogre")
    phone = Board(visit(tracker.watch, **PHONE))
    phone.press("Ana")
    phone.press("Play Ana from this phone")
    master.press("Admit")
    expect(phone.card).to_contain_text("Parry")
    tracker.do(1, 'attack Ogre Ana t2="8 damage" tier=2')
    phone.press("React: Parry", phone.card)
    expect(master.row("Ana")).to_contain_text("26/30")
