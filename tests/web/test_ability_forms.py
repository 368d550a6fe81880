"""An ability's form has the controls that could matter to that ability, and no others."""

import pytest
from kit import play

from saveends.engine.commands import Use
from saveends.web.pages.controls import CommandForm


def controls(options, name="Trick"):
    cast = ("add Ash pc", "add Wren pc", "add Troll")
    fight = play("draw-steel", *cast, f"ability Ash Trick {options}")
    form = CommandForm(fight, Use, {"who": "Ash", "ability": name})
    return {it.key: it for section in form.sections.values() for it in section}


@pytest.mark.parametrize(
    ("options", "wanted"),
    [
        ('roll=no aim=Self effect="You gain 5 temporary Stamina."', set()),
        ('roll=no feature effect="Each troll gains a +2 bonus to speed."', set()),
        ('roll=no aim=Self effect="The target gains 5 temporary Stamina."', {"targets"}),
        ('roll=no aim="Ranged 5; Self or one ally" effect="It glows."', {"targets"}),
        ('roll=no effect="One enemy takes 6 fire damage."', {"targets"}),
        ("roll=no", {"targets"}),
        ('test=might t1="3 damage"', {"targets", "edges"}),
        ('aim=Self t1="3 damage"', {"targets", "edges", "flanking"}),
    ],
)
def test_targets_and_the_roll_are_asked_for_only_where_they_count(options, wanted):
    assert controls(options).keys() & {"targets", "edges", "flanking"} == wanted


def test_the_printed_targets_come_first():
    assert [*controls('aim="Ranged 5; One ally"')["targets"].choices] == ["Wren", "Troll", "Ash"]
    assert next(iter(controls('aim="Melee 1; One creature"')["targets"].choices)) == "Troll"


def test_a_comma_in_its_name_does_not_bring_a_choice_of_abilities():
    assert "ability" not in controls("", "Fire, Walk")
