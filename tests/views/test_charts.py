"""How a simulation's result is laid out for drawing."""

import pytest
from kit import play
from msgspec.structs import replace

from saveends.analysis.reports import Estimate
from saveends.simulation import Variant, compare, simulate
from saveends.views.charts import Charts, Fall, Loss, give_or_take, percent
from saveends.views.reports import round_spans

ROUT = ("add Cur count=2 hp=10", "add Ox hp=30", "add Hero pc count=2 hp=20", "start order=Hero1")


def rout(fight, creature, foes, random):
    """Whoever goes first hurts the other hero, and kills every foe."""
    return ["damage Hero2 5", *(f"damage {foe.name} 99" for foe in foes)]


def test_the_heroes_lead_and_have_a_row_each_while_foes_of_one_name_share_theirs():
    report = simulate(play("gamma-world", *ROUT), 2, jobs=1, policy=rout)
    heroes, foes = Charts.of(report).tolls
    assert [it.name for it in (*heroes.rows, *foes.rows)] == ["Hero1", "Hero2", "Each Cur", "Ox"]
    assert (heroes.whole.losses, foes.rows[0].losses) == (
        {"HP": [Loss(5, 40)]},
        {"HP": [Loss(10, 10)]},
    )


def test_one_who_is_in_only_one_version_has_no_figure_in_the_other():
    fight = play("gamma-world", *ROUT)
    after = Variant(fight)
    after.one_fewer("Ox")
    charts = Charts.of(compare(fight, after, 2, jobs=1, policy=rout), "With one fewer Ox")
    assert charts.tolls[1].rows[1].falls == [Fall(1, 1), None]
    assert charts.verdict[0].startswith("No fight ended differently")


def test_a_few_very_long_fights_share_the_last_column():
    report = simulate(play("gamma-world", *ROUT), 1, jobs=1, policy=rout)
    spans = round_spans(replace(report, rounds={3: 600, 5: 398, 40: 1, 100: 1}))
    assert (list(spans), spans["6+"]) == (["3", "4", "5", "6+"], range(6, 101))
    spans = round_spans(replace(report, rounds=dict.fromkeys(range(1, 101), 1)), most=12)
    assert len(spans) <= 12
    assert [number for it in spans.values() for number in it][:100] == list(range(1, 101))


@pytest.mark.parametrize(
    ("share", "text"), [(0, "0%"), (0.004, "<1%"), (0.5, "50%"), (0.996, ">99%"), (1, "100%")]
)
def test_only_never_and_always_read_as_0_and_100(share, text):
    assert percent(share) == text


def test_give_or_take_covers_the_whole_interval_and_never_passes_none_or_all():
    assert give_or_take(Estimate(0.9, 0.863, 0.92)) == "± 4 points"
    assert give_or_take(Estimate(1, 0.963, 1)) == "likely 96% or more"
    assert give_or_take(Estimate(0.02, 0.005, 0.061)) == "likely 7% or less"
