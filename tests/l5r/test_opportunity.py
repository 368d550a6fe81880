"""What kept opportunity buys, before the roll and after it."""

import pytest
from kit import do, play, refused, roll, state
from l5r.dojo import SHEET, START, dojo, inflict

from saveends.basics.errors import InvalidCommand, SaveEndsError
from saveends.encounter import Encounter
from saveends.views.audience import ROOM

STRIKE = "attack Aki Bo successes=2"


def spending(ring, *lines):
    """Aki has a sword and this stance, and it is her turn."""
    armed = f"set Aki stance={ring} weapon=sword weapon-range=1 damage=4 deadliness=4"
    return dojo(armed, START, *lines)


def check(opportunity, spend, who="Aki"):
    return f"check {who} fitness tn=1 successes=1 opportunity={opportunity} spend={spend}"


def offered(fight):
    return {
        purse.who: [":".join(filter(None, (it.name, it.choice))) for it in purse.purchases]
        for purse in fight.view().purses()
    }


def tap(fight, name):
    [purse] = fight.view().purses()
    return fight.do(purse.by_name[name][0].command)


class TestNaming:
    @pytest.mark.parametrize(
        ("ring", "spend", "why"),
        [
            ("water", "dance", "buys no"),
            ("water", "inflame:Bo", "fire ring"),
            ("water", "soothe,soothe", "only once"),
            ("water", "soothe:Bo", "nothing follows"),
            ("water", "pierce", "only attacks"),
            ("water", "critical", "only strikes"),
            ("earth", "reassure", "name them"),
            ("earth", "reassure:Aki", "other than aki"),
            ("earth", "reassure:Bo,reassure:Cho", "only once"),
            ("void", "attune:void", "needs a ring"),
            ("void", "ignore:dazed", "there is none"),
        ],
    )
    def test_what_the_check_could_never_buy_is_refused_before_the_roll(self, ring, spend, why):
        assert why in refused(spending(ring), f"check Aki fitness tn=1 spend={spend}")

    def test_spends_are_bought_in_order_and_the_rest_are_reported(self):
        fight = spending("water", "set Aki strife=4 fatigue=3")
        said = str(fight.do(check(1, "step,recover,soothe")))
        assert (fight["Aki"].stats["fatigue"], fight["Aki"].stats["strife"]) == (2, 4)
        assert "No step" in said
        assert "No soothe" in said

    def test_naming_anything_stops_the_usual_critical_strike(self):
        assert len(spending("water").do(f"{STRIKE} opportunity=3 spend=pierce").rolls) == 1

    def test_a_critical_strike_that_cannot_be_had_costs_nothing(self):
        fight = spending("water", "set Aki strife=2", "set Bo stance=earth")
        fight.do(f"{STRIKE} opportunity=2 spend=critical,soothe")
        assert fight["Aki"].stats["strife"] == 0

    def test_an_inflicting_action_never_buys_a_critical_strike(self):
        assert "only strikes" in refused(dojo(), inflict("immobilized", "spend=critical"))


