"""The half of an `Encounter` that only reads: its creatures, its round and its history."""

from collections.abc import Iterator, Sequence

from saveends.basics.errors import InvalidCommand
from saveends.basics.forms import as_text
from saveends.engine.game import AnyGame
from saveends.engine.play.fight import AnyFight
from saveends.engine.state.events import Rated
from saveends.engine.state.ledger import Records
from saveends.history.steps import History, Step
from saveends.notation.complete import Completion, complete
from saveends.rules.index import Rulebook
from saveends.views.audience import GAME_MASTER, Audience
from saveends.views.board import Phase, phase_of
from saveends.views.creatures import CreatureView
from saveends.views.fight import FightView


class Readable:
    """A fight and its history, to look at. Nothing here changes either."""

    game: AnyGame
    _fight: AnyFight
    _history: History

    def __getitem__(self, name: str) -> CreatureView:
        return CreatureView(self._fight, self._fight.find(name).name)

    def __contains__(self, name: str) -> bool:
        try:
            return bool(self._fight.find(name))
        except InvalidCommand:
            return False

    def __iter__(self) -> Iterator[CreatureView]:
        return (CreatureView(self._fight, name) for name in self._fight.roster.names)

    def __len__(self) -> int:
        return len(self._fight.roster.names)

    def __bool__(self) -> bool:
        return True

    @property
    def turn(self) -> str | None:
        """The name of whoever's turn is open."""
        return next(iter(self._fight.scene.acting), None)

    @property
    def round(self) -> int:
        """The round under way; 0 before `start` and after `finish`."""
        return int(self._fight.scene.round)

    @property
    def order(self) -> list[CreatureView]:
        """The creatures, in turn order."""
        fight = self._fight
        return [
            CreatureView(fight, n) for n in fight.roster.order if not fight.creatures.peek(n).gone
        ]

    @property
    def phase(self) -> Phase:
        """`preparing`, `under way` or `finished`."""
        return phase_of(self._fight)

    @property
    def difficulty(self) -> Rated | None:
        """How hard the fight is for its heroes, in a game that rates fights."""
        rules = self.game.difficulty
        return rules.rate(self._fight) if rules else None

    @property
    def counters(self) -> dict[str, int]:
        """The numbers that belong to the whole table, such as Malice."""
        return self.game.sheets.counters(self._fight)

    @property
    def status(self) -> dict[str, str]:
        """Those numbers as text, and the mode if it is `remind`."""
        mode = {"Mode": "remind"} if self._fight.scene.remind else {}
        return {key: as_text(value) for key, value in self.counters.items()} | mode

    def view(self, audience: Audience = GAME_MASTER) -> FightView:
        """The fight as it stands, with only what this audience may know."""
        return FightView(self._fight, self._history, audience)

    @property
    def book(self) -> Rulebook:
        """The conditions in play, homebrew included."""
        return self._fight.book

    @property
    def steps(self) -> int:
        """How many steps are in effect, and so can be undone."""
        return self._history.done

    @property
    def undone(self) -> int:
        """How many steps can be redone."""
        return len(self._history) - self._history.done

    def log(self, start: int = 0, stop: int | None = None) -> Sequence[Step]:
        """The steps in effect, or a slice of them. Each has its `command` and its `lines`."""
        return self._history.steps(*slice(start, stop).indices(self._history.done)[:2])

    def complete(self, line: str) -> list[Completion]:
        """What could finish the last word of a half-typed command."""
        return complete(self._fight, line)

    def snapshot(self) -> Records:
        """The state as it stands, without the history, for a simulation to start from."""
        return self._fight.ledger.snapshot()
