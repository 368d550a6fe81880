"""The lists of saved fights and of parties."""

import time
from collections.abc import Iterable

from saveends.basics.names import plural
from saveends.cli import board
from saveends.cli.narration import say
from saveends.store import DamagedFight, Entry, SavedEncounter, Store


def show_fights(store: Store, *, deleted: bool = False) -> None:
    """List the fights, or the deleted ones."""
    if entries := store.fights(deleted=deleted):
        board.show(board.rows((entry.name, describe(entry)) for entry in entries))
    else:
        say(f"There are no {'deleted' if deleted else 'saved'} fights in {store.folder}.")


def show_parties(store: Store, *, deleted: bool = False) -> None:
    """List the parties with their heroes, or the deleted ones."""
    if not (entries := store.parties(deleted=deleted)):
        say(f"There are no {'deleted ' if deleted else ''}parties in {store.folder}.")
    for entry in entries:
        say(f"{entry.name} ({entry.game})", "turn")
        try:
            party = store.open(entry.id)
        except DamagedFight as error:
            say(str(error), "warning", "  ")
            continue
        if known := party.party:
            say(str(party.party_trouble or known.origin), "assumption", "  ")
        for hero in party:
            state = ["dead"] if hero.dead else [hero.gauge, *map(str, hero.chips)]
            say(" · ".join(filter(None, [hero.name, *state])), indent="  ")


def show_origin(fight: SavedEncounter) -> None:
    """Say where a fight's heroes come from, or that their party has moved on without it."""
    if not (party := fight.party):
        return
    if fight.party_trouble:
        say(f"The heroes cannot be brought up to date. {fight.party_trouble}", "warning")
    elif fight.is_left_behind:
        say(f"{party.moved_on} To bring its heroes here: party", "warning")
    elif fight.phase == "preparing" or party.source.id != fight.id:
        say(str(party.origin), "assumption")
    if fight.is_party:
        say("What you do here is done to the party. For a fight: new NAME party", "assumption")


def describe(entry: Entry) -> str:
    """A fight's game, phase, length and date."""
    played = time.strftime("%Y-%m-%d %H:%M", time.localtime(entry.played))
    steps = plural(entry.steps, "step")
    phase = "prepared" if entry.phase == "preparing" else entry.phase
    return f"{entry.game}, {phase}, {steps}, {played}"


def last_readable(store: Store, entries: Iterable[Entry]) -> Entry | None:
    """The first of these fights that opens. Say which are passed over, and why."""
    for entry in entries:
        try:
            store.open(entry.id)
        except DamagedFight as error:
            say(str(error), "warning")
        else:
            return entry
    return None
