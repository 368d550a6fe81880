"""How a command says that a player may send it from a seat."""

from collections.abc import Callable
from typing import Any

from saveends.engine.play.fight import AnyFight
from saveends.engine.state.messages import Message, message
from saveends.engine.state.records import Creature

Obstacle = Callable[[Any, AnyFight, Creature], Message | None]
"""Why a hero's player needs the game master's leave for a command, if they do."""


class ForPlayers:
    """As a command's `for_players`, this opens it to players, with these `keys` and no others.

    A subclass does not inherit it. `who` needs no mention, and is always the player's own hero.
    A command that borrows the options of `attack` has those that `attack` opens, but for the
    `unless_stored`, which are a stored ability's own. The keys in `allies` name only its side,
    and those in `by_leave` need the game master's leave.
    """

    def __init__(
        self,
        *keys: str,
        unless_stored: tuple[str, ...] = (),
        allies: tuple[str, ...] = (),
        by_leave: tuple[str, ...] = (),
        obstacle: Obstacle | None = None,
    ) -> None:
        self.keys = frozenset((*keys, *unless_stored, *allies, *by_leave))
        self.unless_stored = frozenset(unless_stored)
        self.allies = frozenset(allies)
        self.by_leave = frozenset(by_leave)
        self.obstacle = obstacle


def for_players(kind: type) -> ForPlayers | None:
    """What a command opens to players; None if it is closed to them."""
    declared: ForPlayers | None = vars(kind).get("for_players")
    return declared


def unless_spending(command: Any, fight: AnyFight, hero: Creature) -> Message | None:
    """The obstacle of a command with an `amount`: a player may lower it, and must ask for more."""
    return None if str(command.amount).startswith(("-", "−")) else message("seat.not-spending")


def unless_granted(command: Any, fight: AnyFight, hero: Creature) -> Message | None:
    """The obstacle of a command that only something outside the rules can allow."""
    return message("seat.needs-granting")
