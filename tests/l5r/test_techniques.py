"""Techniques, and unmasking."""

import pytest
from kit import refused, roll
from l5r.dojo import START, dojo

from saveends.basics.errors import InvalidCommand


def knowing(options, *lines):
    return dojo(f"ability Aki Art {options}", *lines)


class TestTechniques:
    @pytest.mark.parametrize(
        ("hit", "fatigue"),
        [
            ("3 damage", 2),
            ("3 damage plus bonus successes", 4),
            ("3 plus bonus successes physical damage; prone", 4),
            ("3 damage plus bonus successes and prone", 4),
            ("3 fatigue + bonus successes", 5),
            ("prone", 0),
        ],
    )
    def test_a_pass_lands_its_text_and_no_weapon_damage(self, hit, fatigue):
        fight = knowing(f'skill=melee tn=1 hit="{hit}"', "set Bo armor=1", "set Aki damage=9")
        said = str(fight.do("use Aki Art Bo successes=3"))
        assert fight["Bo"].stats["fatigue"] == fatigue
        assert "For the table" not in said

    @pytest.mark.parametrize(
        ("options", "tn"),
        [("", 5), ("action=scheme", 8), ("action=support", 2), ("action=support invocation", 5)],
    )
    def test_its_tn_changes_as_that_of_its_type_of_action(self, options, tn):
        hindered = ("apply dazed,silenced Aki", "set Bo stance=air")
        fight = knowing(f"skill=theology tn=2 {options}", *hindered)
        assert roll(fight, "use Aki Art Bo successes=0").target == tn

    def test_it_rolls_any_skill(self):
        fight = knowing("skill=theology tn=1", "set Aki theology=1")
        assert "Theology" in roll(fight, "use Aki Art dice=S,-,8").what

    def test_a_fight_requires_its_stance(self):
        fight = knowing("skill=melee tn=1 ring=fire")
        assert "Fire" in roll(fight, "use Aki Art Bo successes=1").what
        fight.do(START)
        assert "fire stance" in refused(fight, "use Aki Art Bo successes=1")

    def test_it_buys_no_critical_strike(self):
        fight = knowing('skill=melee tn=1 hit="1 damage"')
        assert len(fight.do("use Aki Art Bo successes=1 opportunity=2").rolls) == 1
        assert "only strikes" in refused(fight, "use Aki Art Bo spend=critical")

    def test_its_condition_lands_in_earth_stance_with_no_roll_to_resist(self):
        fight = knowing('skill=melee tn=1 hit="dazed"', "set Bo stance=earth")
        fight.do("use Aki Art Bo successes=1")
        assert "dazed" in fight["Bo"].conditions

    def test_pierce_counts_for_its_damage(self):
        fight = knowing('skill=melee tn=1 hit="3 damage"', "set Bo armor=2")
        fight.do("use Aki Art Bo successes=1 opportunity=1 spend=pierce")
        assert fight["Bo"].stats["fatigue"] == 2

    def test_only_one_that_is_not_hostile_lands_on_its_user(self):
        fight = knowing('skill=meditation tn=1 action=support hit="1 strife"')
        fight.do("use Aki Art successes=1")
        assert fight["Aki"].stats["strife"] == 1
        with pytest.raises(InvalidCommand, match="one target"):
            fight.do("use Aki Art action=attack successes=1")

    @pytest.mark.parametrize("options", ["tn=2 damage=3", "action=scheme", "skill=theology"])
    def test_options_of_a_strike_and_of_a_technique_do_not_mix(self, options):
        with pytest.raises(InvalidCommand):
            knowing(options)


class TestUnmasking:
    def test_it_takes_no_action_and_no_turn(self):
        fight = dojo(START, "strife Bo 9", "unmask Bo")
        assert (fight["Bo"].stats["strife"], fight["Bo"].conditions) == (0, frozenset())

    def test_only_the_end_of_the_scene_allows_another(self):
        fight = dojo("strife Bo 9", "unmask Bo", START, "strife Bo 9")
        assert "already unmasked" in refused(fight, "unmask Bo")
        for line in ("finish", "strife Bo 9", "unmask Bo"):
            fight.do(line)
        assert fight["Bo"].stats["strife"] == 0

    def test_it_is_on_the_card_of_the_compromised_alone(self):
        fight = dojo("strife Bo 9", "strife Cho 8")
        assert [fight[it].card.offers for it in ("Bo", "Cho")] == [["unmask"], []]
        assert "not compromised" in refused(fight, "unmask Cho")

    def test_it_ends_the_condition_however_it_came(self):
        assert not dojo("apply compromised Bo", "unmask Bo")["Bo"].conditions
