"""Who goes when, and what a turn holds."""

from kit import do, play, refused


def camp(*lines):
    cast = ("add Wolf hd=1", "add Isa kind=pc", "add Rat", "add Jun kind=pc")
    return play("glass-empires", *cast, "set Wolf,Isa,Rat,Jun immune=panicked", *lines)


def a_round(fight):
    names, number = [], fight.round
    while fight.round == number:
        names.append(fight.turn)
        fight.do("next")
    return names


def test_the_pcs_go_before_the_npcs_with_no_roll():
    assert a_round(camp("start", "next")) == ["Isa", "Jun", "Wolf", "Rat"]


def test_the_pcs_go_in_any_order():
    assert a_round(camp("start", "turn Jun")) == ["Jun", "Isa", "Wolf", "Rat"]


def test_nobody_goes_twice():
    fight = camp("start", "next", "act Isa action", "turn Jun")
    assert "no turn left" in refused(fight, "turn Isa")


def test_an_npc_waits_for_every_pc():
    fight = camp("start order=Isa,Jun")
    assert "pcs go first" in refused(fight, "turn Rat")
    do(fight, "next", "turn Rat")
    assert fight.turn == "Rat"


def test_a_pc_who_arrives_late_goes_with_the_pcs():
    assert a_round(camp("start", "next", "add Kit kind=pc")) == ["Isa", "Jun", "Kit", "Wolf", "Rat"]


def test_the_table_may_set_or_announce_an_order_of_its_own():
    assert a_round(camp("start order=Rat")) == ["Rat", "Isa", "Jun", "Wolf"]
    assert a_round(camp("init Wolf=9 Jun=4", "start")) == ["Wolf", "Jun", "Isa", "Rat"]


def test_only_the_ambushers_act_in_a_surprise_round():
    fight = camp("start surprised=Isa,Jun", "next")
    assert "surprised" in refused(fight, "act Isa free")
    assert a_round(fight) == ["Wolf", "Rat"]
    assert a_round(fight) == ["Isa", "Jun", "Wolf", "Rat"]


def test_a_round_is_ten_seconds():
    fight = camp("start", "next", "apply prone Rat until=20s")
    a_round(fight)
    assert "prone" in fight["Rat"].conditions
    a_round(fight)
    assert not fight["Rat"].conditions


def test_a_turn_holds_two_actions_and_any_free_ones():
    fight = camp("start", "next", "move Isa 25", "move Isa 25", "act Isa free", "check Isa total=8")
    assert "no action left" in refused(fight, "act Isa action")


def test_only_one_action_a_turn_takes_a_save():
    fight = camp("start", "next", "attack Isa Rat total=3")
    for second in ("attack Isa Rat", "grapple Isa Rat", "shove Isa Rat", "act Isa save-action"):
        assert "only one action" in refused(fight, second)
    assert fight["Isa"].card.can == ["action", "free action"]


def test_a_full_turn_action_needs_and_takes_the_whole_turn():
    assert "full turn" in refused(camp("start", "next", "act Isa action"), "act Isa full-turn")
    assert "full-turn" in refused(camp("start", "next", "act Isa full-turn"), "move Isa 5")


def test_a_kill_gives_the_action_back():
    fight = camp("start", "next", "attack Isa Wolf damage=5 total=8", "attack Isa Rat total=3")
    assert fight["Isa"].card.can == ["action", "free action"]
    assert "save action" in camp("start", "next", "hit Wolf 5")["Isa"].card.can


def test_dropping_someone_is_not_a_kill():
    fight = camp("start", "next", "attack Isa Wolf damage=4 total=8")
    assert "only one action" in refused(fight, "attack Isa Rat")


def test_a_first_turn_that_began_with_a_save_is_not_given_back():
    fight = camp("apply burning Isa", "start", "next saved=yes", "turn Jun")
    assert "no turn left" in refused(fight, "turn Isa")
