"""Previews with odds, and L5R's inflicting table against the same table from icepool."""

import subprocess
import sys
from functools import cache
from pathlib import Path

from commands import SETUPS
from timing import cpu_seconds, show

from saveends.encounter import Encounter

POOLS = [(ring, skill) for ring in range(1, 6) for skill in range(6)]
TN = 2
INFLICT = 'inflict Ana Cur immobilized how="a hold" range=0'


def our_table() -> list[float]:
    from saveends.games.l5r.odds import Pool, inflicting

    pools = [Pool(ring, skill, ring) for ring, skill in POOLS]
    return [inflicting(attack, TN, defense, TN) for attack in pools for defense in pools]


def icepool_table() -> list[float]:
    """Explosions go 16 deep, which is what agreeing to 1e-12 takes. Each pool is done once."""
    import icepool

    def chain(blank: int, plain: int, bursts: int) -> icepool.Die:
        faces = [0] * blank + [1] * plain + [1 + icepool.Again] * bursts
        return icepool.Die(faces, again_depth=16, again_end=0)

    ring_chain, skill_chain = chain(3, 2, 1), chain(5, 5, 2)
    # Sorted by preference: a blank, a success, a ring explosion, a skill explosion.
    ring_die, skill_die = (
        icepool.Die([0] * 3 + [1] * 2 + [10]),
        icepool.Die([0] * 5 + [1] * 5 + [100] * 2),
    )

    @cache
    def exploded(kept: int) -> icepool.Die:
        skills, rings, plain = kept // 100, kept // 10 % 10, kept % 10
        return skills @ skill_chain + rings @ ring_chain + (skills + rings + plain)

    spreads, tails = {}, {}
    for ring, skill in POOLS:
        die = (
            icepool.Pool([ring_die] * ring + [skill_die] * skill)
            .highest(ring)
            .sum()
            .map(exploded, star=False)
        )
        whole = die.denominator()
        spreads[ring, skill] = [(n, ways / whole) for n, ways in die.items() if TN <= n < 40]
        tails[ring, skill] = [die.quantity("<", tn) / whole for tn in range(TN + 20)]
    return [
        sum(chance * tails[defense][TN + (n - TN) // 2] for n, chance in spreads[attack])
        for attack in POOLS
        for defense in POOLS
    ]


def fight_for(game: str) -> tuple[Encounter, str]:
    sheet, conditions, line = SETUPS[game]
    fight = Encounter(game)
    for step in (f"add Ana pc {sheet}", f"add Cur {sheet}", *conditions):
        fight.do(step)
    return fight, INFLICT if game == "l5r" else line


def cold(setup: str, work: str) -> float:
    """The least time that some work takes in a new process, imports aside."""
    code = f"from odds import *; {setup}; print(cpu_seconds(lambda: {work}))"
    command = [sys.executable, "-c", code]
    return min(float(subprocess.check_output(command, cwd=Path(__file__).parent)) for _ in range(3))


def main() -> None:
    gap = max(abs(a - b) for a, b in zip(our_table(), icepool_table(), strict=True))
    ours, theirs = (
        cold("import saveends.games.l5r", "our_table()"),
        cold("import icepool", "icepool_table()"),
    )
    show("900 pairs of L5R pools, from cold", f"{ours * 1e3:8.1f} ms")
    show(
        f"the same from icepool (they agree to {gap:.0e})",
        f"{theirs * 1e3:8.1f} ms  {theirs / ours:5.1f} x ours",
    )
    for game in SETUPS:
        fight, line = fight_for(game)
        first = cold(f"fight, line = fight_for('{game}')", "fight.preview(line).odds")
        warm, whole = (
            min(cpu_seconds(lambda: read(fight.preview(line)), 10) for _ in range(5))  # noqa: B023
            for read in (lambda it: it.odds, str)
        )
        show(
            f"{game}: a preview with odds, warm and cold",
            f"{warm * 1e3:8.2f} ms  {first * 1e3:5.1f} ms",
        )
        show(f"{game}: with baseline, landings and damage too", f"{whole * 1e3:8.2f} ms")
