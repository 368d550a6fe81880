"""Keeping a fight's heroes as its party has them.

A fight that is being prepared follows its party, and so does the party's own record. A fight
under way follows what was done to the party while it was paused. What has changed is first made
in memory only, so that looking never writes. It becomes a step of the history when the next
command is carried out.
"""

from typing import NamedTuple

from saveends.basics.errors import SaveEndsError
from saveends.basics.names import fold
from saveends.engine.play import party
from saveends.engine.play.fight import AnyFight, Fight
from saveends.engine.play.heroes import gather
from saveends.engine.play.table import Table
from saveends.engine.state.events import Joined
from saveends.engine.state.ledger import Records, reversal
from saveends.engine.state.messages import message
from saveends.history import archive
from saveends.history.steps import History, Step
from saveends.store.database import Database
from saveends.store.errors import DamagedFight
from saveends.store.standing import Standing
from saveends.store.ties import Ties
from saveends.views.board import Phase


class _Unwritten(NamedTuple):
    step: Step
    heroes: Records


class Following:
    """One fight's tie to its party, if it has one."""

    def __init__(self, database: Database, number: int, fight: AnyFight, history: History) -> None:
        self._database = database
        self._number = number
        self._fight = fight
        self._history = history
        self._ties = Ties(database, number)
        self._seen: tuple[int, Standing] | None = None
        self._unwritten: _Unwritten | None = None
        self.party: int | None = None
        self.trouble: SaveEndsError | None = None
        """Why the party cannot be followed now, if it cannot."""

    @property
    def is_party(self) -> bool:
        """Whether this is the party's own record."""
        return self.party == self._number

    @property
    def step(self) -> Step | None:
        """What has been brought up to date in memory only."""
        return self._unwritten and self._unwritten.step

    def standing(self) -> Standing | None:
        """How the party stands now."""
        return None if self.party is None else Standing.read(self._database, self.party)

    def followed(self) -> Standing | None:
        """How the party stands, if the fight follows it now."""
        scene = self._fight.scene
        if not scene.round:
            return None if scene.finished else self.standing()
        has_undone = self._history.done < len(self._history)
        if self.party is None or (self._ties.is_last_played() and not has_undone):
            return None
        standing = self.standing()
        return standing if standing and standing.interrupted == self._number else None

    def look(self, revision: int) -> None:
        """Bring the heroes up to date in memory, if the fight follows its party."""
        standing = self.followed()
        if standing and self._seen == (revision, standing):
            return
        self.forget()
        if standing:
            try:
                self._follow(standing)
            except SaveEndsError as error:
                self.trouble = error
            except archive.UNREADABLE as error:
                self.trouble = DamagedFight(standing.party.name, error)
            self._seen = revision, standing

    def forget(self) -> None:
        """Put the fight back as it is written."""
        if self._unwritten:
            self._fight.restore(reversal(self._unwritten.step.changes))
        self.written()

    def written(self) -> None:
        """Note that what was only in memory is now in the file."""
        self._unwritten = self._seen = self.trouble = None

    def _follow(self, standing: Standing) -> None:
        fight = self._fight
        if self.is_party and standing.party.source.id == self._number:
            return
        heroes = standing.heroes(self._database, fight.game)
        if fight.scene.round:  # The party's own record took the heroes from here before its edits.
            taken = Ties(self._database, standing.party.id).latest_heroes()
        else:
            taken = self._ties.heroes(self._history.done)
        if not self.is_party and heroes.ledger.records == taken:
            return
        fight.begin_command(Table())
        try:
            fight.note(standing.party.origin)
            if self.is_party:
                party.mirror(fight, heroes)
            else:
                party.follow(fight, heroes, Fight(fight.game, taken))
            step = Step("party", tuple(fight.events), fight.commit())
        finally:
            fight.abandon()
        self._unwritten = _Unwritten(step, heroes.ledger.records)

    # Within a step's transaction

    def begin_step(self) -> None:
        """Get ready for a new step, which what was only in memory comes before."""
        history = self._history
        if history.done < len(history):
            self._ties.drop(history.done)
        if self.is_party and self.trouble:
            raise self.trouble
        if self._unwritten and self.party:
            self._ties.take(history.done, self.party, self._unwritten.heroes, unasked=True)
            history.push(self._unwritten.step)

    def end_step(self, before: Phase) -> None:
        """If the step was play, this fight is now the last one played."""
        is_play = before == "under way" or self._fight.scene.round or self.is_party
        if not is_play or self._ties.is_last_played():
            return
        is_up_to_date = self._seen and not self.trouble
        if before != "preparing" and not is_up_to_date and (standing := self.standing()):
            source, name = standing.party.source, standing.party.name
            if source.id != self._number:
                self._fight.note(message("party.taken-over", party=name))
        self._ties.play(self._history.done)

    def take(self, number: int) -> None:
        """Make this a fight of a party, with its heroes. Before it starts, another party leaves."""
        fight, standing = self._fight, Standing.read(self._database, number)
        heroes = standing.heroes(self._database, fight.game)
        fight.note(standing.party.origin)
        if self.party not in (None, number) and not (fight.scene.round or fight.scene.finished):
            old: AnyFight = Fight(fight.game, self._ties.heroes(self._history.done))
            party.part_with(fight, {*old.roster.names} - {*heroes.roster.names})
        party.take(fight, heroes)
        self._tie(number, heroes)

    def take_from(self, origin: AnyFight, name: str, number: int) -> None:
        """Bring in the heroes of one of a party's fights, as that fight has them."""
        fight, heroes = self._fight, gather(origin)
        party.require_heroes(heroes)
        standing = Standing.read(self._database, number)
        present = standing.heroes(self._database, fight.game)
        same = present.ledger.records == heroes.ledger.records
        fight.note(standing.party.origin if same else message("party.from-fight", fight=name))
        party.take(fight, heroes)
        if not self.is_party:
            self._tie(number, present)

    def _tie(self, number: int, heroes: AnyFight) -> None:
        self._ties.take(self._history.done, number, heroes.ledger.records)
        self.party = number

    def recall(self) -> None:
        """A hero of the party who is added by name comes as the party has it, not as new."""
        fight = self._fight
        added = [name for it in fight.events if isinstance(it, Joined) for name in it.names]
        new = {fold(name) for name in added if fight.creatures.peek(name).is_of_the_party}
        if new and not self.is_party and (standing := self.standing()):
            heroes = standing.heroes(self._database, fight.game)
            if names := [it.name for it in heroes.living() if fold(it.name) in new]:
                fight.note(standing.party.origin)
                party.take(fight, heroes, only=names)

    def steps_to_travel(self, count: int, *, back: bool) -> int:
        """Undo and redo never stop between a command and the update that came with it."""
        history = self._history
        target = history.done - count if back else history.done + count
        return count + (count > 0 and self._ties.is_unasked(target - 1))

    def find_party(self) -> None:
        """Find the party again, as undo can take back the step that took it."""
        self.party = self._ties.party(self._history.done)
