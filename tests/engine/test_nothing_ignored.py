"""Every option is used or refused, and every clause is run or shown."""

import pytest
from kit import do, play, roll

from saveends.basics.errors import InvalidCommand
from saveends.engine.state.questions import Refused


def pair(game):
    return play(game, "add Ana pc", "add Cur")


@pytest.mark.parametrize(
    ("game", "line", "word"),
    [
        ("glass-empires", "apply burning Ana amount=6", "amount"),
        ("glass-empires", "apply burning Ana type=cold", "type"),
        ("glass-empires", "panic Ana trample hd=3", "hd"),
        ("draw-steel", "apply bleeding Ana amount=3", "amount"),
        ("draw-steel", "attack Ana Cur test=might bonus=2", "bonus"),
        ("draw-steel", "attack Ana Cur roll=no t1=2 t2=5", "t2"),
        ("draw-steel", "attack Ana Cur per=target", "per"),
        ("draw-steel", "free-strike Ana Cur t2=9", "t2"),
        ("draw-steel", "free-strike Cur Ana edges=1", "edges"),
        ("draw-steel", "ability Ana Zap targets=Cur", "targets"),
        ("draw-steel", "undo total=4", "total"),
        ("gamma-world", "apply dazed Ana type=fire", "type"),
        ("gamma-world", "attack Ana Cur crit dice=5", "crit"),
        ("l5r", "apply dazed Ana ring=fire", "ring"),
        ("l5r", "apply burning Ana amount=2", "amount"),
        ("l5r", "apply dazed Ana tn=2", "tn"),
        ("l5r", "critical Ana 4 resist=no keep=1", "keep"),
        ("l5r", "inflict Ana Cur prone how=trip item=sand", "item"),
    ],
)
def test_an_option_that_nothing_would_read_is_refused(game, line, word):
    with pytest.raises(InvalidCommand, match=f"^{word}= would do nothing"):
        pair(game).do(line)


@pytest.mark.parametrize(
    "line",
    ["attack Ana Cur melee reach=ranged", "check Ana might choose=grab:yes,grab:no"],
)
def test_two_values_for_one_option_are_refused(line):
    with pytest.raises(InvalidCommand, match=r"not both|twice"):
        pair("draw-steel").do(line)


@pytest.mark.parametrize(
    ("game", "line"),
    [
        ("draw-steel", "damage Ana 5 type=fier"),
        ("gamma-world", "apply ongoing Ana amount=5 type=fier"),
        ("glass-empires", "damage Ana 5 type=fier"),
        ("glass-empires", "attack Ana Cur type=fier"),
        ("glass-empires", "set Ana resistance=fier"),
    ],
)
def test_a_slip_for_a_type_of_damage_gets_a_suggestion(game, line):
    with pytest.raises(InvalidCommand, match='Did you mean "fire"'):
        pair(game).do(line)


def test_a_type_that_the_game_lacks_takes_force_unless_the_game_leaves_types_open():
    assert "5 void damage" in str(pair("draw-steel").do("damage Ana 5 type=void force"))
    assert "5 void damage" in str(pair("glass-empires").do("damage Ana 5 type=void"))


def test_a_number_and_a_word_are_not_damage_unless_the_word_is_a_type():
    fight = pair("glass-empires")
    assert "table to apply: Cur: 10 feet" in str(fight.do('hit Cur "10 feet" who=Ana'))
    assert fight["Cur"].stats["damage-taken"] == 0


def test_a_rehearsal_complains_of_what_doing_it_would():
    with pytest.raises(InvalidCommand, match="Too many dice"):
        pair("draw-steel").rehearse("damage Ana 3 dice=4")


@pytest.mark.parametrize("verb", ["next", "end", "turn Cur"])
def test_a_turn_passes_though_a_save_was_announced_and_none_was_due(verb):
    fight = pair("draw-steel")
    assert "No save was due" in str(do(fight, "start order=Ana,Cur", f"{verb} saved=no"))
    assert fight.turn != "Ana"


def test_one_announced_save_too_many_is_still_a_mistake():
    with pytest.raises(InvalidCommand, match="saved=no"):
        do(pair("draw-steel"), "start order=Ana,Cur", "apply dazed Ana", "next saved=yes,no")


def test_the_zero_on_a_d10_is_ten_and_no_other_die_has_one():
    assert roll(pair("draw-steel"), "check Ana might dice=0,3").total == 13
    with pytest.raises(InvalidCommand, match="no face"):
        pair("gamma-world").do("check Ana stealth dice=0")


def test_a_check_with_nothing_to_reach_has_its_total_for_a_result():
    made = roll(pair("gamma-world"), "check Ana stealth bonus=2 dice=11")
    assert (made.result, str(made)) == ("13", "Ana, Stealth check: [11] + 2 = 13.")


