"""The trials that a server has been asked for. Nothing is loaded or started until the first."""

import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import count
from typing import TYPE_CHECKING, Annotated

from anyio import to_thread
from litestar.exceptions import NotFoundException
from msgspec import Meta, Struct

from saveends.analysis.reports import Comparison, Report, TrialStatus
from saveends.basics import limits
from saveends.basics.errors import InvalidCommand
from saveends.basics.forms import doc
from saveends.engine.state.ledger import Records
from saveends.store import SavedEncounter
from saveends.views.reports import change_title
from saveends.web import uploads

if TYPE_CHECKING:
    from saveends.simulation import Variant
    from saveends.simulation.crew import Crew
    from saveends.simulation.reporting import Reporter
    from saveends.simulation.trials import Trial

BODY_BYTES = 2 * limits.RULES_BYTES
"""Room for a rules file, as base 64 or with JSON's escapes."""
KEPT = 20
_WARMING_SECONDS = 10


class RulesFile(Struct, forbid_unknown_fields=True):
    """A homebrew file."""

    text: str
    name: str = "homebrew.toml"


class Change(Struct, forbid_unknown_fields=True):
    """How a second version of the fight differs. Any that are given apply together."""

    more: Annotated[str | None, doc("A creature here, or in the library.")] = None
    fewer: Annotated[str | None, doc("A creature here.")] = None
    without: Annotated[str | None, doc("A condition to leave out.")] = None
    overlay: Annotated[str | None, doc("One of the game's `overlays`.")] = None
    rules: RulesFile | None = None

    def make_in(self, variant: "Variant") -> str:
        """Make the change, and return what to call it."""
        files = []
        if self.overlay:
            variant.add_overlay(self.overlay)
            files.append(f"the {self.overlay} rules")
        if self.rules:
            files.append(uploads.file_name(self.rules.name))
            variant.add_rules(self.rules.text, files[-1])
        return change_title(
            [variant.one_more(self.more)] if self.more else [],
            [variant.one_fewer(self.fewer)] if self.fewer else [],
            [variant.without(self.without)] if self.without else [],
            files,
        )


class TrialRequest(Struct, forbid_unknown_fields=True):
    """A trial to start."""

    runs: Annotated[int, Meta(ge=1, le=limits.TRIAL_RUNS, description="How many fights.")] = 4000
    seconds: Annotated[
        float, Meta(gt=0, le=limits.TRIAL_SECONDS, description="It stops after this long.")
    ] = 60
    seed: Annotated[int | None, doc("Makes the report repeatable.")] = None
    compare: Change | None = None


class TrialState(Struct):
    """A trial as it stands now."""

    id: int
    status: TrialStatus
    error: Annotated[str | None, doc("Why it failed, if it did.")]
    stale: Annotated[bool, doc("Whether the fight has changed since it began.")]
    runs: Annotated[int, doc("How many fights were asked for.")]
    report: Annotated[Report | None, doc("The fights so far, once there is one.")]
    change: Annotated[str | None, doc("What is compared, in words.")]
    comparison: Comparison | None


class _Kept(Struct):
    """A trial, with what is needed to report on it."""

    fight: int
    records: Records
    change: str | None
    reporters: "list[Reporter]"
    trial: "Trial"


class Trials:
    """At most one runs for each fight, and only a few in all: a new one stops the oldest."""

    def __init__(self) -> None:
        self._kept: dict[int, _Kept] = {}
        self._numbers = count(1)
        self._crew: Crew | None = None
        self._starting = threading.Lock()

    def warm(self, fight: SavedEncounter) -> None:
        """Get processes ready for a trial that is likely to come, by playing a fight in each."""
        from saveends.simulation.arena import Setup
        from saveends.simulation.trials import Trial

        with self._starting:
            if not (crew := self._hired()).is_busy:
                crew.take_on(Trial([Setup.of(fight, None)], 0, crew.size, _WARMING_SECONDS))

    def start(self, fight: SavedEncounter, asked: TrialRequest) -> TrialState:
        """Begin a trial of a fight as it stands, or say why it cannot be tried."""
        from saveends.simulation.arena import Arena, Setup
        from saveends.simulation.obstacles import require_triable
        from saveends.simulation.reporting import Reporter
        from saveends.simulation.runs import seed_for
        from saveends.simulation.trials import Trial
        from saveends.simulation.variants import Variant

        with self._starting:
            setups, change = [Setup.of(fight, None)], None
            require_triable(setups[0])
            if asked.compare:
                variant = Variant(fight, fight.library)
                if not (change := asked.compare.make_in(variant)):
                    raise InvalidCommand("Say what to compare the fight with.")
                setups.append(Setup.of(variant, None))
                try:
                    require_triable(setups[1])
                except InvalidCommand as obstacle:
                    raise InvalidCommand(f"{change}, it cannot be tried. {obstacle}") from None
            reporters = [Reporter(Arena(it)) for it in setups]
            self._make_room(fight.id)
            trial = Trial(setups, seed_for(asked.seed), asked.runs, asked.seconds)
            self._hired().take_on(trial)
            number = next(self._numbers)
            self._kept[number] = _Kept(fight.id, setups[0].records, change, reporters, trial)
        return self.look(fight, number)

    def look(self, fight: SavedEncounter, number: int) -> TrialState:
        """The figures so far. A trial that nobody looks at is soon abandoned."""
        from saveends.simulation.reporting import result_of

        kept = self._find(fight.id, number)
        trial, stale = kept.trial, fight.snapshot() != kept.records
        status, played = trial.look()
        found = result_of(kept.reporters, played, trial.seed, trial.runs) if played.fights else None
        report, both = (found.before, found) if isinstance(found, Comparison) else (found, None)
        return TrialState(number, status, trial.error, stale, trial.runs, report, kept.change, both)

    def cancel(self, fight: SavedEncounter, number: int) -> TrialState:
        """Stop a trial, if it is running. Its figures stay."""
        self._find(fight.id, number).trial.stop()
        return self.look(fight, number)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """No process outlasts this."""
        yield
        if self._crew:
            await to_thread.run_sync(self._crew.close)

    def _hired(self) -> "Crew":
        from saveends.simulation.crew import Crew

        self._crew = self._crew or Crew()
        return self._crew

    def _find(self, fight: int, number: int) -> _Kept:
        if (kept := self._kept.get(number)) is None or kept.fight != fight:
            raise NotFoundException("That trial is no longer kept. Start another.")
        return kept

    def _make_room(self, fight: int) -> None:
        for kept in self._kept.values():
            if kept.fight == fight:
                kept.trial.stop()
        running = [it.trial for it in self._kept.values() if it.trial.is_running]
        if len(running) >= limits.TRIALS:
            running[0].stop()
        if len(self._kept) >= KEPT:
            del self._kept[next(n for n, it in self._kept.items() if not it.trial.is_running)]
