"""Templates, and the matcher."""

import pytest

from saveends.rules.prose.phrases import Matcher, Phrases
from saveends.rules.prose.words import SPEAKER, sentences, split


def meanings(phrases, text, category="line"):
    return Matcher(phrases, split(text, "", ())[0]).whole(category)


@pytest.fixture
def phrases():
    grammar = Phrases()
    grammar.add("colour", "red", "R")
    grammar.add("colour", "dark red", "D")
    grammar.add("line", "[the] cats? (is|are very) {colour} [and {other:colour}]", lambda **it: it)
    return grammar


@pytest.mark.parametrize(
    ("text", "slots"),
    [
        ("The cat is red.", {"colour": "R"}),
        ("cats are very dark red, and red", {"colour": "D", "other": "R"}),
    ],
)
def test_a_template_has_choices_options_plurals_and_slots(phrases, text, slots):
    assert meanings(phrases, text) == [slots]


@pytest.mark.parametrize("text", ["The cat is red today.", "The cat is", "cats are red", ""])
def test_a_sentence_is_matched_to_its_last_word_or_not_at_all(phrases, text):
    assert meanings(phrases, text) == []


def test_a_short_match_does_not_hide_a_longer_one(phrases):
    phrases.add("colour", "dark", "K")
    phrases.add("line", "{colour} red", lambda colour: colour)
    assert meanings(phrases, "dark red") == ["K"]
    assert meanings(phrases, "dark red red") == ["D"]


def test_a_builder_can_turn_a_match_down(phrases):
    phrases.add("line", "only {colour}", lambda colour: colour if colour == "R" else None)
    assert meanings(phrases, "only red") == ["R"]
    assert meanings(phrases, "only dark red") == []


def test_any_part_of_its_name_means_the_speaker():
    text = "The bog warden’s foe, Warden, the warden and a bog."
    words = split(text, "Elder Bog Warden", ())[0].words
    assert words == (SPEAKER, "'s", "foe", SPEAKER, SPEAKER, "and", "a", "bog")


def test_a_passage_is_cut_at_full_stops_and_lines():
    assert sentences("One **test**. Two (see p. 4).\n\nThree") == [
        "One **test**.",
        "Two (see p. 4).",
        "Three",
    ]