@pytest.mark.parametrize(
    ("game", "sheet", "text", "taken"),
    [
        ("draw-steel", "immunity=all:3", "5 damage + 2 damage", 4),
        ("draw-steel", "immunity=all:3", "2 fire damage; 5 cold damage", 4),
        ("draw-steel", "weakness=all:3", "2 fire damage; 5 cold damage", 10),
        ("draw-steel", "immunity=fire:5,fire:2", "10 fire damage", 5),
        ("gamma-world", "resist=all:3", "5 damage plus 2 fire damage", 4),
        ("gamma-world", "resist=fire:2,fire:5", "10 fire damage", 5),
        ("l5r", "armor=3", "5 damage; 2 physical damage", 4),
    ],
)
def test_one_blow_meets_the_highest_defense_once(game, sheet, text, taken):
    fight = pair(game)
    do(fight, f"set Cur {sheet}", f'hit Cur "{text}" who=Ana')
    stats = fight["Cur"].stats
    assert stats.get("damage-taken", stats.get("fatigue")) == taken


@pytest.mark.parametrize("game", ["draw-steel", "gamma-world", "glass-empires"])
def test_what_follows_damage_and_cannot_be_read_does_not_cost_the_damage(game):
    fight = play(game, "add Ana pc", "add Cur", table_dice="none")
    said = fight.do('hit Cur "7 damage, and the target smells of tar" who=Ana')
    assert fight["Cur"].stats["damage-taken"] == 7
    assert "to apply: Cur: the target smells of tar" in str(said)


@pytest.mark.parametrize(
    "text", ["7 damage, or 9 if it is prone", "7 damage, and the target takes 9 instead if prone"]
)
def test_damage_that_the_rest_of_its_clause_may_change_is_left_to_the_table(text):
    fight = pair("gamma-world")
    assert text in str(fight.do(f'hit Cur "{text}" who=Ana'))
    assert fight["Cur"].stats["damage-taken"] == 0


def test_a_power_is_timed_on_the_monster_that_it_names():
    fight = pair("gamma-world")
    text = "3 damage, and the cur howls, and the target is slowed until the start of the mangy cur's next turn"
    assert "to apply: Ana: the cur howls" in str(fight.do(f'hit Ana "{text}" who=Cur'))
    assert list(map(str, fight["Ana"].chips)) == ["slowed (until the start of Cur's next turn)"]


def test_each_clause_for_one_target_has_a_pick_of_its_own():
    fight = play("draw-steel", "add Ana pc", "add Bo pc", "add Cur")
    fight.do('hit Ana,Bo "one target is dazed; one target is prone" who=Cur')
    assert [fight[it].conditions for it in ("Ana", "Bo")] == [{"dazed"}, {"prone"}]


@pytest.mark.parametrize(
    ("line", "stats"),
    [
        ("set Ana max-stamina=20", (20, 20, 8)),
        ("set Ana stamina=45", (45, 45, 8)),
        ("set Ana stamina=45 max-stamina=40", (40, 40, 8)),
        ("set Ana max-recoveries=6", (30, 30, 6)),
    ],
)
def test_nothing_stays_above_its_maximum(line, stats):
    now = play("draw-steel", "add Ana pc stamina=30 recoveries=8", line)["Ana"].stats
    assert (now["stamina"], now["max-stamina"], now["recoveries"]) == stats


def test_a_heros_cost_is_shown_and_never_taken_from_malice():
    fight = pair("draw-steel")
    do(fight, "ability Ana Ram cost=3 t2=5", "start order=Ana,Cur", "malice 1")
    assert "Ana pays 3" in str(fight.do("use Ana Ram Cur tier=2"))
    assert fight.status["Malice"] == "1"
    assert "Malice" not in str(fight["Ana"].card.abilities["Ram"])


class TestAidAttack:
    @pytest.fixture
    def fight(self):
        lines = ("add Ana pc", "add Bo pc", "add Cur stamina=90", "damage Cur 40")
        return play("draw-steel", *lines, "start order=Ana,Bo,Cur", "aid Ana Cur")

    def test_heals_nobody_and_gives_one_roll_of_an_ally_an_edge(self, fight):
        assert fight["Cur"].stats["stamina"] == 50
        lines = [f"attack {who} Cur granted dice=5,5" for who in ("Ana", "Bo", "Bo")]
        assert [roll(fight, line).total for line in lines] == [10, 12, 10]

    def test_lapses_as_the_aiders_next_turn_starts(self, fight):
        do(fight, "next", "next", "next")
        assert not fight["Cur"].chips

    def test_is_not_for_an_ally(self, fight):
        with pytest.raises(Refused, match="enemy"):
            do(fight, "next", "aid Bo Ana")


class TestAnL5RMinion:
    def test_takes_a_critical_strike_as_fatigue_with_no_check_and_past_armor(self):
        fight = play("l5r", "add Goon minion endurance=10 armor=3", "critical Goon 7")
        assert (fight["Goon"].stats["fatigue"], fight["Goon"].chips) == (7, [])

    @pytest.mark.parametrize("line", ["critical Goon 11", "down Goon"])
    def test_that_is_out_is_incapacitated(self, line):
        goon = play("l5r", "add Goon minion endurance=10", line)["Goon"]
        assert (goon.dead, goon.conditions) == (True, {"incapacitated"})
