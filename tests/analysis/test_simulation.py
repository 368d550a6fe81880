import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from kit import play
from typer.testing import CliRunner

from saveends.basics.errors import InvalidCommand
from saveends.cli.main import app
from saveends.games import game_names
from saveends.notation.parse import spell
from saveends.script import Script
from saveends.simulation import compare, replay, simulate

FIGHTS = Path(__file__).parents[2] / "benchmarks" / "fights"
DUEL = ("add Ana pc stamina=20 might=2 agility=0", "add Cur stamina=20 free-strike=5 size=1M")


def set_up(game):
    script = Script(FIGHTS / f"{game}.fight", seed=1)
    list(script.play())
    return script.fight


def first_moves(fight, count=2):
    return [spell(it).split(" dice=")[0] for it in replay(fight, seed=1)[0][:count]]


@pytest.mark.parametrize("game", game_names())
@pytest.mark.parametrize("run", range(6))
def test_a_simulated_fight_replayed_with_the_same_dice_ends_in_the_same_state(game, run):
    fight = set_up(game)
    fight.table_dice = "all"
    commands, ended = replay(fight, seed=9, run=run)
    for command in commands:
        fight.do(command)
    assert (fight.snapshot(), len(commands) > 8) == (ended, True)


def test_one_seed_gives_one_report_however_the_work_is_shared(monkeypatch):
    monkeypatch.setattr("saveends.simulation.runs._TURNS_IN_A_BATCH", 400)
    fight = set_up("gamma-world")
    alone = simulate(fight, 45, seed=3, jobs=1)
    with ThreadPoolExecutor(3) as threads:
        assert (
            alone
            == simulate(fight, 45, seed=3, jobs=2)
            == simulate(fight, 45, seed=3, executor=threads)
        )
    assert alone.turns != simulate(fight, 45, seed=4, jobs=1).turns
    assert sum(alone.wins.values()) + alone.draws == sum(alone.rounds.values()) == 45


def test_an_even_fight_is_won_half_the_time_and_the_interval_says_so():
    fight = play(
        "gamma-world",
        "add Ana side=red hp=20 ac=12",
        "add Cur side=blue hp=20 ac=12",
        "ability Ana,Cur Jab bonus=2 hit=1d8",
    )
    report = simulate(fight, 400, seed=1, jobs=1)
    rate = report.win_rates["red"]
    assert (rate.low < 0.5 < rate.high, rate.high - rate.low) == (
        True,
        pytest.approx(0.097, abs=0.002),
    )
    assert report.drops["Ana"] == report.wins["blue"] / 400


def test_a_fight_that_nobody_can_win_is_a_draw_at_100_rounds_and_the_report_says_why():
    report = simulate(play("draw-steel", "add Ana pc", "add Cur"), 2, jobs=1)
    assert (report.draws, report.rounds, report.turns) == (2, {100: 2}, 400)
    assert "never drop: Ana and Cur" in str(report)


def test_it_takes_two_sides():
    with pytest.raises(InvalidCommand, match="two sides"):
        simulate(play("draw-steel", "add Cur count=2"), 1)


@pytest.mark.parametrize(
    ("game", "setup", "moves"),
    [
        ("draw-steel", ["apply prone Ana"], ["stand Ana", "free-strike Ana Cur"]),
        ("draw-steel", ["apply grabbed Ana from=Cur"], ["escape Ana", "free-strike Ana Cur"]),
        (
            "draw-steel",
            ["add Rat count=9", "apply taunted Ana from=Rat7"],
            ["free-strike Ana Rat7", "next"],
        ),
        ("glass-empires", ["apply burning Ana"], ["extinguish Ana", "next"]),
        ("l5r", ["apply prone Ana from=Cur sustain"], ["escape Ana", "attack Ana Cur"]),
        (
            "gamma-world",
            ["add Bo pc", "ability Ana Jab hit=1", "apply dominated Ana from=Cur"],
            ["attack Ana Bo", "next"],
        ),
    ],
)
def test_creatures_stand_escape_put_out_fires_and_respect_taunts(game, setup, moves):
    assert first_moves(play(game, "add Ana pc", "add Cur", "start order=Ana,Cur", *setup)) == moves


def test_one_who_is_dominated_and_cannot_act_passes():
    lines = [
        "add Ana pc",
        "add Cur",
        "ability Ana Jab hit=1",
        "apply dominated,stunned Ana from=Cur until=removed",
    ]
    assert simulate(play("gamma-world", *lines), 1).draws == 1


def test_a_squad_attacks_in_threes():
    fight = play(
        "draw-steel", "add Rat minion count=5 stamina=3", "add Ana pc count=2", "start order=Rats"
    )
    assert sorted(word[-1] for word in replay(fight, seed=1)[0][0].targets) == ["2", "3"]


def pacifist_heroes(fight, creature, foes, random):
    return (
        [] if creature.kind == "pc" else [f"free-strike {creature.name} {random.choice(foes).name}"]
    )


def test_a_caller_can_replace_the_policy():
    report = simulate(play("draw-steel", *DUEL), 5, jobs=1, policy=pacifist_heroes)
    assert (report.wins, report.rounds) == ({"heroes": 0, "foes": 5}, {6: 5})


def test_uptime_is_the_share_of_turns_begun_under_a_condition():
    fight = play("draw-steel", "add Ana pc", "add Cur", "apply slowed Cur until=removed")
    assert simulate(fight, 1, jobs=1).uptime == {"slowed": 0.5}


def test_an_interrupt_gives_the_result_so_far():
    def interrupt(done):
        if done > 1:
            raise KeyboardInterrupt

    report = simulate(play("draw-steel", *DUEL), 10**8, jobs=2, progress=interrupt)
    assert (report.interrupted, 1 < report.fights < 10**4) == (True, True)


def test_versions_are_compared_on_the_same_seeds():
    fight = play("draw-steel", *DUEL)
    assert compare(fight, fight, 50, seed=1, jobs=1).differed == 0
    assert (
        compare(fight, play("draw-steel", *DUEL, "set Ana stamina=1"), 50, seed=1, jobs=1)
        .win_rates["heroes"]
        .high
        < 0
    )


def test_the_command_line_weighs_a_condition(tmp_path):
    script = tmp_path / "duel.fight"
    lines = [
        "game gamma-world",
        "add Ana pc hp=20 ac=12",
        "add Cur hp=20 ac=12",
        "ability Cur Jab bonus=2 hit=5",
        'ability Ana Zap bonus=2 hit="5; stunned (save ends)"',
    ]
    script.write_text("\n".join(lines), encoding="utf-8")
    options = ["simulate", str(script), "--runs", "200", "--seed", "1", "--jobs", "1"]
    report = json.loads(CliRunner().invoke(app, [*options, "--without", "stun", "--json"]).output)
    assert (
        report["fights"],
        "stunned" in report["uptime"],
        "stunned" in report["variant"]["uptime"],
    ) == (200, True, False)
    assert report["difference"]["win-rates"]["heroes"]["high"] < 0
    assert "There is no map" in CliRunner().invoke(app, options).output
