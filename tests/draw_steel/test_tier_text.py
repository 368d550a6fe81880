import pytest
from hypothesis import given
from hypothesis import strategies as st
from kit import do, play

from saveends.basics.errors import LimitExceeded


def hit(fight, text, more=""):
    return fight.do(f'hit Troll "{text}" who=Ash {more}')


@pytest.mark.parametrize(
    ("text", "lost", "chips"),
    [
        ("7", 7, []),
        ("No effect.", 0, []),
        ("3 damage, 2 fire damage", 5, []),
        ("4 + M damage", 6, []),
        ("1 + R or A holy damage", 2, []),
        ("**5 Damage**; Push 2, Prone", 5, ["prone"]),
        ("A < 1 dazed and slowed (save ends)", 0, ["dazed and slowed (save ends)"]),
        ("M < −1 2 damage, weakened (EoT)", 0, []),
        (
            "The target is weakened until the end of the encounter.",
            0,
            ["weakened (until the fight ends)"],
        ),
        ("slowed (save ends), prone", 0, ["slowed (save ends)", "prone"]),
        ("frightened of the warden (save ends)", 0, ["frightened of Ash (save ends)"]),
        ("slowed; if the target has A < 1 they are instead dazed", 0, ["dazed (save ends)"]),
        ("slowed; or if M < 1 dazed", 0, ["slowed (save ends)"]),
        (
            "grabbed and the target takes a bane on the Escape Grab maneuver",
            0,
            ["grabbed by Ash"],
        ),
        ("The target makes a free strike (tier 2 result) against themself", 4, []),
    ],
)
def test_printed_results_run(fight, text, lost, chips):
    outcome = hit(fight, text)
    assert (80 - fight["Troll"].stats["stamina"], list(map(str, fight["Troll"].chips))) == (
        lost,
        chips,
    )
    assert "table" not in [event.kind for event in outcome.events]


@pytest.mark.parametrize(
    "clause",
    [
        "grabbed if within 2 squares",
        "prone and left hanging",
        "3 damage for each ally",
        "2 or 3 fire damage",
    ],
)
def test_a_clause_that_is_not_read_whole_is_shown_and_none_of_it_is_run(fight, clause):
    assert f"For the table to apply: Troll: {clause}" in str(hit(fight, f"2 damage; {clause}"))
    assert (fight["Troll"].stats["stamina"], fight["Troll"].chips) == (78, [])


def test_an_unknown_state_with_a_duration_is_shown_and_timed(fight):
    assert "hexed" in str(hit(fight, "A < 1 the target is hexed (save ends)"))
    assert list(map(str, fight["Troll"].chips)) == ["hexed (save ends)"]


def test_a_choice_takes_the_first_unless_told(fight):
    assert hit(fight, "bleeding, dazed, or slowed (EoT)").assumptions
    do(fight, "undo")
    hit(fight, "bleeding, dazed, or slowed (EoT)", "choose=result:slow")
    assert list(map(str, fight["Troll"].chips)) == ["slowed (until the end of Troll's next turn)"]


def test_one_target_means_one(fight):
    fight.do('hit Troll,Newt "2; one target is grabbed" who=Ash choose=target:Newt')
    assert [it.name for it in fight if "grabbed" in it.conditions] == ["Newt"]


def test_a_weakness_for_a_time_counts_with_the_others(fight):
    hit(fight, "fire weakness 3 (save ends)")
    do(fight, "set Troll weakness=all:1", "damage Troll 1 type=fire", "damage Troll 1 type=cold")
    assert fight["Troll"].stats["stamina"] == 74


def test_a_bane_on_the_next_strike_is_used_up_by_it(fight):
    hit(fight, "the target takes a bane on their next strike")
    assert [fight.do("attack Troll Ash dice=5,5").rolls[0].total for _ in range(2)] == [10, 12]


def test_recoveries_can_be_lost(fight):
    fight.do("set Troll recoveries=5")
    hit(fight, "the target loses 1d3 Recoveries", "dice=2")
    assert fight["Troll"].stats["recoveries"] == 3


WORDS = [
    "5",
    "2d6",
    "damage",
    "fire",
    "M",
    "<",
    "1",
    "push",
    "prone",
    "and",
    "or",
    ",",
    ";",
    "+",
    "slowed",
    "(save ends)",
    "(EoT)",
    "the target is",
    "if",
    "vertical",
    "weakness",
    "one target is",
    "weak",
]


@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=9))
def test_any_text_is_run_or_shown(words):
    fight = play("draw-steel", "add A", "add B", table_dice="none")
    try:
        outcome = fight.do(f'hit B "{" ".join(words)}" who=A')
    except LimitExceeded:
        return
    assert len(outcome.events) > 1 or set(words) == {";"}


def test_a_bane_on_escaping_lasts_as_long_as_the_grab(fight):
    fight.do(
        'attack Ash Troll t1="grabbed; the target takes a bane on the Escape Grab maneuver" tier=1'
    )
    assert "Escape Grab" in " ".join(fight.preview("escape Troll").reasons)
    fight.do("release Ash")
    assert fight["Troll"].chips == []
