"""How heroes fare against encounters of each difficulty: python benchmarks/balance.py FILE ...

Give it Draw Steel heroes (`.ds-hero`) with stat blocks and Malice features (`.json`), or fifth
edition stat blocks (`.md`), or both. The fifth edition's heroes are in `benchmarks/parties/`.

Each roster is drawn by seed, and is kept once the game's own `difficulty` gives it the word that
is wanted. Draw Steel draws four of the heroes too. `--each` prints every roster's own figures.
"""

import argparse
import sys
from collections.abc import Callable, Iterator, Sequence
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import mean
from typing import NamedTuple

from saveends import Encounter
from saveends.analysis.reports import Report
from saveends.basics.errors import SaveEndsError
from saveends.engine.state.events import Rated
from saveends.engine.state.records import Block
from saveends.importers import import_file
from saveends.notation.words import quote
from saveends.simulation import simulate

PARTIES = Path(__file__).with_name("parties")
PARTY_SIZE = 4
MOST_KINDS = 3
ABOVE_THE_LAST_BAND = 1.5
"""The hardest word has no upper limit, so its rosters stop at this many times its lower one."""


class Draft(NamedTuple):
    """What a roster must begin with, what may fill it up, and how many of those there may be."""

    first: Sequence[Block]
    others: Sequence[Block]
    most: int


Drafter = Callable[[Random], Draft]


def library(game: str, paths: Sequence[Path]) -> Encounter:
    fight = Encounter(game, seed=1)
    for path in paths:
        try:
            import_file(fight, path)
        except SaveEndsError as error:
            print(f"Left out {path.name}: {error}", file=sys.stderr)
    return fight


def rating(fight: Encounter) -> Rated:
    return next(it for it in fight.rehearse("difficulty").events if isinstance(it, Rated))


def add(fight: Encounter, block: Block) -> None:
    """Minions come in fours."""
    count = " count=4" if block.fields.get("kind") == "minion" else ""
    fight.do(f"add {quote(block.key)}{count}")


def draw(fight: Encounter, word: str, drafter: Drafter, random: Random) -> list[Block]:
    """Add a roster that earns a word, and return it. It is empty if none could be found."""
    bands = rating(fight).bands
    place = [it.word for it in bands].index(word)
    least = (bands[place - 1].most or 0) + 1 if place else (bands[0].most or 0) // 2
    most = bands[place].most or int(least * ABOVE_THE_LAST_BAND)
    for _ in range(200):
        draft, goal, roster = drafter(random), random.randint(least, most), []
        others = random.sample(draft.others, min(MOST_KINDS, len(draft.others)))
        for block in (*draft.first, *random.choices(others, k=draft.most if others else 0)):
            if rating(fight).total < goal:
                add(fight, block)
                roster.append(block)
        if rating(fight).word == word and rating(fight).total <= most and roster:
            return roster
        if roster:
            fight.undo(len(roster))
    return []


def draw_steel_drafters(blocks: Sequence[Block], level: int) -> list[Drafter]:
    """One ancestry, at most two levels up: plain, with squads, with a leader, or a solo."""

    def role(block: Block) -> str:
        words = block.fields.get("role", "").lower()
        special = next((it for it in ("solo", "leader", "retainer") if it in words), "")
        return "minion" if block.fields.get("kind") == "minion" else special

    near = [it for it in blocks if "ev" in it.fields and int(it.fields["level"]) <= level + 2]

    def led_by(wanted: str) -> Drafter:
        def draft(random: Random) -> Draft:
            first = random.choice([it for it in near if role(it) == wanted] or near)
            allowed = ("", "minion") if wanted else ("",)
            kin = [it for it in near if it.fields.get("ancestry") == first.fields.get("ancestry")]
            return Draft([first], [it for it in kin if role(it) in allowed], 12)

        return draft

    return [led_by(it) for it in ("", "minion", "leader", "solo")]


def fifth_drafters(blocks: Sequence[Block], level: int) -> list[Drafter]:
    """One monster, or up to eight of one type. No rating is more than three above the level."""

    def rated(block: Block) -> float:
        top, _, bottom = block.fields.get("cr", "0").partition("/")
        return int(top) / int(bottom or 1)

    near = [it for it in blocks if level / 16 <= rated(it) <= level + 3]

    def group(random: Random) -> Draft:
        first = random.choice([it for it in near if rated(it) <= level])
        kin = [it for it in near if it.fields.get("type") == first.fields.get("type")]
        return Draft([first], [it for it in kin if rated(it) <= rated(first)], 7)

    return [group, group, lambda random: Draft([random.choice(near)], [], 0)]


