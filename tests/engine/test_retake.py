"""The last step can be taken again with something changed: on the same dice, whole or not at all."""

import random
from collections import Counter

import mayhem
import pytest
from kit import do, play, refused, state
from mayhem import attempt, briefly, every_game, mayhem_in, seeds

from saveends.basics.errors import InvalidCommand, SaveEndsError
from saveends.basics.names import fold
from saveends.encounter import Encounter
from saveends.engine.state.events import Flip
from saveends.engine.state.questions import NeedsInput, Refused
from saveends.notation.helptext import options_of
from saveends.notation.parse import command_type
from saveends.notation.words import split
from saveends.store import Store

CAST = ("add Ash pc hp=30", "add Ooze hp=40 ac=15", "add Newt hp=40 ac=15")
SWING = 'attack Ash Ooze bonus=5 hit="2d6 damage"'


@pytest.fixture
def fight():
    return play("gamma-world", *CAST)


def hp(fight, name="Ooze"):
    return fight[name].stats["hp"]


def faces(outcome):
    return [roll.faces for roll in outcome.rolls]


def unrolled(fight):
    """The state, but for how many dice the engine has thrown."""
    records = state(fight)
    records["scene"]["only"].pop("rolled", None)
    return records


class TestDice:
    def test_that_came_with_the_command_are_kept(self, fight):
        fight.do(f"{SWING} dice=12,3,4")
        assert faces(fight.do("retake bonus=9")) == [(12,), (3, 4)]
        assert hp(fight) == 33

    def test_that_were_asked_for_are_not_asked_for_again(self, fight):
        fight.do(SWING, ["12", "3 4"])
        assert faces(fight.do("retake bonus=9")) == [(12,), (3, 4)]

    def test_that_the_engine_rolled_are_kept(self, fight):
        first = fight.do(f"{SWING} dice=15", table_dice="none")
        assert faces(fight.do("retake bonus=9")) == faces(first)

    def test_an_announced_total_moves_with_its_bonus(self, fight):
        fight.do(f"{SWING} total=14")
        assert fight.do("retake bonus=7 dice=1,1").rolls[0].total == 16
        assert hp(fight) == 38

    def test_an_announced_result_stands(self):
        fight = play("draw-steel", "add Ash", "add Ooze", "attack Ash Ooze tier=2")
        assert fight.do("retake edges=1").rolls[0].result == "tier 2"

    def test_go_with_the_roll_to_another_target(self, fight):
        fight.do(f"{SWING} dice=12,3,4")
        fight.do("retake targets=Newt")
        assert (hp(fight), hp(fight, "Newt")) == (40, 33)

    def test_only_a_roll_that_is_new_asks_for_dice(self, fight):
        fight.do(f"{SWING} dice=9")
        with pytest.raises(NeedsInput) as need:
            fight.do("retake bonus=6")
        assert need.value.question.dice == (6, 6)
        assert faces(fight.do("retake bonus=6", ["5 6"])) == [(9,), (5, 6)]

    def test_a_roll_that_grows_keeps_the_dice_that_it_had(self, fight):
        fight.do(f"{SWING} dice=12,3,4")
        assert faces(fight.do('retake hit="3d6 damage" dice=6'))[1] == (3, 4, 6)

    def test_of_a_roll_that_falls_away_and_comes_back_are_the_same(self, fight):
        do(fight, f"{SWING} dice=12,3,4", "retake bonus=0")
        assert hp(fight) == 40
        assert faces(fight.do("retake bonus=5")) == [(12,), (3, 4)]

    def test_of_a_roll_that_shrinks_and_grows_back_are_the_same(self, fight):
        do(fight, f"{SWING} dice=12,3,4", 'retake hit="1d6 damage"')
        assert faces(fight.do('retake hit="2d6 damage"')) == [(12,), (3, 4)]

    @pytest.mark.parametrize("change", ["who=Bo", "characteristic=agility"])
    def test_stay_when_the_wrong_roller_or_test_was_named(self, change):
        fight = play("draw-steel", "add Ash", "add Bo", "check Ash might dice=9,8")
        assert faces(fight.do(f"retake {change}")) == [(9, 8)]

    def test_stay_with_their_own_roller_when_another_joins(self, fight):
        do(fight, "set Ooze,Newt group=Slime", "check Newt athletics dice=19")
        assert faces(fight.do("retake who=Slime dice=2")) == [(2,), (19,)]

    def test_that_targets_share_stay_when_one_is_put_first(self):
        fight = play("draw-steel", "add Ash", "add Bo", "add Cur", "attack Ash Cur dice=9,8")
        assert faces(fight.do("retake targets=Bo,Cur")) == [(9, 8), (9, 8)]

    def test_stay_with_their_own_targets_when_one_is_left_out(self, fight):
        fight.do('attack Ash Ooze,Newt bonus=5 hit="4 damage" dice=2,19')
        assert faces(fight.do("retake targets=Newt")) == [(19,)]

    def test_stay_with_their_own_targets_when_one_is_put_first(self, fight):
        fight.do('attack Ash Newt bonus=5 hit="4 damage" dice=19')
        assert faces(fight.do("retake targets=Ooze,Newt dice=2")) == [(2,), (19,)]


