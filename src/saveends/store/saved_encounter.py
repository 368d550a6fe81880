"""An encounter whose every change is written before it is acknowledged."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Literal, NamedTuple, cast

from msgspec.structs import replace

from saveends.basics.errors import InvalidCommand, SaveEndsError
from saveends.basics.forms import form_of
from saveends.encounter import AnyCommand, Done, Encounter, Work
from saveends.engine.commands import Add, Command, Start
from saveends.engine.importing import enlist
from saveends.engine.play.fight import AnyFight, Fight
from saveends.engine.play.heroes import gather
from saveends.engine.state.events import Event, Joined, Noted
from saveends.engine.state.ledger import Change, Records, reversal
from saveends.engine.state.records import Block
from saveends.games import is_game, load_game
from saveends.history import archive
from saveends.history.attempts import Offer
from saveends.history.steps import Attempt, History, Outcome
from saveends.store import archives
from saveends.store.database import Database
from saveends.store.errors import DamagedFight, StaleRevision, StoreError
from saveends.store.following import Following
from saveends.store.hero_sources import HeroSource, to_bring
from saveends.store.imports import Imports
from saveends.store.library import Library, Version
from saveends.store.saved_history import SavedHistory
from saveends.store.schema import LISTING
from saveends.store.standing import Party


class _Row(NamedTuple):
    """What a fight's row says of its records."""

    game: str
    revision: int
    format: int
    lineage: int
    party: int | None


def _admit(party: AnyFight) -> None:
    """Refuse anyone in a party's own record who is not of it, and welcome those who are new."""
    if others := party.where(lambda it: not it.is_of_the_party):
        raise InvalidCommand(f"A party holds only heroes, and {others[0].name} is not one.")
    new = [
        name for it in party.events if isinstance(it, Joined) and not it.party for name in it.names
    ]
    party.game.sheets.welcome(party, [*map(party.creatures.peek, new)])


