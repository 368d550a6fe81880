"""The cast of the Gamma World tests: two heroes and a monster."""

from kit import play

CAST = (
    "add Ash kind=pc hp=24 ac=16 fortitude=15 reflex=14 will=12 initiative=2 perception=3",
    "add Bolt kind=pc hp=21 ac=15 fortitude=12 reflex=16 will=13 initiative=5",
    "add Crab hp=60 speed=7 ac=14 fortitude=17 reflex=11 will=10 initiative=2",
)
START = "start order=Ash,Bolt,Crab"


def scene(*lines):
    """The cast after these commands, with no turns."""
    return play("gamma-world", *CAST, *lines)


def battle(*lines):
    """The cast after these commands, given on Ash's first turn. Bolt and Crab follow."""
    return scene(START, *lines)


def edge(fight, options="", who="Ash", target="Crab"):
    """All that the rules add to an attack roll."""
    return fight.do(f"attack {who} {target} bonus=0 dice=10 {options}").rolls[0].total - 10


def hp(fight, who):
    return fight[who].stats["hp"]
