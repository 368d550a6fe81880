"""What a report says that a fight costs, and what a comparison says that it tried."""

import json
from collections import Counter
from pathlib import Path
from random import Random

import pytest
from kit import play
from typer.testing import CliRunner

from saveends.analysis.reports import Compared, Cost, Estimate
from saveends.basics.errors import InvalidCommand
from saveends.cli.main import app
from saveends.games import game_names
from saveends.script import Script
from saveends.simulation import Variant, compare, simulate
from saveends.simulation.arena import Arena, Setup
from saveends.simulation.batches import Versions
from saveends.store import Store

FIGHTS = Path(__file__).parents[2] / "benchmarks" / "fights"
BRAWL = (
    "add Ana pc hp=20 ac=12",
    "add Cur count=2 hp=10 ac=12",
    "ability Cur1,Cur2 Jab bonus=2 hit=3",
    'ability Ana Zap bonus=2 hit="3; dazed (save ends)"',
)
HOUSE = """
[dazed]
[[dazed.rules]]
kind = "modify"
on = "own-roll"
add = -1
says = "It takes 1 off its rolls."
[[dazed.rules]]
kind = "forbid"
on = "heal"
says = "It cannot be healed."
"""


def set_up(game):
    script = Script(FIGHTS / f"{game}.fight", seed=1)
    list(script.play())
    return script.fight


def scripted(**turns):
    """A policy in which each creature gives the same commands every turn."""
    return lambda fight, creature, foes, random: turns.get(creature.name, [])


def outcome(fight, **turns):
    return simulate(fight, 3, seed=1, jobs=1, policy=scripted(**turns))


def test_a_cost_is_how_much_lower_a_pool_ends_and_overkill_is_no_part_of_it():
    fight = play(
        "draw-steel",
        "add Ana pc stamina=30 recoveries=4",
        "add Bo pc stamina=10 max-stamina=18",
        "add Cur stamina=12",
        "start order=Cur,Ana",
    )
    report = outcome(fight, Cur=["damage Ana 14"], Ana=["recovery Ana", "damage Cur 99"])
    assert report.costs["Ana"] == {"Stamina": Cost(4, 30, 30), "Recoveries": Cost(1, 4, 4)}
    assert report.costs["Bo"] == {"Stamina": Cost(0, 10, 18)}
    assert report.sides["heroes"].costs["Stamina"] == Cost(4, 40, 48)
    assert report.sides["foes"].costs == {"Stamina": Cost(12, 12, 12)}
    assert "Stamina   4.0 of 30   Recoveries   1.0 of 4" in str(report)


def test_a_pool_that_counts_up_costs_what_is_added_to_it():
    fight = play(
        "l5r", "add Ana pc endurance=10 fatigue=2", "add Cur endurance=4", "start order=Cur,Ana"
    )
    report = outcome(fight, Cur=["set Ana fatigue=5"], Ana=["set Cur fatigue=9"])
    assert report.costs["Ana"] == {"Fatigue": Cost(3, 8, 10)}
    assert (report.drops["Cur"], report.deaths["Cur"]) == (1, 0)


def test_dropping_is_told_from_dying_and_the_dead_do_not_die_again():
    fight = play(
        "gamma-world",
        "add Ana pc hp=20",
        "add Hero pc count=3 hp=20",
        "add Cur hp=9",
        "start order=Cur,Ana",
        "damage Hero2 20",
        "damage Hero3 99",
    )
    report = outcome(fight, Cur=["damage Hero1 20", "damage Hero2 99"], Ana=["damage Cur 9"])
    heroes = report.sides["heroes"]
    assert [report.drops[f"Hero{n}"] for n in (1, 2, 3)] == [1, 1, 0]
    assert [report.deaths[f"Hero{n}"] for n in (1, 2, 3)] == [0, 1, 0]
    assert (heroes.members, heroes.already_down) == (["Ana", "Hero1", "Hero2"], ["Hero2"])
    assert (heroes.anyone_drops, heroes.anyone_dies) == (1, 1)


