"""Sharing many fights out among processes, and adding up what comes back."""

import os
import threading
from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Executor, Future
from contextlib import ExitStack, closing, suppress
from uuid import UUID, uuid4

from saveends.analysis.reports import Comparison, Report
from saveends.analysis.tactics import Policy
from saveends.basics import limits
from saveends.basics.errors import InvalidCommand
from saveends.encounter import Encounter
from saveends.simulation.arena import Arena, Setup
from saveends.simulation.batches import Batch, Versions
from saveends.simulation.reporting import Reporter, result_of
from saveends.simulation.workers import Workers

Progress = Callable[[int], object]

_TURNS_IN_A_BATCH = 8000
_TRIGGERS_COST = 20
"""About how many times as long a turn takes where creatures have triggered actions."""
_SLOTS = 64
_last = threading.local()


def seed_for(seed: int | None) -> int:
    """The seed that was asked for, or a fresh one."""
    return int.from_bytes(os.urandom(4)) if seed is None else seed % 2**63


def _play(job: UUID, setups: Sequence[Setup], seed: int, runs: range) -> Batch:
    """A worker keeps its arenas from one batch of a job to the next, as appraising is slow."""
    if getattr(_last, "job", None) != job:
        _last.versions, _last.job = Versions(setups), job
    batch: Batch = _last.versions.play(seed, runs)
    return batch


def _batches(
    setups: Sequence[Setup], seed: int, runs: int, jobs: int | None, executor: Executor | None
) -> Generator[Batch, None, None]:
    """The first fight is played here, and its length sizes the batches that the rest go in."""
    here = Versions(setups)
    yield (first := here.play(seed, range(1)))
    turns = max(20, sum(tally.turns for tally in first.tallies))
    if any(arena.reactors for arena in here.arenas):
        turns *= _TRIGGERS_COST
    size, job = max(1, _TURNS_IN_A_BATCH // turns), uuid4()
    shares = (range(start, min(runs, start + size)) for start in range(1, runs, size))
    workers = min(jobs or os.cpu_count() or 1, 61, -(-(runs - 1) // size))  # 61: Windows' most
    if executor is None and workers <= 1:
        yield from (here.play(seed, share) for share in shares)
        return
    pending: deque[Future[Batch]] = deque()
    with ExitStack() as stack:
        most = 2 * (jobs or _SLOTS) if executor else 2 * workers
        stack.callback(lambda: [future.cancel() for future in pending])
        pool = executor or stack.enter_context(Workers(workers))
        for share in shares:
            pending.append(pool.submit(_play, job, setups, seed, share))
            if len(pending) > most:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


def _run(
    fights: Sequence[Encounter],
    runs: int,
    seed: int | None,
    jobs: int | None,
    executor: Executor | None,
    policy: Policy | None,
    progress: Progress | None,
) -> Report | Comparison:
    if runs < 1 or (jobs is not None and jobs < 1):
        raise InvalidCommand("runs and jobs must each be at least 1.")
    limits.within(runs, limits.RUNS, "runs")
    seed = seed_for(seed)
    setups = [Setup.of(fight, policy) for fight in fights]
    whole = Batch.empty(setups)
    with (
        suppress(KeyboardInterrupt),
        closing(_batches(setups, seed, runs, jobs, executor)) as batches,
    ):
        for batch in batches:
            whole += batch  # built aside and swapped in, so Ctrl-C cannot leave it half counted
            if progress:
                progress(whole.fights)
    if not whole.fights:
        raise KeyboardInterrupt
    return result_of([Reporter(Arena(setup)) for setup in setups], whole, seed, runs)


def simulate(
    fight: Encounter,
    runs: int = 1000,
    *,
    seed: int | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    policy: Policy | None = None,
    progress: Progress | None = None,
) -> Report:
    """Play a fight out many times from where it stands, leaving it as it is.

    One seed gives one report, however the work is shared. With no `executor`, it goes to `jobs`
    processes: by default, one a core. `progress` hears how many fights are done. Ctrl-C returns
    the report so far.
    """
    report = _run([fight], runs, seed, jobs, executor, policy, progress)
    assert isinstance(report, Report)
    return report


def compare(
    before: Encounter,
    after: Encounter,
    runs: int = 1000,
    *,
    seed: int | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    policy: Policy | None = None,
    progress: Progress | None = None,
) -> Comparison:
    """Simulate two versions of a fight on the same seeds. The options are those of `simulate`."""
    both = _run([before, after], runs, seed, jobs, executor, policy, progress)
    assert isinstance(both, Comparison)
    return both
