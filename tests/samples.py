"""Samples of the present save format, for later releases to open: python tests/samples.py

Run it as a format is released. It writes `store/samples/format-N*`, and touches no earlier format's.
"""

import json
import tempfile
from pathlib import Path
from typing import get_args

import evening
import msgspec

from saveends.basics.forms import form_of
from saveends.encounter import Encounter
from saveends.engine.state.events import AnyEvent
from saveends.games import game_names, load_game
from saveends.history.archive import VERSION
from saveends.history.steps import History
from saveends.rules import reader
from saveends.store.pool import PooledStore
from saveends.views.display import display_of
from saveends.views.sentences import engine_sentences
from saveends.web.pages.desk import moves, rulings
from saveends.web.pages.desk.desk import at_the_desk
from saveends.web.pages.desk.relay import MOVING_ON

FOLDER = Path(__file__).parent / "store" / "samples"
PLAYED = [
    "start order=Ana,Cur,Bo,Rats",
    'area Embers "Any enemy who starts their turn in the area takes 2 damage." of=Cur',
    "enter Bo Embers",
    "enter Bo Miasma",
    'effect Cur "-2 to speed" from=Ana until=end:Bo',
    "apply weary Bo amount=2",
    "counter Cur spite +2",
    "damage Rat1 1",
]


def describe(fight):
    """How a fight stands, with no wording that a later release may change."""
    creatures = {
        it.name: [it.gauge, sorted(it.conditions), it.counters, len(it.chips), len(it.badges)]
        for it in fight
    }
    areas = sorted([it.name, it.owner, it.inside] for it in fight.view().areas() if it.inside)
    return {"round": fight.round, "turn": fight.turn, "creatures": creatures, "areas": areas}


def history(fight):
    """Each step, with the kinds of its events and how it left the fight. It ends where it began."""
    start, steps = fight.steps, []
    fight.undo(start)
    while fight.undone:
        fight.redo()
        step = fight.log()[-1]
        kinds = " ".join(it.kind for it in step.lines)
        steps.append([step.command, step.taken_by, kinds, describe(fight)])
    if later := fight.steps - start:
        fight.undo(later)
    return steps


def words(game):
    """What a save of this game can name, besides its conditions."""
    attack, tables = form_of(game.verbs["attack"]), reader.load(game).tables
    vocabulary = game.vocabulary
    own = ("values", "attempts", "events", "facts", "reactions")
    codes = [*engine_sentences(), *display_of(game).sentences]
    found = {what: getattr(vocabulary, what) for what in own} | {
        "actions": game.actions,
        "verbs": game.verbs,
        "counters": vocabulary.counts,
        "measures": vocabulary.stats,
        "damage types": vocabulary.damage_types,
        "tests": [*vocabulary.tests, *vocabulary.probes],
        "sheet": _keys(game.creature),
        "scene": _keys(game.scene),
        "attack options": [*attack.fields, *attack.bare],
        "table rows": [f"{name}.{row}" for name, rows in tables.items() for row in rows],
        "conditions": reader.sentences(game),
        "rules": [f"{name}.{it}" for name, ids in reader.sentences(game).items() for it in ids],
        "message codes": codes,
        "event fields": [
            f"{kind.__struct_config__.tag}.{key}"
            for kind in get_args(AnyEvent)
            for key in _keys(kind)
        ],
    }
    return {what: sorted(each) for what, each in found.items()}


def _keys(struct):
    return [it.encode_name for it in msgspec.structs.fields(struct)]


def _play(store, game):
    """A party's fight, with a player's blow that is amended and answered, and a step undone."""
    table = evening.table(game, seed=1)
    table._history = History()  # Its setting up would be most of the sample.
    fight = store.fight(store.add(table, f"{game} played").id)
    party = store.add_party(game, f"{game} party", fight)
    for line in PLAYED:
        fight.do(line)
    store.show(fight.id)
    _send(store, "Ana", "use Ana Zap Cur")
    with at_the_desk(store) as desk:
        finish_step(desk)
    fight.do("amend extra=1")
    if "Flinch" in evening.CASTS[game]:
        fight.do("react Cur Flinch force")
    fight.do("next")
    fight.undo()
    store.add(Encounter(game, seed=2), f"{game} prepared").take_party(party)
    return fight


def _send(store, hero, line):
    with at_the_desk(store) as desk:
        seat = next(it for it in desk.seating.seats if it.hero == hero)
        moves.send(desk, seat, line, is_request=True)


def finish_step(desk):
    """Roll the dice of the open step, for its player and for the game master."""
    [step] = desk.steps
    if step.draft:
        moves.answer(desk, desk.seating.with_id(step.seat), step.asking.number, "roll")
    if desk.steps:
        desk.advance(rulings.answering(desk, step, [*evening.AS_USUAL, (MOVING_ON, "yes")]))
    assert not desk.steps


def make(folder):
    """Write a database, an export in each game, what they hold, and the words that they can use."""
    texts, expected = {}, {}
    with tempfile.TemporaryDirectory() as data, PooledStore(Path(data)) as store:
        for name in ("key", "share"):
            store.settings._set(name, "sample")
        with at_the_desk(store) as desk:
            for hero in evening.HEROES:
                desk.seating.admit(desk.seating.ask(hero)[0])
        for game in game_names():
            fight = _play(store, game)
            store.library(game).keep([fight["Cur"].as_block()])
            texts[game] = fight.to_json()
            expected[game] = history(Encounter.from_json(texts[game]))
        _send(store, "Bo", "use Bo Zap Cur")  # out of turn, so it waits for the game master
        fights = {it.name: describe(store.open(it.id)) for it in store.fights() + store.parties()}
        store.database.run("VACUUM")
        store.back_up(folder / f"format-{VERSION}.sqlite3", overwrite=True)
    texts["expected"] = json.dumps({"histories": expected, "fights": fights})
    texts["words"] = json.dumps({it: words(load_game(it)) for it in game_names()})
    for name, text in texts.items():
        path = folder / f"format-{VERSION}-{name}.json"
        path.write_text(text + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    make(FOLDER)
