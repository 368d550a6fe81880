"""Gamma World stat blocks, typed or pasted as the book lays them out."""

import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from kit import do, play, state, worded

from saveends.basics.errors import InvalidFile
from saveends.importers import import_data

HERON = (Path(__file__).parents[2] / "examples/gutter-heron.txt").read_text(encoding="utf-8")
MITE = """Lint Mite
Level 1 Minion Skirmisher
HP 1; a missed attack never damages a minion
AC 15, Fortitude 12, Reflex 14, Will 11
Standard Actions
Nip - At-Will
Requirement: The mite must be dry.
Attack: Melee 1; +6 vs. AC
Hit: 4 physical damage.
"""


def imported(text, name="monsters.txt"):
    fight = play("gamma-world", "add Ash kind=pc hp=40 ac=15 fortitude=13 reflex=14")
    return fight, " ".join(worded(import_data(fight, text.encode(), name).events))


def records(text, name="monsters.txt"):
    return state(imported(text, name)[0])


def test_a_stat_block_fights_as_printed():
    fight, report = imported(HERON)
    do(fight, 'add "Gutter Heron"', "start order=heron,Ash", "enter Ash Oil")
    do(fight, "use heron Bilge Ash dice=7,3,3", "next")
    assert (fight["Ash"].stats["hp"], fight["Ash"].stats["reflex"]) == (27, 12)
    do(fight, "attack Ash heron bonus=0 hit=9 dice=17", "react heron Fold")
    do(fight, "damage heron 9 type=poison", "damage heron 9 type=acid", "next dice=10,5")
    assert (fight["Gutter Heron"].stats["hp"], fight["Ash"].conditions) == (90, {"weakened"})
    assert fight.do("use heron Bilge Ash dice=1,1,1").rolls
    assert "3 of 3" in report


def test_a_file_holds_several_and_names_what_it_leaves_out():
    bad = "Husk Level 2 Brute\nHP 40\nAC 14\n"
    fight, report = imported(f"Swamp notes\n\n{HERON}\n{bad}\n{MITE}")
    assert "before the first stat block" in report
    assert "Husk: It gives no number for fortitude, reflex or will" in report
    do(fight, 'add "Gutter Heron"', 'add "Lint Mite"')
    assert "must be dry" in " ".join(worded(fight.do("use mite Nip Ash dice=9").events))
    assert fight["Ash"].stats["hp"] == 36


def as_markdown(text):
    text = re.sub(r"(?m)^(\w+(?: \([\w ]+\))?:|HP|AC|Speed)", r"**\1**", text)
    return "## " + re.sub(r"(?m)^([A-Z ]+)$", r"### \1", text).replace("\n", "\n\n")


@pytest.mark.parametrize(
    "retyped",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\n\n"),
        lambda text: text.replace("⚄ ⚅", "5-6").replace("✦", "*"),
        lambda text: text.replace("-2", "−2").replace(" ", "\xa0"),
        lambda text: "> " + text.replace("\n", "\n> "),
        as_markdown,
    ],
)
def test_another_way_of_typing_it_gives_the_same_creature(retyped):
    assert records(retyped(HERON), "monsters.md") == records(HERON)


def test_a_roster_in_a_text_file_is_still_a_roster():
    fight, _ = imported("name,hp\nNewt,12\n")
    do(fight, "add Newt")
    assert fight["Newt"].stats["hp"] == 12


@given(st.integers(1, HERON.count("\n")), st.sampled_from(["{}", "{}.", "Special: {}", "Hit: {}"]))
def test_no_line_is_dropped_in_silence(place, form):
    lines = HERON.splitlines()
    lines.insert(place, form.format("Zebra stripes"))
    assert "Zebra stripes" in str(records("\n".join(lines)))


def test_a_file_with_no_stat_block_is_refused():
    with pytest.raises(InvalidFile, match="no stat block"):
        imported("Just notes.", "notes.md")
