"""What a command would come to, without changing anything."""

from collections.abc import Sequence

from msgspec.structs import replace

from saveends.analysis.consequences import Consequences, first_checks
from saveends.engine.commands import Command
from saveends.engine.play.dice import Chance, Check
from saveends.engine.play.fight import AnyFight, Fight
from saveends.engine.play.table import reasons_of
from saveends.engine.state.events import Assumed, ForTheTable, Roll, Warned
from saveends.engine.state.messages import words
from saveends.engine.state.questions import Refusal, Refused


class Preview:
    """A command's refusal, reasons and assumptions, and its chances, which are found when read.

    Chances are exact fractions, or floats where dice explode. A refused command has none.
    """

    def __init__(self, fight: AnyFight, command: Command) -> None:
        self._command = replace(command, dice=(), called={})
        self._game, self._records, self._library = (
            fight.game,
            fight.ledger.snapshot(),
            fight.library,
        )
        self._checks: Sequence[Check] = ()
        self.refused: Refusal | None = None
        try:
            self._checks = first_checks(fight, self._command, forced=command.force)
        except Refused as error:
            self.refused = error.refusal
        self.why = reasons_of(self._checks)
        """What bears on the first roll."""
        self.events = tuple(fight.events)
        """What would happen before that roll."""
        # Not `cached_property`: on Python 3.11 its one lock makes previews wait for each other.
        self._odds: dict[str, Chance] | None = None
        self._baseline: dict[str, Chance] | None = None
        self._explored: Consequences | None = None

    @property
    def first_roll(self) -> Roll | None:
        """Who would roll first, and for what, with no dice in it yet."""
        if not self._checks:
            return None
        check = self._checks[0]
        return Roll(check.who.name, check.purpose, (), None, "", check.target, check.against)

    @property
    def refusal(self) -> str | None:
        """Why the rules would forbid it, in words."""
        return None if self.refused is None else str(self.refused)

    @property
    def reasons(self) -> tuple[str, ...]:
        """What bears on the first roll, in words."""
        return tuple(map(str, self.why))

    @property
    def assumptions(self) -> tuple[str, ...]:
        """Where the engine would take the usual case, in words."""
        return tuple(str(it) for it in self.events if isinstance(it, Assumed))

    @property
    def notes(self) -> tuple[str, ...]:
        """Warnings, and text for the table to apply."""
        return tuple(str(it) for it in self.events if isinstance(it, Warned | ForTheTable))

    @property
    def odds(self) -> dict[str, Chance]:
        """The chance of each result of the first roll; empty if there is no roll."""
        if self._odds is None:
            self._odds = self._checks[0].odds() if self._checks else {}
        return self._odds

    @property
    def baseline(self) -> dict[str, Chance]:
        """What `odds` would be if no condition had any effect."""
        if self._baseline is None:
            self._baseline = self._odds_without_rules() if self._checks else {}
        return self._baseline

    def _odds_without_rules(self) -> dict[str, Chance]:
        fight = self._scratch()
        fight.use_rules(fight.book.without_rules)
        checks = first_checks(fight, self._command, forced=True)
        return checks[0].odds() if checks and checks[0].key == self._checks[0].key else self.odds

    @property
    def lands(self) -> dict[str, Chance]:
        """The chance of each condition that a target may gain, keyed as `Ogre: dazed`."""
        return self._consequences.lands

    @property
    def damage(self) -> dict[str, Chance]:
        """The damage that each target can expect, and that a lone target's traits deal back."""
        return self._consequences.damage

    @property
    def lasts(self) -> dict[str, Chance]:
        """For what lands and a save ends, how many saves it takes on average."""
        return self._consequences.lasts

    @property
    def _consequences(self) -> Consequences:
        if self._explored is None:
            found = Consequences(self._scratch(), self._command)
            if self.refused is None:
                found.explore()
            self._explored = found
        return self._explored

    def _scratch(self) -> AnyFight:
        fight: AnyFight = Fight(self._game, self._records)
        fight.library = self._library
        return fight

    def __str__(self) -> str:
        return words(self)
