"""Undo, and a fight's history to JSON and back."""

from itertools import cycle, islice

from saves import LINES
from timing import cpu_seconds, show_ratio

from saveends.encounter import Encounter

STEPS = 1500


def main() -> None:
    fight = Encounter("draw-steel", seed=1)
    setup = ["add Rat count=8 stamina=50 might=1", "start order=Rat1"]
    for line in (*setup, *islice(cycle(LINES), STEPS - len(setup))):
        fight.do(line)
    text = fight.to_json()
    show_ratio("an undo and a redo", lambda: cpu_seconds(lambda: (fight.undo(), fight.redo()), 500))
    show_ratio("to_json, a step", lambda: cpu_seconds(fight.to_json) / STEPS)
    show_ratio("from_json, a step", lambda: cpu_seconds(lambda: Encounter.from_json(text)) / STEPS)
