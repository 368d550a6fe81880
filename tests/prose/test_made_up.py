"""Phrases combine freely, so every sentence that a grammar can make must be safe to read."""

from random import Random

import pytest
from kit import play
from mayhem import every_game

from saveends.basics.errors import InvalidCommand
from saveends.rules.prose.words import SPEAKER, STATE

SCANNED = {"digits": "2", "signed": "-2", "dice": "1d6", "here": "", "pause": "", "word": "fire"}


def walk(phrases, category, random, depth=0):
    """The words of a random phrase of a category, or None if it goes on too long."""
    if category in phrases.scanners:
        return [SCANNED.get(category, "in the mud")]
    step, words = phrases.templates.get(category), []
    while step and depth < 8 and not (step.builders and random.random() < 0.7):
        ways = [(word, None, it) for word, steps in step.words.items() for it in steps]
        ways += [(None, name, it) for name, slots in step.slots.items() for _, it in slots]
        for word, slot, after in random.sample(ways, min(3, len(ways))):
            if more := [word] if word else walk(phrases, slot, random, depth + 1):
                step, words = after, words + more
                break
        else:
            break
    return words if step and step.builders else None


@every_game
def test_whatever_the_grammar_makes_is_read_or_shown(game):
    fight, random, understood = play(game, "add Cur"), Random(0), 0
    for category in ("trait", "trait", "having") * 50:
        words = walk(fight._fight.readings.prose._phrases, category, random) or ["odd"]
        text = " ".join(words[:60]).replace(SPEAKER, "the cur").replace(STATE, "")
        told = fight.rehearse({"verb": "trait", "who": ["Cur"], "name": "Odd", "text": text})
        understood += "Runs as" in str(told)
    assert understood


def test_a_phrase_that_runs_on_past_its_end_is_not_understood():
    with pytest.raises(InvalidCommand, match="tag"):
        play("gamma-world", "add Cur", 'effect Cur "-2 to AC to attack rolls"')


def test_a_choice_among_choices_is_shown():
    text = "ranged melee or ranged automatically succeeds"
    assert "Runs as" not in str(play("dnd5e", "add Cur").do(f'trait Cur Odd "{text}"'))


def test_an_ability_that_is_used_no_times_is_not_understood():
    with pytest.raises(InvalidCommand, match="tag"):
        play("draw-steel", "add Cur", 'effect Cur "Uses Zap 0 times against each enemy"')
