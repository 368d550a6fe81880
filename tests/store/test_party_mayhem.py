"""Random commands, thrown at a party and its fights in turn."""

from contextlib import suppress
from random import Random

from mayhem import command, every_game, mayhem_in

from saveends.basics.errors import InvalidCommand, InvalidFile
from saveends.encounter import Encounter
from saveends.engine.state.questions import Refused

TURNING_POINTS = ["start", "finish", "undo", "redo", "dismiss Bo", "add Bo pc", "party"]


def heroes(fight):
    return {
        it.name: (it.sheet, sorted(map(str, it.chips)))
        for it in fight
        if it.kind == "pc" and not it.dead
    }


@every_game
def test_every_fight_can_follow_its_party_and_a_new_one_gets_it_whole(store, game):
    store.database.run("PRAGMA synchronous = OFF")
    random, first = Random(0), store.add(mayhem_in(game, 0)[0])
    party = store.add_party(game, fight=first)
    fights = [party, first, store.copy(first.id), store.copy(first.id)]
    for _ in range(16):
        fight = random.choice(fights)
        fight.refresh()
        for line in [random.choice(TURNING_POINTS), *(command(random, fight) for _ in range(6))]:
            with suppress(InvalidCommand, InvalidFile, Refused):
                store.bring_party(fight) if line == "party" else fight.do(line)
        for each in fights:
            each.refresh()
            assert each.party_trouble is None
    for fight in fights:
        assert store.open(fight.id).snapshot() == fight.snapshot()
        Encounter.from_json(fight.to_json())
    new = store.add(Encounter(game))
    new.take_party(party)
    assert heroes(new).keys() == heroes(party).keys()
    assert [it.gauge for it in new] == [party[it.name].gauge for it in new]
