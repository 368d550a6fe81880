"""A simulated turn in each game and in a large fight, and what a second process gains."""

import os
from pathlib import Path

from timing import cpu_seconds, seconds, show, show_ratio

from saveends.encounter import Encounter
from saveends.script import Script
from saveends.simulation import simulate

FIGHTS = sorted((Path(__file__).parent / "fights").glob("*.fight"))


def set_up(path: Path) -> Encounter:
    script = Script(path, seed=1)
    list(script.play())
    return script.fight


def fifty_a_side(path: Path) -> Encounter:
    """The fight's first hero and last foe, fifty times each."""
    small = set_up(path)
    large = Encounter(small.game.name)
    hero, *_, foe = (creature.as_block() for creature in small)
    large.add_blocks(large.check_blocks([hero, foe], "the small fight"))
    for block in (hero, foe):
        large.do(f'add "{block.name}" count=50')
    return large


def turn(fight: Encounter, runs: int) -> float:
    reports = []
    took = cpu_seconds(lambda: reports.append(simulate(fight, runs, seed=1, jobs=1)))
    return took / reports[0].turns


def main() -> None:
    extra = [Path(path) for path in os.environ.get("BENCH_FIGHTS", "").split(os.pathsep) if path]
    for path in (*extra, *FIGHTS):
        small, large = set_up(path), fifty_a_side(path)
        show_ratio(f"{path.stem}: a simulated turn", lambda it=small: turn(it, 100), 5)
        show_ratio(f"{path.stem}: the same, 50 against 50", lambda it=large: turn(it, 6), 3)
    fight = set_up((*extra, *FIGHTS)[0])
    one, two = (
        min(seconds(lambda jobs=jobs: simulate(fight, 4000, seed=1, jobs=jobs)) for _ in range(2))
        for jobs in (1, 2)
    )
    show("two jobs against one, on 4,000 fights", f"{one / two:8.2f} x")