class TestSpends:
    def test_calm_takes_off_only_this_checks_strife_which_still_counts_for_fire(self):
        fight = spending("fire", "set Aki strife=3", "apply bleeding Aki")
        fight.do(f"{STRIKE} strife=1 opportunity=2 spend=calm,calm")
        assert (fight["Aki"].stats["strife"], fight["Aki"].stats["fatigue"]) == (3, 1)
        assert fight["Bo"].stats["fatigue"] == 5

    def test_evade_hinders_one_ranged_check(self):
        fight = spending("air", check(2, "evade"), "set Aki stance=void", "next")
        assert roll(fight, "attack Bo Aki successes=0").target == 2
        shot = "check Bo ranged tn=2 target=Aki successes=0"
        assert [roll(fight, shot).target for _ in range(2)] == [4, 2]

    def test_reassure_reaches_the_target_unless_another_is_named(self):
        fight = spending("earth", "set Bo,Cho strife=5", check(1, "reassure:Cho"))
        fight.do("guard Aki Bo successes=0 opportunity=1 spend=reassure")
        assert [fight[it].stats["strife"] for it in ("Bo", "Cho")] == [3, 3]

    def test_brace_adds_up_and_softens_one_critical_strike(self):
        fight = spending("earth", check(2, "brace,brace"), check(1, "brace"))
        said = [str(fight.do("critical Aki 4 resist=no")) for _ in range(2)]
        assert "severity 1" in said[0]
        assert "severity 4" in said[1]

    @pytest.mark.parametrize(
        ("ring", "spend", "state"),
        [("air", "evade", "evading"), ("earth", "brace", "braced"), ("fire", "menace", "menacing")],
    )
    def test_a_guard_lapses_as_its_buyers_next_turn_starts(self, ring, spend, state):
        fight = spending(ring, check(2, spend), "next", "next")
        assert state in fight["Aki"].conditions
        fight.do("next")
        assert state not in fight["Aki"].conditions

    @pytest.mark.parametrize("stance", ["void", "earth"])
    def test_no_stance_stops_inflame_or_distract(self, stance):
        fight = spending("fire", f"set Bo stance={stance}", check(2, "inflame:Bo,distract:Bo"))
        assert fight["Bo"].stats["strife"] == 2
        assert "distracted" in fight["Bo"].conditions

    def test_a_check_aimed_at_the_distracter_uses_the_distraction_up(self):
        fight = spending("fire", check(1, "distract:Bo"), "next")
        assert roll(fight, "attack Bo Aki successes=0").target == 2
        assert roll(fight, "check Bo fitness tn=2 successes=0").target == 2

    def test_distract_lapses_as_its_bearers_next_turn_ends(self):
        assert not spending("fire", check(1, "distract:Bo"), "next", "next")["Bo"].conditions

    def test_distract_raises_the_tn_to_resist_the_action_that_bought_it(self):
        line = inflict("dazed", "dice=S,S,O,-,- spend=distract")
        fight = spending("fire", "set Aki fire=3")
        assert fight.do(line).rolls[1].target == 3

    def test_press_raises_only_the_check_against_a_critical_strike(self):
        fight = spending("fire", f"{STRIKE} opportunity=2 spend=press,press")
        assert roll(fight, "check Bo fitness tn=1 successes=0").target == 1
        assert [roll(fight, "critical Bo 0 successes=0").target for _ in range(2)] == [3, 1]

    def test_press_counts_against_the_same_strikes_critical(self):
        outcome = spending("fire").do(f"{STRIKE},0 opportunity=3 spend=critical,press")
        assert outcome.rolls[1].target == 2

    def test_menace_gives_strife_for_each_attack_or_scheme(self):
        fight = spending("fire", check(2, "menace"), "next", "attack Bo Aki successes=0", "next")
        fight.do("check Cho command tn=1 action=support target=Aki successes=0")
        assert [fight[it].stats["strife"] for it in ("Bo", "Cho")] == [2, 0]

    def test_pierce_passes_no_more_armor_than_there_is_and_only_once(self):
        fight = spending("water", "set Bo armor=1", f"{STRIKE} opportunity=2 spend=pierce,pierce")
        fight.do("damage Bo 2")
        assert fight["Bo"].stats["fatigue"] == 4 + 1

    def test_step_leaves_the_turns_own_movement_whole(self):
        fight = spending("water", check(2, "step"), "move Aki 1")
        assert "movement action" in fight["Aki"].card.can
        fight.do("move Aki 1")
        assert "at most" in refused(fight, "move Aki 1")

    def test_step_is_the_one_band_of_the_prone(self):
        fight = spending("water", "apply prone Aki", check(2, "step"))
        assert "at most 1" in refused(fight, "move Aki 1")

    def test_the_immobilized_keep_the_opportunity_for_a_step(self):
        said = str(spending("water", "apply immobilized Aki").do(check(2, "step")))
        assert "cannot move" in said
        assert "2 opportunity unspent" in said

    @pytest.mark.parametrize(("rings", "tns"), [("fire fire", [2, 3]), ("air fire", [3, 3])])
    def test_attune_is_for_the_very_next_check(self, rings, tns):
        fight = dojo(check(1, "attune:fire", "Bo"))
        checks = [f"check Bo fitness tn=3 ring={ring} successes=0" for ring in rings.split()]
        assert [roll(fight, line).target for line in checks] == tns

    def test_ignore_suspends_a_condition_until_the_next_turn_ends(self):
        fight = spending("void", "apply dazed Aki until=removed")
        assert roll(fight, f"{STRIKE} opportunity=2 spend=ignore:dazed").target == 4
        assert "dazed" in fight["Aki"].conditions
        assert not any(line.condition == "dazed" for line in fight["Aki"].card.rolls)
        tns = []
        for _ in range(2):
            tns.append(do(fight, *["next"] * 3, "attack Aki Bo successes=0").rolls[0].target)
        assert tns == [2, 4]

    def test_ignored_burning_spares_the_action_that_bought_it(self):
        fight = spending(
            "void", "apply burning Aki", f"{STRIKE} opportunity=2 spend=ignore:burning"
        )
        assert fight["Aki"].stats["fatigue"] == 0

    def test_an_ignored_condition_still_runs_its_course(self):
        fight = spending("void", "apply dazed Aki", check(2, "ignore:dazed"), "next")
        assert "dazed" not in fight["Aki"].conditions

    def test_the_odds_count_what_is_named_pass_or_fail(self):
        fight = spending("fire", "set Aki fire=1")
        # One die: O or OT is kept at once, and O after any run of explosions.
        lands = fight.preview("attack Aki Bo spend=distract").lands
        assert lands["Bo: distracted"] == pytest.approx(2 / 6 + (1 / 6) * (1 / 5))


