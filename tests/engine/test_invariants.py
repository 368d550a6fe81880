"""What holds in every game, whatever is thrown at it."""

from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st
from kit import play, state
from mayhem import attempt, briefly, every_game, mayhem_in, seeds

from saveends.basics.errors import InvalidCommand, SaveEndsError
from saveends.encounter import Encounter
from saveends.notation.parse import parse, spell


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
    for number, line in enumerate(lines):
        if number % 5 == 0:
            twin = Encounter.from_json(fight.to_json())
            assert twin.to_json() == fight.to_json()
        assert str(attempt(twin, line)) == str(attempt(fight, line))
        assert state(twin) == state(fight)


@every_game
@briefly
@seeds
def test_a_log_read_back_from_json_says_what_was_said_at_the_time(game, seed):
    fight, lines = mayhem_in(game, seed)
    start = fight.steps
    said = [told for line in lines if isinstance(told := attempt(fight, line), str)]
    log = Encounter.from_json(fight.to_json()).log(start)
    assert ["\n".join(line.text for line in step.lines) for step in log] == said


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
