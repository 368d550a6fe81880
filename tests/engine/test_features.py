"""The commands for dice, counters, levels, effects and traits, and changing a blow that landed."""

import pytest
from brewing import aura, condition, feature, forbid, lost, modify, react, skirmish
from kit import do, play, refused, roll
from mayhem import every_game

from saveends.basics.errors import InvalidCommand, LimitExceeded

SWEEP = 'attack Cur Ash,Bo bonus=0 t1="4 damage" t2="6 damage; M < 1 slowed" t3="8 damage"'


class TestRoll:
    @every_game
    def test_puts_plain_dice_into_the_log(self, game):
        assert roll(play(game), "roll 1d3+1 dice=3").total == 4

    def test_is_the_engines_where_the_table_rolls_only_for_heroes(self):
        assert 2 <= roll(play("draw-steel", table_dice="pcs"), "roll 1d3+1").total <= 4

    @pytest.mark.parametrize(("amount", "error"), [("7", "no dice"), ("101d6", "limit")])
    def test_needs_dice_within_the_limits(self, amount, error):
        with pytest.raises(InvalidCommand, match=error):
            play("draw-steel").do(f"roll {amount}")


class TestACounter:
    @every_game
    def test_is_raised_lowered_and_set(self, game):
        fight = play(game, "add Ana")
        lines = (f"counter Ana fury {it}" for it in ("+2", "-1", "3"))
        assert [fight.do(it) and fight["Ana"].stats["fury"] for it in lines] == [2, 1, 3]

    def test_does_not_go_below_nothing(self):
        assert "fury" in refused(skirmish("", "counter Ash fury 1"), "counter Ash fury -2")

    @pytest.mark.parametrize("name", ["stamina", "speed", "dazed"])
    def test_cannot_take_the_name_of_a_stat_or_a_condition(self, name):
        with pytest.raises(InvalidCommand, match="no counter"):
            skirmish("", f"counter Ash {name} 1")

    def test_keeps_to_the_limit_on_numbers(self):
        with pytest.raises(LimitExceeded):
            skirmish("", "counter Ash fury 1000000", "counter Ash fury +1")

    def test_sets_off_a_threshold(self):
        text = condition(react("changed", "die", when=["at-least:rot:3"]))
        assert skirmish(text, "apply odd Cur", "counter Cur rot +3")["Cur"].dead


class TestLevels:
    WEARY = condition(
        modify("speed", add=-1, times="amount"),
        forbid("move", when=["at-least:odd:4"]),
        repeat="stack",
        levels=4,
    )

    def test_add_up_to_the_highest_and_are_in_the_stats(self):
        fight = skirmish(self.WEARY, "apply odd Ash", "apply odd Ash amount=2")
        assert (fight["Ash"].stats["odd"], fight["Ash"].stats["speed"]) == (3, 3)
        assert fight.do("apply odd Ash amount=9") and fight["Ash"].stats["odd"] == 4
        assert "odd" in refused(fight, "move Ash 1")

    def test_are_set_by_edit_and_end_at_nothing(self):
        fight = skirmish(self.WEARY, "apply odd Ash amount=3", "edit odd Ash amount=1")
        assert fight["Ash"].stats["odd"] == 1
        assert fight.do("edit odd Ash amount=0") and fight["Ash"].conditions == set()

    def test_are_not_gained_none_at_a_time(self):
        with pytest.raises(InvalidCommand, match="one level or more"):
            skirmish(self.WEARY, "apply odd Ash amount=0")

    def test_take_the_latest_duration_that_was_stated(self):
        fight = skirmish(self.WEARY, "apply odd Ash", "apply odd Ash until=save", "apply odd Ash")
        assert fight.do("save Ash saved=yes") and fight["Ash"].conditions == set()

    def test_can_count_down(self):
        text = condition(react("turn-end", "lower"), repeat="stack")
        fight = skirmish(text, "apply odd Ash amount=2", "start order=Ash,Cur", "next")
        assert fight["Ash"].stats["odd"] == 1


def test_a_mark_moves_with_its_source_and_leaves_the_marks_of_others():
    marks = ("apply odd Cur from=Ash", "apply odd Bo from=Dog", "apply odd Dog from=Ash")
    fight = skirmish(condition(repeat="move"), *marks)
    assert [it.name for it in fight if it.conditions] == ["Bo", "Dog"]


