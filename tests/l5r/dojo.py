"""Three characters who roll two ring dice in any stance, and have no skills until given some."""

from kit import play

SHEET = "air=2 earth=2 fire=2 water=2 void=2 rank=1 armor=0 hands=1"
START = "start order=Aki,Bo,Cho"
ROUND = ("next",) * 3
LANDS = "dice=S,S,-,-"
"""An inflicting roll of two successes, and a resistance of none."""


def dojo(*lines, **options):
    """Aki, in Water stance, with Bo and Cho in Void, after these commands."""
    cast = (
        f"add Aki kind=pc {SHEET} stance=water items=ash,lamp",
        f"add Bo {SHEET} stance=void weapon=club weapon-range=1-2 damage=3 deadliness=5",
        f"add Cho {SHEET} stance=void",
    )
    return play("l5r", *cast, *lines, **options)


def inflict(condition, options="", who="Aki"):
    """The command that tries a condition on Bo."""
    return f'inflict {who} Bo {condition} how="a trick" {options}'


def pools(fight):
    """The sides of the dice in each throw of the last step."""
    return [thrown.dice for thrown in fight.log(-1)[0].attempt.throws]


def holding(*lines):
    """A fight in which Aki has just pinned Bo's arms."""
    return dojo(START, inflict("immobilized", f"sustain {LANDS}"), *lines)
