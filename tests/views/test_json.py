"""Whatever the library gives can be written as JSON and read back, and then reads the same."""

import json
import random

import msgspec
from hypothesis import settings
from mayhem import attempt, briefly, every_game, mayhem_in, seeds

from saveends.basics.errors import InvalidCommand
from saveends.engine.state import events
from saveends.engine.state.questions import NeedsInput, Question, Refusal, Refused
from saveends.views.audience import GAME_MASTER, ROOM
from saveends.views.board import Board
from saveends.views.creatures import CreatureState
from saveends.views.log import LogLine
from saveends.views.players import PlayersView


def read_back(value, kind):
    written = msgspec.json.encode(value)
    read = msgspec.json.decode(written, type=kind)
    assert json.loads(msgspec.json.encode(read)) == json.loads(written)
    return read


@every_game
@briefly
@seeds
def test_events_questions_and_refusals(game, seed):
    (fight, lines), dice = mayhem_in(game, seed), random.Random(seed)
    for line in lines:
        asking = dice.random() < 0.3
        try:
            outcome = fight.do(line, table_dice="all" if asking else "none", asks=asking)
            values = [(event, events.AnyEvent) for event in outcome.events]
        except NeedsInput as need:
            values = [(need.question, Question), *((it, events.AnyEvent) for it in need.so_far)]
        except Refused as error:
            values = [(error.refusal, Refusal)]
        except InvalidCommand:
            continue
        for value, kind in values:
            assert str(read_back(value, kind)) == str(value)


@every_game
@settings(briefly, max_examples=6)
@seeds
def test_views(game, seed):
    fight, lines = mayhem_in(game, seed)
    for line in lines:
        attempt(fight, line)
    for view in map(fight.view, (GAME_MASTER, ROOM)):
        states = [it.state() for it in view.creatures()]
        assert read_back(states, list[CreatureState]) == states
        assert read_back(view.board(), Board) == view.board()
        assert read_back(view.for_phones(), PlayersView) == view.for_phones()
        assert len(read_back(view.log(), list[LogLine])) == len(view.log())
