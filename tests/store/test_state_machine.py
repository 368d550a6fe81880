"""Valid, invalid and forced commands, thrown at a saved fight and at a twin that is never saved."""

import os
import random
import tempfile
from contextlib import ExitStack
from functools import partial

import mayhem
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test
from kit import play

from saveends.basics.errors import InvalidCommand
from saveends.engine.play.conditions import derive
from saveends.engine.state.questions import Refused
from saveends.games import game_names, load_game
from saveends.store import Store

COMMANDS = int(os.environ.get("SAVEENDS_COMMANDS", "600"))
BURST = 10


def answer(fight, line):
    try:
        return True, str(fight.do(line))
    except (InvalidCommand, Refused) as error:
        return False, str(error)


class Table(RuleBasedStateMachine):
    thrown = 0

    def __init__(self, game, batch):
        super().__init__()
        self.batch = batch
        self.stack = ExitStack()
        self.store = self.stack.enter_context(
            Store(self.stack.enter_context(tempfile.TemporaryDirectory()))
        )
        self.twin = play(game, *mayhem.cast(load_game(game)), table_dice="none")
        self.fight = self.store.add(self.twin)
        self.states = {self.twin.steps: self.twin.snapshot()}

    def teardown(self):
        self.stack.close()

    @rule(seed=st.integers(0, 2**32))
    def commands(self, seed):
        dice = random.Random(seed + self.batch)
        for _ in range(BURST):
            line, before = mayhem.command(dice, self.twin), self.twin.snapshot()
            done, told = answer(self.twin, line)
            Table.thrown += 1
            assert answer(self.fight, line) == (done, told)
            if not done:
                assert self.twin.snapshot() == before
            elif line.startswith(("undo", "redo")):
                self.is_as_it_was()
            else:
                self.states[self.twin.steps] = self.twin.snapshot()

    @rule(steps=st.integers(1, 3), verb=st.sampled_from(["undo", "redo"]))
    def rewind(self, steps, verb):
        assert answer(self.fight, f"{verb} {steps}") == answer(self.twin, f"{verb} {steps}")
        self.is_as_it_was()

    def is_as_it_was(self):
        assert self.states.setdefault(self.twin.steps, self.twin.snapshot()) == self.twin.snapshot()

    @rule()
    def reopen(self):
        self.fight = self.store.open(self.fight.id)

    @invariant()
    def the_saved_fight_is_its_twin(self):
        assert self.fight.snapshot() == self.twin.snapshot()

    @invariant()
    def nothing_outlives_what_it_hangs_on(self):
        inner = self.twin._fight
        for creature in inner.where(lambda _: True):
            assert creature.conditions == derive(inner, creature)
            assert not (creature.dead and creature.effects)
            for effect in creature.effects:
                assert effect.linked or not any(
                    inner.book.conditions[it].role for it in effect.conditions
                )
                if effect.linked:
                    other = inner.creatures[effect.source]
                    assert (effect.id, creature.name) in [
                        (it.id, it.source) for it in other.effects
                    ]
                for until in effect.until:
                    if until.kind == "while":
                        [held] = (
                            it for it in inner.creatures[until.who].effects if it.id == until.at
                        )
                        assert creature.name in held.holds
                    elif until.who:
                        assert creature.name in inner.creatures[until.who].timers
        assert all(it.card and it.public.card for it in self.twin)


@pytest.mark.parametrize("game", game_names())
def test_state_machine(game):
    Table.thrown = 0
    while Table.thrown < COMMANDS:
        run_state_machine_as_test(
            partial(Table, game, Table.thrown),
            settings=settings(max_examples=5, stateful_step_count=50),
        )