class TestAfterTheRoll:
    def test_amendments_add_up_and_undo_takes_back_one(self):
        fight = spending(
            "water", "set Aki strife=4 fatigue=3", f"{STRIKE} opportunity=2 critical=no"
        )
        fight.do("amend spend=soothe")
        before = state(fight)
        fight.do("amend spend=recover")
        assert (fight["Aki"].stats["strife"], fight["Aki"].stats["fatigue"]) == (2, 2)
        assert fight["Bo"].stats["fatigue"] == 4
        fight.undo()
        assert state(fight) == before

    def test_only_what_would_help_is_offered(self):
        fight = spending("water", "set Aki strife=4", f"{STRIKE} opportunity=2 critical=no")
        assert offered(fight) == {"Aki": ["critical", "soothe", "step"]}
        tap(fight, "soothe")
        assert offered(fight) == {"Aki": []}

    def test_a_tap_keeps_the_critical_strike_that_was_bought_by_default(self):
        fight = spending("water", "set Aki strife=4", f"{STRIKE},0 opportunity=3")
        tap(fight, "soothe")
        assert fight["Aki"].stats["strife"] == 2
        assert "lightly-wounded" in fight["Bo"].conditions

    def test_whoever_resists_is_offered_their_own(self):
        fight = spending("water", "set Bo stance=earth", "critical Bo 0 successes=0 opportunity=1")
        assert offered(fight) == {"Bo": ["brace"]}
        fight = spending("water", f"{STRIKE},0 opportunity=2,1")
        tap(fight, "attune")
        assert "attuned" in fight["Bo"].conditions

    def test_force_buys_in_the_wrong_ring(self):
        fight = spending("fire", "set Aki strife=2", f"{STRIKE} opportunity=1")
        assert "water ring" in refused(fight, "amend spend=soothe")
        fight.do("amend spend=soothe force")
        assert fight["Aki"].stats["strife"] == 0

    @pytest.mark.parametrize("ring", ["air", "earth", "fire", "water", "void"])
    def test_every_tap_buys_what_it_names_in_a_fight_that_was_saved(self, ring):
        hurt = ("set Aki,Bo strife=3 fatigue=1 armor=1", "apply burning Aki")
        saved = spending(ring, *hurt, f"{STRIKE} strife=1 opportunity=2 critical=no").to_json()
        [purse] = Encounter.from_json(saved).view().purses()
        assert len(purse.by_name) > 2
        for purchase in purse.purchases:
            said = str(Encounter.from_json(saved).do(purchase.command, table_dice="none"))
            assert f"spends {purchase.cost} opportunity on {purchase.name}" in said

    def test_a_step_with_no_check_has_nothing_to_spend(self):
        assert "no such check" in refused(dojo("damage Bo 1"), "amend spend=calm")

    def test_who_spends_goes_with_spend(self):
        with pytest.raises(InvalidCommand, match="goes with spend"):
            spending("water", STRIKE).do("amend half who=Bo")

    def test_the_room_is_offered_nothing(self):
        assert spending("water", f"{STRIKE} opportunity=1").view(ROOM).purses() == []


class TestHomebrew:
    TRIP = """
        game = "l5r"
        [spends.trip]
        says = "The target falls."
        do = "apply"
        to = "target"
        condition = "prone"
    """

    @pytest.mark.parametrize(("stance", "falls"), [("void", True), ("earth", False)])
    def test_a_new_spend_gives_no_condition_in_earth_stance(self, stance, falls):
        fight = spending("water", f"set Bo stance={stance}")
        fight.add_rules(self.TRIP)
        fight.do(f"{STRIKE} opportunity=1 spend=trip")
        assert ("prone" in fight["Bo"].conditions) is falls

    def test_an_unknown_condition_is_a_mistake(self):
        with pytest.raises(SaveEndsError, match=r"spends\.trip, condition"):
            play("l5r", f"add Aki {SHEET}").add_rules(self.TRIP.replace('"prone"', '"prne"'))