class TestARetake:
    def test_keeps_the_answers_to_other_questions(self):
        fight = play("draw-steel", "add Ash", asks=True)
        fight.do("check Ash might dice=5,5", ["3"])
        assert fight.do("retake edges=1").rolls[0].total == 15

    def test_builds_on_the_retake_before_it(self, fight):
        do(fight, f"{SWING} dice=12,3,4", "retake targets=Newt", 'retake hit="2d6+1 damage"')
        assert (hp(fight), hp(fight, "Newt")) == (40, 32)

    def test_is_one_step_to_undo_and_redo(self, fight):
        fight.do(f"{SWING} dice=12,3,4")
        before = state(fight)
        fight.do("retake targets=Newt")
        after = state(fight)
        fight.undo()
        assert state(fight) == before
        fight.redo()
        assert state(fight) == after

    def test_after_an_undo_takes_the_step_that_is_then_the_last(self, fight):
        do(fight, "damage Ooze 5", "retake amount=6", "damage Newt 1", "undo", "retake amount=7")
        assert (hp(fight), hp(fight, "Newt"), fight.undone) == (33, 40, 0)

    def test_of_an_add_leaves_only_the_new_creature(self, fight):
        do(fight, "add Gobln hp=3", "retake name=Goblin")
        assert ([it.name for it in fight][3:], hp(fight, "Goblin")) == (["Goblin"], 3)

    def test_works_on_a_fight_read_back_from_json(self, fight):
        do(fight, f"{SWING} dice=12,3,4", "retake bonus=0")
        opened = Encounter.from_json(fight.to_json())
        assert faces(opened.do("retake bonus=5")) == [(12,), (3, 4)]

    def test_takes_the_step_that_another_store_took(self, fight, tmp_path):
        with Store(tmp_path) as here, Store(tmp_path) as there:
            mine, theirs = here.add(fight, "Bog"), there.open("Bog")
            theirs.do(f"{SWING} dice=12,3,4")
            mine.do("retake targets=Newt")
            with pytest.raises(NeedsInput):
                theirs.do('retake hit="3d6 damage"')
            assert state(theirs) == state(mine) == state(here.open("Bog"))
            theirs.do("retake targets=Ooze")
            mine.refresh()
            assert (hp(mine), hp(mine, "Newt")) == (33, 40)

    def test_can_be_previewed_and_rehearsed(self, fight):
        fight.do(f"{SWING} dice=12,3,4")
        before = fight.to_json()
        assert fight.rehearse("retake bonus=0").rolls[0].result == "miss"
        assert fight.preview("retake bonus=0").refusal is None
        assert fight.to_json() == before

    def test_needs_a_last_step_that_was_a_command(self, fight):
        assert "cannot be taken again" in refused(Encounter("l5r"), "retake")
        fight.add_rules('[damp]\nsummary = "Wet."')
        assert "rules homebrew.toml" in refused(fight, "retake")

    @pytest.mark.parametrize(
        ("last", "option", "named"),
        [
            (f"{SWING} dice=2", "bonsu=3", "bonsu"),
            (f"{SWING} dice=2", "adjacnet", "adjacnet"),
            (f"{SWING} dice=2", "bonus=many", "many"),
            (f"{SWING} dice=2", "dice=7", "7"),
            (f"{SWING} dice=2", "targets=", "targets"),
            ("add Eel", "hiden", "hiden"),
            ("set Ash hp=3", "sped=4", "sped"),
            ("damage Ash 3", "who=", "who"),
        ],
    )
    def test_names_a_mistake_and_leaves_the_step(self, fight, last, option, named):
        fight.do(last)
        before = fight.to_json()
        with pytest.raises(InvalidCommand, match=f"(?i){named}"):
            fight.do(f"retake {option}")
        assert fight.to_json() == before

    @pytest.mark.parametrize(
        ("last", "change", "whole"),
        [
            ("add Eel", "pc", "add Eel pc"),
            ("add Eel pc", "minion", "add Eel minion"),
            ("add Eel kind=pc", "npc", "add Eel"),
            ("add Eel pc", "kind=npc", "add Eel"),
            ("add Eel HP=3", "hp=5", "add Eel hp=5"),
            ("add Eel hidden", "hidden=no", "add Eel"),
            ("ability Ash Zap bonus=1", "vs=will", "ability Ash Zap bonus=1 vs=will"),
        ],
    )
    def test_replaces_an_option_however_it_was_spelled(self, last, change, whole):
        retaken, direct = play("gamma-world", *CAST, last), play("gamma-world", *CAST, whole)
        retaken.do(f"retake {change}")
        assert state(retaken) == state(direct)

    def test_of_a_flip_that_has_no_value_needs_one(self, fight):
        (flip,) = fight.do("attack Ash Ooze dice=12").assumptions[0].flips
        with pytest.raises(InvalidCommand, match="bonus"):
            fight.retake(flip)
        assert (flip, fight.retake(flip, "4").rolls[0].total) == (Flip("bonus"), 16)

    def test_can_flip_what_its_command_has_no_option_for(self):
        fight = play("draw-steel", "add Ash", "add Bo", "add Cur", "apply grabbed Bo from=Cur")
        (flip,) = fight.do('hit Cur "push 1" who=Ash').assumptions[-1].flips
        assert fight["Bo"].conditions == set()
        fight.retake(flip)
        assert fight["Bo"].conditions == {"grabbed"}

    def test_flips_a_choice_only_for_the_creature_whose_it_was(self, fight):
        do(fight, "apply dazed Ooze,Newt until=save", "apply slowed Ooze,Newt until=save")
        fight.retake(fight.do("save Ooze,Newt dice=15,16").assumptions[1].flips[0])
        assert (fight["Ooze"].conditions, fight["Newt"].conditions) == ({"slowed"}, {"dazed"})

    def test_can_name_the_source_of_what_a_turn_brought(self, fight):
        do(fight, "start order=Ash,Ooze", "apply dazed Ash until=eot after=dominated")
        (flip,) = fight.do("next").assumptions[0].flips
        fight.retake(flip, "Newt")
        assert fight["Ash"].chips[0].source == "Newt"


