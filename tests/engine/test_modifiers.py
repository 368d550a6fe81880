"""Modifiers that count only so often, that bring dice, or that fix a result."""

from fractions import Fraction

import pytest
from brewing import condition, forbid, lost, modify, skirmish
from kit import do, play, roll

STRIKE = 'attack Ash Cur bonus=0 t1="3 damage" t2="5 damage" t3="8 damage"'


def distance(outcome):
    return next(it.distance for it in outcome.events if hasattr(it, "distance"))


def harm(fight):
    [before] = lost(fight, "Cur")
    fight.do(f"{STRIKE} tier=1")
    return lost(fight, "Cur")[0] - before


USES = {
    "own-roll": ("Ash", lambda f: roll(f, f"{STRIKE} dice=3,3").total, 8, 6),
    "incoming-roll": ("Cur", lambda f: roll(f, f"{STRIKE} dice=3,3").total, 8, 6),
    "save": ("Ash", lambda f: roll(f, "save Ash dazed dice=1").total, 3, 1),
    "damage-taken": ("Cur", harm, 5, 3),
    "weakness": ("Cur", harm, 5, 3),
    "immunity": ("Cur", harm, 1, 3),
    "extra-damage": ("Ash", harm, 5, 3),
    "incoming-extra": ("Cur", harm, 5, 3),
    "forced-distance": ("Ash", lambda f: distance(f.do('hit Cur "push 3" who=Ash')), 5, 3),
    "incoming-forced": ("Cur", lambda f: distance(f.do('hit Cur "push 3" who=Ash')), 5, 3),
    "stability": ("Cur", lambda f: distance(f.do('hit Cur "push 3" who=Ash')), 1, 3),
    "speed": ("Ash", lambda f: (f["Ash"].stats["speed"], f.do("move Ash 1"))[0], 8, 6),
}


@pytest.mark.parametrize("subject", USES)
@pytest.mark.parametrize("limit", [{"uses_up": True}, {"once": "fight"}], ids=["uses-up", "once"])
def test_a_limited_modifier_counts_the_first_time_only(subject, limit):
    bearer, use, changed, plain = USES[subject]
    text = condition(modify(subject, add=2, **limit))
    fight = skirmish(text, "apply dazed Ash until=save", f"apply odd {bearer}")
    assert [use(fight), use(fight)] == [changed, plain]
    assert ("odd" in fight[bearer].conditions) is ("once" in limit)


def test_two_modifiers_that_count_once_are_spent_apart():
    melee = modify("own-roll", add=1, once="fight", when=["melee"], says="Near.")
    ranged = modify("own-roll", add=2, once="fight", when=["ranged"], says="Far.")
    fight = skirmish(condition(melee, ranged), "apply odd Ash")
    totals = [roll(fight, f"{STRIKE} {it} dice=1,1").total for it in ("melee", "ranged", "melee")]
    assert totals == [3, 4, 2]


@pytest.mark.parametrize("limit", [{"uses_up": True}, {"once": "fight"}])
def test_a_ward_can_stop_just_one_condition(limit):
    fight = skirmish(condition(forbid("gain", **limit)), "apply odd Ash")
    do(fight, "apply dazed Ash", "apply slowed Ash")
    assert fight["Ash"].conditions - {"odd"} == {"slowed"}


def test_of_modifiers_with_one_stacking_word_the_strongest_counts():
    rules = [modify("speed", add=add, stacking="haste") for add in (1, 3, -1, -2)]
    assert skirmish(condition(*rules), "apply odd Ash")["Ash"].stats["speed"] == 7


def test_a_modifier_can_grow_with_a_counter():
    text = condition(modify("speed", add=2, times="counter:battle-fury"))
    fight = skirmish(text, "apply odd Ash", 'counter Ash "Battle Fury" 2')
    assert fight["Ash"].stats["speed"] == 10


class TestExtraDice:
    BLESSED = condition(modify(["own-roll", "save"], dice="1d4"))

    def test_are_rolled_first_and_give_their_reason(self):
        outcome = skirmish(self.BLESSED, "apply odd Ash").do(f"{STRIKE} dice=4,5,5")
        assert [it.total for it in outcome.rolls] == [4, 14]
        assert "Odd (Ash)" in outcome.rolls[1].reasons[0]

    def test_can_be_taken_off(self):
        fight = skirmish(condition(modify("own-roll", dice="-1d4")), "apply odd Ash")
        assert fight.do(f"{STRIKE} dice=4,5,5").rolls[-1].total == 6

    def test_are_already_in_an_announced_total(self):
        outcome = skirmish(self.BLESSED, "apply odd Ash").do(f"{STRIKE} total=12")
        assert [(it.total, it.result) for it in outcome.rolls] == [(12, "tier 2")]

    def test_are_rolled_afresh_for_each_save(self):
        saves = ("apply dazed Ash until=save", "apply slowed Ash until=save")
        fight = skirmish(self.BLESSED, "apply odd Ash", *saves, "start order=Ash,Cur")
        assert [it.total for it in fight.do("next dice=1,2,4,2").rolls] == [1, 3, 4, 6]

    def test_are_rolled_once_for_all_targets(self):
        fight = skirmish(self.BLESSED, "apply odd Ash")
        outcome = fight.do("attack Ash Cur,Dog bonus=0 t1=1 dice=3,2,2")
        assert [it.total for it in outcome.rolls] == [3, 7, 7]

    def test_count_in_the_odds(self):
        throws = [a + b + c for a in range(1, 11) for b in range(1, 11) for c in range(1, 5)]
        odds = skirmish(self.BLESSED, "apply odd Ash").preview(STRIKE).odds
        assert odds["tier 1"] == pytest.approx(Fraction(sum(it < 12 for it in throws), 400))

    def test_of_damage_keep_their_own_type(self):
        text = condition(modify("extra-damage", dice="1d6", type="fire"))
        fight = skirmish(text, "apply odd Ash", "set Cur immunity=fire:4")
        fight.do(f"{STRIKE} tier=1 dice=6")
        assert lost(fight, "Cur") == [5]


class TestAFixedResult:
    def test_holds_whatever_the_dice_and_in_the_odds(self):
        fight = skirmish(condition(modify("incoming-roll", result="tier 3")), "apply odd Cur")
        assert {it for it, chance in fight.preview(STRIKE).odds.items() if chance} == {"tier 3"}
        assert do(fight, f"{STRIKE} dice=1,1") and lost(fight, "Cur") == [8]

    def test_can_fail_a_save(self):
        text = condition(modify("save", result="failure"))
        fight = skirmish(text, "apply odd,dazed Ash until=save", "save Ash dice=10")
        assert "dazed" in fight["Ash"].conditions

    def test_can_make_an_attack_miss(self):
        fight = play("gamma-world", "add Ana", "add Cur ac=10")
        fight.add_rules(condition(modify("own-roll", result="miss", when=["attack"])))
        fight.do("apply odd Ana")
        assert roll(fight, "attack Ana Cur bonus=0 dice=19").result == "miss"


@pytest.mark.parametrize(("size", "speed"), [("1S", 5), ("1M", 6), ("2", 6)])
def test_smaller_with_no_role_compares_the_bearer_with_its_source(size, speed):
    text = condition(modify("speed", add=-1, when=["smaller"]))
    fight = skirmish(text, f"set Ash size={size}", "apply odd Ash from=Cur")
    assert (fight["Ash"].stats["speed"], bool(fight["Ash"].card.rolls)) == (speed, speed == 5)
