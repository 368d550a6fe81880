"""What lasts because an elementalist maintains it."""

from heroic import party
from kit import do

LASTS = "Persistent 1: The effect lasts until the start of your next turn."
SPEED = "The target has a +3 bonus to speed until the {} of your next turn."
ROUND = ("next",) * 4


def maintaining(options, target="Wren"):
    fight = party("resource=essence")
    fight.do(
        {"verb": "ability", "who": ["Ash"], "name": "Gust", "options": {"roll": "no"} | options}
    )
    fight.do(f"use Ash Gust {target} persist")
    return fight


def gust(entry=LASTS, moment="start"):
    return {"effect": f"{SPEED.format(moment)}\n{entry}"}


def speed(fight):
    return fight["Wren"].stats["speed"]


def test_it_lasts_for_as_long_as_it_is_maintained_and_then_runs_out():
    fight = maintaining(gust())
    do(fight, *ROUND, *ROUND)
    assert speed(fight) == 9
    do(fight, "remove persistent Ash", "next")
    assert speed(fight) == 9
    do(fight, *ROUND[1:])
    assert speed(fight) == 6


def test_one_that_would_end_with_the_turn_is_kept_going_too():
    fight = maintaining(gust(moment="end"))
    do(fight, *ROUND, "next")
    assert speed(fight) == 9


def test_an_entry_that_says_something_else_keeps_nothing_going():
    fight = maintaining(gust("Persistent 1: You can use this ability again."))
    do(fight, *ROUND)
    assert speed(fight) == 6


def test_what_a_tier_imposed_lasts_and_what_came_from_elsewhere_does_not():
    tier = "slowed until the start of your next turn"
    fight = maintaining({"t1": tier, "t2": tier, "t3": tier, "effect": LASTS}, "Troll")
    do(fight, "apply weakened Troll from=Ash until=start:source", *ROUND)
    assert fight["Troll"].conditions == {"slowed"}
