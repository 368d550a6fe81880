"""Searching a library of 4,000 stat blocks, and following a party of 100 fights."""

import random
import tempfile
from collections.abc import Callable
from functools import partial

from timing import best, seconds, show
from web import serving

from saveends.encounter import Encounter
from saveends.engine.state.records import Block, Trait
from saveends.store import Store
from saveends.store.library import Library

BLOCKS, FIGHTS = 4000, 100
KINDS = [f"{a}{b}" for a in ("Bog", "Ash", "Reed", "Salt", "Mire", "Élan") for b in ("kin", "ling")]
SEARCHES = {
    "everything": {},
    "one letter": {"q": "e"},
    "two words": {"q": "bog brute"},
    "a word and three filters": {"q": "n", "level": "1-5", "role": "hexer", "kind": "ashkin"},
}


def stat_block(number: int, dice: random.Random) -> Block:
    """An invented monster, with as much text as a published one: about 3 KB."""
    kind, level = dice.choice(KINDS), str(dice.randint(1, 10))
    role = dice.choice(["Horde", "Platoon", "Elite"]) + dice.choice([" Brute", " Hexer", " Mount"])
    fields = {"level": level, "role": role, "ancestry": f"{kind}, Beast", "ev": "6"}
    fields |= dict.fromkeys(("stamina", "speed", "stability", "free-strike"), "5")
    fields |= dict.fromkeys(("might", "agility", "reason", "intuition", "presence"), "1")
    text = "The marsh remembers every step that was ever taken across it. " * 8
    abilities = {f"Bite {n}": {"t1": "3 damage", "effect": text} for n in range(4)}
    return Block(f"{kind} Number {number}a", fields, abilities, (Trait("Lore", text),), level)


def campaign(store: Store) -> int:
    """The id of a fight that was prepared before all of a party's others were played."""
    party = store.add_party("draw-steel")
    for name in ("Ash", "Wren", "Odo", "Sable"):
        party.do(f"add {name} stamina=900")
    fights = [store.add(Encounter("draw-steel")) for _ in range(FIGHTS + 1)]
    fights[0].take_party(party)
    for fight in fights[1:]:
        fight.take_party(party)
        for line in ("add Rat count=12", "start order=Ash", "damage Ash 1", "finish"):
            fight.do(line)
    return fights[0].id


def change(library: Library, dice: random.Random) -> None:
    """Keep one more creature."""
    library.keep([stat_block(dice.randrange(10**9), dice)])


def report(what: str, work: Callable[[], object], before: Callable[[], None] | None = None) -> None:
    """The best of several times, from start to answer."""

    def measure() -> float:
        if before:
            before()
        return seconds(work)

    least, ratio = best(measure)
    show(what, f"{least * 1e3:8.1f} ms  {ratio:5.0f} x d20")


def main() -> None:
    dice = random.Random(1)
    with tempfile.TemporaryDirectory() as folder:
        with Store(folder) as store:
            store.database.run("PRAGMA synchronous = OFF")
            prepared = campaign(store)
            report("opening a prepared fight, heroes and all", partial(store.open, prepared))
            library = store.library("draw-steel")
            library.keep(stat_block(number, dice) for number in range(BLOCKS))
            search = partial(library.search, "bog brute")
            report("a search, in the library", search)
            report("the first search after a change", search, partial(change, library, dice))
        with serving(folder) as (client, _):
            for what, query in SEARCHES.items():
                ask = partial(client.get, "/api/games/draw-steel/library", params=query)
                assert ask().json()["total"]
                report(f"a search over HTTP: {what}", ask)
            path = f"/fights/{prepared}"
            report("a search on the page", partial(client.get, f"{path}/library?q=bog"))
            report("the whole panel", partial(client.get, f"{path}/panels/add"))
