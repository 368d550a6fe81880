"""Random commands for any game, made from its own command types: valid, invalid and forced."""

import random

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from kit import play
from msgspec import inspect

from saveends.basics.errors import InvalidCommand
from saveends.basics.forms import form_of
from saveends.engine.state.questions import Refused
from saveends.games import game_names, load_game
from saveends.notation.helptext import options_of
from saveends.notation.parse import positional

every_game = pytest.mark.parametrize("game", game_names())
seeds = given(seed=st.integers(0, 2**32))
briefly = settings(max_examples=12, phases=[Phase.generate])  # a seed has no simpler form

NAMES = ["Ana", "Bo", "Cur", "Rat1", "Rat2"]
DURATIONS = [
    "save",
    "eot",
    "end:Ana",
    "start:Cur",
    "rounds:2",
    "1m",
    "down:Bo",
    "encounter",
    "round",
]
COMMON = (
    ["apply"] * 6 + ["next"] * 6 + ["attack"] * 4 + ["start", "damage", "heal", "revive", "add"]
)


def cast(game):
    """Commands that add two heroes, a foe and a pair of minions, with health where there is any."""
    key = game.health.word.lower()
    health = f"{key}=20" if key in form_of(game.creature).fields else ""
    return [
        f"add Ana pc {health}",
        "add Bo pc",
        f"add Cur {health}",
        f"add Rat minion count=2 {health}",
    ]


def value(random, fight, field, names):
    conditions = list(fight.book.names)
    match field.names:
        case "creature":
            several = isinstance(field.type, inspect.VarTupleType)
            return ",".join(random.sample(names, random.choice([1, 1, 1, 2]) if several else 1))
        case "condition":
            return ",".join(random.sample(conditions, random.choice([1, 1, 1, 2])))
        case "duration":
            return ",".join(random.sample(DURATIONS, random.choice([1, 1, 2])))
        case "action":
            return random.choice(list(fight.game.actions))
        case "block":
            return random.choice([*names, "Elk"])
        case "ability":
            return "Zap"
    if field.choices:
        return random.choice(field.choices)
    if isinstance(field.type, inspect.IntType | inspect.FloatType) or field.key == "amount":
        return str(random.choice([0, 1, 1, 2, 2, 3, 5, 12, -1]))
    texts = [
        "Zap",
        "2",
        "1m",
        "fire:2",
        f"3 damage; {random.choice(conditions)} (save ends); push 1",
    ]
    return f'"{random.choice(texts)}"'


def command(random, fight, names=NAMES):
    """One line of text."""
    game = fight.game
    kind = game.verbs[random.choice(COMMON if random.random() < 0.5 else list(game.verbs))]
    words = [
        kind.verb(),
        *(
            value(random, fight, it, names)
            for it in positional(kind)
            if it.required or random.random() < 0.6
        ),
    ]
    options = options_of(game, kind)
    chosen = [it for it in options if it.required or random.random() < min(0.4, 1.5 / len(options))]
    words += [f"{field.key}={value(random, fight, field, names)}" for field in chosen]
    words += ["force"] * (random.random() < 0.3) + ["saved=later"] * (random.random() < 0.03)
    return " ".join(words)


def mayhem_in(game, seed, length=60):
    """A fight, and a stream of commands for it. Undo and redo are left to the tests."""
    fight = play(game, *cast(load_game(game)), table_dice="none", seed=seed)
    dice = random.Random(seed)
    lines = (command(dice, fight) for _ in range(length))
    return fight, (line for line in lines if not line.startswith(("undo", "redo")))


def attempt(fight, line):
    """What a command says, or else the error that it raises."""
    try:
        return str(fight.do(line))
    except (InvalidCommand, Refused) as error:
        return error