@pytest.mark.parametrize("game", game_names())
def test_every_game_says_what_a_fight_costs_each_side(game):
    report = simulate(set_up(game), 4, seed=1, jobs=1)
    for side in report.sides.values():
        pool, cost = next(iter(side.costs.items()))
        assert 0 < cost.lost <= cost.had
        assert cost.lost == pytest.approx(sum(report.costs[it][pool].lost for it in side.members))
        assert side.anyone_dies <= side.anyone_drops >= max(map(report.drops.get, side.members))


def test_a_condition_that_never_came_up_is_said_to_be_untried_and_given_no_worth():
    fight = play("gamma-world", *BRAWL)
    after = Variant(fight)
    after.without("blind")
    both = compare(fight, after, 20, seed=1, jobs=1)
    assert (both.is_untried, [it.came_up for it in both.conditions]) == (True, [0])
    assert "Blinded never came up in 20 fights" in str(both)
    assert "+0.0%" not in str(both)


def test_a_comparison_names_the_rules_of_a_homebrew_file_that_never_fired():
    fight = play("gamma-world", *BRAWL)
    after = Variant(fight)
    after.add_rules(HOUSE)
    both = compare(fight, after, 10, seed=1, jobs=1)
    assert both.conditions == [
        Compared("dazed", 10, ["It takes 1 off its rolls."], ["It cannot be healed."])
    ]
    assert "never fired:\n    It cannot be healed." in str(both)


def test_a_rule_that_only_forbids_has_fired_though_no_event_tells_of_it():
    fight = play("gamma-world", *BRAWL)
    after = Variant(fight)
    after.add_rules(HOUSE)
    policy = scripted(Ana=["apply dazed Cur1", "heal Cur1 1", "damage Cur1,Cur2 99"])
    (dazed,) = compare(fight, after, 1, jobs=1, policy=policy).conditions
    assert "It cannot be healed." in dazed.fired


@pytest.mark.parametrize("game", game_names())
def test_watching_changes_no_fight_and_sees_the_rules_that_apply(game):
    fight = set_up(game)
    plain = simulate(fight, 5, seed=2, jobs=1)
    after = Variant(fight)
    gone = {after.without(name) for name in plain.uptime}
    both = compare(fight, after, 5, seed=2, jobs=1)
    assert (both.before, {it.condition for it in both.conditions}) == (plain, gone)
    assert all(it.came_up for it in both.conditions)
    assert any(it.fired for it in both.conditions)
    assert gone.isdisjoint(both.after.uptime)


def test_a_condition_whose_rules_never_fire_is_untried_too():
    fight = play("gamma-world", *BRAWL)
    fight.add_rules(
        '[damp]\nsummary = "Wet."\nrules = [{kind="forbid", on="heal", says="No cure."}]'
    )
    fight.do("apply damp Cur1 until=removed")
    after = Variant(fight)
    after.without("damp")
    both = compare(fight, after, 5, seed=1, jobs=1)
    assert (both.is_untried, both.conditions) == (True, [Compared("damp", 5, [], ["No cure."])])


def test_rules_for_everyone_and_for_a_trait_are_watched_too():
    fight = play("gamma-world", *BRAWL)
    after = Variant(fight)
    after.add_rules(
        """
        [everyone]
        rules = [
            {kind = "modify", on = "damage-taken", add = 1, says = "All blows bite."},
            {kind = "modify", on = "speed", add = -1, says = "All are slow."},
        ]
        [thick-hide]
        feature = "Thick Hide"
        rules = [{kind = "modify", on = "damage-taken", add = -1, says = "It shrugs."}]
        """
    )
    assert compare(fight, after, 3, seed=1, jobs=1).conditions == [
        Compared("everyone", 3, ["All blows bite."], ["All are slow."]),
        Compared("Thick Hide", 0, [], ["It shrugs."]),
    ]


def test_nothing_is_watched_unless_the_rules_differ():
    fight = play("gamma-world", *BRAWL)
    more = Variant(fight)
    more.one_more("Cur")
    for fights in ([fight], [fight, more]):
        assert {type(it) for it in Versions([Setup.of(it, None) for it in fights]).arenas} == {
            Arena
        }


def test_the_interval_has_a_width_when_no_pair_differed():
    fight = play("gamma-world", *BRAWL)
    both = compare(fight, fight, 50, seed=1, jobs=1)
    for same in (both.win_rates["heroes"], both.mean_rounds):
        assert (same.value, same.low, same.high) == pytest.approx((0, -0.053, 0.053), abs=0.001)
    assert "No pair of fights ended differently" in str(both)


