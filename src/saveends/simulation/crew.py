"""The low-priority processes that play trials. They start when wanted, and end when idle."""

import multiprocessing
import os
import pickle
import sys
import threading
import time
from collections.abc import Callable
from functools import lru_cache
from multiprocessing import resource_tracker
from multiprocessing.process import BaseProcess
from typing import TYPE_CHECKING

from saveends.basics import limits
from saveends.basics.errors import InvalidCommand, SaveEndsError
from saveends.simulation.batches import Batch, Versions
from saveends.simulation.trials import Trial
from saveends.simulation.workers import children_start_deaf, start_worker

if TYPE_CHECKING:
    from multiprocessing.connection import _ConnectionBase

IDLE_SECONDS = 120
GRACE_SECONDS = 2
"""How long a process may go on with a share that is no longer wanted, before it is ended."""

_POLL_SECONDS = 0.1
_BELOW_NORMAL, _NICER = 0x4000, 10
_DIED = "The process that was playing the fights stopped, perhaps for want of memory."


class Crew:
    """A process for each core, up to a limit, each fed by a thread. Trials share them evenly."""

    def __init__(self) -> None:
        self.size = min(os.cpu_count() or 1, limits.TRIAL_PROCESSES)
        self._trials: list[Trial] = []
        self._threads: list[threading.Thread] = []
        self._news = threading.Condition()
        self._closed = False

    @property
    def is_busy(self) -> bool:
        """Whether any trial is running."""
        return any(it.is_running for it in self._trials)

    def take_on(self, trial: Trial) -> None:
        """Play a trial until it stops."""
        with self._news:
            if self._closed:
                trial.stop()
                return
            self._trials.append(trial)
            while len(self._threads) < self.size:
                self._threads.append(threading.Thread(target=self._feed, daemon=True))
                self._threads[-1].start()
            self._news.notify_all()

    def close(self) -> None:
        """Stop every trial, and end every process."""
        with self._news:
            self._closed = True
            for trial in self._trials:
                trial.stop()
            self._news.notify_all()
        for thread in self._threads:
            thread.join(GRACE_SECONDS)

    def _feed(self) -> None:
        hand = _Hand(lambda: self._closed)
        while not self._closed:
            if work := self._next():
                hand.play(*work)
            else:
                hand.dismiss()
        hand.dismiss()

    def _next(self) -> tuple[Trial, range] | None:
        """A share of the trial that has had least time. None after a long wait, or at the end."""
        with self._news:
            while not self._closed:
                self._trials = [it for it in self._trials if it.is_running]
                for trial in sorted(self._trials, key=lambda it: it.worked):
                    if share := trial.take_share():
                        return trial, share
                if not self._news.wait(IDLE_SECONDS):
                    break
        return None


class _Hand:
    """One process, as its thread sees it."""

    def __init__(self, is_closing: Callable[[], bool]) -> None:
        self._process: BaseProcess | None = None
        self._is_closing = is_closing

    def play(self, trial: Trial, share: range) -> None:
        """Have a share played, and hand it in. A fight that outlasts its trial is cut short."""
        try:
            if not (self._process and self._process.is_alive()):
                self._hire()
            self._pipe.send((trial.packed, trial.seed, share))
            wanted = time.monotonic()
            while not self._pipe.poll(_POLL_SECONDS):
                if trial.is_running:
                    wanted = time.monotonic()
                elif self._is_closing() or time.monotonic() - wanted > GRACE_SECONDS:
                    self.dismiss()
                    return
            answer = self._pipe.recv()
        except (EOFError, OSError):
            trial.stop("failed", _DIED)
            self.dismiss()
            return
        if isinstance(answer, str):
            trial.stop("failed", answer)
        else:
            trial.hand_in(*answer)

    def dismiss(self) -> None:
        """End the process, if there is one. It holds nothing that needs saving."""
        if process := self._process:
            self._process = None
            process.kill()
            process.join()
            self._pipe.close()

    def _hire(self) -> None:
        """Spawn a process. To fork would copy the server's threads, sockets and open saves."""
        self.dismiss()
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        process = context.Process(target=_serve, args=(theirs,), daemon=True)
        if sys.platform != "win32":
            resource_tracker.ensure_running()  # to start it would let Ctrl-C through again
        with theirs, children_start_deaf():
            process.start()
        self._process = process
        _give_way(process)


def _give_way(process: BaseProcess) -> None:
    """Lower a process's priority, before it has so much as imported anything."""
    if sys.platform == "win32":
        from ctypes import windll

        windll.kernel32.SetPriorityClass(process.sentinel, _BELOW_NORMAL)
    elif process.pid:
        os.setpriority(os.PRIO_PROCESS, process.pid, os.getpriority(os.PRIO_PROCESS, 0) + _NICER)


def _serve(pipe: "_ConnectionBase[object, tuple[bytes, int, range]]") -> None:
    """What the process does: play each share that it is sent, until the pipe closes."""
    start_worker()
    try:
        while True:
            pipe.send(_answer(*pipe.recv()))
    except (EOFError, ConnectionError):
        return


def _answer(packed: bytes, seed: int, share: range) -> tuple[Batch, float] | str:
    """The fights and the seconds that they took, or else what went wrong."""
    try:
        versions, began = _unpack(packed), time.perf_counter()
        return versions.play(seed, share), time.perf_counter() - began
    except SaveEndsError as error:
        _unpack.cache_clear()
        return error.plain if isinstance(error, InvalidCommand) else str(error)


@lru_cache(limits.TRIALS)
def _unpack(packed: bytes) -> Versions:
    return Versions(pickle.loads(packed))
