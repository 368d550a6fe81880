"""A fight as one audience sees it."""

from saveends.engine.commands.history import Amendment, Purse
from saveends.engine.play.fight import AnyFight
from saveends.history.steps import History, Line, Step
from saveends.views.areas import AreaView, areas_of
from saveends.views.audience import Audience, Screen
from saveends.views.board import Board, board_of
from saveends.views.creatures import CreatureView
from saveends.views.log import LogLine, lines_of, log_of
from saveends.views.players import PlayersView, players_view


class FightView:
    """From `Encounter.view`. Each method gives the fight as it stands when it is called."""

    def __init__(self, fight: AnyFight, history: History, audience: Audience) -> None:
        self._fight = fight
        self._history = history
        self._audience = audience

    def _screen(self) -> Screen:
        return Screen(self._fight, self._audience)

    def board(self) -> Board:
        """The round, the table's numbers, and the order."""
        return board_of(self._screen())

    def areas(self) -> list[AreaView]:
        """The auras and zones that can be entered. Only the game master is given any."""
        return areas_of(self._screen())

    def purses(self) -> list[Purse]:
        """What the last step's rolls have left to spend. Only the game master is given any."""
        screen, last = self._screen(), self._history.last
        amend = self._fight.game.verbs.get("amend")
        if not (last and last.attempt and amend and issubclass(amend, Amendment)):
            return []
        happened = (it.event if isinstance(it, Line) else it for it in last.events)
        found = amend.purses(self._fight, [it for it in happened if it])
        return found if screen.is_open else []

    def creatures(self) -> list[CreatureView]:
        """Everyone whom the audience knows to be there, in turn order."""
        screen, fight = self._screen(), self._fight
        present = (it for it in map(fight.creatures.peek, fight.roster.order) if not it.gone)
        return [CreatureView(fight, it.name, self._audience) for it in present if screen.shows(it)]

    def log(self) -> list[LogLine]:
        """All that has happened. Players get nothing that was retaken, or done in hiding."""
        return log_of(self._screen(), self._history)

    def lines(self, step: Step, *, tips: bool = False) -> list[LogLine]:
        """One step, as if just taken. With `tips`, its words say what to type for another case."""
        return lines_of(self._screen(), step, tips=tips)

    def for_phones(self) -> PlayersView:
        """The board and the heroes' cards, in the shape of the players' link."""
        return players_view(self._screen())
