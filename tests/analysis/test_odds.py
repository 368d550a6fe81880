import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from itertools import product
from math import prod, sqrt

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st
from kit import do, play, state

from saveends.analysis.consequences import Consequences
from saveends.basics.errors import LimitExceeded
from saveends.encounter import Encounter
from saveends.engine.play.dice import ways_to_roll
from saveends.engine.state.questions import NeedsInput
from saveends.games.l5r.dice import FACES, default_keep, shown, worth_keeping
from saveends.games.l5r.odds import Pool

RINGS = "air=2 earth=2 fire=2 water=2 void=2 armor=1 damage=3 deadliness=3 hands=0"
CASES = {
    "draw-steel": (
        [
            "add Ana pc stamina=30 might=2 agility=0 level=1",
            "add Cur stamina=30 might=1 immunity=fire:2 stability=0",
            "apply weakened Ana",
        ],
        'attack Ana Cur t1="3 fire damage" t2="5 damage; M < 1 dazed" t3="8 damage; M < 2 dazed; prone"',
        (10, 10),
    ),
    "gamma-world": (
        ["add Ana pc hp=30", "add Cur hp=16 ac=15 elite", "apply dazed Cur"],
        'attack Ana Cur bonus=4 hit="1d6+4 damage; slowed (save ends)" miss="half damage"',
        (20, 6),
    ),
    "glass-empires": (
        ["add Ana pc hd=2", "add Cur hd=3 immune=panicked", "apply prone Cur"],
        "attack Ana Cur damage=3 effect=burning",
        (6, 6),
    ),
}


def every_throw(fight, line, dice):
    """The outcome of each throw of the dice, by playing it and taking it back."""
    for faces in product(*(range(1, sides + 1) for sides in dice)):
        answers = [faces] if dice[0] == dice[-1] else [[face] for face in faces]
        try:
            yield fight.do(line, answers[:1])
        except NeedsInput:
            yield fight.do(line, answers)
        fight.undo()


@pytest.mark.parametrize("game", CASES)
def test_odds_landings_and_damage_are_exactly_those_of_playing_every_throw(game):
    setup, line, dice = CASES[game]
    fight = play(game, *setup)
    had, results, lands, damage = fight["Cur"].conditions, Counter(), Counter(), 0
    for outcome in every_throw(fight, line, dice):
        results[outcome.rolls[0].result] += 1
        lands.update(f"Cur: {name}" for name in fight["Cur"].conditions - had)
        damage += sum(it.amount for it in outcome.events if it.kind == "damage")
    preview, throws = fight.preview(line), prod(dice)
    assert preview.odds == {word: Fraction(count, throws) for word, count in results.items()}
    assert preview.lands == {word: Fraction(count, throws) for word, count in lands.items()}
    assert preview.damage == {"Cur": Fraction(damage, throws)}


@given(st.lists(st.integers(1, 12), min_size=1, max_size=6))
def test_sums_of_dice_agree_with_icepool(dice):
    assert ways_to_roll(tuple(dice)) == dict(sum(icepool.d(sides) for sides in dice).items())


def test_the_baseline_is_the_same_roll_without_conditions():
    fight = play(
        "draw-steel",
        "add Ana might=2 agility=0",
        "add Cur",
        "apply prone Cur",
        "apply taunted Ana from=Cur",
    )
    preview = fight.preview("attack Ana Cur cover")
    assert (preview.odds["tier 1"], preview.baseline["tier 1"]) == (
        Fraction(36, 100),
        Fraction(55, 100),
    )


@pytest.mark.parametrize(
    ("game", "sheet", "saves"),
    [
        ("draw-steel", "", 2),
        ("gamma-world", "solo", Fraction(5, 4)),
        ("glass-empires", "", Fraction(12, 7)),
    ],
)
def test_a_save_ends_effect_lasts_one_over_the_chance_of_the_save(game, sheet, saves):
    preview = play(game, f"add Cur {sheet}").preview("apply prone Cur until=save")
    assert (preview.odds, preview.lasts) == ({}, {"Cur: prone": saves})


def test_each_of_many_targets_has_its_own_chances():
    fight = play("gamma-world", "add Ana", "add Cur count=12 hp=99 ac=11", "apply dazed Cur2")
    targets = ",".join(f"Cur{number}" for number in range(1, 13))
    lands = fight.preview(f'attack Ana {targets} area bonus=0 hit="2d6 damage; prone"').lands
    assert (lands["Cur1: prone"], lands["Cur2: prone"], len(lands)) == (
        Fraction(1, 2),
        Fraction(3, 5),
        12,
    )


def test_the_odds_command_tells_them_and_is_no_step():
    setup, line, _ = CASES["draw-steel"]
    fight = play("draw-steel", *setup)
    before, told = (state(fight), fight.steps), str(fight.do(f"odds {line}"))
    assert all(
        words in told
        for words in (
            "tier 1  55.0%",
            "36.0% without conditions",
            "Cur: dazed lands 10.0%, and takes 2.0 saves",
        )
    )
    assert (state(fight), fight.steps) == before


def test_a_preview_keeps_the_odds_of_the_moment_it_was_made():
    setup, line, _ = CASES["draw-steel"]
    fight = play("draw-steel", *setup)
    preview = fight.preview(line)
    fight.do("set Cur immune=prone")
    assert preview.lands["Cur: prone"] == Fraction(1, 10)


