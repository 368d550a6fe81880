"""A table that is asked is asked for whatever a result turns on, and what it says is used."""

import pytest
from kit import do, play, roll, state

from saveends.basics.errors import InvalidCommand
from saveends.basics.forms import form_of
from saveends.engine.state.questions import NeedsInput
from saveends.games import game_names, load_game


def asked(fight, line, *answers):
    """The question that a command comes to after these answers."""
    with pytest.raises(NeedsInput) as need:
        fight.do(line, answers)
    return need.value.question


@pytest.mark.parametrize("game", ["draw-steel", "gamma-world", "glass-empires"])
def test_health_is_asked_for_when_the_first_damage_lands(game):
    fight = play(game, "add Boar", asks=True)
    assert "Boar's maximum" in asked(fight, "damage Boar 3").text
    fight.do("damage Boar 3", ["20"])
    assert fight["Boar"].gauge == "17/20"


def test_a_table_that_knows_no_health_is_asked_once_and_the_damage_is_counted():
    fight = play("draw-steel", "add Boar", asks=True)
    fight.do("damage Boar 3", [""])
    fight.do("damage Boar 4")
    assert fight["Boar"].stats["damage-taken"] == 7


def test_one_answer_gives_a_whole_squad_its_pool_and_is_offered_for_its_like():
    fight = play("draw-steel", "add Rat count=3 minion", "add Orc count=2", asks=True)
    fight.do("damage Rat2 5", ["4"])
    fight.do("damage Orc1 1", ["15"])
    assert [it.name for it in fight if it.dead] == ["Rat2"]
    assert (fight["Rat1"].gauge, asked(fight, "damage Orc2 1").default) == ("7/8", "15")


def test_a_samurai_of_a_name_alone_drops_once_endurance_is_given():
    fight = play("l5r", "add Kai armor=0", asks=True)
    assert "endurance" in asked(fight, "damage Kai 9").text
    fight.do("damage Kai 9", ["8"])
    assert "incapacitated" in fight["Kai"].conditions


@pytest.mark.parametrize("skill", ["fitness", "courtesy"])
def test_a_skill_is_asked_for_before_its_dice_and_kept(skill):
    fight, line = play("l5r", "add Kai stance=air air=2", asks=True), f"check Kai {skill} tn=1"
    assert skill.title() in asked(fight, line).text
    assert asked(fight, line, "2").dice == (6, 6, 12, 12)
    fight.do(line, ["2", "S - - -"])
    assert len(asked(fight, line).dice) == 4


def test_in_remind_mode_a_hero_still_picks_which_dice_to_keep():
    fight = play("l5r", "add Kai pc stance=air air=2 fitness=0", "mode remind", asks=True)
    assert asked(fight, "check Kai fitness tn=1", "ST S").picks == ("ST", "S")


@pytest.mark.parametrize(
    ("game", "sheet", "line"),
    [
        ("draw-steel", "stamina=30", "attack Ash Boar tier=2"),
        ("gamma-world", "hp=30 ac=10", "attack Ash Boar total=15"),
    ],
)
def test_a_result_that_nothing_describes_is_asked_for(game, sheet, line):
    fight = play(game, "add Ash pc", f"add Boar {sheet}", asks=True)
    assert asked(fight, line).default == "nothing"
    fight.do(line, ["7 damage"])
    assert fight["Boar"].gauge == "23/30"


def test_a_roll_on_several_targets_gives_the_whole_bonus_for_each():
    fight = play(
        "draw-steel", "add Ash pc might=3 agility=0", "add Ox", "add Eel", "apply prone Eel"
    )
    question = asked(fight, "attack Ash Ox,Eel")
    assert "2d10+3" in question.text and "against Ox" in question.text
    assert question.reasons[0] == "Against Eel it is 2d10+5."
    assert "2d10+3" in asked(fight, "attack Ash Ox,Eel ranged").text
    assert [it.total for it in fight.do("attack Ash Ox,Eel", ["total=15"]).rolls] == [15, 17]


