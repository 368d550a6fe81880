"""A roster's columns, headed as people head them."""

import pytest
from kit import play

from saveends.basics.errors import InvalidFile
from saveends.importers import import_data


def sheet(game, headings, cells):
    fight = play(game)
    import_data(fight, f"{headings}\n{cells}\n".encode(), "party.csv")
    fight.do("add party.csv")
    return {it.name: it.sheet for it in fight}


@pytest.mark.parametrize(
    ("game", "theirs", "ours", "cells"),
    [
        (
            "gamma-world",
            "Character,Lvl,Hit Points,Fort,Ref,Init.,Move",
            "name,level,hp,fortitude,reflex,initiative,speed",
            "Zix,2,29,14,16,+5,7",
        ),
        (
            "glass-empires",
            "Hero,Hit Dice,Dmg,AP,Weight (st)",
            "name,hd,damage,armor-points,weight",
            "Isa,2,3,1,10",
        ),
        (
            "l5r",
            "Name,School Rank,Fire Ring,Martial Arts [Melee],Martial Arts (Unarmed),Range",
            "name,rank,fire,melee,unarmed,weapon-range",
            "Sato,2,3,2,1,1-2",
        ),
    ],
)
def test_a_usual_heading_is_read_as_its_field(game, theirs, ours, cells):
    assert sheet(game, theirs, cells) == sheet(game, ours, cells)


def test_the_fields_own_name_comes_first():
    found = sheet("gamma-world", "Character,Name,Speed,Move", "Grim,Zix,5,Leap")
    assert found["Zix"]["speed"] == 5


def test_a_weight_in_another_unit_is_not_taken_for_stone():
    with pytest.raises(InvalidFile, match="Weight \\(lb\\)"):
        sheet("glass-empires", "Name,Weight (lb)", "Isa,140")


def test_a_list_of_characters_with_no_stat_is_no_roster():
    with pytest.raises(InvalidFile, match='column called "name"'):
        sheet("gamma-world", "Character,Loot", "Zix,A torch")