class SavedEncounter(Encounter):
    """From a `Store`. Commands catch up with other processes first; reads need `refresh`."""

    def __init__(self, database: Database, number: int) -> None:
        self.id = number
        self.revision = -1
        self.asks = False
        self._database = database
        self._saved = SavedHistory(database, number)
        self._expected: int | None = None
        self._load()

    @property
    def name(self) -> str:
        """What it is saved as."""
        return self._saved.name

    @property
    def is_party(self) -> bool:
        """Whether this is a party between its fights. It holds only heroes, and never starts."""
        return self._following.is_party

    @property
    def party(self) -> Party | None:
        """The party whose fight this is, if any."""
        standing = self._following.standing()
        return standing.party if standing else None

    @property
    def is_left_behind(self) -> bool:
        """Whether its party has changed since it was played, and its heroes have not."""
        party = self.party
        return bool(party and party.source.id != self.id and not self._following.followed())

    @property
    def heroes_to_bring(self) -> list[HeroSource]:
        """While it is being prepared with no party, where it could get one."""
        wanted = self.phase == "preparing" and not self._following.party
        return to_bring(self._database, self.game.name, self.id) if wanted else []

    @property
    def party_trouble(self) -> SaveEndsError | None:
        """Why its heroes cannot be brought up to date, if they cannot."""
        return self._following.trouble

    def take_party(self, party: "SavedEncounter") -> Outcome:
        """Make this one of a party's fights, and bring in its heroes as they stand."""
        self._require_same_game(party)
        if self.is_party or not party.is_party:
            raise InvalidCommand("Only a fight can take heroes from a party.")
        return self._step("party", lambda _: self._following.take(party.id))

    def take_heroes(self, other: "SavedEncounter", party: int) -> Outcome:
        """The same, but with the heroes as another fight has them."""
        self._require_same_game(other)
        return self._step(
            "party", lambda _: self._following.take_from(other._fight, other.name, party)
        )

    def gathered(self) -> AnyFight:
        """Its heroes, in the form in which a party's are compared."""
        return gather(self._fight)

    def heroes(self) -> Encounter:
        """A new encounter that holds only the heroes, as they would leave this one.

        If they have yet to play, and carry nothing as a party, they have what a new party has.
        """
        alone, heroes, sheets = Encounter(self.game.name), self.gathered(), self.game.sheets
        if self.phase == "preparing" and not any(
            getattr(heroes.scene, it) for it in sheets.carried
        ):
            sheets.welcome(heroes, heroes.living())
        heroes.scene.seed = alone._fight.scene.seed
        heroes.commit()
        alone._open(self.game, heroes.ledger.records, History())
        return alone

    def _require_same_game(self, other: Encounter) -> None:
        if other.game is not self.game:
            raise InvalidCommand(f"That party plays {other.game.title}, not {self.game.title}.")

    def offers(self) -> list[Offer]:
        return [] if self._following.step else super().offers()

    def has_seed(self, seed: int) -> bool:
        """Whether its dice were started from this seed."""
        return bool(self._fight.scene.seed == seed % 2**63)

    def to_json(self) -> str:
        """The whole fight, with its name."""
        fight, history = self._fight, self._history
        if (step := self._following.step) and self.undone:
            fight = Fight(self.game, fight.ledger.records)
            fight.restore(reversal(step.changes))
        elif step:
            history = History([*self.log(), step], self.steps + 1)
        return archive.dump(fight, history, self.table_dice, self.name)

    def refresh(self) -> bool:
        """Catch up with what other processes have done. Return whether there was anything."""
        with self._database.transaction(write=False):
            row = self._read_row()
            same = (row.format, row.lineage) == (archive.VERSION, self._lineage)
            if same and row.revision >= self.revision:
                if moved_on := row.revision > self.revision:
                    changes = self._changes_since(self.revision)
                    self._following.forget()
                    with self._reading():
                        self._fight.restore(changes)
                        archive.verify_changes(self._fight, changes)
                    self.revision = row.revision
                self._follow(row)
                return moved_on
        self._load()
        return True

    def require_revision(self, revision: int | None) -> None:
        """Raise `StaleRevision` if a revision is given, and the fight is at another."""
        if revision not in (None, self.revision):
            raise StaleRevision("The fight has moved on since then. Look, and try again.")

    @contextmanager
    def expecting(self, revision: int | None) -> Iterator[None]:
        """Within this, a command raises `StaleRevision` unless the fight is at that revision."""
        self._expected = revision
        try:
            yield
        finally:
            self._expected = None

    def _load(self) -> None:
        """Read the fight whole. One in an older format is migrated, if it then reads."""
        database = self._database
        with database.transaction(write=False):
            if (row := self._read_row()).format == archive.VERSION:
                self._read_records(row)
                return
        with database.migrating():
            with self._reading():
                archives.write(database, self.id, archive.load(archives.read(database, self.id)))
            self._read_records(self._read_row())

    def _read_row(self) -> _Row:
        rows = self._database.run(
            "SELECT name, table_dice, done, steps, game, revision, format, lineage, party"
            f" FROM {LISTING} WHERE id = ?",
            self.id,
        )
        if not rows:
            raise StoreError("That fight is not among the saves.")
        self._saved.name, table_dice, self._saved.done, self._saved.length, *rest = rows[0]
        if self.revision < 0:
            self.table_dice = table_dice
        if not is_game((row := _Row(*rest)).game):
            raise DamagedFight(self.name, f'its game, "{row.game}", is not installed')
        return row

    def _read_records(self, row: _Row) -> None:
        records: Records = {}
        for change in self._changes_since(-1):
            if change.after is not None:
                records.setdefault(change.record_set, {})[change.key] = change.after
        with self._reading():
            self._open(load_game(row.game), records, self._saved)
            archive.verify(self._fight)
        self.revision, self._lineage = row.revision, row.lineage
        self.library = self._fight.library = Library(self._database, row.game)
        self._imports = Imports(self._database, self.id, self.library)
        self._following = Following(self._database, self.id, self._fight, self._saved)
        self._follow(row)

    def _follow(self, row: _Row) -> None:
        self._following.party = row.party
        self._following.look(self.revision)

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except KeyError as error:
            raise DamagedFight(self.name, f"it needs {error}, which is not there") from None
        except (InvalidCommand, *archive.UNREADABLE) as error:
            raise DamagedFight(self.name, error) from None

    def _changes_since(self, revision: int) -> list[Change]:
        sql = "SELECT shelf, key, CAST(json AS BLOB) FROM records WHERE fight = ? AND revision > ?"
        rows = self._database.run(sql, self.id, revision)
        return [Change(record_set, key, None, json) for record_set, key, json in rows]

    def _step(self, text: str, work: Work, taken_by: str | None = None) -> Outcome:
        def drop_and_work(fight: AnyFight) -> Attempt | None:
            if self.undone:
                self._imports.drop(self.steps)
            following, phase = self._following, self.phase
            following.begin_step()
            attempt = work(fight)
            if attempt and following.party:
                following.recall()
            if following.is_party:
                _admit(fight)
            following.end_step(phase)
            return attempt

        return super()._step(text, drop_and_work, taken_by)

    def _understand(self, command: AnyCommand) -> tuple[Command, str]:
        typed, text = super()._understand(command)
        if self.is_party and isinstance(typed, Start):
            raise InvalidCommand(f"{self.name} is a party. Start a fight with it instead.")
        if not (self.is_party and isinstance(typed, Add)):
            return typed, text
        stated = form_of(self.game.creature).read(typed.fields)
        block = self.library.get(typed.name) if self.library else None
        if "kind" in stated or stated.get("companion", block and block.is_companion):
            return typed, text
        return replace(typed, fields={"kind": "pc", **typed.fields}), text

    @contextmanager
    def _looking(self) -> Iterator[AnyFight]:
        try:
            with super()._looking() as fight:
                yield fight
        finally:
            if step := self._following.step:  # a retake's preview winds back over it
                self._fight.restore(step.changes)

    def _keep_blocks(self, fight: AnyFight, blocks: Sequence[Block]) -> None:
        fight.events += map(Noted.of_text, self._imports.file(self.steps, map(Version.of, blocks)))
        if self.is_party:
            enlist(fight, blocks)

    def _travel(self, count: int, verb: Literal["undo", "redo"]) -> Done:
        start = self.steps
        self._following.forget()
        count = self._following.steps_to_travel(count, back=verb == "undo")
        try:
            with self._reading():
                done = super()._travel(count, verb)
                archive.verify_changes(self._fight, done.changes)
            imports, stop = self._imports, self.steps
            notes = imports.undo(stop, start) if stop < start else imports.redo(start, stop)
        except (StoreError, KeyboardInterrupt):
            self._read_records(self._read_row())
            raise
        self._following.find_party()
        events = [*done.outcome.events, *map(Noted.of_text, notes)]
        return done._replace(outcome=Outcome(events))

    def _transact(self, change: Callable[[], Done]) -> Done:
        database, history = self._database, self._saved
        made: Sequence[Change] = ()
        place = history.done, history.length
        try:
            with database.transaction():
                self.refresh()
                place = history.done, history.length
                self.require_revision(self._expected)
                done = change()
                made = done.changes
                if step := self._following.step:
                    events = [*cast(Sequence[Event], step.events), *done.outcome.events]
                    done = Done(Outcome(events), [*step.changes, *made])
                self._write(done)
        except BaseException:
            if made:
                self._fight.restore(reversal(made))
            history.done, history.length = place
            self._look_again()
            raise
        self.revision += 1
        self._following.written()
        self._look_again()
        return done

    def _look_again(self) -> None:
        """A failure to read the party changes nothing about the command that came before."""
        if self._following.party:
            with suppress(StoreError), self._database.transaction(write=False):
                self._following.find_party()
                self._following.look(self.revision)

    def _write(self, done: Done) -> None:
        revision, history = self.revision + 1, self._saved
        self._database.run_each(
            "INSERT INTO records VALUES (?, ?, ?, ?, ?) ON CONFLICT (fight, shelf, key)"
            " DO UPDATE SET revision = excluded.revision, json = excluded.json",
            [(self.id, it.record_set, it.key, revision, it.after) for it in done.changes],
        )
        self._database.run(
            "UPDATE fights SET revision = ?, done = ?, steps = ?, table_dice = ?, played = ?,"
            " spare = 0 WHERE id = ?",
            *(revision, history.done, history.length, self.table_dice, time.time(), self.id),
        )
