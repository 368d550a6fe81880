"""The game master's own steps at a table with phones: handing questions over, and moving on."""

from saveends.basics.errors import InvalidCommand
from saveends.engine.commands import Command, Resolve, Start, Undo
from saveends.engine.commands.history import HistoryCommand
from saveends.store import SavedEncounter
from saveends.store.pool import PooledStore
from saveends.store.seats import load_seating
from saveends.web.pages.desk.desk import at_the_desk
from saveends.web.pages.desk.rulings import move_on
from saveends.web.pages.exchange import FIRST_ROLL, Exchange, parts_of
from saveends.web.pages.submission import Submission


def seated_in(store: PooledStore, fight: SavedEncounter) -> set[str]:
    """The heroes of a fight who are played from phones: none, unless the players see it."""
    seated = _with_seats(store, fight)
    return seated if seated and store.showing() == fight.id else set()


def _with_seats(store: PooledStore, fight: SavedEncounter) -> set[str]:
    seats, room = load_seating(store.database).seats, fight.room()
    return {player.hero.name for it in seats if it.admitted and (player := room.player(it.hero))}


def phones_for(
    store: PooledStore, fight: SavedEncounter, exchange: Exchange, submission: Submission
) -> set[str]:
    """The heroes whose questions in a step go to their phones.

    Those for whom the game master has begun to answer are not among them.
    """
    if not (seated := _with_seats(store, fight)) or not (command := _typed(exchange)):
        return set()
    if not isinstance(command, Start) and store.showing() != fight.id:
        return set()
    has_rolled = FIRST_ROLL in parts_of(submission) or submission.one("typed")
    if has_rolled or isinstance(command, Resolve):
        who = getattr(command, "who", ())
        seated -= {who} if isinstance(who, str) else {*(who or ())}
    return seated - {*submission.all("rolling")}


def _typed(exchange: Exchange) -> Command | None:
    try:
        return exchange.typed
    except InvalidCommand:
        return None  # It is `odds`, or a mistake that playing it will report.


def hand_over(store: PooledStore, fight: SavedEncounter, exchange: Exchange) -> bool:
    """Keep a step open for a phone to answer. False if its question is not one for a player."""
    with store.changing(), store.database.transaction():
        if isinstance(exchange.typed, Start):
            store.show(fight.id)
        with at_the_desk(store) as desk:
            step = desk.open(exchange.typed)
            step.fields, step.dice = exchange.fields, exchange.dice
            desk.advance(desk.relay(step))
            if step in desk.steps and not step.asking:
                desk.close(step)
                return False
    return True


def make_way(store: PooledStore, fight: SavedEncounter, exchange: Exchange) -> bool:
    """Move on from the game master's open step before another. False if that is all to be done."""
    is_open = any(
        it.seat is None and it.fight == fight.id for it in load_seating(store.database).steps
    )
    if not (is_open and (command := _typed(exchange))):
        return True
    with at_the_desk(store) as desk:
        if (step := desk.step_of(None)) is None or step.fight != fight.id:
            return True
        earlier = desk.relay(step).typed
        is_repeat = command == earlier or (command.ends_turn and earlier.ends_turn)
        if step.wait.kind != "answer" or (isinstance(command, Undo | Start) and not is_repeat):
            desk.close(step)
            return not isinstance(command, Undo)
        if isinstance(command, HistoryCommand) and not is_repeat:
            return True
        is_taken = move_on(desk, step) is not None
    if not (is_taken or is_repeat):
        raise InvalidCommand("Your last step still has a question. Answer it, or call it off.")
    return not is_repeat


def is_unshaken(fight: SavedEncounter, exchange: Exchange, revision: int | None) -> bool:
    """Whether a step that was begun at a revision still stands: only players have acted since."""
    count = 0 if revision is None else fight.revision - revision
    since = fight.log(-count) if 0 < count <= fight.steps else ()
    if not (since and all(it.taken_by for it in since) and (command := _typed(exchange))):
        return False
    has_turned = any(it.kind in ("turn", "turn-end") for step in since for it in step.events)
    return not (isinstance(command, HistoryCommand) or (command.ends_turn and has_turned))