def figures(report: Report, pools: Sequence[str]) -> list[float]:
    heroes = report.sides["heroes"]
    return [
        100 * report.win_rates["heroes"].value,
        report.mean_rounds.value,
        *(heroes.costs[it].lost for it in pools),
        sum(report.drops[it] for it in heroes.members),
        sum(report.deaths[it] for it in heroes.members),
    ]


def row(*cells: object) -> str:
    return (
        "| " + " | ".join(f"{it:.1f}" if isinstance(it, float) else str(it) for it in cells) + " |"
    )


def table(
    fight: Encounter,
    party: Callable[[Random], Sequence[str]],
    drafters: Sequence[Drafter],
    words: Sequence[str],
    options: argparse.Namespace,
) -> Iterator[str]:
    pools = [it.name for it in fight.game.health.pools()]
    costs = (f"{it} lost" for it in pools)
    head = ("difficulty", "won, %", "rounds", *costs, "dropped", "died", "worst roster's wins, %")
    yield row(*head)
    yield row(*("---" for _ in head))
    for word in [it for it in words if it in (options.only or words)]:
        found = []
        for number, drafter in zip(range(options.rosters), cycle(drafters), strict=False):
            random = Random(f"{options.seed}/{word}/{number}")
            lines = party(random)
            for line in lines:
                fight.do(line)
            roster = draw(fight, word, drafter, random) or draw(fight, word, drafters[0], random)
            if roster:
                report = simulate(fight, options.runs, seed=options.seed, jobs=options.jobs)
                found.append(figures(report, pools))
                if options.each:
                    names = ", ".join((*report.sides["heroes"].members, *(it.key for it in roster)))
                    print(row(word, *found[-1], names), file=sys.stderr)
            fight.undo(len(lines) + len(roster))
        if found:
            yield row(word, *map(mean, zip(*found, strict=True)), min(it[0] for it in found))


def draw_steel(paths: Sequence[Path], options: argparse.Namespace) -> None:
    fight = library("draw-steel", paths)
    blocks = sorted(fight.known_blocks(), key=lambda it: it.key)
    heroes = [it for it in blocks if it.is_hero]
    level = round(mean(int(it.fields["level"]) for it in heroes))

    def party(random: Random) -> list[str]:
        return [
            f"add {quote(it.key)}" for it in random.sample(heroes, min(PARTY_SIZE, len(heroes)))
        ]

    words = ("trivial", "easy", "standard", "hard", "extreme")
    print(f"\nDraw Steel, level {level}\n")
    for line in table(fight, party, draw_steel_drafters(blocks, level), words, options):
        print(line, flush=True)


def fifth_edition(paths: Sequence[Path], options: argparse.Namespace) -> None:
    fight = library("dnd5e", paths)
    blocks = sorted(fight.known_blocks(), key=lambda it: it.key)
    for path in sorted(PARTIES.glob("level-*.fight")):
        level = int(path.stem.removeprefix("level-"))
        every = path.read_text(encoding="utf-8").splitlines()
        lines = [it for it in every if it and not it.startswith(("#", "game "))]
        words = ("low", "moderate", "high", "beyond")
        print(f"\nFifth edition, level {level}\n")
        drafters = fifth_drafters(blocks, level)
        for line in table(fight, lambda _, lines=lines: lines, drafters, words, options):  # type: ignore[misc]
            print(line, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--rosters", type=int, default=12, help="of each difficulty")
    parser.add_argument("--runs", type=int, default=50, help="fights of each roster")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=None)
    parser.add_argument("--only", nargs="+", metavar="WORD", help="these difficulties alone")
    parser.add_argument("--each", action="store_true")
    options = parser.parse_args()
    fifth = [it for it in options.files if it.suffix == ".md"]
    steel = [it for it in options.files if it not in fifth]
    if steel and not any(it.suffix == ".ds-hero" for it in steel):
        parser.error("Draw Steel needs some heroes, as .ds-hero files.")
    if steel:
        draw_steel(steel, options)
    if fifth:
        fifth_edition(fifth, options)


if __name__ == "__main__":
    main()
