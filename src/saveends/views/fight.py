"""A fight as one audience sees it."""

from saveends.engine.play.fight import AnyFight
from saveends.history.steps import Step
from saveends.views.audience import Audience, Screen
from saveends.views.board import Board, board_of
from saveends.views.creatures import CreatureView
from saveends.views.log import LogLine, lines_of
from saveends.views.players import PlayersView, players_view


class FightView:
    """From `Encounter.view`. It is of one moment, so take another after each command."""

    def __init__(self, fight: AnyFight, audience: Audience) -> None:
        self._screen = Screen(fight, audience)

    def board(self) -> Board:
        """The round, the table's numbers, and the order."""
        return board_of(self._screen)

    def creatures(self) -> list[CreatureView]:
        """Everyone whom the audience knows to be there, in turn order."""
        screen, fight = self._screen, self._screen.fight
        present = (it for it in map(fight.creatures.peek, fight.roster.order) if not it.gone)
        return [CreatureView(fight, it.name, screen) for it in present if screen.shows(it)]

    def lines(self, step: Step, *, tips: bool = False) -> list[LogLine]:
        """A step of the log. With `tips`, its words say what to type for another case."""
        return lines_of(self._screen, step, tips=tips)

    def for_phones(self) -> PlayersView:
        """The board and the heroes' cards, in the shape of the players' link."""
        return players_view(self._screen)
