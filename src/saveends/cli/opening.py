"""Which fight the terminal opens with."""

from collections.abc import Sequence
from pathlib import Path

from saveends.cli import board
from saveends.cli.keyboard import Keyboard
from saveends.cli.narration import complain, narrate, say
from saveends.cli.shelf import Shelf, describe
from saveends.encounter import Encounter
from saveends.engine.errors import InvalidCommand
from saveends.engine.names import fold, pick
from saveends.games import game_names, load_game
from saveends.store import Entry, Store


def open_shelf(
    store: Store,
    keyboard: Keyboard,
    game: str | None,
    name: str | None,
    seed: int | None,
    rules: Sequence[Path],
) -> Shelf:
    """The named fight; else the last one, if the table wants it; else a new one."""
    game = game and load_game(game).name
    entries = [entry for entry in store.fights() if game in (None, entry.game)]
    if name:
        entry = next((entry for entry in entries if fold(entry.name) == fold(name)), None)
    else:
        entry = entries[0] if entries and _wants(keyboard, entries[0]) else None
    if entry:
        fight = store.open(entry.id)
        for path in rules:
            narrate(fight.load_rules(path).events)
    else:
        game = game or _ask(keyboard, "Which game?", game_names(), entries)
        fight = store.add(Encounter(game, seed=seed, rules=rules), name)
    shelf = Shelf(store, fight, seed)
    shelf.unnamed = None if entry or name else fight.id
    if keyboard.interactive:
        say(f'Save Ends: "{fight.name}" ({fight.game.title}). Every command is saved.', "turn")
        say(fight.game.credit, "assumption")
        board.show_fight(fight) if len(fight) else say("Begin with: add NAME. For more: help")
    return shelf


def _wants(keyboard: Keyboard, last: Entry) -> bool:
    offer = f'"{last.name}" ({describe(last)})'
    if not keyboard.interactive:
        say(f"The last fight was {offer}. To go on with it: resume")
        return False
    return _ask(keyboard, f"Resume {offer}?", ["yes", "no"], ()) == "yes"


def _ask(keyboard: Keyboard, question: str, options: list[str], recent: Sequence[Entry]) -> str:
    """One of the options. The default is the last game played, or else the first."""
    default = recent[0].game if recent else options[0]
    while keyboard.interactive:
        say(question, "turn")
        try:
            answer = keyboard.answer(", ".join([*options, f"Enter for {default}"]), options)
            return pick("answer", answer or default, options)
        except InvalidCommand as error:
            complain(error)
    return default