@pytest.mark.parametrize(("gain", "loss"), [(0.01, 0), (0.03, 0.01), (0.3, 0.2), (0.95, 0)])
def test_the_interval_of_a_difference_holds_the_truth_about_95_times_in_100(gain, loss):
    random, held = Random(1), 0
    for _ in range(400):
        pairs = Counter(random.choices((1, -1, 0), (gain, loss, 1 - gain - loss), k=100))
        found = Estimate.difference(pairs, most=1)
        assert -1 <= found.low <= found.value <= found.high <= 1
        held += found.low <= gain - loss <= found.high
    assert held >= 0.92 * 400


@pytest.mark.parametrize("game", game_names())
def test_one_more_is_an_unhurt_twin_and_the_fight_itself_is_left_alone(game):
    fight = set_up(game)
    model = list(fight)[-1]
    fresh = model.as_block()
    fight.do("start")
    fight.do(f"damage {model.name} 5")
    before, more = fight.snapshot(), Variant(fight)
    more.one_more(model.name)
    twin = list(more)[-1].as_block()
    assert (len(more), fight.snapshot()) == (len(fight) + 1, before)
    assert (twin.fields, twin.abilities) == (fresh.fields, fresh.abilities)


def test_one_more_minion_joins_its_squad_unless_that_is_full():
    more = Variant(play("draw-steel", "add Rat minion count=7 stamina=3"))
    assert [more.one_more("rat"), more.one_more("rat")] == ["Rat", "Rat"]
    assert more["Rat1"].sheet["group"] == more["Rat8"].sheet["group"] != more["Rat9"].sheet["group"]


def test_one_fewer_takes_the_last_that_is_alive_or_the_one_that_is_named():
    fewer = Variant(play("gamma-world", "add Cur count=4 hp=5", "damage Cur4 9"))
    assert [fewer.one_fewer("cu"), fewer.one_fewer("Cur1")] == ["Cur", "Cur1"]
    assert [it.name for it in fewer] == ["Cur2", "Cur4"]
    with pytest.raises(InvalidCommand, match='Did you mean "Cur"'):
        fewer.one_more("Cut")


def run(*words):
    return CliRunner().invoke(app, ["simulate", *words, "--runs", "60", "--seed", "1", "--jobs=1"])


def test_the_command_line_tries_a_saved_fight_with_a_monster_from_the_library(tmp_path):
    with Store(tmp_path) as store:
        saved = store.add(play("gamma-world", *BRAWL, "set Ana hp=40"), "The ditch")
        brute = play("gamma-world", "add Ogre hp=90 ac=12", "ability Ogre Club bonus=9 hit=9")
        saved.library.keep([brute["Ogre"].as_block()])
        before = saved.snapshot()
    found = json.loads(run("ditch", "--more", "ogr", "--json", "--data", str(tmp_path)).output)
    assert found["variant"]["sides"]["foes"]["members"] == ["Cur1", "Cur2", "Ogre1"]
    assert found["difference"]["win-rates"]["heroes"]["high"] < 0
    assert (
        "With one fewer Cur: 60 fights" in run("ditch", "--fewer=cur", f"--data={tmp_path}").output
    )
    with Store(tmp_path) as store:
        assert store.open("The ditch").snapshot() == before


def test_a_name_that_is_neither_a_file_nor_a_saved_fight_is_said_to_be_neither(tmp_path):
    done = run("ditch", "--data", str(tmp_path))
    assert (done.exit_code, 'no file "ditch". Unknown fight' in done.output) == (1, True)


def test_a_rule_that_suspends_a_condition_counts_as_fired():
    script = Script(FIGHTS / "l5r.fight", seed=1)
    list(script.play())
    fight = script.fight
    name = next(iter(fight)).name
    fight.do(f'apply dazed "{name}" until=encounter')
    fight.do(f'apply ignoring "{name}" type=dazed until=encounter force')
    after = Variant(fight)
    after.without("ignoring")
    [tried] = compare(fight, after, 10, seed=1, jobs=1).conditions
    assert tried.fired and not tried.never_fired