class TestAnEffect:
    def test_runs_for_as_long_as_is_stated(self):
        fight = skirmish("", "start order=Ash,Cur", 'effect Ash "-2 to speed" until=eot')
        assert fight["Ash"].stats["speed"] == 4
        assert fight.do("next") and fight["Ash"].stats["speed"] == 6

    def test_can_be_several_conditions(self):
        fight = skirmish("", 'effect Ash "slowed and weakened (save ends)"')
        assert fight["Ash"].conditions == {"slowed", "weakened"}

    def test_that_cannot_be_read_is_an_error_that_offers_a_tag(self):
        with pytest.raises(InvalidCommand, match="tag"):
            skirmish("", 'effect Ash "smells of cheese"')

    def test_keeps_to_the_limit_on_effects(self):
        with pytest.raises(LimitExceeded, match="effects on a creature"):
            skirmish("", *(f'effect Ash "+{n} to speed"' for n in range(1, 102)))


class TestATrait:
    def test_outlasts_death_and_the_fight(self):
        fight = skirmish(feature("Limp", modify("speed", add=-1)), 'trait Cur Limp "It is so."')
        do(fight, "start order=Ash", "damage Cur 99", "finish", "revive Cur")
        assert fight["Cur"].stats["speed"] == 5

    def test_that_cannot_be_read_is_the_tables(self):
        said = str(skirmish("").do('trait Cur Vain "It admires its reflection."'))
        assert "For the table" in said
        assert "admires its reflection" in said


class TestAnAmendment:
    @pytest.mark.parametrize(
        ("change", "losses"),
        [
            ("half", [3, 3]),
            ("Bo half", [6, 3]),
            ("Ash extra=3", [9, 6]),
            ("Bo banes=1", [6, 4]),
            ("edges=2", [8, 8]),
            ("bonus=-2", [4, 4]),
        ],
    )
    def test_takes_the_action_again_on_the_same_dice(self, change, losses):
        fight = skirmish("", f"{SWEEP} dice=6,6", f"amend {change}")
        assert lost(fight, "Ash", "Bo") == losses

    def test_can_lower_a_potency(self):
        fight = skirmish("", f"{SWEEP} dice=6,6", "amend Bo potency=-1")
        assert [it.name for it in fight if it.conditions] == ["Ash"]

    def test_is_one_step_of_history(self):
        fight = skirmish("", f"{SWEEP} dice=6,6", "amend Ash half", "amend Bo half")
        undone = [fight.do("undo") and lost(fight, "Ash", "Bo") for _ in range(3)]
        assert undone == [[3, 6], [6, 6], [0, 0]]

    def test_does_not_use_a_single_use_modifier_twice_or_lose_it(self):
        text = condition(modify("extra-damage", add=2, uses_up=True))
        fight = skirmish(text, "apply odd Cur", f"{SWEEP} dice=6,6", "amend Bo half")
        assert (lost(fight, "Ash", "Bo"), fight["Cur"].conditions) == ([8, 4], set())


def test_an_option_that_can_differ_by_target_takes_a_list():
    outcome = skirmish("").do(f"{SWEEP} edges=1,0 half=no,yes dice=5,5")
    assert [it.total for it in outcome.rolls] == [12, 10]
    assert "Bo takes 2 damage" in str(outcome)


class TestAReaction:
    SOFTEN = react("answer", "amend", to="affected", rules=[modify("damage-taken", scale=0.5)])
    DUCK = "ability Ash Duck action=triggered roll=no"

    def fight(self, *lines):
        return skirmish(feature("Duck", self.SOFTEN), self.DUCK, "start order=Cur,Ash", *lines)

    def test_amends_the_action_and_is_spent(self):
        fight = self.fight(f"{SWEEP} dice=6,6", "react Ash Duck")
        assert lost(fight, "Ash", "Bo") == [3, 6]
        fight.do("hit Ash 2 force")
        assert "triggered" in refused(fight, "react Ash Duck")

    def test_whose_trigger_is_not_met_is_refused(self):
        assert "duck" in refused(self.fight("hit Bo 2"), "react Ash Duck")


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("enter Ash ", ["Reek"]),
        ("trait Bo ", ["Reek"]),
        ("reading Bo ", ["Reek", "Bite", "Duck"]),
        ("react Bo ", ["Duck"]),
        ("counter Bo ", ["rage"]),
        ("resolve Bo Re", ["Reek"]),
    ],
)
def test_completion_offers_what_a_creature_has(line, offered):
    splash = react("damaged", "lose", to="named", amount=1)
    fight = skirmish(
        feature("Reek", aura(modify("speed", add=-1)), splash),
        *('trait Bo Reek "It is so."', "ability Bo Bite t1=1", "counter Bo rage 1"),
        *("ability Bo Duck action=triggered", "damage Bo 1"),
    )
    assert [it.text for it in fight.complete(line)] == offered
