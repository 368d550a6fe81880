"""One tap is one step, whatever goes wrong with fingers, the network, the disk or the browser."""

import pytest
from playwright.sync_api import expect

from saveends.store import StoreError
from saveends.store.database import Database
from web.clicking import PHONE, Board

TRIO = ("add Kira kind=pc stamina=30", "add Ogre stamina=60", "add Bram kind=pc stamina=30")
STARTED = (*TRIO, "start order=Kira,Ogre,Bram")

NO_STORAGE = """for (const name of ["localStorage", "sessionStorage"]) {
  Object.defineProperty(window, name, { get() { throw new DOMException("Denied", "SecurityError"); } });
}"""
SET_HIDDEN = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def double_click(board, button, until):
    """Two clicks on one spot, the second once the page shows what the first did."""
    button.hover()
    for count in (1, 2):
        board.page.mouse.down(click_count=count)
        board.page.mouse.up(click_count=count)
        expect(until).to_be_visible()
    with board.page.expect_response("**/panels/keys"):  # which waits behind any second step
        board.page.evaluate("import('/static/board.js').then((it) => it.openPanel('keys'))")


@pytest.mark.parametrize("name", ["Next turn", "Spend: maneuver", "Undo"])
def test_a_double_click_is_one_step(play, tracker, name):
    it = play("draw-steel", *STARTED, script="")
    after = tracker.state(1)["revision"] + 1
    double_click(it, it.button(name), it.page.locator(f'#bar[data-revision="{after}"]'))
    assert tracker.state(1)["revision"] == after
    expect(it.ask).to_be_hidden()


def test_a_double_click_on_a_result_does_not_answer_the_next_question(play, tracker):
    it = play("draw-steel", *STARTED, "apply dazed Kira", "apply slowed Kira", script="")
    it.press("Next turn")
    double_click(it, it.button("Saved", it.save("dazed")), it.ask.locator(".settled"))
    assert tracker.state(1)["turn"] == "Kira"


def test_a_double_click_sets_one_table(visit, tracker):
    it = Board(visit("/", script=""))
    it.button("Set the table").dblclick()
    expect(it.card).to_contain_text("Who is here?")
    assert len(tracker.api.get("/api/encounters").json()) == 1


def test_a_one_tap_button_says_why_it_is_refused(play):
    it = play("draw-steel", *STARTED)
    it.button("Redo").click(force=True)
    expect(it.notice).to_contain_text("nothing to redo")


def test_a_lost_request_is_shown_and_a_second_tap_takes_the_step(play):
    it = play("draw-steel", *STARTED)
    it.page.route("**/do?*", lambda route: route.abort(), times=1)
    it.press("Next turn")
    expect(it.notice).to_contain_text("did not answer")
    expect(it.up).to_have_text("Kira")
    it.press("Next turn")
    expect(it.up).to_have_text("Ogre")
    expect(it.notice).to_be_hidden()


def lose_the_answer(route):
    route.fetch()
    route.abort()


def test_a_tap_whose_answer_was_lost_is_not_taken_twice(play, tracker):
    it = play("draw-steel", *STARTED)
    it.page.route("**/do?*", lose_the_answer, times=1)
    it.press("Next turn")
    expect(it.notice).to_contain_text("did not answer")
    expect(it.up).to_have_text("Ogre")
    it.press("Next turn")
    expect(it.notice).to_contain_text("not done twice")
    assert tracker.state(1)["turn"] == "Ogre"
    it.press("Next turn")
    expect(it.up).to_have_text("Bram")


def test_a_form_whose_answer_was_lost_is_not_taken_twice(play):
    it = play("draw-steel", *STARTED)
    it.page.route("**/do?*", lose_the_answer, times=1)
    it.press("Damage or heal Ogre")
    it.field("Amount").press_sequentially("7\n")
    expect(it.notice).to_contain_text("did not answer")
    expect(it.row("Ogre")).to_contain_text("53/60")
    it.press("Damage", it.panel, exact=True)
    expect(it.notice).to_contain_text("not done twice")
    expect(it.notice).to_be_visible()
    expect(it.panel).to_be_hidden()
    expect(it.row("Ogre")).to_contain_text("53/60")


def test_a_storage_error_is_shown_and_the_form_can_be_sent_again(play, monkeypatch):
    it = play("draw-steel", *STARTED)
    it.press("Damage or heal Ogre")
    it.field("Amount").fill("7")
    transaction = Database.transaction

    def full(database, *, write=True):
        if write:
            raise StoreError("The disk is full.")
        return transaction(database, write=write)

    with monkeypatch.context() as patch:
        patch.setattr(Database, "transaction", full)
        it.keyboard.press("Enter")
        expect(it.notice).to_have_text("The disk is full.")
    expect(it.row("Ogre")).to_contain_text("60/60")
    it.keyboard.press("Enter")
    expect(it.row("Ogre")).to_contain_text("53/60")


def test_a_phone_that_sleeps_catches_up_when_it_wakes(visit, tracker):
    number = tracker.fight("draw-steel", *STARTED)
    phone = visit(tracker.watch, **PHONE)
    phone.evaluate(SET_HIDDEN, True)
    phone.context.set_offline(True)
    tracker.do(number, "next")
    phone.evaluate(SET_HIDDEN, False)  # the screen is back before the network is
    expect(phone.get_by_text("Catching up")).to_be_visible()
    expect(phone.locator("h1")).to_contain_text("Kira")
    phone.context.set_offline(False)
    expect(phone.locator("h1")).to_contain_text("Ogre")
    expect(phone.get_by_text("Catching up")).to_be_hidden()


def test_with_cookies_and_storage_blocked_the_players_view_still_follows(visit, tracker):
    number = tracker.fight("draw-steel", *STARTED)
    phone = visit(tracker.watch, script=NO_STORAGE, **PHONE)
    phone.get_by_role("button", name="Kira").tap()
    tracker.do(number, "apply slowed Kira")
    expect(phone.locator(".hero:visible")).to_contain_text("Speed 2 at most")
    assert phone.context.cookies() == []


def test_without_storage_the_page_works_and_without_its_cookie_it_says_so(play):
    it = play("draw-steel", *STARTED, script=NO_STORAGE)
    it.press("Next turn")
    expect(it.up).to_have_text("Ogre")
    it.page.context.clear_cookies()
    it.press("Add a condition to Kira")
    expect(it.notice).to_contain_text("must allow this site's cookie")
