"""Why a fight is not worth trying, in words for a table that has no script."""

from saveends.analysis.tactics import Tactics
from saveends.basics.errors import InvalidCommand
from saveends.basics.names import listed, roll_call
from saveends.engine.play.fight import AnyFight, Fight
from saveends.games import load_game
from saveends.simulation.arena import Setup

_MOST_NAMES = 12


def require_triable(setup: Setup) -> None:
    """Refuse a fight that is over, or whose figures would only show what its sheets lack."""
    fight: AnyFight = Fight(load_game(setup.game), setup.records)
    if fight.scene.finished:
        raise InvalidCommand("This fight is finished. Undo that, or start it again, to try it.")
    present = dict.fromkeys(it.side for it in fight.where(lambda _: True))
    if len(present) < 2:
        who = f"Only the {listed(present)} are" if present else "Nobody is"
        raise InvalidCommand(f"{who} here. A fight needs both heroes and foes.")
    tactics = (fight.game.tactics or Tactics)(fight)
    standing = fight.where(lambda it: not tactics.is_out(it))
    sides = dict.fromkeys(it.side for it in standing)
    if len(sides) < 2:
        who = f"Only the {listed(sides)} are" if sides else "Nobody is"
        raise InvalidCommand(f"{who} still standing, so there is nothing left to play out.")
    if endless := [it.name for it in standing if not tactics.can_drop(it)]:
        pool = fight.game.health.pools()[0]
        lack = f"no limit to {pool.name}" if pool.counts_up else f"no {pool.name}"
        raise InvalidCommand(
            f"With {lack} entered, {_some(endless)} could never drop."
            " Edit each sheet, or add creatures that have stat blocks."
        )
    for side in sides:
        members = [it for it in standing if it.side == side]
        if not any(tactics.is_armed(fight, it) for it in members):
            raise InvalidCommand(
                f"The {side} could never win: {_some([it.name for it in members])} would have"
                " nothing to attack with. Store an attack on each card."
            )


def _some(names: list[str]) -> str:
    if len(names) <= _MOST_NAMES:
        return roll_call(names)
    return f"{', '.join(names[:3])} and {len(names) - 3} more"
