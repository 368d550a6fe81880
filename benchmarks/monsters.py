"""What real Draw Steel monsters' attacks cost: python benchmarks/monsters.py FILE ...

The files are stat blocks and Malice features, as `import` takes them. Each monster in turn uses its
first ability on a hero, with its traits and its Effect in play. It does so in a fight of two, and
again among the first 200 monsters of the files. It uses the ability five times running, and the
second quickest counts, so a reminder that comes once a fight or a round is left out.
"""

import argparse
from pathlib import Path
from statistics import quantiles

from timing import cpu_seconds, show, yardstick

from saveends.encounter import Encounter
from saveends.engine.state.records import Block
from saveends.importers import import_file

HERO = (
    "add Ana pc stamina=900 size=1M speed=5 stability=0"
    " might=1 agility=1 reason=1 intuition=1 presence=1"
)
CROWD = 200
USES = 5


def add(fight: Encounter, block: Block) -> str:
    outcome = fight.do(f'add "{block.name}" level={block.level}')
    return next(it.names[0] for it in outcome.events if it.kind == "joined")


def attack(fight: Encounter, block: Block) -> float:
    line = f'use "{add(fight, block)}" "{next(iter(block.abilities))}" Ana force'
    times = [cpu_seconds(lambda: fight.do(line)) for _ in range(USES)]
    for _ in range(USES + 1):
        fight.undo()
    return sorted(times)[1] / min(yardstick(20) for _ in range(5))


def measure(title: str, fight: Encounter, blocks: list[Block]) -> None:
    tenths = quantiles([attack(fight, it) for it in blocks], n=10)
    show(title, f"median {tenths[4]:.1f} x d20, and 9 in 10 under {tenths[8]:.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    fight = Encounter("draw-steel", seed=1)
    for path in parser.parse_args().files:
        import_file(fight, path)
    blocks = [it for it in fight.known_blocks() if it.abilities and not it.shared_by]
    fight.do(HERO)
    fight.do("start")
    measure(f"{len(blocks)} monsters, each alone with the hero", fight, blocks)
    for block in blocks[:CROWD]:
        add(fight, block)
    measure(f"the same, among {min(CROWD, len(blocks))} others", fight, blocks)


if __name__ == "__main__":
    main()
