"""How much of Draw Steel's printed text runs: python benchmarks/prose.py FILE ...

The grammar is written against four fifths of the blocks. The fifth whose names have a CRC-32 that
5 divides is held out, so its figures say how the grammar does on text that it has not seen.
`--seen NAME` moves a block out of that fifth.

A `.ds-hero` file gives every ability that it embeds, chosen or not. Each is a block of its own, so
a fifth of them is held out in the same way.

A passage is a trait, a captain's bonus, or one paragraph of an ability or a Malice feature.

    whole    Some of it runs, and all that is left is about the map or the story.
    partly   Some of it runs, and some other rule is left to the table.
    scenery  All of it is about the map or the story, so there is nothing to run.
    a test   It only says which test has the tiers beside it, and the importer runs that.
    shown    None of it runs. A reminder at the right moment counts here.

Some that are shown here never reach the grammar in play, as the importer turns them into fields of
the sheet: a solo's turns, for one. They are counted apart, and stay in `shown`.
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
from saveends.games.draw_steel import traits
from saveends.games.draw_steel.features import TIERS
from saveends.games.draw_steel.forge_steel.wording import prose as forge_prose
from saveends.rules.prose.reader import Prose
from saveends.rules.prose.readings import Kind, Reading, Speaker

Block = dict[str, Any]
GRADES = ("whole", "partly", "scenery", "a test", "shown")
PRINTED_TIERS = [f"tier{number}" for number in range(1, len(TIERS) + 1)]
ONLY_A_TEST = re.compile(r"(Each|The) target makes an? \W*\w+ test\W*")


def blocks_in(path: Path) -> list[Block]:
    data = json.loads(path.read_text(encoding="utf-8"))
    return data.get("monsters", [data])


def abilities_in(value: object) -> Iterator[Block]:
    """The abilities anywhere in a Forge Steel file, each in the shape of a block."""
    if isinstance(value, dict) and "sections" in value and "distance" in value:
        texts = (it.get("text") or it.get("effect") or "" for it in value["sections"])
        effects = [{"effect": forge_prose(text)} for text in texts]
        feature = {
            "feature_type": "ability",
            "trigger": value["type"]["trigger"],
            "effects": effects,
        }
        yield {"name": value["name"], "speaker": "", "features": [feature]}
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from abilities_in(inner)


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
    prose: Prose = fight.readings.prose
    grades: Counter[str] = Counter()
    tiers, triggers, sentences, spent, on_the_sheet = [], [], 0, 0.0, 0
    for block in blocks:
        results = [it[key] for _, it in paragraphs(block) for key in PRINTED_TIERS if it.get(key)]
        # A list of Malice features is read as its user's text.
        name = block.get("speaker", block["name"].partition(" Malice")[0])
        speaker = Speaker(name, (*(text for text, _ in passages(block)), *results))
        for text, kind in passages(block):
            started = time.process_time()
            reading = prose.read(text, kind, speaker)
            spent += time.process_time() - started
            sentences += len(reading.sentences)
            grades[grade(reading)] += 1
            on_the_sheet += (
                grade(reading) == "shown"
                and kind == "trait"
                and not traits.read(name, "", text, {})
            )
        for result in results:
            left = (text for part in read_result(fight, result) for text in left_over(part))
            tiers.append(all(grade(prose.read(it, "result", speaker)) == "whole" for it in left))
        for feature in block.get("features", []):
            if feature.get("trigger"):
                triggers.append(prose.trigger(feature["trigger"], speaker) is not None)
    print(f"{title}: {len(blocks)} blocks, {grades.total()} passages")
    for name in GRADES:
        print(f"  {name:8} {share(grades[name], grades.total())}")
    if on_the_sheet:
        print(f"  shown, but run from the sheet {share(on_the_sheet, grades.total())}")
    if tiers:
        print(f"  tier results that run whole {share(sum(tiers), len(tiers))}")
    print(f"  triggers understood {share(sum(triggers), len(triggers))}")
    print(f"  {1000 * spent / max(1, sentences):.2f} ms a sentence")


def share(count: int, total: int) -> str:
    return f"{count} of {total} ({count / max(1, total):.1%})"


def is_held_out(name: str) -> bool:
    return zlib.crc32(name.encode()) % 5 == 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--seen", action="append", default=[], metavar="NAME")
    arguments = parser.parse_args()
    heroes = [path for path in arguments.files if path.suffix == ".ds-hero"]
    monsters = [it for path in arguments.files if path not in heroes for it in blocks_in(path)]
    abilities = {it["name"]: it for path in heroes for it in abilities_in(blocks_in(path))}
    for title, blocks in (("Monsters", monsters), ("Heroes' abilities", [*abilities.values()])):
        aside = [
            it for it in blocks if is_held_out(it["name"]) and it["name"] not in arguments.seen
        ]
        if blocks:
            measure(f"{title}, seen", [it for it in blocks if it not in aside])
            measure(f"{title}, held out", aside)


if __name__ == "__main__":
    main()
