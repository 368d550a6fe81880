"""Random commands for any game, made from its own command types: valid, invalid and forced."""

import random

import pytest
from brewing import aura, condition, feature, forbid, imply, modify, react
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
FEATURES = ["effect", "trait", "trait", "enter", "enter", "leave", "area", "resolve", "amend"]
COMMON += [*FEATURES, "react", "counter"]

TRAITS = ["Quills", "Miasma", "Blast", "Grudge"]
PHRASES = ["-2 to speed", "takes 2 damage at the start of each of their turns", "can't shift"]
AREA = "Any enemy who starts their turn in the area takes 2 damage."
LAME = modify("speed", add=-1, says="Limps on a bad leg.")
HOMEBREW = "".join(
    [
        feature(
            "Quills",
            react("damaged", "damage", to="actor", amount="1d4", once="turn"),
            react("was-hit", "apply", to="actor", text="pricked", rules=[LAME], until="end:source"),
        ),
        feature(
            "Miasma",
            aura(
                LAME | {"says": "Wades through fumes."},
                imply("weary"),
                react(["entered", "turn-start"], "lose", amount=1, once="round"),
            ),
        ),
        feature(
            "Blast",
            react("died", "damage", to="named", amount="1d6"),
            react("damaged", "area", rules=[LAME], until="start:source"),
        ),
        feature(
            "Duck",
            react("answer", "amend", to="affected", rules=[modify("damage-taken", scale=0.5)]),
        ),
        feature(
            "Grudge",
            react("damaged", "counter", of="ally", text="spite", amount=1),
            modify("own-roll", add=1, times="counter:spite", unless=["given:calm"]),
        ),
        condition(
            modify("own-roll", add=-1, times="amount"),
            forbid("move", when=["at-least:weary:3"]),
            react("turn-end", "lower"),
            name="weary",
            repeat="stack",
            levels=4,
        ),
        condition(
            modify("incoming-extra", add=2, when=["by-source"], uses_up=True),
            react("turn-start", "heal", of="source", to="source", amount=1, optional=True),
            name="quarry",
            repeat="move",
        ),
    ]
)


WORDED = {
    "effect": 'effect {who} "{phrase}" from={other} until={until}',
    "trait": 'trait {who} {trait} "It is so."',
    "area": f'area Zap "{AREA}" of={{who}} until={{until}}',
    "enter": "enter {who} Miasma",
    "resolve": "resolve {who} on={other}",
    "roll": "roll 1d3+1",
    "amend": "amend half",
    "react": "react {who} Duck force",
}
"""Commands that random words would seldom make sense of."""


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
        case "ability" | "reaction":
            return "Zap"
        case "trait" | "feature" | "badge":
            return random.choice(TRAITS)
        case "area":
            return random.choice(["Miasma", "Blast", "Zap"])
        case "counter":
            return "spite"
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
    if kind.verb() in WORDED and random.random() < 0.8:
        who, other = random.choice(names), random.choice(names)
        choices = {"trait": TRAITS, "phrase": PHRASES, "until": DURATIONS}
        picked = {key: random.choice(it) for key, it in choices.items()}
        return WORDED[kind.verb()].format(who=who, other=other, **picked)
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
    fight.add_rules(HOMEBREW, "creatures.toml")
    dice = random.Random(seed)
    for name, trait in zip(dice.sample(NAMES, len(TRAITS)), TRAITS, strict=True):
        fight.do(f'trait {name} {trait} "It is so."')
        if "triggered" in fight.game.actions:
            fight.do(f"ability {name} Duck action=triggered roll=no")
    lines = (command(dice, fight) for _ in range(length))
    return fight, (line for line in lines if not line.startswith(("undo", "redo")))


def attempt(fight, line):
    """What a command says, or else the error that it raises."""
    try:
        return str(fight.do(line))
    except (InvalidCommand, Refused) as error:
        return error
