import pytest
from kit import do

from saveends.encounter import Encounter
from saveends.store import Store


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path) as store:
        yield store


@pytest.fixture
def fight(store):
    fight = store.add(Encounter("draw-steel", table_dice="all"), "Bridge")
    do(
        fight,
        "add Ash pc stamina=30 recoveries=4",
        "add Wren pc stamina=20",
        "add Troll stamina=80",
    )
    return fight


@pytest.fixture
def elsewhere(fight, tmp_path):
    """The same fight, as another process has it."""
    with Store(tmp_path) as other:
        yield other.open("Bridge")