@pytest.mark.parametrize(
    ("options", "critical"),
    [("total=23", True), ("total=22", True), ("total=21", False), ("total=23 crit=no", False)],
)
def test_a_total_that_only_a_natural_19_or_20_makes_is_a_critical_hit(options, critical):
    fight = play("draw-steel", "add Ash pc might=3 agility=1", "add Ox", "start order=Ash")
    fight.do(f"attack Ash Ox {options}")
    assert ("main action" in fight["Ash"].card.can) is critical


def test_a_high_total_with_an_unknown_bonus_offers_the_critical_hit():
    fight = play("draw-steel", "add Ash pc", "add Ox", "start order=Ash")
    [assumption] = fight.do("attack Ash Ox total=21").assumptions
    fight.retake(assumption.flips[0])
    assert "main action" in fight["Ash"].card.can


@pytest.mark.parametrize(("total", "result"), [(25, "crit"), (24, "hit"), (6, "miss")])
def test_a_total_with_a_known_bonus_shows_a_natural_20_or_1(total, result):
    fight = play("gamma-world", "add Ash pc", "add Ox ac=5")
    assert roll(fight, f"attack Ash Ox bonus=5 total={total}").result == result


def test_a_function_can_give_the_answers():
    fight = play("draw-steel", "add Ash pc", asks=True)
    outcome = fight.do("check Ash might", lambda question: "5 6" if question.dice else "2")
    assert outcome.rolls[0].total == 13
    with pytest.raises(NeedsInput):
        fight.do("check Ash might", lambda question: None)


def test_next_takes_the_tables_pick_and_a_retake_changes_it():
    fight = play(
        "draw-steel", "add Ash pc", "add Ox", "add Eel", "start total=9", "turn Ash", asks=True
    )
    [assumption] = fight.do("next").assumptions
    fight.retake(assumption.flips[0], "Eel")
    assert (fight.turn, fight["Ox"].turns_left) == ("Eel", 1)


def test_an_effect_can_be_from_nobody_and_be_hidden_later():
    fight = play(
        "draw-steel", "add Ash pc", "add Ox", "start order=Ox", "apply slowed Ash from=none"
    )
    do(fight, 'tag Ash "cursed"', "edit cursed Ash hidden")
    assert [(it.source, it.hidden) for it in fight["Ash"].chips] == [(None, False), ("Ox", True)]


def test_one_badge_is_settled_by_its_place():
    fight = play(
        "draw-steel", "add Ash pc", "start order=Ash", "apply slowed Ash", "apply dazed Ash"
    )
    do(fight, "next saved=later", "resolve Ash badge=2 saved=yes")
    assert fight["Ash"].conditions == {"slowed"}


@pytest.mark.parametrize("game", game_names())
def test_none_clears_any_field_of_a_sheet(game):
    fight = play(game, "add Ash", "add Ox")
    before = state(fight)["creatures"]["Ash"]
    fight.do("set Ash speed=3 hidden")
    for key, field in form_of(load_game(game).creature).fields.items():
        if not field.takes_none:
            fight.do(f"set Ash {key}=none")
    assert state(fight)["creatures"]["Ash"] == before


def test_a_mistake_can_be_told_with_no_word_of_the_command_line():
    with pytest.raises(InvalidCommand, match="count=") as mistake:
        play("l5r", "add Kai", "add Kai")
    assert "=" not in mistake.value.plain


def test_the_damage_given_for_bare_hands_does_not_arm_a_samurai():
    cast = ("add Kai stance=air", "add Bo stance=void armor=0 endurance=20")
    fight = play("l5r", *cast, asks=True)
    fight.do("attack Kai Bo successes=2", ["3"])
    assert "Unarmed" in fight.do("attack Kai Bo successes=2").rolls[0].what
    assert fight["Bo"].stats["fatigue"] == 6
