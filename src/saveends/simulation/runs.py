"""Sharing many fights out among processes, and adding up what comes back."""

import os
from collections import Counter, deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Executor, Future
from contextlib import ExitStack, closing, suppress

from msgspec import Struct, field

from saveends.analysis.reports import Comparison, Report
from saveends.analysis.tactics import Policy
from saveends.basics import limits
from saveends.basics.errors import InvalidCommand
from saveends.encounter import Encounter
from saveends.simulation.arena import Arena, Setup
from saveends.simulation.reporting import report_on
from saveends.simulation.tally import Tally
from saveends.simulation.workers import Workers

Progress = Callable[[int], object]

_TURNS_IN_A_BATCH = 8000
_SLOTS = 64


class _Batch(Struct):
    """Some fights of each version. Fights of one number share a seed, so are compared in pairs."""

    tallies: list[Tally]
    pairs: Counter[tuple[str, str]] = field(default_factory=Counter)
    """How often each version's winner went with each of the other's."""
    longer: Counter[int] = field(default_factory=Counter)
    """How often the second version's fight was longer by so many rounds."""


def _play(setups: Sequence[Setup], seed: int, runs: range) -> _Batch:
    arenas = [Arena(setup) for setup in setups]
    batch = _Batch([arena.tally for arena in arenas])
    for run in runs:
        ends = [arena.play(seed, run) for arena in arenas]
        batch.pairs[ends[0][0], ends[-1][0]] += 1
        batch.longer[ends[-1][1] - ends[0][1]] += 1
    return batch


def _batches(
    setups: Sequence[Setup], seed: int, runs: int, jobs: int | None, executor: Executor | None
) -> Generator[_Batch, None, None]:
    """The first fight is played here, and its length sizes the batches that the rest go in."""
    yield (first := _play(setups, seed, range(1)))
    size = max(1, _TURNS_IN_A_BATCH // max(20, sum(tally.turns for tally in first.tallies)))
    shares = (range(start, min(runs, start + size)) for start in range(1, runs, size))
    workers = min(jobs or os.cpu_count() or 1, 61, -(-(runs - 1) // size))  # 61: Windows' most
    if executor is None and workers <= 1:
        yield from (_play(setups, seed, share) for share in shares)
        return
    pending: deque[Future[_Batch]] = deque()
    with ExitStack() as stack:
        most = 2 * (jobs or _SLOTS) if executor else 2 * workers
        stack.callback(lambda: [future.cancel() for future in pending])
        pool = executor or stack.enter_context(Workers(workers))
        for share in shares:
            pending.append(pool.submit(_play, setups, seed, share))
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
) -> tuple[list[Report], _Batch]:
    if runs < 1 or (jobs is not None and jobs < 1):
        raise InvalidCommand("runs and jobs must each be at least 1.")
    limits.within(runs, limits.RUNS, "runs")
    seed = int.from_bytes(os.urandom(4)) if seed is None else seed % 2**63
    setups = [Setup.of(fight, policy) for fight in fights]
    whole = _Batch([Tally() for _ in setups])
    with (
        suppress(KeyboardInterrupt),
        closing(_batches(setups, seed, runs, jobs, executor)) as batches,
    ):
        for batch in batches:
            # Built aside and swapped in, so that Ctrl-C cannot leave a batch half counted.
            tallies = [old + new for old, new in zip(whole.tallies, batch.tallies, strict=True)]
            whole = _Batch(tallies, whole.pairs + batch.pairs, whole.longer + batch.longer)
            if progress:
                progress(whole.pairs.total())
    if not whole.pairs:
        raise KeyboardInterrupt
    pairs = zip(setups, whole.tallies, strict=True)
    return [report_on(Arena(setup), tally, seed, runs) for setup, tally in pairs], whole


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
    return _run([fight], runs, seed, jobs, executor, policy, progress)[0][0]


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
    reports, whole = _run([before, after], runs, seed, jobs, executor, policy, progress)
    return Comparison.of(reports[0], reports[1], whole.pairs, whole.longer)
