"""What holds in every game, whatever is thrown at it."""

import random
from contextlib import suppress

import mayhem
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from kit import play, state

from saveends import Encounter, InvalidCommand, Refused, SaveEndsError
from saveends.games import game_names, load_game
from saveends.notation.parse import parse, spell

every_game = pytest.mark.parametrize("game", game_names())
seeds = given(seed=st.integers(0, 2**32))
briefly = settings(max_examples=12)


def mayhem_in(game, seed, length=60):
    """A fight, and a stream of commands for it. Undo and redo are left to the tests."""
    fight = play(game, *mayhem.cast(load_game(game)), table_dice="none", seed=seed)
    dice = random.Random(seed)
    lines = (mayhem.command(dice, fight) for _ in range(length))
    return fight, (line for line in lines if not line.startswith(("undo", "redo")))


def attempt(fight, line):
    try:
        return str(fight.do(line))
    except (InvalidCommand, Refused) as error:
        return error


@every_game
@briefly
@seeds
def test_a_refusal_or_a_preview_changes_nothing(game, seed):
    fight, lines = mayhem_in(game, seed)
    for line in lines:
        before = state(fight), [it.summary() for it in fight]
        with suppress(InvalidCommand):
            fight.preview(line)
        assert (state(fight), [it.summary() for it in fight]) == before
        if isinstance(attempt(fight, line), SaveEndsError):
            assert (state(fight), [it.summary() for it in fight]) == before


@every_game
@briefly
@seeds
def test_undo_and_redo_restore_exactly(game, seed):
    fight, lines = mayhem_in(game, seed)
    states = [state(fight)]
    states += [state(fight) for line in lines if isinstance(attempt(fight, line), str)]
    for earlier in reversed(states[:-1]):
        fight.undo()
        assert state(fight) == earlier
    for later in states[1:]:
        fight.redo()
        assert state(fight) == later


@every_game
@briefly
@seeds
def test_a_fight_read_back_from_json_goes_on_identically(game, seed):
    fight, lines = mayhem_in(game, seed, 40)
    for line in lines:
        twin = Encounter.from_json(fight.to_json())
        assert twin.to_json() == fight.to_json()
        assert str(attempt(twin, line)) == str(attempt(fight, line))
        assert state(twin) == state(fight)


@every_game
@briefly
@seeds
def test_a_command_reads_back_as_it_was_spelled(game, seed):
    fight, lines = mayhem_in(game, seed)
    for line in lines:
        try:
            command = parse(fight.game, line)
        except InvalidCommand:
            continue
        assert parse(fight.game, spell(command)) == command


@given(
    st.sampled_from(["", "add ", "apply ", "attack Ana ", "damage Ana ", "set Ana "]),
    st.text('aAn1d ,="“”#:+-\t\x1b'),
)
def test_any_text_is_carried_out_or_gets_a_documented_error(start, rest):
    fight = play("draw-steel", "add Ana", table_dice="none")
    before = fight.steps
    outcome = attempt(fight, start + rest)
    assert fight.steps == before + isinstance(outcome, str)
    assert all(offer.replaces <= len(start + rest) for offer in fight.complete(start + rest))