def taken(fight, lines):
    """The lines that the fight carries out, each just after it has."""
    return (line for line in lines if isinstance(attempt(fight, line), str))


def answered(fight, line, dice):
    """Carry out a line at a table that gives faces, announces results and picks options."""
    answers = []
    while True:
        try:
            return fight.do(line, answers, table_dice="all", asks=True)
        except NeedsInput as need:
            question = need.question
        ways = [*question.options] or [""]
        if question.dice:
            ways = ["roll", " ".join(str(dice.randint(1, sides)) for sides in question.dice)]
            ways += [f"{key}=2" for key in question.calls if key in ("total", "tier")]
            ways += ["yes", "later"] * ("saved" in question.calls)
        answers.append(dice.choice(ways))


@every_game
@briefly
@seeds
def test_with_nothing_changed_nothing_changes(game, seed):
    (fight, lines), dice = mayhem_in(game, seed), random.Random(seed)
    brought = ["", "", "", "dice=3", "dice=2,5", "total=14", "saved=no"]
    for line in (f"{it} {dice.choice(brought)}" for it in lines):
        try:
            first = answered(fight, line, dice)
        except (InvalidCommand, Refused):
            continue
        before = state(fight)
        again = fight.do("retake", table_dice="all", asks=True)
        assert (state(fight), again.rolls) == (before, first.rolls), line


