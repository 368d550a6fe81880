"""The smallest fight that shows a hero's class: Ash, an ally and two foes."""

from kit import do, play

SHEET = "level=1 stamina=30 recoveries=8 speed=5 size=1M stability=0"
SCORES = "might=2 agility=1 reason=2 intuition=2 presence=2"


def party(fields, *lines, start=True, die=None):
    """Ash has these fields, and the first turn. `die` is for that turn's gain."""
    fight = play(
        "draw-steel",
        f"add Ash pc {SHEET} {SCORES}",
        "add Wren pc level=1 stamina=21 recoveries=6 speed=6 might=0 agility=2 stability=0",
        "add Troll level=2 stamina=80 speed=5 size=2 might=2 agility=0 free-strike=4 stability=0",
        "add Newt level=1 stamina=12 speed=7 size=1S might=-1 agility=2 free-strike=2 stability=0",
        *[f"set Ash {fields}"] * bool(fields),
    )
    if start:
        fight.do("start order=Ash,Wren,Troll,Newt" + (f" dice={die}" if die else ""))
    do(fight, *lines)
    return fight


def resource_of(fight, name="Ash"):
    return fight[name].stats[fight[name].sheet["resource"]]


def stamina(fight, name):
    return fight[name].stats["stamina"]
