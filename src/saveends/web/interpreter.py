"""Keeping a thread with much to work out from stopping the others, with which it shares the GIL."""

import gc
import sys

SWITCH_SECONDS = 0.0001
_SMALL_COLLECTIONS = (700, 10)
"""Python's usual thresholds, at which a collection is too short to notice."""
_NEVER = 2**30
_SWEEP_AFTER = 100


def share_fairly() -> None:
    """Set up the whole process, once it has loaded.

    A page gives up the GIL at each row and packet, and by default waits 5 ms to get it back. A
    full collection stops every thread, for seconds during a large import, so `sweep` does those.
    """
    sys.setswitchinterval(SWITCH_SECONDS)
    gc.freeze()
    gc.set_threshold(*_SMALL_COLLECTIONS, _NEVER)


def sweep() -> None:
    """Collect old garbage, if much may have built up. It is quick when no work is under way."""
    if gc.get_count()[2] > _SWEEP_AFTER:
        gc.collect()