def brute_force(ring, skill, no_strife):
    """The chance of each (successes, strife, opportunity), following explosions face by face."""
    dice = (6,) * ring + (12,) * skill
    open_, settled = Counter(), Counter()

    def keep(tally, face, sides):
        successes, strife, opportunity, waiting = tally
        waiting = tuple(sorted(waiting + (sides,) * face.explodes))
        return (
            successes + face.successes,
            strife + face.strife,
            min(2, opportunity + face.opportunity),
            waiting,
        )

    for numbers in product(*(FACES[sides] for sides in dice)):
        faces, tally = shown(dice, numbers), (0, 0, 0, ())
        for index in default_keep(dice, faces, ring, no_strife):
            tally = keep(tally, faces[index], dice[index])
        open_[tally] += 1 / prod(dice)
    while open_:
        earlier, open_ = open_, Counter()
        for (*counts, waiting), chance in earlier.items():
            if not waiting:
                settled[tuple(counts)] += chance
            for face in FACES[waiting[0]].values() if waiting and chance > 1e-18 else ():
                rest = (*counts, waiting[1:])
                open_[keep(rest, face, waiting[0]) if worth_keeping(face, no_strife) else rest] += (
                    chance / waiting[0]
                )
    return settled


@pytest.mark.parametrize(("ring", "skill"), [(1, 0), (1, 2), (2, 1), (3, 1), (2, 2)])
@pytest.mark.parametrize("compromised", [False, True])
def test_roll_and_keep_agrees_with_brute_force(ring, skill, compromised):
    spread = brute_force(ring, skill, compromised)
    for tn, fire in product((1, 2, 4), (0, 1)):
        pool = Pool(ring, skill, ring, compromised, fire)
        assert pool.reaches(tn) == pytest.approx(
            sum(p for (s, _, _), p in spread.items() if s >= tn), abs=1e-13
        )
        for under, bonus in product((0, 2), range(4)):
            wanted = sum(
                p
                for (s, t, o), p in spread.items()
                if s >= tn and s - tn + t * fire == bonus and o < (under or 9)
            )
            assert pool.bonuses(tn, under).get(bonus, 0) == pytest.approx(wanted, abs=1e-13)


def within_chance(count, trials, chance):
    return abs(count - trials * chance) < 4 * sqrt(trials * chance * (1 - chance))


@pytest.mark.parametrize(
    ("attacker", "line"),
    [("stance=fire items=ash", "dazed"), ("stance=water strife=9", "immobilized void-point")],
)
def test_inflicting_odds_agree_with_the_engines_own_rolls(attacker, line):
    fight = play(
        "l5r",
        f"add Ana {RINGS} unarmed=3 {attacker}",
        f"add Cur {RINGS} stance=earth fitness=1",
        table_dice="none",
    )
    line = f"inflict Ana Cur {line} how=so"
    preview, seen = fight.preview(line), Counter()
    for _ in range(1500):
        rolls = fight.do(line).rolls
        seen[
            "miss"
            if len(rolls) == 1
            else "resisted"
            if rolls[1].result == "success"
            else "inflicted"
        ] += 1
        do(fight, "undo", "heal Cur 20d2")  # an undo takes the dice back too, so move them on
    assert all(within_chance(seen[word], 1500, chance) for word, chance in preview.odds.items())
    assert list(preview.lands.values()) == [pytest.approx(preview.odds["inflicted"], abs=1e-8)]


def test_a_strikes_expected_fatigue_counts_bonus_successes_and_armor():
    fight = play(
        "l5r", f"add Ana {RINGS} stance=fire melee=1", f"add Cur {RINGS} stance=earth endurance=99"
    )
    wanted = sum(
        p * (3 + s - 2 + t - 1) for (s, t, _), p in brute_force(2, 1, False).items() if s >= 2
    )
    assert fight.preview("attack Ana Cur melee").damage["Cur"] == pytest.approx(wanted, abs=1e-7)


def test_open_inflicting_methods_are_ranked_by_their_chance():
    fight = play("l5r", f"add Ana {RINGS} stance=void command=4", f"add Cur {RINGS} stance=air")
    first, second, third, *_ = fight.ways("inflict", "Ana", "Cur")
    assert [it.options["method"] for it in (first, second)] == ["scheme", "unarmed"]
    chance = fight.preview("inflict Ana Cur silenced method=scheme how=so").odds["inflicted"]
    assert (f"lands {chance:.0%}" in first.about, second.closed, bool(third.closed)) == (
        True,
        None,
        True,
    )


def test_the_odds_of_a_huge_pool_are_refused():
    preview = play("l5r", "add Ana void=40 fitness=40").preview("check Ana fitness tn=3")
    with pytest.raises(LimitExceeded, match="24 dice"):
        preview.odds.get("success")


def test_a_slow_preview_does_not_hold_up_another(monkeypatch):
    both_under_way, explore = threading.Barrier(2, timeout=20), Consequences.explore

    def explore_together(self):
        both_under_way.wait()
        explore(self)

    monkeypatch.setattr(Consequences, "explore", explore_together)
    fight = Encounter("draw-steel")
    fight.do("add Ash might=2")
    fight.do("add Eel stamina=20")
    previews = [fight.preview(f"attack Ash Eel t1={n} t2={n} t3={n}") for n in (3, 5)]
    with ThreadPoolExecutor(2) as threads:
        assert list(threads.map(lambda it: it.damage["Eel"], previews)) == [3, 5]
