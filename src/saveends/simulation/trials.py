"""A simulation that runs in the background, and can be read or stopped at any moment."""

import pickle
import threading
import time
from collections.abc import Sequence

from saveends.analysis.reports import TrialStatus
from saveends.basics import limits
from saveends.simulation.arena import Setup
from saveends.simulation.batches import Batch

SHARE_SECONDS = 0.15
"""How long a share of the fights should take, and so how often the figures change."""


class Trial:
    """Fights that a `Crew` takes in shares. Any thread may use it.

    It stops by itself after `seconds`, or once nobody has looked at it for a while.
    """

    def __init__(self, setups: Sequence[Setup], seed: int, runs: int, seconds: float) -> None:
        self.packed, self.seed, self.runs = pickle.dumps(tuple(setups)), seed, runs
        self.worked = 0.0
        """The seconds that processes have spent on it."""
        self.error: str | None = None
        self._played = Batch.empty(setups)
        self._status: TrialStatus = "running"
        self._seen = time.monotonic()
        self._deadline = self._seen + seconds
        self._shared_out, self._share = 0, 1
        self._lock = threading.RLock()

    def look(self) -> tuple[TrialStatus, Batch]:
        """How it stands, and the fights so far. To look is to say that it is still wanted."""
        with self._lock:
            status, self._seen = self._check(), time.monotonic()
            return status, self._played

    def stop(self, status: TrialStatus = "cancelled", error: str | None = None) -> None:
        """Play no more. What has been played stays as it is."""
        with self._lock:
            if self._check() == "running":
                self._status, self.error = status, error

    @property
    def is_running(self) -> bool:
        """Whether more fights are wanted, or awaited."""
        with self._lock:
            return self._check() == "running"

    def take_share(self) -> range | None:
        """The numbers of some fights that nobody has taken, if any are wanted."""
        with self._lock:
            share = range(self._shared_out, min(self.runs, self._shared_out + self._share))
            self._shared_out = share.stop
            return share if share and self._check() == "running" else None

    def hand_in(self, batch: Batch, seconds: float) -> None:
        """Count a share that took this long, and size the next by it."""
        with self._lock:
            if self._check() != "running":
                return
            self._played += batch
            self.worked += seconds
            fitting = int(batch.fights * SHARE_SECONDS / max(seconds, 0.001))
            self._share = max(1, min(fitting, 8 * batch.fights))
            if self._played.fights == self.runs:
                self._status = "done"

    def _check(self) -> TrialStatus:
        if self._status == "running":
            given_up = self._seen + limits.TRIAL_UNSEEN_SECONDS
            if time.monotonic() >= min(given_up, self._deadline):
                self._status = "abandoned" if given_up < self._deadline else "out of time"
        return self._status
