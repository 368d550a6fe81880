"""The command that rates a fight, for the games that have a way to."""

from saveends.engine.commands.base import Command
from saveends.engine.play.fight import AnyFight


class Difficulty(Command, frozen=True, kw_only=True):
    """Rate the fight: what the foes are worth, against the party's budget."""

    def run(self, fight: AnyFight) -> None:
        assert fight.game.difficulty  # only such a game has this command
        fight.tell(fight.game.difficulty.rate(fight))
