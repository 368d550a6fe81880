"""How much of fifth edition's stat blocks runs: python benchmarks/stat_blocks.py FILE ...

A file is Markdown or plain text, as `import` takes it. The grammar is written against four fifths
of the blocks. The fifth whose names have a CRC-32 that 5 divides is held out, and only its totals
are printed. `--seen NAME` moves a block out of that fifth, and `--list` names what does not run
whole in the seen blocks.

An action runs whole if all that it leaves to the table is about the map or the story. One that
casts a spell is not counted.
"""

import argparse
from pathlib import Path

from prose import is_held_out, share

from saveends.encounter import Encounter
from saveends.engine.commands.abilities import attack_from
from saveends.engine.state.records import Block
from saveends.games.dnd5e.statblocks import casts
from saveends.importers import import_file

KINDS = {
    "actions": ("action",),
    "with bonus actions, legendary actions and reactions": (
        *("action", "bonus", "legendary", "reaction"),
    ),
}


def measure(title: str, fight: Encounter, blocks: list[Block], *, listing: bool = False) -> None:
    graded = {
        (block.name, name, options["action"]): attack_from(fight._fight, options).runs_whole(
            fight._fight, block.name
        )
        for block in blocks
        for name, options in block.abilities.items()
        if not casts(options)
    }
    print(f"{title}: {len(blocks)} blocks")
    for label, kinds in KINDS.items():
        whole = [it for (*_, kind), it in graded.items() if kind in kinds]
        print(f"  {label}: {share(sum(whole), len(whole))}")
    for (owner, name, _), is_whole in graded.items() if listing else ():
        if not is_whole:
            print(f"  {owner}: {name}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--seen", action="append", default=[], metavar="NAME")
    parser.add_argument("--list", action="store_true")
    arguments = parser.parse_args()
    fight = Encounter("dnd5e")
    for path in arguments.files:
        import_file(fight, path)
    blocks = fight.known_blocks()
    aside = [it for it in blocks if is_held_out(it.name) and it.name not in arguments.seen]
    measure("Seen", fight, [it for it in blocks if it not in aside], listing=arguments.list)
    measure("Held out", fight, aside)


if __name__ == "__main__":
    main()
