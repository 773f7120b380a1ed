"""Getting the most out of this machine. No verdict depends on this file."""

import atexit
import gc
import os


def cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def collect_garbage_rarely() -> None:
    gc.set_threshold(1_000_000)  # a large proof is millions of small lists, and none of them is garbage
    atexit.register(gc.freeze)  # the search for garbage at exit would be a tenth of a small run
