import pytest
from kit import play, refused, roll
from l5r.dojo import START, dojo, pools

from saveends.basics.errors import InvalidCommand
from saveends.engine.state.questions import NeedsInput
from saveends.games.l5r.dice import default_keep, read_letters, shown


def check(options, *lines):
    return roll(dojo(*lines), f"check Aki fitness {options}")


def test_a_check_rolls_ring_dice_then_skill_dice():
    with pytest.raises(NeedsInput) as asked:
        check("tn=1", "set Aki water=3 fitness=2")
    assert asked.value.question.dice == (6, 6, 6, 12, 12)


def test_no_more_dice_are_kept_than_the_ring():
    assert check("tn=1 dice=S,S,S,S", "set Aki fitness=2").total == 2


def test_faces_are_read_as_numbers_or_as_letters_in_any_order():
    assert check("tn=1 dice=ts,-,os", "set Aki fitness=1").faces == (4, 1, 10)
    with pytest.raises(InvalidCommand, match='ring die has no face "SO"'):
        check("tn=1 dice=SO,1")


def test_an_explosion_is_kept_beyond_the_limit_and_may_explode_again():
    assert check("tn=1 dice=ET,S,ET,S").total == 4


def test_a_die_that_is_not_kept_does_not_explode():
    assert check("tn=1 keep=2 dice=ET,S").total == 1


def test_explosions_come_in_the_order_of_their_parents():
    fight = dojo("set Aki fitness=1", "check Aki fitness tn=1 dice=ET,-,E,ET,SO,S")
    assert sum(pools(fight), ()) == (6, 6, 12, 6, 12, 6)


@pytest.mark.parametrize(
    ("faces", "kept"),
    [
        ("S,ET,ET", (2,)),
        ("S,ET,S", (1,)),
        ("ST,O,S", (2,)),
        ("S,-,SO", (2,)),
        ("OT,O,-", (1,)),
        ("OT,OT,-", (2,)),
    ],
)
def test_the_default_keeps_successes_then_spares_strife_then_takes_opportunity(faces, kept):
    dice = (6, 6, 12)
    pool = shown(dice, list(map(read_letters, faces.split(","), dice)))
    assert tuple(default_keep(dice, pool, 1, False)) == kept


def test_at_least_one_die_is_kept_even_if_it_brings_only_strife():
    assert check("tn=1 dice=OT,OT").strife == 1


def test_keeping_too_many_dice_is_refused():
    fight = dojo("set Aki fitness=1")
    assert "keep 2" in refused(fight, "check Aki fitness tn=1 keep=1,2,3 dice=S,S,S")
    with pytest.raises(InvalidCommand, match="no die 9"):
        fight.do("check Aki fitness tn=1 keep=1,9 dice=S,S,S")


def test_a_front_end_that_opts_in_is_asked_what_to_keep():
    fight, line = dojo("set Aki fitness=0", asks=True), "check Aki fitness tn=1 dice=ST,S"
    with pytest.raises(NeedsInput, match="1:ST  2:S") as asked:
        fight.do(line)
    assert asked.value.question.default == "1,2"
    assert fight.do(line, ["2"]).rolls[0].strife == 0


def test_nobody_is_asked_what_to_keep_when_there_is_no_real_choice():
    assert roll(dojo("set Aki fitness=0", asks=True), "check Aki fitness tn=1 dice=S,-").total == 1


def test_an_explosion_that_shows_strife_may_be_dropped():
    assert check("tn=1 choose=explosion:drop dice=ET,-,ST").total == 1


def test_each_kept_strife_symbol_is_one_strife():
    assert dojo("check Aki fitness tn=3 dice=ST,ST")["Aki"].stats["strife"] == 2


def test_no_modifier_takes_a_tn_below_one():
    fight = dojo()
    fight.add_rules(
        '[[everyone.rules]]\nkind = "modify"\nsays = "Luck."\non = "own-roll"\nadd = -5'
    )
    assert roll(fight, "check Aki fitness tn=2 dice=-,-").target == 1


def test_a_helper_adds_a_die_and_a_keep():
    fight = dojo("set Bo fitness=1")
    made = roll(fight, "check Aki fitness tn=1 assist=Bo,Cho dice=S,S,S,S")
    assert (pools(fight), made.total) == ([(6, 6, 6, 12)], 4)


def test_a_void_point_adds_a_ring_die_and_a_keep_and_is_spent():
    fight, line = dojo("set Aki void-points=1"), "check Aki fitness tn=1 void-point dice=S,S,S"
    assert roll(fight, line).total == 3
    assert "no void point" in refused(fight, line)


def test_a_skill_may_have_any_name_but_a_slip_is_caught():
    fight = dojo("set Aki theology=1")
    assert roll(fight, "check Aki theology tn=1 dice=-,-,S").total == 1
    fight.do("check Aki smithing tn=1 dice=-,-")
    assert pools(fight) == [(6, 6)]
    with pytest.raises(InvalidCommand, match='"fitness"'):
        fight.do("check Aki fitniss tn=1")


def test_in_a_conflict_every_check_uses_the_stances_ring():
    line = "check Aki fitness tn=1 ring=fire dice=S,S,S"
    assert roll(dojo("set Aki fire=3"), line).total == 3
    assert "stance" in refused(dojo("set Aki fire=3", START), line)


def test_fire_stance_adds_bonus_successes_only_to_a_pass():
    passed = check("tn=2 dice=ST,ST", "stance Aki fire")
    failed = check("tn=3 dice=ST,ST", "stance Aki fire")
    assert (passed.total, passed.bonus, failed.result, failed.bonus) == (2, 2, "failure", 0)


def test_void_stance_takes_no_strife_from_dice():
    assert dojo("check Bo fitness tn=1 dice=ST,ST")["Bo"].stats["strife"] == 0


def test_an_announced_result_stands_in_for_dice_and_needs_no_ring():
    fight = play("l5r", "add Kai stance=fire composure=8", asks=True)
    made = roll(fight, "check Kai fitness tn=2 successes=3 strife=1")
    assert (made.total, made.bonus, fight["Kai"].stats["strife"]) == (3, 2, 1)
    with pytest.raises(InvalidCommand, match="successes"):
        fight.do("check Kai fitness tn=2 strife=1")


def test_a_missing_ring_is_assumed_aloud():
    outcome = play("l5r", "add Kai stance=air").do("check Kai fitness tn=1 dice=S,S")
    assert "Kai's air is 2" in str(outcome.assumptions[0])


def test_a_preview_knows_the_reasons_before_any_dice():
    reasons = dojo("apply dazed Bo", "stance Aki air").preview("attack Bo Aki").reasons
    assert [reason.split()[0] for reason in reasons] == ["Dazed", "Air"]


def test_the_log_shows_the_pool_its_explosions_and_what_was_kept():
    assert "[ET - + S] keeps ET S = 2 successes" in str(check("tn=2 dice=ET,-,S"))
