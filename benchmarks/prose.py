"""How much of a Draw Steel bestiary's text runs: python benchmarks/prose.py FILE.json ...

The grammar is written against four fifths of the blocks. The fifth whose names have a CRC-32 that
5 divides is held out, so its figures say how the grammar does on text that it has not seen.
`--seen NAME` moves a block out of that fifth.

A passage is a trait, a captain's bonus, or one paragraph of an ability or a Malice feature.

    whole    Some of it runs, and all that is left is about the map or the story.
    partly   Some of it runs, and some other rule is left to the table.
    scenery  All of it is about the map or the story, so there is nothing to run.
    a test   It only says which test has the tiers beside it, and the importer runs that.
    shown    None of it runs. A reminder at the right moment counts here.
"""

import argparse
import json
import re
import time
import zlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from saveends.encounter import Encounter
from saveends.engine.grammar import read_result
from saveends.engine.play.results import Manual, Part
from saveends.games.draw_steel.features import TIERS
from saveends.rules.prose.reader import Prose
from saveends.rules.prose.readings import Kind, Reading, Speaker

Block = dict[str, Any]
GRADES = ("whole", "partly", "scenery", "a test", "shown")
PRINTED_TIERS = [f"tier{number}" for number in range(1, len(TIERS) + 1)]
ONLY_A_TEST = re.compile(r"(Each|The) target makes an? \W*\w+ test\W*")


def blocks_in(path: Path) -> list[Block]:
    data = json.loads(path.read_text(encoding="utf-8"))
    return data.get("monsters", [data])


def paragraphs(block: Block) -> Iterator[tuple[Block, Block]]:
    for feature in block.get("features", []):
        for paragraph in feature.get("effects", []):
            yield feature, paragraph


def passages(block: Block) -> Iterator[tuple[str, Kind]]:
    if block.get("with_captain"):
        yield block["with_captain"], "trait"
    for feature, paragraph in paragraphs(block):
        if text := paragraph.get("effect"):
            standing = feature["feature_type"] == "trait" and not feature.get("cost")
            yield text, "answer" if feature.get("trigger") else "trait" if standing else "rider"


def grade(reading: Reading) -> str:
    finished = all(sentence.only_scenery for sentence in reading.sentences)
    if ONLY_A_TEST.fullmatch(" ".join(sentence.text for sentence in reading.sentences)):
        return "a test"
    if reading.understood:
        return "whole" if finished else "partly"
    return "scenery" if finished else "shown"


def left_over(part: Part) -> Iterator[str]:
    """The clauses that the grammar of tiers hands on."""
    if isinstance(part, Manual):
        yield part.text
    for inner in (*getattr(part, "then", ()), *getattr(part, "otherwise", ())):
        yield from left_over(inner)


def measure(title: str, blocks: list[Block]) -> None:
    fight = Encounter("draw-steel")._fight
    prose: Prose = fight.game.prose(fight.book)
    grades: Counter[str] = Counter()
    tiers, triggers, sentences, spent = [], [], 0, 0.0
    for block in blocks:
        results = [it[key] for _, it in paragraphs(block) for key in PRINTED_TIERS if it.get(key)]
        name = block["name"].partition(" Malice")[0]  # a list's text is read as its user's
        speaker = Speaker(name, (*(text for text, _ in passages(block)), *results))
        for text, kind in passages(block):
            started = time.process_time()
            reading = prose.read(text, kind, speaker)
            spent += time.process_time() - started
            sentences += len(reading.sentences)
            grades[grade(reading)] += 1
        for result in results:
            left = (text for part in read_result(fight, result) for text in left_over(part))
            tiers.append(all(grade(prose.read(it, "result", speaker)) == "whole" for it in left))
        for feature in block.get("features", []):
            if feature.get("trigger"):
                triggers.append(prose.trigger(feature["trigger"], speaker) is not None)
    print(f"{title}: {len(blocks)} blocks, {grades.total()} passages")
    for name in GRADES:
        print(f"  {name:8} {share(grades[name], grades.total())}")
    print(f"  tier results that run whole {share(sum(tiers), len(tiers))}")
    print(f"  triggers understood {share(sum(triggers), len(triggers))}")
    print(f"  {1000 * spent / max(1, sentences):.2f} ms a sentence")


def share(count: int, total: int) -> str:
    return f"{count} of {total} ({count / max(1, total):.1%})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--seen", action="append", default=[], metavar="NAME")
    arguments = parser.parse_args()
    seen: list[Block] = []
    held_out: list[Block] = []
    for block in (block for path in arguments.files for block in blocks_in(path)):
        unseen = zlib.crc32(block["name"].encode()) % 5 == 0
        (held_out if unseen and block["name"] not in arguments.seen else seen).append(block)
    measure("Seen", seen)
    measure("Held out", held_out)


if __name__ == "__main__":
    main()
