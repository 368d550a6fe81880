import pytest
from kit import play


@pytest.fixture
def fight():
    """Two heroes and two monsters, before the fight starts. A 5,5 rolls 12 for any of them."""
    return play(
        "draw-steel",
        "add Ash pc level=3 stamina=36 speed=5 size=1M might=2 agility=1 reason=0 stability=0",
        "add Wren pc level=1 stamina=21 speed=6 size=1M might=0 agility=2 reason=2 stability=0",
        "add Troll level=2 stamina=80 speed=5 size=2 might=2 agility=0 free-strike=4 stability=0",
        "add Newt level=1 stamina=12 speed=7 size=1S might=-1 agility=2 free-strike=2 stability=0",
    )


@pytest.fixture
def begun(fight):
    """The same, on Ash's first turn."""
    fight.do("start order=Ash,Troll,Wren,Newt")
    return fight
