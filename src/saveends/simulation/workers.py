"""A pool of processes that Ctrl-C stops cleanly, and that never outlives its parent."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from typing import Any, Self, TypeVar

from saveends.basics.errors import SaveEndsError

_Result = TypeVar("_Result")
_COLLECT_AFTER = 50_000
"""New objects between collections. Fights leave few cycles, and the usual 700 costs 5 to 15%."""


class Workers(ProcessPoolExecutor):
    """Inside its `with` block, Ctrl-C is raised by the next `submit`.

    Raised at just any moment, it could leave a process half started or a lock held.
    """

    def __init__(self, count: int) -> None:
        super().__init__(count, initializer=start_worker)
        self._interrupted = False
        self._takes_interrupts = (
            threading.current_thread() is threading.main_thread()
            and signal.getsignal(signal.SIGINT) is signal.default_int_handler
        )

    def __enter__(self) -> Self:
        if self._takes_interrupts:
            signal.signal(signal.SIGINT, self._interrupt)
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self.shutdown(cancel_futures=True)
        if self._takes_interrupts:
            signal.signal(signal.SIGINT, signal.default_int_handler)
        if isinstance(error, BrokenExecutor):
            raise SaveEndsError(
                "One of the simulation's processes died, perhaps for want of memory."
                " Try again with fewer jobs."
            ) from error

    def submit(self, fn: Callable[..., _Result], /, *args: Any, **kwargs: Any) -> Future[_Result]:
        if self._interrupted:
            raise KeyboardInterrupt
        with children_start_deaf():
            return super().submit(fn, *args, **kwargs)

    def _interrupt(self, *_: object) -> None:
        self._interrupted = True


@contextmanager
def children_start_deaf() -> Iterator[None]:
    """A process started in this block does not hear Ctrl-C, even while it imports its modules."""
    if sys.platform == "win32":
        from ctypes import windll

        windll.kernel32.SetConsoleCtrlHandler(None, True)
        try:
            yield
        finally:
            windll.kernel32.SetConsoleCtrlHandler(None, False)
    else:
        blocked = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, blocked)


def start_worker() -> None:
    """What a new process does first, so as to ignore Ctrl-C and to end when its parent does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # a fork server may be older than the pool
    gc.set_threshold(_COLLECT_AFTER)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
