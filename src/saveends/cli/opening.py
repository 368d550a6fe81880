"""Which fight the terminal opens with."""

from collections.abc import Sequence
from pathlib import Path

from saveends.basics.errors import InvalidCommand
from saveends.basics.names import fold, pick
from saveends.cli import board
from saveends.cli.fight_list import describe, last_readable, show_origin
from saveends.cli.keyboard import Keyboard
from saveends.cli.narration import complain, narrate, say
from saveends.cli.open_fight import OpenFight
from saveends.encounter import Encounter
from saveends.games import game_names, games_by_title, load_game
from saveends.store import Entry, SavedEncounter, Store


def first_fight(
    store: Store,
    keyboard: Keyboard,
    game: str | None,
    name: str | None,
    seed: int | None,
    rules: Sequence[Path],
) -> OpenFight:
    """The named fight; else the last one, if the table wants it; else a new one."""
    game = None if game is None else load_game(game).name
    entries = [entry for entry in store.fights() if game in (None, entry.game)]
    if name is not None:
        entry = next(
            (it for it in (*store.fights(), *store.parties()) if fold(it.name) == fold(name)), None
        )
    else:
        entry = _offered(store, keyboard, entries, seed)
    if entry:
        fight = _resumed(store.open(entry.id), game, seed, rules)
    else:
        if game is None:
            recent = [entry.game for entry in entries if entry.game in game_names()]
            usual = next(iter(recent or games_by_title()))
            game = _ask(keyboard, "Which game?", game_names(), usual)
        fight = store.add(Encounter(game, seed=seed, rules=rules), name)
    opened = OpenFight(store, fight, seed, rules)
    opened.unnamed = None if entry or name else fight.name
    if keyboard.interactive:
        say(f'Save Ends: "{fight.name}" ({fight.game.title}). Every command is saved.', "turn")
        say(fight.game.credit, "assumption")
        show_origin(fight)
        if len(fight):
            board.show_fight(fight)
        else:
            say("Begin with: add NAME. For more: help")
    return opened


def _offered(
    store: Store, keyboard: Keyboard, entries: Sequence[Entry], seed: int | None
) -> Entry | None:
    """The last fight, if the table wants it. Whoever gives a seed wants a new one."""
    if not (last := last_readable(store, entries)):
        return None
    offer = f'"{last.name}" ({describe(last)})'
    if seed is not None or not keyboard.interactive:
        say(f"The last fight was {offer}. To go on with it: resume")
        return None
    return last if _ask(keyboard, f"Resume {offer}?", ["yes", "no"], "yes") == "yes" else None


def _resumed(
    fight: SavedEncounter, game: str | None, seed: int | None, rules: Sequence[Path]
) -> SavedEncounter:
    """A saved fight, with the homebrew loaded. Options that it cannot take are refused."""
    if game not in (None, fight.game.name):
        raise InvalidCommand(
            f'There is already a fight called "{fight.name}", and its game is {fight.game.name},'
            f" not {game}. Leave the game out to resume it, or pick another name."
        )
    if seed is not None and not fight.has_seed(seed):
        raise InvalidCommand(
            f'"{fight.name}" has its own dice, and --seed is for new fights. Leave it out.'
        )
    for path in rules:
        narrate(fight.load_rules(path).events)
    return fight


def _ask(keyboard: Keyboard, question: str, options: list[str], default: str) -> str:
    """One of the options."""
    while keyboard.interactive:
        say(question, "turn")
        try:
            answer = keyboard.answer(", ".join([*options, f"Enter for {default}"]), options)
            return pick("answer", answer or default, options)
        except InvalidCommand as error:
            complain(error)
    return default
