"""What tests share: building the smallest fight that shows a rule, and expecting a refusal."""

import json

import pytest

from saveends.encounter import Encounter
from saveends.engine.state.questions import Refused


def play(game, *lines, **options):
    """A fight after these commands. All dice are the table's, so a stray roll fails the test."""
    fight = Encounter(game, **{"table_dice": "all", "seed": 1} | options)
    do(fight, *lines)
    return fight


def do(fight, *lines):
    """Carry out commands, and return the last outcome."""
    return [None, *(fight.do(line) for line in lines)][-1]


def said(fight, line):
    return str(do(fight, line))


def creature(fight, name):
    """The engine's own record of a creature."""
    return fight._fight.creatures[name]


def roll(fight, line):
    """The first roll of a command."""
    return fight.do(line).rolls[0]


def state(fight):
    """Everything that the fight remembers but its history."""
    return {
        name: {key: json.loads(record) for key, record in records.items()}
        for name, records in fight.snapshot().items()
    }


def worded(values):
    """Card lines, badges or events, as they read."""
    return [str(value) for value in values]


def refused(fight, line):
    """The reason, in lower case, that a command is refused. It must leave the fight unchanged."""
    before = state(fight)
    with pytest.raises(Refused) as refusal:
        fight.do(line)
    assert state(fight) == before
    return str(refusal.value).lower()
