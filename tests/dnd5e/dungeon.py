"""The cast of the fifth edition tests: a fighter, a priest and a brute."""

from kit import do, play

from saveends.engine.state.questions import NeedsInput
from saveends.importers import import_data

CAST = (
    "add Hale pc level=4 hp=30 ac=17 str=16 dex=10 con=14 cha=12 attacks=2 skills=athletics:6",
    "add Odile pc level=4 hp=20 ac=12 str=8 dex=14 con=10 wis=16 wis-save=6",
    "add Lug hp=80 ac=11 speed=40 size=large str=18 dex=10 con=10 wis=10",
)
START = "start order=Hale,Odile,Lug"
ROUND = ("next",) * 3
SCORES = "Str 14 +2 +2 Dex 10 +0 +0 Con 12 +1 +1\nInt 6 -2 -2 Wis 10 +0 +0 Cha 8 -1 -1"
HEAD = f"Bog Lurk\nMedium Monstrosity, Unaligned\nAC 12\nHP 40 (8d8 + 4)\nSpeed 30 ft.\n{SCORES}"


def scene(*lines, **options):
    """The cast after these commands, with no turns."""
    return play("dnd5e", *CAST, *lines, **options)


def battle(*lines, **options):
    """The cast after these commands, given on Hale's first turn. Odile and Lug follow."""
    return scene(START, *lines, **options)


def monster(text, *lines):
    """The cast and a creature called Lurk, whose stat block goes on with this text."""
    fight = scene()
    import_data(fight, f"{HEAD}\n{text}".encode(), "lurk.txt")
    do(fight, 'add Lurk like="Bog Lurk"', *lines)
    return fight


def lean(fight, line):
    """Whether the first roll of a command has advantage (1), disadvantage (-1) or neither (0)."""
    try:
        fight.rehearse(line)
    except NeedsInput as need:
        dice = need.question.dice
    if dice.count(20) == 1:
        return 0
    faces = [3, 17, *[1] * (len(dice) - 2)]
    roll = fight.rehearse(line, lambda it: faces if it.dice == dice else "roll").rolls[0]
    return {17: 1, 3: -1}[roll.kept]


def swing(fight, options="", who="Hale", target="Lug"):
    return lean(fight, f"attack {who} {target} bonus=0 {options}")


def fails_unrolled(fight, line):
    roll = fight.do(line).rolls[0]
    return (roll.result, roll.faces) == ("failure", ())


def stat(fight, who, name="hp"):
    return fight[who].stats[name]


def has(fight, who):
    return fight[who].conditions
