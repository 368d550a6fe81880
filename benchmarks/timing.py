"""Timing against a yardstick that is measured in the same run."""

import time
from collections.abc import Callable

import d20


def seconds(
    work: Callable[[], object], times: int = 1, clock: Callable[[], float] = time.perf_counter
) -> float:
    """The mean time of some work, done so many times in a row."""
    start = clock()
    for _ in range(times):
        work()
    return (clock() - start) / times


def cpu_seconds(work: Callable[[], object], times: int = 1) -> float:
    """The same in this process's CPU time, which other programs disturb far less."""
    return seconds(work, times, time.process_time)


def yardstick(times: int = 3000) -> float:
    """The time of one d20.roll("1d20+7").total."""
    return cpu_seconds(lambda: d20.roll("1d20+7").total, times)


def best(measure: Callable[[], float], rounds: int = 7) -> tuple[float, float]:
    """The least of several measurements, and that as a multiple of the yardstick's least."""
    pairs = [(measure(), yardstick()) for _ in range(rounds)]
    least = min(mine for mine, _ in pairs)
    return least, least / min(stick for _, stick in pairs)


def show(what: str, figure: str) -> None:
    """One line of results."""
    print(f"  {what:<58}{figure}", flush=True)


def show_ratio(what: str, measure: Callable[[], float], rounds: int = 7) -> None:
    """A time, and its multiple of the yardstick."""
    least, ratio = best(measure, rounds)
    show(what, f"{least * 1e6:8.1f} us  {ratio:5.1f} x d20")