def last_throws(fight):
    return [it.throw for it in fight.log(-1)[0].attempt.throws if isinstance(it.throw, tuple)]


def all_faces(throws):
    return [face for throw in throws for face in throw]


def replay(fight, line, throws):
    """Carry out a line, and answer each roll with the next of these throws."""
    answers, waiting = [], filter(None, throws)
    while True:
        try:
            return fight.do(line, answers, table_dice="all")
        except NeedsInput as need:
            answers.append(next(waiting)[: len(need.question.dice)])


def changes_to(fight, line, dice):
    """An option that a line's command takes and the line lacks, if there is one."""
    words = split(line)
    given = {fold(key or word) for key, word in words} | {"force", "dice", "choose"}
    options = options_of(fight.game, command_type(fight.game, words[0][1]))
    spare = [it for it in options if it.key not in given]
    for field in dice.sample(spare, min(1, len(spare))):
        yield f"{field.key}={mayhem.value(dice, fight, field, mayhem.NAMES)}"


@every_game
@briefly
@seeds
def test_it_comes_to_what_the_changed_command_would_have(game, seed):
    (fight, lines), dice = mayhem_in(game, seed), random.Random(seed)
    retakes = ("retake", "amend", "react")
    for line in taken(fight, (it for it in lines if not it.startswith(retakes))):
        for option in changes_to(fight, line, dice):
            before, first = fight.to_json(), last_throws(fight)
            if isinstance(attempt(fight, f"retake {option}"), SaveEndsError):
                assert fight.to_json() == before
                continue
            retaken, again = unrolled(fight), last_throws(fight)
            assert Counter(all_faces(again)) >= Counter(all_faces(first))
            fight.undo(2)
            replay(fight, f"{line} {option}", again)
            assert unrolled(fight) == retaken, (line, option)


@every_game
@briefly
@seeds
def test_one_that_asks_leaves_everything_as_it_was(game, seed):
    (fight, lines), dice = mayhem_in(game, seed), random.Random(seed)
    for line in taken(fight, lines):
        for option in changes_to(fight, line, dice):
            before = fight.to_json(), [it.summary() for it in fight]
            try:
                fight.do(f"retake {option}", table_dice="all", asks=True)
            except SaveEndsError:
                assert (fight.to_json(), [it.summary() for it in fight]) == before


@every_game
@briefly
@seeds
def test_every_flip_that_is_offered_settles_its_assumption(game, seed):
    fight, lines = mayhem_in(game, seed)
    for line in taken(fight, lines):
        offered = [it for it in fight.log(-1)[0].events if it.kind == "assumption"]
        for assumed, flip in [(it, flip) for it in offered for flip in it.flips]:
            value = None if flip.value else "Bo" if flip.names_creature else "1"
            try:
                outcome = fight.retake(flip, value)
            except Refused:
                continue  # the rules may forbid the other case
            assert assumed not in outcome.assumptions, (line, flip)
            assert "did not come up" not in str(outcome), (line, flip)
            fight.undo()


class TestWhatWasAnsweredStandsWhereNothingMayBeAsked:
    def test_a_typed_result_and_a_foes_health(self):
        fight = play("gamma-world", "add Ash pc", "add Crab ac=10")
        fight.do("attack Ash Crab bonus=0 total=15", ["8 damage", "30"], asks=True)
        fight.do("amend half", asks=False)
        assert fight["Crab"].gauge == "26/30"

    def test_the_dice_that_were_kept(self):
        fight = play("l5r", "add Ash fire=2 water=2 earth=2 stance=water fitness=0")
        fight.do("check Ash fitness tn=1", ["ST O", "2"], asks=True)
        fight.do("amend tn=2", asks=False, table_dice="none")
        assert fight["Ash"].stats["strife"] == 0
