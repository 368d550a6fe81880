"""A rule reads well wherever it is quoted: as a reason, on a card, or with no effect at hand."""

import re

import pytest
from kit import play, said

from saveends import Encounter, Refused
from saveends.games import game_names
from saveends.rules.facts import minds_its_source
from saveends.rules.language import Modify, React
from saveends.views.reference import entries, entry

STENCH = """
[stench]
feature = "Stench"
[[stench.rules]]
kind = "area"
says = "{bearer} reeks."
[[stench.rules.rules]]
kind = "react"
says = "{bearer} takes {amount} {type} damage from {source}."
on = "turn-start"
do = "damage"
amount = 3
type = "poison"
"""


def refusal(fight, line):
    with pytest.raises(Refused) as refused:
        fight.do(line)
    return str(refused.value)


@pytest.mark.parametrize("game", game_names())
def test_a_refusal_quotes_the_jotting_behind_it(game):
    fight = play(game, "add Ogre speed=5", 'effect Ogre "can\'t move"')
    assert refusal(fight, "move Ogre 1") == 'Ogre cannot move. Ogre has the effect "can\'t move".'


def test_a_jotting_with_a_name_is_cited_by_it_as_a_whole_sentence():
    fight = play("draw-steel", "add Ogre speed=5", 'effect Ogre "can\'t move" name=Mired')
    assert refusal(fight, "move Ogre 1") == "Ogre cannot move. Mired (Ogre): can't move."


def test_a_roll_says_whose_jotting_changed_it():
    fight = play("gamma-world", "add Ash pc", "add Imp ac=9", 'effect Imp "+1 AC"')
    assert 'Imp has the effect "+1 AC".' in said(fight, "attack Ash Imp bonus=0 hit=1 dice=9")


def test_a_detail_that_is_not_known_has_a_letter_in_its_place():
    assert entry(Encounter("l5r").book, "ignoring").does == ["Being X has no effect on the bearer."]
    ongoing = entry(Encounter("gamma-world").book, "ongoing").does
    assert "N damage as each turn starts." in ongoing


@pytest.mark.parametrize("game", game_names())
def test_no_sentence_of_a_reference_has_a_blank_or_a_gap(game):
    lines = [line for it in entries(Encounter(game).book) for line in it.does + it.ends]
    assert lines
    assert not [it for it in lines if re.search(r"[{}]| {2}| [.,]|\bthe ring\b", it)]


def test_a_homebrew_trait_and_its_area_have_their_blanks_filled():
    fight = play("draw-steel", "add Ghoul")
    fight.add_rules(STENCH)
    fight.do('trait Ghoul Stench "It reeks."')
    assert fight["Ghoul"].card.traits[0].understood == (
        "The bearer reeks. For those inside: The creature takes 3 poison damage from the bearer."
    )
    assert fight.view().areas()[0].does == ["Whoever is inside takes 3 poison damage from Ghoul."]


@pytest.mark.parametrize(
    ("rule", "minds"),
    [
        (Modify(says="From {source}, its owner.", on="speed", add=1), False),
        (React(says="", on="hit", do="gain", unless=("has:resourceful",)), False),
        (Modify(says="", on="own-roll", unless=("against-source",)), True),
        (Modify(says="", on="own-roll", any=("!source.hurt",)), True),
        (Modify(says="", on="speed", add=1, times="owner.level"), True),
        (React(says="", on="hit", do="heal", then=(React(says="", do="heal", to="source"),)), True),
        (React(says="", on="hit", do="apply", until="end:source"), True),
    ],
)
def test_a_rule_minds_its_source_by_what_it_does_and_not_by_its_words(rule, minds):
    assert minds_its_source(rule) is minds
